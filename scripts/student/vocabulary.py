"""Choose the words that get a row in the network, and a pretrained vector for each row."""

from collections import Counter
from collections.abc import Iterable
from configparser import ConfigParser
from functools import cache
from pathlib import Path

import numpy as np
import spacy
import srsly
import typer

from scripts.lessons.written import ASSETS
from scripts.student.syllabus import read_syllabus
from scripts.student.tags import normaliser, telling_styles
from spacy_appraisal.appraisal.lexicon import packaged_lexicon
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.model.word_rows import CAPITAL, ENDINGS, GROUP, GROUPS, STAND_INS, WordRows
from spacy_appraisal.text.vocabulary import packaged_vocabulary
from spacy_appraisal.text.words import EMAIL, MENTION, NUMBER, URL, WORD, Words, words_of

MAX_ROWS = 52_000
# A word is a name if it has a capital in this share of its uses inside a sentence.
_NAME_SHARE, _DICTIONARY_NAME_SHARE = 0.4, 0.8
# With these shares it is one wherever it has a capital, or wherever it has one inside a sentence.
_CAPITAL_NAME_SHARE, _INSIDE_NAME_SHARE = 0.6, 0.3
_MIN_COUNT, _MIN_NUMBER_COUNT, _FAMILIAR_COUNT = 5, 60, 40


@cache
def people(name: str) -> frozenset[str]:
    """A list in `assets/people.cfg`."""
    parser = ConfigParser()
    parser.read(ASSETS / "people.cfg", encoding="utf-8")
    return frozenset(parser["lists"][name].split())


class Usage:
    """How often each form is used, and how often it has a capital inside a sentence."""

    def __init__(self, posts: Iterable[Words]) -> None:
        self.counts: Counter[str] = Counter()
        self.numbers: set[str] = set()
        self._inside: Counter[str] = Counter()
        self._capitalised: Counter[str] = Counter()
        for words in posts:
            cased = any(style & CAPITAL for style in words.styles)
            before = ""
            for form, kind, style in zip(
                words.forms, words.kinds, telling_styles(words), strict=True
            ):
                self.counts[form] += kind not in (MENTION, URL, EMAIL)
                if kind == NUMBER:
                    self.numbers.add(form)
                if cased and kind == before == WORD:
                    self._inside[form] += 1
                    self._capitalised[form] += bool(style & CAPITAL)
                before = kind

    def capital_share(self, form: str) -> float:
        """The share here, drawn towards that in the normaliser's larger counts."""
        prior = packaged_vocabulary().capitalised.get(form, 0) / 10
        return (self._capitalised[form] + 2 * prior) / (self._inside[form] + 2)


def _is_name(form: str, usage: Usage, telling: frozenset[str]) -> bool:
    """Whether a word is a name however it is written."""
    if form in people("never_name") or not form[0].isalpha():
        return False
    standard = form in packaged_vocabulary().standard
    if form in word_list("nouns.given_name") and not standard:
        return True
    least = _DICTIONARY_NAME_SHARE if standard else _NAME_SHARE
    return form not in telling and usage.capital_share(form) >= least


def choose_rows(usage: Usage) -> WordRows:
    """A row for each word that is in a dictionary or in common use, and is no name."""
    known = packaged_vocabulary()
    telling = frozenset(e.term for e in packaged_lexicon().entries if " " not in e.term)
    rows = {form: row for row, form in enumerate(STAND_INS)}
    groups = sorted(word_list("nouns.group") - people("group_if_of_person"))
    rows |= {word + "s": rows[GROUPS] for word in groups}
    rows |= dict.fromkeys(groups, rows[GROUP])
    free = len(STAND_INS)
    for twins in sorted(people("same_row")):
        rows |= dict.fromkeys(twins.split("/"), free)
        free += 1

    def is_common(form: str) -> bool:
        least = _MIN_NUMBER_COUNT if form in usage.numbers else _MIN_COUNT
        return usage.counts[form] >= least or form in known.standard or form in telling

    seen = {*usage.counts, *known.counts, *telling} - rows.keys()
    names = {form for form in seen if _is_name(form, usage, telling)}
    ranked = sorted(
        filter(is_common, seen - names),
        key=lambda form: (
            form not in telling,
            -3 * usage.counts[form] - known.counts.get(form, 0),
            form,
        ),
    )
    own = ranked[: MAX_ROWS - free]
    rows |= {form: row for row, form in enumerate(own, free)}

    plain = [f for f in own if f[0].isalpha() and f not in telling | people("never_name")]
    always = (
        people("name_if_capital")
        | word_list("nouns.given_name")
        | {
            form
            for form in plain
            if usage.capital_share(form) >= _CAPITAL_NAME_SHARE
            or (form not in known.standard and usage.counts[form] < _FAMILIAR_COUNT)
        }
    )
    inside = people("name_if_capital_inside") | {
        form
        for form in plain
        if usage.capital_share(form) >= _INSIDE_NAME_SHARE or usage.counts[form] < _MIN_COUNT
    }
    persons = word_list("nouns.person") | {"i", "he", "she", "we", "you", "who", "person", "people"}
    classes = {
        "name_if_capital": (always - people("name_if_capital_inside")).intersection(own),
        "name_if_capital_inside": inside.intersection(own),
        "group_if_of_person": people("group_if_of_person"),
        "person": persons | {noun + "s" for noun in word_list("nouns.person")},
        "be": word_list("targets.be") | {"'s"},
    }
    return WordRows(rows, classes, [name for name in names if name.endswith(ENDINGS)])


def main(syllabus: Path, output: Path, pipeline: str = "en_core_web_lg") -> None:
    """Write the rows to OUTPUT, with each one's first word, count and vector in PIPELINE."""
    texts = [lesson.text for lesson, taught in read_syllabus(syllabus) if taught]
    usage = Usage(map(words_of, normaliser().pipe(texts)))
    word_rows = choose_rows(usage)
    by_row = {row: form for form, row in reversed(list(word_rows.rows.items()))}
    forms = [by_row[row] for row in range(len(by_row))]
    vocab = spacy.load(pipeline, enable=[]).vocab
    saved = {
        "word_rows": word_rows.get_state(),
        "forms": forms,
        "counts": np.array([usage.counts[form] for form in forms]),
        "vectors": np.array([vocab.get_vector(form) for form in forms], np.float16),
    }
    srsly.write_msgpack(output, saved)


if __name__ == "__main__":
    typer.run(main)
