"""Print the corpus figures of every stage."""

from pathlib import Path
from typing import cast

import spacy
import srsly
import typer

import spacy_appraisal
from scripts.corpora import Split
from scripts.measures import appraisal, behaviour, classifier, names, targets, text, themes

STAGES = {
    "text": text,
    "appraisal": appraisal,
    "targets": targets,
    "classifier": classifier,
    "names": names,
    "themes": themes,
    "pipeline": behaviour,
}


def main(split: str = "test", model: str | None = None, output: Path | None = None) -> None:
    """Measure the packaged pipeline, or MODEL, on the test or dev splits."""
    if split not in ("dev", "test"):
        raise typer.BadParameter("must be dev or test", param_hint="--split")
    nlp = spacy.load(model) if model else spacy_appraisal.load()
    figures = {}
    for stage, measures in STAGES.items():
        figures[stage] = measures.measure(nlp, cast(Split, split))
        for name, figure in figures[stage].items():
            print(f"{stage:12}{name:48}{figure:6.1f}", flush=True)
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        srsly.write_json(output, figures)


if __name__ == "__main__":
    typer.run(main)
