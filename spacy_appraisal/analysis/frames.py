"""Annotating pandas and Dask DataFrames."""

import uuid
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from spacy.language import Language
from spacy.tokens import Doc

from spacy_appraisal.analysis.finder import ColumnFinder
from spacy_appraisal.analysis.models import Model
from spacy_appraisal.analysis.results import (
    AddedColumns,
    join_results,
    parse_towards,
    results_of,
)
from spacy_appraisal.analysis.shapes import TextShape, find_shape
from spacy_appraisal.analysis.texts import ANALYSED_TEXT, Skipped
from spacy_appraisal.analysis.workers import Workers, start_workers
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.cells import as_json, as_text, encodable
from spacy_appraisal.tables.columns import free_name, names_text
from spacy_appraisal.tables.exports import survey_header
from spacy_appraisal.tables.table import SAMPLE_ROWS, Row
from spacy_appraisal.themes.codebook import CodebookSource, as_codebook


def annotate_frame(
    frame: Any,
    text_column: str | None,
    model: Model,
    towards: str | Iterable[str | Sequence[str]],
    themes: CodebookSource | None,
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
    shape = _shape(frame, names, text_column, is_dask)
    aliases = parse_towards([towards] if isinstance(towards, str) else towards)
    read = partial(results_of, towards=aliases)
    codebook = () if themes is None else as_codebook(themes)
    with start_workers(model, count) as pool:
        workers = pool.with_themes(codebook)
        job = _Job(shape, read, AddedColumns(workers.probe(read), aliases, names))
        if not is_dask:
            return job.annotate(frame, workers)
    from dask import delayed

    # As a task of its own, a pipeline object travels to each worker once.
    shared = delayed(workers, name=f"pipeline-{uuid.uuid4().hex}", traverse=False)
    meta = job.annotate_partition(frame._meta, workers)
    return frame.map_partitions(job.annotate_partition, shared, meta=meta)


def _shape(frame: Any, names: Sequence[str], wanted: str | None, is_dask: bool) -> TextShape:
    if wanted is not None and str(wanted) in names:
        return TextShape((str(wanted),))
    if not is_dask:
        sample = list(_rows(frame.head(SAMPLE_ROWS), names))
    elif wanted is None and list(filter(names_text, names)) == ["text"]:
        # There is nothing to choose, so the frame can stay unread.
        sample = [{"text": "text"}]
    else:
        heads = (part.head(SAMPLE_ROWS, npartitions=-1) for part in frame.partitions)
        sample = list(islice((row for head in heads for row in _rows(head, names)), SAMPLE_ROWS))
    return find_shape(ColumnFinder("The DataFrame", names, sample), wanted, "text_column")


def _rows(frame: pd.DataFrame, wanted: Collection[str]) -> Iterator[Row]:
    """The cells in the wanted columns. Of two with one name, the first counts."""
    names = [str(name) for name in frame.columns]
    columns = {name: frame.iloc[:, names.index(name)] for name in names if name in wanted}
    for values in zip(*columns.values(), strict=True):
        yield dict(zip(columns, map(_cell, values), strict=True))


def _header_rows(frame: pd.DataFrame) -> int:
    """How many of the first rows are a survey's further header rows, which pandas reads as data."""
    rows = [frame.columns, *frame.head(2).itertuples(index=False)]
    texts = [[cell if isinstance(cell, str) else "" for cell in row] for row in rows]
    return survey_header(texts)[0]


def _cell(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.tolist()
    return None if value is pd.NA or value is pd.NaT else value


@dataclass
class _Job:
    """What to read from a frame, and what to add to it."""

    shape: TextShape
    read: Callable[[Doc], Row]
    added: AddedColumns

    def annotate(self, frame: pd.DataFrame, workers: Workers) -> pd.DataFrame:
        tops = {path.partition(".")[0] for path in self.shape.fields}
        wanted = [name for name in map(str, frame.columns) if name.partition(".")[0] in tops]
        texts = list(map(self.shape.text_of, _rows(frame, wanted)))
        headers = _header_rows(frame)
        posts = [Skipped.HEADER] * headers + texts[headers:]
        cells: dict[str, list[Any]] = {column.name: [] for column in self.added.columns}
        for _, results in workers.map(self.read, posts, lambda text: text, join=join_results):
            for name, value in self.added.values(results).items():
                cells[name].append(value)
        result = frame.copy()
        if not self.shape.is_column:
            name = free_name(ANALYSED_TEXT, map(str, frame.columns))
            result[name] = pd.array([encodable(as_text(text)) or None for text in texts], "string")
        for name, kind, _ in self.added.columns:
            dtype = "float64" if kind is float else "string" if kind is str else "object"
            # An array is assigned by position, so an index with repeats does no harm.
            result[name] = pd.Series(cells[name], dtype=dtype).array
        return result

    def annotate_partition(self, frame: pd.DataFrame, workers: Workers) -> pd.DataFrame:
        result = self.annotate(frame, workers)
        # Dask takes a column of objects for strings, and could not write lists to Parquet.
        for name, kind, _ in self.added.columns:
            if isinstance(kind, list):
                result[name] = result[name].map(as_json, na_action="ignore").astype("string")
        return result
