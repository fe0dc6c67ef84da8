"""Group names that are the steps of a scale, such as star ratings."""

import re
from collections.abc import Sequence

from spacy_appraisal.report.passages import short

_NUMBER = re.compile(r"(?<![\w.])[-+]?\d+(?:[.,]\d+)?")
_STARS = re.compile("[★⭐🌟*]")
_ONLY_STARS = re.compile("[★⭐🌟*☆✩\ufe0f ]+")
_SCALES = [
    [step.split("/") for step in scale.split(", ")]
    for scale in (
        "zero, one, two, three, four, five, six, seven, eight, nine, ten",
        "terrible/awful, very poor/very bad, poor/bad, fair, average/ok/okay/neutral, good, "
        "very good, great, excellent",
        "detractor/detractors, passive/passives, promoter/promoters",
        "very low, low, medium, high, very high",
        *(
            f"extremely {no}, strongly {no}/very {no}, {no}, somewhat {no}/slightly {no}, "
            f"neutral/neither {yes} nor {no}, somewhat {yes}/slightly {yes}, {yes}, "
            f"strongly {yes}/very {yes}, extremely {yes}"
            for no, yes in (
                ("disagree", "agree"),
                ("dissatisfied", "satisfied"),
                ("unsatisfied", "satisfied"),
                ("unlikely", "likely"),
                ("unhappy", "happy"),
            )
        ),
    )
]
_NO_ANSWERS = {"", "n/a", "na", "nan", "none", "null", "-", "unrated", "no rating", "don't know"}


def scale_steps(names: Sequence[str]) -> dict[str, float] | None:
    """Each name's place on the scale that they make up, if they do. A missing answer has none."""
    answers = [name for name in names if name.casefold() not in _NO_ANSWERS]
    if len(answers) < 2:
        return None
    if all(map(_ONLY_STARS.fullmatch, answers)):
        return {name: len(_STARS.findall(name)) for name in answers}
    numbers = {name: match for name in answers if (match := _NUMBER.search(name))}
    # "1 star" and "5 - Excellent" start with theirs; "Rated 4" needs the same words before it.
    if len(numbers) == len(answers) and len({n[: m.start()] for n, m in numbers.items()}) == 1:
        return {name: float(match[0].replace(",", ".")) for name, match in numbers.items()}
    words = {name: re.sub(r"[ -]stars?$", "", name.casefold()) for name in answers}
    for scale in _SCALES:
        places = {word: place for place, step in enumerate(scale) for word in step}
        if set(words.values()) <= set(places):
            return {name: places[word] for name, word in words.items()}
    return None


def titled(name: str, column: str) -> str:
    """A group's name that can stand alone: a bare `4` becomes `stars 4`."""
    is_bare = name.lstrip("+-").replace(".", "", 1).isdecimal() or name.lower() in ("true", "false")
    return f"{short(column, 30)} {name}" if is_bare else name
