"""What a post says of a theme, in a few standard words: "refund not received", "rude staff"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from spacy_appraisal.core.subject_vectors import packaged_vectors
from spacy_appraisal.core.word_lists import lists_in
from spacy_appraisal.themes.wording import Wording, WordRange

_WORDS = lists_in("themes")
_PADDING = _WORDS.skippable | _WORDS.padding
_VAGUE = _WORDS.empty | _WORDS.time | _WORDS.verdict
_DENIALS = frozenset({"n't", "not", "never", "cannot", "unable"})
_CLAUSE_ENDS = frozenset({"PUNCT", "CCONJ", "SCONJ", "SYM", "X"})
_REACH = 6
_PLACES = 3
_KINDS = {
    "{} not working": _WORDS.broken,
    "{} problems": _WORDS.trouble,
    "{} errors": _WORDS.error,
    "{} crashes": _WORDS.crash,
    "{} freezes": _WORDS.freeze,
    "slow {}": _WORDS.slow,
    "{} delayed": _WORDS.late,
    "missing {}": _WORDS.missing,
    "lost {}": _WORDS.lost,
    "{} too expensive": _WORDS.dear,
    "{} increase": _WORDS.rise,
}
_FAULTS = {word: kind for kind, words in _KINDS.items() for word in words}
_FAULTS |= {word: f"{{}} {word}" for word in _WORDS.suffered}
_SET_PHRASES = {tuple(phrase.split("_")) for phrase in _WORDS.phrases}
_SAME_ACTS = dict(pair.replace("_", " ").split(":") for pair in _WORDS.same_act)


class Statement(NamedTuple):
    """A kind of fault or merit, such as `lost {}`, and the thing for its gap, if one is named."""

    kind: str
    thing: str = ""

    def __str__(self) -> str:
        return self.kind.replace("{}", self.thing).strip()

    @property
    def is_vague(self) -> bool:
        """Whether it says only that something is good or bad."""
        return self.kind in ("poor {}", "great {}", "{} problems")


class _Constituent(NamedTuple):
    """A word of a clause, or a compound.

    is_evidence: Whether it shows the theme.
    is_thing: Whether it is a common noun that names something.
    is_deed: Whether it is something that the writer did.
    side: That of the attitude that it is in.
    """

    form: str
    root: str = ""
    tag: str = ""
    is_evidence: bool = False
    is_thing: bool = False
    is_deed: bool = False
    side: int = 0


_NOTHING, _NOT, _CANNOT = _Constituent(""), _Constituent("not"), _Constituent("can't")

_Said = tuple[str, _Constituent, _Constituent] | None
"""A statement's kind, its thing, and the other word that it stands for."""


def statement_of(post: Wording, evidence: Sequence[WordRange], side: int) -> Statement | None:
    """The complaint (-1) or praise (1) at a theme's words, if one is plainly stated."""
    weaker = None
    for start, end in evidence[:_PLACES]:
        for statement in _statements(_clause(post, start, end), side):
            if not statement.is_vague:
                return statement
            weaker = weaker or statement
    if weaker is None and side < 0:
        return next(
            filter(None, (_bare_fault(post, start) for start, _ in evidence[:_PLACES])), None
        )
    return weaker


def _bare_fault(post: Wording, word: int) -> Statement | None:
    """A theme's word that is a fault itself, said of nothing that is named nearby: "so slow"."""
    form, before = post.forms[word], post.forms[max(word - 3, 0) : word]
    kind = _FAULTS.get(form)
    is_denied = "no" in before or not _DENIALS.isdisjoint(before)
    is_chosen = form in _WORDS.suffered and _WORDS.passive.isdisjoint(before[-2:])
    is_fault = kind not in ("{} problems", "{} increase") and not is_denied and not is_chosen
    return Statement(kind) if kind and is_fault else None


def is_complaint(name: str) -> bool:
    """Whether a theme's very name is one, as "lost bag" and "can't log in" are."""
    words = re.findall(r"\w+", re.sub("n['’]t", " not", name.lower()))
    runs = {tuple(words[at : at + length]) for at in range(len(words)) for length in (2, 3)}
    return any(word in _FAULTS or word in _WORDS.blame for word in words) or bool(
        runs & _SET_PHRASES
    )


def pooled(wordings: Mapping[str, int]) -> list[tuple[str, int]]:
    """The wordings with their counts, commonest first. Inflections of one count together."""
    roots = packaged_vectors().roots
    spellings: dict[frozenset[str], Counter[str]] = defaultdict(Counter)
    for wording, count in sorted(wordings.items()):
        spellings[frozenset(map(roots.__getitem__, wording.split()))][wording] = count
    totals = [(each.most_common(1)[0][0], each.total()) for each in spellings.values()]
    return sorted(totals, key=lambda each: -each[1])


