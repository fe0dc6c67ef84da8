import csv
import html
import io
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
from spacy_appraisal.report import theming
from spacy_appraisal.themes import sampling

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
    assert [name for name in sections(page) if name != "findings"] == [
        *("leaders", "groups", "time", "targets", "shares", "profile", "examples", "method")
    ]
    assert "The themes are automatic" in page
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
    result, page = report('text\nI love the camera\n""\n')
    assert not {"time", "groups"} & set(sections(page))
    assert "Nothing is praised in 5 or more" in page and "row 1" in page
    assert "Skipped (empty text): 1." in page and "--date-column" in result.err


def test_posts_without_opinions_give_a_report(report):
    result, page = report("text\nThe train leaves at noon\n", "--alias", "Zentavo,z5")
    assert "Nothing is faulted" in page and '"Zentavo"' in result.err


def test_a_codebook_is_applied_to_standard_input(run, tmp_path, monkeypatch):
    (tmp_path / "book.csv").write_text('theme,keywords\nlost luggage,"bag, suitcase"\n')
    lines = [f"Terrible service, they ruined my {n} dollar suitcase, I hate it" for n in range(6)]
    lines.append("Estoy muy contento con el servicio que nos dieron ayer por la tarde")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
    result = run("report", "-", "-o", "-", "--themes", tmp_path / "book.csv")
    assert "Complaints lost luggage 100% 6 posts" in words(result.out)
    assert "1 more post is not in English" in result.out and "book.csv" in result.out


@pytest.mark.parametrize(
    ("zone", "options", "days"),
    [
        ("", [], "1 Feb 2026 to 2 Feb 2026. Days are as written"),
        ("PST", [], "2 Feb 2026 to 3 Feb 2026. Days are in UTC"),
        ("PST", ["--time-zone", "US/Hawaii"], "1 Feb 2026 to 2 Feb 2026. Days are in US/Hawaii"),
        ("IST", ["--time-zone", "Asia/Kolkata"], "IST as UTC+05:30"),
    ],
)
def test_days_say_their_zone(report, zone, options, days):
    posts = POSTS.format(f"2026-02-01 22:00 {zone}", f"2026-02-02 22:00 {zone}")
    assert days in words(report(posts, *options)[1])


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
        ("text,date\nnice,2026-02-01 9:00 IST\n", [], 'zone "IST"'),
        ("text,date\nnice,2026-02-01\n", ["--time-zone", "Paris"], "Europe/London"),
        ("text\nnice\n", ["--themes", "absent.csv"], "absent.csv"),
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
    assert sections(page) == ["time", "shares", "profile", "examples", "method"]
    assert "Sign of the appraisal score" in page and 'id="emotion"' not in page


MEASURE = """<script>addEventListener("load", () => {
  const page = document.querySelector("iframe").contentDocument;
  page.querySelectorAll("details").forEach(part => part.open = true);
  const width = page.documentElement.clientWidth;
  const lines = node => {
    const range = page.createRange();
    range.selectNodeContents(node);
    return new Set([...range.getClientRects()].map(box => box.top)).size;
  };
  const names = [...page.querySelectorAll("bdi")]
    .filter(name => name.textContent == "Brewhollowshire");
  document.body.textContent = JSON.stringify({
    title: page.querySelector("h1").innerText,
    injected: page.querySelectorAll("img, script, sigh").length,
    text: page.body.innerText.includes("<sigh> & co"),
    overflow: page.documentElement.scrollWidth - width,
    cut: [...page.querySelectorAll("td, th, summary, .chart text")]
      .filter(part => part.getBoundingClientRect().right > width).length,
    name_lines: [...new Set(names.map(lines))].filter(Boolean),
    bars: [...page.querySelectorAll("#sentiment .fill")].map(bar => bar.getBBox().width),
    chart: page.querySelector("#time .chart").getBoundingClientRect().height,
  });
});</script>"""


def test_chromium_fits_the_page_to_a_phone_and_shows_markup_as_text(report, tmp_path):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if browser is None:
        pytest.skip("Chromium is not installed")
    title = "</title><script>alert(1)</script>"
    posts = "text,date,shop\n" + "".join(
        f"I love the camera <sigh> &amp; co {n} {'w' * 300},2026-02-0{n % 3 + 1},{shop}\n"
        for n, shop in enumerate(["Brewhollowshire", "W" * 80] * 6)
    )
    _, page = report(posts, "--title", title, "--group-by", "shop")
    # The report allows no script, so a page around it does the measuring.
    frame = tmp_path / "frame.html"
    frame.write_text(
        f'<meta charset=utf-8><iframe width=390 srcdoc="{html.escape(page)}"></iframe>{MEASURE}',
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
    assert (seen["overflow"], seen["cut"], seen["name_lines"]) == (0, 0, [1])
    assert sum(seen["bars"]) > 50 and seen["chart"] > 100


@pytest.mark.parametrize("sampled", [100, 7])
def test_each_post_is_analysed_once_and_counts_inside_or_outside_the_sample(
    report, monkeypatch, sampled
):
    seen = Counter()
    record_of = theming.record_of
    monkeypatch.setattr(theming, "record_of", lambda doc: seen.update([doc.text]) or record_of(doc))
    monkeypatch.setattr(sampling, "SAMPLE_POSTS", sampled)
    texts = [f"I hate it as there are too many ads {number}" for number in range(12)]
    _, page = report("\n".join(["text", *texts]))
    assert [seen[text] for text in texts] == [1] * 12
    assert "Complaints too many ads 100% 12 posts too many ads ×12" in words(page)
