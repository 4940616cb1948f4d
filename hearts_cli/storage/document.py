"""A session file's parsed TOML, checked and turned into a Session."""

import datetime
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from hearts_cli.cards import Card, parse_cards
from hearts_cli.errors import MAX_HANDS, MAX_TEXT, HeartsError, OverLimit, Unreadable, quoted, suggestion, within_limit
from hearts_cli.names import find_name, valid_name, valid_names
from hearts_cli.rules.record import STANDARD, Rules, layered
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.scoring.entry import Took, as_number
from hearts_cli.scoring.session import Adjust, Change, Finish, Hand, Join, Leave, Next, Session
from hearts_cli.scoring.tally import WAYS

FORMAT = 1
T = TypeVar("T")
Readers = Mapping[str, tuple[str, Callable[[Any], Any]]]


def _of_type(value: object, kind: type[T], wanted: str) -> T:
    if type(value) is not kind:
        raise Unreadable(f"{quoted(value)} should be {wanted}.")
    return value


def valid_text(value: object) -> str:
    text = _of_type(value, str, "text in quotes")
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


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(valid_text, _of_type(value, list, 'a list such as ["a", "b"]')))


def _score(value: object) -> int:
    number = as_number(value) if isinstance(value, str) else None
    return within_limit(_of_type(value if number is None else number, int, "a whole number"))


def hand_number(value: object) -> int:
    number = _score(value)
    if not 0 <= number <= MAX_HANDS:
        raise OverLimit(f"{number} should be from 0 to {MAX_HANDS:,}, the limit on hands in a game.")
    return number


def _cards(value: object) -> tuple[Card, ...]:
    text = " ".join(_texts(value)) if isinstance(value, list) else valid_text(value)
    return parse_cards(text)


def _flag(value: object) -> bool:
    return _of_type(value, bool, "true or false")


def _name(value: object) -> str:
    return valid_name(valid_text(value))


def _took(value: object) -> Took:
    entries = _of_type(value, dict, 'a table such as { Ann = "QS+3hearts", Bob = 10 }')
    return tuple((name, entry if type(entry) is int else _entry(entry)) for name, entry in entries.items())


def _entry(value: object) -> int | str:
    text = (
        " ".join(_texts(value))
        if isinstance(value, list)
        else _of_type(value, str, "a whole number, or cards in quotes")
    )
    number = as_number(valid_text(text))
    return text if number is None else number


def moon_way(value: object) -> str:
    way = valid_text(value).strip().lower()
    if way not in WAYS:
        raise Unreadable(f"{quoted(value)} should be add or subtract.")
    return way


def join_score(value: object) -> int | str:
    word = str(value).strip().lower()
    if word in ("highest", "average"):
        return word
    if as_number(word) is None:
        raise Unreadable(f"{quoted(value)} should be a number, highest or average.")
    return _score(value)


def _fields(table: object, readers: Readers, mistakes: list[str]) -> dict[str, Any]:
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
    fields = _fields(table, readers, mistakes)
    missing = [f"{key} is missing. Add it." for key in required if key not in fields]
    if mistakes or missing:
        raise Unreadable(*(mistakes or missing))
    return fields


def _tables(value: object) -> list[Any]:
    tables = _of_type(value, list, "written with double brackets, as in [[hand]]")
    if len(tables) > MAX_HANDS:
        raise OverLimit(f"there are more than the limit of {MAX_HANDS:,}. Split the game in two.")
    return tables


_rules_seen: dict[str, Rules] = {}


def _rules(value: object) -> Rules:
    """A library's games mostly share their rules; one record for them all lets them share its caches."""
    key = repr(_of_type(value, dict, "a [rules] table"))
    if key not in _rules_seen:
        _rules_seen[key] = layered(STANDARD, _of_type(value, dict, ""))
    return _rules_seen[key]


