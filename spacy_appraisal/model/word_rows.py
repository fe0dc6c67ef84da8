"""Which row of the network's table stands for each word.

The table has no row for any name, and one row for all the words for groups of people. So two
posts that differ only in a name or a group reach the network as the same numbers.
"""

from collections.abc import Iterable, Mapping, Sequence
from sys import intern
from typing import Any, Final

import numpy as np

from spacy_appraisal.model.batches import WordBatch
from spacy_appraisal.text.words import (
    CAPITALS,
    ELONGATED,
    EMAIL,
    EMOJI,
    EMOTICON,
    HASHTAG,
    MENTION,
    NUMBER,
    PUNCT,
    QUOTED,
    SLANG,
    TITLE,
    URL,
    WORD,
    Words,
)

NAME: Final = "<name>"
"""A name, or any other word that the table lacks and whose ending says nothing."""
GROUP: Final = "<group>"
GROUPS: Final = "<groups>"
ENDINGS = ("ing", "ed", "ly", "est", "ness", "less", "ful", "able", "ous", "ish", "tion", "y", "s")
_OWN_KINDS: Final = {
    kind: f"<{kind}>" for kind in (NUMBER, PUNCT, MENTION, URL, EMAIL, EMOJI, EMOTICON)
}
STAND_INS = (NAME, GROUP, GROUPS, *_OWN_KINDS.values(), *[f"<-{ending}>" for ending in ENDINGS])
"""The table's first rows."""

CLASSES = ("name_if_capital", "name_if_capital_inside", "group_if_of_person", "person", "be")
"""The sets of words that decide whether a word is a name or a group where it stands."""

CAPITAL: Final = CAPITALS | TITLE
_STYLE: Final = CAPITAL | ELONGATED | SLANG
_IN_HASHTAG: Final = 16
STYLES: Final = 2 * _IN_HASHTAG
_LETTERS_BEFORE_ENDING: Final = 4


class WordRows:
    """rows: Each form's row. Forms may share one, as `he` and `she` do.

    classes: The words of each of `CLASSES`.
    names: Unknown words that are names even in lower case, although they have one of `ENDINGS`.
    """

    def __init__(
        self, rows: Mapping[str, int], classes: Mapping[str, Iterable[str]], names: Iterable[str]
    ) -> None:
        self.rows = dict(rows)
        self.classes = {name: frozenset(classes[name]) for name in CLASSES}
        self.names = frozenset(names)
        self._group_if_of_person = self.classes["group_if_of_person"]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rows, self.classes, self.names)

    def __deepcopy__(self, memo: object) -> "WordRows":
        return self  # It never changes, and thinc deep-copies a model's attributes.

    def __call__(self, posts: Sequence[Words]) -> WordBatch:
        """The encoder's input."""
        rows: list[int] = []
        styles: list[int] = []
        quoted: list[int] = []
        name, group, groups = self.rows[NAME], self.rows[GROUP], self.rows[GROUPS]
        for words in posts:
            kinds, written = words.kinds, words.styles
            for index, form in enumerate(words.forms):
                kind, style = kinds[index], written[index]
                if style & QUOTED:
                    quoted.append(len(rows))
                row = self.rows.get(form, -1)
                if row < 0 or (style & CAPITAL and form in self.classes["name_if_capital"]):
                    row = self.rows[self.stand_in(form, kind, style)]
                elif form in self._group_if_of_person:
                    row = group if self._is_said_of_person(words, index, rows) else row
                elif style & TITLE and self._is_name_here(words, index):
                    row = name
                # "Muslim" has a capital and "gay" has none, and only some names pass for slang.
                if row in (group, groups):
                    style = 0
                elif row == name:
                    style = TITLE if style & CAPITAL else 0
                rows.append(row)
                styles.append(style & _STYLE | (_IN_HASHTAG if kind == HASHTAG else 0))
        lengths = np.array([len(words.forms) for words in posts], np.int32)
        flags = np.bincount(quoted, minlength=len(rows)) > 0 if quoted else None
        return WordBatch(np.array(rows, np.intp), np.array(styles, np.intp), lengths, flags)

    def stand_in(self, form: str, kind: str, style: int) -> str:
        """The entry of `STAND_INS` for a word that has no row of its own."""
        if kind not in (WORD, HASHTAG):
            return _OWN_KINDS.get(kind, NAME)
        if style & CAPITAL or form in self.names:
            return NAME
        rest = form[_LETTERS_BEFORE_ENDING:]
        return next((f"<-{ending}>" for ending in ENDINGS if rest.endswith(ending)), NAME)

    def _is_said_of_person(self, words: Words, index: int, earlier_rows: list[int]) -> bool:
        """`black` is a group in "a black teacher" and "Anna is black"."""
        forms, people = words.forms, self.classes["person"]
        if index + 1 < len(forms) and forms[index + 1] in people:
            return True
        if index < 2 or forms[index - 1] not in self.classes["be"]:
            return False
        return earlier_rows[-2] == self.rows[NAME] or forms[index - 2] in people

    def _is_name_here(self, words: Words, index: int) -> bool:
        """`Will` is a name in "ask Will", but not where a sentence starts."""
        opens = not index or (words.kinds[index - 1] != WORD and words.forms[index - 1] != ",")
        return not opens and words.forms[index] in self.classes["name_if_capital_inside"]

    def get_state(self) -> dict[str, Any]:
        """The mapping as msgpack values and arrays."""
        return {
            "forms": list(self.rows),
            "rows": np.fromiter(self.rows.values(), np.int32),
            "classes": {name: sorted(words) for name, words in self.classes.items()},
            "names": sorted(self.names),
        }

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "WordRows":
        """The mapping that gave `state`."""
        rows = dict(zip(map(intern, state["forms"]), state["rows"].tolist(), strict=True))
        return cls(rows, state["classes"], state["names"])
