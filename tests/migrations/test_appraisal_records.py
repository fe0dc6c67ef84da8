"""The appraisal tagger's record and lexicon of format 1."""

from pathlib import Path

import spacy
from spacy.tokens import DocBin

import spacy_appraisal
from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.migrations import upgraded

FORMAT_1 = Path(__file__).parents[1] / "stored" / "format-1"


def test_a_stored_attitude_is_the_writers_and_inscribed():
    spacy_appraisal.register_extensions()
    (doc,) = DocBin().from_disk(FORMAT_1 / "doc.spacy").get_docs(spacy.blank("en").vocab)
    appraisals = [span._.appraisal for span in doc.spans["appraisal"]]
    assert {(a.source, a.invoked) for a in appraisals} == {(None, False)}


def test_a_saved_lexicon_learns_which_entries_are_invoked():
    rows = [(term, "", "composition", "", -2.0, "", "", "") for term in ("dropped call", "zorky")]
    entries = upgraded("appraisal_tagger", "state", {"entries": rows})["entries"]
    assert [Entry(*entry).invoked for entry in entries] == [True, False]
