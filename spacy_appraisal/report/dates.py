"""Reading a column of dates as people and programs write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from enum import Enum
from functools import lru_cache
from typing import Any

from dateutil import parser

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.report.zones import zone_named
from spacy_appraisal.tables.cells import as_text

DATE_NAMES = (
    *("date", "created_at", "timestamp", "datetime", "created_utc", "created", "created_time"),
    *("create_time", "created_date", "date_created", "created_on", "creation_date", "tweet_date"),
    *("tweet_created", "tweet_created_at", "tweet.created_at", "post_date", "posted_at", "posted"),
    *("date_posted", "published_at", "published", "publish_date", "published_date", "review_date"),
    *("comment_date", "submitted_at", "timestamp_ms", "unix_review_time", "date_utc"),
    *("day", "time", "week", "month"),
)

# Outside these years a value is a placeholder, such as 0 or 9999-12-31.
_YEARS = range(1971, 2100)
_LONGEST = 100
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
_EXCEL_EPOCH = datetime(1899, 12, 30)
_NUMBER = re.compile(r"(\d+)(?:[.,](\d+))?", re.ASCII)
_YEAR_FIRST = re.compile(r"\d{4}(?:[-/. ]|\d{4}T)", re.ASCII)
_THREE_NUMBERS = re.compile(
    r"(?P<before>[a-z]+\.?,? |\d+:[\d:]+ ?(?:[ap]m)?,? )?"
    r"(\d\d?)([-/.]| (?=\d)) ?(\d\d?)\3 ?(\d{4}|\d\d)(?![\d:])\.?(?P<after>.*)",
    re.IGNORECASE | re.ASCII,
)
_WORD = re.compile("[A-Za-z]+")
_TWITTER = re.compile(r"\w{3} (\w{3}) (\d\d) (\d\d:\d\d:\d\d) ([+-]\d\d)(\d\d) (\d{4})", re.ASCII)
_CLOCK = re.compile(r"\d:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[ap]\.?m\b\.?)?|\d ?[ap]m\b", re.IGNORECASE)
_OFFSET = re.compile(r"(?:Z| ?(?:GMT|UTC)? ?[+-]\d\d?(?::?\d\d)?)(?![\w/.-])")
_ZONE = re.compile(
    r"[(\[]?(?P<name>(?<![a-z])(?:[a-z]+(?:/[a-z][\w+-]*){1,2}|(?:[a-z]+ ){1,3}time|[a-z]+))[)\]]?",
    re.IGNORECASE | re.ASCII,
)
# dateutil reads GMT+2 with POSIX's reversed sign, and stumbles on the rest.
_CLUTTER = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)|\([^()]*\)$|[·•]")
_NAMES = parser.parserinfo()


class DateOrder(str, Enum):
    """How to read a date such as 01/02/03."""

    day_first = "day-first"
    month_first = "month-first"
    year_first = "year-first"


def read_date(
    value: Any, order: DateOrder | None = None, home: tzinfo | None = None
) -> datetime | None:
    """A cell's moment, with its zone if it has one; None if it is not a date.

    home: The user's zone, which settles an abbreviation such as IST.
    """
    if isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        return _plausible(moment)
    return _read_text(_tidy(value), order, home)


def without_zone(value: Any) -> tuple[str, str | None]:
    """A cell's text without the name of its zone, and that name unless an offset stands for it."""
    text = _tidy(value)
    if _TWITTER.fullmatch(text) or not (clock := _CLOCK.search(text)):
        return text, None
    offset = _OFFSET.match(text, clock.end())
    for match in _ZONE.finditer(text, (offset or clock).end()):
        word = match["name"]
        is_date_word = _NAMES.month(word) or _NAMES.weekday(word) is not None or _NAMES.jump(word)
        if not is_date_word and word.lower() not in ("h", "hrs"):
            rest = f"{text[: match.start()].rstrip()} {text[match.end() :]}".strip()
            return rest, None if offset else word
    return text, None


