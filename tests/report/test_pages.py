"""The page and its passages, on made-up results."""

import html
import re
import tracemalloc
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_appraisal.report.explanations import explain
from spacy_appraisal.report.ledger import Origin
from spacy_appraisal.report.pages import Credits, posts_html, report_html
from spacy_appraisal.report.passages import Highlight, MarkedText
from spacy_appraisal.report.quoting import find_quotations
from spacy_appraisal.report.records import Appraised, Implication, PostResults, Remark
from spacy_appraisal.report.visible import as_seen


def test_everything_from_a_user_is_escaped(make):
    bad = "\"'><zz>{{7*7}}\x00\u202e"
    rows = []
    for number in range(36):
        post = make.post(bad, 2, bad, theme=bad, sentiment=bad + "ab"[number % 2], emotion=bad)
        post.appraisals[0] = post.appraisals[0]._replace(
            category=bad, type=bad, holder=bad * (number < 9)
        )
        date = ("2026-03-02", "2026-03-03", bad)[number % 3]
        rows.append((post, {"id": bad + "\ud83d", "group": bad + "ab"[number % 2], "date": date}))
    contents = make.contents(rows)
    contents.intake.id_column = contents.intake.group_column = contents.intake.clock.column = bad
    page = report_html(contents, bad, Credits(bad, bad, bad)).encode().decode()
    assert page.count("&#34;&#39;&gt;&lt;zz&gt;{{7*7}}") > 30
    assert not re.search("<zz|\"'>|[\x00\u202e]", page)


def test_every_finding_opens_to_twenty_posts_or_to_all(make):
    early, late = {"date": "2026-03-02", "group": "a"}, {"date": "2026-03-03", "group": "b"}
    posts = make.posts(25, "app", 1, theme="app", row=early) + make.posts(7, "@Shop", 1, row=early)
    page = make.page(make.contents(posts + make.posts(30, "fee", -1, theme="fees", row=late)))
    findings = re.findall('<details class="finding.*?</details>', page, re.S)
    assert sorted(finding.count("<li>") for finding in findings) == [7] + [20] * 9


def test_the_fullest_page_of_the_costliest_text_is_under_two_megabytes(make):
    def posts():
        for number in range(21 * 6 * 20):
            group, theme = "'" * 70 + f"{number % 21}", number // 21 % 6
            post = make.post(
                "app", theme % 2 - 0.5, tail=f" {number} " + "😡" * 400, theme=f"t{theme}"
            )
            yield post, {"id": "'" * 70, "group": group}

    assert 500_000 < len(make.page(make.contents(posts())).encode()) < 2_000_000


def test_memory_does_not_grow_with_the_posts(make):
    def posts(count):
        for number in range(count):
            date = datetime(2020, 1, 1) + timedelta(hours=number % 200)
            post = make.post("app", number % 2 - 0.5, tail=f" {number} " + "x" * 900)
            yield post, {"group": number, "date": date}

    def peak(count):
        tracemalloc.start()
        try:
            assert make.contents(posts(count)).whole.posts == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1200) < peak(300) + 500_000


@given(st.data(), st.text("ab. <\n", min_size=1, max_size=80), st.integers(10, 100))
def test_runs_spell_the_passage_however_spans_overlap(data, text, length):
    places = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    kinds = st.sampled_from(["subject", "attitude"])
    marks = [Highlight(*at, kind) for at, kind in data.draw(st.lists(st.tuples(places, kinds)))]
    runs = MarkedText(text, marks).runs()
    assert "".join(run.text for run in runs) == text
    assert [run.is_subject for run in runs for _ in run.text] == [
        any(mark.kind == "subject" and mark.start <= at < mark.end for mark in marks)
        for at in range(len(text))
    ]
    part = "".join(run.text for run in MarkedText(text, marks).cut(length).runs()).strip("… ")
    assert part in text and len(part) <= length


def test_a_long_post_is_cut_to_the_sentence_that_matters():
    text = "We came early. " * 20 + "The soup was cold. " + "We left late " * 20
    start = text.index("soup")
    assert MarkedText(text, [Highlight(start, start + 4, "subject")]).cut(60).text == (
        "…The soup was cold. …"
    )


@pytest.mark.parametrize(
    ("head", "tail", "seen"),
    [
        ("Q&amp;A &lt;3 ", " &amp;amp; &#x1F600;", "Q&A <3 app is word & 😀"),
        ('<p><a href="https://example.com">My</a> <b>', "</b></p>", "My app is word"),
        ("", " example.com/?a=1&copy=2", "app is word example.com/?a=1&copy=2"),
        ("> ", "\n\nNo", "“app is word”\n\nNo"),
    ],
)
def test_a_post_is_shown_as_its_reader_saw_it(make, head, tail, seen):
    post = as_seen(make.post("app", 1, head=head, tail=tail))
    spans = [*post.targets, *post.appraisals]
    assert (post.text, [post.text[span.start : span.end] for span in spans]) == (
        seen,
        ["app", "word"],
    )


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('They call it "the best deal" haha', ['"the best deal"']),
        ("So 'we can't lose' was a lie", ["'we can't lose'"]),
        ("“@Zentavo: we rock”", ["“@Zentavo: we rock”"]),
        ("No. RT @Zentavo: we rock", [" RT @Zentavo: we rock"]),
        ("RT @Zentavo: we rock", []),
        ('"Saved with its quotation marks"', []),
        ("My 27\" screen and 13\" laptop aren't the kids' toys", []),
        ("Love 'em, the Smiths' cakes", []),
    ],
)
def test_quotations(text, quoted):
    assert [text[start:end] for start, end in find_quotations(text).places] == quoted


def test_a_title_in_quotation_marks_is_the_writers_subject():
    assert find_quotations('I love "The Salt of the Orchard Sea"').is_own_subject(12)
    assert not find_quotations('Sure, "our fares are always fair"').is_own_subject(12)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.floats(-9, 9), st.sampled_from("aaahmc")), min_size=1, max_size=40))
def test_an_explanation_lists_every_highlight_and_adds_up_as_shown(kinds):
    spans, cues = [], []
    for index, (score, kind) in enumerate(kinds):
        place = 4 * index + 4, 4 * index + 7
        label, score = ("GRADUATION", 0) if kind == "m" else ("AFFECT", round(score, 3))
        if kind == "c":
            cues.append(Implication(*place, ""))
        else:
            spans.append(
                Appraised(*place, label, "", "", 1, score, False, (), "", "she" * (kind == "h"))
            )
    text = " ".join(["app", *(f"w{index:02}" for index in range(len(kinds)))])
    total = round(sum(span.score for span in spans if not span.holder), 3)
    post = PostResults(text, {}, {}, total, spans, [Remark(0, 3, "app", 1, cues=tuple(cues))])
    card = posts_html([explain(post, Origin("row 1"))])
    passage, below = re.search('class="passage".*?>(.*?)</p>(.*)</article>', card, re.S).groups()
    assert all(word in below for word in re.findall(r"(?:<mark[^>]*>|<b>)(\w{3})<", passage))
    figures = [html.unescape(each) for each in re.findall('class="score">(.*?)<', below)] or ["0"]
    *terms, shown = (Decimal(figure.replace("−", "-")) for figure in figures)
    assert sum(terms) == shown and float(shown) == pytest.approx(total, abs=0.0051)
    assert below.count("”, not the writer") >= below.count("not counted")
