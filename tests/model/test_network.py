import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from thinc.api import fix_random_seed

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.model import layers, readings, weights
from spacy_appraisal.model.batches import Findings, Opinions, WordBatch
from spacy_appraisal.model.network import Shape, build_network
from spacy_appraisal.model.readings import READINGS
from spacy_appraisal.model.runs import Runs
from spacy_appraisal.model.word_rows import CLASSES, WordRows


def ints(*values):
    return np.array(values, np.int32)


@pytest.mark.parametrize("kept", [None, ints(0, 1, 2, 3, 4, 5, 6, 8, 9)])
def test_every_gradient_matches_finite_differences(kept):
    fix_random_seed(0)
    rng = np.random.default_rng(0)
    rows = WordRows(dict(zip("abcde", range(5), strict=True)), dict.fromkeys(CLASSES, ()), ())
    network = build_network(Shape(6, [1, 2, 3, 1], 8), rows, [("NN", "NOUN"), ("VB", "VERB")])
    layers.randomise(network)
    count = 9 if kept is None else 10
    quoted = None if kept is None else np.arange(count) == 7
    words = WordBatch(
        rng.integers(5, size=count), rng.integers(9, size=count), ints(1, 6, count - 7), quoted
    )
    counts = ints(1, 2, 3, 1, 2), ints(1, 2, 1, 1), ints(1, 3, 1), ints(1, 6, 2)
    inputs = words, Findings(kept, rng.integers(9, size=(2, 9)), ints(0, 1, 2, 3, 4), *counts)

    def outputs(result):
        tags, opinions = result
        return [tags, *opinions[:3]]

    result, backprop = network.begin_update(inputs)
    directions = [rng.normal(size=part.shape).astype(np.float32) for part in outputs(result)]
    backprop((directions[0], Opinions(*directions[1:])))

    def loss(values, change):
        values += change
        found = outputs(network.predict(inputs))
        values -= change
        return sum(float((a * b).sum()) for a, b in zip(found, directions, strict=True))

    for node in network.walk():
        for name in node.param_names:
            values = node.get_param(name)
            if name == "table":
                gradient = np.zeros_like(values)
                used, gradient[used] = node.attrs["gradients"].pop()
            else:
                gradient = node.get_grad(name)
            size = np.linalg.norm(gradient)
            assert size > 0, (node.name, name)
            step = gradient / size * 2e-4
            slope = (loss(values, step) - loss(values, -step)) / 4e-4
            assert slope == pytest.approx(size, rel=0.05, abs=0.01), (node.name, name)


@given(
    st.lists(st.integers(0, 5) | st.integers(250, 260), min_size=1, max_size=5), st.integers(1, 4)
)
def test_a_window_never_sees_another_run(lengths, reach):
    fix_random_seed(0)
    window = layers.window(3, 3, reach)
    layers.randomise(window)
    vectors = np.random.normal(size=(sum(lengths), 3)).astype(np.float32)
    together = window.predict((vectors, Runs(lengths)))
    parts = np.split(vectors, np.cumsum(lengths)[:-1])
    apart = [window.predict((part, Runs([len(part)]))) for part in parts]
    assert np.allclose(together, np.vstack(apart), atol=1e-5)


@given(arrays(np.float32, (20, len(READINGS)), elements=st.floats(-3, 3, width=32)))
def test_best_labels_never_contradict(logits):
    for shares in readings.softmax(logits):
        outlook = readings.Outlook(shares.tolist())
        best = {task: max(found, key=found.get) for task, found in outlook.scores().items()}
        assert best == {"sentiment": outlook.sentiment, "emotion": outlook.emotion}
        assert best in READINGS
        sarcasm = shares[readings.allowed({"emotion": ["sarcasm"]})].sum()
        assert (best["emotion"] == "sarcasm") == (sarcasm > 0.5)
        assert sum(outlook.scores()["emotion"].values()) == pytest.approx(1)


def test_a_suspicion_of_sarcasm_does_not_make_praise_negative():
    outlook = readings.Outlook([0.4, 0.0, 0.05, 0.05, 0.0, 0.45, 0.05, 0.0, 0.0])
    assert (outlook.sentiment, outlook.emotion) == ("positive", "happiness")


@given(arrays(np.float32, (6, 3), elements=st.floats(-20, 20, width=32)))
def test_word_rows_are_saved_exactly(table):
    table[:3] = weights.on_grid(table[:3])
    packed = weights.pack_table(table)
    assert np.array_equal(weights.unpack_table(packed), table)
    assert set(packed["moved"]) <= {3, 4, 5}


def test_too_few_reaches_are_refused():
    with pytest.raises(AppraisalError, match="three or more reaches"):
        spacy.blank("en").add_pipe("post_tagger", config={"model": {"reaches": [1]}})
