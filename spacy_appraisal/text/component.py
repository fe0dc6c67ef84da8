"""The `slang_normalizer` component."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from spacy_appraisal.core import storage
from spacy_appraisal.core.stage import Stage
from spacy_appraisal.text import extensions
from spacy_appraisal.text.language import LanguageCheck, packaged_check
from spacy_appraisal.text.normalizer import Normalizer, packaged_normalizer
from spacy_appraisal.text.slang import SlangLists, read_slang
from spacy_appraisal.text.tokenizer import take_split_text
from spacy_appraisal.text.vocabulary import Vocabulary


class SlangNormalizer(Stage):
    """Finds the standard form of each word. The text and its tokens never change.

    slang: The user's own terms and their standard forms, or the path of a file of them.
    check_language: Whether a post that is clearly not in English gets no words, and so no results.
    """

    factory = "slang_normalizer"

    def __init__(
        self, name: str, *, slang: Mapping[str, str | None] | str | None, check_language: bool
    ) -> None:
        super().__init__(name)
        self.check_language = check_language
        self._slang = slang

    @cached_property
    def normalizer(self) -> Normalizer:
        """The packaged lists with the user's slang."""
        packaged = packaged_normalizer()
        if not self._slang:
            return packaged
        slang = read_slang(Path(self._slang)) if isinstance(self._slang, str) else self._slang
        return Normalizer(packaged.lists.with_slang(slang), packaged.vocabulary)

    @cached_property
    def _language(self) -> LanguageCheck:
        return packaged_check()

    def register_extensions(self) -> None:
        extensions.register()

    def annotate(self, docs: Sequence[Doc]) -> None:
        store_words(docs, self.normalizer, self._language if self.check_language else None)

    def get_state(self) -> Any:
        return {
            "lists": self.normalizer.lists.get_state(),
            "vocabulary": self.normalizer.vocabulary.texts,
            "language": self._language.model,
        }

    def set_state(self, state: Any) -> None:
        vocabulary = Vocabulary(*state["vocabulary"])
        self.normalizer = Normalizer(SlangLists.from_state(state["lists"]), vocabulary)
        self._language = LanguageCheck(state["language"], vocabulary)


def store_words(
    docs: Sequence[Doc], normalizer: Normalizer, language_check: LanguageCheck | None
) -> None:
    """Keep each Doc's words on it."""
    for doc in docs:
        text, tokens, markup = take_split_text(doc)
        record = normalizer.read(text, tokens, markup, language_check)
        earlier = storage.stored(doc, "slang_normalizer")
        if earlier is not None and earlier[0] != record[0]:
            storage.store(doc, "post_tagger", None)  # Those tags were for other words.
        storage.store(doc, "slang_normalizer", record)
