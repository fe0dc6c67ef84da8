"""`token._.normalized` and `doc._.normalized_text`, read from the normaliser's record."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter
from os.path import commonprefix

from spacy.tokens import Doc, Token

from spacy_appraisal.text.characters import plain
from spacy_appraisal.text.language import is_english
from spacy_appraisal.text.markup import Hidden
from spacy_appraisal.text.tokenizer import register_kind
from spacy_appraisal.text.words import TextRecord, text_record_of


def normalized(token: Token) -> str | None:
    """The token's standard lower-case form, which may be several words or none."""
    record = text_record_of(token.doc)
    return None if record is None else _normalize(token.doc, record, token.text, token.idx)


def normalized_text(doc: Doc) -> str | None:
    """The post in standard lower-case form, without its markup."""
    record = text_record_of(doc)
    if record is None:
        return None
    text = _normalize(doc, record, doc.text, 0)
    return text.strip() if record.hidden else text


def _normalize(doc: Doc, record: TextRecord, text: str, offset: int) -> str:
    """The standard form of the stretch `text`, which starts at `offset` in the post."""
    starts, ends, hidden = record.starts, record.ends, record.hidden
    parts = []
    done = 0
    for index in range(bisect_right(ends, offset), bisect_left(starts, offset + len(text))):
        replacement = record.replacements[index]
        if replacement is not None:
            start, end = starts[index] - offset, ends[index] - offset
            if start < 0 or end > len(text):
                replacement = _share(doc, starts[index], ends[index], replacement, offset)
            parts += [_as_seen(text[done : max(start, 0)], offset + done, hidden), replacement]
            done = end
    return "".join(parts) + _as_seen(text[done:], offset + done, hidden)


def _as_seen(text: str, offset: int, hidden: Sequence[Hidden]) -> str:
    """A stretch of the post in plain lower-case characters, without its markup."""
    parts: list[str] = []
    done = 0
    first = bisect_right(hidden, offset, key=itemgetter(1))
    last = bisect_left(hidden, offset + len(text), key=itemgetter(0))
    for start, end, shown in hidden[first:last]:
        if start >= offset:
            parts += text[done : start - offset], shown[:1]
        done = end - offset
    return plain("".join(parts) + text[done:])[0].lower()


def _share(doc: Doc, start: int, end: int, replacement: str, offset: int) -> str:
    """The part of a word's replacement for the token at `offset`, one of several in the word.

    Tokens at either end keep what is unchanged, and the longest other one takes the rest:
    do + nt give do + n't, and # + bestday give nothing + best day.
    """
    span = doc.char_span(start, end, alignment_mode="expand")
    assert span is not None
    texts = {t.idx: t.text[max(start - t.idx, 0) : end - t.idx].lower() for t in span}
    shares = {}
    for at, text in list(texts.items())[:-1]:
        if commonprefix([text, replacement]) != text or text == replacement:
            break
        shares[at] = texts.pop(at)
        replacement = replacement[len(text) :].lstrip()
    shares[max(texts, key=lambda at: (len(texts[at]), at))] = replacement
    return shares.get(offset, "")


def register() -> None:
    """Set the extensions."""
    register_kind()
    Token.set_extension("normalized", getter=normalized, force=True)
    Doc.set_extension("normalized_text", getter=normalized_text, force=True)
    Doc.set_extension("is_english", getter=is_english, force=True)
