"""From a phrase to the things that it refers to: antecedents, addressees and owners."""

import re
from collections.abc import Container, Iterator

from spacy_appraisal.appraisal.analysis import Mark
from spacy_appraisal.targets.arguments import REACH
from spacy_appraisal.targets.sketch import Extent, Sketch
from spacy_appraisal.targets.symbols import people, word_class
from spacy_appraisal.text.words import WORD

# A mention that opens a sentence and is not its subject, or that closes one.
_ADDRESS = re.compile(r"(?<![^.e,@J])@(?![BCHM'])|(?<![IfT&])@(?=[.,eU#@p])")
_OWNERS = {"its": "it", "their": "they", "his": "he", "her": "she"}
_PARTITIVE = ("of", "about")
_ALONE = re.compile(r"(?:^|[.,:eU&u(])[wJ]?(?:p?M|p)?$")


def referents(
    sketch: Sketch, phrase: int, pattern: str, evaluated: Container[Extent]
) -> Iterator[tuple[Extent, str]]:
    """The targets that an evaluated phrase stands for, each with the rule that led to it."""
    if sketch.outline.startswith(("pfN", "pIN"), phrase) and sketch.head(phrase + 1) in _PARTITIVE:
        # "None of the staff", "everything about the hotel"
        phrase += 2
    elif sketch.outline.startswith("pN", phrase) and sketch.head(phrase) == "her":
        phrase += 1
    if sketch.outline[phrase] == "p":
        yield from _pronoun(sketch, phrase, pattern, evaluated)
        return
    start = sketch.core(phrase)[0]
    if start and sketch.words.forms[start - 1] == "you" and sketch.is_empty(phrase):
        # "You guys"
        yield from _pronoun(sketch, phrase - 1, pattern, evaluated)
        return
    whole = _whole(sketch, phrase)
    if whole is None or sketch.head(phrase) not in word_class("quantity"):
        yield without_attitudes(sketch, sketch.core(phrase)), pattern
    if whole is not None:
        yield without_attitudes(sketch, sketch.core(whole)), "part_of"
    if owner := _owner(sketch, phrase):
        yield owner, "possessor"


def without_attitudes(sketch: Sketch, nouns: Extent) -> Extent:
    """The nouns that name a thing: "battery" in "battery problems"."""
    start, end = nouns
    symbols = sketch.symbols[start:end]
    if "Z" not in symbols or not symbols.strip("Z-"):
        return nouns
    return end - len(symbols.lstrip("Z-")), start + len(symbols.rstrip("Z-"))


def _whole(sketch: Sketch, phrase: int) -> int | None:
    """X in "Y of X": "the taste of the coffee"."""
    if sketch.outline.startswith("fN", phrase + 1) and not sketch.has_attitude(phrase + 2):
        return phrase + 2
    return None


def _owner(sketch: Sketch, phrase: int) -> Extent | None:
    """X in "X's Y", the addressee in "@zorvex your app", and the name behind "their app"."""
    match = sketch.phrases[phrase]
    if match["owner"]:
        start, end = match.span("owner")
        personal = sketch.tags.lemmas[end - 1] in word_class("bystander")
        return None if personal or match["owner"] == "t" else (start, end)
    first = match.start("N")
    form = sketch.words.forms[first]
    if form == "your":
        return addressee(sketch, first)
    if form in _OWNERS and (earlier := antecedent(sketch, phrase, _OWNERS[form], ())) is not None:
        owner = sketch.core(earlier)
        return owner if sketch.symbols[owner[0]] in "P@#" else None
    return None


def addressee(sketch: Sketch, word: int) -> Extent | None:
    """The mention that the words around this one are said to: "@zorvex you are useless"."""
    if sketch.symbols.startswith("p@", word):
        return word + 1, word + 2
    near = _ADDRESS.finditer(sketch.symbols, max(word - 2 * REACH, 0), word + REACH)
    places = [match.span() for match in near]
    earlier = [place for place in places if place[0] < word]
    return earlier[-1] if earlier else next(iter(places), None)


