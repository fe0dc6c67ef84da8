"""Where a post's sentences start."""

from spacy_appraisal.text.words import (
    BREAK,
    EMOJI,
    EMOTICON,
    PUNCT,
    TITLE,
    WORD,
    Words,
)

_STOPS = frozenset([".", "!", "?", "?!", "\n"])
_PICTURES = (EMOJI, EMOTICON)
_PAUSES = frozenset([PUNCT, BREAK, *_PICTURES])


def sentence_starts(words: Words) -> list[int]:
    """The index of each sentence's first word.

    A stop or a line break ends a sentence, which keeps the emoji and closing marks after it.
    An emoji or `...` ends one only before a capital: `Late again 😡 Never booking here`.
    """
    forms, kinds = words.forms, words.kinds
    starts = [0] if forms else []
    done = 0
    for index in [index for index, kind in enumerate(kinds) if kind in _PAUSES]:
        stop = forms[index] in _STOPS
        if index < done or not (stop or kinds[index] in _PICTURES or forms[index] == "..."):
            continue
        done = index + 1
        while done < len(forms) and kinds[done] in _PAUSES and not _opens(words, done):
            stop = stop or forms[done] in _STOPS
            done += 1
        if index and done < len(forms):
            capital = kinds[done] == WORD and words.styles[done] & TITLE
            if stop or capital:
                starts.append(done)
    return starts


def _opens(words: Words, index: int) -> bool:
    """Whether a mark belongs to what follows it: the quote in `Fine. "Why?"`, or a bullet."""
    if words.kinds[index] == BREAK:
        return False
    if words.kinds[index - 1] == BREAK:
        return words.kinds[index] == PUNCT and words.forms[index] not in _STOPS
    apart = words.starts[index] > words.ends[index - 1]
    return apart and words.forms[index] in ('"', "'", "(", "[", "$", "*")
