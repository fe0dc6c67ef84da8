"""`spacy-appraisal export`: texts and their spans for INCEpTION, or for `spacy evaluate`."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_appraisal.cli import options
from spacy_appraisal.cli.study import Spans, open_study
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.corpus import Document
from spacy_appraisal.study.gold import gold_docs
from spacy_appraisal.study.inception import write_project
from spacy_appraisal.study.scheme import Selection
from spacy_appraisal.tables.output import open_output
from spacy_appraisal.tables.source import STANDARD_STREAM


@options.grouped
def export(
    files: options.Inputs,
    spans: Spans,
    reading: options.Reading,
    pipeline: options.Pipeline,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", help="A new folder, for UIMA CAS XMI files; or a .spacy file."
        ),
    ],
    blank: Annotated[
        bool, typer.Option("--blank", help="Leave the spans out, to annotate from the start.")
    ] = False,
    quiet: options.Quiet = False,
) -> None:
    """Write the texts with their spans as UIMA CAS for INCEpTION, or as spaCy's gold data."""
    with ExitStack() as stack:
        if is_docbin := output.suffix == ".spacy":
            file = stack.enter_context(
                open_output(output, [*files, *spans.inputs(), *pipeline.inputs])
            )
        else:
            folder = stack.enter_context(_new_folder(output))
        study = stack.enter_context(open_study(files, reading, pipeline, spans))
        documents = study.documents(quiet=quiet, in_full=not is_docbin)
        if blank:
            documents = (document.with_spans(()) for document in documents)
        if is_docbin:
            count = _write_gold(file, documents, study.selection)
        else:
            count = write_project(folder, documents)
    if not quiet:
        study.summarise(f"Wrote {count:,} texts to {output}.")


def _write_gold(file: IO[bytes], documents: Iterable[Document], selection: Selection) -> int:
    docs, vocab, count = DocBin(["ORTH"]), Vocab(), 0
    for document in documents:
        count += 1
        for doc in gold_docs(vocab, document.content, selection):
            docs.add(doc)
    file.write(docs.to_bytes())
    return count


@contextmanager
def _new_folder(path: Path) -> Iterator[Path]:
    """A folder that takes the path when the block ends well. Files there could be corrections."""
    if path == STANDARD_STREAM or path.suffix.lower() in (".xmi", ".zip", ".csv", ".xlsx"):
        raise AppraisalError(f"{path} is no name for a folder, and does not end with .spacy.")
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise AppraisalError(f"{path} exists already. Name a new or empty folder.")
    parent = path.resolve().parent
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=parent) as draft:
        yield Path(draft)
        path.mkdir(exist_ok=True)
        for file in Path(draft).iterdir():
            file.rename(path / file.name)
