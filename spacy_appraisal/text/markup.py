"""The text that a reader of HTML or Markdown sees, and where it stands in the original.

A post does not say which of the two it is in, if either, so only what cannot be ordinary
typing counts: `<3`, `<sigh>`, `f**k` and `>_<` stay. Parsers of these formats take any text for
markup, and give no offsets inside a line.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

Hidden = tuple[int, int, str]
"""The start and end of a piece of markup, and the white space that it shows as, if any."""


class Markup(NamedTuple):
    """A text's pieces of markup, and the start and end of its block quotations, in order."""

    hidden: Sequence[Hidden]
    quotations: Sequence[tuple[int, int]]


_PARAGRAPH = "\n\n"
_BLOCKS = """address article aside blockquote body caption center dd details div dl dt figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr html li main nav ol p pre section summary table
    tbody td tfoot th thead title tr ul"""
_INLINE = """a abbr b bdi big button cite code del dfn em font i img ins kbd label link mark meta
    o:p q s samp small span strike strong sub sup time tt u var wbr"""
_SHOWN_AS = {
    **dict.fromkeys(_BLOCKS.split(), _PARAGRAPH),
    **dict.fromkeys(_INLINE.split(), ""),
    "br": "\n",
}

# It starts with one set of characters, which is several times quicker to search for.
_HINT = re.compile(
    r"""[<>*~`\\^&\]_\#=-]
    (?: (?<=[<>*~`\\^]) | (?<=&)[lg]t; | (?<=\])[(:] | (?<=_)(?<![\w@\#]_) | (?<=\#)[ ]
      | (?<=-)-- | (?<==)== )""",
    re.VERBOSE,
)
_OPEN, _CLOSE = "(?:<|&lt;)", "(?:>|&gt;)"
_VALUE = r"""(?: "[^"<]*" | '[^'<]*' | &quot;(?:(?!&quot;|&lt;)[^<])*&quot;
    | (?:(?!&(?:lt|gt|quot);)[^\s"'<>])+ )"""
