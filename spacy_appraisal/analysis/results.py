"""The columns that an analysis adds to a row."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from statistics import mode
from typing import Any

from spacy.tokens import Doc, Span

from spacy_appraisal.analysis.parts import Part, commonest, mean, moved
from spacy_appraisal.analysis.texts import Skipped
from spacy_appraisal.classifier.own_labels import NO_LABEL
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.columns import free_name
from spacy_appraisal.tables.table import Column, Row

Aliases = tuple[str, ...]

TASKS = ("sentiment", "emotion")
SKIPPED = "skipped"

DECIMALS = 4
_SCALE = 10**DECIMALS
_TARGET = {"text": str, "name": str, "sentiment": str, "score": float, "start": int, "end": int}
_RECORDS = {"targets": _TARGET, "themes": {"name": str, "sentiment": str, "evidence": [str]}}


def parse_towards(names: Iterable[str | Sequence[str]]) -> list[Aliases]:
    """Each name with its aliases, from lists or from strings such as `apple,iphone`."""
    parsed = []
    for name in names:
        aliases = name.split(",") if isinstance(name, str) else name
        parsed.append(tuple(alias.strip() for alias in aliases if alias.strip()))
    if not all(parsed):
        raise AppraisalError("A name to score is empty.")
    if len({aliases[0].casefold() for aliases in parsed}) < len(parsed):
        raise AppraisalError("A name to score is given twice.")
    return parsed


def towards_column(aliases: Aliases) -> str:
    """The result that holds the sentiment towards a name."""
    return "towards_" + "_".join(aliases[0].split())


def extension(doc: Doc, name: str) -> Any:
    """`doc._.name`, or None if the pipeline lacks the stage that sets it."""
    if not Doc.has_extension(name):
        return None
    # Making `doc._` takes longer than most of our getters do.
    *_, getter, _ = Doc.get_extension(name)
    return getter(doc) if getter else doc._.get(name)


def has_targets(doc: Doc) -> bool:
    """Whether the pipeline looked for targets."""
    return "targets" in doc.spans and Span.has_extension("target")


def results_of(doc: Doc, towards: Sequence[Aliases] = ()) -> Row:
    """A Doc's results as plain values. Whatever the pipeline did not compute is left out."""
    # Much faster than `round` with a number of decimals.
    cats = {key: round(probability * _SCALE) / _SCALE for key, probability in doc.cats.items()}
    tasks, columns = _tasks(tuple(cats))
    best = {task: max(labels, key=doc.cats.__getitem__) for task, labels in tasks.items()}
    results: Row = {}
    for task in TASKS:
        if key := best.pop(task, None):
            results[task], results[f"{task}_probability"] = tasks[task][key], cats[key]
    if (score := extension(doc, "appraisal_score")) is not None:
        results["appraisal_score"] = round(float(score), DECIMALS)
    if has_targets(doc):
        target_of: Any = Span.get_extension("target")[2]
        results["targets"] = [_target(span, target_of(span)) for span in doc.spans["targets"]]
        for aliases in towards:
            results[towards_column(aliases)] = doc._.sentiment_towards(list(aliases))
    if (themes := extension(doc, "themes")) is not None:
        results["theme"] = themes[0].name if themes else None
        results["themes"] = [_theme(match) for match in themes]
    for task, key in best.items():
        name, label = free_name(task, [*results, *columns, SKIPPED]), tasks[task][key]
        results[name] = None if label == NO_LABEL else label
        results[f"{name}_probability"] = cats[key]
    results.update(zip(columns, map(cats.get, columns.values()), strict=True))
    return results


@lru_cache(maxsize=8)
def _tasks(keys: tuple[str, ...]) -> tuple[dict[str, dict[str, str]], dict[str, str]]:
    """For keys of `doc.cats`: each task's labels by key, and the key of each label's column."""
    tasks: dict[str, dict[str, str]] = {}
    for key in keys:
        task, _, label = key.partition(":")
        if label:
            tasks.setdefault(task, {})[key] = label
    return tasks, {key.replace(":", "_", 1): key for task in TASKS for key in tasks.get(task, ())}


