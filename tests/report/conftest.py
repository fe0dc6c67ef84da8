"""Made-up results, so that the counting and the page are tested without a pipeline."""

import html
import re

import pytest

from spacy_appraisal.analysis.posts import Post
from spacy_appraisal.analysis.texts import Skipped
from spacy_appraisal.report.clock import Clock
from spacy_appraisal.report.contents import gather
from spacy_appraisal.report.intake import Intake
from spacy_appraisal.report.ledger import open_ledger
from spacy_appraisal.report.pages import Credits, report_html
from spacy_appraisal.report.records import Appraised, PostResults, Remark, side_name
from spacy_appraisal.themes.wording import sign


class Maker:
    def __init__(self):
        self.made = 0

    def post(self, name, score, word="word", *, head="", tail=None, theme=None, **labels):
        """A post of the form `NAME is WORD`. Without a tail it gets one that no other post has."""
        self.made += 1
        start, end = len(head), len(head) + len(name)
        text = f"{head}{name} is {word}"
        span = Appraised(
            end + 4, len(text), "AFFECT", "happiness", "", score, score, False, (), word
        )
        target = Remark(start, end, name.lower().lstrip("@#"), sign(score), abs(score), (0,))
        labels = labels or {"sentiment": side_name(sign(score))}
        probabilities = {
            task: {"positive": 0.0, "negative": 0.0, label: 1.0} for task, label in labels.items()
        }
        text += f" {self.made}" if tail is None else tail
        themes = [target._replace(name=theme)] if theme else []
        return PostResults(text, labels, probabilities, score, [span], [target], themes)

    def posts(self, count, *arguments, row=None, **options):
        return [(self.post(*arguments, **options), row or {}) for _ in range(count)]

    def contents(self, posts, aliases=(), period=None, **options):
        """`posts` are results, each alone or with its row."""
        current = None

        def rows():
            nonlocal current
            for number, post in enumerate(posts, 1):
                current, row = post if type(post) is tuple else (post, {})
                yield Post(number, "otro" if isinstance(current, Skipped) else current.text, row)

        intake = Intake("id", "group", Clock("date"), **options)
        with open_ledger(aliases) as ledger:
            results = ((arrival, current) for arrival in intake.arrivals(rows(), ledger))
            return gather(results, intake, ledger, period)

    def page(self, contents):
        return report_html(contents, "Title", Credits("posts.csv"))

    def words(self, page):
        return " ".join(
            html.unescape(re.sub("<style.*?</style>|<.*?>", "", page, flags=re.S)).split()
        )


@pytest.fixture
def make():
    return Maker()
