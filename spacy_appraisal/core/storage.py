"""The stored formats: a stage's record on a Doc, and a component's state in a file.

Both are plain msgpack values with a format version, so they hold no pickle and survive
DocBin, `Doc.to_bytes` and `n_process`. A record's positions are character offsets or word
indices, never token indices, so it also survives retokenising.
"""

import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Final

import srsly
from spacy.tokens import Doc

from spacy_appraisal.errors import FormatError, MissingComponentError, check_length
from spacy_appraisal.migrations import upgraded

FORMAT_VERSION: Final = 2
DATA = Path(__file__).parents[1] / "data"

_ENTRY_LENGTH: Final = 4


def text_length(doc: Doc) -> int:
    """The characters up to the last token's end, without building `doc.text`."""
    if not len(doc):
        return 0
    last = doc[-1]
    return last.idx + len(last)


@cache
def _key(component: str) -> str:
    return "spacy_appraisal." + component


def store(doc: Doc, component: str, record: object) -> None:
    """Keep a component's record on the Doc. After saving, its lists come back as tuples."""
    user_data: dict[Any, Any] = doc.user_data
    tokens = len(doc)
    first = user_data.get(_key("slang_normalizer"))
    length = first[2] if type(first) is tuple and first[1] == tokens else text_length(doc)
    user_data[_key(component)] = (FORMAT_VERSION, tokens, length, record)


def stored(doc: Doc, component: str) -> Any:
    """A component's record, or None if it has not run on this text."""
    user_data: dict[Any, Any] = doc.user_data
    entry = user_data.get(_key(component))
    if entry is None:
        return None
    if type(entry) is not tuple or len(entry) != _ENTRY_LENGTH or entry[0] != FORMAT_VERSION:
        entry = user_data[_key(component)] = _restored(entry, component)
    # `Span.as_doc` can copy user data to a shorter text, which it does not describe.
    return entry[3] if entry[1] == len(doc) or entry[2] == text_length(doc) else None


def _restored(entry: Any, component: str) -> Any:
    """An entry in today's format, and with tuples for the lists that `Doc.from_bytes` makes."""
    try:
        _check_version(entry[0], f"The Doc's {component} result")
        version, tokens, length, record = entry[0], entry[1], entry[2], entry[3]
    except (TypeError, LookupError):
        raise FormatError(f"The Doc's {component} result is damaged.") from None
    if version != FORMAT_VERSION and record is not None:
        record = upgraded(component, "record", record)
    return FORMAT_VERSION, tokens, length, _with_tuples(record)


def _with_tuples(value: object) -> object:
    if isinstance(value, list | tuple):
        return tuple([_with_tuples(item) for item in value])
    return value


def require(doc: Doc, needed_by: str, *components: str) -> None:
    """Raise an error that names each of the components that has not run on the Doc."""
    missing = [component for component in components if stored(doc, component) is None]
    if missing:
        calls = "; ".join(f'nlp.add_pipe("{component}")' for component in missing)
        raise MissingComponentError(
            f"{needed_by} needs {' and '.join(missing)} earlier in the pipeline. "
            f"Add before it: {calls}"
        )


def check_ready(docs: Sequence[Doc], needed_by: str, components: tuple[str, ...]) -> None:
    """Refuse a Doc that lacks the components' results or, if none are needed, is too long."""
    for doc in docs:
        if not components:
            check_length(text_length(doc))
        for component in components:
            if stored(doc, component) is None:
                require(doc, needed_by, *components)


def pack(state: Any) -> bytes:
    """A component's state (msgpack values and NumPy arrays) with its version and checksum."""
    body = srsly.msgpack_dumps(state)
    return srsly.msgpack_dumps({"format": FORMAT_VERSION, "crc": zlib.crc32(body), "state": body})


def unpack(data: bytes, source: str, component: str | None = None) -> Any:
    """The state in the result of `pack`.

    source: What to call the data in an error.
    component: Whose state it is, so that one of an earlier format can be upgraded.
    """
    damaged = FormatError(f"{source} is damaged, or was not saved by spacy_appraisal.")
    try:
        envelope = srsly.msgpack_loads(data)
        version = envelope["format"]
    except (ValueError, TypeError, KeyError):
        raise damaged from None
    _check_version(version, source)
    body = envelope.get("state")
    if not isinstance(body, bytes) or zlib.crc32(body) != envelope.get("crc"):
        raise damaged
    state = srsly.msgpack_loads(body)
    return upgraded(component, "state", state) if component and version < FORMAT_VERSION else state


def read_state(path: Path, component: str | None = None) -> Any:
    """The state in a file that holds the result of `pack`."""
    return unpack(path.read_bytes(), str(path), component)


def _check_version(version: object, source: str) -> None:
    if version not in range(1, FORMAT_VERSION + 1):
        raise FormatError(
            f"{source} has format version {version}, and this release reads up to version "
            f"{FORMAT_VERSION}. Upgrade spacy_appraisal."
        )
