"""A pipeline that knows a user's words, for commands whose workers load it from a folder."""

from collections.abc import Sequence
from pathlib import Path

from spacy_appraisal.analysis.models import load_model
from spacy_appraisal.appraisal.component import AppraisalTagger
from spacy_appraisal.appraisal.lexicon import Lexicon, revise
from spacy_appraisal.appraisal.lexicon_files import read_entries, with_standard_spellings
from spacy_appraisal.errors import AppraisalError


def save_with_lexicons(model: str | None, files: Sequence[Path], folder: Path) -> None:
    """Save a pipeline, or the packaged one, with these files applied to its lexicon."""
    nlp = load_model(model)
    taggers = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, AppraisalTagger)]
    if not taggers:
        raise AppraisalError("A lexicon needs a pipeline with appraisal_tagger.")
    for tagger in taggers:
        for file in files:
            changes = with_standard_spellings(read_entries(file))
            tagger.lexicon = Lexicon(revise(tagger.lexicon.entries, changes))
    nlp.to_disk(folder)