_ADDRESS = r"(?:[^\s()\[\]]|\([^\s()]*\))"
_LINE_START = r"(?<![^\n\r])[ \t]{0,3}"
# Every repeat stops at the character that opens its pattern, so a failed match costs no more
# than the distance to the next one.
_PIECE = re.compile(
    rf"""
    (?P<unseen> <!--(?:(?!<!--).)*?--> | &lt;!--\ SC_O(?:N|FF)\ --&gt; | <[!?](?:doctype|xml)[^<>]*>
        | <(?P<element>script|style|head)\b[^<>]*>(?:(?!<(?P=element)\b).)*?</(?P=element)>
        | !\[[^\[\]]*\]\({_ADDRESS}+(?:\ "[^"\n]*")?\)
        | {_LINE_START}\[[^\[\]\n]+\]:\ https?://\S+
        | (?<![¯:=;\\])\\(?=[*_~\#\[\]>.+-]) )
    | (?P<tag> {_OPEN}(?P<closing>/)?(?P<name>[a-z][a-z\d:-]*)
        (?P<attributes>(?:\s+[a-z][\w:.-]*(?:\s*=\s*{_VALUE})?){{0,40}})\s*/?{_CLOSE} )
    | (?P<link> \[(?P<label>(?:[^\[\]]|\[[^\[\]]*\])+)\]
        (?:\((?=[^\s()\[\]]*[./\#:]){_ADDRESS}+(?:\ "[^"\n]*")?\)|\[(?P<reference>[^\[\]\n]+)\]) )
    | (?P<wrapped> {_OPEN}(?P<address>https?://(?:(?!{_OPEN})[^\s>])+?){_CLOSE}
        | {_CLOSE}!(?P<spoiler>(?:(?!{_CLOSE}!)[^\n])+?)!{_OPEN}
        | \^\((?P<raised>[^()\n]*\w[^()\n]*)\) )
    | (?P<quote> {_LINE_START}{_CLOSE}(?:\ ?{_CLOSE})*
        (?![:;=_.<>!\d$]|&[lg]t;|[-/\\w^]+{_OPEN})[ \t]? )
    | (?P<heading> {_LINE_START}\#{{1,6}}\ +(?=\S) )
    | (?P<rule> {_LINE_START}(?:[-=*_]{{3,}}|\|?\ ?:?--[-:|\ ]*\|[-:]*)[ \t]*(?![^\n\r]) )
    | (?P<text> https?://(?:(?!{_OPEN})[^\s>*`\[\]])*(?<!_) | (?<!\w)[@\#]\w+ | \*[-_.]+\* )
    | (?P<emphasis> \*+ | _+ | `+ | ~~+ )
    | (?P<blank> \n[ \t\r]*(?=\n) )
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_PICTURED_EMOJI = re.compile(r"""\balt=["']([^\w\0-\x7f]{1,12})["']""")
_LINE_END = re.compile(r"[\n\r]|$")
_LAYOUT = re.compile(r"[ \t]*[\n\r]\s*")
_BEFORE_EMPHASIS = "([{\"'“‘*_~>;—-/"
_NEVER_EMPHASISED = "<>-^"  # They make faces: `>_<`.
_LONGEST_EMPHASIS = 3


def find_markup(text: str) -> Markup | None:
    """The markup in a text, or None if it is plain."""
    if not _HINT.search(text):
        return None
    finder = _Finder(text)
    finder.read(0, len(text))
    if not finder.hidden:
        return None
    if finder.depth:
        finder.quotations.append((finder.quotation_start, len(text)))
    return Markup(list(_tidied(text, sorted(finder.hidden))), sorted(finder.quotations))


def shown_as(text: str) -> str | None:
    """The white space, if any, for a text that is one tag or a link's address; else None."""
    if text.startswith("]("):
        return ""
    hidden = (find_markup(text) or Markup((), ())).hidden
    is_tag = len(hidden) == 1 and hidden[0][:2] == (0, len(text)) and text[0] in "<&!"
    return hidden[0][2] if is_tag and text != "&gt;" else None


class _Finder:
    """One pass over a text. A method handles the group of `_PIECE` that has its name."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.hidden: list[Hidden] = []
        self.quotations: list[tuple[int, int]] = []
        self.depth = self.quotation_start = 0
        self._unclosed: dict[str, list[int]] = {}
        self._escaped = -1
        self._struck = False
        self._references = set(re.findall(r"\[([^\[\]\n]+)\]: ", text)) if "]: " in text else ()

    def read(self, start: int, end: int) -> None:
        for match in _PIECE.finditer(self.text, start, end):
            if match.lastgroup != "text":
                getattr(self, f"_{match.lastgroup}")(match)

    def _unseen(self, match: re.Match[str]) -> None:
        self.hidden.append((*match.span(), ""))
        if match[0] == "\\":
            self._escaped = match.end()

    def _tag(self, match: re.Match[str]) -> None:
        """`<i love it>` is no tag, `<rant>` is none of HTML's, and a lone `</s>` marks sarcasm."""
        name, attributes = match["name"].lower(), match["attributes"]
        if "=" not in attributes and (attributes or name not in _SHOWN_AS):
            if not (match["closing"] and self._unclosed.pop(name, None)):
                return
        elif name not in _SHOWN_AS:
            self._unclosed[name] = [match.start()]
        if name == "s":
            self._struck = self._struck or not match["closing"]
            if not self._struck:
                return
        if name == "img" and (emoji := _PICTURED_EMOJI.search(self.text, *match.span())):
            self._around(match, *emoji.span(1))
            return
        self.hidden.append((*match.span(), _SHOWN_AS.get(name, "")))
        if name == "blockquote" and not match["closing"]:
            self.quotation_start = self.quotation_start if self.depth else match.end()
            self.depth += 1
        elif name == "blockquote" and self.depth:
            self.depth -= 1
            if not self.depth:
                self.quotations.append((self.quotation_start, match.start()))

    def _link(self, match: re.Match[str]) -> None:
        if match["reference"] is None or match["reference"] in self._references:
            self._around(match, *match.span("label"))
        self.read(*match.span("label"))

    def _wrapped(self, match: re.Match[str]) -> None:
        inside = max(match.span("address"), match.span("spoiler"), match.span("raised"))
        self._around(match, *inside)
        self.read(*inside)

    def _around(self, match: re.Match[str], start: int, end: int) -> None:
        self.hidden += (match.start(), start, ""), (end, match.end(), "")

    def _quote(self, match: re.Match[str]) -> None:
        """`>> Read this` in a post of one line is an arrow."""
        start, end = match.start(), self._line_end(match)
        nested = match[0].count(">") + match[0].count("&") > 1
        if nested and not start and end == len(self.text):
            return
        goes_on = self.quotations and start - self.quotations[-1][1] <= len("\r\n")
        self.hidden.append((*match.span(), "" if goes_on else "\n"))
        self.quotations.append((match.end(), end))

    def _heading(self, match: re.Match[str]) -> None:
        self.hidden.append((*match.span(), "\n"))
        if (end := self._line_end(match)) < len(self.text):
            self.hidden.append((end, end + 1, _PARAGRAPH))

    def _rule(self, match: re.Match[str]) -> None:
        self.hidden.append((*match.span(), _PARAGRAPH))

    def _line_end(self, match: re.Match[str]) -> int:
        end = _LINE_END.search(self.text, match.end())
        assert end is not None
        return end.start()

    def _emphasis(self, match: re.Match[str]) -> None:
        """Marks count if they pair up round whole words, which those in `f**k` and `5*` do not."""
        start, end = match.span()
        if end - start > _LONGEST_EMPHASIS or start == self._escaped:
            return
        before, after = self.text[start - 1 : start].strip(), self.text[end : end + 1].strip()
        unclosed = self._unclosed.setdefault(match[0][0], [])
        if before and not after.isalnum() and len(unclosed) >= end - start:
            opening = unclosed[start - end :]
            if opening[-1] - opening[0] < len(opening):
                self.hidden.append((opening[0], opening[-1] + 1, ""))
            else:  # As in `**very *bad***`.
                self.hidden += [(at, at + 1, "") for at in opening]
            self.hidden.append((start, end, ""))
            del unclosed[start - end :]
        elif after not in _NEVER_EMPHASISED and before in _BEFORE_EMPHASIS:
            unclosed += range(start, end)

    def _blank(self, match: re.Match[str]) -> None:
        for mark in "*_`~":
            self._unclosed.pop(mark, None)


def _tidied(text: str, pieces: Sequence[Hidden]) -> Iterator[Hidden]:
    """The pieces without overlaps. A tag that ends a line takes in the line breaks after it."""
    done = 0
    for start, end, shown in pieces:
        if start < done:
            continue
        if shown and text[end - 1] in ">;" and (layout := _LAYOUT.match(text, end)):
            end = layout.end()
        yield start, end, shown
        done = end


class VisibleText:
    """A text without its markup, which can take an offset back to the original."""

    def __init__(self, original: str, hidden: Sequence[Hidden]) -> None:
        parts: list[str] = []
        self._starts, self._origins, self._ends = [0], [0], []
        done = 0
        for start, end, shown in hidden:
            parts += original[done:start], shown
            self._starts.append(self._starts[-1] + start - done + len(shown))
            self._origins.append(end)
            self._ends.append(start)
            done = end
        self._ends.append(len(original))
        self.text = "".join(parts) + original[done:]

    def start(self, offset: int) -> int:
        """Where the character at an offset of `text`, or the markup that shows as it, starts."""
        index = bisect_right(self._starts, offset) - 1
        return min(self._origins[index] + offset - self._starts[index], self._ends[index])

    def end(self, offset: int) -> int:
        """Where the character before an offset of `text`, or the markup that shows as it, ends."""
        index = bisect_right(self._starts, offset - 1) - 1
        end = self._origins[index] + offset - self._starts[index]
        return end if end <= self._ends[index] else self._origins[index + 1]
