"""Mentions that do not spell a name out, for posts that have no exact one."""

from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.targets.links import title_words
from spacy_appraisal.targets.names import name_key
from spacy_appraisal.targets.post import Extent
from spacy_appraisal.text.words import HASHTAG, MENTION, Words

_MAX_WORDS_BETWEEN = 4
# A shorter name ends other words by chance: apple in #pineapple.
_MIN_LETTERS_IN_TAG = 6


def partial_mentions(name: str, text: str, words: Words, tags: Tags) -> list[Extent]:
    """The words that stand for a name in part, by the first rule that finds any."""
    parts = [name_key(part) for part in title_words(name)]
    found = (
        _inside_tags(name_key(name), text, words)
        or _scattered(parts, words, tags)
        or _surname(parts, words, tags)
    )
    return [(word, word + 1) for word in found]


def _inside_tags(key: str, text: str, words: Words) -> list[int]:
    """A tag that opens or ends with the name: #zorvexfans, @realmiravale."""
    if len(key) < _MIN_LETTERS_IN_TAG:
        return []
    tagged = (
        (word, name_key(text[words.starts[word] : words.ends[word]]))
        for word, kind in enumerate(words.kinds)
        if kind in (HASHTAG, MENTION)
    )
    return [word for word, tag in tagged if tag.startswith(key) or tag.endswith(key)]


def _scattered(parts: list[str], words: Words, tags: Tags) -> list[int]:
    """All of its words as proper names, or as nouns close by: "the life of the battery"."""
    if len(parts) < 2:
        return []
    places: dict[str, int] = {}
    for word, spellings in enumerate(zip(words.forms, tags.lemmas, strict=True)):
        keys = set(map(name_key, spellings)).intersection(parts)
        if not keys or tags.coarse[word] not in ("NOUN", "PROPN"):
            continue
        places.update(dict.fromkeys(keys, word))
        found = sorted(places.values())
        close = word - found[0] < len(parts) + _MAX_WORDS_BETWEEN
        proper = all(tags.coarse[place] == "PROPN" for place in found)
        if len(places) == len(set(parts)) and (close or proper):
            return found
    return []


def _surname(parts: list[str], words: Words, tags: Tags) -> list[int]:
    """A person's last name, unless another first name leads it: "Vale" for Anna Vale."""
    if len(parts) < 2 or parts[0] not in word_list("nouns.given_name"):
        return []
    return [
        word
        for word, form in enumerate(words.forms)
        if name_key(form) == parts[-1]
        and tags.coarse[word] == "PROPN"
        and not (word and tags.coarse[word - 1] == "PROPN" and words.kinds[word - 1] != MENTION)
    ]
