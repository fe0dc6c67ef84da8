"""A task's held-out scores as lines of text."""

from collections import Counter
from math import sqrt
from statistics import fmean

from spacy_appraisal.training.held_out import Confusion

_LABEL_WIDTH = 28
# A wider table would not fit a terminal.
_MOST_COLUMNS = 20


def accuracy(confusion: Confusion) -> float:
    """The share of posts that got their label."""
    return sum(n for (given, found), n in confusion.items() if given == found) / confusion.total()


def _interval(share: float, size: int) -> tuple[float, float]:
    """Wilson's 95% interval."""
    spread = 1.96**2 / size
    margin = sqrt(spread * share * (1 - share) + spread**2 / 4)
    return (share + spread / 2 - margin) / (1 + spread), (share + spread / 2 + margin) / (
        1 + spread
    )


def score_lines(task: str, confusion: Confusion, before: Confusion | None) -> list[str]:
    """The overall figures, each label's, and the confusion table.

    before: The packaged pipeline's answers on the same posts, if it has these labels.
    """
    given: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for (label, answer), count in sorted(confusion.items()):
        given[label] += count
        found[answer] += count
    size = given.total()
    f1 = fmean(2 * confusion[label, label] / (given[label] + found[label]) for label in given)
    low, high = _interval(accuracy(confusion), size)
    commonest, most = given.most_common(1)[0]
    lines = [
        f"{task}, on {size:,} held-out rows: accuracy {accuracy(confusion):.1%} "
        f"(95% interval {abs(low):.0%} to {high:.0%}), macro-F1 {f1:.1%}",
        f'Always answering "{commonest}" would score {most / size:.1%}.'
        + (f" Before training it scored {accuracy(before):.1%}." if before else ""),
    ]
    if before and accuracy(before) > high:
        lines.append("Warning: training made it worse. Check the labels, or use no --model.")
    lines.append("")
    labels = [label for label, _ in given.most_common()] + sorted(set(found) - set(given))
    columns = labels if len(labels) <= _MOST_COLUMNS else []
    width = min(max(map(len, [*labels, "label"])), _LABEL_WIDTH)
    cell = max(len(str(max(confusion.values()))), 2) + 2
    heading = f"    {'label':{width}}   rows precision recall"
    if columns:
        lines.append(" " * len(heading) + "  confusion: predicted as")
    lines.append(heading + "".join(f"{n:{cell}}" for n in range(1, len(columns) + 1)))
    for number, label in enumerate(labels, 1):
        right = confusion[label, label]
        precision, recall = (f"{right / n:.0%}" if n else "-" for n in (found[label], given[label]))
        counts = "".join(f"{confusion[label, column] or '.':>{cell}}" for column in columns)
        name = label if len(label) <= width else label[: width - 1] + "…"
        lines.append(
            f"{number:3} {name:{width}} {given[label]:6,} {precision:>9} {recall:>6}{counts}"
        )
    if not columns:
        errors = [(pair, n) for pair, n in confusion.most_common() if pair[0] != pair[1]]
        lines += ["", "Commonest confusions:"]
        lines += [f"{n:6,} {a} predicted as {b}" for (a, b), n in errors[:_MOST_COLUMNS]]
    return lines
