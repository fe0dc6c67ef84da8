"""spaCy's contract for components that learn, and the sharing of one network between them."""

from pathlib import Path

import pytest
import spacy
from spacy.pipeline import TrainablePipe
from spacy.tokens import DocBin, Span
from spacy.training import Example
from thinc.api import Model
from typer.testing import CliRunner

import spacy_appraisal
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.model import network
from tests.results import results

CONFIGS = sorted((Path(__file__).parents[2] / "configs").glob("*.cfg"))
LEARNED = ["post_tagger", "hybrid_target_matcher", "emotion_classifier"]
TEXT = "the parcel is in Leeds but the driver was rude"


def example(nlp, text=TEXT, sentiment="positive"):
    return Example.from_dict(nlp.make_doc(text), {"cats": {f"sentiment:{sentiment}": 1.0}})


@pytest.mark.parametrize("name", LEARNED)
def test_it_is_a_trainable_pipe_with_labels(nlp, name):
    component = nlp.get_pipe(name)
    assert isinstance(component, TrainablePipe)
    assert isinstance(component.model, Model)
    assert len(component.labels) > 2


def test_the_encoder_reads_a_batch_once(monkeypatch, tmp_path):
    spacy_appraisal.load().to_disk(tmp_path)
    calls = []
    through = network._through
    monkeypatch.setattr(network, "_through", lambda *given: calls.append(1) or through(*given))
    list(spacy.load(tmp_path).pipe(["a brand new text", "and one more"]))
    assert len(calls) == 3  # The encoder's windows, those above it, and the clauses'.


def test_training_the_classifier_leaves_tags_targets_and_other_pipelines(nlp):
    before = results(nlp(TEXT))
    tuned = spacy_appraisal.load()
    for _ in range(30):
        tuned.update([example(tuned)])
    doc = tuned(TEXT)
    assert doc._.sentiment == "positive" != before["sentiment"]
    assert results(doc, cats=False) == results(nlp(TEXT), cats=False)
    assert [token.tag_ for token in doc] == [token.tag_ for token in nlp(TEXT)]
    assert results(nlp(TEXT)) == before


def test_a_sourced_classifier_learns_from_its_new_pipeline(tmp_path):
    path = tmp_path / "words.csv"
    path.write_text("term,category,value\nblorpish,reaction,-4\n")
    losses = []
    for lexicon in (None, str(path)):
        host = spacy.blank("en")
        host.add_pipe("appraisal_tagger", config={"lexicon": lexicon})
        host.add_pipe("emotion_classifier", source=spacy_appraisal.load())
        taught = example(host, "the menu is blorpish", "negative")
        losses.append(host.update([taught])["emotion_classifier"])
    assert losses[1] < losses[0] / 2


def test_scores_do_not_collide_with_textcats(nlp):
    ours = nlp.get_pipe("emotion_classifier").score([Example(nlp(TEXT), example(nlp).reference)])
    assert "tasks_score" in ours
    assert not [key for key in ours if key.startswith("cats_")]


def test_another_shape_learns_from_nothing_and_is_saved(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("appraisal_tagger")
    nlp.add_pipe("emotion_classifier", config={"model": {"width": 16, "clause_width": 12}})
    with pytest.raises(AppraisalError, match="no weights until it is trained"):
        nlp("hello")
    spacy.util.fix_random_seed(0)
    examples = [example(nlp, "red door", "positive"), example(nlp, "blue gate", "negative")]
    nlp.initialize(lambda: examples)
    for _ in range(60):
        nlp.update(examples)
    nlp.to_disk(tmp_path)
    docs = spacy.load(tmp_path).pipe(["red door", "blue gate"])
    assert [doc._.sentiment for doc in docs] == ["positive", "negative"]


def test_analyze_pipes_knows_what_each_component_needs(nlp):
    assert not any(nlp.analyze_pipes()["problems"].values())
    for name in LEARNED[1:]:
        alone = spacy.blank("en")
        alone.add_pipe(name)
        assert alone.analyze_pipes()["problems"][name] == ["doc._.appraisal_score"]


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.stem)
@pytest.mark.parametrize("command", ["config", "data"])
def test_spacys_debug_commands_accept_our_configs(nlp, tmp_path, config, command):
    from spacy.cli._util import app

    paths = []
    for split, count in (("train", 120), ("dev", 10)):
        docs = [nlp.make_doc(f"I {['love', 'hate'][n % 2]} {split} {n}") for n in range(count)]
        for n, doc in enumerate(docs):
            doc.cats = {f"sentiment:{['positive', 'negative'][n % 2]}": 1.0}
            doc.cats[f"emotion:{['love', 'hate'][n % 2]}"] = 1.0
            doc.spans["targets"] = [Span(doc, 2, 3, ["positive", "negative"][n % 2])]
        DocBin(docs=docs).to_disk(tmp_path / f"{split}.spacy")
        paths += [f"--paths.{split}", str(tmp_path / f"{split}.spacy")]
    result = CliRunner().invoke(app, ["debug", command, str(config), *paths])
    assert result.exit_code == 0, result.output
