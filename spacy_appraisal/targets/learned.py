"""The default method: the network finds targets and their sentiment, and rules complete them."""

from collections.abc import Container, Iterator, Sequence

from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.appraisal.wording import NOMINAL
from spacy_appraisal.targets.boundaries import is_pronoun, separated, trimmed, widened
from spacy_appraisal.targets.collocations import Pair
from spacy_appraisal.targets.evidence import tie_evidence
from spacy_appraisal.targets.leanings import CERTAIN, Leanings
from spacy_appraisal.targets.names import Mention
from spacy_appraisal.targets.post import AppraisedPost, Extent, Stance, Stances, listed
from spacy_appraisal.targets.reference import addressee, antecedent, central_links, is_source
from spacy_appraisal.text.words import HASHTAG, MENTION, QUOTED, URL, WORD

_WORDS_A_POST = 40
# How probably a target a noun must be to take the attitude before it, or to be a topic.
_POSSIBLE_TARGET = 0.2 * CERTAIN


class TargetSearch:
    """The search for one post's targets.

    aliases: Where the names with aliases stand.
    collocations: The pairs of words that name one thing.
    """

    __slots__ = ("_aliases", "_attitudes", "_collocations", "_leanings", "_post", "_taken", "found")

    def __init__(
        self,
        post: AppraisedPost,
        leanings: Leanings,
        aliases: Sequence[Mention],
        collocations: Container[Pair],
    ) -> None:
        self._post = post
        self._leanings = leanings
        self._aliases = aliases
        self._collocations = collocations
        self._attitudes = {
            word
            for mark in post.marks
            if mark.label in ATTITUDES and not mark.invoked
            for word in range(mark.start, mark.end)
        }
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
            self._add(alias[:2], "alias", leanings.towards.sign(alias[:2]))
        if leanings.complains:
            self._fault_addressee()
        limit = max_targets * (1 + len(post.words.forms) // _WORDS_A_POST)
        if len(self.found) < limit:
            for extent, pattern, sign in self._topics(neutral):
                self._add(extent, pattern, sign)
                if len(self.found) == limit:
                    break
        if '"' in post.words.forms:
            self._disown_cited()
        tie_evidence(post, self.found, leanings, self._attitudes)
        return self.found

    def _add(self, extent: Extent, pattern: str, sign: int) -> None:
        """Add a target, unless one of its words is in another. An opinion replaces having none."""
        words = range(*extent)
        other = next((self._taken[word] for word in words if word in self._taken), None)
        if other is None:
            self.found[extent] = Stance(pattern, float(sign))
            self._taken.update(dict.fromkeys(words, extent))
        elif sign and not self.found[other].score and pattern in ("pronoun", "addressee"):
            self.found[other] = Stance(pattern, float(sign))

    def _whole(self, extent: Extent) -> Extent:
        return widened(
            self._post, extent, self._leanings, self._collocations, self._attitudes, self._aliases
        )

    def _sign(self, extent: Extent) -> int:
        """The sentiment towards some words. A post that is not negative faults no addressee."""
        sign = self._leanings.towards.sign(extent)
        addressed = extent == (0, 1) and self._post.words.kinds[0] == MENTION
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
                    self._add(self._whole(extent), "learned", sign)
                else:
                    neutral.append(extent)
            elif sign and (noun := antecedent(post, extent[0], leanings)) is not None:
                self._add(self._whole((noun, noun + 1)), "pronoun", sign)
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
                and (coarse[word - 1], coarse[word]) == ("ADJ", "NOUN")
                and not (word in self._taken or word in self._attitudes or self._is_empty(word))
                and (sign := leanings.towards.sign((word, word + 1))) * mark.score > 0
            ):
                self._add(self._whole((word, word + 1)), "learned", sign)

    def _fault_addressee(self) -> None:
        """A complaint that names nothing else faults whoever it addresses."""
        word = addressee(self._post)
        if word is None:
            return
        faulted = [extent for extent, stance in self.found.items() if stance.score < 0]
        if all(is_pronoun(self._post, extent) for extent in faulted):
            self._add((word, word + 1), "addressee", -1)

    def _topics(self, neutral: Sequence[Extent]) -> Iterator[tuple[Extent, str, int]]:
        """What the writer tagged, the network's neutral targets, names, then likely nouns."""
        words, tags, _, _ = self._post
        taken, leanings = self._taken, self._leanings
        nouns = [word for word, tag in enumerate(tags.coarse) if tag in NOMINAL]
        for word in [word for word, kind in enumerate(words.kinds) if kind in (MENTION, HASHTAG)]:
            if word not in taken and not is_source(self._post, word) and self._is_own(word):
                extent = self._whole((word, word + 1))
                # #fail is a remark, and no topic.
                if self._attitudes.isdisjoint(range(*extent)):
                    yield extent, "tag", self._sign(extent)
        for extent in neutral:
            yield self._whole(extent), "learned", 0
        nouns = [word for word in nouns if words.kinds[word] == WORD and self._is_own(word)]
        for word in nouns:
            if tags.coarse[word] == "PROPN" and word not in taken and not self._is_empty(word):
                extent = self._whole((word, word + 1))
                sign = leanings.towards.sign(extent)
                if not sign or self._owns(extent, sign):
                    yield extent, "name", sign
        likely = [word for word in nouns if leanings.target[word] > _POSSIBLE_TARGET]
        for word in sorted(likely, key=leanings.target.__getitem__, reverse=True):
            if word not in taken and word not in self._attitudes and not self._is_empty(word):
                extent = self._whole((word, word + 1))
                if not leanings.towards.sign(extent):
                    yield extent, "topic", 0

    def _is_own(self, word: int) -> bool:
        return not self._post.words.styles[word] & QUOTED

    def _is_empty(self, word: int) -> bool:
        lemma = self._post.tags.lemmas[word]
        return lemma in listed("light", "time", "date", "filler")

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
            if not self._attitudes.isdisjoint(cited):
                for extent in {self._taken[word] for word in cited if word in self._taken}:
                    if self.found[extent].score != self._leanings.verdict:
                        self.found[extent].score = 0.0
