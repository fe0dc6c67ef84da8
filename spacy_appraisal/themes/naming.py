"""Names a theme by the complaint that its posts share, or else by its subject."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_appraisal.core.subject_vectors import packaged_vectors
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.themes.terms import DENIALS, Passage, Term

_PADDING = word_list("themes.skippable") | word_list("themes.padding")
_VAGUE = word_list("themes.empty") | word_list("themes.time") | word_list("themes.verdict")
_LIGHT = word_list("themes.light") - {"work", "find", "see", "hear", "change", "remove", "stop"}
_NOUNS = ("NOUN", "PROPN")
_PARTICLES = ("in", "up", "out", "off")
# The share of a theme's complaints that must use a phrase's own words for it to be the name.
_TYPICAL = 0.025
# The share that it takes for a phrase without the theme's first term.
_DOMINANT = 0.08
_SYNONYMS = 0.8


class _Word(NamedTuple):
    form: str
    tag: str
    is_blame: bool = False


_NOTHING = _Word("", "")


def name_of(terms: Sequence[Term], passages: Sequence[Passage]) -> str:
    """A theme's name, from its terms, the weightiest first, and all the sample's passages."""
    found = [passages[number] for number in sorted({n for term in terms for n in term.passages})]
    tones = [passage.tone for passage in found]
    complaints = [passage for passage, tone in zip(found, tones, strict=True) if tone < 0]
    subject = _subject(terms)
    # A theme that draws praise too is listed under praise, where a complaint would misname it.
    if len(complaints) < max(1.5 * tones.count(1), len(found) / 3):
        return subject
    return _typical_fault(terms, complaints) or subject


def _typical_fault(terms: Sequence[Term], complaints: Sequence[Passage]) -> str | None:
    """The commonest statement of a fault that names one of the theme's chief terms."""
    roots = packaged_vectors().roots
    spellings: dict[frozenset[str], Counter[str]] = defaultdict(Counter)
    for passage in complaints:
        for phrase in sorted(set(_faults(_words(passage)))):
            key = frozenset(roots[form] for form in phrase.replace("can't", "not").split())
            spellings[key][phrase] += 1

    def support(key: frozenset[str]) -> float:
        """A phrase speaks for the theme as far as it has the theme's chief terms."""
        named = [term for term in terms[:3] if key.issuperset(term.roots)]
        uses = spellings[key].total()
        if uses < 2 or not named:
            return 0
        if named[0] is not terms[0] and uses < _DOMINANT * len(complaints):
            return 0
        # "can't upload" bears out "can't upload photos".
        shorter = spellings.get(key.difference(named[0].roots))
        uses += shorter.total() // 2 if shorter else 0
        return uses * min(sum(len(term.passages) for term in named) / len(terms[0].passages), 1)

    best = max(sorted(spellings, key=sorted), key=support, default=None)
    if best is None or support(best) < max(3.5, _TYPICAL * len(complaints)):
        return None
    return max(sorted(spellings[best]), key=spellings[best].__getitem__)


def _subject(terms: Sequence[Term]) -> str:
    """The first term, with the next that says something more: `price and subscription`."""
    first, *others = terms[:6]
    vectors = packaged_vectors().subjects(term.text.split() for term in (first, *others))
    for other in others:
        for before, after in ((first, other), (other, first)):
            together = before.followers[after.roots[0]]
            if (
                4 * together > max(len(other.passages), len(first.passages) / 3)
                and after.as_noun > 0.5
            ):
                return f"{before.text} {after.text}"
    for other, likeness in zip(others, vectors[1:] @ vectors[0], strict=True):
        is_new = not any(a[:4] == b[:4] for a in first.roots for b in other.roots)
        reads_well = other.as_noun >= 0.2 or first.as_noun < 0.2
        if (
            is_new
            and reads_well
            and likeness < _SYNONYMS
            and 8 * len(other.passages) > len(first.passages)
        ):
            return f"{first.text} and {other.text}"
    return first.text


