"""One text and its spans as UIMA CAS XMI, the format that INCEpTION imports and exports.

UIMA counts offsets in UTF-16 units, so an emoji is two. dkpro-cassis converts them both ways.
"""

import io
import re
import warnings
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from types import ModuleType
from typing import Any, NamedTuple

from spacy_appraisal.core.overlap import Extent
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.annotations import AnnotatedText
from spacy_appraisal.study.scheme import CATEGORIES_OF, LABEL_OF

LAYER = "webanno.custom.Appraisal"
TYPE_SYSTEM_FILE = "TypeSystem.xml"

_TOKEN = "de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token"
_SENTENCE = "de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence"
_DESCRIPTIONS = {
    "label": ", ".join(CATEGORIES_OF),
    "category": ", ".join(LABEL_OF),
    "subtype": "The category's finer type, such as misery",
    "polarity": "positive or negative",
    "source": "Who holds a reported attitude; empty for the writer",
    "realisation": "inscribed or invoked",
    "original": "The category before correction. Leave it as it is",
}
# INCEpTION reserves the feature name "type".
_COLUMNS = {feature: feature for feature in _DESCRIPTIONS} | {"subtype": "type"}
# What XML 1.0 cannot hold, and the byte-order mark, which INCEpTION's checks refuse.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff\ufeff]")


class CasSpans(NamedTuple):
    """A CAS's text, and each span's offsets with its features under the concordance's names."""

    text: str
    spans: list[tuple[Extent, dict[str, str]]]


def xml_text(text: str) -> str:
    """The text with a space for each character that a CAS cannot have. Offsets stay."""
    return _NOT_XML.sub(" ", text)


def type_system_xml() -> bytes:
    """The description of the layer, for a project's settings."""
    return _type_system().to_xml().encode("utf-8")


def write_cas(text: AnnotatedText) -> bytes:
    """The XMI of a text from `annotated_in_full`, with its tokens, sentences and spans."""
    types = _type_system()
    content = xml_text(text.text)
    cas = _cassis().Cas(types, sofa_string=content, sofa_mime="text/plain")
    tokens = [
        extent
        for token in zip(text.starts, text.ends, strict=True)
        if (extent := trimmed(content, token))
    ]
    for name, extents in ((_TOKEN, tokens), (_SENTENCE, _sentences(tokens, text))):
        make = types.get_type(name)
        cas.add_all(make(begin=start, end=end) for start, end in extents)
    make = types.get_type(LAYER)
    for span in text.annotations:
        cells = span._asdict() | {"original": span.category or span.label}
        features = {name: xml_text(cells[column]) or None for name, column in _COLUMNS.items()}
        if extent := trimmed(content, span.extent):
            cas.add(make(begin=extent[0], end=extent[1], **features))
    return cas.to_xmi().encode("utf-8")


def read_cas(name: str, xmi: bytes, type_system: bytes | None) -> CasSpans:
    """The spans in an XMI file, given the description of its types if it came with one."""
    cassis = _cassis()
    try:
        with warnings.catch_warnings():
            # It warns of each annotation of a layer that it has no description of.
            warnings.simplefilter("ignore")
            types = _type_system() if type_system is None else _loaded_type_system(type_system)
            cas = cassis.load_cas_from_xmi(io.BytesIO(xmi), types, lenient=True)
    # lxml raises a SyntaxError; cassis raises the others for well-formed XML that is no CAS.
    except (SyntaxError, LookupError, RuntimeError, TypeError, ValueError) as error:
        raise AppraisalError(
            f"{name} is not UIMA CAS XMI (XML 1.0), or lacks its own {TYPE_SYSTEM_FILE}: {error}"
        ) from None
    if cas.sofa_string is None:
        raise AppraisalError(f"{name} is not UIMA CAS XMI: it holds no text.")
    if not types.contains_type(LAYER):
        raise AppraisalError(
            f"{name} has no layer {LAYER}. Import {TYPE_SYSTEM_FILE} into the project's layers "
            "before the documents."
        )
    spans = [
        (
            (span.begin or 0, span.end or 0),
            {column: (getattr(span, f, None) or "").strip() for f, column in _COLUMNS.items()},
        )
        for span in cas.select(LAYER)
    ]
    return CasSpans(cas.sofa_string, sorted(spans, key=lambda span: span[0]))


def trimmed(text: str, extent: Extent) -> Extent | None:
    """The extent without white space at its ends; None if it has nothing else."""
    covered = text[extent[0] : extent[1]]
    start = extent[0] + len(covered) - len(covered.lstrip())
    return (start, start + len(covered.strip())) if covered.strip() else None


def _sentences(tokens: list[Extent], text: AnnotatedText) -> Iterator[Extent]:
    """Sentences that start and end with a token and hold them all, as INCEpTION requires."""
    firsts = {bisect_left(tokens, (start, 0)) for start in text.sentence_starts}
    for first, following in pairwise(sorted({0, *firsts, len(tokens)})):
        yield tokens[first][0], tokens[following - 1][1]


@cache
def _type_system() -> Any:
    types = _cassis().TypeSystem()
    types.create_type(_TOKEN)
    types.create_type(_SENTENCE)
    layer = types.create_type(LAYER, description="Martin and White's appraisal")
    for feature, description in _DESCRIPTIONS.items():
        types.create_feature(layer, feature, "uima.cas.String", description=description)
    return types


@lru_cache(maxsize=1)
def _loaded_type_system(xml: bytes) -> Any:
    """Each document of an export comes with the same long description."""
    return _cassis().load_typesystem(io.BytesIO(xml))


def _cassis() -> ModuleType:
    try:
        import cassis
    except ImportError:
        raise AppraisalError(
            "UIMA CAS files need dkpro-cassis: install spacy-appraisal[inception]."
        ) from None
    return cassis
