"""The paper's own method: a clause's attitudes go to the target that its pattern picks."""

from collections.abc import Container, Iterator

from spacy_appraisal.appraisal.analysis import ATTITUDES, Clause
from spacy_appraisal.targets.collocations import Pair
from spacy_appraisal.targets.corrections import drop_sources
from spacy_appraisal.targets.positions import is_complaint, pick
from spacy_appraisal.targets.post import FAINT, Opinion, Opinions, Post
from spacy_appraisal.targets.sketch import Extent
from spacy_appraisal.targets.symbols import symbols_of


def find_by_position(post: Post, collocations: Container[Pair]) -> Opinions:
    """One target for each clause that a pattern matches; "wow" alone has none."""
    words, tags, marks, _ = post
    letters = list(symbols_of(words, tags) + ".")
    drop_sources(letters, words.forms)
    symbols = "".join(letters)
    opinions: Opinions = {}
    for clause, indices in _marks_by_clause(post):
        picked = pick(symbols, words.forms, clause)
        word = picked.word if picked else None
        pattern = picked.pattern if picked else ""
        if word is None:
            # S4: a link is peripheral unless the clause has nothing else to be about.
            word, pattern = symbols.find("U", clause.start, clause.end), "S4"
            if word < 0:
                continue
        opinion = Opinion("S3" if clause.mood == "condition" else pattern)
        opinions[_joined(post, symbols, word, clause, collocations)] = opinion
        if picked and picked.second is not None:
            opinions[_joined(post, symbols, picked.second, clause, collocations)] = Opinion(pattern)
        complaint = pattern == "P1" and is_complaint(symbols, clause, [marks[i] for i in indices])
        if clause.mood != "condition" and (pattern != "P1" or complaint):
            opinion.marks = [index for index in indices if marks[index].label in ATTITUDES]
            opinion.score = sum(marks[index].score for index in opinion.marks)
        if complaint:
            opinion.score = -abs(opinion.score) or -FAINT
    return opinions


def _marks_by_clause(post: Post) -> Iterator[tuple[Clause, range]]:
    end = 0
    for clause in post.clauses:
        start = end
        while end < len(post.marks) and post.marks[end].start < clause.end:
            end += 1
        yield clause, range(start, end)


def _joined(
    post: Post, symbols: str, word: int, clause: Clause, collocations: Container[Pair]
) -> Extent:
    """The word with its neighbours of high PMI, and the rest of its hashtag."""

    def joins(first: int) -> bool:
        pair = post.words.forms[first], post.tags.lemmas[first + 1]
        return pair in collocations or post.words.starts[first] == post.words.starts[first + 1]

    start, end = word, word + 1
    if symbols[word] not in "pzU":
        while start > clause.start and joins(start - 1):
            start -= 1
        while end < clause.end and joins(end - 1):
            end += 1
    return start, end
