"""Streaming posts through a pipeline: here, in worker processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from spacy.tokens import Doc

from spacy_appraisal.analysis.models import PROBE, Model, Record, run_pipeline
from spacy_appraisal.analysis.own_words import OwnWords
from spacy_appraisal.analysis.parts import Join, Part, part_ends
from spacy_appraisal.analysis.texts import Skipped, post_text
from spacy_appraisal.errors import MAX_LENGTH, AppraisalError
from spacy_appraisal.themes.codebook import Codebook

Item = TypeVar("Item")

_BATCH_POSTS = 256
_BATCH_CHARACTERS = 200_000
_CONNECT_SECONDS = 10


class _Piece(NamedTuple):
    """The text for one Doc. Where it is a part of a long text, `start` is its offset in `whole`."""

    item: Any
    text: str | Skipped
    whole: str = ""
    start: int = 0


def _call_now(function: Callable[..., Any], *arguments: Any) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_result(function(*arguments))
    return future


@dataclass(frozen=True)
class Workers:
    """A pipeline and the processes that run it. Get one from `start_workers`.

    submit: Starts a call and returns its future.
    look_ahead: Gives the number of batches that may be under way while one is awaited.
    """

    model: Model
    submit: Callable[..., Any] = _call_now
    look_ahead: Callable[[], int] = lambda: 0
    codebook: Codebook = ()
    words: OwnWords = ()

    def with_themes(self, codebook: Codebook) -> "Workers":
        """The same workers, whose Docs also have the codebook's themes."""
        return replace(self, codebook=codebook)

    def map(
        self,
        read: Callable[[Doc], Record],
        items: Iterable[Item],
        text_of: Callable[[Item], Any] = attrgetter("text"),
        *,
        join: Join | None = None,
    ) -> Iterator[tuple[Item, Record | Skipped]]:
        """Each item, in order, with what `read` makes of its Doc or the reason it has none.

        read: Runs in the worker, so it must pickle (a module-level function, or a `partial` of
            one) and return plain values. It sees only English Docs. The items stay here.
        join: Makes one record of the parts of a text over a post's limit, such as a book.
            Without it, such a text is skipped.
        """
        parts: list[Part] = []
        batches = _batches(_pieces(items, text_of, in_parts=bool(join)))
        for (item, text, whole, start), record in self._read_all(read, batches):
            if not (whole and join and isinstance(text, str)):
                yield item, record
                continue
            if not isinstance(record, Skipped):
                parts.append(Part(start, start + len(text), record))
            if start + len(text) == len(whole):
                is_english = 2 * sum(part.end - part.start for part in parts) >= len(whole)
                yield item, join(whole, parts) if is_english else Skipped.NOT_ENGLISH
                parts = []

    def probe(self, read: Callable[[Doc], Record]) -> Record:
        """What `read` makes of one plain post, which shows what the pipeline can do."""
        return self._start(read, [PROBE]).result()[0]

    def _start(self, read: Callable[[Doc], Any], texts: list[str]) -> Any:
        return self.submit(run_pipeline, self.model, read, texts, self.codebook, self.words)

    def _read_all(
        self, read: Callable[[Doc], Any], batches: Iterable[list[_Piece]]
    ) -> Iterator[tuple[_Piece, Any]]:
        pending: deque[tuple[list[_Piece], Any]] = deque()
        for batch in batches:
            texts = [piece.text for piece in batch if isinstance(piece.text, str)]
            pending.append((batch, self._start(read, texts)))
            if len(pending) > self.look_ahead():
                yield from _finished(*pending.popleft())
        while pending:
            yield from _finished(*pending.popleft())


def _pieces(
    items: Iterable[Any], text_of: Callable[[Any], Any], in_parts: bool
) -> Iterator[_Piece]:
    for item in items:
        text = post_text(text_of(item), in_parts=in_parts)
        if isinstance(text, Skipped) or len(text) <= MAX_LENGTH:
            yield _Piece(item, text)
        elif ends := part_ends(text):
            yield from (_Piece(item, text[a:b], text, a) for a, b in pairwise([0, *ends]))
        else:
            yield _Piece(item, Skipped.TOO_LONG)


def _batches(pieces: Iterable[_Piece]) -> Iterator[list[_Piece]]:
    batch: list[_Piece] = []
    characters = 0
    for piece in pieces:
        batch.append(piece)
        if isinstance(piece.text, str):
            characters += len(piece.text)
        # A text that is too long to analyse is still held in its row.
        elif piece.text in (Skipped.TOO_LONG, Skipped.TOO_LONG_A_DOCUMENT):
            characters = _BATCH_CHARACTERS
        if len(batch) >= _BATCH_POSTS or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _finished(batch: list[_Piece], future: Any) -> Iterator[tuple[_Piece, Any]]:
    records = iter(future.result())
    for piece in batch:
        yield piece, piece.text if isinstance(piece.text, Skipped) else next(records)


@contextmanager
def start_workers(
    model: Model = None, count: int = 1, scheduler: str | None = None
) -> Iterator[Workers]:
    """Workers for a pipeline: this process, `count` new ones, or the cluster at `scheduler`."""
    if isinstance(model, str | Path) and os.path.isdir(model):
        model = Path(model).resolve()
    if scheduler is not None:
        if count != 1:
            raise AppraisalError("Give --workers or --scheduler, not both.")
        with _cluster(model, scheduler) as workers:
            yield workers
    elif count == 1:
        yield Workers(model)
    else:
        with _processes(model, count) as workers:
            yield workers


@contextmanager
def _processes(model: Model, count: int) -> Iterator[Workers]:
    # A fork could copy a lock that one of Arrow's or the progress bar's threads holds.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        # The pool starts a process for each waiting task. This way they all load at once.
        with _interrupts_held():
            for _ in range(count):
                pool.submit(run_pipeline, model, len, [])
        yield Workers(model, pool.submit, lambda: 3 * count)
    except BrokenProcessPool:
        raise AppraisalError(
            "A worker process died, perhaps for lack of memory. Try fewer workers."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started in this block prints no traceback for Ctrl-C while it imports spaCy."""
    if sys.platform == "win32":
        yield
        return
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent process, and end when it does, even if it is killed."""

    def wait() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


@contextmanager
def _cluster(model: Model, address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise AppraisalError("--scheduler needs Dask: install spacy-appraisal[dask].") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise AppraisalError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            # Workers can join and leave, so they are counted afresh.
            yield Workers(
                model, partial(client.submit, pure=False), lambda: 3 * len(client.nthreads()) + 3
            )
        except KilledWorker:
            raise AppraisalError("The same posts ended several Dask workers in a row.") from None
        except CancelledError:
            raise AppraisalError(f"Lost the Dask scheduler at {address}.") from None
