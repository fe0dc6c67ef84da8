"""The plots of the papers' page."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from scripts.papers.outcome import Outcome


def accuracy_by_fold(folds: Mapping[str, Sequence[float]], published: float, path: Path) -> None:
    """A row of dots for each model, one dot a fold."""
    figure = Figure(figsize=(7.5, 3.2), layout="constrained")
    axes = figure.subplots()
    for name, accuracies in reversed(list(folds.items())):
        axes.plot(accuracies, [name] * len(accuracies), "o", color="C0", alpha=0.5)
    axes.axvline(published, color="C3", linestyle="--", label="published, all folds")
    axes.set_xlabel("accuracy in each fold (%)")
    axes.legend(loc="upper center")
    _save(figure, path)


def accuracy_by_k(outcomes: Mapping[int, Outcome], path: Path) -> None:
    """Accuracy against K, with its 95% interval."""
    figure = Figure(figsize=(6, 3), layout="constrained")
    axes = figure.subplots()
    accuracies = [outcome.accuracy for outcome in outcomes.values()]
    margins = [outcome.margin for outcome in outcomes.values()]
    axes.errorbar(list(outcomes), accuracies, margins, marker="o", capsize=3)
    axes.set(xscale="log", xlabel="K", ylabel="accuracy (%)")
    axes.set_xticks(list(outcomes), [str(k) for k in outcomes])
    axes.minorticks_off()
    _save(figure, path)


def confusions(outcomes: Mapping[str, Outcome], path: Path) -> None:
    """Confusion matrices side by side, shaded by each gold class's shares."""
    figure = Figure(figsize=(3.7 * len(outcomes), 4), layout="constrained")
    panels = figure.subplots(1, len(outcomes), sharey=True)
    for axes, (name, outcome) in zip(panels, outcomes.items(), strict=True):
        counts = outcome.confusion
        shares = counts / counts.sum(axis=1, keepdims=True)
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        for (row, column), count in np.ndenumerate(counts):
            color = "white" if shares[row, column] > 0.5 else "black"
            axes.text(column, row, str(count), ha="center", va="center", color=color, size=9)
        ticks = range(len(outcome.classes))
        axes.set_xticks(ticks, outcome.classes, rotation=45, ha="right")
        axes.set_yticks(ticks, outcome.classes)
        axes.set(title=name, xlabel="answer")
    panels[0].set_ylabel("gold label")
    _save(figure, path)


def _save(figure: Figure, path: Path) -> None:
    # The same figures give the same bytes, so a second run leaves no change in git.
    with matplotlib.rc_context({"svg.hashsalt": "papers", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})
