"""A tokenizer for posts, which keeps hashtags, mentions, URLs, emoticons and emoji whole."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.util import raise_error, registry
from spacy.vocab import Vocab

from spacy_appraisal.core import storage
from spacy_appraisal.core.stage import Stage
from spacy_appraisal.errors import AppraisalError, check_length
from spacy_appraisal.text.lexemes import use_quick_getters
from spacy_appraisal.text.markup import Markup, find_markup, shown_as
from spacy_appraisal.text.scanner import BREAK, MARKUP, WORD, Tokens, scan

SplitText = tuple[str, Tokens, Markup | None]
"""A post's text, its tokens and its markup."""

_REFUSAL = "spacy_appraisal.refusal"
# Not in `user_data`, where they would be saved, and copied to Docs with another text.
_UNREAD: WeakKeyDictionary[Doc, SplitText] = WeakKeyDictionary()


def split_text(text: str) -> SplitText:
    """What the tokenizer and the normaliser both need of a post."""
    markup = find_markup(text)
    return text, _around_markup(text, markup) if markup else scan(text), markup


def take_split_text(doc: Doc) -> SplitText:
    """`split_text` of a Doc. The first caller gets the tokenizer's, since `doc.text` is slow."""
    if unread := _UNREAD.pop(doc, None):
        return unread
    if _REFUSAL in doc.user_data:
        raise AppraisalError(doc.user_data[_REFUSAL])
    return split_text(doc.text)


def token_kind(token: Token) -> str:
    """The kind of a token; `word` for one that holds several kinds, such as a merged name."""
    if (shown := shown_as(token.text)) is not None:
        return BREAK if shown else MARKUP
    kinds = set(scan(token.text).kinds)
    return kinds.pop() if len(kinds) == 1 else WORD


def register_kind() -> None:
    """Set `token._.kind`."""
    Token.set_extension("kind", getter=token_kind, force=True)


class PostTokenizer:
    """Splits a post in time linear in its length. `doc.text` is exactly the text given.

    nlp: Its pipeline, whose error handler is to hear of a post that the tokenizer refuses.
    """

    def __init__(self, vocab: Vocab, nlp: Language | None = None) -> None:
        self.vocab = vocab
        self.nlp = nlp
        register_kind()

    def __call__(self, text: str) -> Doc:
        try:
            check_length(len(text))
            _, tokens, _ = split = split_text(text)
            doc = Doc(self.vocab, tokens.written, tokens.spaces)
        except UnicodeEncodeError as error:
            return self._refuse(text, _half_character(text, error.object[error.start]))
        except AppraisalError as error:
            return self._refuse(text, error)
        if text:  # An empty Doc can still be filled by `from_bytes`.
            _UNREAD[doc] = split
        return doc

    def _refuse(self, text: str, error: AppraisalError) -> Doc:
        """Raise the error, or leave that to the first component if it has an error handler.

        spaCy calls the tokenizer outside of any handler, so an error here ends all of `nlp.pipe`.
        """
        stages = [p for _, p in self.nlp.pipeline if isinstance(p, Stage)] if self.nlp else []
        if not stages or stages[0].get_error_handler() is raise_error:
            raise error from None
        # One token in a vocabulary of its own, so that the text is neither split nor kept.
        whole = text.encode("utf-8", "replace").decode("utf-8")
        return Doc(Vocab(), [whole], [False], user_data={_REFUSAL: str(error)})

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        """Tokenise a stream of texts."""
        return map(self, texts)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab,), {"nlp": self.nlp}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Only a format version, since the tokenizer has no settings."""
        return storage.pack(None)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "PostTokenizer":
        """Check the result of `to_bytes`."""
        storage.unpack(data, "The saved tokenizer")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Write the result of `to_bytes` to a file."""
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "PostTokenizer":
        """Check a file that `to_disk` wrote."""
        storage.read_state(Path(path))
        return self


def _around_markup(text: str, markup: Markup) -> Tokens:
    """The tokens of a text in which each piece of markup is one."""
    tokens = Tokens()
    done = 0
    for start, end, _ in (*markup.hidden, (len(text), len(text), "")):
        if tokens.spaces and done < start and text[done] == " ":
            tokens.spaces[-1] = True
            done += 1
        tokens.add_text(text[done:start])
        if start < end:
            tokens.add(text[start:end], "", MARKUP, False)
        done = end
    return tokens


def _half_character(text: str, half: str) -> AppraisalError:
    return AppraisalError(
        f"The post holds half of a character (the lone surrogate U+{ord(half):04X} at "
        f"offset {text.index(half)}), which spaCy cannot store. Replace it, for example "
        'with text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").'
    )


@registry.tokenizers("spacy_appraisal.PostTokenizer.v1")
def create_post_tokenizer() -> Callable[[Language], PostTokenizer]:
    """The tokenizer, for `[nlp.tokenizer]` in a config."""
    return _post_tokenizer


def _post_tokenizer(nlp: Language) -> PostTokenizer:
    use_quick_getters(nlp.vocab)
    # Our own limit is lower, and unlike spaCy's it reaches an error handler.
    nlp.max_length = sys.maxsize
    return PostTokenizer(nlp.vocab, nlp)
