"""Time zones, as dates and users name them."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from spacy_appraisal.errors import AppraisalError

# Hours east of UTC. The American names are read as in e-mail (RFC 5322). Those with several
# common meanings, such as IST and AST, are left to --time-zone.
_OFFSETS = {
    -10: "HST, Hawaii Standard Time",
    -9: "AKST, Alaska Standard Time",
    -8: "PST, AKDT, Pacific Standard Time, Alaska Daylight Time",
    -7: "MST, PDT, Mountain Standard Time, Pacific Daylight Time",
    -6: "CST, MDT, Central Standard Time, Mountain Daylight Time",
    -5: "EST, CDT, Eastern Standard Time, Central Daylight Time",
    -4: "EDT, Eastern Daylight Time, Atlantic Standard Time",
    -3.5: "NST",
    -3: "ADT, BRT, Atlantic Daylight Time",
    -2.5: "NDT",
    0: "UTC, UT, GMT, Z, WET, Coordinated Universal Time, Greenwich Mean Time",
    1: "CET, BST, WEST, WAT, MEZ, Central European Time, Central European Standard Time, "
    "British Summer Time",
    2: "CEST, EET, CAT, SAST, MESZ, Central European Summer Time, Eastern European Time",
    3: "EEST, EAT, MSK, IDT, Eastern European Summer Time",
    5: "PKT",
    5.5: "India Standard Time",
    7: "WIB, ICT",
    8: "AWST, HKT, SGT, MYT, PHT, China Standard Time",
    9: "JST, KST, Japan Standard Time",
    9.5: "ACST",
    10: "AEST, Australian Eastern Standard Time",
    10.5: "ACDT",
    11: "AEDT, Australian Eastern Daylight Time",
    12: "NZST",
    13: "NZDT",
}
_REGIONS = {
    "America/New_York": "ET, Eastern Time",
    "America/Chicago": "CT, Central Time",
    "America/Denver": "MT, Mountain Time",
    "America/Los_Angeles": "PT, Pacific Time",
}
_HOURS = {name.upper(): hours for hours, names in _OFFSETS.items() for name in names.split(", ")}
_KEYS = {name.upper(): key for key, names in _REGIONS.items() for name in names.split(", ")}
_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])(\d\d?)(?::?([0-5]\d))?", re.ASCII | re.IGNORECASE)
_KEY = re.compile(r"[A-Za-z]+(?:/[\w+-]+){1,2}", re.ASCII)


@lru_cache(maxsize=256)
def zone_named(name: str, home: tzinfo | None = None) -> tzinfo | None:
    """The zone that a name such as `PDT`, `+02:00` or `Europe/Paris` means; None if unsure.

    home: The user's zone. Its own abbreviations come first: in Shanghai, CST is not Chicago's.
    """
    name = name.replace("−", "-")
    if match := _OFFSET.fullmatch(name):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
        return timezone(-offset if match[1] == "-" else offset) if offset.days == 0 else None
    upper = name.upper()
    for season in _seasons(home):
        if season.tzname(None) == upper:
            return season
    if upper in _HOURS:
        return timezone(timedelta(hours=_HOURS[upper]), upper if len(name) <= 4 else name)
    key = _KEYS.get(upper, name)
    try:
        return ZoneInfo(key) if _KEY.fullmatch(key) else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


def _seasons(zone: tzinfo | None) -> list[timezone]:
    """A zone's winter and summer time, each with its abbreviation."""
    moments = [datetime(2025, month, 15, tzinfo=zone) for month in (1, 7)] if zone else []
    return [timezone(each.utcoffset() or timedelta(), each.tzname() or "") for each in moments]


def home_zone(name: str) -> tzinfo:
    """The zone that a user asks for."""
    if zone := zone_named(name.strip()):
        return zone
    raise AppraisalError(
        f'"{name}" is not a known time zone. Give a region and city, such as Europe/London or '
        "Asia/Kolkata, or an offset, such as UTC+5:30."
    )


def offset_label(zone: tzinfo) -> str:
    """A fixed zone as `UTC-06:00`, and any other by its region and city."""
    offset = zone.utcoffset(None)
    return str(zone if offset is None else timezone(offset))
