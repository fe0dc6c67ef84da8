from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2, power_divergence

from spacy_appraisal.study.keyness import Frequency, dispersion, log_likelihood, log_ratio, p_value

frequencies = st.builds(Frequency, st.integers(0, 500), st.integers(500, 100_000))


def test_the_worked_example():
    # Expected: 20 and 40. G2 = 2 (30 ln 1.5 + 30 ln 0.75), and the rates are 30 and 15 a thousand.
    study, reference = Frequency(30, 1000), Frequency(30, 2000)
    assert log_likelihood(study, reference) == pytest.approx(7.067, abs=5e-4)
    assert p_value(7.067) == pytest.approx(0.00785, abs=5e-6)
    assert log_ratio(study, reference) == 1
    assert dispersion({Frequency(24, 500): 1, Frequency(3, 250): 2}, study) == pytest.approx(0.3)


def test_zero_counts():
    assert log_ratio(Frequency(4, 100), Frequency(0, 100)) == 3
    assert log_ratio(Frequency(0, 100), Frequency(0, 900)) is None
    # Half a span in 100 words would be the higher rate.
    assert log_ratio(Frequency(0, 100), Frequency(1, 900)) is None
    assert log_ratio(Frequency(1, 900), Frequency(0, 100)) is None
    assert log_likelihood(Frequency(0, 100), Frequency(0, 900)) == 0


def test_dispersion_agrees_with_the_tlda_package():
    # The example in that R package's README.
    spans = [2, 0, 1, 1, 3, 0, 3, 0, 0, 0]
    words = [8143, 8058, 8271, 8125, 7959, 7941, 8146, 8001, 8003, 7930]
    found = dispersion(Counter(map(Frequency, spans, words)), Frequency(sum(spans), sum(words)))
    assert found == pytest.approx(0.4990705, abs=1e-7)


@given(frequencies, frequencies.filter(lambda frequency: frequency.spans))
def test_log_likelihood_is_scipys_g_test(study, reference):
    rate = (study.spans + reference.spans) / (study.words + reference.words)
    expected = power_divergence(
        [study.spans, reference.spans], [study.words * rate, reference.words * rate], lambda_=0
    )
    found = log_likelihood(study, reference)
    assert found == pytest.approx(expected.statistic, abs=1e-9)
    assert p_value(found) == pytest.approx(chi2.sf(found, 1))


@given(st.lists(frequencies, min_size=1).filter(lambda parts: any(part.spans for part in parts)))
def test_dispersion_needs_only_the_documents_with_spans(parts):
    whole = Frequency(*map(sum, zip(*parts, strict=True)))
    by_definition = sum(abs(s / whole.spans - w / whole.words) for s, w in parts) / 2
    with_spans = Counter(part for part in parts if part.spans)
    assert dispersion(with_spans, whole) == pytest.approx(by_definition)
