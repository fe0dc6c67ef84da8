"""Time the pipeline beside other tools, and through each of its interfaces, on one core.

Every measurement runs in a new process, so caches start cold, on the SemEval-2017 test tweets,
to which nothing was tuned. Needs the `benchmarks` extra and en_core_web_sm:

    python -m benchmarks.speed --plot docs/images/accuracy-speed.png
"""

import csv
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, NamedTuple, TypeVar, cast

import typer
from sklearn.metrics import recall_score

from benchmarks.tools import TOOLS, Tool, transformer
from scripts import corpora

T = TypeVar("T")
ROOT = Path(__file__).resolve().parent.parent
# It takes a minute on all the tweets and gives no sentiment.
_FEWER_POSTS = {"en_core_web_sm": 2_000}
_RUNS = {
    "prose": "The room was lovely but the staff were not very helpful. ",
    "!": "!",
    "?!": "?!",
    "one emoji": "😡",
    "three emoji": "😡😂👍",
    "letters": "a",
    "hashtags": "#notgood ",
    "negators": "not ",
    "if": "if good ",
    "retweets": "RT @a: ",
}


class Outcome(NamedTuple):
    """A tool's texts a second, and its answers."""

    speed: float
    answers: list[str | None]


def fresh(function: Callable[..., T], *arguments: Any) -> T:
    """Call a function in a new process."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


@cache
def _loaded(name: str | Path) -> Tool:
    tool = TOOLS[name]() if isinstance(name, str) else transformer(name)
    tool(["Load what is read on first use."])
    return tool


def run_tool(name: str | Path, texts: Sequence[str]) -> tuple[float, list[str | None]]:
    """The seconds, loading left out, and the answers of a tool or of a transformer's file."""
    tool = _loaded(name)
    start = perf_counter()
    answers = tool(texts)
    return perf_counter() - start, answers


def race(names: Sequence[str | Path], texts: Sequence[str], turn: int) -> dict[str, Outcome]:
    """The tools take turns of so many texts, so that a slow spell of the machine hits them all."""
    seconds = dict.fromkeys(names, 0.0)
    answers: dict[str | Path, list[str | None]] = {name: [] for name in names}
    with ExitStack() as stack:
        spawn = get_context("spawn")
        pools = {name: stack.enter_context(ProcessPoolExecutor(1, spawn)) for name in names}
        for first in range(0, len(texts), turn):
            for name, pool in pools.items():
                if first < _FEWER_POSTS.get(str(name), len(texts)):
                    taken, found = pool.submit(run_tool, name, texts[first : first + turn]).result()
                    seconds[name] += taken
                    answers[name] += found
    return {
        Path(name).stem: Outcome(len(answers[name]) / seconds[name], answers[name])
        for name in names
    }


def time_components(texts: Sequence[str]) -> dict[str, float]:
    """Each component's microseconds a post."""
    from spacy.util import minibatch

    import spacy_appraisal

    nlp = spacy_appraisal.load()
    nlp("Load what is read on first use.")
    steps: list[tuple[str, Any]] = [("tokenizer", lambda batch: map(nlp.make_doc, batch))]
    steps += [(name, cast(Any, component).pipe) for name, component in nlp.pipeline]
    seconds = dict.fromkeys((name for name, _ in steps), 0.0)
    # No component splits a batch this small, so they share the network's pass as in `nlp.pipe`.
    for batch in minibatch(texts, 32):
        for name, step in steps:
            start = perf_counter()
            batch = list(step(batch))
            seconds[name] += perf_counter() - start
    return {name: 1e6 * total / len(texts) for name, total in seconds.items()}


