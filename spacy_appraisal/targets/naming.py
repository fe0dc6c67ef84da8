"""Gives targets their canonical names."""

from typing import Any

from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.targets.boundaries import is_pronoun
from spacy_appraisal.targets.names import Mention
from spacy_appraisal.targets.post import AppraisedPost, Extent, Stances
from spacy_appraisal.text.words import Words


def named_targets(
    post: AppraisedPost, stances: Stances, aliases: list[Mention], links: dict[int, str]
) -> tuple[Any, ...]:
    """The fields of a `Found` for each target that has a name, in text order.

    links: The name of each link that is a target.
    """
    words = post.words
    canonical = {word: alias.name for alias in aliases for word in range(alias.start, alias.end)}
    targets: list[Any] = []
    for extent in sorted(stances):
        start, end = extent
        if start in links:
            name = links[start]
        else:
            # By the last word, since an "Apple store" is a store.
            name = canonical.get(end - 1) or plain_name(words, post.tags, extent)
        if name:
            found, pronoun = stances[extent], is_pronoun(post, extent)
            targets.append(
                (start, end, found.score, found.pattern, found.marks, name, pronoun, found.cues)
            )
    return tuple(targets)


def plain_name(words: Words, tags: Tags, extent: Extent) -> str:
    """A target's name without an alias: lower case and singular, without `@` or `#`."""
    start, end = extent
    last = end - 1
    plural = tags.fine[last] == "NNS" and words.forms[last].endswith("s")
    head = tags.lemmas[last] if plural else words.forms[last]
    if start == last:
        return head.removeprefix("@")
    return " ".join([*words.forms[start:last], head]).replace(" - ", "-").replace(" '", "'")
