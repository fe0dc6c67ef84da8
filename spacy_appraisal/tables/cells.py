"""A cell's value as text or JSON, for formats that lack its type."""

import base64
import json
import math
from datetime import date, time
from typing import Any


def is_missing(value: Any) -> bool:
    """Whether the value is None or NaN."""
    return value is None or (isinstance(value, float) and math.isnan(value))


def is_blank(value: Any) -> bool:
    """Whether the value is missing or only white space."""
    return not value or value.isspace() if isinstance(value, str) else is_missing(value)


def as_text(value: Any) -> str:
    """The value as it stands in a CSV cell. Lists and records become JSON."""
    if isinstance(value, str):
        return value
    if is_missing(value):
        return ""
    if isinstance(value, (bool, list, tuple, dict)):
        return as_json(value)
    if isinstance(value, (date, time)):
        return value.isoformat()
    if isinstance(value, bytes):
        try:
            return value.decode("utf-8")
        except UnicodeDecodeError:
            return base64.b64encode(value).decode("ascii")
    return str(value)


def encodable(text: str) -> str:
    r"""The text with each lone surrogate, which UTF-8 cannot hold, spelled as in `\ud83d`."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")


_encode = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, allow_nan=False, default=as_text
).encode
# `str.splitlines` and some editors end a line at these, though JSON allows them in a string.
_LINE_ENDS = {"\x85": r"\u0085", "\u2028": r"\u2028", "\u2029": r"\u2029"}


def as_json(value: Any) -> str:
    """The value as one line of standard JSON, in which NaN is null and infinity a string."""
    try:
        line = _encode(value)
    except ValueError:
        constants = {"NaN": None, "Infinity": "Infinity", "-Infinity": "-Infinity"}
        line = _encode(json.loads(json.dumps(value, default=as_text), parse_constant=constants.get))
    for character, escape in _LINE_ENDS.items():
        line = line.replace(character, escape)
    return line
