"""Running the pipeline for a report that finds its own themes, with no post analysed twice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from spacy.tokens import Doc

from spacy_appraisal.analysis.texts import Skipped
from spacy_appraisal.analysis.workers import Workers
from spacy_appraisal.report.intake import Arrival
from spacy_appraisal.report.ledger import group_key
from spacy_appraisal.report.passages import LABEL_LENGTH
from spacy_appraisal.report.reading import record_of, with_themes
from spacy_appraisal.report.records import PostResults, join_records
from spacy_appraisal.report.scales import scale_steps
from spacy_appraisal.themes.codebook import Codebook
from spacy_appraisal.themes.matching import match_themes
from spacy_appraisal.themes.record import hits_of
from spacy_appraisal.themes.sampling import sample_groups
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
    read_texts: Callable[[], Iterable[tuple[str, str]]], workers: Workers, *, has_groups: bool
) -> Theming:
    """The themes of a sample of the texts; none if the pipeline has its own, or no results.

    read_texts: Gives each text with the name of its group.
    """
    if not workers.probe(_needs_themes):
        return Theming()
    # SciPy takes a while to import, which the other commands should not pay.
    from spacy_appraisal.themes.by_group import discover_by_group, find_misfits

    names: Counter[str] = Counter()
    for _, name in read_texts() if has_groups else ():
        if len(name) <= LABEL_LENGTH and (name in names or len(names) < _COUNTED_GROUPS):
            names[name] += 1
    largest = dict(names.most_common(_BOOSTED_GROUPS)[::-1])
    sizes = {group_key(name): size for name, size in largest.items()}
    sample = sample_groups(((text, group_key(name)) for text, name in read_texts()), sizes)
    read = dict(workers.map(_read, dict.fromkeys(text for text, _ in sample), lambda text: text))
    posts = {text: post for text, post in read.items() if not isinstance(post, Skipped)}
    # The steps of a scale, such as stars, differ in opinion and not in subject.
    is_scale = scale_steps(list(largest)) is not None
    groups = defaultdict(list)
    for text, group in sample:
        if text in posts:
            groups[0 if is_scale else group].append(posts[text][1])
    codebook, apart = discover_by_group(groups, largest)
    analysed = {text: post if isinstance(post, Skipped) else post[0] for text, post in read.items()}
    if not codebook:
        return Theming(analysed=analysed)
    wordings = {text: wording for text, (_, wording) in posts.items()}
    hits = dict(zip(wordings, match_themes(codebook, list(wordings.values())), strict=True))
    analysed |= {text: with_themes(*post, hits[text]) for text, post in posts.items()}
    themed = [(group, wordings[text], hits[text]) for text, group in sample if text in hits]
    misfits = {misfit for misfit in find_misfits(themed) if misfit[0] in apart} if apart else set()
    return Theming(codebook, misfits, analysed)


def _needs_themes(doc: Doc) -> bool:
    return hits_of(doc) is None and not record_of(doc).is_empty


def _read(doc: Doc) -> tuple[PostResults, Wording]:
    return record_of(doc), wording_of(doc)
