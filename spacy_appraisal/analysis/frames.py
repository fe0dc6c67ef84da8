"""Annotating pandas and Dask DataFrames."""

import uuid
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import pandas as pd
from spacy.language import Language

from spacy_appraisal.analysis.models import Model
from spacy_appraisal.analysis.results import (
    AddedColumns,
    Aliases,
    join_results,
    parse_towards,
    results_of,
)
from spacy_appraisal.analysis.workers import Workers, start_workers
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.cells import as_json
from spacy_appraisal.tables.columns import ColumnFinder, value_at
from spacy_appraisal.tables.table import SAMPLE_ROWS


def annotate_frame(
    frame: Any,
    text_column: str | None,
    model: Model,
    towards: str | Iterable[str | Sequence[str]],
    count: int,
) -> Any:
    """See `spacy_appraisal.annotate`."""
    is_dask = hasattr(frame, "map_partitions") and hasattr(frame, "columns")
    if not is_dask and not isinstance(frame, pd.DataFrame):
        raise TypeError(f"Expected a pandas or Dask DataFrame, not a {type(frame).__name__}.")
    if count != 1 and (is_dask or isinstance(model, Language)):
        raise AppraisalError(
            "`workers` needs a pandas DataFrame, and `model` as a folder or package name."
        )
    names = [str(name) for name in frame.columns]
    path = _text_path(frame, names, text_column, is_dask)
    aliases = parse_towards([towards] if isinstance(towards, str) else towards)
    with start_workers(model, count) as workers:
        added = AddedColumns(workers.probe(partial(results_of, towards=aliases)), aliases, names)
        if not is_dask:
            return _annotated(frame, workers, path, aliases, added)
    from dask import delayed

    # As a task of its own, a pipeline object travels to each worker once.
    shared = delayed(workers, name=f"pipeline-{uuid.uuid4().hex}", traverse=False)
    annotate = partial(_annotated_partition, path=path, towards=aliases, added=added)
    return frame.map_partitions(annotate, shared, meta=annotate(frame._meta, workers))


def _text_path(frame: Any, names: Sequence[str], wanted: str | None, is_dask: bool) -> str:
    if wanted is not None and str(wanted) in names:
        return str(wanted)
    # A Dask frame's made-up rows show which columns hold strings, and cost no reading.
    is_nested = wanted is not None and "." in wanted
    head = frame._meta_nonempty if is_dask and not is_nested else frame.head(SAMPLE_ROWS)
    sample = [dict(zip(names, row, strict=True)) for row in head.itertuples(index=False)]
    return ColumnFinder("The DataFrame", names, sample).text(wanted, "text_column")


def _texts(frame: pd.DataFrame, path: str) -> Iterable[Any]:
    names = [str(name) for name in frame.columns]
    name = path if path in names else path.partition(".")[0]
    values = (value_at({name: value}, path) for value in frame.iloc[:, names.index(name)])
    return (None if value is pd.NA or value is pd.NaT else value for value in values)


def _annotated(
    frame: pd.DataFrame,
    workers: Workers,
    path: str,
    towards: Sequence[Aliases],
    added: AddedColumns,
) -> pd.DataFrame:
    cells: dict[str, list[Any]] = {column.name: [] for column in added.columns}
    read = partial(results_of, towards=towards)
    for _, results in workers.map(read, _texts(frame, path), lambda text: text, join=join_results):
        for name, value in added.values(results).items():
            cells[name].append(value)
    result = frame.copy()
    for name, kind, _ in added.columns:
        dtype = "float64" if kind is float else "string" if kind is str else "object"
        # An array is assigned by position, so an index with repeats does no harm.
        result[name] = pd.Series(cells[name], dtype=dtype).array
    return result


def _annotated_partition(
    frame: pd.DataFrame,
    workers: Workers,
    path: str,
    towards: Sequence[Aliases],
    added: AddedColumns,
) -> pd.DataFrame:
    result = _annotated(frame, workers, path, towards, added)
    # Dask takes a column of objects for strings, and could not write lists to Parquet.
    if name := added.names.get("targets"):
        result[name] = result[name].map(as_json, na_action="ignore").astype("string")
    return result
