"""How well the pipeline finds what opinions are about, and the sentiment towards it."""

from collections.abc import Iterable, Sequence
from statistics import mean

from sklearn.metrics import f1_score, recall_score
from spacy.language import Language
from spacy.tokens import Doc

from scripts.corpora import Marked, Row, Split, read

SPANS = ("laptops", "restaurants", "dmaste", "memd", "opener")
TOWARDS = ("laptops", "restaurants", "mams", "dong", "tombert", "newsmtsc")
OPPOSED = ("laptops", "restaurants", "mams", "memd")
# These domains of dmaste have no training file.
_UNSEEN_DOMAINS = ("book", "grocery", "pet", "toy")
_POLAR = ("positive", "negative")

Analysed = Sequence[tuple[Doc, Row]]


def analysed(nlp: Language, corpus: str, split: Split) -> Analysed:
    """Each row of a split with its Doc."""
    return list(nlp.pipe(((row.text, row) for row in read(corpus, split)), as_tuples=True))


def opinionated(doc: Doc) -> list[Marked]:
    """The Doc's targets that are not neutral."""
    found = (Marked(s.start_char, s.end_char, s._.target.sentiment) for s in doc.spans["targets"])
    return [target for target in found if target.sentiment in _POLAR]


def _overlaps(target: Marked, others: Iterable[Marked], sentiment: str) -> bool:
    return any(
        other.sentiment == sentiment and other.start < target.end and target.start < other.end
        for other in others
    )


def span_f1(pairs: Analysed) -> float:
    """The F1 of non-neutral targets that overlap a gold one of the same sentiment.

    A target that has two sentiments in the gold data is left out.
    """
    precise, recalled = [], []
    for doc, row in pairs:
        found = [target for target in opinionated(doc) if not _overlaps(target, row.targets, "")]
        precise += [_overlaps(target, row.targets, target.sentiment) for target in found]
        recalled += [_overlaps(t, found, t.sentiment) for t in row.targets if t.sentiment in _POLAR]
    precision, recall = mean(precise), mean(recalled)
    return 200 * precision * recall / (precision + recall)


def _asked(doc: Doc, name: str) -> str:
    has_word = any(map(str.isalnum, name))
    return (has_word and doc._.sentiment_towards(name)) or "neutral"


def towards_recall(pairs: Analysed, labels: Sequence[str]) -> float:
    """The macro-recall of `sentiment_towards` for each gold target with such a label."""
    answers = [
        (sentiment, _asked(doc, row.text[start:end]))
        for doc, row in pairs
        for start, end, sentiment in row.targets
        if sentiment in labels
    ]
    return 100 * recall_score(*zip(*answers, strict=True), labels=labels, average="macro")


def _has_both_signs(row: Row) -> bool:
    return set(_POLAR) <= {target.sentiment for target in row.targets}


def _topic_answers(pairs: Analysed) -> tuple[list[str], list[str]]:
    return [row.label for _, row in pairs], [_asked(doc, row.topic) for doc, row in pairs]


def holds_topic(doc: Doc, topic: str) -> bool:
    """Whether the text of one of the Doc's targets holds the topic."""
    return any(topic.lower() in span.text.lower() for span in doc.spans["targets"])


def _with_mean(name: str, parts: dict[str, float]) -> dict[str, float]:
    return {name: mean(parts.values())} | {f"{name}, {part}": x for part, x in parts.items()}


def marked_figures(nlp: Language, split: Split) -> dict[str, float]:
    """The figures on the corpora that mark targets or topics."""
    pairs = {corpus: analysed(nlp, corpus, split) for corpus in {*SPANS, *TOWARDS, *OPPOSED}}
    unseen = [pair for pair in pairs["dmaste"] if pair[1].topic in _UNSEEN_DOMAINS]
    towards = {corpus: towards_recall(pairs[corpus], (*_POLAR, "neutral")) for corpus in TOWARDS}
    opposed = [pair for corpus in OPPOSED for pair in pairs[corpus] if _has_both_signs(pair[1])]
    topics = _topic_answers(analysed(nlp, "semeval2017_c", split))
    return {
        **_with_mean("target spans", {corpus: span_f1(pairs[corpus]) for corpus in SPANS}),
        "target spans, unseen domains of dmaste": span_f1(unseen),
        **_with_mean("towards", towards),
        "opposed": towards_recall(opposed, _POLAR),
        "topic sentiment": 100 * recall_score(*topics, average="macro"),
    }


def _share_with(sentiment: str, docs: Iterable[Doc]) -> float:
    return 100 * mean(any(t.sentiment == sentiment for t in opinionated(doc)) for doc in docs)


def measure(nlp: Language, split: Split) -> dict[str, float]:
    """The target measures, in percent but for the count. Sanders has a test split only."""
    figures = marked_figures(nlp, split)
    complaints = (d for d, row in analysed(nlp, "complaints", split) if row.label == "complaint")
    figures["complaints with a negative target"] = _share_with("negative", complaints)
    posts = (doc for corpus in ("isarcasm", "ghosh") for doc, _ in analysed(nlp, corpus, split))
    sarcastic = (doc for doc in posts if doc._.emotion == "sarcasm")
    figures["sarcastic posts with a positive target"] = _share_with("positive", sarcastic)
    if pairs := analysed(nlp, "sanders", split):
        figures["brand sentiment"] = 100 * f1_score(*_topic_answers(pairs), average="macro")
        figures["topic found"] = 100 * mean(holds_topic(doc, row.topic) for doc, row in pairs)
        figures["targets a post"] = mean(len(doc.spans["targets"]) for doc, _ in pairs)
    return figures
