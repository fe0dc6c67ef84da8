"""The `theme_matcher` component."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from spacy.tokens import Doc

from spacy_appraisal.core import storage
from spacy_appraisal.core.stage import Stage
from spacy_appraisal.core.subject_vectors import SubjectVectors, packaged_vectors
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tagging.component import prepare
from spacy_appraisal.themes import extensions
from spacy_appraisal.themes.codebook import Codebook, CodebookSource, as_codebook
from spacy_appraisal.themes.matching import matcher_of
from spacy_appraisal.themes.record import COMPONENT
from spacy_appraisal.themes.wording import opinions_of


class ThemeMatcher(Stage):
    """Finds a codebook's themes in each post. Sets `doc._.theme` and `doc._.themes`.

    codebook: The path of a table with `theme` and `keywords`, or the keywords by theme.
    min_similarity: How near in meaning a post must be to join a theme without a keyword, from
        0 to 1. None chooses it for each theme, and 1 leaves only the keywords.
    """

    factory = COMPONENT

    def __init__(
        self,
        name: str = COMPONENT,
        *,
        codebook: CodebookSource | None,
        min_similarity: float | None = None,
    ) -> None:
        super().__init__(name)
        if min_similarity is not None and not 0 < min_similarity <= 1:
            raise AppraisalError(f"{name}: min_similarity must be above 0 and at most 1.")
        self._source = codebook
        self.min_similarity = min_similarity

    @cached_property
    def codebook(self) -> Codebook:
        """The themes in use."""
        if not self._source:
            raise AppraisalError(
                f'{self.name} needs a codebook: nlp.add_pipe("{COMPONENT}", '
                'config={"codebook": "themes.csv"})'
            )
        return as_codebook(self._source)

    @cached_property
    def _vectors(self) -> SubjectVectors:
        return packaged_vectors()

    def register_extensions(self) -> None:
        extensions.register()

    def annotate(self, docs: Sequence[Doc]) -> None:
        prepare(docs)
        match = matcher_of(self.codebook, self._vectors, self.min_similarity)
        for doc, hits in zip(docs, match(opinions_of(docs)), strict=True):
            storage.store(doc, COMPONENT, list(map(tuple, hits)))

    def get_state(self) -> Any:
        return {"themes": list(map(tuple, self.codebook)), "vectors": self._vectors.state}

    def set_state(self, state: Any) -> None:
        self.codebook = as_codebook(dict(state["themes"]))
        self._vectors = SubjectVectors(state["vectors"])
