"""S4: what a link points to, from its title or from the words in its address."""

import logging
import re
from collections.abc import Callable, Mapping
from urllib.parse import unquote, urlsplit

from spacy.lang.en.stop_words import STOP_WORDS

from spacy_appraisal.targets.post import listed

LinkResolver = Callable[[str], str | None]
"""Gives the title of the page at a URL, or None."""

_LOGGER = logging.getLogger("spacy_appraisal")
_MAX_TITLE = 300
_MAX_NAME_WORDS = 4
_SITE_NAME = re.compile(r"\s[|–—·-]\s|:\s")
_WORD = re.compile(r"\w+(?:['’&-]\w+)*")
_SLUG_WORD = re.compile(r"(?<![^\W_])(?:[^\W\d_]{2,}\d{0,2}|\d{1,2})(?![^\W_])")
_EXTENSION = re.compile(r"\.\w{2,5}$")


def describe(url: str, titles: Mapping[str, str], resolver: LinkResolver | None) -> str:
    """The link's title if one is given or can be resolved, else the words in its address."""
    title = titles.get(url)
    if not title and resolver is not None:
        try:
            title = resolver(url)
        except Exception as error:
            # A resolver is anyone's code, and a dead link must not cost the post.
            _LOGGER.warning("Could not resolve %r: %r", url, error)
    return (title if title and isinstance(title, str) else address_words(url))[:_MAX_TITLE]


def address_words(url: str) -> str:
    """The words of the most telling path segment, or the site's name; none for a short link.

    "https://example.com/reviews/nimbo-phone.html" gives "nimbo phone".
    """
    try:
        parts = urlsplit(url if "://" in url else "//" + url)
        host = (parts.hostname or "").removeprefix("www.")
    except ValueError:
        return ""
    if host in listed("shortener"):
        return ""
    segments = [_EXTENSION.sub("", unquote(segment)) for segment in parts.path.split("/")]
    slug = max((_SLUG_WORD.findall(segment) for segment in reversed(segments)), key=len)
    if any(not word.isdigit() for word in slug):
        return " ".join(slug).lower()
    return max(
        (label for label in host.split(".")[:-1] if not label.isdigit()), key=len, default=""
    )


def title_words(title: str) -> list[str]:
    """The words of a title."""
    return _WORD.findall(title)


def main_entity(title: str) -> str:
    """What a title is about: its first name or, if case shows none, its first content words.

    "Hands on with the Nimbo Fold | Gadget News" gives "nimbo fold".
    """
    words = title_words(_SITE_NAME.split(title)[0])
    content = [index for index, word in enumerate(words) if word.lower() not in STOP_WORDS]
    names = [index for index in content if not words[index].islower()]
    if len(names) > 1 and names[0] == 0 and names[1] != 1:
        # A capital on the first word alone shows no name.
        del names[0]
    chosen = (names if names and names != [0] else content)[:_MAX_NAME_WORDS]
    run = [index for offset, index in enumerate(chosen) if index == chosen[0] + offset]
    return " ".join(words[index] for index in run).lower()
