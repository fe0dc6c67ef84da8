"""A tokenizer for posts, which keeps hashtags, mentions, URLs, emoticons and emoji whole."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, Final
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.util import registry
from spacy.vocab import Vocab

from spacy_appraisal.core import storage
from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.errors import AppraisalError, check_length
from spacy_appraisal.text.characters import plain
from spacy_appraisal.text.lexemes import use_quick_getters

# Kinds of token.
WORD: Final = "word"
NUMBER: Final = "number"
PUNCT: Final = "punct"
HASHTAG: Final = "hashtag"
MENTION: Final = "mention"
URL: Final = "url"
EMAIL: Final = "email"
EMOJI: Final = "emoji"
EMOTICON: Final = "emoticon"
BREAK: Final = "break"
SPACE: Final = "space"

CHUNK = re.compile(r"\S+ ?|\s+")
"""What stands between white space, with the one space that may follow; or other white space."""

# `\w` leaves out combining marks, which many scripts need, and takes in one emoji.
_MARKS = r"\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0eff\u3099\u309a"
_LETTER = rf"(?:[^\W_ℹ]|[{_MARKS}])"
_PICTURE = (
    r"[©®‼⁉™ℹ↔-↙↩↪⌚⌛⌨⏏⏩-⏺Ⓜ▪▫▶◀◻-◾☀-➿⤴⤵⬅-⬇⬛⬜⭐⭕〰〽㊗㊙\U0001f000-\U0001faff]"
    r"[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
)
# A URL ends before the punctuation after it, but keeps a bracket that it opened.
_URL_TAIL = r"""(?:(?:[^\s<>()"“”…\u2190-\u2bff\U0001f000-\U0001faff]|\(\w{1,40}\))*
    (?:[\w/=\#&%+~-]|\(\w{1,40}\)))?"""
_CLITIC = r"(?:n't|'(?:s|m|d|ll|re|ve))(?![^\W_])"

# The first that matches wins. A repeat that can fail later is bounded, to keep time linear.
_PATTERNS = {
    URL: rf"""
        (?:https?://|www\.(?=\w)){_URL_TAIL}
        | (?:[a-z\d][a-z\d-]{{0,40}}\.){{1,3}}
          (?-i:(?:com|org|net|edu|gov|io|co\.uk|ly)\b(?!')|[a-z]{{2}}(?=/\w))(?:/{_URL_TAIL})?""",
    EMAIL: r"\w[\w.+-]{0,63}@(?:[a-z\d-]{1,63}\.){1,4}[a-z]{2,24}\b",
    MENTION: r"@(?a:\w+)",
    HASHTAG: rf"\#(?=[\d_]{{0,20}}[^\W\d_])(?:{_LETTER}|_|'(?=t\b))+",
    EMOJI: rf"""
        [\U0001f1e6-\U0001f1ff]{{2}} | [\d\#*]\ufe0f?\u20e3
        | {_PICTURE}(?:\u200d{_PICTURE})*\u200d?""",
    EMOTICON: r"""
        >?[:;=]['"]?[-^]?(?:\)+|\(+(?!\w)) | ^:-?\(+
        | [:;=]'?-?(?:d+|p+|o+|/+|\\+|\|+|\]+|\[+|\*+)(?![\w/\\])
        | </?3+(?![\d%]|[.,]\d|[a-z]{2})
        | \^[_.-]{0,20}\^+ | -(?:_{1,20}|\.)- | >[_.]{1,20}[<>] | <[_.]{1,20}< | ¯\\_\(ツ\)_/¯
        | (?:t_{1,20}t|;_{1,20};|o[_.]o|0_0|\*[_-]\*|\._\.|u_u|x_x|@_@|\\o/|xd+)(?!\w)
        | ^(?:\({1,9}-?[:;=]|\){1,9}-?'?:|(?-i:D:)|:[3sc$@x]|[8b]-\))(?=[.,!?]?$)""",
    BREAK: r"<br/?>|</?p>|[^\S\n\r\u2028\u2029]*[\n\r\u2028\u2029]\s*",
    SPACE: r"\s+",
    NUMBER: r"\d+(?:[.,:/]\d+)+ | \d+(?![^\W_])",
    WORD: rf"""
        (?:(?<={_LETTER})|^){_CLITIC}
        | (?:[a-z]\.){{2,8}}(?![^\W_]) | (?:[a-z]\.){{1,7}}[a-z](?![^\W_]|')
        | (?:mrs?|dr|prof|vs|jr|sr|(?-i:St|Ms|Mt))\.(?!\.)
        | (?:w/o|b/c|s/o|j/k|^/s)\b | w/ | [a-z]{{1,2}}&[a-z]\b
        | (?<!\*)[a-z]{{1,12}}(?:\*{{1,8}}[a-z]{{1,12}}){{1,3}}
        | (?<!\*)[a-z]{{1,3}}\*{{2,8}}(?!\*)
        | (?:[b-df-hj-np-tv-z]{{1,2}}![a-z]{{1,6}} | [a-z]{{0,5}}a\$\$[a-z]{{0,6}})(?![\w$])
        | {_LETTER}(?:(?!{_CLITIC})(?:{_LETTER}|['_](?={_LETTER})))*""",
    PUNCT: r"[!?]+ | [.…]+ | (?P<mark>[-*_~=+,$])(?P=mark)* | .\ufe0f?",
}
# A shortcut past the patterns above, for the chunks that are most often new to the cache.
_COMMON = re.compile(
    r"""(?: (?P<word>(?![xX][dD])(?:[A-Za-z]{5,}|[A-Za-z]{2,4}(?!\.(?!\.\.))))
          | (?P<mention>@\w+) | (?P<hashtag>\#[A-Za-z]\w*) | (?P<url>https?://[\w./]*\w)
          | (?P<number>\d+) )
        (?:[,:")]|\.+|[!?]+)?""",
    re.ASCII | re.VERBOSE,
)


@cache
def _scanner() -> re.Pattern[str]:
    groups = (f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items())
    return re.compile("|".join(groups), re.VERBOSE | re.IGNORECASE | re.DOTALL)


def _split(chunk: str) -> tuple[Any, ...]:
    """Four cells for each token of a chunk, in one flat tuple to spare the garbage collector.

    They are its text as written, whether a space follows, its plain text, and its kind.
    """
    body = chunk if chunk[0].isspace() else chunk.removesuffix(" ")
    spaced = body != chunk
    if common := _COMMON.fullmatch(body):
        kind = common.lastgroup or ""
        text = common[kind]
        if marks := body[len(text) :]:
            return text, False, text, kind, marks, spaced, marks, PUNCT
        return text, spaced, text, kind
    cells = _match_patterns(body)
    cells[-3] = spaced
    return tuple(cells)


def _match_patterns(body: str) -> list[Any]:
    """The cells of the tokens in a chunk without its space. They cover it exactly."""
    cells: list[Any] = []
    if body.isascii() and "&" not in body and "`" not in body:
        for match in _scanner().finditer(body):
            text = match[0]
            cells += text, False, text, match.lastgroup
        return cells
    text, offsets = plain(body)
    offsets[0] = 0
    for match in _scanner().finditer(text):
        written = body[offsets[match.start()] : offsets[match.end()]]
        cells += written, False, match[0], match.lastgroup
    return cells or [body, False, "", SPACE]


TOKENS = WordCache(_split)
"""The tokens of a match of `CHUNK`. The normaliser reads the same chunks as the tokenizer."""

# Not in `user_data`, where they would be saved, and copied to Docs with another text.
_UNREAD_CHUNKS: WeakKeyDictionary[Doc, list[str]] = WeakKeyDictionary()


def take_chunks(doc: Doc) -> list[str]:
    """The matches of `CHUNK` in a Doc's text.

    `doc.text` is slow, so the first caller gets the list that the tokenizer made, if it ran.
    """
    return _UNREAD_CHUNKS.pop(doc, None) or CHUNK.findall(doc.text)


def scan(chunk: str) -> list[tuple[str, str]]:
    """The plain text and kind of each token in a chunk: `isn’t😡` gives is, n't and 😡."""
    cells = TOKENS[chunk]
    return [cells[index : index + 2] for index in range(2, len(cells), 4)]


def token_kind(token: Token) -> str:
    """The kind of a token; `word` for one that holds several kinds, such as a merged name."""
    kinds = {kind for _, kind in scan(token.text)}
    return kinds.pop() if len(kinds) == 1 else WORD


def register_kind() -> None:
    """Set `token._.kind`."""
    Token.set_extension("kind", getter=token_kind, force=True)


class PostTokenizer:
    """Splits a post in time linear in its length. `doc.text` is exactly the text given."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab
        register_kind()

    def __call__(self, text: str) -> Doc:
        check_length(len(text))
        chunks = CHUNK.findall(text)
        cells = TOKENS.joined(chunks)
        try:
            doc = Doc(self.vocab, words=cells[::4], spaces=cells[1::4])
        except UnicodeEncodeError as error:
            half = error.object[error.start]
            raise AppraisalError(
                f"The post holds half of a character (the lone surrogate U+{ord(half):04X} at "
                f"offset {text.index(half)}), which spaCy cannot store. Replace it, for example "
                'with text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").'
            ) from None
        _UNREAD_CHUNKS[doc] = chunks
        return doc

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        """Tokenise a stream of texts."""
        return map(self, texts)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab,)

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


@registry.tokenizers("spacy_appraisal.PostTokenizer.v1")
def create_post_tokenizer() -> Callable[[Language], PostTokenizer]:
    """The tokenizer, for `[nlp.tokenizer]` in a config."""
    return _post_tokenizer


def _post_tokenizer(nlp: Language) -> PostTokenizer:
    use_quick_getters(nlp.vocab)
    return PostTokenizer(nlp.vocab)
