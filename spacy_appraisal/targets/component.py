"""The `hybrid_target_matcher` component."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from spacy_appraisal.core import storage
from spacy_appraisal.core.spans import set_spans
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.model import weights
from spacy_appraisal.model.batches import SENTIMENTS
from spacy_appraisal.model.learned import LearnedStage, Scorer
from spacy_appraisal.tagging.tags import Tags, tags_of
from spacy_appraisal.targets import extensions, reading
from spacy_appraisal.targets.collocations import Pair, measure_pmi, packaged_pmi
from spacy_appraisal.targets.found import COMPONENT, LABEL
from spacy_appraisal.targets.korenek import find_by_position
from spacy_appraisal.targets.leanings import leanings_of
from spacy_appraisal.targets.learned import TargetSearch
from spacy_appraisal.targets.links import LinkResolver, describe, main_entity, title_words
from spacy_appraisal.targets.names import Mention, Names
from spacy_appraisal.targets.naming import named_targets
from spacy_appraisal.targets.post import AppraisedPost, Extent, Stances, posts_of
from spacy_appraisal.targets.reading import Beliefs, believed
from spacy_appraisal.targets.training import wanted
from spacy_appraisal.text.words import URL, Words, words_of

METHODS = ("syntax", "korenek")
# Bounds the time that a post full of links can spend in a resolver.
_MAX_RESOLVED_LINKS = 3
_UNSAVABLE_KEY = re.compile(r"^[#;\[]|[:=\n]")


class Prediction(NamedTuple):
    """One post's targets, before they have names. `towards` is as in `TargetRecord`."""

    post: AppraisedPost
    stances: Stances
    mentions: list[Mention]
    towards: tuple[bytes, ...]


