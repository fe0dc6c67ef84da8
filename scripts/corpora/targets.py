"""Readers of the corpora that mark targets. Each gives its texts as the corpus spells them."""

import re
from ast import literal_eval
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from xml.etree import ElementTree

import srsly

from scripts.corpora.rows import (
    Extent,
    Marked,
    Row,
    Split,
    asset,
    carved,
    fields,
    lines,
    records,
)
from spacy_appraisal.targets.post import sentiment_of

_SENTIMENTS = {"pos": "positive", "neg": "negative", "neu": "neutral"}
_TOKEN = re.compile(r"\S+")


def _row(
    text: str,
    marks: Iterable[tuple[Extent | None, str]],
    opinion_words: Iterable[Extent | None] | None = None,
) -> Row:
    """A row from each opinion's target, if it has one, and sentiment.

    Its label lists the sentiments of all its opinions.
    """
    found: dict[Extent | None, set[str]] = {}
    for extent, sentiment in marks:
        found.setdefault(extent, set()).add(_SENTIMENTS.get(sentiment[:3].lower(), ""))
    targets = sorted(
        Marked(*extent, min(sentiments) if len(sentiments) == 1 else "")
        for extent, sentiments in found.items()
        if extent
    )
    label = ",".join(sorted(set().union(*found.values())))
    words = None if opinion_words is None else tuple(sorted(set(filter(None, opinion_words))))
    return Row(text, label, targets=tuple(targets), opinion_words=words)


def _tokens(text: str, first: int, last: int) -> Extent | None:
    tokens = [match.span() for match in _TOKEN.finditer(text)]
    return (tokens[first][0], tokens[last][1]) if 0 <= first <= last < len(tokens) else None


def find(text: str, name: str) -> Extent | None:
    """Where a name first stands, in any case and with or without its spaces."""
    pattern = r"\s*".join(map(re.escape, name.split()))
    match = re.search(rf"(?<!\w)[@#]?{pattern}\w?\b", text, re.IGNORECASE) if name else None
    return match.span() if match else None


def _merged(marks: Iterable[tuple[str, Extent | None, str]]) -> Iterator[Row]:
    """One row for each text, from a corpus that repeats a text for each of its targets."""
    by_text: dict[str, list[tuple[Extent | None, str]]] = {}
    for text, extent, sentiment in marks:
        by_text.setdefault(text, []).append((extent, sentiment))
    return (_row(text, found) for text, found in by_text.items())


def _filled(frame: str, name: str) -> tuple[str, Extent]:
    start = frame.index("$T$")
    return frame.replace("$T$", name), (start, start + len(name))


def _aspect_terms(name: str) -> Iterator[Row]:
    for sentence in ElementTree.parse(asset(name)).iter("sentence"):
        terms = [term.attrib for term in sentence.iter("aspectTerm")]
        marks = [((int(term["from"]), int(term["to"])), term["polarity"]) for term in terms]
        yield _row(sentence.findtext("text", ""), marks)


def laptops(split: Split) -> list[Row]:
    """SemEval-2014 task 4."""
    name = "Laptops_Test_Gold" if split == "test" else "Laptop_Train_v2"
    return carved(_aspect_terms(f"semeval_absa/14/laptop/{name}.xml"), split, 8)


def restaurants(split: Split) -> list[Row]:
    """SemEval-2014 task 4."""
    name = "Restaurants_Test_Gold" if split == "test" else "Restaurants_Train_v2"
    return carved(_aspect_terms(f"semeval_absa/14/rest/{name}.xml"), split, 8)


def mams(split: Split) -> Iterator[Row]:
    """Sentences whose targets differ in sentiment."""
    return _aspect_terms(f"mams/MAMS-ATSA/{'val' if split == 'dev' else split}.xml")


def _triplets(name: str) -> Iterator[Row]:
    for line in lines(name):
        text, listed = line.split("####")[:2]
        triplets = literal_eval(listed)
        marks = [(_tokens(text, target[0], target[-1]), label) for target, _, label in triplets]
        yield _row(text, marks, [_tokens(text, words[0], words[-1]) for _, words, _ in triplets])


def aste_v2(split: Split) -> Iterator[Row]:
    """Sentences of `laptops` and `restaurants`, whose development data stand for this one's."""
    for part in {"train": ("train", "dev"), "dev": (), "test": ("test",)}[split]:
        for domain in ("14lap", "14res"):
            yield from _triplets(f"aste_v2/{domain}/{part}_triplets.txt")


def dmaste(split: Split) -> Iterator[Row]:
    """Short reviews. The topic is the domain; four of the eight have no training file."""
    for path in sorted(asset("dmaste").glob(f"*/{split}.txt")):
        domain = path.parent.name
        yield from (row._replace(topic=domain) for row in _triplets(f"dmaste/{domain}/{path.name}"))


