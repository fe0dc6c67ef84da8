"""The text of a Word document as it reads with its tracked changes accepted.

python-docx's own `text` leaves out insertions, content controls, text boxes and notes.
"""

import zlib
from collections.abc import Iterator
from typing import Any
from zipfile import BadZipFile

import docx
from docx.oxml import parse_xml

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.source import Source

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Newer features, such as emoji and text boxes, come as a `Choice` and again as a plain fallback.
_CHOICE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Choice"
_UNREAD = {_CHOICE, *(_W + name for name in ("del", "moveFrom", "pPr", "rPr"))}
_CHARACTERS = {
    f"{_W}tab": "\t",
    f"{_W}ptab": "\t",
    f"{_W}br": "\n",
    f"{_W}cr": "\n",
    f"{_W}noBreakHyphen": "-",
}
_PARAGRAPH_END = "\0"


def word_text(source: Source) -> str:
    """The paragraphs of the body with its tables, then of the notes, then of any text boxes."""
    try:
        with source.open() as file:
            document = docx.Document(file)
        stories = [document.element]
        for link in document.part.rels.values():
            if link.reltype.endswith(("/footnotes", "/endnotes")):
                notes = parse_xml(link.target_part.blob)
                # The other types are the lines and notices that Word puts round the notes.
                stories += [note for note in notes if note.get(_W + "type", "normal") == "normal"]
    # lxml's error for damaged XML is a SyntaxError.
    except (BadZipFile, KeyError, ValueError, SyntaxError, zlib.error):
        raise AppraisalError(f"{source.name} is damaged, locked, or not a Word document.") from None
    text = _PARAGRAPH_END.join("".join(_pieces(story, stories)) for story in stories)
    return "\n\n".join(each for each in text.split(_PARAGRAPH_END) if each.strip())


def _pieces(parent: Any, stories: list[Any]) -> Iterator[str]:
    """The text below an element. A text box would cut its sentence, so it joins the stories."""
    for element in parent:
        if element.tag == _W + "t":
            # A note's number that was typed by hand is no part of the word before it.
            is_raised = _setting(parent, "rPr", "vertAlign") == "superscript"
            text = element.text or ""
            yield " " + text if is_raised and text[:1].isdigit() else text
        elif element.tag in _CHARACTERS:
            yield _CHARACTERS[element.tag]
        elif element.tag == _W + "txbxContent":
            stories.append(element)
        elif element.tag not in _UNREAD and not _is_hidden_or_contents(element):
            yield from _pieces(element, stories)
            if element.tag == _W + "p" and not _runs_on(element):
                yield _PARAGRAPH_END


def _is_hidden_or_contents(element: Any) -> bool:
    if element.tag == _W + "sdt":
        return _setting(element, "sdtPr", "docPartObj", "docPartGallery") == "Table of Contents"
    return _setting(element, "rPr", "vanish") in ("true", "on", "1")


def _runs_on(paragraph: Any) -> bool:
    """Whether a tracked change has removed the paragraph's end."""
    return any(_setting(paragraph, "pPr", "rPr", change) for change in ("del", "moveFrom"))


def _setting(element: Any, *path: str) -> str | None:
    """The value of a property, which is true if it gives none; None if it is not there."""
    found = element.find("/".join(_W + name for name in path))
    return None if found is None else found.get(_W + "val", "true")
