"""The default method: each attitude goes to what it evaluates."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from spacy_appraisal.appraisal.analysis import ATTITUDES, Mark
from spacy_appraisal.targets.comparison import other_side
from spacy_appraisal.targets.implied import Implications, find_cues, polarity_for
from spacy_appraisal.targets.inference import complained_of, contrasted
from spacy_appraisal.targets.post import FAINT, Opinion, Opinions, Post
from spacy_appraisal.targets.reference import referents, remarked_on
from spacy_appraisal.targets.rules import identified, rules_for
from spacy_appraisal.targets.sketch import Extent, Sketch
from spacy_appraisal.targets.symbols import word_class

T = TypeVar("T")


def link_attitudes(post: Post, symbols: str, implications: Implications) -> Opinions:
    """The targets of a post's opinions, stated or implied."""
    opinions: Opinions = {}
    attitudes = [(index, mark) for index, mark in enumerate(post.marks) if _evaluates(post, mark)]
    cues = list(find_cues(post, symbols, implications))
    if attitudes or cues:
        sketch = Sketch(post.words, post.tags, symbols)
        remarks = []
        for index, mark in attitudes:
            links = _links(sketch, mark, opinions)
            for target, pattern, score in links or ():
                score *= polarity_for(post, mark, target, implications)
                _add(opinions, target, pattern, score, index)
            if links is None and mark.score:
                remarks.append((index, mark))
        for cue, values in cues:
            _imply(opinions, sketch, cue, values)
        for target, score in contrasted(post, symbols, opinions):
            opinions[target] = Opinion("contrast", score)
        if remarks:
            _link_remarks(opinions, sketch, remarks)
    for target in complained_of(post, symbols):
        opinions.setdefault(target, Opinion("P1", -FAINT))
    return opinions


def _link_remarks(opinions: Opinions, sketch: Sketch, remarks: Sequence[tuple[int, Mark]]) -> None:
    stated = {target for target, opinion in opinions.items() if opinion.score}
    for index, mark in remarks:
        for target, pattern in remarked_on(sketch, mark, sketch.phrase_at(mark.end - 1), stated):
            # An emoji does not overrule words: "this puppy is so cute 😭".
            if target not in stated or sketch.symbols[mark.end - 1] != "e":
                _add(opinions, target, pattern, mark.score, index)


def _evaluates(post: Post, mark: Mark) -> bool:
    """To want or hope for a thing is not yet to judge it."""
    if mark.type == "desire" and abs(mark.value) <= 1:
        return post.tags.lemmas[mark.start] in word_class("preference")
    return mark.label in ATTITUDES


def _imply(opinions: Opinions, sketch: Sketch, cue: Mark, values: Mapping[str, float]) -> None:
    """A cue counts only for the nouns that it is known to evaluate."""
    for target, _, sign in _links(sketch, cue, opinions) or ():
        if value := values.get(sketch.tags.lemmas[target[1] - 1]):
            opinion = opinions.setdefault(target, Opinion("implied"))
            opinion.score += sign * value
            opinion.cues = _extended(opinion.cues, (cue.start, cue.end))


def _links(
    sketch: Sketch, mark: Mark, opinions: Opinions
) -> list[tuple[Extent, str, float]] | None:
    """An attitude's targets, each with its rule and score; None if no rule applies."""
    at = sketch.phrase_at(mark.end - 1)
    phrases: Sequence[int] = ()
    for rule in rules_for(sketch, mark, at):
        if phrases := rule(sketch, mark, at):
            break
    if len(phrases) == 1 and sketch.outline[phrases[0]] == "N":
        # "The only thing I dislike is the fan"
        phrases = identified(sketch, mark, phrases[0]) or phrases
    links = [
        (target, pattern, mark.score)
        for phrase in phrases
        for target, pattern in referents(sketch, phrase, rule.__name__, opinions)
    ]
    if others := other_side(sketch, mark, at):
        # "Nothing is better than X" praises X, whatever negation made of the score.
        unmatched = any(sketch.head(phrase) in word_class("indefinite") for phrase in phrases)
        score = abs(mark.score) * (1 if mark.value > 0 else -1) if unmatched else -mark.score
        links = [link for link in links if sketch.phrase_at(link[0][0]) not in others]
        links += [
            (target, "comparative", score)
            for phrase in others
            for target, _ in referents(sketch, phrase, "", opinions)
        ]
    return links if phrases or others else None


def _add(opinions: Opinions, target: Extent, pattern: str, score: float, index: int) -> None:
    opinion = opinions.get(target)
    if opinion is None:
        opinions[target] = Opinion(pattern, score, [index])
    elif index not in opinion.marks[-1:]:
        if not opinion.score:
            opinion.pattern = pattern
        opinion.score += score
        opinion.marks = _extended(opinion.marks, index)


def _extended(evidence: Sequence[T], item: T) -> list[T]:
    """Most targets have no evidence, and share one empty tuple until they do."""
    evidence = evidence if isinstance(evidence, list) else []
    evidence.append(item)
    return evidence
