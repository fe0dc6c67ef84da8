"""Finds names in a post however they are written."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.text.words import MENTION, Words

_SEPARATORS = re.compile(r"^[@#$]+|[\s_.'’`´\u0300-\u036f\ufe0f-]+")
_ARTICLE = re.compile(r"^(?:the|an?)\s+(?=\S)", re.IGNORECASE)
_POSSESSIVE = re.compile(r"(?<=\w)(?:['’]s|[!?]+)$", re.IGNORECASE)
_HANDLE_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")


def name_key(text: str) -> str:
    """What the spellings of a name share: "Taylor Swift" and "#TaylorSwift" give the same."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKD", text.strip()).casefold())


_KEYS = WordCache(name_key)


def spellings(name: str) -> set[str]:
    """The keys that count as a name: "the Queen's" is also "Queen's" and "Queen"."""
    if not isinstance(name, str) or not name_key(name):
        raise AppraisalError(f"A name must be a text with a word in it, not {name!r}.")
    forms = {name.strip(), _ARTICLE.sub("", name.strip())}
    forms |= {_POSSESSIVE.sub("", form) for form in forms}
    return {name_key(form) for form in forms} - {""}


class Mention(NamedTuple):
    """Words that spell a name."""

    start: int
    end: int
    name: str


class Names:
    """A set of names, each with its aliases."""

    def __init__(self, aliases: Mapping[str, Iterable[str]]) -> None:
        self._names: dict[str, str] = {}
        self.keys: dict[str, list[str]] = {}
        for name, others in aliases.items():
            written = [name, others] if isinstance(others, str) else [name, *others]
            self.keys[name] = sorted({key for alias in written for key in spellings(alias)})
            for key in self.keys[name]:
                if self._names.setdefault(key, name) != name:
                    raise AppraisalError(
                        f"The alias {key!r} is given to both {self._names[key]!r} and {name!r}."
                    )
        self._prefixes = {key[:end] for key in self._names for end in range(1, len(key) + 1)}

    def __contains__(self, key: str) -> bool:
        return key in self._names

    def find(self, text: str, words: Words, tags: Tags) -> list[Mention]:
        """The longest mentions that do not overlap, in text order."""
        written = [text[start:end] for start, end in zip(words.starts, words.ends, strict=True)]
        singular = [
            lemma if tag == "NNS" else form
            for form, lemma, tag in zip(words.forms, tags.lemmas, tags.fine, strict=True)
        ]
        found = {
            mention for layer in (written, words.forms, singular) for mention in self.scan(layer)
        }
        for index, kind in enumerate(words.kinds):
            if kind == MENTION:
                # A brand's accounts count for it: @ZorvexSupport, @zorvex_uk.
                parts = self.scan(_HANDLE_PART.findall(written[index]))
                found.update(Mention(index, index + 1, part.name) for part in parts)
        mentions: list[Mention] = []
        for mention in sorted(found, key=lambda found: (found.start, -found.end, found.name)):
            if not mentions or mention.start >= mentions[-1].end:
                mentions.append(mention)
        return mentions

    def scan(self, pieces: Sequence[str]) -> Iterator[Mention]:
        """Every run of pieces that spells a name."""
        keys = list(map(_KEYS.__getitem__, pieces))
        for start, spelled in enumerate(keys):
            end = start + 1
            while spelled in self._prefixes:
                if keys[end - 1] and spelled in self._names:
                    yield Mention(start, end, self._names[spelled])
                if end == len(keys) or (not keys[end] and not keys[end - 1]):
                    break
                spelled += keys[end]
                end += 1