def _pronoun(
    sketch: Sketch, phrase: int, pattern: str, evaluated: Container[Extent]
) -> Iterator[tuple[Extent, str]]:
    form = sketch.head(phrase)
    place = sketch.core(phrase)
    if form in word_class("speaker") or form in word_class("indefinite") or form == "there":
        return
    if form in word_class("addressee"):
        mention = addressee(sketch, place[0])
        if mention:
            yield mention, "addressee"
        elif pattern in ("copula", "verb_object"):
            # Elsewhere "you" mostly means anyone: "when you lose signal".
            yield place, pattern
    elif (earlier := antecedent(sketch, phrase, form, evaluated)) is not None:
        yield from referents(sketch, earlier, "pronoun", evaluated)
    elif link := _link_near(sketch, place[0]):
        yield link, "S4"
    else:
        yield place, pattern


def remarked_on(
    sketch: Sketch, mark: Mark, phrase: int, evaluated: Container[Extent]
) -> Iterator[tuple[Extent, str]]:
    """The target of an attitude that no rule could tie to one.

    A remark that stands alone is about the topic before it ("Got the Nimbo. Amazing!"), the post
    that it forwards (S2), its link (S4) or whoever is spoken to ("@zorvex great job").
    """
    outline = sketch.outline
    if mark.label == "AFFECT" and not mark.evaluates and sketch.words.kinds[mark.start] == WORD:
        # "So happy" and "haha" evaluate nothing.
        return
    addressed = sketch.symbols.endswith("@", 0, sketch.phrases[phrase].start())
    alone = abs(mark.value) > 1 and (
        addressed or _ALONE.search(outline, max(phrase - 4, 0), phrase)
    )
    if not alone and outline[phrase] != "e":
        return
    if (topic := antecedent(sketch, phrase, "", evaluated)) is not None:
        yield from referents(sketch, topic, "remark", evaluated)
    elif (topic := _forwarded_topic(sketch, phrase)) is not None:
        yield from referents(sketch, topic, "S2", evaluated)
    elif mention := addressee(sketch, mark.end):
        yield mention, "addressee"
    elif link := _link_near(sketch, mark.end):
        yield link, "S4"


def _forwarded_topic(sketch: Sketch, phrase: int) -> int | None:
    """The first noun phrase of the post that a comment forwards."""
    for at in range(phrase + 1, min(phrase + 6, len(sketch.phrases))):
        if sketch.outline[at] == "." and sketch.head(at).startswith("@"):
            topic = sketch.outline.find("N", at, at + REACH)
            return topic if topic >= 0 else None
    return None


def _link_near(sketch: Sketch, word: int) -> Extent | None:
    link = sketch.symbols.find("U", max(word - 4, 0), word + REACH)
    return (link, link + 1) if link >= 0 else None


def antecedent(
    sketch: Sketch, phrase: int, pronoun: str, evaluated: Container[Extent]
) -> int | None:
    """The earlier noun phrase that a pronoun stands for: "I got a kettle and it leaks".

    Of those that agree with it, recent ones, subjects and earlier targets come first, and the
    objects of prepositions last.
    """
    if pronoun in word_class("universal"):
        return None
    outline = sketch.outline
    best, best_salience = None, -float(REACH)
    for at in range(max(phrase - REACH, 0), phrase):
        if outline[at] != "N" or sketch.is_empty(at) or not _agrees(sketch, at, pronoun):
            continue
        salience = (
            (at - phrase) / 2
            + 2 * (outline[at + 1] in "BCHMV")
            + 2 * (sketch.core(at) in evaluated)
            - 3 * outline.endswith(("I", "f", "T", "h"), 0, at)
        )
        if salience > best_salience:
            best, best_salience = at, salience
    return best


def _agrees(sketch: Sketch, phrase: int, pronoun: str) -> bool:
    last = sketch.core(phrase)[1] - 1
    symbol, head = sketch.symbols[last], sketch.head(phrase)
    if symbol == "t" or (
        symbol == "@" and not sketch.outline[max(phrase - 3, 0) : phrase].strip("N.:")
    ):
        # An opening mention is spoken to, not about.
        return False
    named = symbol in "P@#+"
    plural = sketch.tags.fine[last] in ("NNS", "NNPS")
    person = head in people()
    if pronoun in word_class("person_pronoun"):
        return not plural and (named or person)
    if pronoun in word_class("plural_pronoun") or pronoun in ("these", "those"):
        return plural or named or head in word_class("collective")
    return not person and (not plural or named or not pronoun)
