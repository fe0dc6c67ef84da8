"""The appraisal tagger as a component: its results, settings and storage."""

import math
import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin, Span

from spacy_appraisal.appraisal.analysis import ATTITUDES, analysis_of
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.text.words import words_of

POST = "I really don't like the menu, but the cake is sooo good!"
CUES = (
    "not no never n't very too so good bad love hate like if but and than wish could have be ? ! "
    ", . - ( RT @a: #fail #notgood 😭 :) /s the a it I you kind of as hell Great less enough to \n"
)


def make(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("appraisal_tagger", config=config)
    return nlp


@pytest.fixture(scope="module")
def korenek():
    return make(scoring="korenek")


def results(doc):
    return doc._.appraisal_score, [
        (s.text, s.label_, s._.appraisal.score, [m.text for m in s._.appraisal.modifiers])
        for s in doc.spans["appraisal"]
    ]


def clauses(doc):
    forms = words_of(doc).forms
    return [(" ".join(forms[c.start : c.end]), c.mood) for c in analysis_of(doc).clauses]


def test_a_span_shows_its_value_score_and_modifiers(tagger):
    doc = tagger("I am not very happy")
    *modifiers, happy = doc.spans["appraisal"]
    appraisal = happy._.appraisal
    assert (happy.label_, appraisal.category, appraisal.type) == ("AFFECT", "happiness", "cheer")
    assert appraisal.value == 3
    assert appraisal.negated
    assert -3 < appraisal.score == doc._.appraisal_score < 0
    assert list(appraisal.modifiers) == modifiers
    assert [span._.appraisal.category for span in appraisal.modifiers] == ["deny", "force"]


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        ("Is it good?", ["?"]),
        ("If it is good, we go", ["If"]),
        ("I wish it was good", ["wish"]),
        ("It is good but it is old", ["but"]),
        ("It is good!", ["!"]),
        ("It is perhaps good", ["perhaps"]),
    ],
)
def test_modifiers_name_the_cause(tagger, text, causes):
    doc = tagger(text)
    (good,) = (span for span in doc.spans["appraisal"] if span.text == "good")
    assert [span.text for span in good._.appraisal.modifiers] == causes


def test_the_words_of_one_hashtag_keep_their_own_results(tagger):
    doc = tagger("#nothappy")
    assert [span._.appraisal.category for span in doc.spans["appraisal"]] == ["deny", "happiness"]


def test_an_appraisal_is_a_read_only_value(tagger):
    doc = tagger("not good")
    denial, praise = doc.spans["appraisal"]
    assert praise._.appraisal == praise._.appraisal != denial._.appraisal
    assert len({praise._.appraisal, praise._.appraisal}) == 1
    assert repr(praise._.appraisal).endswith("negated=True, modifiers=(not,))")
    with pytest.raises(AttributeError):
        praise._.appraisal.score = 1


def test_other_spans_have_no_appraisal(tagger):
    doc = tagger("a good day")
    assert doc[1:2]._.appraisal.value == 3
    assert doc[2:3]._.appraisal is None
    assert Span(doc, 2, 3, "TARGET", span_id="0")._.appraisal is None


def test_a_post_that_was_not_analysed_has_no_score(tagger):
    assert tagger.make_doc("good")._.appraisal_score is None
    assert tagger("")._.appraisal_score == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The screen and the keys are fine", [("the screen and the keys are fine", "statement")]),
        ("It is old and I like it", [("it is old", "statement"), ("and i like it", "statement")]),
        ("A clean, quiet room", [("a clean , quiet room", "statement")]),
        ("If it rains we stay", [("if it rains", "condition"), ("we stay", "consequence")]),
        ("Awful, can I go?", [("awful ,", "statement"), ("can i go ?", "question")]),
        ("Why is it slow?", [("why is it slow ?", "rhetorical")]),
        ("I wish it worked", [("i wish it worked", "wish")]),
    ],
)
def test_clauses(tagger, text, expected):
    assert clauses(tagger(text)) == expected


def test_only_a_retweet_after_a_comment_is_quoted(tagger):
    assert not any(c.quoted for c in analysis_of(tagger("RT @shop: great sale")).clauses)
    quoted = [c.quoted for c in analysis_of(tagger("Awful RT @shop: great sale")).clauses]
    assert quoted == [False, True, True]


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("it is good", 3),
        ("it is very good", 3.9),
        ("it is not very good", -3.9),
        ("it is perhaps good", 1),
        ("IS IT GOOD?!", 3),
        ("it is good but it is bad", 0),
    ],
)
def test_koreneks_formula(korenek, text, score):
    assert korenek(text)._.appraisal_score == pytest.approx(score)


