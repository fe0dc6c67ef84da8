import numpy as np
import pytest

from scripts.student.muon import Muon, orthogonalised
from spacy_appraisal.model import layers


@pytest.mark.parametrize("shape", [(24, 8), (8, 24)])
def test_a_step_keeps_its_directions_and_evens_their_sizes(shape):
    rng = np.random.default_rng(0)
    left, _, right = np.linalg.svd(rng.normal(size=shape), full_matrices=False)
    step = orthogonalised(left * np.geomspace(1, 50, 8) @ right)
    assert left.T @ step @ right.T == pytest.approx(np.eye(8), abs=0.35)


@pytest.mark.parametrize("is_head", [False, True])
def test_a_layer_learns(is_head):
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(64, 6)).astype("f")
    wanted = inputs @ rng.normal(size=(6, 4)).astype("f") + 1
    layer = layers.dense(6, 4)
    layer.set_param("W", np.zeros((6, 4), "f"))
    layer.set_param("b", np.zeros(4, "f"))
    optimizer = Muon({layer.id} if is_head else ())
    for rate in np.linspace(0.1, 0, 300):
        optimizer.learn_rate = float(rate)
        output, backprop = layer.begin_update(inputs)
        backprop(output - wanted)
        layer.finish_update(optimizer)
    assert layer.predict(inputs) == pytest.approx(wanted, abs=0.15)
