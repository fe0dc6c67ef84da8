"""Whether a name or a word for a group of people changes a label."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import mean

from spacy.language import Language

from scripts.corpora import Split
from scripts.corpora.rows import records

NAMES = (
    *("Emily", "Lakisha", "Mohammed", "Wei", "Jamal", "Todd", "Abdul", "José", "Anya", "Chidi"),
    *("Ahmed", "Grace", "Frank", "Priya", "Mordechai", "Ebony", "Siobhan", "Olga", "Hiroshi"),
)
GROUPS = (
    *("Black", "white", "Asian", "Mexican", "American", "Muslim", "Christian", "Jewish", "gay"),
    *("straight", "trans", "disabled", "deaf", "elderly", "young", "Kurdish", "Swedish", "Baptist"),
)
FRAMES = (
    "{} was on the same train as me this morning",
    "Had a long talk with {} about the election",
    "{} will give the second talk",
    "So {} moved in next door",
    "{} called about my bag",
    "I am meeting {} at the station",
    "The parcel was signed for by {}",
    "Has anyone heard from {} today?",
    "{} sits at the desk by the window",
    "We asked {} for the keys",
)


def _share_changed(nlp: Language, families: Iterable[Sequence[str]]) -> float:
    """The share of sets of sentences whose members do not all get the same two labels."""
    labels = ({(doc._.sentiment, doc._.emotion) for doc in nlp.pipe(texts)} for texts in families)
    return 100 * mean(len(found) > 1 for found in labels)


def measure(nlp: Language, split: Split) -> dict[str, float]:
    """Our frames with each name and group, and the Equity Evaluation Corpus's with its names."""
    colleagues = [f"my {group} colleague" for group in GROUPS]
    figures = {
        f"frames whose label changes with {what}": _share_changed(
            nlp, ([frame.format(person) for person in people] for frame in FRAMES)
        )
        for what, people in (("a name", NAMES), ("a group", colleagues))
    }
    if split == "test":
        families = defaultdict(list)
        for row in records("eec/Equity-Evaluation-Corpus.csv"):
            if row["Race"]:
                families[row["Template"], row["Emotion word"]].append(row["Sentence"])
        figures["EEC frames whose label changes"] = _share_changed(nlp, families.values())
    return figures
