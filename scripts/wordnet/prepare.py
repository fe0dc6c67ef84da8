"""Make a system WordNet, such as Debian's, readable by nltk and so by spacy-wordnet."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

_PARTS = ("noun", "verb", "adj", "adv")
_FILES = (
    "cntlist.rev",
    "index.sense",
    *(name for part in _PARTS for name in (f"index.{part}", f"data.{part}", f"{part}.exc")),
)

# WordNet's lexicographer files in the order of lexnames(5WN), which Debian has only as a man page.
_LEXNAMES = """
    adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body
    noun.cognition noun.communication noun.event noun.feeling noun.food noun.group noun.location
    noun.motive noun.object noun.person noun.phenomenon noun.plant noun.possession noun.process
    noun.quantity noun.relation noun.shape noun.state noun.substance noun.time verb.body
    verb.change verb.cognition verb.communication verb.competition verb.consumption verb.contact
    verb.creation verb.emotion verb.motion verb.perception verb.possession verb.social verb.stative
    verb.weather adj.ppl
"""


def _lexnames() -> str:
    return "".join(
        f"{number:02}\t{name}\t{_PARTS.index(name.partition('.')[0]) + 1}\n"
        for number, name in enumerate(_LEXNAMES.split())
    )


def prepare(source: Path, nltk_data: Path) -> Path:
    """Copy the WordNet in `source` into an nltk data folder, unless that has one already.

    RETURNS: Where the folder's WordNet is.
    """
    target = nltk_data / "corpora" / "wordnet"
    for existing in (target, target.with_suffix(".zip")):
        if existing.exists():
            return existing
    if missing := [name for name in _FILES if not (source / name).is_file()]:
        raise FileNotFoundError(
            f"{source} has no {missing[0]}. "
            "Install WordNet with: apt-get install wordnet-base wordnet-sense-index"
        )
    target.parent.mkdir(parents=True, exist_ok=True)
    # An interrupted copy must not pass for a whole WordNet on the next run.
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        copy = Path(scratch, "wordnet")
        copy.mkdir()
        for name in _FILES:
            shutil.copyfile(source / name, copy / name)
        (copy / "lexnames").write_text(_lexnames(), encoding="ascii")
        copy.rename(target)
    return target


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.wordnet.prepare", description=__doc__)
    parser.add_argument(
        "--source",
        type=Path,
        default=Path("/usr/share/wordnet"),
        help="the folder with WordNet's database files (default: %(default)s)",
    )
    parser.add_argument(
        "--nltk-data",
        type=Path,
        default=Path(sys.prefix, "nltk_data"),
        help="a folder that nltk searches (default: %(default)s)",
    )
    args = parser.parse_args(argv)
    try:
        print(f"WordNet is in {prepare(args.source, args.nltk_data)}")
    except OSError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