def time_long_posts() -> dict[str, tuple[float, ...]]:
    """Seconds for a post of 10,000 and of 100,000 characters, for each kind of run."""
    tool = TOOLS["spacy_appraisal"]()
    tool(["Load what is read on first use."])

    def seconds(unit: str, length: int) -> float:
        start = perf_counter()
        tool([unit * (length // len(unit))])
        return perf_counter() - start

    return {name: (seconds(unit, 10_000), seconds(unit, 100_000)) for name, unit in _RUNS.items()}


def time_python(setup: str, statement: str) -> float:
    """Seconds for a statement in a new interpreter."""
    code = (
        f"from time import perf_counter as now; {setup}; t = now(); {statement}; print(now() - t)"
    )
    return float(subprocess.check_output([sys.executable, "-c", code]))


def time_command(*arguments: str | Path) -> float:
    """Seconds for `python -m` with these arguments, start-up included."""
    start = perf_counter()
    subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True, cwd=ROOT)
    return perf_counter() - start


def time_commands(texts: Sequence[str], folder: Path) -> None:
    """Print the commands' start-up time and their speed once started, and the training time."""
    for name, rows in (("one.csv", texts[:1]), ("all.csv", texts)):
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["text"], *([text] for text in rows)])
    for command, suffix in (("analyze", "jsonl"), ("concordance", "csv"), ("report", "html")):
        one, whole = (
            time_command(
                "spacy_appraisal", command, folder / f"{n}.csv", "-o", folder / f"{n}-out.{suffix}"
            )
            for n in ("one", "all")
        )
        print(f"{command}: starts in {one:.1f} s, then {len(texts) / (whole - one):,.0f} posts/s")
    print(f"spacy project run train: {time_command('spacy', 'project', 'run', 'train'):.0f} s")


def draw(points: dict[str, tuple[float, float]], path: Path) -> None:
    """Plot macro-recall against posts a second."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator

    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for name, point in points.items():
        axes.scatter(*point, color="#b3402a" if name == "spacy_appraisal" else "#4a6785")
        axes.annotate(name, point, xytext=(0, 7), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="posts a second on one core", ylabel="sentiment macro-recall (%)")
    axes.margins(0.15)
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.minorticks_off()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=130)


def main(plot: Path | None = None, peer: list[Path] | None = None) -> None:
    """Print all timings. Each PEER is a fine-tuned transformer's file, shown by its name."""
    if not find_spec("spacy_appraisal__mypyc"):
        print("The package is not compiled here. To time it as installed: pip install -e .")
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    rows = corpora.read("semeval2017_a", "test")
    texts, gold = [row.text for row in rows], [row.label for row in rows]
    outcomes = race([*TOOLS, *(peer or [])], texts, 500)
    points = {}
    for name, (speed, answers) in outcomes.items():
        line = f"{name:28}{speed:8,.0f} posts/s {speed / outcomes['asent'].speed:6.2f} x asent"
        if answers[0] and "," not in name:
            points[name] = speed, 100 * recall_score(gold, answers, average="macro")
            line += f"  macro-recall {points[name][1]:.1f}"
        print(line, flush=True)
    if plot:
        draw(points, plot)

    for name, microseconds in fresh(time_components, texts).items():
        print(f"{name:28}{microseconds:8.0f} microseconds a post")
    reviews = [" ".join(texts[start : start + 20]) for start in range(0, 4_000, 20)]
    for name, (speed, _) in race(["spacy_appraisal", "asent"], reviews, 25).items():
        print(f"{name}, texts of 20 tweets: {speed:.0f} a second")
    for name, (short, long) in fresh(time_long_posts).items():
        print(f"a run of {name}: {short:.3f} s at 10,000 characters, {long:.3f} s at 100,000")
    loading = time_python("import spacy", "import spacy_appraisal; spacy_appraisal.load()('Hi')")
    print(f"load() and the first post: {loading:.2f} s")
    ours = "[e.load() for e in found if e.module.startswith('spacy_appraisal')]"
    setup = "import spacy, importlib.metadata as m; found = m.entry_points(group='spacy_factories')"
    print(f"our entry points: {1e3 * time_python(setup, ours):.0f} ms")
    with TemporaryDirectory() as folder:
        time_commands(texts, Path(folder))


if __name__ == "__main__":
    typer.run(main)
