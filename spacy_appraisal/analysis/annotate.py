"""The DataFrame function, kept apart from its workings so that importing it needs no pandas."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from spacy.language import Language

if TYPE_CHECKING:
    from spacy_appraisal.themes.codebook import CodebookSource

Frame = TypeVar("Frame")


def annotate(
    frame: Frame,
    text_column: str | None = None,
    *,
    model: Language | str | Path | None = None,
    towards: str | Iterable[str | Sequence[str]] = (),
    themes: "CodebookSource | None" = None,
    workers: int = 1,
) -> Frame:
    """A copy of a pandas or Dask DataFrame with the columns that `spacy-appraisal analyze` adds.

    frame: The posts. A Dask frame is annotated lazily, partition by partition.
    text_column: The column or dotted path of the posts; by default, one with a usual name.
    model: A pipeline, or its folder or package; by default the packaged one.
    towards: Names to score, each alone or as a list of aliases.
    themes: A codebook to apply: the path of a table, or each theme's keywords by its name.
    workers: The number of processes for a pandas frame.
    """
    from spacy_appraisal.analysis.frames import annotate_frame

    return annotate_frame(frame, text_column, model, towards, themes, workers)
