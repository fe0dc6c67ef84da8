"""The words and phrases of a sample that could be keywords."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from scipy import sparse

from spacy_appraisal.core.subject_vectors import Floats, Indices, packaged_vectors, stems_of, unit
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.vocabulary import packaged_vocabulary
from spacy_appraisal.themes.passages import Flags, Sample
from spacy_appraisal.themes.wording import standard_forms

_NEVER = word_list("themes.time") | word_list("themes.empty") | word_list("themes.light")
_NEVER |= word_list("themes.verdict")
_VERDICTS = sorted(word_list("themes.verdict"))
_VERDICT_LIKENESS = 0.6
_SYNONYM = 0.59
_MAX_TERMS = 600


class Terms(NamedTuple):
    """Words and fixed pairs of words, in any inflection, the commonest first.

    texts: Each one's commonest spelling.
    vectors: Its subject vector.
    uses: A row with 1 for each passage that has it.
    as_noun, as_target: The share of its uses as a noun, and in a target of an opinion.
    is_in_term: For each of the sample's words, whether it is in one.
    """

    texts: list[str]
    vectors: Floats
    uses: sparse.csr_matrix
    as_noun: Floats
    as_target: Floats
    is_in_term: Flags

    def passages_with(self, terms: list[int]) -> int:
        """The number of passages that have any of some terms."""
        return int(np.count_nonzero(self.uses[terms].getnnz(axis=0)))


def terms_of(sample: Sample, barred: Collection[str] = ()) -> Terms:
    """The frequent terms that name a subject. None has a word of the `barred` names."""
    fewest = _fewest(sample)
    is_subject = _subject_roots(sample)
    is_subject &= ~_roots_for_the_whole(sample, is_subject)
    roots = {packaged_vectors().roots[form] for name in barred for form in standard_forms(name)}
    is_subject &= [root not in roots for root in sample.roots]
    begins_pair = _begins_pair(sample, is_subject[sample.root], fewest)
    words = np.flatnonzero(is_subject[sample.root] & ~sample.of_previous(begins_pair))
    heads = words + begins_pair[words]
    # A single word is the pair of its root with itself.
    keys = sample.root[words] * len(sample.roots) + sample.root[heads]
    _, term, counts = np.unique(keys, return_inverse=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")[: min(_MAX_TERMS, np.sum(counts >= fewest))]
    ranks = np.full(len(counts), -1)
    ranks[order] = np.arange(len(order))
    is_kept = ranks[term] >= 0
    words, heads, term = words[is_kept], heads[is_kept], ranks[term][is_kept]

    is_noun = sample.is_tagged("NOUN", "PROPN")[heads]
    texts = _spellings(sample, words, heads, term, is_noun)
    is_in_term = np.zeros(len(sample.form), bool)
    is_in_term[words] = is_in_term[heads] = True
    return Terms(
        texts,
        packaged_vectors().subjects(text.split() for text in texts),
        sample.uses(words, term, len(texts)),
        (np.bincount(term, is_noun) / counts[order]).astype(np.float32),
        (np.bincount(term, sample.emphasis[heads] > 1) / counts[order]).astype(np.float32),
        is_in_term,
    )


def own_words(sample: Sample) -> set[str]:
    """The roots of the words for what all the passages are about."""
    is_whole = _roots_for_the_whole(sample, _subject_roots(sample))
    return {sample.roots[root] for root in np.flatnonzero(is_whole)}


def subject_counts(sample: Sample, owners: Indices) -> Floats:
    """A row for each of the passages' owners, with its uses of each root that names a subject."""
    is_subject = _subject_roots(sample)
    words = np.flatnonzero((is_subject & ~_roots_for_the_whole(sample, is_subject))[sample.root])
    cells = np.ones(len(words), np.float32), (owners[sample.passage[words]], sample.root[words])
    return sparse.csr_matrix(cells, (owners.max() + 1, len(sample.roots))).toarray()


def _fewest(sample: Sample) -> int:
    return 2 if len(sample) < 1500 else 3 + len(sample) // 5000


def _spellings(
    sample: Sample, words: Indices, heads: Indices, term: Indices, is_noun: Flags
) -> list[str]:
    """Each term's commonest one. A noun reads better in a name: `delay` before `delayed`."""
    last = np.where(heads > words, sample.form[heads], -1)
    spelt = list(zip(term.tolist(), sample.form[words].tolist(), last.tolist(), strict=True))
    votes = Counter(spelt)
    votes.update(2 * [spelt[use] for use in np.flatnonzero(is_noun).tolist()])
    texts: dict[int, str] = {}
    for (number, *forms), _ in votes.most_common():
        texts.setdefault(number, " ".join(sample.forms[form] for form in forms if form >= 0))
    return [texts[number] for number in range(len(texts))]


