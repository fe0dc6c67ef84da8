"""A lexicon's rows, and the names that their columns may hold."""

import math
import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

_AFFECT = {
    "happiness": ("cheer", "affection", "misery", "antipathy"),
    "security": ("confidence", "trust", "disquiet", "surprise"),
    "satisfaction": ("interest", "pleasure", "ennui", "displeasure"),
    "inclination": ("desire", "fear"),
}
_SYSTEM: dict[str, Mapping[str, tuple[str, ...]]] = {
    "AFFECT": _AFFECT,
    "JUDGEMENT": dict.fromkeys(("normality", "capacity", "tenacity", "veracity", "propriety"), ()),
    "APPRECIATION": {
        "reaction": ("impact", "quality"),
        "composition": ("balance", "complexity"),
        "valuation": (),
    },
    "ENGAGEMENT": {
        "deny": (),
        "counter": ("contrast", "concession"),
        "proclaim": ("concur", "concede", "pronounce", "endorse"),
        "entertain": (),
        "attribute": ("acknowledge", "distance"),
    },
    "GRADUATION": {
        "force": ("intensification", "quantification", "excess"),
        "focus": ("sharpen", "soften"),
    },
    "": {"none": (), "remove": ()},
}

LABELS = {category: label for label, categories in _SYSTEM.items() for category in categories}
"""Each category's span label; empty for `none` and `remove`."""
TYPES = {name: types for categories in _SYSTEM.values() for name, types in categories.items()}
"""Each category's finer types."""

PARTS_OF_SPEECH = ("ADJ", "ADV", "NOUN", "VERB", "INTJ", "AUX")
CONTEXTS = (
    *("tag", "hedge", "speaker", "scant", "modifying", "degree", "postposed", "ceasing"),
    *("governing", "emphatic", "inverting", "generic", "clausal", "verdict", "cited"),
    *("initial", "modal", "predicting", "quantifying", "manner", "alone", "felt", "person"),
    *("abstract", "thing", "intransitive", "finite", "attributive", "predicate", "owned", "head"),
)
"""What the `when` column may name, in the order in which a term's rows are tried."""

REQUIRED = ("term", "category", "value")
MAX_VALUE = 5
MAX_WORDS = 12

_SWITCHES = {"JUDGEMENT": _SYSTEM["APPRECIATION"], "APPRECIATION": _SYSTEM["JUDGEMENT"]}
_YES = ("yes", "true", "1")
_NO = ("no", "false", "0")
_CLITIC = re.compile(r"(?<=\w)(n't|'(?:s|m|re|ve|ll|d))\b")
_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")
# A post's "ca" and "n't" have these lemmas, so "can't", "cannot" and "can not" are one term.
_FULL_FORMS = {"can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not"}


class Entry(NamedTuple):
    """One sense of a word or phrase. The fields are the lexicon's columns."""

    term: str
    pos: str
    category: str
    type: str
    value: float
    otherwise: str
    when: str
    evaluates: str
    invoked: bool = False


def parse_entry(row: Mapping[str, str]) -> Entry:
    """The entry in a row of lower-case columns. A bad cell raises a ValueError that names it."""
    term = " ".join(row.get("term", "").replace("’", "'").split())
    if not term.strip("* "):
        raise ValueError("the term is empty")
    if term.startswith("* "):
        raise ValueError(f"the term {term!r} starts with *; start it with a word")
    if len(term.split()) > MAX_WORDS:
        raise ValueError(f"the term has more than {MAX_WORDS} words")
    category = row.get("category", "")
    if category not in LABELS:
        raise ValueError(f"the category {category!r} is not one of: {', '.join(LABELS)}")
    label = LABELS[category]
    return Entry(
        term,
        _choice("pos", row.get("pos", "").upper(), PARTS_OF_SPEECH),
        category,
        _choice("type", row.get("type", ""), _SYSTEM[label][category]),
        _value(row.get("value", "")) if label else 0.0,
        _choice("otherwise", row.get("otherwise", ""), _SWITCHES.get(label, ())),
        _choice("when", row.get("when", ""), CONTEXTS),
        _choice("evaluates", row.get("evaluates", ""), ("subject", "object")),
        _choice("invoked", row.get("invoked", ""), _YES + _NO) in _YES,
    )


def term_words(term: str) -> tuple[str, ...]:
    """A term's words as a post has them: "can't wait" gives can, not, wait."""
    if term.isalpha() and term not in _FULL_FORMS:
        return (term,)
    spelled_out = " ".join(_FULL_FORMS.get(word, word) for word in term.split())
    words = _CLITIC.sub(r" \1", _HYPHEN.sub(" ", spelled_out)).split()
    return tuple("not" if word == "n't" else word for word in words)


def _choice(column: str, cell: str, allowed: Collection[str]) -> str:
    if cell and cell not in allowed:
        expected = f"one of: {', '.join(allowed)}" if allowed else "empty, as this category needs"
        raise ValueError(f"{column} is {cell!r}, which is not {expected}")
    return cell


def _value(cell: str) -> float:
    try:
        # No value reaches a thousand, so a comma can only be a decimal one.
        value = float(cell.replace("−", "-").replace(",", "."))
    except ValueError:
        value = math.nan
    if not -MAX_VALUE <= value <= MAX_VALUE:
        raise ValueError(f"the value {cell!r} is not a number from -{MAX_VALUE} to {MAX_VALUE}")
    return value
