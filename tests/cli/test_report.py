import csv
import html
import json
import os
import re
import shutil
import subprocess
from collections import Counter
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

import spacy_appraisal

SAMPLE = Path(__file__).parents[2] / "assets" / "sample.csv"
POSTS = "text,date\nI love the camera,{}\nThe battery is terrible,{}\n"


def words(page):
    return " ".join(html.unescape(re.sub("<style.*?</style>|<.*?>", "", page, flags=re.S)).split())


def sections(page):
    return re.findall(r'<section id="(\w+)"', page)


@pytest.fixture
def report(run, tmp_path):
    """Runs the command on a file or on CSV text, and gives the result and the page."""

    def report(posts, *options):
        if isinstance(posts, str):
            (tmp_path / "posts.csv").write_text(posts, "utf-8")
            posts = tmp_path / "posts.csv"
        output = tmp_path / "report.html"
        result = run("report", posts, "-o", output, *options)
        return result, output.read_text("utf-8") if output.exists() else None

    return report


def test_the_sample_has_every_part_with_the_pipelines_counts(report, nlp):
    _, page = report(SAMPLE, "--group-by", "Brand")
    assert sections(page) == [
        *("findings", "shares", "time", "targets", "groups", "profile", "examples", "method")
    ]
    with SAMPLE.open(encoding="utf-8") as file:
        docs = list(nlp.pipe(row["text"] for row in csv.DictReader(file)))
    for task in ("sentiment", "emotion"):
        table = words(re.search(f'id="{task}">(.*?)</table>', page, re.S)[1])
        shown = {label: int(n) for label, n in re.findall(r"(\w+) \S+% \S+ (\d+)", table)}
        assert Counter(shown) == Counter(doc._.get(task) for doc in docs)
    assert not re.search(r'<script|<link|<img|src=|href="[^#]|url\([^#]|@import', page)
    assert str(SAMPLE.parent) not in page


def test_two_workers_write_the_same_page(report):
    _, alone = report(SAMPLE, "--group-by", "brand")
    result, together = report(SAMPLE, "--group-by", "brand", "--workers", 2)
    assert result.status == 0 and together == alone


def test_a_bare_file_gives_a_report_without_time_or_groups(report):
    result, page = report('text\nI love the camera\n""\n', "--alias", "Zentavo=camera,z5")
    assert not {"time", "groups"} & set(sections(page))
    assert "Most praised: Zentavo (1 post)" in words(page) and "row 1" in page
    assert "Skipped (empty text): 1." in page and "--date-column" in result.err


def test_posts_without_opinions_give_a_report(report):
    result, page = report("text\nThe train leaves at noon\n", "--alias", "Zentavo,z5")
    assert "No named target" in page and '"Zentavo"' in result.err


def test_an_open_date_order_stops_until_it_is_given(report):
    posts = POSTS.format("01/02/2026", "03/02/2026")
    result, page = report(posts)
    assert (result.status, page) == (1, None)
    assert "01/02/2026" in result.err and "--date-order" in result.err
    assert "1 Feb 2026 to 3 Feb 2026" in words(report(posts, "--date-order", "day-first")[1])
    assert "2 Jan 2026 to 2 Mar 2026" in words(report(posts, "--date-order", "month-first")[1])


def test_a_column_without_dates_is_an_error_only_if_named(report):
    posts = POSTS.format("soon", "later")
    assert report(posts, "--date-column", "date")[1] is None
    result, page = report(posts)
    assert '"soon"' in result.err and "time" not in sections(page)


def test_clock_times_are_not_taken_for_years(report):
    _, page = report("text,time\nnice,0915\nbad,1340\nfine,2030\n")
    assert "time" not in sections(page)


def test_excel_dates_and_nested_columns_are_read(report, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Text", "Posted at"], ["nice", datetime(2026, 2, 1)], ["bad", 46056]):
        book.active.append(row)
    book.save(tmp_path / "posts.xlsx")
    assert "1 Feb 2026 to 3 Feb 2026" in words(report(tmp_path / "posts.xlsx")[1])
    row = {"text": "nice", "meta": {"key": 2**62 + 1, "sent": 1769904000, "shop": "Leeds"}}
    (tmp_path / "posts.jsonl").write_text(json.dumps(row))
    options = ["--id-column", "meta.key", "--date-column", "meta.sent", "--group-by", "meta.shop"]
    page = report(tmp_path / "posts.jsonl", *options)[1]
    assert f"Leeds · 1 Feb 2026 · id {2**62 + 1}" in words(page)


@pytest.mark.parametrize(
    ("posts", "options", "message"),
    [
        ("text\nnice\n", ["--group-by", "shop"], 'no column "shop"'),
        ("text\nnice\n", ["--period", "week"], "--date-column"),
        ("text\nnice\n", ["--alias", "a,x", "--alias", "b,x"], "given to both"),
        ("text\nnice\n", ["--model", "blank:en"], "nothing to report"),
        ("text\nnice\n", ["-o", "report.pdf"], ".html"),
        ("id,text\n1,\n", [], "empty text: 1"),
    ],
)
def test_bad_input_is_named_and_leaves_no_page(report, posts, options, message):
    result, page = report(posts, *options)
    assert (result.status, page) == (1, None) and message in result.err


def test_a_pipeline_without_classifier_or_targets_reports_the_rest(report, tmp_path):
    stages = ["emotion_classifier", "pattern_resemblance", "hybrid_target_matcher"]
    spacy_appraisal.load(exclude=stages).to_disk(tmp_path / "rules")
    _, page = report(POSTS.format("2026-02-01", "2026-02-02"), "--model", tmp_path / "rules")
    assert sections(page) == ["findings", "shares", "time", "profile", "examples", "method"]
    assert "Sign of the appraisal score" in page and 'id="emotion"' not in page


MEASURE = """<script>addEventListener("load", () => {
  const page = document.querySelector("iframe").contentDocument;
  document.body.textContent = JSON.stringify({
    title: page.querySelector("h1").innerText,
    injected: page.querySelectorAll("img, script").length,
    text: page.body.innerText.includes("<img src=x>"),
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    bars: [...page.querySelectorAll("#sentiment .fill")].map(bar => bar.getBBox().width),
    chart: page.querySelector("#time svg").getBoundingClientRect().height,
  });
});</script>"""


def test_chromium_draws_the_page_and_shows_markup_as_text(report, tmp_path):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if browser is None:
        pytest.skip("Chromium is not installed")
    title = "</title><script>alert(1)</script>"
    posts = POSTS.format("2026-02-01", "2026-02-02") + f"I love <img src=x> {'w' * 500},\n"
    _, page = report(posts, "--title", title, "--group-by", "text")
    # The report allows no script, so a page around it does the measuring.
    frame = tmp_path / "frame.html"
    frame.write_text(
        f'<meta charset=utf-8><iframe width=400 srcdoc="{html.escape(page)}"></iframe>{MEASURE}',
        "utf-8",
    )
    flags = [
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update", "--dump-dom"),
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    shown = subprocess.run(
        [browser, *flags, frame.as_uri()], capture_output=True, timeout=120, check=True
    )
    seen = json.loads(words(shown.stdout.decode()))
    assert (seen["title"], seen["injected"], seen["text"]) == (title, 0, True)
    assert seen["overflow"] == 0
    assert sum(seen["bars"]) > 50 and seen["chart"] > 100
