"""Tags normalised posts with a large spaCy pipeline, as examples for the small tagger."""

from collections.abc import Iterator, Sequence

import spacy
from spacy.tokens import Doc

from spacy_appraisal.normalization import words as w
from spacy_appraisal.normalization.vocabulary import packaged_vocabulary
from spacy_appraisal.normalization.words import Words

Label = tuple[str, str]
"""A fine and a coarse tag."""

_BY_KIND = {
    w.MENTION: ("NNP", "PROPN"),
    w.URL: ("ADD", "X"),
    w.EMAIL: ("ADD", "X"),
    w.EMOJI: ("NFP", "SYM"),
    w.EMOTICON: ("NFP", "SYM"),
    w.BREAK: ("_SP", "SPACE"),
}


def _spelling(words: Words, index: int, first: bool) -> str:
    form, style = words.forms[index], words.styles[index]
    if words.kinds[index] == w.MENTION:
        return "Alex"
    name = packaged_vocabulary().is_name(form)
    return form.capitalize() if first or name or form == "i" or style & w.TITLE else form


def teach(posts: Sequence[Words], pipeline: str) -> Iterator[list[Label]]:
    """The label of each word of each post."""
    nlp = spacy.load(pipeline, exclude=["ner", "lemmatizer", "senter", "parser"])
    shown = [
        [i for i, kind in enumerate(words.kinds) if kind == w.MENTION or kind not in _BY_KIND]
        for words in posts
    ]
    docs = (
        Doc(nlp.vocab, [_spelling(words, i, i == 0) for i in indices])
        for words, indices in zip(posts, shown, strict=True)
    )
    for words, indices, doc in zip(posts, shown, nlp.pipe(docs), strict=True):
        labels = {i: (t.tag_, t.pos_) for i, t in zip(indices, doc, strict=True)}
        yield [_BY_KIND.get(kind) or labels[i] for i, kind in enumerate(words.kinds)]
