"""What a corrected file says, whichever form it has, and the faults found in it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.annotations import Annotation
from spacy_appraisal.study.coding import Original
from spacy_appraisal.study.placing import Clues

_MAX_FAULTS = 20
_MAX_ALIKE = 3


class Edit(NamedTuple):
    """One row or annotation of a corrected file.

    origin: Where it is, as in `anna.xlsx, row 12`.
    span: Its coding, with no offsets yet; None if it says that this is no span.
    """

    origin: str
    clues: Clues
    span: Annotation | None
    original: Original | None


class Edits(NamedTuple):
    """A corrected file.

    name: What messages call it.
    by_row: The edits of each document that it mentions, by the document's row.
    lists_documents: Whether it would mention a checked document even if that had no spans.
    notes: Sentences for the user about how it was read.
    """

    name: str
    by_row: dict[int, list[Edit]]
    lists_documents: bool
    notes: Sequence[str] = ()


class CorrectionError(AppraisalError):
    """Several edits are at fault. `faults` has a line for each."""

    def __init__(self, message: str, faults: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.faults = faults


class Faults:
    """Gathers errors, so that a person can mend many rows before running again."""

    def __init__(self) -> None:
        self._shown: list[str] = []
        self._counts: Counter[str] = Counter()

    @contextmanager
    def at(self, origin: str) -> Iterator[None]:
        """Note an error in the block as a fault of this row, and go on after the block."""
        try:
            yield
        except AppraisalError as error:
            self._counts[str(error)] += 1
            if self._counts[str(error)] <= _MAX_ALIKE:
                self._shown.append(f"{origin}: {error}")
            if len(self._shown) >= _MAX_FAULTS:
                message = f"Stopped after {self._counts.total():,} corrections that cannot be used."
                raise CorrectionError(message, self._shown) from None

    def check(self) -> None:
        """Raise an error if there were any."""
        total = self._counts.total()
        if total > 1:
            rest = " The others are like these." if total > len(self._shown) else ""
            raise CorrectionError(f"{total:,} corrections cannot be used.{rest}", self._shown)
        if total:
            raise AppraisalError(self._shown[0])
