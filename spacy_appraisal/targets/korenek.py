"""The paper's own method: a clause's attitudes go to the target that its pattern picks."""

from collections.abc import Container, Iterator

from spacy_appraisal.appraisal.analysis import ATTITUDES, Clause
from spacy_appraisal.targets.collocations import Pair
from spacy_appraisal.targets.positions import ClauseWords, is_complaint, pick
from spacy_appraisal.targets.post import FAINT, AppraisedPost, Extent, Stance, Stances
from spacy_appraisal.targets.reference import is_source
from spacy_appraisal.targets.roles import Role, roles_of

_NEVER_JOINED = (Role.PRONOUN, Role.DEMONSTRATIVE, Role.LINK)


def find_by_position(post: AppraisedPost, collocations: Container[Pair]) -> Stances:
    """One target for each clause that a pattern matches; "wow" alone has none."""
    marks = post.marks
    # S2: who is retweeted or credited is not talked about.
    roles = [
        Role.STOP if role is Role.MENTION and is_source(post, word) else role
        for word, role in enumerate(roles_of(post.words, post.tags))
    ]
    stances: Stances = {}
    for clause, indices in _marks_by_clause(post):
        words = ClauseWords(roles, post.words.forms, clause)
        picked = pick(words)
        word = picked.word if picked else None
        pattern = picked.pattern if picked else ""
        if word is None:
            # S4: a link is peripheral unless the clause has nothing else to be about.
            word, pattern = next(iter(words.all({Role.LINK})), None), "S4"
            if word is None:
                continue
        stance = Stance("S3" if clause.mood == "condition" else pattern)
        stances[_joined(post, words, word, collocations)] = stance
        if picked and picked.second is not None:
            stances[_joined(post, words, picked.second, collocations)] = Stance(pattern)
        complaint = pattern == "P1" and is_complaint(words, [marks[i] for i in indices])
        if clause.mood != "condition" and (pattern != "P1" or complaint):
            stance.marks = tuple(index for index in indices if marks[index].label in ATTITUDES)
            stance.score = sum(marks[index].score for index in stance.marks)
        if complaint:
            stance.score = -abs(stance.score) or -FAINT
    return stances


def _marks_by_clause(post: AppraisedPost) -> Iterator[tuple[Clause, range]]:
    end = 0
    for clause in post.clauses:
        start = end
        while end < len(post.marks) and post.marks[end].start < clause.end:
            end += 1
        yield clause, range(start, end)


def _joined(
    post: AppraisedPost, words: ClauseWords, word: int, collocations: Container[Pair]
) -> Extent:
    """The word with its neighbours of high PMI, and the rest of its hashtag."""

    def joins(first: int) -> bool:
        pair = post.words.forms[first], post.tags.lemmas[first + 1]
        return pair in collocations or post.words.starts[first] == post.words.starts[first + 1]

    start, end = word, word + 1
    if words.roles[word] not in _NEVER_JOINED:
        while start > words.clause.start and joins(start - 1):
            start -= 1
        while end < words.clause.end and joins(end - 1):
            end += 1
    return start, end
