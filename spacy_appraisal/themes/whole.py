"""Finds the words for the thing that a whole file is about, which tell no theme from another."""

from collections import Counter
from collections.abc import Sequence

from spacy_appraisal.core.subject_vectors import packaged_vectors
from spacy_appraisal.themes.terms import Term

_SYNONYM = 0.59


def words_for_the_whole(terms: Sequence[Term], passages: int) -> set[str]:
    """The roots of those words, and of their synonyms.

    People call it "this app", a "music app" or by its name, or speak of it whatever else they
    say, as with "flight". A large theme differs: who writes of the "room" writes less of others.
    """
    sizes = Counter(passage for term in terms for passage in term.passages)
    common = [term for term in terms if len(term.passages) > max(12, passages / 60)]
    reviewed = {term.roots[-1] for term in common if term.pointed_at > 0.12}

    def is_whole(term: Term) -> bool:
        count = len(term.passages)
        is_its_kind = sum(term.followers[root] for root in reviewed) > 0.15 * count
        if term.pointed_at > 0.12 or term.as_name > 0.6 or is_its_kind:
            return True
        with_it = sum(map(sizes.__getitem__, term.passages))
        elsewhere = (sizes.total() - with_it) / max(passages - count, 1)
        return 5 * count > passages and with_it / count - 1 > elsewhere

    vectors = packaged_vectors()
    wholes = list(filter(is_whole, common))
    singles = [term.roots for term in terms if len(term.roots) == 1]
    # Only the commonest has its synonyms barred: a course is a class, but a teacher is not.
    chief = [term.roots for term in wholes if 2 * len(term.passages) > len(wholes[0].passages)]
    likeness = vectors.subjects(singles) @ vectors.subjects(chief).T
    nearest = likeness.max(axis=1, initial=0)
    synonyms = {root for (root,), like in zip(singles, nearest, strict=True) if like > _SYNONYM}
    return synonyms.union(*(term.roots for term in wholes))
