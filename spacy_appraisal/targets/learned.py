"""The default method: the network finds targets and their sentiment, and rules complete them."""

from typing import Final

from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.appraisal.wording import NOMINAL
from spacy_appraisal.targets.boundaries import Compounds, is_pronoun, separated, trimmed
from spacy_appraisal.targets.collocations import Pair
from spacy_appraisal.targets.evidence import tie_evidence
from spacy_appraisal.targets.leanings import CERTAIN, Leanings
from spacy_appraisal.targets.names import Mention
from spacy_appraisal.targets.post import AppraisedPost, Extent, Stance, Stances, listed
from spacy_appraisal.targets.reference import addressee, antecedent, central_links, is_source
from spacy_appraisal.text.words import HASHTAG, MENTION, QUOTED, URL, WORD

_WORDS_A_POST: Final = 40
# How probably a target a noun must be to take the attitude before it, or to be a topic.
_POSSIBLE_TARGET: Final = CERTAIN // 5
_EMPTY_NOUNS: Final = listed("light", "time", "date", "filler")


class TargetSearch:
    """The search for one post's targets.

    aliases: Where the names with aliases stand.
    collocations: The pairs of words that name one thing.
    """

    def __init__(
        self,
        post: AppraisedPost,
        leanings: Leanings,
        aliases: list[Mention],
        collocations: frozenset[Pair],
    ) -> None:
        self._post = post
        self._leanings = leanings
        self._aliases = aliases
        self._attitudes = {
            word
            for mark in post.marks
            if mark.label in ATTITUDES and not mark.invoked
            for word in range(mark.start, mark.end)
        }
        self._compounds = Compounds(post, leanings, collocations, self._attitudes, aliases)
        self._taken: dict[int, Extent] = {}
        self.found: Stances = {}

    def run(self, max_targets: int) -> Stances:
        """The targets. Neutral ones are added until there are `max_targets` for each 40 words."""
        post, leanings = self._post, self._leanings
        neutral = self._add_opinions()
        self._add_described()
        if URL in post.words.kinds:
            self._add_links()
        for alias in self._aliases:
            extent = alias.start, alias.end
            self._add(extent, "alias", self._sign(extent))
        if leanings.complains:
            self._fault_addressee()
        limit = max_targets * (1 + len(post.words.forms) // _WORDS_A_POST)
        self._add_tags(limit)
        for extent in neutral:
            if len(self.found) < limit:
                self._add(self._compounds.whole(extent), "learned", 0)
        if len(self.found) < limit:
            self._add_nouns(limit)
        if '"' in post.words.forms:
            self._disown_cited()
        tie_evidence(post, self.found, leanings, self._attitudes)
        return self.found

    def _add(self, extent: Extent, pattern: str, sign: int) -> None:
        """Add a target, unless one of its words is in another. An opinion replaces having none."""
        start, end = extent
        for word in range(start, end):
            if word in self._taken:
                other = self._taken[word]
                if sign and not self.found[other].score and pattern in ("pronoun", "addressee"):
                    self.found[other] = Stance(pattern, float(sign))
                return
        self.found[extent] = Stance(pattern, float(sign))
        for word in range(start, end):
            self._taken[word] = extent

    def _around(self, word: int) -> Extent:
        return self._compounds.whole((word, word + 1))

    def _sign(self, extent: Extent) -> int:
        """The sentiment towards some words. A post that is not negative faults no addressee."""
        sign = self._leanings.towards.sign(extent)
        addressed = extent[1] == 1 and self._post.words.kinds[0] == MENTION
        return 0 if addressed and sign < 0 <= self._leanings.verdict else sign

    def _add_opinions(self) -> list[Extent]:
        """Add the network's praised and faulted targets, and return its neutral ones."""
        post, leanings = self._post, self._leanings
        neutral = []
        for marked in separated(post, leanings.extents()):
            extent = trimmed(post, marked, self._attitudes)
            if extent is None or is_source(post, extent[0]):
                continue
            sign = self._sign(extent)
            if not is_pronoun(post, extent):
                if sign:
                    self._add(self._compounds.whole(extent), "learned", sign)
                else:
                    neutral.append(extent)
            elif sign and (noun := antecedent(post, extent[0], leanings)) is not None:
                self._add(self._around(noun), "pronoun", sign)
            elif sign:
                self._add(extent, "learned", sign)
        return neutral

    def _add_links(self) -> None:
        """S4: a link stands in for the pronouns of a sentence that names nothing."""
        for link, sentence, (start, end) in central_links(self._post):
            for word in range(start, end):
                extent = self._taken.get(word)
                if extent and self._post.words.kinds[word] != MENTION:
                    del self._taken[word]
                    self.found.pop(extent, None)
            self._add((link, link + 1), "S4", self._leanings.sentence_sign(sentence))

    def _add_described(self) -> None:
        """A noun after an attitude needs less belief: "that was not a good *update*"."""
        leanings, coarse = self._leanings, self._post.tags.coarse
        for mark in self._post.marks:
            word = mark.end
            if (
                mark.score
                and word < len(coarse)
                and leanings.target[word] > _POSSIBLE_TARGET
                and coarse[word - 1] == "ADJ"
                and coarse[word] == "NOUN"
                and self._is_free(word)
                and word not in self._attitudes
                and (sign := leanings.towards.sign((word, word + 1))) * mark.score > 0
            ):
                self._add(self._around(word), "learned", sign)

    def _fault_addressee(self) -> None:
        """A complaint that names nothing else faults whoever it addresses."""
        word = addressee(self._post)
        if word is None:
            return
        faulted = [extent for extent, stance in self.found.items() if stance.score < 0]
        if all(is_pronoun(self._post, extent) for extent in faulted):
            self._add((word, word + 1), "addressee", -1)

    def _add_tags(self, limit: int) -> None:
        """What the writer tagged with `@` or `#` is a topic."""
        for word, kind in enumerate(self._post.words.kinds):
            if kind not in (MENTION, HASHTAG) or len(self.found) >= limit:
                continue
            if word not in self._taken and not is_source(self._post, word) and self._is_own(word):
                extent = self._around(word)
                # #fail is a remark, and no topic.
                if not self._has_attitude(extent):
                    self._add(extent, "tag", self._sign(extent))

    def _add_nouns(self, limit: int) -> None:
        """Names are topics, and then the likeliest nouns."""
        kinds, leanings = self._post.words.kinds, self._leanings
        likely: list[tuple[int, int]] = []
        for word, tag in enumerate(self._post.tags.coarse):
            if tag not in NOMINAL or kinds[word] != WORD or not self._is_own(word):
                continue
            if tag == "PROPN" and self._is_free(word):
                extent = self._around(word)
                sign = leanings.towards.sign(extent)
                if not sign or self._owns(extent, sign):
                    self._add(extent, "name", sign)
                    if len(self.found) == limit:
                        return
            if leanings.target[word] > _POSSIBLE_TARGET and word not in self._attitudes:
                likely.append((-leanings.target[word], word))
        for _, word in sorted(likely):
            if len(self.found) < limit and self._is_free(word):
                extent = self._around(word)
                if not leanings.towards.sign(extent):
                    self._add(extent, "topic", 0)

    def _is_own(self, word: int) -> bool:
        return not self._post.words.styles[word] & QUOTED

    def _is_free(self, word: int) -> bool:
        """Whether a noun is in no target yet, and names more than "thing" or "today" does."""
        return word not in self._taken and self._post.tags.lemmas[word] not in _EMPTY_NOUNS

    def _has_attitude(self, extent: Extent) -> bool:
        return any(word in self._attitudes for word in range(extent[0], extent[1]))

    def _owns(self, name: Extent, sign: int) -> bool:
        """Whether a name owns a target of its own sign: "*Zorvex*'s site is awful"."""
        owned = self._taken.get(name[1] + 1)
        if owned is None or self._post.tags.fine[name[1]] != "POS":
            return False
        return self.found[owned].score == sign

    def _disown_cited(self) -> None:
        """An opinion inside quotation marks is the writer's only if the post agrees with it."""
        marks = [word for word, form in enumerate(self._post.words.forms) if form == '"']
        for opening, closing in zip(marks[::2], marks[1::2], strict=False):
            cited = range(opening, closing)
            if self._has_attitude((opening, closing)):
                for extent in {self._taken[word] for word in cited if word in self._taken}:
                    if self.found[extent].score != self._leanings.verdict:
                        self.found[extent].score = 0.0