def _clause(post: Wording, start: int, end: int) -> list[_Constituent]:
    """The words round a place, without articles and auxiliaries, and with one form of denial."""
    forms, tags, roots = post.forms, post.tags, packaged_vectors().roots
    first, last = start, end
    while first > max(start - _REACH, 0) and tags[first - 1] not in _CLAUSE_ENDS:
        first -= 1
    while last < min(end + _REACH, len(forms)) and tags[last] not in _CLAUSE_ENDS:
        last += 1
    sides = {at: side for begins, ends, side in post.attitudes for at in range(begins, ends)}
    words = [_NOTHING]
    for at in range(first, last):
        form, before = forms[at], words[-1]
        if form in _DENIALS:
            is_modal = before.form in ("ca", "can", "could")
            words[len(words) - is_modal :] = [_CANNOT if is_modal or form[0] in "cu" else _NOT]
        elif (before is _NOT or before is _CANNOT) and form in _WORDS.enabling:
            words[-1] = _CANNOT
        elif form not in _PADDING and not (before is _CANNOT and form in ("to", "me", "us", "you")):
            root, tag, is_evidence = roots[form], tags[at], start <= at < end
            is_thing = (
                tag == "NOUN" and form.isalpha() and root not in _VAGUE and form not in _FAULTS
            )
            if is_thing and before.is_thing and before.form == forms[at - 1]:
                is_evidence |= before.is_evidence
                words[-1] = _Constituent(f"{before.form} {form}", root, tag, is_evidence, True)
            else:
                is_deed = tag == "VERB" and _is_deed(post, at, at == first)
                words.append(
                    _Constituent(form, root, tag, is_evidence, is_thing, is_deed, sides.get(at, 0))
                )
    return [*words, *[_NOTHING] * 4]


def _is_deed(post: Wording, verb: int, opens_clause: bool) -> bool:
    """ "I've just deleted it", or "Deleted the app" with no subject."""
    if opens_clause:
        return not {"DET", "ADP"}.isdisjoint(post.tags[verb + 1 : verb + 2])
    return post.forms[verb - 1 - (post.tags[verb - 1] == "ADV")] in _WORDS.doer


def _statements(words: Sequence[_Constituent], side: int) -> Iterator[Statement]:
    """What each rule reads in the runs of five words round the evidence, if it is about that."""
    shown = [at for at, word in enumerate(words) if word.is_evidence]
    starts = range(max(shown[0] - 4, 0), shown[-1]) if shown else ()
    runs = [words[at : at + 5] for at in starts]
    for rule in _COMPLAINTS if side < 0 else _PRAISES:
        for run in runs:
            if (said := rule(*run)) and (said[1].is_evidence or said[2].is_evidence):
                yield Statement(said[0], said[1].form)


def _excess(
    before: _Constituent,
    first: _Constituent,
    second: _Constituent,
    third: _Constituent,
    after: _Constituent,
) -> _Said:
    """ "so many annoying ads" gives `too many ads`, and "the ads are too long" `ads too long`."""
    if second.form == "too" and first.is_thing and third.tag == "ADJ":
        is_amount = third.form in ("many", "much")
        return f"too {third.form} {{}}" if is_amount else f"{{}} too {third.form}", first, third
    is_graded = before.form in ("too", "so") or first.form not in ("many", "much")
    if first.form not in _WORDS.excess or not is_graded or before is _NOT:
        return None
    thing, after = (third, after) if second.tag == "ADJ" or second.form == "of" else (second, third)
    # "So many files vanished" and "lost a lot of files" are not about their number.
    if not thing.is_thing or (before.form != "too" and "VERB" in (before.tag, after.tag)):
        return None
    if thing.form.endswith("s") and not thing.form.endswith(thing.root):
        return "too many {}", thing, thing
    return ("too much {}", thing, thing) if (before.form, first.form) == ("too", "much") else None


def _failure(
    _: _Constituent,
    thing: _Constituent,
    denial: _Constituent,
    verb: _Constituent,
    after: _Constituent,
) -> _Said:
    """ "the refund never came", "videos don't load", "music keeps pausing"."""
    if not thing.is_thing or verb.tag != "VERB":
        return None
    is_plain = verb.root in _WORDS.light or verb.root in _VAGUE or verb.form in _FAULTS
    if denial.root == "keep" and verb.form.endswith("ing") and not is_plain:
        return f"{{}} keeps {verb.form}", thing, verb
    if denial is not _NOT and denial is not _CANNOT and denial.root != "stop":
        return None
    if verb.root in _WORDS.working:
        return "{} not working", thing, verb
    if after.is_thing:
        return None
    if verb.root in _WORDS.arriving:
        return "{} not received", thing, verb
    kind = f"{{}} not {verb.form}" if verb.form.endswith("ed") else f"{{}} won't {verb.root}"
    return None if is_plain else (kind, thing, verb)


