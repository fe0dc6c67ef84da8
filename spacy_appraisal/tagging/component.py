"""The `post_tagger` component, and the same work for components that run alone."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from spacy.tokens import Doc

from spacy_appraisal.core import storage
from spacy_appraisal.core.stage import Stage
from spacy_appraisal.tagging.tagger import Tagger, packaged_tagger
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.tagging.tokens import with_host_tags, write_tokens
from spacy_appraisal.text import extensions
from spacy_appraisal.text.component import store_words
from spacy_appraisal.text.language import is_english
from spacy_appraisal.text.normalizer import packaged_normalizer
from spacy_appraisal.text.vocabulary import Vocabulary
from spacy_appraisal.text.words import Words, words_of


class PostTagger(Stage):
    """Gives parts of speech, lemmas and sentences, and keeps those that a Doc already has."""

    factory = "post_tagger"
    requires = ("slang_normalizer",)

    @cached_property
    def tagger(self) -> Tagger:
        """The packaged tagger, unless a saved one was loaded."""
        return packaged_tagger()

    def annotate(self, docs: Sequence[Doc]) -> None:
        tagged = zip(docs, *_store_tags(docs, self.tagger), strict=True)
        if english := [row for row in tagged if is_english(row[0])]:
            write_tokens(*zip(*english, strict=True))

    def get_state(self) -> Any:
        tagger = self.tagger
        return tagger.model, tagger.exceptions, tagger.vocabulary.texts[0]

    def set_state(self, state: Any) -> None:
        model, exceptions, vocabulary = state
        self.tagger = Tagger(model, exceptions, Vocabulary(vocabulary))


def prepare(docs: Sequence[Doc]) -> None:
    """Store `Words` and `Tags` on the Docs that lack them, leaving their tokens as they are."""
    if bare := [doc for doc in docs if storage.stored(doc, "slang_normalizer") is None]:
        extensions.register()
        store_words(bare, packaged_normalizer())
    if untagged := [doc for doc in docs if storage.stored(doc, "post_tagger") is None]:
        _store_tags(untagged, packaged_tagger())


def _store_tags(docs: Sequence[Doc], tagger: Tagger) -> tuple[list[Words], list[Tags]]:
    posts = [words_of(doc) for doc in docs]
    tags = tagger(posts)
    for index, doc in enumerate(docs):
        if doc.has_annotation("TAG"):
            tags[index] = with_host_tags(doc, posts[index], tags[index], tagger)
        storage.store(doc, "post_tagger", tuple(tags[index]))
    return posts, tags
