"""Propose new lexicon rows: the WordNet synonyms and hyponyms of seed words, for review."""

import argparse
import csv
from collections.abc import Iterable
from pathlib import Path

from scripts.wordnet.proposals import MIN_SHARE, Proposal, is_attitude, parts_of_speech, propose
from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.appraisal.lexicon import packaged_lexicon, revise
from spacy_appraisal.appraisal.lexicon_files import read_entries
from spacy_appraisal.errors import AppraisalError

_MAX_NAMED = 20


def write_proposals(proposals: Iterable[Proposal], path: Path) -> None:
    """Write a new file that `appraisal_tagger` can load as a lexicon."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*Entry._fields, *Proposal._fields[1:]], lineterminator="\n")
        writer.writeheader()
        for entry, seed, relation, gloss in proposals:
            evidence = {"seed": seed, "relation": relation, "gloss": gloss}
            writer.writerow({**entry._asdict(), "value": f"{entry.value:g}", **evidence})


def grow(seeds_path: Path, out: Path, *, min_share: float = MIN_SHARE) -> str:
    """Write the proposals for a file of seeds.

    RETURNS: A summary that names the seeds which WordNet does not have.
    """
    if out.exists():
        raise AppraisalError(f"{out} exists and may hold a review. Delete it or name another file.")
    rows = read_entries(seeds_path)
    seeds = list(filter(is_attitude, rows))
    if not seeds:
        raise AppraisalError(f"{seeds_path} has no row with an attitude's category and a value.")
    proposals = propose(rows, revise(packaged_lexicon().entries, rows), min_share=min_share)
    write_proposals(proposals, out)
    summary = f"Seeds: {len(seeds):,}. Proposals: {len(proposals):,}, in {out}."
    if missing := sorted({seed.term for seed in seeds if not parts_of_speech(seed)}):
        more = f" and {len(missing) - _MAX_NAMED:,} more" if len(missing) > _MAX_NAMED else ""
        summary += f"\nNot in WordNet: {', '.join(missing[:_MAX_NAMED])}{more}."
    return summary


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.wordnet.grow", description=__doc__)
    parser.add_argument("seeds", type=Path, help="a lexicon file, in CSV or JSON Lines")
    parser.add_argument("out", type=Path, help="the CSV file to write, which must not exist")
    parser.add_argument(
        "--min-share",
        type=float,
        default=MIN_SHARE,
        help="how much of a word's use must be in the seeds' senses (default: %(default)s)",
    )
    args = parser.parse_args(argv)
    if not 0 <= args.min_share <= 1:
        parser.error("--min-share must be from 0 to 1")
    try:
        print(grow(args.seeds, args.out, min_share=args.min_share))
    except (AppraisalError, OSError) as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
