"""Korenek and Šimko's nine features (their Table 3)."""

from collections import Counter
from itertools import pairwise

from spacy_appraisal.features.post import CountedWords
from spacy_appraisal.targets.found import targets_of
from spacy_appraisal.text import words as kinds

# From the calmest to the most excited, which makes one ordered feature of them.
_MAIN_MARKS = ",.?!"


def microblog(post: CountedWords) -> dict[str, float]:
    """The eight features of a post's form."""
    written = [word for word in post.words if word.written]
    counts = Counter(word.kind for word in written)
    plain = [word for word in written if word.kind == kinds.WORD]
    return {
        "hashtags": counts[kinds.HASHTAG],
        "emoticons": counts[kinds.EMOTICON] + counts[kinds.EMOJI],
        "mentions": counts[kinds.MENTION],
        "is_retweet": _is_retweet(post),
        "urls": counts[kinds.URL],
        "slang_share": sum(bool(word.style & kinds.SLANG) for word in plain) / max(1, len(plain)),
        "capitalised_words": sum(word.written != word.written.lower() for word in plain),
        "main_punctuation": _main_punctuation(post),
    }


def target_score(post: CountedWords) -> dict[str, float]:
    """The paper's appraisal score: the sum of the targets' scores."""
    positions = {word.position for word in post.words}
    scores = (target.score for target in targets_of(post.doc) if target.start in positions)
    return {"target_score": sum(scores)}


def post_score(post: CountedWords) -> dict[str, float]:
    """The score without targets: every attitude counts, whatever it is about."""
    return {"post_score": sum(word.score for word in post.words)}


def _is_retweet(post: CountedWords) -> bool:
    """Whether a post forwards another, with or without a comment: "so true RT @ann: ..."."""
    return any(
        word.written.lower() == "rt" and following.kind == kinds.MENTION
        for word, following in pairwise(post.words)
    )


def _main_punctuation(post: CountedWords) -> int:
    """The commonest mark, the stronger in a tie: 1 to 4 for `,` `.` `?` `!`, and 0 for none."""
    marks = "".join(word.form for word in post.words if word.kind == kinds.PUNCT)
    marks = marks.replace("...", ".")
    count, code = max((marks.count(mark), code) for code, mark in enumerate(_MAIN_MARKS, 1))
    return code if count else 0
