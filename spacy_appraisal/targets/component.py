"""The `hybrid_target_matcher` component."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from spacy_appraisal.core import storage
from spacy_appraisal.core.spans import set_spans
from spacy_appraisal.core.stage import Stage
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tagging.tags import Tags, tags_of
from spacy_appraisal.targets import extensions
from spacy_appraisal.targets.collocations import Pair, measure_pmi, packaged_pmi
from spacy_appraisal.targets.corrections import read_symbols
from spacy_appraisal.targets.found import COMPONENT, LABEL, SPANS_KEY
from spacy_appraisal.targets.implied import Implications, packaged_implications
from spacy_appraisal.targets.korenek import find_by_position
from spacy_appraisal.targets.linking import link_attitudes
from spacy_appraisal.targets.links import LinkResolver, describe, main_entity, title_words
from spacy_appraisal.targets.names import Mention, Names, plain_name
from spacy_appraisal.targets.post import Opinions, Post, post_of
from spacy_appraisal.targets.sketch import Extent
from spacy_appraisal.targets.topics import add_aliases, add_topics
from spacy_appraisal.text.words import URL, Words, words_of

METHODS = ("syntax", "korenek")
# Bounds the time that a post full of links can spend in a resolver.
_MAX_RESOLVED_LINKS = 3
_UNSAVABLE_KEY = re.compile(r"^[#;\[]|[:=\n]")


class HybridTargetMatcher(Stage):
    """Finds what each opinion is about, and writes `doc.spans["targets"]`.

    method: `syntax` ties each attitude to what it evaluates. `korenek` uses the paper's nine
        patterns and PMI alone.
    aliases: Each canonical name with its other names.
    max_targets: Neutral targets are added until there are this many targets for each 40 words.
    min_pmi: The PMI, in bits, from which two words name one thing.
    link_titles: The path of a JSON object from URLs to their pages' titles.
    link_resolver: A function from a URL to its page's title.
    """

    factory = "hybrid_target_matcher"
    requires = ("appraisal_tagger",)

    def __init__(
        self,
        name: str,
        *,
        method: str,
        aliases: Mapping[str, Iterable[str]],
        max_targets: int,
        min_pmi: float,
        link_titles: str | None,
        link_resolver: LinkResolver | None,
    ) -> None:
        if method not in METHODS:
            raise AppraisalError(f"method must be {' or '.join(METHODS)}, not {method!r}.")
        if unsavable := next(filter(_UNSAVABLE_KEY.search, aliases), None):
            raise AppraisalError(
                f"A config file cannot keep {unsavable!r} as a canonical name. "
                "Choose a plainer name, and list this one among its aliases."
            )
        super().__init__(name)
        self._method = method
        self._aliases = Names(aliases)
        self._max_targets = max_targets
        self._min_pmi = min_pmi
        self._titles_path = link_titles
        self._resolver = link_resolver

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
    def _implications(self) -> Implications:
        return packaged_implications()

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
        vars(self).pop("_collocations", None)

    def get_state(self) -> Any:
        pmi = [(*pair, value) for pair, value in self.pmi.items()]
        return {"pmi": pmi, "link_titles": self.link_titles, "implications": self._implications}

    def set_state(self, state: Any) -> None:
        self._set_pmi({(first, second): value for first, second, value in state["pmi"]})
        self.link_titles = dict(state["link_titles"])
        self._implications = state["implications"]

    def annotate(self, docs: Sequence[Doc]) -> None:
        # A bad file should fail on the first post, not on some later one with a link.
        _ = self.link_titles
        # Each step runs over the whole batch, which is faster than all steps for each post.
        posts = list(map(post_of, docs))
        mentions = list(map(self._mentions, docs, posts))
        if self._method == "korenek":
            opinions = [find_by_position(post, self._collocations) for post in posts]
        else:
            opinions = self._find_by_syntax(posts, mentions)
        for results in zip(docs, posts, opinions, mentions, strict=True):
            self._write(*results)

    def _mentions(self, doc: Doc, post: Post) -> Sequence[Mention]:
        return self._aliases.find(doc.text, post.words, post.tags) if self._aliases.keys else ()

    def _find_by_syntax(
        self, posts: Sequence[Post], mentions: Sequence[Sequence[Mention]]
    ) -> list[Opinions]:
        symbols = list(map(read_symbols, posts, repeat(self._collocations), mentions))
        found = list(map(link_attitudes, posts, symbols, repeat(self._implications)))
        for opinions, post, letters, named in zip(found, posts, symbols, mentions, strict=True):
            if named:
                add_aliases(opinions, named)
            add_topics(opinions, post, letters, self._max_targets)
        return found

    def _write(self, doc: Doc, post: Post, opinions: Opinions, mentions: Sequence[Mention]) -> None:
        words, tags, _, _ = post
        canonical: dict[int, str] = {}
        aliased: dict[str, tuple[list[str], list[Extent]]] = {}
        for start, end, name in mentions:
            canonical.update(dict.fromkeys(range(start, end), name))
            aliased.setdefault(name, (self._aliases.keys[name], []))[1].append((start, end))
        titles: list[tuple[int, str]] = []
        targets, places, text = [], [], ""
        for extent in sorted(opinions):
            start, end = extent
            if words.kinds[start] == URL:
                # Only here is a link resolved, so a peripheral one never is.
                text = text or doc.text
                url = text[words.starts[start] : words.ends[start]]
                resolver = self._resolver if len(titles) < _MAX_RESOLVED_LINKS else None
                titles.append((start, describe(url, self.link_titles, resolver)))
                name = self._link_name(titles[-1][1])
            else:
                # By the last word, since an "Apple store" is a store.
                name = canonical.get(end - 1) or plain_name(words, tags, extent)
            if name:
                found = opinions[extent]
                pronoun = end - start == 1 and tags.coarse[start] in ("PRON", "DET")
                targets.append(
                    (start, end, found.score, found.pattern, found.marks, name, pronoun, found.cues)
                )
                places.append((words.starts[start], words.ends[end - 1], LABEL))
        storage.store(doc, COMPONENT, (targets, list(aliased.values()), titles))
        set_spans(doc, SPANS_KEY, places)

    def _link_name(self, title: str) -> str:
        alias = next(self._aliases.scan(title_words(title)), None)
        return alias.name if alias else main_entity(title)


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
