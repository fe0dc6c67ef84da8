import csv
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example

import spacy_appraisal
from scripts.papers.finetune import CONFIG, finetuned
from spacy_appraisal.errors import AppraisalError

with (Path(__file__).parents[2] / "assets" / "sample.csv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file))
TRAIN, HELD_OUT = ROWS[::2], ROWS[1::2]
TEXTS = [row["text"] for row in HELD_OUT]


def labelled(nlp, text, **labels):
    doc = nlp.make_doc(text)
    doc.cats = {f"{task}:{label}": 1.0 for task, label in labels.items()}
    return doc


def example(nlp, text, **labels):
    return Example(nlp.make_doc(text), labelled(nlp, text, **labels))


def agreement(first, second):
    return sum(a == b for a, b in zip(first, second, strict=True)) / len(first)


def answers(nlp, task):
    return [doc._.get(task) for doc in nlp.pipe(TEXTS)]


def test_the_training_config_builds_the_packaged_pipeline(nlp):
    training, packaged = spacy.util.load_config(CONFIG), nlp.config
    assert (training["nlp"], training["components"]) == (packaged["nlp"], packaged["components"])


def test_a_bare_initialize_keeps_the_packaged_weights(nlp):
    other = spacy_appraisal.load()
    other.initialize()
    assert other(TEXTS[0]).cats == nlp(TEXTS[0]).cats


def test_training_sentiment_alone_leaves_the_emotions(nlp):
    before = answers(nlp, "emotion")
    tuned = finetuned([labelled(nlp, row["text"], sentiment=row["sentiment"]) for row in TRAIN])
    gold = [row["emotion"] for row in HELD_OUT]
    assert agreement(answers(tuned, "emotion"), gold) > agreement(before, gold) - 0.03
    assert tuned(TEXTS[0]).cats != nlp(TEXTS[0]).cats
    assert answers(nlp, "emotion") == before


def test_new_labels_are_learnt_and_saved_and_leave_the_sentiment(nlp, tmp_path):
    moods = {"happiness": "warm", "love": "warm", "sadness": "low", "neutral": "flat"}
    train, gold = (
        [moods.get(row["emotion"], "cross") for row in rows] for rows in (TRAIN, HELD_OUT)
    )
    tuned = finetuned(
        [labelled(nlp, row["text"], emotion=mood) for row, mood in zip(TRAIN, train, strict=True)]
    )
    assert set(tuned("hi")._.emotion_scores) == {"warm", "low", "flat", "cross"}
    assert agreement(answers(tuned, "emotion"), gold) > 0.7
    assert agreement(answers(tuned, "sentiment"), answers(nlp, "sentiment")) > 0.92
    tuned.to_disk(tmp_path)
    assert spacy.load(tmp_path)(TEXTS[0]).cats == pytest.approx(tuned(TEXTS[0]).cats, abs=1e-5)


def test_the_blend_learns_names_keeps_other_labels_and_is_saved(nlp, tmp_path):
    tuned = spacy_appraisal.load()
    stances = {"Zorvex": "positive", "Quillon": "negative"}
    examples = [
        example(nlp, f"{name} ships on day {day}", sentiment=label)
        for name, label in stances.items()
        for day in range(60)
    ]
    # This fits the linear model and takes no step, and the network sees both names as one.
    tuned.initialize(lambda: examples)
    before = nlp("Zorvex ships today")._.sentiment_scores
    for name, label in stances.items():
        scores = tuned(f"{name} ships today")._.sentiment_scores
        assert scores[label] > before[label]
        assert scores["neutral"] == pytest.approx(before["neutral"], abs=0.01)
    tuned.to_disk(tmp_path)
    assert spacy.load(tmp_path)("Zorvex ships").cats == pytest.approx(
        tuned("Zorvex ships").cats, abs=1e-5
    )


def test_labels_about_subject_matter_are_learnt(nlp):
    tuned = finetuned([labelled(nlp, row["text"], brand=row["brand"]) for row in TRAIN])
    texts = ["@Skylarch my flight is great", "@Brewhollow my latte is great"]
    for doc, brand in zip(tuned.pipe(texts), ["Skylarch", "Brewhollow"], strict=True):
        assert doc.cats[f"brand:{brand}"] > 0.5


def test_nlp_update_learns_without_annotating_components():
    nlp = spacy_appraisal.load()
    text = "the parcel is in Leeds"
    optimizer = nlp.resume_training()
    for _ in range(15):
        nlp.update([example(nlp, text, sentiment="negative")], sgd=optimizer)
    assert nlp(text)._.sentiment == "negative"


def test_labels_that_no_reading_joins_still_train():
    nlp = spacy_appraisal.load()
    losses = nlp.update([example(nlp, "sure", sentiment="positive", emotion="sarcasm")])
    assert 0 < losses["emotion_classifier"] <= 2


def test_a_label_that_initialize_never_saw_is_named():
    nlp = spacy_appraisal.load()
    with pytest.raises(AppraisalError, match="emotion:fear"):
        nlp.update([example(nlp, "boo", emotion="fear")])


def test_a_training_set_without_labels_is_refused():
    nlp = spacy_appraisal.load()
    with pytest.raises(AppraisalError, match="No training example has a label"):
        nlp.get_pipe("emotion_classifier").initialize(
            lambda: [example(nlp, "a"), example(nlp, "b")]
        )


def test_each_task_is_scored_on_the_docs_that_have_its_label(nlp):
    scores = nlp.evaluate(
        [
            example(nlp, "I love this, it is wonderful", sentiment="positive"),
            example(nlp, "I love this, it is wonderful", sentiment="negative"),
            example(nlp, "I am so sad and lonely", emotion="sadness"),
        ]
    )
    assert (scores["sentiment_accuracy"], scores["emotion_accuracy"]) == (0.5, 1.0)


def test_spacy_train_runs_the_default_config(nlp, tmp_path):
    from spacy.cli.train import train

    docs = [labelled(nlp, row["text"], sentiment=row["sentiment"]) for row in TRAIN[:40]]
    DocBin(docs=docs).to_disk(tmp_path / "posts.spacy")
    paths = dict.fromkeys(["paths.train", "paths.dev"], str(tmp_path / "posts.spacy"))
    train(CONFIG, tmp_path / "out", overrides=paths | {"training.max_epochs": 3})
    trained = spacy.load(tmp_path / "out" / "model-last")
    assert trained(TEXTS[0]).cats != nlp(TEXTS[0]).cats
    assert (
        trained(TEXTS[0])._.pattern_features.tolist() == nlp(TEXTS[0])._.pattern_features.tolist()
    )
