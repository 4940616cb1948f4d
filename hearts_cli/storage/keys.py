"""The keys and values of a session file, each checked as it is read. TAB imports this, so it stays light."""

import datetime
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from hearts_cli.errors import MAX_HANDS, MAX_TEXT, HeartsError, OverLimit, Unreadable, quoted, suggestion, within_limit
from hearts_cli.game.changes import AVERAGE, HIGHEST, Adjust, Amend, Change, Finish, Join, Leave, Next
from hearts_cli.names import valid_name
from hearts_cli.numbers import as_number

T = TypeVar("T")
# Each key, with the field that it fills and what reads its value.
Readers = Mapping[str, tuple[str, Callable[[Any], Any]]]


def of_type(value: object, kind: type[T], wanted: str) -> T:
    if type(value) is not kind:
        raise Unreadable(f"{quoted(value)} should be {wanted}.")
    return value


def valid_text(value: object) -> str:
    text = of_type(value, str, "text in quotes")
    if len(text) > MAX_TEXT:
        raise OverLimit(f"That text is longer than the limit of {MAX_TEXT:,} characters. Shorten it.")
    return text.encode("utf-8", "replace").decode()


def valid_tags(tags: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(valid_text(tag.strip()) for tag in tags if tag.strip()))


def valid_date(value: object) -> datetime.date:
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    try:
        return datetime.date.fromisoformat(str(value).strip())
    except ValueError:
        raise Unreadable(f"{quoted(value)} is not a date. Write it as year-month-day, such as 2026-03-13.") from None


def read_texts(value: object) -> tuple[str, ...]:
    return tuple(map(valid_text, of_type(value, list, 'a list such as ["a", "b"]')))


def read_score(value: object) -> int:
    number = as_number(value) if isinstance(value, str) else None
    return within_limit(of_type(value if number is None else number, int, "a whole number"))


def read_count(value: object) -> int:
    number = read_score(value)
    if not 0 <= number <= MAX_HANDS:
        raise OverLimit(f"{number} should be from 0 to {MAX_HANDS:,}, the limit on hands in a game.")
    return number


def read_flag(value: object) -> bool:
    return of_type(value, bool, "true or false")


def read_name(value: object) -> str:
    return valid_name(valid_text(value))


def join_score(value: object) -> int | str:
    word = str(value).strip().lower()
    if word in (HIGHEST, AVERAGE):
        return word
    if as_number(word) is None:
        raise Unreadable(f"{quoted(value)} should be a number, highest or average.")
    return read_score(value)


def read_fields(table: object, readers: Readers, mistakes: list[str]) -> dict[str, Any]:
    """The table's values under their field names. Each bad key or value adds a line to `mistakes`."""
    if not isinstance(table, dict):
        mistakes.append(f"{quoted(table)} should be a table of keys such as {next(iter(readers))}.")
        return {}
    fields = {}
    for key, value in table.items():
        field, read = readers.get(key) or readers.get(key.lower()) or (None, None)
        if field is None or read is None:
            mistakes.append(f"Unknown key {quoted(key)}.{suggestion(key, readers) or ' Remove it.'}")
        elif field in fields:
            mistakes.append(f"{key.lower()} is given twice. Keep one.")
        else:
            try:
                fields[field] = read(value)
            except HeartsError as error:
                mistakes += [f"{key}: {line}" for line in error.message.split("\n")]
    return fields


def _whole(table: object, readers: Readers, *required: str) -> dict[str, Any]:
    mistakes: list[str] = []
    fields = read_fields(table, readers, mistakes)
    missing = [f"{key} is missing. Add it." for key in required if key not in fields]
    if mistakes or missing:
        raise Unreadable(*(mistakes or missing))
    return fields


def _points(value: object) -> tuple[tuple[str, int], ...]:
    table = of_type(value, dict, "a table such as { Ann = -5 }")
    return tuple((name, read_score(points)) for name, points in table.items())


_NEXT: Readers = {"dealer": ("dealer", read_name), "pass": ("passed", valid_text)}
_JOIN: Readers = {
    "name": ("name", read_name),
    "after": ("beside", read_name),
    "before": ("before", read_name),
    "score": ("score", join_score),
    "for": ("replacing", read_name),
}
_CHANGE: Readers = {
    "after": ("after", read_count),
    "adjust": ("adjust", _points),
    "note": ("note", valid_text),
    "next": ("next", lambda table: _whole(table, _NEXT)),
    "join": ("join", lambda table: _whole({"name": table} if isinstance(table, str) else table, _JOIN, "name")),
    "leave": ("leave", read_name),
    "finish": ("finish", read_flag),
    "rules": ("rules", lambda table: of_type(table, dict, "a table such as { target = 50 }")),
    "ruleset": ("ruleset", valid_text),
}


def read_change(table: object) -> Change:
    fields = _whole(table, _CHANGE, "after")
    after, note, ruleset = fields.pop("after"), fields.pop("note", ""), fields.pop("ruleset", "")
    stray = (note and "adjust" not in fields) or (ruleset and "rules" not in fields)
    if len(fields) != 1 or not all(fields.values()) or stray:
        raise Unreadable(
            "It must hold exactly one of adjust (which may have a note), next, join, leave, "
            "rules (which may name a ruleset) or finish = true."
        )
    ((kind, value),) = fields.items()
    if kind == "join" and "replacing" in value and len(value) > 2:
        raise Unreadable("`for` takes over a seat and its score, so leave out `after` and `score`.")
    if kind == "join" and {"beside", "before"} <= value.keys():
        raise Unreadable("A seat is `after` one player or `before` one. Keep one of the two.")
    makers: dict[str, Callable[[], Change]] = {
        "adjust": lambda: Adjust(after, value, note),
        "next": lambda: Next(after, **value),
        "join": lambda: Join(after, **value),
        "leave": lambda: Leave(after, value),
        "finish": lambda: Finish(after),
        "rules": lambda: Amend(after, value, ruleset),
    }
    return makers[kind]()
