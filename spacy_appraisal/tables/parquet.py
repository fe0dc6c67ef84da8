"""Reading and writing Parquet."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from itertools import islice
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq
from spacy.util import minibatch

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.cells import as_json, as_text, encodable, is_missing
from spacy_appraisal.tables.columns import name_columns
from spacy_appraisal.tables.source import Source
from spacy_appraisal.tables.table import Column, LongInteger, Row, Table

_PANDAS = b"pandas"
_CATEGORIES = b"categories"
# What pandas and Dask call an index that has no name.
_INDEX = re.compile(r"__(index_level_\d+|null_dask_index)__$")
_BATCH_ROWS = 1_000
_GROUP_BYTES = 16 << 20
_ARROW_TYPES = {
    str: pa.string(),
    int: pa.int64(),
    LongInteger: pa.int64(),
    float: pa.float64(),
    bool: pa.bool_(),
    datetime: pa.timestamp("us"),
    date: pa.date32(),
    time: pa.time64("us"),
    timedelta: pa.duration("us"),
}


def read_parquet(sources: Sequence[Source], folder: Path | None = None) -> Table:
    """A Parquet file, or the parts in a folder. Columns keep their Arrow and pandas types."""
    schemas, size, categories = [], 0, dict[str, dict[bytes, str]]()
    for source in sources:
        with _parquet_file(source) as file:
            names = [column.name for column in name_columns(file.schema_arrow.names)]
            fields = map(pa.Field.with_name, file.schema_arrow, names)
            schemas.append(pa.schema(fields, file.schema_arrow.metadata))
            size += file.metadata.num_rows
            for batch in islice(file.iter_batches(1), 1):
                for name, values in zip(names, batch.columns, strict=True):
                    if pa.types.is_dictionary(values.type) and values.type.ordered:
                        listing = as_json(values.dictionary.to_pylist())
                        categories.setdefault(name, {_CATEGORIES: listing})
    try:
        schema = pa.unify_schemas(schemas, promote_options="permissive")
    except pa.ArrowException as error:
        raise AppraisalError(
            f"The Parquet files in {folder} do not fit together: {error}"
        ) from None
    partitions = [_partition(source.path, folder) for source in sources]
    keys = dict.fromkeys(key for each in partitions for key in each if key not in schema.names)

    def rows() -> Iterator[Row]:
        for source, own, partition in zip(sources, schemas, partitions, strict=True):
            with _parquet_file(source) as file:
                for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
                    for row in batch.rename_columns(own.names).to_pylist():
                        yield row | partition

    # Each column carries what pandas wrote of the table, so that the output can repeat it.
    notes = {key: value for key, value in (schema.metadata or {}).items() if key == _PANDAS}
    columns = [
        Column(
            field.name,
            field.with_metadata(notes | categories.get(field.name, {})),
            "" if _INDEX.match(field.name) else None,
        )
        for field in schema
    ]
    return Table([*columns, *map(Column, keys)], size, lambda: enumerate(rows(), 1))


def _partition(path: Path, folder: Path | None) -> Row:
    """The values in folder names such as `brand=Zentavo`."""
    names = path.relative_to(folder).parent.parts if folder else ()
    pairs = (map(unquote, name.split("=", 1)) for name in names if "=" in name)
    return {key: None if value == "__HIVE_DEFAULT_PARTITION__" else value for key, value in pairs}


@contextmanager
def _parquet_file(source: Source) -> Iterator[Any]:
    try:
        with source.open() as file:
            yield pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise AppraisalError(f"{source.name} cannot be read as Parquet: {error}") from None


def write_parquet(file: IO[bytes], columns: Sequence[Column], rows: Iterable[Row]) -> list[str]:
    """Write a Parquet file. A column of mixed types becomes text."""
    fields = [(encodable(column.name), _arrow_type(column.type)) for column in columns]
    schema = pa.schema(fields, _pandas_notes(columns))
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


def _pandas_notes(columns: Sequence[Column]) -> dict[bytes, str] | None:
    """The input's index and types, such as nullable integers, for its unchanged columns."""
    fields = [column.type for column in columns if isinstance(column.type, pa.Field)]
    kept = {field.name: notes for field in fields if (notes := _noted(field, _PANDAS))}
    types = [
        each for name in kept for each in kept[name]["columns"] if each.get("field_name") == name
    ]
    # Unless it is told, pandas reads integers with gaps as floats.
    nullable = {"pandas_type": "int64", "numpy_type": "Int64", "metadata": None}
    names = [encodable(column.name) for column in columns if column.type is LongInteger]
    types += [{"name": name, "field_name": name} | nullable for name in names]
    table: Row = next(iter(kept.values()), {"index_columns": []})
    return (
        {_PANDAS: json.dumps(table | {"columns": types, "column_indexes": []})} if types else None
    )


def _noted(kind: Any, key: bytes) -> Any:
    return json.loads((getattr(kind, "metadata", None) or {}).get(key, "null"))


def _arrow_type(kind: Any) -> Any:
    if isinstance(kind, list):
        return pa.list_(_arrow_type(kind[0]))
    if isinstance(kind, dict):
        return pa.struct([(name, _arrow_type(member)) for name, member in kind.items()])
    return kind.type if isinstance(kind, pa.Field) else _ARROW_TYPES[kind]


def _array(column: Column, rows: Sequence[Row]) -> Any:
    values = [row.get(column.name) for row in rows]
    if column.type is str:
        values = [None if is_missing(value) else encodable(as_text(value)) for value in values]
    elif column.type is datetime:
        values = [datetime.combine(day, time()) if type(day) is date else day for day in values]
    # Categories are numbered as they are met, which would reorder a scale.
    first = _noted(column.type, _CATEGORIES) or []
    return pa.array(first + values, _arrow_type(column.type))[len(first) :]