_HAND: Readers = {
    "took": ("took", _took),
    "moon": ("moon", moon_way),
    "charged": ("charged", _cards),
    "pass": ("passed", valid_text),
    "note": ("note", valid_text),
    "revoke": ("revoke", _name),
    "forced": ("forced", _flag),
    "leader": ("leader", _name),
    "plays": ("plays", _cards),
    "kitty": ("kitty", _cards),
}
_NEXT: Readers = {"dealer": ("dealer", _name), "pass": ("passed", valid_text)}
_JOIN: Readers = {
    "name": ("name", _name),
    "after": ("beside", _name),
    "score": ("score", join_score),
    "for": ("replacing", _name),
}
_CHANGE: Readers = {
    "after": ("after", hand_number),
    "adjust": ("adjust", lambda table: tuple((name, _score(points)) for name, points in _took(table))),
    "note": ("note", valid_text),
    "next": ("next", lambda table: _whole(table, _NEXT)),
    "join": ("join", lambda table: _whole({"name": table} if isinstance(table, str) else table, _JOIN, "name")),
    "leave": ("leave", _name),
    "finish": ("finish", _flag),
}
_SESSION: Readers = {
    "format": ("format", _score),
    "players": ("players", lambda value: valid_names(_texts(value))),
    "name": ("name", valid_text),
    "date": ("date", valid_date),
    "tags": ("tags", _texts),
    "dealer": ("dealer", _name),
    "totals": ("totals", lambda value: tuple(map(_score, _of_type(value, list, "a list with a total for each side")))),
    "played": ("played", hand_number),
    "charged": ("charged", _cards),
    "ruleset": ("ruleset", valid_text),
    "rules": ("rules", _rules),
    "hand": ("hands", _tables),
    "change": ("changes", _tables),
}


def read_hand(table: object) -> Hand:
    flaws: list[str] = []
    fields = _fields(table, _HAND, flaws)
    if flaws:
        return Hand(**fields, flaws=tuple(flaws), unread=table if isinstance(table, dict) else {"took": table})
    return Hand(**fields)


def _change(table: object) -> Change:
    fields = _whole(table, _CHANGE, "after")
    after, note = fields.pop("after"), fields.pop("note", "")
    if len(fields) != 1 or not all(fields.values()) or (note and "adjust" not in fields):
        raise Unreadable(
            "It must hold exactly one of adjust (which may have a note), next, join, leave or finish = true."
        )
    ((kind, value),) = fields.items()
    if kind == "join" and "replacing" in value and len(value) > 2:
        raise Unreadable("`for` takes over a seat and its score, so leave out `after` and `score`.")
    makers: dict[str, Callable[[], Change]] = {
        "adjust": lambda: Adjust(after, value, note),
        "next": lambda: Next(after, **value),
        "join": lambda: Join(after, **value),
        "leave": lambda: Leave(after, value),
        "finish": lambda: Finish(after),
    }
    return makers[kind]()


def read_session(document: Mapping[str, Any]) -> tuple[Session | None, list[str]]:
    """The session, unless too little of it can be read, and the mistakes outside its hands.

    A hand's own mistakes stay with the hand, as its `flaws`.
    """
    version = next((value for key, value in document.items() if key.lower() == "format"), None)
    if type(version) is int and version > FORMAT:
        return None, [f"It is in format {version}, and this version reads format {FORMAT}. Upgrade hearts to open it."]
    mistakes: list[str] = []
    fields = _fields(dict(document), _SESSION, mistakes)
    given = {key.lower() for key in document}
    if fields.pop("format", None) != FORMAT:
        mistakes.append(f"It needs the line format = {FORMAT} at the top.")
    if "players" not in given:
        mistakes.append('It needs a line such as players = ["Ann", "Bob", "Cat", "Dan"] at the top.')
    if "rules" not in given and "ruleset" in fields:
        try:
            fields["rules"] = load_rules(fields["ruleset"])[0]
        except HeartsError as error:
            mistakes.append(f"ruleset: {error}")
    changes = []
    for number, table in enumerate(fields.pop("changes", ()), 1):
        try:
            changes.append(_change(table))
        except HeartsError as error:
            mistakes += [f"Change {number}: {line}" for line in error.message.split("\n")]
    hands = tuple(map(read_hand, fields.pop("hands", ())))
    if fields.get("played", 0) + len(hands) > MAX_HANDS:
        return None, [f"It has more than the limit of {MAX_HANDS:,} hands. Split the game in two."]
    if "players" not in fields or ("rules" not in fields and given & {"rules", "ruleset"}):
        flaws = [
            f"Hand {n}: {flaw}" for n, hand in enumerate(hands, fields.get("played", 0) + 1) for flaw in hand.flaws
        ]
        if hands and mistakes:
            mistakes[-1] += " The hands' scores are not checked until that is mended."
        return None, mistakes + flaws
    try:
        if "dealer" in fields:
            find_name(fields["dealer"], fields["players"], prefix=False)
    except HeartsError as error:
        mistakes.append(f"dealer: {error}")
        del fields["dealer"]
    return Session(**fields, hands=hands, changes=tuple(changes)), mistakes