def _subject_roots(sample: Sample) -> Flags:
    """The roots of content words, less times, empty words, verdicts and the firms' own names."""
    vectors, roots = packaged_vectors(), sample.roots
    counts = np.bincount(sample.root)
    is_content = sample.by_root(sample.is_tagged("NOUN", "PROPN", "VERB", "ADJ")) > 2 / 3
    # As a noun, "meeting" or "building" is no form of a light verb.
    is_noun = np.bincount(sample.form, sample.is_tagged("NOUN")) > np.bincount(sample.form) / 2
    barred = _NEVER.union(
        vectors.roots[form]
        for form, as_noun in zip(sample.forms, is_noun.tolist(), strict=True)
        if form in _NEVER or (not as_noun or form[-1] == "s") and _NEVER & {*stems_of(form)}
    )
    addressed = (roots[root] for root in np.flatnonzero(counts > len(sample) / 100))
    handles = [root[1:] for root in addressed if root[0] == "@"]
    is_proper = sample.by_root(sample.is_tagged("PROPN")) > 0.5
    kept = [
        root
        for root in np.flatnonzero(is_content & (counts >= _fewest(sample))).tolist()
        if roots[root].isalpha()
        and len(roots[root]) > 1
        and roots[root] not in barred
        and not _is_name(roots[root], is_proper[root], handles)
    ]
    likeness = unit(vectors.of(roots[root] for root in kept)) @ unit(vectors.of(_VERDICTS)).T
    is_subject = np.zeros(len(roots), bool)
    is_subject[kept] = likeness.max(axis=1) <= _VERDICT_LIKENESS
    return is_subject


def _is_name(root: str, is_proper: bool, handles: list[str]) -> bool:
    """Names, and the words that begin a much addressed handle: `united` of `@united_help`."""
    vocabulary = packaged_vocabulary()
    signs = [is_proper, vocabulary.is_name(root), root not in vocabulary.standard]
    is_firm = len(root) > 3 and any(handle.startswith(root) for handle in handles)
    return sum(signs) >= 2 or is_firm or root not in packaged_vectors()


def _roots_for_the_whole(sample: Sample, is_subject: Flags) -> Flags:
    """The words for the thing that a whole file is about, which tell no theme from another.

    People call it "this app", a "music app" or by its name, or speak of it whatever else they
    say, as with "flight". A large theme differs: who writes of the "room" writes less of others.
    """
    words = np.flatnonzero(is_subject[sample.root])
    uses = sample.uses(words, sample.root[words], len(sample.roots))
    counts = uses.getnnz(axis=1)
    may_be = ~np.isin(sample.roots, sorted(word_list("themes.part")))
    is_common = may_be & (counts > max(12, len(sample) / 60))
    is_classed = sample.is_form("is") & sample.of_next(
        sample.is_form("a", "an", "the", "my", "one")
    )
    pointed_at = sample.by_root(
        sample.of_previous(sample.is_form("this")) | sample.of_next(is_classed)
    )
    is_reviewed = is_common & (pointed_at > 0.12)
    is_reviewed |= may_be & (counts > max(12, len(sample) / 150)) & (pointed_at > 0.25)
    is_its_kind = sample.by_root(sample.of_next(is_reviewed[sample.root])) > 0.15
    is_its_name = sample.by_root(sample.is_tagged("PROPN")) > 0.6
    with_it = uses @ uses.getnnz(axis=0)
    elsewhere = (uses.nnz - with_it) / np.maximum(len(sample) - counts, 1)
    is_everywhere = (5 * counts > len(sample)) & (with_it > (elsewhere + 1) * counts)
    is_whole = is_reviewed | is_common & (is_its_kind | is_its_name | is_everywhere)

    # Only the commonest have their synonyms barred: a course is a class, but a teacher is not.
    chief = np.flatnonzero(is_whole & (2 * counts > counts[is_whole].max(initial=0)))
    subjects = np.flatnonzero(is_subject & may_be)
    own, others = (
        unit(packaged_vectors().of(sample.roots[r] for r in at)) for at in (subjects, chief)
    )
    is_whole[subjects] |= (own @ others.T).max(axis=1, initial=0) > _SYNONYM
    return is_whole


def _begins_pair(sample: Sample, is_subject: Flags, fewest: int) -> Flags:
    """The first words of compounds, and of verbs with a particle, that mostly stand together."""
    is_verb = sample.is_tagged("VERB")
    is_compound = ~is_verb & sample.of_next(is_subject & sample.is_tagged("NOUN", "PROPN"))
    is_phrasal = is_verb & sample.of_next(sample.is_form(*word_list("themes.particle")))
    words = np.flatnonzero(is_subject & (is_compound | is_phrasal))
    first, second = sample.root[words], sample.root[words + 1]
    keys = first * len(sample.roots) + second
    _, pair, counts = np.unique(keys, return_inverse=True, return_counts=True)
    singles = np.bincount(sample.root)
    least = np.maximum(max(fewest, 4), 0.25 * np.minimum(singles[first], singles[second]))
    begins = np.zeros(len(sample.root), bool)
    begins[words] = (counts[pair] >= least) & (first != second)
    return begins & ~sample.of_previous(begins)