def _inability(
    _: _Constituent,
    denial: _Constituent,
    verb: _Constituent,
    third: _Constituent,
    fourth: _Constituent,
) -> _Said:
    """ "unable to log in", "won't let me send photos", "haven't got my refund"."""
    if denial is not _NOT and denial is not _CANNOT:
        return None
    thing = fourth if third.tag == "ADJ" or third.form == "to" else third
    thing = thing if thing.is_thing else _NOTHING
    is_light = verb.root in _WORDS.light or verb.root in _VAGUE
    if denial is _NOT and verb.root in _WORDS.arriving and thing.form:
        return "{} not received", thing, thing
    if verb.tag not in ("VERB", "NOUN") or " " in verb.form:
        return None
    if denial is _NOT and (is_light or not verb.form.endswith("ing")):
        return None
    act = f"{verb.root} {third.form}" if third.form in _WORDS.particle else verb.root
    if act in _SAME_ACTS or (act != verb.root and not is_light):
        return f"can't {_SAME_ACTS.get(act, act)}", _NOTHING, verb
    if not is_light or (thing.form and verb.root in _WORDS.attempted):
        return f"can't {act} {{}}", thing, verb
    return None


def _lack(
    before: _Constituent,
    first: _Constituent,
    thing: _Constituent,
    third: _Constituent,
    _: _Constituent,
) -> _Said:
    """ "no reply", "without any ads". To pay "for no ads" or have no errors is another matter."""
    if first.form in ("no", "zero", "without") and thing.is_thing and third.form not in _FAULTS:
        return None if before.form == "for" else ("no {}", thing, thing)
    return None


def _fault(
    before: _Constituent,
    first: _Constituent,
    second: _Constituent,
    third: _Constituent,
    _: _Constituent,
) -> _Said:
    """A word for a kind of fault next to a thing: "lost my bag", "the app keeps crashing"."""
    if first.form in _FAULTS:
        is_linked = second.form in ("with", "in")
        # An "error message" is no message with errors.
        thing = (
            third
            if is_linked or second.tag == "ADJ"
            else _NOTHING
            if first.tag == "NOUN"
            else second
        )
        is_chosen = first.is_deed and first.form in _WORDS.suffered
        is_fault = thing.is_thing and not is_chosen and before.form not in ("no", "not")
        return (_FAULTS[first.form], thing, first) if is_fault else None
    fault = third if second.form in ("keeps", "keep", "so", "went") else second
    if first.is_thing and (fault.form in _FAULTS or fault.form == "down") and before.form != "no":
        return _FAULTS.get(fault.form, "{} down"), first, fault
    return None


def _set_phrase(
    _: _Constituent,
    first: _Constituent,
    second: _Constituent,
    third: _Constituent,
    __: _Constituent,
) -> _Said:
    """ "on hold", "logged me out", "waiting for a refund"."""
    if first.form == "waiting" and second.form in ("for", "on"):
        return ("waiting for {}", third, first) if third.is_thing else None
    one, two, three = first.form, second.form, third.form
    for phrase, last in (((one, two, three), third), ((one, two), second), ((one, three), third)):
        if phrase in _SET_PHRASES and not first.is_deed:
            return " ".join(phrase), _NOTHING, first if first.is_evidence else last
    return None


def _ease(
    before: _Constituent,
    first: _Constituent,
    second: _Constituent,
    verb: _Constituent,
    _: _Constituent,
) -> _Said:
    """ "simple to install"."""
    is_easy = first.form in ("easy", "simple", "quick") and before is not _NOT
    if is_easy and second.form == "to" and verb.tag == "VERB":
        return f"easy to {verb.form}", _NOTHING, first if first.is_evidence else verb
    return None


def _flaw(
    before: _Constituent,
    first: _Constituent,
    second: _Constituent,
    third: _Constituent,
    _: _Constituent,
) -> _Said:
    """ "rude staff", or "the staff were so rude". A bare verdict gives `poor staff`."""
    return None if before is _NOT else _quality(first, second, third, -1)


def _merit(
    before: _Constituent,
    first: _Constituent,
    second: _Constituent,
    third: _Constituent,
    _: _Constituent,
) -> _Said:
    """ "friendly staff". A bare verdict gives `great staff`."""
    return None if before is _NOT else _quality(first, second, third, 1)


def _quality(first: _Constituent, second: _Constituent, third: _Constituent, side: int) -> _Said:
    after = third if second.form in ("so", "super") else second
    quality, thing = (after, first) if first.is_thing else (first, second)
    # "Stress free" is no free stress.
    if not thing.is_thing or (thing is first and quality.form == "free"):
        return None
    if quality.side == side and (quality.form in _VAGUE or quality.root in _VAGUE):
        # "Wasted money" is no poor money.
        return (
            None
            if quality.root == "waste"
            else ("poor {}" if side < 0 else "great {}", thing, thing)
        )
    is_telling = quality.form in (_WORDS.flaw if side < 0 else _WORDS.merit)
    if is_telling or (quality.side == side and quality.tag == "ADJ" and quality.form.isalpha()):
        return f"{quality.form} {{}}", thing, quality
    return None


_COMPLAINTS = (_excess, _failure, _inability, _lack, _fault, _set_phrase, _flaw)
_PRAISES = (_ease, _lack, _merit)
