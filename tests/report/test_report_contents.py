"""The counting and the page, on made-up records."""

import re
import tracemalloc
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from spacy_appraisal.analysis.posts import Post
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.report.contents import gather
from spacy_appraisal.report.intake import Columns, Intake
from spacy_appraisal.report.ledger import open_ledger
from spacy_appraisal.report.pages import report_html
from spacy_appraisal.report.passages import passage_of
from spacy_appraisal.report.records import Evidence, Opinion, Record
from spacy_appraisal.report.shares import Share

COLUMNS = Columns("id", "group", "date")


def record(name, score, word="word", *, tail="", is_pronoun=False, **labels):
    """A post of the form `NAME is WORD`."""
    text = f"{name} is {word}"
    start = len(text) - len(word)
    span = Evidence(start, len(text), "AFFECT", "happiness", "", score, score, False, (), word)
    opinion = Opinion(0, len(name), name.lower().lstrip("@#"), score, is_pronoun, (0,), ())
    labels = labels or {"sentiment": "positive" if score > 0 else "negative"}
    probabilities = {
        task: {"positive": 0.0, "negative": 0.0, label: 1.0} for task, label in labels.items()
    }
    return Record(text + tail, labels, probabilities, score, [span], [opinion])


def contents_of(posts, aliases=(), **options):
    """`posts` are records, each alone or with its row."""
    current = None

    def rows():
        nonlocal current
        for number, post in enumerate(posts, 1):
            current, row = (post, {}) if isinstance(post, Record) else post
            yield Post(number, current.text, row)

    intake = Intake(COLUMNS, **options)
    with open_ledger(aliases) as ledger:
        return gather(((e, current) for e in intake.entries(rows(), ledger)), intake, ledger)


def counts(targets):
    return [(target.name, target.praised, target.faulted) for target in targets]


