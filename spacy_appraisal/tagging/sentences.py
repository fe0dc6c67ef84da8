"""Where a post's sentences start."""

from typing import Final

from spacy_appraisal.text.words import (
    BREAK,
    EMOJI,
    EMOTICON,
    PUNCT,
    TITLE,
    WORD,
    Words,
)

_STOPS: Final = frozenset([".", "!", "?", "?!", "\n"])
_PICTURES: Final = frozenset([EMOJI, EMOTICON])
_PAUSES: Final = frozenset([PUNCT, BREAK, *_PICTURES])


def sentence_starts(words: Words) -> tuple[int, ...]:
    """The index of each sentence's first word.

    A stop or a line break ends a sentence, which keeps the emoji and closing marks after it.
    An emoji or `...` ends one only before a capital: `Late again 😡 Never booking here`.
    """
    forms, kinds = words.forms, words.kinds
    starts = [0] if forms else []
    done = 0
    for index, kind in enumerate(kinds):
        if kind == WORD or index < done or kind not in _PAUSES:
            continue
        stop = forms[index] in _STOPS
        if not (stop or kind in _PICTURES or forms[index] == "..."):
            continue
        done = index + 1
        while done < len(forms) and kinds[done] in _PAUSES and not _opens(words, done):
            stop = stop or forms[done] in _STOPS
            done += 1
        if index and done < len(forms):
            capital = kinds[done] == WORD and words.styles[done] & TITLE != 0
            if stop or capital:
                starts.append(done)
    return tuple(starts)


def _opens(words: Words, index: int) -> bool:
    """Whether a mark belongs to what follows it: the quote in `Fine. "Why?"`, or a bullet."""
    if words.kinds[index] == BREAK:
        return False
    if words.kinds[index - 1] == BREAK:
        return words.kinds[index] == PUNCT and words.forms[index] not in _STOPS
    apart = words.starts[index] > words.ends[index - 1]
    return apart and words.forms[index] in ('"', "'", "(", "[", "$", "*")
