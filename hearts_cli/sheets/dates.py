"""Dates as sheets write them. 03/04/2024 is read only when the sheet or the person says which way round it is."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from hearts_cli.sheets.hints import DAY_FIRST, MONTH_FIRST

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"([0-9]{4}|[0-9]{2})(?![0-9:])"
_YEAR_FIRST = re.compile(r"(?<![0-9])([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?![0-9])")
_COMPACT = re.compile(r"((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})")
_YEAR_LAST = re.compile(rf"(?<![0-9])([0-9]{{1,2}})([-/.])([0-9]{{1,2}})\2{_YEAR}")
_DAY_MONTH = re.compile(rf"(?<![0-9])([0-9]{{1,2}})(?:st|nd|rd|th|\.)?[- /]?(?:of )?{_MONTH}[-, /]+{_YEAR}")
_MONTH_DAY = re.compile(rf"\b{_MONTH} ([0-9]{{1,2}})(?:st|nd|rd|th)?,? {_YEAR}")
# A spreadsheet's count of days, from 1954 to 2064.
_SERIAL = re.compile(r"([2-5][0-9]{4})(?:[.,][0-9]+)?")
_DAY_ZERO = datetime.date(1899, 12, 30)
_STAMP = re.compile(r"(.{6,40}?),?(?: +|T)([0-9]{1,2}):[0-9]{2}(?::[0-9.]+)? ?([ap]m)?(?: ?[a-z]*[-+0-9:]*)?", re.I)
_DAWN = 5


@lru_cache(maxsize=4096)
def date_readings(text: str) -> dict[str, datetime.date]:
    """The date in the text under each order that gives a real one."""
    text = text[:200].lower()
    if serial := _SERIAL.fullmatch(text):
        return dict.fromkeys((DAY_FIRST, MONTH_FIRST), _DAY_ZERO + datetime.timedelta(int(serial[1])))
    if found := _YEAR_FIRST.search(text) or _COMPACT.fullmatch(text):
        year, month, day = found[1], int(found[2]), int(found[3])
    elif found := _DAY_MONTH.search(text):
        year, month, day = found[3], _MONTHS.index(found[2]) + 1, int(found[1])
    elif found := _MONTH_DAY.search(text):
        year, month, day = found[3], _MONTHS.index(found[1]) + 1, int(found[2])
    elif found := _YEAR_LAST.search(text):
        year, month, day = found[4], int(found[3]), int(found[1])
    else:
        return {}
    # Nobody who writes a date with points puts the month first.
    swapped = (day, month) if found.re is _YEAR_LAST and found[2] != "." else (month, day)
    whole_year = int(year) + (0 if len(year) == 4 else 1900 if int(year) > 68 else 2000)
    readings = {}
    for order, month_and_day in ((DAY_FIRST, (month, day)), (MONTH_FIRST, swapped)):
        with suppress(ValueError):
            readings[order] = datetime.date(whole_year, *month_and_day)
    return readings


def date_order(texts: Iterable[str]) -> str | None:
    """The order that dates such as 13/03/2024 show the sheet to use, if they agree."""
    shown = {order for text in texts if len(readings := date_readings(text)) == 1 for order in readings}
    return shown.pop() if len(shown) == 1 else None


def read_date(text: str, order: str | None) -> datetime.date | None:
    readings = date_readings(text)
    dates = {readings[order]} if order in readings else set(readings.values())
    return dates.pop() if len(dates) == 1 else None


def night_of(text: str, above: str) -> str:
    """The date without its time. A hand in the small hours belongs to the evening in the row above."""
    stamp = _STAMP.fullmatch(text) if ":" in text else None
    if not stamp or not (days := date_readings(stamp[1])):
        return text
    hour = int(stamp[2]) % 12 + 12 * (stamp[3].lower() == "pm") if stamp[3] else int(stamp[2])
    before = date_readings(above)
    next_day = any((day - before[order]).days == 1 for order, day in days.items() if order in before)
    # A spreadsheet may write a plain date as that day's midnight.
    return above if next_day and hour < _DAWN and text[stamp.start(2) :].strip("0:.") else stamp[1]
