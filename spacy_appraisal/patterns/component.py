"""The `pattern_resemblance` component."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import logger

from spacy_appraisal.appraisal.analysis import marks_of
from spacy_appraisal.core import storage
from spacy_appraisal.core.examples import gold_of, run_before
from spacy_appraisal.core.stage import Stage
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.patterns import extensions
from spacy_appraisal.patterns.mining import Pattern, most_telling, packaged_patterns
from spacy_appraisal.patterns.record import COMPONENT
from spacy_appraisal.patterns.resemblance import PatternIndex, Settings, cross_fit, fit
from spacy_appraisal.patterns.vectors import TokenCategories, Vector
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.text.words import words_of


class PatternResemblance(Stage):
    """Compares a post with the writing patterns of each class (Bouazizi and Ohtsuki 2016).

    It starts with packaged patterns of the seven emotions, and `initialize` mines new ones.
    It sets `doc._.pattern_features`, `doc._.pattern_classes` and `doc._.pattern_matches`.
    """

    factory = "pattern_resemblance"
    requires = ("appraisal_tagger",)

    def __init__(
        self,
        name: str,
        *,
        task: str,
        categories: TokenCategories,
        settings: Settings,
        max_matches: int,
    ) -> None:
        super().__init__(name)
        if max_matches < 0:
            raise AppraisalError(f"{COMPONENT}: max_matches must be at least 0.")
        self.task = task
        self.categories = categories
        self.settings = settings
        self.max_matches = max_matches
        self._index: PatternIndex | None = None
        self._cross_fitted: dict[Vector, bytes] = {}

    def register_extensions(self) -> None:
        extensions.register()

    @property
    def index(self) -> PatternIndex:
        """The patterns in use."""
        if self._index is None:
            self._index = _packaged_index(self.settings.lengths, self.settings.max_patterns)
        return self._index

    @property
    def labels(self) -> tuple[str, ...]:
        """The classes, in the order of the features' rows."""
        return self.index.labels

    def vector(self, doc: Doc) -> Vector:
        """The symbols of a Doc that `appraisal_tagger` has seen."""
        return self.categories.vector(words_of(doc), tags_of(doc), marks_of(doc))

    def annotate(self, docs: Sequence[Doc]) -> None:
        index = self.index
        vectors = [self.vector(doc) for doc in docs]
        matches = [index.tree.matches(vector) for vector in vectors]
        features = index.tally(vectors, matches).features(self.settings).astype("<f4")
        rows = features.tobytes()
        size = len(rows) // max(1, len(docs))
        for number, (doc, vector, found) in enumerate(zip(docs, vectors, matches, strict=True)):
            record = (
                index.labels,
                index.lengths.start,
                rows[number * size : (number + 1) * size],
                self._cross_fitted.get(vector) if self._cross_fitted else None,
                tuple(
                    (start, len(symbols), label, " ".join(symbols), weight)
                    for start, (label, symbols, weight) in index.tree.best(found, self.max_matches)
                )
                if found
                else (),
            )
            storage.store(doc, COMPONENT, record)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Mine the examples that have a gold label for the task. Without any, nothing changes."""
        examples = list(get_examples())
        gold = [(eg.predicted, gold_of(eg.reference).get(self.task)) for eg in examples]
        labels = [label for _, label in gold if label is not None]
        if not labels:
            if any(example.reference.cats for example in examples):
                logger.warning(
                    "%s keeps its patterns: no example has a label such as '%s:LABEL'. "
                    "To mine other labels, set its task.",
                    self.name,
                    self.task,
                )
            return
        docs = [doc for doc, label in gold if label is not None]
        if nlp is not None:
            docs = run_before(nlp, self, docs)
        for doc in docs:
            storage.require(doc, self.name, *self.requires)
        vectors = [self.vector(doc) for doc in docs]
        held_out = cross_fit(vectors, labels, self.settings).features(self.settings).astype("<f4")
        self._cross_fitted = {v: row.tobytes() for v, row in zip(vectors, held_out, strict=True)}
        self._index = fit(vectors, labels, self.settings)

    def get_state(self) -> Any:
        return {"labels": self.labels, "patterns": [tuple(p) for p in self.index.patterns]}

    def set_state(self, state: Any) -> None:
        patterns = [
            Pattern(label, tuple(symbols), weight) for label, symbols, weight in state["patterns"]
        ]
        kept = most_telling(patterns, self.settings.max_patterns)
        self._index = PatternIndex(kept, state["labels"], self.settings.lengths)
        self._cross_fitted = {}


@lru_cache(maxsize=4)
def _packaged_index(lengths: range, max_patterns: int | None) -> PatternIndex:
    patterns = packaged_patterns()
    labels = sorted({pattern.label for pattern in patterns})
    return PatternIndex(most_telling(patterns, max_patterns), labels, lengths)
