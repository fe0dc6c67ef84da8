"""The rules and their word lists, whatever a tagger makes of the words."""

import math
import random
import re
from pathlib import Path

import pytest

from spacy_appraisal import appraisal
from spacy_appraisal.appraisal.analysis import as_mark
from spacy_appraisal.appraisal.contexts import CONTEXT_TESTS
from spacy_appraisal.appraisal.entries import CONTEXTS
from spacy_appraisal.appraisal.lexicon import packaged_lexicon
from spacy_appraisal.appraisal.scoring import analyse
from spacy_appraisal.appraisal.wording import TaggedWording
from spacy_appraisal.core.word_lists import lists_in
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.text.words import MENTION, PUNCT, WORD, Words

FILES = ["grammar", "negation", "comparison", "questions", "modality", "sources"]
WORDS = (
    "not no never nobody few so too more as than to of by that this the a i you she it who why how "
    'would could have be do say think wish call if only but and , , " " ( ) ? . - good better love '
    "hate anger angry fear claim according Joy rt @ann stop enough less anyone really us 's"
)
TAGS = (
    "NN/NOUN NNS/NOUN NNP/PROPN VB/VERB VBZ/VERB VBD/VERB VBN/VERB VBG/VERB VBZ/AUX MD/AUX JJ/ADJ "
    "JJR/ADJ RB/ADV IN/ADP DT/DET PRP/PRON PRP$/PRON POS/PART CC/CCONJ CD/NUM ,/PUNCT"
)


def random_wording(rng):
    length = rng.randint(1, 14)
    forms = [word.lower() for word in rng.choices(WORDS.split(), k=length)]
    fine, coarse = zip(
        *(tag.split("/") for tag in rng.choices(TAGS.split(), k=length)), strict=True
    )
    kinds = [MENTION if "@" in f else WORD if f[-1].isalpha() else PUNCT for f in forms]
    starts = [2 * index for index in range(length)]
    ends = [start + rng.randint(1, 2) for start in starts]
    styles = rng.choices([0, 0, 0, 1, 2, 16], k=length)
    sentences = sorted({0, rng.randrange(length)})
    return TaggedWording(
        Words(*map(tuple, (forms, kinds, styles, starts, ends))),
        Tags(*map(tuple, (fine, coarse, forms, sentences))),
    )


def test_any_words_and_tags_give_a_sound_analysis():
    rng = random.Random(0)
    wordings = [random_wording(rng) for _ in range(5000)]
    analyses = analyse(wordings, packaged_lexicon(), "context")
    for wording, (rows, _, score) in zip(wordings, analyses, strict=True):
        marks = list(map(as_mark, rows))
        own = sum(mark.score for mark in marks if mark.source is None)
        assert math.isclose(score, own, abs_tol=0.01), wording.forms
        for start, end in (mark.source for mark in marks if mark.source):
            assert 0 <= start < end <= wording.length, wording.forms


@pytest.mark.parametrize("file", FILES)
def test_the_rules_use_each_list_and_no_other(file):
    code = "".join(p.read_text("utf-8") for p in Path(appraisal.__file__).parent.glob("*.py"))
    assert set(re.findall(rf"{file.upper()}\.(\w+)", code)) == set(vars(lists_in(file)))


def test_each_context_has_its_test():
    assert set(CONTEXTS) == set(CONTEXT_TESTS)
