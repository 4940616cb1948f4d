"""What a person may say about a sheet, where it cannot be worked out."""

from typing import NamedTuple

HANDS, TOTALS, FINALS = LAYOUTS = ("hands", "totals", "finals")
COLUMNS, ROWS = PLAYERS_IN = ("columns", "rows")
AT_BLANKS, AT_END, NEVER = SPLITS = ("blank", "end", "never")
DAY_FIRST, MONTH_FIRST = DATE_ORDERS = ("dmy", "mdy")
ZEROS, AWAY = BLANKS = ("zeros", "away")
PAID = "paid"


class Hints(NamedTuple):
    sheet: str | None = None
    encoding: str | None = None
    layout: str | None = None
    players_in: str | None = None
    players: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    split: str | None = None
    blanks: str | None = None
    dates: str | None = None
    moon: str | None = None
