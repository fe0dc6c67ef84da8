"""A codebook: the themes to look for, each with its keywords."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from spacy_appraisal.core.word_files import bad_line, read_rows
from spacy_appraisal.errors import AppraisalError

DEFAULT_THEMES = 15
MAX_FOUND_THEMES = 60
MAX_THEMES = 200
MAX_KEYWORDS = 200
_MAX_CHARACTERS = 200
_BETWEEN_KEYWORDS = re.compile(r"[,;|\n，、]")


class Theme(NamedTuple):
    """One row of a codebook. The name counts as a keyword too."""

    name: str
    keywords: tuple[str, ...]


Codebook = tuple[Theme, ...]
CodebookSource = str | Path | Mapping[str, str | Iterable[str]] | Codebook
"""A codebook, the path of one, or each theme's keywords by its name."""


def as_codebook(source: CodebookSource) -> Codebook:
    """The checked codebook that a path or mapping stands for."""
    if isinstance(source, str | Path):
        return read_codebook(Path(source))
    is_listed = isinstance(source, tuple) and all(isinstance(row, Theme) for row in source)
    if not is_listed and not isinstance(source, Mapping):
        raise AppraisalError(
            "Give a codebook as the path of a table, or as each theme's keywords by its name."
        )
    themes: dict[str, Theme] = {}
    for name, keywords in source.items() if isinstance(source, Mapping) else source:
        if fault := _add(themes, name, keywords):
            raise AppraisalError(f"In the codebook, {fault}.")
    if not themes:
        raise AppraisalError("The codebook has no themes.")
    return tuple(themes.values())


def read_codebook(path: Path) -> Codebook:
    """The themes in a table with the columns `theme` and `keywords`. Others are ignored."""
    themes: dict[str, Theme] = {}
    for line, row in read_rows(path, "codebook", ("theme", "keywords"), keep_case=True):
        name, keywords = row.get("theme", ""), row.get("keywords", "")
        is_theme = keywords or name.casefold() not in ("", "total", "grand total")
        if is_theme and (fault := _add(themes, name, keywords)):
            raise bad_line(path, line, fault)
    if not themes:
        raise AppraisalError(f"The codebook {path} has no themes.")
    return tuple(themes.values())


def _add(themes: dict[str, Theme], name: object, keywords: object) -> str | None:
    """Add a theme under its name in lower case, or say what is wrong with it."""
    if not isinstance(name, str) or not name.strip():
        return "a theme has no name"
    name = " ".join(name.split())
    listed = _BETWEEN_KEYWORDS.split(keywords) if isinstance(keywords, str) else keywords or ()
    if not isinstance(listed, Iterable):
        listed = [listed]
    words = [
        " ".join(word.split()).strip("\"'“”") if isinstance(word, str) else None for word in listed
    ]
    if None in words:
        return f'the keywords of "{name}" are not all text'
    kept = tuple(dict.fromkeys(filter(None, words)))
    if long := [text for text in (name, *kept) if len(text) > _MAX_CHARACTERS]:
        return f'"{long[0][:30]}..." is over {_MAX_CHARACTERS} characters long'
    if name.casefold() in themes:
        return f'the theme "{name}" stands twice'
    if len(kept) > MAX_KEYWORDS:
        return f'"{name}" has more than {MAX_KEYWORDS} keywords'
    if len(themes) == MAX_THEMES:
        return f"there are more than {MAX_THEMES} themes"
    themes[name.casefold()] = Theme(name, kept)
    return None
