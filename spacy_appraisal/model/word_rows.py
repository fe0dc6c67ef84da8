"""Which row of the network's table stands for each word.

The table has no row for any name, and one row for all the words for groups of people. So two
posts that differ only in a name or a group reach the network as the same numbers.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.model.batches import Ints, WordBatch
from spacy_appraisal.text import words as kinds
from spacy_appraisal.text.words import CAPITALS, ELONGATED, SLANG, TITLE, Words

NAME = "<name>"
"""A name, or any other word that the table lacks and whose ending says nothing."""
GROUP, GROUPS = "<group>", "<groups>"
ENDINGS = ("ing", "ed", "ly", "est", "ness", "less", "ful", "able", "ous", "ish", "tion", "y", "s")
_OWN_KINDS = (kinds.NUMBER, kinds.PUNCT, kinds.MENTION, kinds.URL, kinds.EMAIL, kinds.EMOJI)
STAND_INS = (
    *(NAME, GROUP, GROUPS),
    *(f"<{kind}>" for kind in (*_OWN_KINDS, kinds.EMOTICON)),
    *(f"<-{ending}>" for ending in ENDINGS),
)
"""The table's first rows."""

CLASSES = ("name_if_capital", "name_if_capital_inside", "group_if_of_person", "person", "be")
"""The sets of words that decide whether a word is a name or a group where it stands."""

CAPITAL = CAPITALS | TITLE
_STYLE = CAPITAL | ELONGATED | SLANG
_IN_HASHTAG = 16
STYLES = 2 * _IN_HASHTAG
# A word's code holds its style in the lowest bits, then these two flags, then its row.
_UNDECIDED, _QUOTED, _ROW_SHIFT = 1 << 5, 1 << 6, 7
_LETTERS_BEFORE_ENDING = 4


class WordRows:
    """rows: Each form's row. Forms may share one, as `he` and `she` do.

    classes: The words of each of `CLASSES`.
    names: Unknown words that are names even in lower case, although they have one of `ENDINGS`.
    """

    def __init__(
        self, rows: Mapping[str, int], classes: Mapping[str, Iterable[str]], names: Iterable[str]
    ) -> None:
        self.rows = rows
        self.classes = {name: frozenset(classes[name]) for name in CLASSES}
        self.names = frozenset(names)
        self._codes = WordCache(self._code)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rows, self.classes, self.names)

    def __deepcopy__(self, memo: object) -> "WordRows":
        return self  # It never changes, and thinc deep-copies a model's attributes.

    def __call__(self, posts: Sequence[Words]) -> WordBatch:
        """The encoder's input."""
        code_of = self._codes.__getitem__
        each = (map(code_of, zip(w.forms, w.kinds, w.styles, strict=True)) for w in posts)
        codes = np.fromiter(chain.from_iterable(each), np.int32)
        lengths = np.array([len(words.forms) for words in posts], np.int32)
        undecided = (codes & _UNDECIDED).nonzero()[0]
        if len(undecided):
            self._decide(codes, undecided, posts, lengths)
        return WordBatch(codes >> _ROW_SHIFT, codes & (STYLES - 1), lengths, codes & _QUOTED != 0)

    def _code(self, word: tuple[str, str, int]) -> int:
        form, kind, style = word
        classes = self.classes
        flags = _QUOTED * bool(style & kinds.QUOTED) | _IN_HASHTAG * (kind == kinds.HASHTAG)
        if form not in self.rows or (style & CAPITAL and form in classes["name_if_capital"]):
            form = self.stand_in(form, kind, style)
        elif form in classes["group_if_of_person"] or (
            style & TITLE and form in classes["name_if_capital_inside"]
        ):
            flags |= _UNDECIDED
        return self._packed(self.rows[form], style) | flags

    def _packed(self, row: int, style: int) -> int:
        # "Muslim" has a capital and "gay" has none, and only some names pass for slang.
        if row in (self.rows[GROUP], self.rows[GROUPS]):
            style = 0
        elif row == self.rows[NAME]:
            style = TITLE if style & CAPITAL else 0
        return row << _ROW_SHIFT | style & _STYLE

    def stand_in(self, form: str, kind: str, style: int) -> str:
        """The entry of `STAND_INS` for a word that has no row of its own."""
        if kind not in (kinds.WORD, kinds.HASHTAG):
            return f"<{kind}>" if f"<{kind}>" in self.rows else NAME
        if style & CAPITAL or form in self.names:
            return NAME
        rest = form[_LETTERS_BEFORE_ENDING:]
        return next((f"<-{ending}>" for ending in ENDINGS if rest.endswith(ending)), NAME)

    def _decide(self, codes: Ints, undecided: Ints, posts: Sequence[Words], lengths: Ints) -> None:
        ends = lengths.cumsum()
        owners = ends.searchsorted(undecided, "right")
        places = undecided - (ends - lengths)[owners]
        for at, post, index in zip(*map(np.ndarray.tolist, (undecided, owners, places))):  # noqa: B905
            words = posts[post]
            stand_in = self._in_context(words, index, codes[at - index : at])
            if stand_in:
                kept = codes[at] & (_QUOTED | _IN_HASHTAG)
                codes[at] = self._packed(self.rows[stand_in], words.styles[index]) | kept

    def _in_context(self, words: Words, index: int, earlier: Ints) -> str | None:
        """`Will` is a name in "ask Will", and `black` a group in "a black teacher"."""
        forms, classes = words.forms, self.classes
        if forms[index] in classes["group_if_of_person"]:
            if not classes["person"].isdisjoint(forms[index + 1 : index + 2]):
                return GROUP
            if index > 1 and forms[index - 1] in classes["be"]:
                named = earlier[-2] >> _ROW_SHIFT == self.rows[NAME]
                return GROUP if named or forms[index - 2] in classes["person"] else None
            return None
        opens = not index or (words.kinds[index - 1] != kinds.WORD and forms[index - 1] != ",")
        return None if opens else NAME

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
        rows = dict(zip(state["forms"], state["rows"].tolist(), strict=True))
        return cls(rows, state["classes"], state["names"])
