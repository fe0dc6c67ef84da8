"""Model-written sentences with the sentiment towards each thing in them.

Most praise one thing and fault another. `[screen]+`, `[fan]-` and `[lid]0` mark a positive, a
negative and a neutral target. Rules and weights are tuned on the dev file alone.
"""

import re
from pathlib import Path

from scripts.corpora import Row, Split

_TARGET = re.compile(r"\[([^\]]+)\]([-+0]?)")
_LABELS = {"+": "positive", "-": "negative", "0": "neutral"}


def read_sentences(split: Split) -> list[Row]:
    """One row for each labelled target."""
    path = Path(__file__).with_name(f"sentences_{'test' if split == 'test' else 'dev'}.txt")
    return [
        Row(_TARGET.sub(r"\1", line), _LABELS[sign], name)
        for line in path.read_text(encoding="utf-8").splitlines()
        for name, sign in _TARGET.findall(line)
        if sign
    ]