def test_koreneks_worked_example(korenek):
    doc = korenek(
        "im amazed at how siri has changed the way i use my phone. i had no idea it would be "
        "this good, and its still in beta. good job @apple. wow"
    )
    scores = {s.text: s._.appraisal.score for s in doc.spans["appraisal"] if s.label_ in ATTITUDES}
    # "wow" has no target, so the paper leaves it out of its total of 8.
    del scores["wow"]
    assert scores == {"amazed": 3, "good": 2, "good job": 3}


def test_an_unknown_scoring_is_refused():
    with pytest.raises(AppraisalError, match="context, korenek"):
        make(scoring="vader")


def test_after_a_host_pipeline(web_sm, tagger):
    web_sm.add_pipe("appraisal_tagger")
    assert results(web_sm(POST)) == results(tagger(POST))


def test_on_words_split_beforehand(tagger):
    doc = tagger(Doc(tagger.vocab, ["It", "is", "n't", "good"]))
    assert doc._.appraisal_score < 0


def test_results_survive_storage_and_a_second_run(tagger):
    doc = tagger(POST)
    expected = results(doc)
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (from_bin,) = DocBin().from_bytes(stored).get_docs(tagger.vocab)
    assert results(from_bin) == expected
    assert results(Doc(tagger.vocab).from_bytes(doc.to_bytes())) == expected
    assert results(tagger(doc)) == expected
    assert results(pickle.loads(pickle.dumps(tagger))(POST)) == expected


def test_results_survive_a_merge(tagger):
    doc = tagger("New York is not very nice")
    expected = results(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    assert results(doc) == expected


@given(
    st.one_of(
        st.lists(st.sampled_from(CUES.split(" ")), max_size=25).map(" ".join),
        st.text(st.characters(exclude_categories=["Cs"]), max_size=40),
    )
)
def test_any_text_gives_a_sound_analysis(tagger, korenek, text):
    for nlp in (tagger, korenek):
        doc = nlp(text)
        marks, found, score = analysis_of(doc)
        length = len(words_of(doc).forms)
        assert [i for clause in found for i in range(clause.start, clause.end)] == [*range(length)]
        covered = [i for mark in marks for i in range(mark.start, mark.end)]
        assert covered == sorted(set(covered) & set(range(length)))
        assert len(marks) == len(doc.spans["appraisal"])
        assert math.isfinite(score)
        for index, mark in enumerate(marks):
            assert set(mark.modifiers) <= set(range(len(marks))) - {index}
            assert mark.label in ATTITUDES or mark.score == 0


@pytest.mark.parametrize("unit", ["very ", "not ", "good but ", "if good ", "good ! ", "RT @a: "])
def test_long_runs_keep_scores_and_evidence_small(tagger, unit):
    marks = analysis_of(tagger(unit * 300 + "good")).marks
    assert max(abs(mark.score) for mark in marks) < 50
    assert max(len(mark.modifiers) for mark in marks) < 20


def test_a_set_complaint_is_invoked(tagger):
    doc = tagger("a dropped call, awful")
    assert [span._.appraisal.invoked for span in doc.spans["appraisal"]] == [True, False]


def test_conceding_is_agreeing_before_a_counter(tagger):
    def types(text):
        doc = tagger(text)
        return [span._.appraisal.type for span in doc.spans["appraisal"]]

    assert types("Certainly he tried, but he left") == ["concede", "contrast"]
    assert types("Of course he came. But he left") == ["concede", "contrast"]
    assert types("Certainly he tried") == ["pronounce"]


def test_the_spans_key_is_a_setting():
    doc = make(spans_key="mine")("not good")
    assert list(doc.spans) == ["mine"]
    assert doc.spans["mine"][1]._.appraisal.negated
    assert doc[1:2]._.appraisal.value == 3


def test_it_declares_what_it_sets_and_needs_nothing(tagger):
    analysis = tagger.analyze_pipes()
    assert "span._.appraisal" in analysis["summary"]["appraisal_tagger"]["assigns"]
    assert analysis["problems"] == {"appraisal_tagger": []}
