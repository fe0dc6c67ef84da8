"""Corrects the tagger's symbols by what else is known of a post."""

import re
from collections.abc import Container, Iterable, Sequence

from spacy_appraisal.appraisal.analysis import ATTITUDES, Mark
from spacy_appraisal.targets.collocations import Pair
from spacy_appraisal.targets.names import Mention
from spacy_appraisal.targets.post import Post
from spacy_appraisal.targets.symbols import symbols_of, word_class
from spacy_appraisal.text.words import HASHTAG, Words

_COMPOUNDABLE = re.compile(r"[JGEVNP](?:(?<![NP])(?=[NPtd])|(?<=[NP])(?=[dG]))")
# What a determiner leads to is a noun: "the *hardware* is", "a lovely *stay*.", "the *original*".
_MISSED_NOUN = re.compile(
    r"[D$zGVHB](?:"  # Opening with a set of letters lets the search skip ahead.
    r"(?<=[D$])(?:J{0,2}[VCKGJ](?=[BH.,:u)]|&[^JR])|R?J{1,2}[VCK])|(?<=\$)[VCK]"
    r"|(?<=[GV])(?<![^.,u&].)(?=B)|(?:(?<=[VH])J|(?<=B)z)G(?=[.,u])|(?<=[D$z])J9(?=[.,uBI]))"
)
# A clause needs a verb: "but the wifi *drops* constantly".
_MISSED_VERB = re.compile(
    r"[D$](?:(?<![^.,uc].)N{2,3}(?=R{1,2}[.,u&]|I[^BCHMVKJ.,]{1,5}\.|D|,?[uc])"
    r"|(?<=[uc].)N{2,3}(?=\.))"
)


def read_symbols(post: Post, collocations: Container[Pair], names: Iterable[Mention]) -> str:
    """The words' symbols, corrected by what is known of attitudes, compounds and names."""
    words, tags, marks, _ = post
    plain = _MISSED_NOUN.sub(lambda match: match[0][:-1] + "N", symbols_of(words, tags) + ".")
    if "NN" in plain:
        plain = _MISSED_VERB.sub(
            lambda match: match[0][:-1] + "NV"[tags.fine[match.end() - 1] == "NNS"], plain
        )
    symbols = list(plain)
    forms = words.forms
    for match in _COMPOUNDABLE.finditer(plain):
        first = match.start()
        if (forms[first], tags.lemmas[first + 1]) in collocations:
            symbols[first : first + 2] = "NN"
    if HASHTAG in words.kinds:
        _join_hashtags(symbols, words, marks)
    for mark in marks:
        start, end = mark.start, mark.end
        if mark.label in ATTITUDES:
            symbols[start:end] = _attitude_symbols(plain, words, mark)
            if mark.evaluates == "object" and plain.startswith("J.", end):
                # Such a verb needs an object: "I hate *traffic*".
                symbols[end] = "N"
        elif _is_adverbial(plain, mark):
            symbols[start:end] = ("n" if mark.category == "deny" else "R") * (end - start)
    if "pu" in plain or "x" in plain:
        _correct_exceptions(symbols, forms)
    if "rt" in forms or "via" in forms:
        drop_sources(symbols, forms)
    for start, end, _ in names:
        if symbols[start] not in "@#+.":
            symbols[start:end] = "P" + "+" * (end - start - 1)
    return "".join(symbols)


def _join_hashtags(symbols: list[str], words: Words, marks: Sequence[Mark]) -> None:
    """A hashtag is one name (#TaylorSwift), unless it is a remark (#lovemyphone)."""
    starts = words.starts
    remarks = {starts[mark.start] for mark in marks if mark.label in ATTITUDES}
    for index in range(words.kinds.index(HASHTAG), len(starts)):
        if words.kinds[index] == HASHTAG and starts[index] not in remarks:
            symbols[index] = "+" if index and starts[index - 1] == starts[index] else "#"


def _correct_exceptions(symbols: list[str], forms: Sequence[str]) -> None:
    """An exception follows "everything but" and "apart from", but not "fell apart"."""
    for match in re.finditer(r"pu(?=[D$]?J?[NP])|.x(?=.)", "".join(symbols)):
        word = match.end() - 1
        if match[0] == "pu" and forms[word - 1] in word_class("universal"):
            symbols[word] = "x"
        elif forms[word] in ("apart", "aside") and "from" not in forms[word + 1 : word + 2]:
            symbols[word] = "R"


def drop_sources(symbols: list[str], forms: Sequence[str]) -> None:
    """S2: who is retweeted or credited is not talked about: "RT @zorvex:", "via @zorvex"."""
    for index, form in enumerate(forms):
        if form in ("rt", "via") and symbols[index + 1] == "@":
            symbols[index + 1] = "."


def _is_adverbial(symbols: str, mark: Mark) -> bool:
    """Grading and denying phrases act as adverbs: "a bit slow", "far from clean"."""
    if mark.end - mark.start > 1:
        return mark.label == "GRADUATION" or mark.category == "deny"
    return mark.label == "GRADUATION" and symbols[mark.end] in "JR" and symbols[mark.start] != "D"


def _attitude_symbols(symbols: str, words: Words, mark: Mark) -> str:
    """An idiom acts as one word, but keeps a subject that it holds: "battery drains"."""
    inner = symbols[mark.start : mark.end]
    if len(inner) > 1 and inner[0] == "N":
        if symbols[mark.start - 1] == "J" or words.forms[mark.start - 1] in ("a", "an"):
            return "Z" * len(inner)
        if mark.evaluates == "subject" and inner[1] in "VCNMB":
            return "N" + "R" * (len(inner) - 2) + "V"
    return "R" * (len(inner) - 1) + _attitude_symbol(symbols, words, mark)


def _attitude_symbol(symbols: str, words: Words, mark: Mark) -> str:
    """The part that an attitude plays."""
    first, last, after = symbols[mark.start], symbols[mark.end - 1], symbols[mark.end]
    context = symbols[max(mark.start - 4, 0) : mark.start]
    before = context.rstrip("Rn")[-1:] or "."
    single = mark.end - mark.start == 1
    if words.kinds[mark.start] == HASHTAG and before not in "BCbDp$z":
        return "e" if after in ".eU@" or first != "J" else "A"
    if not single and (first + last in ("JN", "JG", "JV", "RN")) and before not in "BbN":
        return "Z"
    if mark.evaluates:
        if first in "GE":
            return first
        if before in "D$" and single:
            return "A" if after in "NP" else "Z"
        return "A" if before in "Bb" else "V"
    if first == "e":
        spelled = words.forms[mark.start].isalpha()
        return "A" if spelled and (before in "BCbD" or context.endswith("R")) else "e"
    if single and first == "R":
        return "A" if before in "BCb" and after not in "JEGR" else "R"
    if not single and first == before == "N" and symbols[mark.start + 1] in "ID$p":
        return "V"
    if first in "VCKMH" and before not in "BbD$" and not (single and after in "&,N"):
        return "V"
    joined = before in "&,." and (context[-2:-1] == "J" or symbols.startswith("&J", mark.end))
    if single and (joined or (context.endswith("R") and before not in "D$")):
        # Graded, or joined to an adjective: "very tidy", "clean and tidy".
        return "A"
    return "Z" if last in "NPt" or (before in "D$" and after not in "NPJtGEVC,&-") else "A"
