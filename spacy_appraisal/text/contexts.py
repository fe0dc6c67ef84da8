"""Readings of ambiguous forms (`2`, `ur`, `ill`, `its`), chosen by the words on either side."""

from collections.abc import Iterable, Mapping, Sequence

from spacy_appraisal.text.slang import Context
from spacy_appraisal.text.words import BREAK


class _Neighbours:
    """The words that may stand on one side: any that is named, and none named after `!`."""

    def __init__(self, names: str, classes: Mapping[str, str]) -> None:
        self._wanted: set[str] = set()
        self._barred: set[str] = set()
        for name in names.split():
            side = self._barred if name.startswith("!") else self._wanted
            name = name.removeprefix("!")
            side.update(classes.get(name, name).split())

    def allow(self, traits: Sequence[str]) -> bool:
        if self._wanted and self._wanted.isdisjoint(traits):
            return False
        return self._barred.isdisjoint(traits)


def _traits(form: str, kind: str, edge: str) -> tuple[str, ...]:
    """The names by which a rule can mean a word: `cats`, `WORD`, `PLURAL`."""
    if kind == BREAK:
        return (edge,)
    if len(form) > 4 and form.endswith("ing") and not form.endswith(("thing", "ning")):
        return form, kind.upper(), "ING"
    if len(form) > 3 and form.endswith("s") and not form.endswith(("ss", "this")):
        return form, kind.upper(), "PLURAL"
    return form, kind.upper()


class ContextRules:
    """The rules for each term. The first that fits wins."""

    def __init__(self, contexts: Iterable[Context], classes: Mapping[str, str]) -> None:
        self._rules: dict[str, list[tuple[str, _Neighbours, _Neighbours]]] = {}
        for term, normalized, previous, following in contexts:
            rule = normalized, _Neighbours(previous, classes), _Neighbours(following, classes)
            self._rules.setdefault(term, []).append(rule)

    def reading(self, term: str, previous: Sequence[str], following: Sequence[str]) -> str | None:
        """The term's standard form between two words, each given as its form and kind."""
        left = _traits(previous[0], previous[1], "START")
        right = _traits(following[0], following[1], "END")
        for normalized, before, after in self._rules.get(term, ()):
            if before.allow(left) and after.allow(right):
                return normalized
        return None
