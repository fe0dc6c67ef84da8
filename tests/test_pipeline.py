"""The whole pipeline: any text, any batch, any way of storing or sharing the results."""

import math
import multiprocessing
import pickle
import subprocess
import sys

import pytest
import spacy
import srsly
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example

import spacy_appraisal
from spacy_appraisal.errors import MAX_LENGTH, AppraisalError, FormatError, MissingComponentError
from tests.results import results

COMPONENTS = [
    "slang_normalizer",
    "appraisal_tagger",
    "hybrid_target_matcher",
    "pattern_resemblance",
    "emotion_classifier",
]
TEXTS = [
    "luv the new camera but the battery is sooo bad 😡 #fail",
    "RT @a: New York is really not a great place, idk #worstdayever",
    "",
    "The bus leaves at 9.\nSee https://example.com/times",
]
PIECES = [
    *["not", "n't", "good", "bad", "very", "too", "but", "if", "why", "is", "it", "I", "love"],
    *["than", "better", "phone", "RT", "@a", "#", "#notbad", ":", ":)", "!", "?", ",", "'s", "-"],
    *[
        "😡",
        "👍🏽",
        "\u200d",
        "\ufe0f",
        "&amp;",
        "&#0;",
        "<br>",
        "\n",
        "\x00",
        "שלום",
        "http://x.co",
    ],
]
posts = st.one_of(
    st.text(max_size=60),
    st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " "])), max_size=25).map(
        lambda pairs: "".join(map("".join, pairs))
    ),
)


def like(doc):
    """Equal to a Doc's results, but for last digits that vary with the batch and the process."""
    return results(doc) | {"cats": pytest.approx(doc.cats, abs=1e-4)}


@pytest.fixture(scope="module")
def expected(nlp):
    return [like(doc) for doc in nlp.pipe(TEXTS)]


@pytest.fixture(scope="module")
def on_blank():
    nlp = spacy.blank("en")
    for name in COMPONENTS:
        nlp.add_pipe(name)
    return nlp


def check_sound(doc, text):
    assert doc.text == text
    for span in [*doc.spans["appraisal"], *doc.spans["targets"]]:
        assert 0 <= span.start < span.end <= len(doc)
    assert (doc._.appraisal_score is not None) == doc._.is_english
    numbers = [doc._.appraisal_score or 0, *doc.cats.values(), *doc._.pattern_features.flat]
    numbers += [span._.appraisal.score for span in doc.spans["appraisal"]]
    numbers += [span._.target.score for span in doc.spans["targets"]]
    assert all(map(math.isfinite, numbers))


@given(posts)
def test_any_text_gives_sound_results(nlp, on_blank, text):
    check_sound(nlp(text), text)
    check_sound(on_blank(text), text)


@given(st.lists(posts, max_size=5))
def test_a_result_does_not_depend_on_the_batch(nlp, texts):
    for doc, text in zip(nlp.pipe(texts), texts, strict=True):
        assert results(doc) == like(nlp(text))


@given(posts)
def test_running_the_components_twice_changes_nothing(nlp, text):
    doc = nlp(text)
    first = like(doc)
    for _, component in nlp.pipeline:
        assert results(component(doc)) == first


def test_a_lone_surrogate_is_refused_clearly(nlp):
    with pytest.raises(AppraisalError, match="surrogate"):
        nlp("half an emoji \ud83d")


