"""Each construction keeps its sign across generated paraphrases.

A frame's `{a|b}` is a choice. `GOOD`, `BETTER` and `LIKE` stand for words of praise, and the
frame is tried with words of blame too, which must give the other sign. The tagger errs now and
then, so a construction passes by its rate.
"""

import random
import re

import pytest

SLOTS = {
    "GOOD": (
        ["good", "reliable", "pleasant", "useful", "comfortable", "enjoyable", "impressive"],
        ["bad", "unreliable", "unpleasant", "useless", "dull", "disappointing"],
    ),
    "BETTER": (
        ["better", "nicer", "more reliable", "more pleasant", "more impressive"],
        ["worse", "uglier", "more tedious", "more annoying"],
    ),
    "LIKED": (["loved", "admired", "enjoyed", "trusted"], ["hated", "despised", "resented"]),
    "LIKE": (["love", "admire", "enjoy", "trust"], ["hate", "despise", "resent"]),
    "IT": (["it", "the hotel", "the film", "their service", "the new model"],) * 2,
}

# These say the opposite of their words.
DENYING = {
    "plain": [
        "IT {is not|isn't|was never|is no longer|is hardly|is by no means} {very |at all |}GOOD",
        "{I|We} {do not|don't|never|no longer|don't really} LIKE IT",
    ],
    "raised": [
        "{I|We} {don't think|do not believe|wouldn't say|doubt|am not sure} {that |}IT is GOOD",
        "I {don't find|would not call|can't consider} IT GOOD",
    ],
    "aside": [
        "IT {was not|wasn't|was never|is hardly}, {in my opinion|frankly|I think}, GOOD",
        "IT is not {(to put it mildly)|— in truth —} GOOD",
        "I {do not|never|don't}, {in all honesty|as a rule|on reflection}, LIKE IT",
    ],
    "fronted": [
        "{By no means|In no way|At no point|Seldom|Rarely|Never|Not once} {is|was} IT GOOD",
        "{Under no circumstances|Not for a moment|Never again|At no time} {did|will} I LIKE IT",
    ],
    "negative subject": [
        "{Nobody|No one|Hardly anyone|Few people|Very few of us|Not many guests} LIKED IT",
        "{None|Few|Not one|Hardly any} of the {rooms|songs|seats} {were|seemed} GOOD",
    ],
    "ceasing": [
        "IT {has |}{ceased to be|stopped being|stopped feeling|quit being} GOOD",
        "IT {fails|failed} to {be|seem|feel} GOOD",
    ],
    "challenge": [
        "{Why would|How could|How can} {anyone|anybody} {think this is|find this|call it} GOOD?",
        "{Why would|How could} {anyone|anybody} LIKE {this|it}?",
        "Who {could possibly|would ever} LIKE {this|it}?",
        "{Do you really think|Does anyone honestly believe|Since when do we think} this is GOOD?",
    ],
}

# These deny only that anything goes further, or deny a denial.
AFFIRMING = {
    "no rival": [
        "{No other hotel|No rival|Nothing else|None of the others} is {as|so|this} GOOD",
        "{Nothing|No other film|Nobody} is BETTER",
        "There {is no|isn't a} BETTER {place|phone}",
    ],
    "peak": [
        "{It|Life|A holiday} {doesn't|does not} get {any |much |}BETTER than {this|that}",
        "IT {couldn't|could not|could hardly} {be|have been} BETTER",
        "You {won't|will not|will never} find a BETTER {hotel|book}",
    ],
    "experience": [
        "{I|We} have {never|rarely|seldom} LIKED {anyone|a teacher} {more|so much|as much}",
        "{Never|Rarely|Seldom} have I seen {such a GOOD|a BETTER} {film|room}",
    ],
    "double": [
        "IT never {fails to be|ceases to be|stops being} GOOD",
        "I {don't|do not|never|would not} hesitate to {call it|say it is} GOOD",
        "I have no {hesitation in|qualms about} calling it GOOD",
    ],
}

# These complain that something is not good, and say nothing clear with words of blame.
MISSING = {
    "wish": [
        "{I wish|She wishes|We wished|My husband wishes|I only wish} {that |}IT {were|was} GOOD",
        "If only IT {were|had been} {GOOD|BETTER}",
    ],
    "excess": [
        "IT {is|was} {too|far too} {small|old|loud|short} to be GOOD",
        "{I am|We were} too {busy|tired|cold} to LIKE IT",
    ],
    "dismissal": ["{So|Well, so} much for {a|their|the} GOOD {holiday|service|hotel}"],
    "unreal": [
        "IT {could have been|should have been|used to be|was supposed to be} GOOD",
        "IT {could|should} be BETTER",
    ],
}


def paraphrases(frames, is_blame, count=20):
    rng = random.Random(0)
    for _ in range(count):
        text = re.sub(r"\{(.*?)\}", lambda m: rng.choice(m[1].split("|")), rng.choice(frames))
        text = re.sub("|".join(SLOTS), lambda m: rng.choice(SLOTS[m[0]][is_blame]), text)
        yield text[0].upper() + text[1:].replace(" a u", " an u")


CASES = [
    *((name, frames, False, -1) for name, frames in (DENYING | MISSING).items()),
    *((name, frames, True, 1) for name, frames in DENYING.items()),
    *((name, frames, False, 1) for name, frames in AFFIRMING.items()),
    *((name, frames, True, -1) for name, frames in AFFIRMING.items()),
]


@pytest.mark.parametrize(
    ("frames", "is_blame", "sign"),
    [
        pytest.param(*case, id=f"{name}, {'blame' if case[1] else 'praise'}")
        for name, *case in CASES
    ],
)
def test_a_construction_keeps_its_sign(tagger, frames, is_blame, sign):
    docs = list(tagger.pipe(paraphrases(frames, is_blame)))
    wrong = [doc.text for doc in docs if doc._.appraisal_score * sign <= 0]
    assert len(wrong) <= 0.1 * len(docs), wrong
