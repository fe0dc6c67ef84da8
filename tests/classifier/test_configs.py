import csv
import pickle
from itertools import combinations
from pathlib import Path

import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.features import feature_matrix

PROJECT = Path(__file__).parents[2]


def untrained(name):
    config = spacy.util.load_config(PROJECT / "configs" / f"{name}.cfg")
    return spacy.util.load_model_from_config(config, auto_fill=True)


@pytest.fixture(scope="module")
def rows():
    with (PROJECT / "assets" / "sample.csv").open(encoding="utf-8", newline="") as file:
        sample = list(csv.DictReader(file))
    return {"train": sample[::2], "dev": sample[1::2]}


@pytest.fixture(scope="module")
def trained(rows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    blank = spacy.blank("en")
    for split, posts in rows.items():
        docs = [blank(row["text"]) for row in posts]
        for doc, row in zip(docs, posts, strict=True):
            doc.cats = {f"{task}:{row[task]}": 1.0 for task in ("sentiment", "emotion")}
        DocBin(docs=docs).to_disk(folder / f"{split}.spacy")
    paths = {f"paths.{split}": str(folder / f"{split}.spacy") for split in rows}
    for name in ("korenek", "bouazizi"):
        train(PROJECT / "configs" / f"{name}.cfg", folder / name, overrides=paths)
    return {name: folder / name / "model-best" for name in ("korenek", "bouazizi")}


@pytest.mark.parametrize(("name", "task"), [("korenek", "sentiment"), ("bouazizi", "emotion")])
def test_a_trained_config_loads_without_pickle_and_beats_the_majority(
    trained, rows, name, task, monkeypatch
):
    for function in ("load", "loads", "Unpickler"):
        monkeypatch.delattr(pickle, function)
    nlp = spacy.load(trained[name])
    gold = [row[task] for row in rows["dev"]]
    docs = nlp.pipe(row["text"] for row in rows["dev"])
    right = sum(doc._.get(task) == label for doc, label in zip(docs, gold, strict=True))
    assert right > 1.1 * max(map(gold.count, gold))
    assert right / len(gold) == pytest.approx(nlp.meta["performance"][f"{task}_accuracy"])


def test_korenek_and_simkos_worked_example_scores_8():
    text = (
        "im amazed at how siri has changed the way i use my phone. "
        "i had no idea it would be this good, and its still in beta. good job @apple. wow"
    )
    doc = untrained("korenek")(text, disable=["emotion_classifier"])
    assert [target._.target.score for target in doc.spans["targets"]] == [3, 0, 2, 0, 3]
    assert feature_matrix([doc], "target_score").values.tolist() == [[8]]


def test_the_forest_does_not_learn_labels_from_patterns():
    """Each post has a pattern of its own and an arbitrary label, so only a leak could tell."""
    nlp = untrained("bouazizi")
    triples = combinations(["of", "at", "to", "by", "with", "from"], 3)
    docs = [Doc(nlp.vocab, words=list(words * 2), tags=["IN"] * 6) for words in triples]
    examples = [
        Example.from_dict(doc, {"cats": {f"emotion:{index % 2}": 1.0}})
        for index, doc in enumerate(docs)
    ]
    learned = []
    estimator = nlp.get_pipe("emotion_classifier").learner.estimator
    fit = estimator.fit
    vars(estimator)["fit"] = lambda values, classes: learned.append(values) or fit(values, classes)
    nlp.initialize(lambda: examples)
    assert all(doc._.pattern_features.max() >= 0.5 for doc in nlp.pipe(docs))
    assert learned[0][:, -16:].max() < 0.5


def test_other_features_than_in_training_are_refused(trained):
    nlp = spacy.load(trained["bouazizi"], config={"components.pattern_resemblance.max_length": 9})
    with pytest.raises(AppraisalError, match="trained on other"):
        nlp("hello")


def test_a_bare_initialize_keeps_a_trained_model(trained):
    nlp = spacy.load(trained["bouazizi"])
    before = nlp("I love it").cats
    nlp.initialize()
    assert nlp("I love it").cats == before


def test_an_untrained_model_says_so():
    with pytest.raises(AppraisalError, match="spacy train"):
        untrained("korenek")("hello")


def test_one_label_is_too_few():
    nlp = untrained("korenek")
    example = Example.from_dict(nlp.make_doc("hi"), {"cats": {"sentiment:neutral": 1.0}})
    with pytest.raises(AppraisalError, match="two labels"):
        nlp.initialize(lambda: [example])