@pytest.mark.parametrize("unit", ["!", "?!", "😡", "a", "#notgood ", "not ", "if good ", "RT @a: "])
def test_a_post_at_the_limit_is_analysed(nlp, unit):
    text = unit * (MAX_LENGTH // len(unit))
    check_sound(nlp(text), text)


def test_a_post_past_the_limit_is_refused(nlp, on_blank):
    for pipeline in (nlp, on_blank):
        with pytest.raises(AppraisalError, match="limit is 100,000"):
            pipeline("word " * 20_001)


def test_an_error_handler_loses_only_the_bad_post():
    nlp = spacy.blank("en")
    nlp.add_pipe("appraisal_tagger")
    nlp.set_error_handler(spacy.util.ignore_error)
    assert [doc.text for doc in nlp.pipe(["good", "word " * 20_001, "bad"])] == ["good", "bad"]


@pytest.mark.parametrize("name", COMPONENTS[2:])
def test_a_missing_earlier_component_is_named(name):
    nlp = spacy.blank("en")
    nlp.add_pipe(name)
    with pytest.raises(MissingComponentError, match=r'add_pipe\("appraisal_tagger"\)'):
        nlp("hello")


def test_all_five_work_after_en_core_web_sm(web_sm):
    text = "Love the camera but the battery is awful."
    before = [(token.tag_, token.lemma_, token.dep_) for token in web_sm(text)]
    for name in COMPONENTS:
        web_sm.add_pipe(name)
    doc = web_sm(text)
    targets = {span.text: span._.target.sentiment for span in doc.spans["targets"]}
    assert targets == {"camera": "positive", "battery": "negative"}
    assert doc._.sentiment == "negative"
    assert [(token.tag_, token.lemma_, token.dep_) for token in doc] == before


def test_entry_points_work_without_an_import_and_stay_light():
    code = """
import sys, spacy
nlp = spacy.blank("en")
assert not {"sklearn", "pandas", "emoji", "spacy_appraisal.core.stage"} & set(sys.modules)
assert "spacy_appraisal.tables.reading" not in sys.modules
nlp.add_pipe("appraisal_tagger")
doc = nlp("a lovely day")
print(doc.spans["appraisal"])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[lovely]\n"


@pytest.mark.parametrize(
    "copy",
    [
        lambda doc: next(
            DocBin()
            .from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
            .get_docs(spacy.blank("en").vocab)
        ),
        lambda doc: Doc(spacy.blank("en").vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        Doc.copy,
    ],
    ids=["DocBin", "bytes", "pickle", "copy"],
)
def test_results_survive_storing_the_doc(nlp, expected, copy):
    assert [results(copy(doc)) for doc in nlp.pipe(TEXTS)] == expected


def test_an_appraisal_and_a_target_can_be_pickled(nlp):
    doc = nlp("The camera is lovely")
    found = doc.spans["appraisal"][0]._.appraisal, doc.spans["targets"][0]._.target
    assert repr(pickle.loads(pickle.dumps(found))) == repr(found)


def test_results_survive_storing_the_pipeline(nlp, expected, tmp_path):
    nlp.to_disk(tmp_path)
    copies = [
        spacy.load(tmp_path),
        spacy_appraisal.load().from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    ]
    for copy in copies:
        assert [results(doc) for doc in copy.pipe(TEXTS)] == expected


def test_a_saved_pipeline_does_not_change_with_the_packaged_weights(tmp_path, monkeypatch):
    nlp = spacy_appraisal.load()
    nlp.add_pipe("theme_matcher", config={"codebook": {"luggage": "bag, suitcase"}})
    reasons = {"my bag is lost": "bags", "we left two hours late": "delay"}
    examples = [
        Example.from_dict(nlp.make_doc(text), {"cats": {f"reason:{reason}": 1}})
        for text, reason in reasons.items()
    ]
    nlp.get_pipe("emotion_classifier").initialize(lambda: examples, nlp=nlp)
    nlp.to_disk(tmp_path)
    texts = ["where is my baggage?", "no me gusta nada este vuelo tan largo"]
    expected = [(like(doc), doc._.theme) for doc in nlp.pipe(texts)]

    saved = spacy.load(tmp_path)
    for name, module in list(sys.modules.items()):
        for loader in ("packaged_vectors", "packaged_check", "packaged_weights"):
            if name.startswith("spacy_appraisal.") and hasattr(module, loader):
                monkeypatch.setattr(module, loader, None)
    assert [(results(doc), doc._.theme) for doc in saved.pipe(texts)] == expected


@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
def test_results_survive_two_processes(nlp, expected, monkeypatch, method):
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(method))
    assert [results(doc) for doc in nlp.pipe(TEXTS, n_process=2, batch_size=2)] == expected


def test_memory_zones_leave_the_vocabulary_as_it_was(nlp, expected):
    size = len(nlp.vocab.strings)
    for text in ("quuxly zorbs are gr8 @someone_new", "quuxly zorbs are gr8 @someone_new"):
        with nlp.memory_zone():
            assert nlp(text)._.appraisal_score > 0
    assert len(nlp.vocab.strings) <= size + 10
    assert "@someone_new" not in nlp.vocab.strings
    assert [results(doc) for doc in nlp.pipe(TEXTS)] == expected


def test_spans_stay_right_after_merge_entities(nlp):
    doc = nlp("In New York City the pizza is very good")
    before = results(doc)
    doc.ents = [Span(doc, 1, 4, "GPE")]
    spacy.pipeline.merge_entities(doc)
    for after in (results(doc), results(doc.copy())):
        assert (after["appraisal"], after["targets"]) == (before["appraisal"], before["targets"])


def test_part_of_a_doc_does_not_inherit_its_results(nlp):
    part = nlp("I love it. The bus is at six.")[4:].as_doc(copy_user_data=True)
    assert part._.sentiment is part._.appraisal_score is None


def test_pipelines_with_other_settings_do_not_affect_each_other(nlp):
    other = spacy_appraisal.load(
        config={"components": {"appraisal_tagger": {"scoring": "korenek"}}}
    )
    text = "The food was not very GOOD!!!"
    score = nlp(text)._.appraisal_score
    assert other(text)._.appraisal_score != score
    assert nlp(text)._.appraisal_score == score


def test_an_unknown_section_in_the_config_is_named():
    with pytest.raises(AppraisalError, match="no section 'tagger'"):
        spacy_appraisal.load(config={"components.tagger.lexicon": "x"})


@pytest.mark.parametrize("name", COMPONENTS)
def test_damaged_and_newer_saved_components_are_refused(nlp, name):
    data = nlp.get_pipe(name).to_bytes()
    component = spacy_appraisal.load().get_pipe(name)
    flipped = data[:-5] + bytes([data[-5] ^ 1]) + data[-4:]
    for damaged in (data[: len(data) // 2], flipped, b"", b"not ours"):
        with pytest.raises(FormatError, match="damaged"):
            component.from_bytes(damaged)
    with pytest.raises(FormatError, match="version 99"):
        component.from_bytes(srsly.msgpack_dumps(srsly.msgpack_loads(data) | {"format": 99}))


@pytest.mark.parametrize(("entry", "message"), [((99, "new"), "version 99"), (7, "damaged")])
def test_damaged_and_newer_stored_results_are_refused(nlp, entry, message):
    doc = nlp("fine")
    doc.user_data["spacy_appraisal.emotion_classifier"] = entry
    with pytest.raises(FormatError, match=message):
        _ = doc._.sentiment
