"""Compiles the modules that handle every word, where that is possible: see docs/speed.md."""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

COMPILED = {
    "core": "storage places",
    "text": "scanner normalizer reader hashtags spelling forms contexts language lexemes words",
    "model": "word_rows runs readings",
    "tagging": "tagger tags lemmas sentences tokens",
    "appraisal": """analysis clauses comparison contexts engagement evaluated extensions
        graduation groups lexicon matching modality mood names negation parts_of_speech phrases
        questions reports scope scoring senses sources wording""",
    "targets": "post findings leanings learned boundaries reference evidence naming extensions",
    "patterns": "vectors exact subsequences",
    "classifier": "verdicts extensions",
}


# The build sees no other package, so it compiles the same code wherever it runs.
OPTIONS = "--config-file= --no-site-packages --ignore-missing-imports --follow-imports=silent"


def extensions() -> list[Extension]:
    """Nothing for the steps that only gather metadata or sources."""
    builds = {"egg_info", "dist_info", "sdist"}.isdisjoint(sys.argv)
    if not builds or os.environ.get("SPACY_APPRAISAL_COMPILE") == "0":
        return []
    from mypyc.build import mypycify

    paths = [
        f"spacy_appraisal/{folder}/{name}.py"
        for folder, names in COMPILED.items()
        for name in names.split()
    ]
    return mypycify(
        [*OPTIONS.split(), *paths],
        opt_level="1",
        debug_level="0",
        group_name="spacy_appraisal",
    )


class AllOrNothing(build_ext):
    """The modules call each other directly, so either all are compiled or all stay Python."""

    def build_extensions(self) -> None:
        try:
            super().build_extensions()
        except (BaseError, CCompilerError) as error:
            self.warn(f"spacy_appraisal is installed as plain Python, which is slower: {error}")
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
