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
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

from spacy.tokens import Doc

from spacy_appraisal.analysis.models import PROBE, Model, Record, run_pipeline
from spacy_appraisal.analysis.texts import Skipped, post_text
from spacy_appraisal.errors import AppraisalError

Item = TypeVar("Item")
Batch = list[tuple[Item, str | Skipped]]

_BATCH_POSTS = 256
_BATCH_CHARACTERS = 200_000
_CONNECT_SECONDS = 10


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

    def map(
        self,
        read: Callable[[Doc], Record],
        items: Iterable[Item],
        text_of: Callable[[Item], Any] = attrgetter("text"),
    ) -> Iterator[tuple[Item, Record | Skipped]]:
        """Each item, in order, with what `read` makes of its Doc or the reason it has none.

        `read` runs in the worker, so it must pickle (a module-level function, or a `partial` of
        one) and return plain values. The items stay in this process.
        """
        pending: deque[tuple[Batch[Item], Any]] = deque()
        for batch in _batches((item, post_text(text_of(item))) for item in items):
            texts = [text for _, text in batch if isinstance(text, str)]
            pending.append((batch, self.submit(run_pipeline, self.model, read, texts)))
            if len(pending) > self.look_ahead():
                yield from _finished(*pending.popleft())
        while pending:
            yield from _finished(*pending.popleft())

    def probe(self, read: Callable[[Doc], Record]) -> Record:
        """What `read` makes of one plain post, which shows what the pipeline can do."""
        return self.submit(run_pipeline, self.model, read, [PROBE]).result()[0]


def _batches(items: Iterable[tuple[Item, str | Skipped]]) -> Iterator[Batch[Item]]:
    batch: Batch[Item] = []
    characters = 0
    for item, text in items:
        batch.append((item, text))
        characters += len(text) if isinstance(text, str) else 0
        if (
            len(batch) >= _BATCH_POSTS
            or characters >= _BATCH_CHARACTERS
            or text is Skipped.TOO_LONG
        ):
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _finished(batch: Batch[Item], future: Any) -> Iterator[tuple[Item, Any]]:
    records = iter(future.result())
    for item, text in batch:
        yield item, text if isinstance(text, Skipped) else next(records)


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
