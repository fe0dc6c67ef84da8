import csv
import json

import pytest
import spacy

import spacy_appraisal

LEXICON = """term,category,type,value
brave,tenacity,,3
corrupt,propriety,,-4
fine,reaction,quality,2
grim,reaction,impact,-2
glad,happiness,cheer,2
😡,satisfaction,displeasure,-3
not,deny,,-1
very,force,intensification,1.3
"""
TEXTS = {
    "early/a.txt": "The nurse was very brave. She paid the fine.\n\nIt was a grim day 😡 and I’m "
    "not glad. The hall was shabby, and the food was fine.",
    "early/b.txt": "Critics say the mayor is corrupt. His office is shabby.",
    "late/c.txt": "We are glad that the nurse was brave and that the doctor was brave.",
}


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """A pipeline that knows only a few words, so that its spans are certain."""
    folder = tmp_path_factory.mktemp("study")
    (folder / "words.csv").write_text(LEXICON, encoding="utf-8")
    settings = {"lexicon": str(folder / "words.csv"), "use_packaged_lexicon": False}
    nlp = spacy.blank("en", config={"nlp": spacy_appraisal.load().config["nlp"] | {"pipeline": []}})
    nlp.add_pipe("slang_normalizer")
    nlp.add_pipe("post_tagger")
    nlp.add_pipe("appraisal_tagger", config=settings)
    nlp.to_disk(folder / "model")
    return folder / "model"


class Project:
    """A folder of texts, and the commands that a person runs on it."""

    def __init__(self, run, model, folder):
        self._run, self.model, self.folder = run, model, folder
        self.inputs = folder / "texts"
        for name, text in TEXTS.items():
            self.write(name, text)

    def write(self, name, text):
        (self.inputs / name).parent.mkdir(parents=True, exist_ok=True)
        (self.inputs / name).write_text(text, encoding="utf-8")

    def use_table(self, rows):
        self.inputs = self.save(rows, "posts.csv")

    def run(self, command, *options):
        model = ("--model", self.model) if self.model else ()
        return self._run(command, self.inputs, *model, *options)

    def rows(self, command, *options):
        result = self.run(command, "-o", "-", *options)
        assert result.status == 0, result.err
        return [json.loads(line) for line in result.out.splitlines()]

    def error(self, command, *options):
        result = self.run(command, *options)
        assert result.status == 1 and not result.out
        return result.err

    def sheet(self, *options):
        """The concordance's rows as a CSV file has them."""
        assert self.run("concordance", "-o", self.folder / "spans.csv", *options).status == 0
        with (self.folder / "spans.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def save(self, rows, name="corrected.csv", **dialect):
        with (self.folder / name).open("w", encoding="utf-8", newline="") as file:
            names = dict.fromkeys(name for row in rows for name in row)
            writer = csv.DictWriter(file, list(names), **dialect)
            writer.writeheader()
            writer.writerows(rows)
        return self.folder / name

    def corrected(self, rows, *options):
        """The concordance that these rows give."""
        return self.rows("concordance", "--corrected", self.save(rows), *options)

    @staticmethod
    def find(rows, words, which=0):
        return [row for row in rows if row.get("span") == words][which]


@pytest.fixture
def project(run, model, tmp_path):
    return Project(run, model, tmp_path)
