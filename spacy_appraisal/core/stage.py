"""What every component shares: batching, the length limit, extensions and saving."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import raise_error

from spacy_appraisal.core import storage

_BATCH_SIZE = 256
# Each stage's code and tables stay in the processor's cache for so long. In a larger batch, more
# objects would live long enough to set off a full garbage collection.
_MAX_BATCH_TOKENS = 1_200
_STATE_FILE = "state.msgpack"

StageT = TypeVar("StageT", bound="Stage")


class Stage(Pipe):
    """A component that annotates batches of Docs.

    A subclass gives `annotate`, `get_state` and `set_state`. It reads packaged data and the
    files named in its config on first use and not in `__init__`, because `spacy.load` builds
    the component before it hands over the saved state, and those files may be gone by then.
    """

    factory: str
    """The name that it is registered under, which also names its record on a Doc."""
    requires: tuple[str, ...] = ()
    """The components whose records must be on a Doc."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.register_extensions()

    def register_extensions(self) -> None:
        """Set the extension attributes that show this component's results."""

    def annotate(self, docs: Sequence[Doc]) -> None:
        """Compute the results and write them to the Docs."""
        raise NotImplementedError

    def get_state(self) -> Any:
        """All that a saved pipeline keeps of the component, as msgpack values and arrays."""
        raise NotImplementedError

    def set_state(self, state: Any) -> None:
        """Take over a result of `get_state`."""
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self._run([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = _BATCH_SIZE) -> Iterator[Doc]:
        """Annotate a stream of Docs, in order."""
        for docs in self.batches(stream, batch_size):
            try:
                self._run(docs)
            except Exception:
                if self.get_error_handler() is raise_error:
                    raise
                # One by one, so that an error handler that skips posts loses only the bad ones.
                yield from super().pipe(docs)
            else:
                # Each Doc is let go at once, so that it is freed while it is still in the cache.
                docs.reverse()
                while docs:
                    yield docs.pop()

    @staticmethod
    def batches(docs: Iterable[Doc], size: int = _BATCH_SIZE) -> Iterator[list[Doc]]:
        """Runs of at most `size` Docs, cut short where they are long."""
        batch: list[Doc] = []
        tokens = 0
        for doc in docs:
            batch.append(doc)
            tokens += len(doc)
            if len(batch) >= size or tokens >= _MAX_BATCH_TOKENS:
                yield batch
                batch, tokens = [], 0
        if batch:
            yield batch

    def update(
        self, examples: Iterable[Example], *, drop: float = 0.0, sgd: Any = None, losses: Any = None
    ) -> Any:
        """Annotate training Docs for the components after this one, if it needs none before it."""
        if not self.requires:
            self._run([example.predicted for example in examples])

    def _run(self, docs: Sequence[Doc]) -> None:
        storage.check_ready(docs, self.name, self.requires)
        self.annotate(docs)

    def __reduce__(self) -> tuple[Any, ...]:
        # Pipe's own version is Cython's, and would not pass through `__setstate__` as a dict.
        return type(self).__new__, (type(self),), self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"name": self.name}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            setattr(self, name, value)
        self.register_extensions()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The component's state, with a format version."""
        return storage.pack(self.get_state())

    def from_bytes(self: StageT, data: bytes, *, exclude: Iterable[str] = ()) -> StageT:
        """Load the result of `to_bytes`."""
        self.set_state(storage.unpack(data, f"The saved {self.name}", self.factory))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the component in a folder."""
        data = self.to_bytes()
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / _STATE_FILE).write_bytes(data)

    def from_disk(self: StageT, path: str | Path, *, exclude: Iterable[str] = ()) -> StageT:
        """Load the component from a folder that `to_disk` wrote."""
        self.set_state(storage.read_state(Path(path) / _STATE_FILE, self.factory))
        return self
