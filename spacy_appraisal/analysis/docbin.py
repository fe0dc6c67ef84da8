"""Writing analysed Docs as a DocBin."""

import json
from collections.abc import Iterable, Sequence
from typing import IO, Any

import srsly
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_appraisal.analysis.posts import Post
from spacy_appraisal.analysis.results import SKIPPED, Aliases, results_of
from spacy_appraisal.analysis.texts import Skipped, without_surrogates
from spacy_appraisal.tables.cells import as_json, as_text, encodable
from spacy_appraisal.tables.table import Row


def results_with_doc(doc: Doc, towards: Sequence[Aliases]) -> tuple[Row, DocBin]:
    """The results, and the Doc in a DocBin, which needs no vocabulary to leave a worker."""
    return results_of(doc, towards), DocBin(store_user_data=True, docs=[doc])


def write_docbin(file: IO[bytes], posts: Iterable[tuple[Post, Row, DocBin | Skipped]]) -> None:
    """Write a Doc for each post. `doc.user_data["row"]` is the row as JSON Lines would have it."""
    docs = DocBin(store_user_data=True)
    for post, row, part in posts:
        additions = {"row": _packable(json.loads(as_json(row)))}
        if isinstance(part, Skipped):
            additions[SKIPPED] = part.value
            part = _untokenised(post.text)
        # The rows stay out of the workers, so each joins its Doc's user data here.
        user_data = srsly.msgpack_loads(part.user_data[0], use_list=False)
        part.user_data[0] = srsly.msgpack_dumps(user_data | additions)
        docs.merge(part)
    file.write(docs.to_bytes())


def _untokenised(value: Any) -> DocBin:
    text = without_surrogates(as_text(value))
    words = [text] if text else []
    return DocBin(store_user_data=True, docs=[Doc(Vocab(), words, [False] * len(words))])


def _packable(value: Any) -> Any:
    """A JSON value without what msgpack refuses: lone surrogates and integers over 64 bits."""
    if isinstance(value, dict):
        return {encodable(key): _packable(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_packable(member) for member in value]
    if isinstance(value, str) or (isinstance(value, int) and not -(2**63) <= value < 2**64):
        return encodable(str(value))
    return value