def memd(split: Split) -> Iterator[Row]:
    """Sentences of reviews. The topic is the domain."""
    for path in sorted(asset("memd").glob(f"*/{split.title()}.json")):
        for sentence in srsly.read_json(path):
            text, marks, words = sentence["raw_words"], [], []
            for opinion in sentence["quadruples"]:
                target, said = (
                    _tokens(text, opinion[part]["from"], opinion[part]["to"] - 1)
                    for part in ("aspect", "opinion")
                )
                marks.append((target, opinion["sentiment"]))
                words.append(said)
            yield _row(text, marks, words)._replace(topic=path.parent.name)


def _extents(part: Sequence[Sequence[str]]) -> list[Extent]:
    pairs = (offsets.split(":") for offsets in part[1])
    return [(int(start), int(end)) for start, end in pairs]


def opener(split: Split) -> Iterator[Row]:
    """Sentences of hotel reviews."""
    for sentence in srsly.read_json(asset(f"opener/{split}.json")):
        opinions = sentence["opinions"]
        places: list[Sequence[Extent | None]] = [_extents(o["Target"]) for o in opinions]
        pairs = zip(opinions, places, strict=True)
        marks = [(at, opinion["Polarity"]) for opinion, found in pairs for at in found or [None]]
        words = [at for opinion in opinions for at in _extents(opinion["Polar_expression"])]
        yield _row(sentence["text"], marks, words)


def oats(split: Split) -> Iterator[Row]:
    """Sentences about food, courses and hotels. The topic is the domain."""
    for path in sorted(asset("oats").glob(f"*/{split}.txt")):
        for line in lines(f"oats/{path.parent.name}/{path.name}"):
            text, _, listed = line.partition("####")
            marks = [(find(text, name), label) for name, _, label, _ in literal_eval(listed)]
            yield _row(text, marks)._replace(topic=path.parent.name)


def aware(split: Split) -> list[Row]:
    """Sentences of app reviews."""
    names = () if split == "test" else ("Productivity", "Social_Networking")
    found = [record for name in names for record in records(f"aware/AWARE_{name}.csv")]
    marks = ((r["sentence"], find(r["sentence"], r["term"]), r["sentiment"]) for r in found)
    return carved(_merged(marks), split, 12)


def dong(split: Split) -> list[Row]:
    """Tweets in lower case about well-known names."""
    cells = lines(f"dong/{'test' if split == 'test' else 'train'}.raw")
    triples = zip(cells[::3], cells[1::3], cells[2::3], strict=True)
    rows = [
        _merged([(*_filled(text, name), sentiment_of(int(value)))]) for text, name, value in triples
    ]
    return carved((row for found in rows for row in found), split, 10)


def tombert(split: Split) -> Iterator[Row]:
    """Tweets of 2015 and 2017 with their named things."""
    for year in ("twitter2015", "twitter"):
        rows = fields(f"tombert/{year}/{split}.tsv")[1:]
        marks = (
            (*_filled(text, name), sentiment_of(int(label) - 1)) for _, label, _, text, name in rows
        )
        yield from _merged(marks)


def mitchell(split: Split) -> list[Row]:
    """Tweets with their people and organisations."""
    rows = []
    for line in lines(f"mitchell/twitter1_{'test' if split == 'test' else 'train'}.txt"):
        pairs = [token.rpartition("=") for token in line.rpartition("####")[2].split()]
        text = " ".join(word for word, _, _ in pairs)
        marks = []
        for tag, group in groupby(range(len(pairs)), [tag for _, _, tag in pairs].__getitem__):
            if tag != "O":
                run = list(group)
                marks.append((_tokens(text, run[0], run[-1]), tag.removeprefix("T-")))
        rows.append(_row(text, marks))
    return carved(rows, split, 10)


def newsmtsc(split: Split) -> Iterator[Row]:
    """Sentences of news with the people in them."""
    name = {"train": "train", "dev": "devtest_mt", "test": "devtest_rw"}[split]
    for sentence in srsly.read_jsonl(asset(f"newsmtsc/{name}.jsonl")):
        marks = [
            ((t["from"], t["to"]), sentiment_of(t["polarity"] - 4)) for t in sentence["targets"]
        ]
        yield _row(sentence["sentence_normalized"], marks)


def sentfin(split: Split) -> list[Row]:
    """Financial headlines with their firms."""
    rows = []
    for record in records("sentfin/SEntFiN.csv") if split != "test" else ():
        # Names with an apostrophe leave the cell no valid literal.
        pairs = re.findall(r"[{ ]['\"](.+?)['\"]: ['\"](\w+)", record["Decisions"])
        text = record["Title"]
        rows.append(_row(text, [(find(text, name), label) for name, label in pairs]))
    return carved(rows, split, 15)
