from datetime import date, timedelta

import numpy as np
import pytest

from spacy_appraisal.report.bursts import share_bursts, volume_bursts
from spacy_appraisal.report.periods import Period


def days(make, extra, count=12, groups=("a",)):
    """Each group has ten posts a day, one of them on a refund, and what `extra` gives."""
    for day in range(count):
        for group in groups:
            row = {"date": date(2026, 3, 2) + timedelta(days=day), "group": group}
            yield from make.posts(6, "crew", 1, theme="staff", row=row)
            yield from make.posts(3, "seat", -1, theme="seats", row=row)
            yield from make.posts(1, "refund", -1, theme="refunds", row=row)
            yield from ((post, row) for post, _ in extra(day, group))


def test_a_theme_that_jumps_for_two_days_is_one_spike_whatever_the_charts_period(make):
    def extra(day, _):
        return make.posts(12 * (day in (6, 7)), "refund", -1, theme="refunds")

    contents = make.contents(days(make, extra), period=Period.month)
    (spike,) = contents.spikes
    assert (spike.when, spike.theme.name, spike.burst.inside) == (
        "8–9 Mar 2026",
        "refunds",
        (26, 44),
    )
    assert (spike.backing.posts, len(spike.backing.quotes)) == (26, 20)
    assert "26, where about 2 would be usual" in make.words(make.page(contents))


def test_a_cause_that_is_no_theme_is_named_by_its_words_and_its_group(make):
    def extra(day, group):
        return make.posts(15 * (day == 4 and group == "b"), "Pilot Strike", -1, "mad")

    (spike,) = make.contents(days(make, extra, groups="ab")).spikes
    assert (spike.when, spike.group.name, spike.backing.posts) == ("6 Mar 2026", "b", 15)
    assert {spike.wording, *spike.backing.words} >= {"Pilot Strike"}


def test_a_group_that_joins_late_does_not_make_its_usual_complaints_a_spike(make):
    posts = list(days(make, lambda *_: []))
    for day in (12, 13):
        row = {"date": date(2026, 3, day), "group": "late"}
        posts += make.posts(60, "refund", -1, theme="refunds", row=row)
    for day in range(2, 14):
        row = {"date": date(2026, 3, day), "group": "a"}
        posts += make.posts(2, "refund", -1, theme="refunds", row=row)
    contents = make.contents(posts)
    assert [(spike.burst.series, spike.source.name) for spike in contents.spikes] == [(0, "late")]
    assert contents.spikes[0].risers[0][0] == "refunds"
    assert [change.is_mix for change in contents.changes] == [True]


def test_steady_posts_and_one_persons_copies_have_no_spike(make):
    def extra(day, _):
        return make.posts(12 * (day == 4), "zebra", 1, tail="")

    assert make.contents(days(make, extra)).spikes == []


def test_a_flood_of_the_usual_posts_is_a_spike_in_volume(make):
    posts = list(days(make, lambda *_: []))
    for _ in range(5):
        posts += [each for each in days(make, lambda *_: [], 4) if each[1]["date"].day == 5]
    contents = make.contents(posts)
    assert [(each.when, each.burst.inside.part) for each in contents.spikes] == [("5 Mar 2026", 60)]
    assert "No theme or word sets them apart" in make.words(make.page(contents))


def noise(seed):
    random = np.random.default_rng(seed)
    totals = random.poisson(np.resize([300, 300, 300, 300, 300, 170, 170], 56))
    return random.binomial(totals[:, None], np.linspace(0.002, 0.1, 100)), totals


def test_chance_and_weekends_seldom_raise_an_alarm():
    alarms = [share_bursts(*noise(seed)) + volume_bursts(noise(seed)[1]) for seed in range(20)]
    assert sum(map(bool, alarms)) <= 1


@pytest.mark.parametrize("start", [0, 21, 54])
def test_a_fourfold_rise_is_found_anywhere(start):
    counts, totals = noise(start)
    totals[start : start + 2] += 3 * counts[start : start + 2, 50]
    counts[start : start + 2, 50] *= 4
    assert [burst[:3] for burst in share_bursts(counts, totals)] == [(50, start, start + 2)]


def test_a_lasting_rise_and_the_start_of_collection_are_no_spikes():
    totals = np.array([1] * 20 + [400] * 60)
    counts = np.array([[0]] * 20 + [[10]] * 30 + [[60]] * 30)
    assert share_bursts(counts, totals) == volume_bursts(totals) == []
