"""Reading and writing Parquet."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq
from spacy.util import minibatch

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.cells import as_text, encodable, is_missing
from spacy_appraisal.tables.columns import name_columns
from spacy_appraisal.tables.source import Source
from spacy_appraisal.tables.table import SAMPLE_ROWS, Column, Row, Table

_BATCH_ROWS = 1_000
_GROUP_BYTES = 16 << 20
_ARROW_TYPES = {
    str: pa.string(),
    int: pa.int64(),
    float: pa.float64(),
    bool: pa.bool_(),
    datetime: pa.timestamp("us"),
    date: pa.date32(),
    time: pa.time64("us"),
    timedelta: pa.duration("us"),
}


def read_parquet(source: Source) -> Table:
    """A Parquet file, whose columns keep their Arrow types."""
    with _parquet_file(source) as file:
        schema, size = file.schema_arrow, file.metadata.num_rows
    names = [column.name for column in name_columns(schema.names)]

    def rows() -> Iterator[Row]:
        with _parquet_file(source) as file:
            for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
                yield from batch.rename_columns(names).to_pylist()

    columns = list(map(Column, names, schema.types))
    return Table(columns, size, list(islice(rows(), SAMPLE_ROWS)), rows)


@contextmanager
def _parquet_file(source: Source) -> Iterator[Any]:
    try:
        with source.open() as file:
            yield pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise AppraisalError(f"{source.name} cannot be read as Parquet: {error}") from None


def write_parquet(file: IO[bytes], columns: Sequence[Column], rows: Iterable[Row]) -> list[str]:
    """Write a Parquet file. A column of mixed types becomes text."""
    schema = pa.schema((encodable(column.name), _arrow_type(column.type)) for column in columns)
    with pq.ParquetWriter(file, schema) as writer:
        group: list[Any] = []
        for batch in minibatch(rows, _BATCH_ROWS):
            group.append(
                pa.record_batch([_array(column, batch) for column in columns], schema=schema)
            )
            if sum(part.nbytes for part in group) >= _GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group.clear()
        if group:
            writer.write_table(pa.Table.from_batches(group))
    return []


def _arrow_type(kind: Any) -> Any:
    if isinstance(kind, list):
        return pa.list_(_arrow_type(kind[0]))
    if isinstance(kind, dict):
        return pa.struct([(name, _arrow_type(member)) for name, member in kind.items()])
    return kind if isinstance(kind, pa.DataType) else _ARROW_TYPES[kind]


def _array(column: Column, rows: Sequence[Row]) -> Any:
    values = [row.get(column.name) for row in rows]
    if column.type is str:
        values = [None if is_missing(value) else encodable(as_text(value)) for value in values]
    return pa.array(values, _arrow_type(column.type))
