"""A user's lexicons for a pipeline that is already built.

Workers get the entries and not the files, which a cluster's machines may not have.
"""

from collections.abc import Iterable
from pathlib import Path

from spacy.language import Language

from spacy_appraisal.appraisal.component import AppraisalTagger
from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.appraisal.lexicon import Lexicon, revise
from spacy_appraisal.appraisal.lexicon_files import read_entries, with_standard_spellings
from spacy_appraisal.errors import AppraisalError

OwnWords = tuple[tuple[Entry, ...], ...]
"""The entries of each file, which override those of the files before it."""


def read_own_words(files: Iterable[Path]) -> OwnWords:
    """The entries in lexicon files."""
    return tuple(tuple(with_standard_spellings(read_entries(file))) for file in files)


def with_own_words(nlp: Language, words: OwnWords) -> Language:
    """Apply the entries to the pipeline's lexicon, and return the pipeline."""
    taggers = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, AppraisalTagger)]
    if words and not taggers:
        raise AppraisalError("A lexicon needs a pipeline with appraisal_tagger.")
    for tagger in taggers:
        for changes in words:
            tagger.lexicon = Lexicon(revise(tagger.lexicon.entries, changes))
    return nlp
