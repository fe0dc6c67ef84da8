"""Run both papers' experiments and write docs/papers.md: `python -m scripts.papers`."""

from pathlib import Path

import typer

from scripts.papers import bouazizi, korenek
from scripts.papers.models import PROJECT
from scripts.papers.page import write_page


def main(docs: Path = PROJECT / "docs") -> None:
    """Write papers.md and its plots in the docs folder."""
    print("Korenek and Šimko ...", flush=True)
    sanders = korenek.run()
    print("Bouazizi and Ohtsuki ...", flush=True)
    print(f"Wrote {write_page(sanders, bouazizi.run(), docs)}")


if __name__ == "__main__":
    typer.run(main)
