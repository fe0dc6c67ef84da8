"""Names a theme by the complaint that its posts share, or else by its subject."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from spacy_appraisal.core.subject_vectors import packaged_vectors
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.themes.record import ThemeHit
from spacy_appraisal.themes.statements import Statement, is_complaint, pooled, statement_of
from spacy_appraisal.themes.terms import Terms
from spacy_appraisal.themes.wording import Wording

Members = list[tuple[Wording, ThemeHit]]
"""The passages that have a theme as their main one, each with that hit."""

_READ_COMPLAINTS = 300
# The share of a theme's complaints that must state one fault in so many words for it to be the
# name. About one complaint in three states its fault so plainly.
_TYPICAL = 0.06
_FEWEST = 4
_LEADING_TERMS = 6
_SYNONYMS = 0.78
_POOR_NAMES = word_list("themes.unspecific")
_WITHOUT_THING = {
    "slow {}": "too slow",
    "{} too expensive": "too expensive",
    "{} delayed": "delays",
}
_BREAKDOWNS = ("{} errors", "{} crashes", "{} freezes")


def names_for(group: list[int], terms: Terms, members: Members) -> Iterator[str]:
    """Names for a theme, the best first, from its terms, the weightiest first."""
    sides = [hit.side for _, hit in members]
    leading = group[:_LEADING_TERMS]
    blamed, praised = sides.count(-1), sides.count(1)
    # A theme that draws much praise too is listed under praise, where a complaint would misname it.
    if blamed >= max(1.7 * praised, 0.4 * len(sides), 1):
        complaints = [(passage, hit.evidence) for passage, hit in members if hit.side == -1]
        complaints = complaints[:: 1 + len(complaints) // _READ_COMPLAINTS]
        stated = list(filter(None, (statement_of(*complaint, -1) for complaint in complaints)))
        fewest = max(_FEWEST, _TYPICAL * len(complaints))
        subject = list(map(_singular, _subject(leading, terms, 0.5)))
        if fault := _typical(stated, [terms.texts[term] for term in leading], fewest):
            yield from filter(is_complaint, [_worded(fault, stated, subject)])
        if len(stated) >= fewest and blamed >= 2.3 * praised:
            yield " and ".join(subject) + " problems"
    yield " and ".join(_subject(leading, terms, 0.2))
    yield from (terms.texts[term] for term in group)


def _typical(
    statements: Sequence[Statement], keywords: Sequence[str], fewest: float
) -> Statement | None:
    """The commonest kind of fault, with its thing if one stands out."""
    roots = packaged_vectors().roots
    leading = {roots[word] for keyword in keywords for word in keyword.split()}
    kinds: dict[str, Counter[Statement]] = defaultdict(Counter)
    for statement in statements:
        kinds[statement.kind][statement] += 1

    def support(kind: str) -> float:
        """A vague fault counts for less, and one that names no leading term is beside the point."""
        return sum(
            count * (0.7 if statement.is_vague else 1)
            for statement, count in kinds[kind].items()
            if not leading.isdisjoint(map(roots.__getitem__, str(statement).split()))
        )

    kind = max(sorted(kinds), key=support, default=None)
    if kind is None or support(kind) < fewest:
        return None
    things = Counter({statement.thing: count for statement, count in kinds[kind].items()})
    thing, count = next((each for each in pooled(things) if each[0]), ("", 0))
    return Statement(kind, thing if 4 * count > things.total() else "")


def _worded(fault: Statement, stated: Sequence[Statement], nouns: Sequence[str]) -> str:
    """A fault as a name. One without a thing may need one of the theme's nouns: "lost bag"."""
    if fault.thing or "{}" not in fault.kind or fault.kind.startswith("can't"):
        return str(fault)
    nouns = [noun for noun in nouns if not is_complaint(noun)]
    if fault.kind in _BREAKDOWNS:
        kinds = Counter(each.kind for each in stated if each.kind in _BREAKDOWNS).most_common(2)
        if len(kinds) > 1 and 4 * kinds[1][1] > kinds[0][1]:
            return " and ".join(str(Statement(kind)) for kind, _ in kinds)
        return str(fault._replace(thing=nouns[0] if nouns else ""))
    things = {_singular(each.thing) for each in stated if each.kind == fault.kind and each.thing}
    if nouns and nouns[0] in things and fault.kind != "{} too expensive":
        return str(fault._replace(thing=nouns[0]))
    return _WITHOUT_THING.get(fault.kind, "")


def _subject(leading: list[int], terms: Terms, least_share: float) -> list[str]:
    """The first noun, with the next that says something more: `price` and `subscription`.

    least_share: How common that next one must be beside the first.
    """
    counts = dict(zip(leading, terms.uses[leading].getnnz(axis=1).tolist(), strict=True))
    # However rare, "payment" is the noun for "pay".
    start = terms.texts[leading[0]][:3]
    common = [
        term
        for term in leading
        if 5 * counts[term] > counts[leading[0]] or terms.texts[term].startswith(start)
    ]
    nouns = [t for t in common if terms.as_noun[t] > 0.4 and terms.texts[t] not in _POOR_NAMES]
    first, *others = nouns or common
    # "service" stands for "customer service" where that is common too.
    longer = (term for term in others if terms.texts[first] in terms.texts[term].split())
    first = next((term for term in longer if 4 * counts[term] > counts[first]), first)
    starts = {word[:4] for word in terms.texts[first].split()}
    for other in others:
        is_new = starts.isdisjoint(word[:4] for word in terms.texts[other].split())
        is_apart = terms.vectors[other] @ terms.vectors[first] < _SYNONYMS
        if is_new and is_apart and counts[other] > least_share * counts[first]:
            return [terms.texts[first], terms.texts[other]]
    return [terms.texts[first]]


def _singular(term: str) -> str:
    *others, last = term.split()
    return " ".join(
        [*others, packaged_vectors().roots[last] if last.endswith(("s", "ed")) else last]
    )
