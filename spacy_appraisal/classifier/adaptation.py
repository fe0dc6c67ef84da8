"""Gives a network rows for the words of a user's training set."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model

from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.model.word_rows import WordRows
from spacy_appraisal.text.words import EMAIL, URL, words_of

_MIN_POSTS = 3


def add_recurring_words(network: Model, docs: Sequence[Doc]) -> None:
    """Each starts as a copy of its stand-in. People's given names get none, so they stay alike."""
    known: WordRows = network.attrs["word_rows"]
    given_names = word_list("nouns.given_name")
    posts: Counter[str] = Counter()
    stand_ins: dict[str, int] = {}
    for words in map(words_of, docs):
        unknown = {
            form: row
            for form, kind, row in zip(words.forms, words.kinds, known([words]).rows, strict=True)
            if form not in known.rows and form not in given_names and kind not in (URL, EMAIL)
        }
        posts.update(unknown.keys())
        stand_ins.update(unknown)
    forms = [form for form, count in posts.items() if count >= _MIN_POSTS]
    layer: Any = network.get_ref("table")
    table = layer.get_param("table")
    layer.set_param("table", np.vstack([table, table[[stand_ins[form] for form in forms]]]))
    layer.attrs["history"] = None
    rows = {**known.rows, **{form: row for row, form in enumerate(forms, len(table))}}
    network.attrs["word_rows"] = WordRows(rows, known.classes, known.names)
