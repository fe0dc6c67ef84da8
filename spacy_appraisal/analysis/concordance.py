"""A concordance of appraisal spans, and their rates in groups of posts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span

from spacy_appraisal.analysis.parts import Part, moved
from spacy_appraisal.analysis.results import DECIMALS, has_targets
from spacy_appraisal.appraisal import entries
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.table import Column, Row

ALL = "all"
LABELS = {category: label for category, label in entries.LABELS.items() if label}

LINE_COLUMNS = [
    *map(Column, ("left", "span", "right")),
    Column("start", int),
    Column("end", int),
    *map(Column, ("label", "category", "type")),
    Column("value", float),
    Column("score", float),
    Column("negated", bool),
    *map(Column, ("modifiers", "target")),
]
RATE_COLUMNS = [
    *map(Column, ("group", "label", "category")),
    *(Column(name, int) for name in ("spans", "posts", "words")),
    Column("per_1000_words", float),
]


class Lines(NamedTuple):
    """A post's number of words, and a row for each of its chosen spans."""

    words: int
    rows: Sequence[Row]


def choose_categories(labels: Sequence[str], categories: Sequence[str]) -> list[str]:
    """The categories that pass both filters. A filter's values can have commas between them."""
    labels = _known("label", labels, list(dict.fromkeys(LABELS.values())))
    categories = _known("category", categories, list(LABELS))
    chosen = [name for name, label in LABELS.items() if label in labels and name in categories]
    if not chosen:
        raise AppraisalError(f"{', '.join(labels)} has no category {' or '.join(categories)}.")
    return chosen


def _known(kind: str, values: Sequence[str], known: list[str]) -> list[str]:
    spellings = {name.lower(): name for name in known} | {"judgment": "JUDGEMENT"}
    given = [name.strip() for value in values for name in value.split(",")]
    for name in given:
        if spellings.get(name.lower()) not in known:
            raise AppraisalError(f'There is no {kind} "{name}". Choose from {", ".join(known)}.')
    return [spellings[name.lower()] for name in given] or known


def lines_of(doc: Doc, categories: Sequence[str], context: int) -> Lines:
    """The Doc's spans of these categories, each with `context` tokens on either side."""
    if "appraisal" not in doc.spans:
        raise AppraisalError("A concordance needs a pipeline with appraisal_tagger.")
    targets = _targets_by_attitude(doc)
    rows = []
    for span in doc.spans["appraisal"]:
        appraisal = span._.appraisal
        if appraisal.category in categories:
            row = {
                "left": doc[max(0, span.start - context) : span.start].text.strip(),
                "span": span.text,
                "right": doc[span.end : span.end + context].text.strip(),
                "start": span.start_char,
                "end": span.end_char,
                "label": span.label_,
                "category": appraisal.category,
                "type": appraisal.type,
                "value": round(float(appraisal.value), DECIMALS),
                "score": round(float(appraisal.score), DECIMALS),
                "negated": bool(appraisal.negated),
                "modifiers": "; ".join(modifier.text for modifier in appraisal.modifiers),
                "target": None if targets is None else "; ".join(targets[_place(span)]),
            }
            rows.append(row)
    return Lines(sum(is_word(token.text) for token in doc), rows)


def join_lines(text: str, parts: Sequence[Part]) -> Lines:
    """The lines of a long text, with offsets in the whole."""
    rows = [moved(row, part.start) for part in parts for row in part.record.rows]
    return Lines(sum(part.record.words for part in parts), rows)


def is_word(token: str) -> bool:
    """Whether a token has a letter or digit and is not a link: `n't` and `#fail`, but not `!`."""
    return any(map(str.isalnum, token)) and not token.startswith(("http://", "https://", "www."))


def _targets_by_attitude(doc: Doc) -> dict[tuple[int, int, str], list[str]] | None:
    if not has_targets(doc):
        return None
    targets = defaultdict(list)
    for target in doc.spans["targets"]:
        for attitude in target._.target.appraisals:
            targets[_place(attitude)].append(target.text)
    return targets


def _place(span: Span) -> tuple[int, int, str]:
    return span.start, span.end, span.label_


class Rates:
    """Counts of spans, posts and words in each group."""

    def __init__(self, categories: Sequence[str]) -> None:
        self._categories: dict[str, list[str]] = defaultdict(list)
        for category in categories:
            self._categories[LABELS[category]].append(category)
        self._posts: Counter[str] = Counter()
        self._words: Counter[str] = Counter()
        self._spans: Counter[tuple[str, str]] = Counter()

    def add(self, group: str, lines: Lines) -> None:
        """Count one post."""
        self._posts[group] += 1
        self._words[group] += lines.words
        self._spans.update((group, row["category"]) for row in lines.rows)

    def rows(self) -> Iterator[Row]:
        """For each group, largest first, and each label: its total and then its categories."""
        for group, posts in self._posts.most_common():
            words = self._words[group]
            for label, categories in self._categories.items():
                counts = {category: self._spans[group, category] for category in categories}
                for category, spans in ({ALL: sum(counts.values())} | counts).items():
                    yield {
                        "group": group,
                        "label": label,
                        "category": category,
                        "spans": spans,
                        "posts": posts,
                        "words": words,
                        "per_1000_words": round(1000 * spans / words, 2) if words else None,
                    }