def label_results(names: Collection[str]) -> list[str]:
    """Those of the results that give a post one label: each task, and the main theme."""
    return [name for name in names if name == "theme" or f"{name}_probability" in names]


def join_results(text: str, parts: Sequence[Part]) -> Row:
    """The results of a long text.

    Spans get offsets in the whole, scores add up, and a task's label is the one with the highest
    mean probability. Any other label is the one that covers most of the text.
    """
    results: Row = {}
    for name, example in parts[0].record.items():
        if isinstance(example, list):
            results[name] = [moved(row, part.start) for part in parts for row in part.record[name]]
        elif name == "appraisal_score":
            results[name] = round(sum(part.record[name] for part in parts), DECIMALS)
        elif isinstance(example, float):
            results[name] = round(mean(parts, itemgetter(name)), DECIMALS)
        else:
            results[name] = commonest(parts, itemgetter(name))
    if isinstance(results.get("themes"), list):
        results["themes"] = _joined_themes(results["themes"], results["theme"])
    for task in [name for name in TASKS if name in results]:
        labels = {name.removeprefix(f"{task}_") for name in results if name.startswith(f"{task}_")}
        first = max(sorted(labels - {"probability"}), key=lambda label: results[f"{task}_{label}"])
        results[task], results[f"{task}_probability"] = first, results[f"{task}_{first}"]
    return results


def _theme(match: Any) -> Row:
    evidence = [span.text for span in match.evidence]
    return {"name": match.name, "sentiment": match.sentiment, "evidence": evidence}


def _joined_themes(rows: Sequence[Row], main: str | None) -> list[Row]:
    """One row for each theme of a text's parts, with the sentiment that most of them give it."""
    by_name: dict[str, list[Row]] = {main: []} if main else {}
    for row in rows:
        by_name.setdefault(row["name"], []).append(row)
    return [
        {
            "name": name,
            "sentiment": mode(row["sentiment"] for row in found),
            "evidence": list(dict.fromkeys(text for row in found for text in row["evidence"])),
        }
        for name, found in by_name.items()
    ]


def _target(span: Span, target: Any) -> Row:
    return {
        "text": span.text,
        "name": target.name,
        "sentiment": target.sentiment,
        "score": round(target.score * _SCALE) / _SCALE,
        "start": span.start_char,
        "end": span.end_char,
    }


class AddedColumns:
    """The results' columns, named so that none is a user's column in any letter case.

    example: The results for `Workers.probe`, which show the pipeline's tasks and labels.
    towards: The names to score.
    taken: The user's column names.
    """

    def __init__(self, example: Row, towards: Sequence[Aliases], taken: Iterable[str]) -> None:
        if not example:
            raise AppraisalError(
                "The pipeline has no appraisal_tagger or emotion_classifier, so nothing to add."
            )
        if towards and "targets" not in example:
            raise AppraisalError("Scoring a name needs a pipeline with hybrid_target_matcher.")
        used = list(taken)
        self.names: dict[str, str] = {}
        self.columns: list[Column] = []
        for result in [*example, SKIPPED]:
            is_free = free_name(result, used) == result
            name = result if is_free else free_name(f"predicted_{result}", used)
            used.append(name)
            self.names[result] = name
            value = example.get(result)
            is_number = isinstance(value, float)
            kind = [_RECORDS[result]] if isinstance(value, list) else float if is_number else str
            self.columns.append(Column(name, kind))

    @property
    def renamed(self) -> dict[str, str]:
        """The results whose usual name the user's table has, each with its name here."""
        return {result: name for result, name in self.names.items() if result != name}

    def values(self, results: Row | Skipped) -> Row:
        """The added cells of one row."""
        if isinstance(results, Skipped):
            results = {SKIPPED: results.value}
        return dict(zip(self.names.values(), map(results.get, self.names), strict=True))
