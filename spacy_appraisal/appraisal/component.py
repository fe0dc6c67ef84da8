"""The `appraisal_tagger` component."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from spacy_appraisal.appraisal import extensions
from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.appraisal.lexicon import Lexicon, packaged_lexicon, revise
from spacy_appraisal.appraisal.lexicon_files import read_entries, with_standard_spellings
from spacy_appraisal.appraisal.scoring import SCORINGS, analyse
from spacy_appraisal.appraisal.wording import TaggedWording
from spacy_appraisal.core.spans import set_spans
from spacy_appraisal.core.stage import Stage
from spacy_appraisal.core.storage import store
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tagging.component import prepare
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.text.words import words_of

# So many posts stay in the processor's cache from one step of the rules to the next.
_CHUNK = 32


class AppraisalTagger(Stage):
    """Marks attitude, engagement and graduation, and scores each attitude in its context.

    It sets `doc.spans[spans_key]`, `span._.appraisal` and `doc._.appraisal_score`.
    """

    factory = "appraisal_tagger"

    def __init__(
        self,
        name: str,
        *,
        files: Sequence[str],
        use_packaged_lexicon: bool,
        scoring: str,
        spans_key: str,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        """Make the component.

        name: Its name in the pipeline.
        files: Lexicon files, each of which extends and overrides what came before it.
        use_packaged_lexicon: Whether to start from the packaged lexicon or an empty one.
        scoring: `context`, or `korenek` for Korenek and Šimko's formula.
        spans_key: Where in `doc.spans` to put the spans.
        scorer: Gives the figures for `spacy evaluate`.
        """
        super().__init__(name)
        if scoring not in SCORINGS:
            raise AppraisalError(f"scoring is {scoring!r}. Choose from: {', '.join(SCORINGS)}.")
        self.files = files
        self.use_packaged_lexicon = use_packaged_lexicon
        self.scoring = scoring
        self.spans_key = spans_key
        self.scorer = scorer

    @cached_property
    def lexicon(self) -> Lexicon:
        """The entries in use."""
        lexicon = packaged_lexicon() if self.use_packaged_lexicon else Lexicon(())
        for file in self.files:
            lexicon = Lexicon(
                revise(lexicon.entries, with_standard_spellings(read_entries(Path(file))))
            )
        return lexicon

    def register_extensions(self) -> None:
        extensions.register()

    def annotate(self, docs: Sequence[Doc]) -> None:
        lexicon, key = self.lexicon, self.spans_key
        prepare(docs)
        for first in range(0, len(docs), _CHUNK):
            chunk = docs[first : first + _CHUNK]
            all_words = list(map(words_of, chunk))
            wordings = list(map(TaggedWording, all_words, map(tags_of, chunk)))
            records = analyse(wordings, lexicon, self.scoring)
            for doc, words, record in zip(chunk, all_words, records, strict=True):
                store(doc, "appraisal_tagger", (*record, key))
                set_spans(doc, key, words.starts, words.ends, record[0])

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        """How well the spans match the gold ones under the same key."""
        return self.scorer(examples, spans_key=self.spans_key) if self.scorer else {}

    def get_state(self) -> Any:
        return {"entries": list(map(tuple, self.lexicon.entries))}

    def set_state(self, state: Any) -> None:
        self.lexicon = Lexicon(map(Entry._make, state["entries"]))
