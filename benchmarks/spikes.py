"""How often the report's search finds a planted spike, and how often it finds one in noise.

    python -m benchmarks.spikes dated_posts.csv

A planted cause is a word of the file whose posts on two days in a row get fourfold.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from spacy_appraisal.analysis.posts import open_posts
from spacy_appraisal.report.bursts import Counts, share_bursts
from spacy_appraisal.report.clock import find_clock
from spacy_appraisal.report.keywords import keys_in
from spacy_appraisal.tables.columns import value_at
from spacy_appraisal.tables.table import ReadOptions

TRIALS = 40
WORDS = 4_000
POSTS_A_DAY = (2, 5, 15)


def main(path: Path) -> None:
    """Print both rates."""
    with open_posts([path], ReadOptions()) as posts:
        clock = find_clock(posts, None, None, None)
        assert clock, "The file has no dates."
        dated = [(clock.hour(value_at(post.row, clock.column)), post.text) for post in posts]
    days = np.array([hour // 24 for hour, text in dated if hour and text])
    keys = [sorted(keys_in(text)) for hour, text in dated if hour and text]
    days = np.maximum(days - int(np.quantile(days, 0.01)), 0)
    commonest = Counter(key for post in keys for key in post).most_common(WORDS)
    columns = {key: column for column, (key, _) in enumerate(commonest)}
    cells = [(row, columns[key]) for row, post in enumerate(keys) for key in post if key in columns]
    has_word = csr_array(([1] * len(cells), np.transpose(cells)), (len(keys), len(columns)))
    random = np.random.default_rng(0)

    def counted(days: Counts, copies: Counts) -> tuple[Counts, Counts]:
        by_day = csr_array((copies, (days, np.arange(len(days)))))
        return (by_day @ has_word).toarray(), by_day.sum(axis=1)

    once = np.ones(len(days), int)
    alarms = sum(
        bool(share_bursts(*counted(random.permutation(days), once))) for _ in range(TRIALS)
    )
    print(f"With shuffled dates, {alarms} of {TRIALS} files have a spike.")
    rates = has_word.sum(axis=0) / (days.max() + 1)
    for rate in POSTS_A_DAY:
        found = 0
        for word in random.choice(np.argsort(abs(rates - rate))[:10], TRIALS):
            start = random.integers(days.max())
            is_planted = has_word[:, [word]].toarray()[:, 0] * np.isin(days, (start, start + 1))
            bursts = share_bursts(*counted(days, once + 3 * is_planted))
            found += any(
                b.series == word and b.start <= start + 1 and b.stop > start for b in bursts
            )
        print(f"A word with {rate} posts a day is found in {found} of {TRIALS} trials.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