@given(st.integers(1, 10**6).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_intervals_are_wilsons(numbers):
    expected = binomtest(*numbers).proportion_ci(method="wilson")
    assert Share(*numbers).interval == pytest.approx(tuple(expected))


def test_spellings_and_aliases_are_merged_and_pronouns_left_out():
    posts = [record(name, 2) for name in ("Salt Orchard", "Salt Orchard", "#SaltOrchard")]
    posts += [record("@ZNTV", -2), record("zentavo", -2), record("Zentavo shop", -2)]
    posts += [record("it", 2, is_pronoun=True)] * 9
    contents = contents_of(posts, [("Zentavo", "zntv")])
    assert counts(contents.praised) == [("Salt Orchard", 3, 0)]
    assert counts(contents.faulted) == [("Zentavo", 0, 2), ("Zentavo shop", 0, 1)]


def test_a_divisive_target_stands_on_both_sides():
    posts = [record("app", 1)] * 5 + [record("app", -1)] * 4
    posts += [record("fee", 1)] + [record("fee", -1)] * 6
    contents = contents_of(posts)
    assert counts(contents.praised) == [("app", 5, 4)]
    assert counts(contents.faulted) == [("fee", 1, 6), ("app", 5, 4)]


def test_a_post_counts_once_for_a_target():
    once = record("app", 2)
    assert counts(contents_of([once._replace(opinions=once.opinions * 3)]).praised) == [
        ("app", 1, 0)
    ]


def test_sarcasm_and_plain_news_praise_nothing():
    posts = [record("app", 2, sentiment="negative", emotion="sarcasm")]
    assert contents_of(posts).praised == []
    assert contents_of([record("app", 2, sentiment="neutral")]).praised == []


def test_a_target_has_typical_words_and_different_quotes_with_ids():
    posts = [(record("app", 2, "fast"), {"id": "007"}), record("app", 2, "fast")]
    (target,) = contents_of([*posts, record("app", 2, "neat"), record("app", -2, "slow")]).praised
    assert (target.words, target.other_words) == ([("fast", 2), ("neat", 1)], [("slow", 1)])
    assert [(citation, quote.text) for citation, quote in target.quotes] == [
        ("id 007", "app is fast"),
        ("row 3", "app is neat"),
    ]


@pytest.mark.parametrize(
    ("retweets", "duplicates", "kept"),
    [(False, False, 6), (True, False, 4), (False, True, 4), (True, True, 3)],
)
def test_repeats_are_counted_and_can_be_left_out(retweets, duplicates, kept):
    posts = [record(name, 1) for name in ("app", "APP ", "RT @a: app", "RT @a: app", "ART @a")]
    posts.append((record("app", 1), {"group": "other"}))
    contents = contents_of(posts, drop_retweets=retweets, drop_duplicates=duplicates)
    intake = contents.intake
    assert (intake.retweets, intake.duplicates, intake.both) == (2, 2, 1)
    assert contents.whole.posts == kept


def test_nothing_left_is_an_error():
    with pytest.raises(AppraisalError, match="retweets left out: 1"):
        contents_of([record("RT @a: app", 1)], drop_retweets=True)


def test_small_groups_are_pooled_and_every_post_is_in_one():
    names = ["Big"] * 5 + [" big "] * 2 + [None] * 3 + [f"user {number}" for number in range(100)]
    groups = contents_of((record("app", 1), {"group": name}) for name in names).groups
    assert [(group.name, group.posts) for group in (*groups[:2], groups[-1])] == [
        ("Big", 7),
        ("(empty)", 3),
        ("82 other groups", 82),
    ]
    assert sum(group.posts for group in groups) == len(names)


def test_periods_keep_their_gaps_and_bad_dates_are_counted():
    dates = ["2026-03-01", "2026-03-01", "2026-03-03", "soon", "", "0"]
    contents = contents_of((record("app", 1), {"date": date}) for date in dates)
    assert [period.posts for period in contents.timeline.periods] == [2, 0, 1]
    assert '2 unreadable, such as "soon"; 1 empty.' in contents.accounts()[-1]


@pytest.mark.parametrize(("posts", "is_clear"), [(2, False), (30, True)])
def test_only_clear_differences_are_findings(posts, is_clear):
    early = record("app", 1), {"date": "2026-03-02", "group": "a"}
    late = record("app", -1), {"date": "2026-03-03", "group": "b"}
    page = report_html(contents_of([early, late] * posts), "Title", "posts.csv")
    page = " ".join(re.sub("<.*?>", "", page).split())
    assert ("positive posts fell from 100% before 3 Mar 2026 to 0%" in page) == is_clear
    assert ("b stands out for negative posts: 100%, against 0% for a" in page) == is_clear


def test_everything_from_a_user_is_escaped():
    bad = "\"'><zz>{{7*7}}\x00\u202e"
    post = record(bad, 2, bad, sentiment=bad, emotion=bad)
    post.evidence[0] = post.evidence[0]._replace(category=bad, type=bad)
    rows = [
        (post, {"id": bad + "\ud83d", "group": bad + group, "date": date})
        for group in "ab"
        for date in ("2026-03-02", "2026-03-03", bad)
    ]
    contents = contents_of(rows)
    contents.intake.columns = Columns(bad, bad, bad)
    page = report_html(contents, bad, bad, bad).encode().decode()
    assert page.count("&#34;&#39;&gt;&lt;zz&gt;{{7*7}}") > 30
    assert not re.search("<zz|\"'>|[\x00\u202e]", page)


def many(count, length=0):
    start = datetime(2020, 1, 1)
    for number in range(count):
        name = f"name{number}" + "<" * length
        row = {"id": name, "group": name, "date": start + timedelta(hours=number % 500)}
        yield record(name, number % 2 - 0.5, name, tail="&" * length, emotion=name[:5]), row


def test_long_posts_and_labels_leave_the_page_small():
    page = report_html(contents_of(many(60, 20_000)), "<" * 20_000, "<" * 20_000)
    assert len(page.encode()) < 500_000


def test_memory_does_not_grow_with_the_posts():
    def peak(count):
        tracemalloc.start()
        try:
            assert contents_of(many(count)).whole.posts == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1500) < peak(400) + 400_000


@given(st.data(), st.text("ab <\n", min_size=1, max_size=80), st.integers(10, 100))
def test_pieces_spell_the_passage_however_spans_overlap(data, text, length):
    places = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = [
        Evidence(*place, "AFFECT", "happiness", "", 1, 1, False, (), "")
        for place in data.draw(st.lists(places, max_size=4))
    ]
    targets = [Opinion(*place, "", 1, False, (), ()) for place in data.draw(st.lists(places))]
    post = Record(text, {}, {}, 1, spans, targets)
    pieces = passage_of(post).pieces()
    assert "".join(piece.text for piece in pieces) == text
    assert [piece.is_target for piece in pieces for _ in piece.text] == [
        any(target.start <= index < target.end for target in targets) for index in range(len(text))
    ]
    part = "".join(piece.text for piece in passage_of(post, length).pieces()).strip("…")
    assert part in text and len(part) <= length