def _words(passage: Passage) -> list[_Word]:
    """The passage without articles, auxiliaries and the like, and with one spelling of denial."""
    blame = {
        word
        for start, end, score in passage.post.attitudes
        if score < 0
        for word in range(start, end)
    }
    words: list[_Word] = []
    for index, form, tag in zip(passage.words, passage.forms, passage.tags, strict=True):
        if form == "unable" or (
            form in DENIALS and words and words[-1].form in ("ca", "can", "could")
        ):
            words[len(words) - (form != "unable") :] = [_Word("can't", "")]
        elif form == "able" and words and words[-1].form == "not":
            words[-1] = _Word("can't", "")
        elif form in DENIALS:
            words.append(_Word("no" if form == "no" else "not", ""))
        elif form not in _PADDING and not (form == "to" and words and words[-1].form == "can't"):
            words.append(_Word(form, tag, index in blame))
    return words


def _faults(words: Sequence[_Word]) -> Iterator[str]:
    """Each phrase that states a fault."""
    padded = [*words, *[_NOTHING] * 4]
    for at in range(len(words)):
        first, second = padded[at : at + 2]
        if first.form == "can't" and second.tag == "VERB":
            yield from _inability(second, padded[at + 2 : at + 4])
        elif first.form in ("too", "so") and second.form in ("many", "much"):
            if thing := _thing(padded[at + 2 : at + 4]):
                yield f"too {second.form} {thing}"
        elif thing := _thing([first, second]):
            yield from _statement(thing, *padded[at + 1 + thing.count(" ") : at + 4][:2])
        elif thing := _thing(padded[at + 1 : at + 3]):
            # To have no errors is no fault.
            is_lack = first.form == "no" and not second.is_blame and "error" not in thing
            if is_lack or _is_flaw(first):
                yield f"{first.form} {thing}"


def _thing(words: Sequence[_Word]) -> str:
    """The noun or compound that the words begin with, if it names something."""
    nouns = [word.form for word in words[:2] if word.tag in _NOUNS and word.form.isalpha()]
    if words[0].form not in nouns[:1]:
        return ""
    roots = packaged_vectors().roots
    return "" if any(roots[noun] in _VAGUE for noun in nouns) else " ".join(nouns)


def _is_flaw(word: _Word) -> bool:
    """`rude` and `lost` say what is wrong. `awful` does not, but `poor` and `bad` read well."""
    is_quality = word.tag == "ADJ" or (
        word.tag == "VERB" and word.form.endswith(("ed", "ost", "en"))
    )
    return word.is_blame and is_quality and (word.form not in _VAGUE or word.form == "poor")


def _inability(verb: _Word, rest: Sequence[_Word]) -> Iterator[str]:
    """ "can't log in", "can't send photos", "can't download"."""
    if rest[0].form in _PARTICLES:
        yield f"can't {verb.form} {rest[0].form}"
    elif thing := _thing(rest):
        yield f"can't {verb.form} {thing}"
    if verb.form not in word_list("themes.light") and rest[0].form not in _PARTICLES:
        yield f"can't {verb.form}"


def _statement(thing: str, second: _Word, third: _Word) -> Iterator[str]:
    """ "refund not received", "ads too frequent", "app keeps crashing", "flight delayed"."""
    root = packaged_vectors().roots[third.form]
    says_more = third.tag in ("VERB", "ADJ") and root not in _LIGHT | word_list("themes.verdict")
    if second.form == "too" and third.tag == "ADJ":
        yield f"{thing} too {third.form}"
    elif second.form == "not" and says_more:
        is_plain = third.tag == "VERB" and root == third.form
        yield f"{thing} won't {third.form}" if is_plain else f"{thing} not {third.form}"
    elif second.form in ("keeps", "keep") and third.form.endswith("ing") and says_more:
        yield f"{thing} {second.form} {third.form}"
    elif _is_flaw(second):
        yield f"{second.form} {thing}"
    elif (
        second.is_blame
        and second.tag == "VERB"
        and packaged_vectors().roots[second.form] not in _VAGUE
    ):
        yield f"{thing} {second.form}"
