"""What a contrast implies of a subject whose own words show no attitude."""

import re
from collections.abc import Iterator

from spacy_appraisal.targets.post import Opinions
from spacy_appraisal.targets.sketch import Extent, Sketch

_SIDE = r"(?P<{}>N)(?:[If]N)?[BCHMV][^uc.,&]{{0,8}}"
_CONTRAST = re.compile(
    rf"(?:^|(?<=[.,:e]))(?P<fronted>c)?{_SIDE.format('first')}(?:&[^uc.,&N]{{1,4}})?"
    r"(?(fronted),|,?[uc])"
    r"(?P<second>N)(?:[If]N)?(?:[BCHMV]|(?=[.,]))"
)
_FAINT = 1.0


def contrasted(sketch: Sketch, opinions: Opinions) -> Iterator[tuple[Extent, float]]:
    """The subject on the other side of "but": "the fish is lovely but the chips swim in oil"."""
    for match in _CONTRAST.finditer(sketch.outline):
        sides = [sketch.core(match.start(side)) for side in ("first", "second")]
        for known, other in (sides, reversed(sides)):
            if known in opinions and opinions[known].score and other not in opinions:
                yield other, -_FAINT if opinions[known].score > 0 else _FAINT
                break