def find_order(cells: Iterable[tuple[int, Any]], column: str) -> DateOrder | None:
    """The one order that fits all of a column's dates, given with their row numbers.

    It is None if no date depends on the order. If the column does not settle it, this raises.
    """
    first = None
    against: dict[DateOrder, str] = {}
    spans: dict[DateOrder, tuple[date, date]] = {}
    for number, value in cells:
        text = _tidy(value)
        match = _three_numbers(text)
        days = _readings(*match.group(2, 4, 5)) if match else {}
        if not days:
            continue
        cited = f'"{text}" (row {number})'
        if first is None and len(set(days.values())) > 1:
            first = cited
        for order in DateOrder:
            if order in days:
                earliest, latest = spans.get(order, (date.max, date.min))
                spans[order] = min(earliest, days[order]), max(latest, days[order])
            else:
                against.setdefault(order, cited)
    if not spans:
        return None
    lengths = {order: end - start for order, (start, end) in spans.items() if order not in against}
    if not lengths:
        raise AppraisalError(
            f'The column "{column}" mixes orders: {against[DateOrder.day_first]} is not day-first '
            f"and {against[DateOrder.month_first]} is not month-first. Repair it, or give "
            "--date-order to count the dates that do not fit as unreadable."
        )
    # 13/09/26 to 30/09/26 could be one day in each of 18 years, but nobody's export is.
    if lengths.get(DateOrder.year_first, timedelta()) > min(lengths.values()):
        del lengths[DateOrder.year_first]
    if len(lengths) > 1 and first:
        choices = " or ".join(f"--date-order {order.value}" for order in lengths)
        raise AppraisalError(
            f'The date {first} in the column "{column}" can be read in more than one way, and no '
            f"other date settles it. Give {choices}."
        )
    return next(iter(lengths))


def _tidy(value: Any) -> str:
    text = " ".join(as_text(value).split()).lstrip("'")
    return text if len(text) <= _LONGEST else ""


def _three_numbers(text: str) -> re.Match[str] | None:
    match = _THREE_NUMBERS.fullmatch(text)
    return None if match is None or _has_month(match["before"] or "") else match


def _has_month(text: str) -> bool:
    return any(map(_NAMES.month, _WORD.findall(text)))


@lru_cache(maxsize=4096)
def _readings(first: str, second: str, third: str) -> dict[DateOrder, date]:
    """The day that three numbers mean in each order that gives a real one."""
    fields = {
        DateOrder.day_first: (third, second, first),
        DateOrder.month_first: (third, first, second),
        DateOrder.year_first: (first, second, third),
    }
    days = {}
    for order, (year, month, day) in fields.items():
        with suppress(ValueError):
            year_code = "%Y" if len(year) == 4 else "%y"
            days[order] = datetime.strptime(f"{year} {month} {day}", f"{year_code} %m %d").date()
    return {order: day for order, day in days.items() if day.year in _YEARS}


@lru_cache(maxsize=4096)
def _read_text(text: str, order: DateOrder | None, home: tzinfo | None) -> datetime | None:
    text, name = without_zone(text)
    try:
        moment = _plausible(_parse(text, order))
    except (ValueError, ArithmeticError):
        return None
    if moment is None or name is None or moment.tzinfo:
        return moment
    zone = zone_named(name, home)
    return moment.replace(tzinfo=zone) if zone else None


def _parse(text: str, order: DateOrder | None) -> datetime | None:
    if match := _NUMBER.fullmatch(text):
        return _from_number(match[1], match[2] or "0")
    # dateutil reads this form too, but takes as long as a third of the whole analysis.
    if (match := _TWITTER.fullmatch(text)) and (month := _NAMES.month(match[1])):
        return datetime.fromisoformat(
            "{5}-{0:02}-{1}T{2}{3}:{4}".format(month, *match.groups()[1:])
        )
    if match := _three_numbers(text):
        days = _readings(*match.group(2, 4, 5))
        if order is None or order not in days:
            return None
        text = f"{days[order]}{match['after']} {match['before'] or ''}".strip()
    elif not _YEAR_FIRST.match(text) and not _has_month(text):
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    # A missing year comes from the default, and so is not plausible.
    return parser.parse(_CLUTTER.sub("", text), default=datetime(4, 1, 1), tzinfos=_fixed_zone)


def _fixed_zone(name: str | None, seconds: int | None) -> tzinfo | None:
    if name and seconds is None:
        raise ValueError(f"{name} stands where no zone was looked for.")
    return None if seconds is None else timezone(timedelta(seconds=seconds))


def _from_number(whole: str, fraction: str) -> datetime | None:
    """The length tells an Excel day, 20261018, and Unix seconds, milliseconds or finer apart."""
    number = float(f"{whole}.{fraction}")
    if len(whole) == 5:
        return _EXCEL_EPOCH + timedelta(seconds=round(number * 86400))
    if len(whole) in (10, 13, 16, 19):
        return _UNIX_EPOCH + timedelta(seconds=number / 10 ** (len(whole) - 10))
    codes = {4: "%Y", 6: "%Y%m", 8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
    if len(whole) in codes and not int(fraction):
        return datetime.strptime(whole, codes[len(whole)])
    return None


def _plausible(moment: datetime | None) -> datetime | None:
    return moment if moment is not None and moment.year in _YEARS else None
