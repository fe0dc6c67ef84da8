"""The command line at scale: peak memory as the input grows, and the gain from two workers.

Run `python -m benchmarks.scale` on an idle Linux or macOS machine with two cores. It exits with
status 1 if a row is missing or two workers write other bytes than one.
"""

import csv
import filecmp
import os
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import typer
from threadpoolctl import threadpool_limits

import spacy_appraisal
from scripts.corpora import asset
from spacy_appraisal.analysis.posts import open_posts
from spacy_appraisal.analysis.results import results_of
from spacy_appraisal.tables.table import ReadOptions

_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Footprint(NamedTuple):
    """One run of `analyze`: its output, wall time, CPU time and largest process."""

    output: Path
    seconds: float
    cpu_seconds: float
    megabytes: float


def write_posts(path: Path, size: int) -> None:
    """Write the first posts of `emoji_tweets` as CSV."""
    files = sorted(asset("emoji_tweets").glob("*.csv"))
    with (
        open_posts(files, ReadOptions()) as posts,
        path.open("w", encoding="utf-8", newline="") as file,
    ):
        if len(posts) < size:
            raise typer.BadParameter(f"The corpus has only {len(posts):,} posts.")
        writer = csv.writer(file)
        writer.writerow(["id", "text"])
        writer.writerows((post.number, post.text) for post in islice(posts, size))


def analyze(posts: Path, size: int, workers: int) -> Footprint:
    """Run the command from start to end, and print its line of the table."""
    output = posts.with_suffix(f".{workers}.jsonl")
    command = [sys.executable, "-m", "spacy_appraisal", "analyze", str(posts), "-o", str(output)]
    started = time.perf_counter()
    process = os.posix_spawn(command[0], [*command, "-q", f"--workers={workers}"], os.environ)
    _, status, usage = os.wait4(process, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit("analyze failed.")
    with output.open("rb") as lines:
        if sum(1 for _ in lines) != size:
            sys.exit("The output has not one row for each post.")
    run = Footprint(output, seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / _MEGABYTE)
    print(f"| {size:,} | {workers} | {seconds:.1f} | {size / seconds:,.0f} | {run.megabytes:.0f} |")
    return run


def pipe_cpu_seconds(path: Path) -> tuple[float, float]:
    """The CPU time of `nlp.pipe` over the same posts: alone, and with the same results read."""
    with open_posts([path], ReadOptions()) as posts:
        texts = [post.text for post in posts]
    nlp = spacy_appraisal.load()
    nlp("Loads the weights.")
    with threadpool_limits(1):
        started, reading = time.process_time(), 0.0
        for doc in nlp.pipe(texts):
            before = time.process_time()
            results_of(doc)
            reading += time.process_time() - before
        total = time.process_time() - started
    return total - reading, total


def main(small: int = 80_000, large: int = 830_000) -> None:
    """Measure `analyze`, from CSV to JSON Lines, at two sizes."""
    with tempfile.TemporaryDirectory() as folder:
        small_file, large_file = Path(folder, "small.csv"), Path(folder, "large.csv")
        write_posts(small_file, small)
        write_posts(large_file, large)
        print(
            "| posts | workers | seconds | posts/s | largest process, MB |\n|---|---|---|---|---|"
        )
        first = analyze(small_file, small, 1)
        one, two = analyze(large_file, large, 1), analyze(large_file, large, 2)
        if not filecmp.cmp(one.output, two.output, shallow=False):
            sys.exit("Two workers wrote other output than one.")
        print(f"\nTwo workers: {one.seconds / two.seconds:.2f} times the speed, the same output.")
        alone, read = (first.cpu_seconds / seconds - 1 for seconds in pipe_cpu_seconds(small_file))
        print(
            f"CPU time at {small:,} posts, start-up included: {read:+.0%} over nlp.pipe with its "
            f"results read, {alone:+.0%} over nlp.pipe alone."
        )


if __name__ == "__main__":
    typer.run(main)