class HybridTargetMatcher(LearnedStage):
    """Finds what each opinion is about, and writes `doc.spans["targets"]`.

    method: `syntax` is the network, completed by rules. `korenek` uses the paper's nine patterns
        and PMI alone.
    aliases: Each canonical name with its other names.
    max_targets: Neutral targets are added until there are this many targets for each 40 words.
    min_pmi: The PMI, in bits, from which two words name one thing.
    link_titles: The path of a JSON object from URLs to their pages' titles.
    link_resolver: A function from a URL to its page's title.
    spans_key: The span group that it writes, and that holds the gold targets in training.
    """

    factory = "hybrid_target_matcher"
    requires = ("appraisal_tagger",)

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model,
        scorer: Scorer | None,
        *,
        method: str,
        aliases: Mapping[str, Iterable[str]],
        max_targets: int,
        min_pmi: float,
        link_titles: str | None,
        link_resolver: LinkResolver | None,
        spans_key: str,
    ) -> None:
        if method not in METHODS:
            raise AppraisalError(f"method must be {' or '.join(METHODS)}, not {method!r}.")
        if unsavable := next(filter(_UNSAVABLE_KEY.search, aliases), None):
            raise AppraisalError(
                f"A config file cannot keep {unsavable!r} as a canonical name. "
                "Choose a plainer name, and list this one among its aliases."
            )
        super().__init__(nlp, name, model, scorer)
        self.cfg["spans_key"] = spans_key
        self._method = method
        self._aliases = Names(aliases)
        self._max_targets = max_targets
        self._min_pmi = min_pmi
        self._titles_path = link_titles
        self._resolver = link_resolver

    @property
    def labels(self) -> tuple[str, ...]:
        """The sentiments that a target can have, and that a gold span may have as its label."""
        return SENTIMENTS

    def register_extensions(self) -> None:
        extensions.register()

    @cached_property
    def pmi(self) -> Mapping[Pair, float]:
        """The PMI of pairs of words: the packaged statistics, unless refitted or loaded."""
        return packaged_pmi()

    @cached_property
    def link_titles(self) -> dict[str, str]:
        """Pages' titles by URL. Add to it at will; a saved pipeline keeps it."""
        return _read_titles(Path(self._titles_path)) if self._titles_path else {}

    @cached_property
    def _collocations(self) -> frozenset[Pair]:
        return frozenset(pair for pair, pmi in self.pmi.items() if pmi >= self._min_pmi)

    def fit_pmi(self, docs: Iterable[Doc], *, min_count: int = 5, keep: bool = True) -> None:
        """Learn from your own posts which pairs of words name one thing.

        docs: Posts that the pipeline has analysed.
        min_count: How many posts a pair must stand in.
        keep: Whether to keep the present statistics for the other pairs.
        """
        fitted = measure_pmi(map(_tagged_words, docs), min_count)
        self._set_pmi({**self.pmi, **fitted} if keep else fitted)

    def _set_pmi(self, pmi: Mapping[Pair, float]) -> None:
        self.pmi = pmi
        self.__dict__.pop("_collocations", None)

    def get_state(self) -> Any:
        pmi = [(*pair, value) for pair, value in self.pmi.items()]
        network = None if self._method == "korenek" else weights.get_state(self.model)
        return {"pmi": pmi, "link_titles": self.link_titles, "network": network}

    def set_state(self, state: Any) -> None:
        self._set_pmi({(first, second): value for first, second, value in state["pmi"]})
        self.link_titles = dict(state["link_titles"])
        if state["network"]:
            self.replace_model(weights.from_state(state["network"]))

    def has_gold(self, example: Example) -> bool:
        return self._method != "korenek" and self.cfg["spans_key"] in example.reference.spans

    def begin_update(self, docs: Sequence[Doc]) -> tuple[Beliefs, Callable[[Beliefs], None]]:
        return reading.begin_update(self.model, posts_of(docs))

    def get_loss(self, examples: Iterable[Example], beliefs: Beliefs) -> tuple[float, Beliefs]:
        """The squared error against the gold targets, and the gradient of the logits."""
        examples = list(examples)
        before = believed(self.before_training, posts_of([eg.predicted for eg in examples]))
        right = wanted(examples, self.cfg["spans_key"], before)
        errors = Beliefs(*map(np.subtract, beliefs, right))
        return float(np.square(errors.words).sum()), errors

    def predict(self, docs: Sequence[Doc]) -> list[Prediction]:
        """Each Doc's targets."""
        posts = posts_of(docs)
        pairs = zip(posts, map(self._mentions, docs, posts), strict=True)
        collocations = self._collocations
        if self._method == "korenek":
            return [Prediction(p, find_by_position(p, collocations), m, ()) for p, m in pairs]
        predictions = []
        all_leanings = leanings_of(posts, believed(self.model, posts))
        for (post, mentions), leanings in zip(pairs, all_leanings, strict=True):
            stances = TargetSearch(post, leanings, mentions, collocations).run(self._max_targets)
            towards = leanings.towards
            predictions.append(
                Prediction(post, stances, mentions, (towards.positive, towards.negative))
            )
        return predictions

    def _mentions(self, doc: Doc, post: AppraisedPost) -> list[Mention]:
        return self._aliases.find(doc.text, post.words, post.tags) if self._aliases.keys else []

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Prediction]) -> None:
        """Name the targets, and keep them on their Docs."""
        # A bad file should fail on the first post, not on some later one with a link.
        _ = self.link_titles
        key = self.cfg["spans_key"]
        for doc, (post, stances, mentions, towards) in zip(docs, predictions, strict=True):
            names, titles = self._link_names(doc, post.words, stances)
            aliased = self._aliased(mentions) if mentions else ()
            targets = named_targets(post, stances, mentions, names)
            storage.store(doc, COMPONENT, (targets, aliased, titles, towards, key))
            set_spans(doc, key, post.words.starts, post.words.ends, targets, LABEL)

    def _aliased(self, mentions: Sequence[Mention]) -> tuple[Any, ...]:
        """The `aliased` of a `TargetRecord`."""
        places: dict[str, list[Extent]] = {}
        for start, end, name in mentions:
            places.setdefault(name, []).append((start, end))
        return tuple((tuple(self._aliases.keys[name]), tuple(at)) for name, at in places.items())

    def _link_names(
        self, doc: Doc, words: Words, stances: Stances
    ) -> tuple[dict[int, str], tuple[tuple[int, str], ...]]:
        """The names and titles of the links that are targets. No other link is ever resolved."""
        links = [start for start, _ in stances if words.kinds[start] == URL]
        if not links:
            return {}, ()
        text, names, titles = doc.text, {}, []
        for number, word in enumerate(sorted(links)):
            url = text[words.starts[word] : words.ends[word]]
            resolver = self._resolver if number < _MAX_RESOLVED_LINKS else None
            title = describe(url, self.link_titles, resolver)
            alias = next(self._aliases.scan(title_words(title)), None)
            names[word] = alias.name if alias else main_entity(title)
            titles.append((word, title))
        return names, tuple(titles)


def _tagged_words(doc: Doc) -> tuple[Words, Tags]:
    if not isinstance(doc, Doc):
        raise AppraisalError("fit_pmi takes analysed Docs: pass nlp.pipe(texts).")
    storage.require(doc, "fit_pmi", "appraisal_tagger")
    return words_of(doc), tags_of(doc)


def _read_titles(path: Path) -> dict[str, str]:
    try:
        titles = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise AppraisalError(f"Cannot read the link titles in {path}: {error}") from None
    if not isinstance(titles, dict) or not all(isinstance(title, str) for title in titles.values()):
        raise AppraisalError(f'{path} must hold one JSON object: {{"URL": "title", ...}}.')
    return titles
