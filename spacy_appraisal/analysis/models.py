"""Running a pipeline in this process: loaded once, on one core, in flat memory."""

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from threadpoolctl import ThreadpoolController

from spacy_appraisal.analysis.own_words import OwnWords, with_own_words
from spacy_appraisal.analysis.results import extension
from spacy_appraisal.analysis.texts import Skipped
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.pipeline import load
from spacy_appraisal.themes.codebook import Codebook
from spacy_appraisal.themes.component import ThemeMatcher

Record = TypeVar("Record")
Model = Language | str | Path | None
"""A pipeline, its folder or package, or None for the packaged one."""

PROBE = "I love this phone, but the battery is not good."

# A new memory zone must look up every word again, which would be slow for each batch.
_ZONE_CHARACTERS = 2_000_000
# Dask runs tasks in threads, and neither a pipeline nor a memory zone may be shared by two.
_LOCK = threading.Lock()


def run_pipeline(
    model: Model,
    read: Callable[[Doc], Record],
    texts: Sequence[str],
    codebook: Codebook = (),
    words: OwnWords = (),
) -> list[Record | Skipped]:
    """What `read` makes of each English text's Doc. It must keep no Doc, Span or Token.

    codebook: Themes to apply after the pipeline, as `theme_matcher` would.
    words: Lexicons to apply to a pipeline that is loaded here.
    """
    with _LOCK:
        # The caller's own pipeline gets no memory zone, which would outlast this call.
        nlp = (
            model
            if isinstance(model, Language)
            else _loaded(model, _saved_at(model), words).nlp(texts)
        )
        # The matrices are so small that more threads only get in each other's way.
        with _thread_pools().limit(limits=1):
            docs = nlp.pipe(texts)
            if codebook:
                docs = ThemeMatcher(codebook=codebook).pipe(docs)
            return [
                Skipped.NOT_ENGLISH if extension(doc, "is_english") is False else read(doc)
                for doc in docs
            ]


class _ZonedPipeline:
    """A pipeline whose vocabulary forgets the words of earlier posts from time to time."""

    def __init__(self, nlp: Language) -> None:
        # What components set up on first use must outlive the zones.
        nlp(PROBE)
        self._nlp = nlp
        self._zone = ExitStack()
        self._characters_left = 0

    def nlp(self, texts: Sequence[str]) -> Language:
        """The pipeline, ready for these texts. Its earlier Docs may no longer be valid."""
        if self._characters_left <= 0:
            self._zone.close()
            self._zone.enter_context(self._nlp.memory_zone())
            self._characters_left = _ZONE_CHARACTERS
        self._characters_left -= sum(map(len, texts))
        return self._nlp


@lru_cache(maxsize=2)
def _loaded(
    model: str | Path | None, saved_at: tuple[int, int] | None, words: OwnWords
) -> _ZonedPipeline:
    return _ZonedPipeline(with_own_words(load_model(model), words))


def load_model(model: str | Path | None) -> Language:
    """The pipeline in a folder or package, or the packaged one for None."""
    if model is None:
        return load()
    try:
        return spacy.load(model)
    # spaCy imports any package of that name and calls its `load`, which can raise anything.
    except Exception as error:
        reason = " ".join(str(error).split())
        raise AppraisalError(f"Cannot load the pipeline {model}: {reason}") from None


def _saved_at(model: str | Path | None) -> tuple[int, int] | None:
    """Tells a folder from one of the same name that has been trained again since."""
    if model is None or not (meta := Path(model, "meta.json")).is_file():
        return None
    status = meta.stat()
    return status.st_ino, status.st_mtime_ns


@lru_cache(maxsize=1)
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
