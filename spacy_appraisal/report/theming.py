"""Running the pipeline for a report that finds its own themes, with no post analysed twice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from spacy.tokens import Doc

from spacy_appraisal.analysis.texts import Skipped
from spacy_appraisal.analysis.workers import Workers
from spacy_appraisal.report.intake import Arrival
from spacy_appraisal.report.ledger import group_key
from spacy_appraisal.report.reading import record_of, with_themes
from spacy_appraisal.report.records import PostResults, join_records
from spacy_appraisal.themes.codebook import Codebook
from spacy_appraisal.themes.matching import matcher_of
from spacy_appraisal.themes.record import hits_of
from spacy_appraisal.themes.sampling import GroupedText, sample_groups
from spacy_appraisal.themes.wording import Wording, wording_of

_COUNTED_GROUPS = 1_000
_BOOSTED_GROUPS = 20


@dataclass
class Theming:
    """A report's codebook, and what was learnt in finding it.

    misfits: Each group's key with the name of a theme that does not apply in it.
    analysed: The results of the sample's texts.
    """

    codebook: Codebook = ()
    misfits: set[tuple[int, str]] = field(default_factory=set)
    analysed: dict[str, PostResults | Skipped] = field(default_factory=dict)

    def results(
        self, arrivals: Iterable[Arrival], workers: Workers
    ) -> Iterator[tuple[Arrival, PostResults | Skipped]]:
        """Each post's results, in order. The pipeline sees only those outside the sample."""

        def unless_analysed(arrival: Arrival) -> str | Skipped:
            return Skipped.EMPTY if arrival.text in self.analysed else arrival.text

        workers = workers.with_themes(self.codebook)
        for arrival, record in workers.map(record_of, arrivals, unless_analysed, join=join_records):
            if isinstance(arrival.text, str):
                record = self.analysed.get(arrival.text, record)
            if self.misfits and isinstance(record, PostResults) and record.themes:
                group = group_key(arrival.origin.group)
                fitting = [each for each in record.themes if (group, each.name) not in self.misfits]
                record = record._replace(themes=fitting)
            yield arrival, record


def find_themes(
    read_texts: Callable[[], Iterable[GroupedText]], workers: Workers, *, has_groups: bool
) -> Theming:
    """The themes of a sample of the texts; none if the pipeline has its own, or no results."""
    if not workers.probe(_needs_themes):
        return Theming()
    # SciPy takes a while to import, which the other commands should not pay.
    from spacy_appraisal.themes.by_group import discover_by_group

    sizes: Counter[int] = Counter()
    for _, group in read_texts() if has_groups else ():
        if group in sizes or len(sizes) < _COUNTED_GROUPS:
            sizes[group] += 1
    sample = sample_groups(read_texts(), dict(sizes.most_common(_BOOSTED_GROUPS)))
    read = dict(workers.map(_read, dict.fromkeys(text for text, _ in sample), lambda text: text))
    posts = {text: post for text, post in read.items() if not isinstance(post, Skipped)}
    groups = defaultdict(list)
    for text, group in sample:
        if text in posts:
            groups[group].append(posts[text][1])
    codebook, misfits = discover_by_group(groups)
    analysed = {text: post if isinstance(post, Skipped) else post[0] for text, post in read.items()}
    found = matcher_of(codebook)([wording for _, wording in posts.values()]) if codebook else []
    for (text, (record, wording)), hits in zip(posts.items(), found, strict=False):
        analysed[text] = with_themes(record, wording, hits)
    return Theming(codebook, misfits, analysed)


def _needs_themes(doc: Doc) -> bool:
    return hits_of(doc) is None and not record_of(doc).is_empty


def _read(doc: Doc) -> tuple[PostResults, Wording]:
    return record_of(doc), wording_of(doc)
