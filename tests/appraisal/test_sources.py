"""Whose attitude it is."""

import pytest

from spacy_appraisal.appraisal.analysis import ATTITUDES, analysis_of


def holders(doc):
    appraisals = {s.text: s._.appraisal for s in doc.spans["appraisal"] if s.label_ in ATTITUDES}
    return {text: a.source and a.source.text for text, a in appraisals.items()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Critics say the minister is corrupt.", {"corrupt": "Critics"}),
        ("The minister is corrupt, critics say.", {"corrupt": "critics"}),
        ("The minister, critics say, is corrupt.", {"corrupt": "critics"}),
        ("The plan is wasteful, according to the auditors.", {"wasteful": "the auditors"}),
        ("She told reporters the decision was unfair.", {"unfair": "She"}),
        ("Mr Lee, who leads the union, said the offer was poor.", {"poor": "Mr Lee"}),
        (
            '"It is awful," said the mayor. "I hate it."',
            {"awful": "the mayor", "hate": "the mayor"},
        ),
        ("He described the brave nurse as a liar.", {"brave": None, "liar": "He"}),
        ("They accused the firm of fraud.", {"accused": "They", "fraud": "They"}),
        ("They say it is great, but I hate it.", {"great": "They", "hate": None}),
        ("His claim that it is unsafe is absurd.", {"unsafe": "His", "absurd": None}),
        ("He is allegedly corrupt.", {"corrupt": "allegedly"}),
        ("The so-called experts are useless.", {"useless": None}),
        ("We believe that the plan is good.", {"good": None}),
        ("The study shows that the drug is effective.", {"effective": None}),
    ],
)
def test_a_report_gives_its_words_to_its_speaker(tagger, text, expected):
    assert holders(tagger(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The farmers hate the treaty.", {"hate": "The farmers"}),
        ("The music annoyed the guests.", {"annoyed": "the guests"}),
        ("The film was loved by the judges.", {"loved": "the judges"}),
        ("The voters are very angry.", {"angry": "The voters"}),
        ("He expressed gratitude and admiration.", {"gratitude": "He", "admiration": "He"}),
        ("The music annoyed me.", {"annoyed": None}),
        ("I am a happy customer.", {"happy": None}),
        ("Went to the zoo with Sam and loved it", {"loved": None}),
        ("@zoo love it", {"love": None}),
        ("Few voters trust him.", {"trust": None}),
        ("You will love it.", {"love": None}),
    ],
)
def test_a_feeling_belongs_to_whoever_has_it(tagger, text, expected):
    assert holders(tagger(text)) == expected


def test_anothers_attitude_keeps_its_score_and_is_not_the_writers(tagger):
    doc = tagger("Critics say the minister is corrupt. He is good.")
    scores = [span._.appraisal.score for span in doc.spans["appraisal"]]
    assert scores == [0, -4, 3]
    assert doc._.appraisal_score == 3


def test_a_quotation_that_is_set_apart_is_never_the_writers(tagger):
    doc = tagger("> The plan is awful\n\nWe meet at noon")
    assert "awful" in holders(doc)["awful"]
    assert [clause.quoted for clause in analysis_of(doc).clauses] == [True, False]
    assert doc._.appraisal_score == 0


def test_a_retweet_is_its_authors_unless_the_writer_adds_no_attitude(tagger):
    assert holders(tagger("Awful RT @shop: great sale")) == {"Awful": None, "great": "@shop"}
    assert holders(tagger("Look RT @shop: great sale")) == {"great": None}
