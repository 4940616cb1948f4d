"""A session file's parsed TOML, checked and turned into a Session."""

from collections.abc import Mapping
from typing import Any

from hearts_cli.cards import Card, parse_cards
from hearts_cli.errors import MAX_HANDS, HeartsError, OverLimit, Unreadable, quoted
from hearts_cli.game.session import FORMAT, Session
from hearts_cli.names import find_name, valid_names
from hearts_cli.numbers import as_number
from hearts_cli.rules.moon import Way
from hearts_cli.rules.record import STANDARD, Rules, layered
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.scoring.entry import Took
from hearts_cli.scoring.hand import Hand
from hearts_cli.storage.keys import (
    Readers,
    of_type,
    read_change,
    read_count,
    read_fields,
    read_flag,
    read_name,
    read_score,
    read_texts,
    valid_date,
    valid_text,
)


def _cards(value: object) -> tuple[Card, ...]:
    text = " ".join(read_texts(value)) if isinstance(value, list) else valid_text(value)
    return parse_cards(text)


def _took(value: object) -> Took:
    entries = of_type(value, dict, 'a table such as { Ann = "QS+3hearts", Bob = 10 }')
    return tuple((name, entry if type(entry) is int else _entry(entry)) for name, entry in entries.items())


def _entry(value: object) -> int | str:
    text = (
        " ".join(read_texts(value))
        if isinstance(value, list)
        else of_type(value, str, "a whole number, or cards in quotes")
    )
    number = as_number(valid_text(text))
    return text if number is None else number


def moon_way(value: object) -> Way:
    way = valid_text(value).strip().lower()
    if way not in tuple(Way):
        raise Unreadable(f"{quoted(value)} should be add or subtract.")
    return Way(way)


def _tables(value: object) -> list[Any]:
    tables = of_type(value, list, "written with double brackets, as in [[hand]]")
    if len(tables) > MAX_HANDS:
        raise OverLimit(f"there are more than the limit of {MAX_HANDS:,}. Split the game in two.")
    return tables


_rules_seen: dict[str, Rules] = {}


def _rules(value: object) -> Rules:
    """A library's games mostly share their rules; one record for them all lets them share its caches."""
    key = repr(of_type(value, dict, "a [rules] table"))
    if key not in _rules_seen:
        _rules_seen[key] = layered(STANDARD, of_type(value, dict, ""))
    return _rules_seen[key]


_HAND: Readers = {
    "took": ("took", _took),
    "moon": ("moon", moon_way),
    "charged": ("charged", _cards),
    "pass": ("passed", valid_text),
    "note": ("note", valid_text),
    "revoke": ("revoke", read_name),
    "forced": ("forced", read_flag),
    "leader": ("leader", read_name),
    "plays": ("plays", _cards),
    "kitty": ("kitty", _cards),
    "out": ("out", lambda value: valid_names(read_texts([value] if isinstance(value, str) else value))),
}
_SESSION: Readers = {
    "format": ("format", read_score),
    "id": ("id", valid_text),
    "players": ("players", lambda value: valid_names(read_texts(value))),
    "name": ("name", valid_text),
    "date": ("date", valid_date),
    "tags": ("tags", read_texts),
    "dealer": ("dealer", read_name),
    "totals": (
        "totals",
        lambda value: tuple(map(read_score, of_type(value, list, "a list with a total for each side"))),
    ),
    "played": ("played", read_count),
    "charged": ("charged", _cards),
    "ruleset": ("ruleset", valid_text),
    "rules": ("rules", _rules),
    "hand": ("hands", _tables),
    "change": ("changes", _tables),
}


def read_hand(table: object) -> Hand:
    flaws: list[str] = []
    fields = read_fields(table, _HAND, flaws)
    if flaws:
        return Hand(**fields, flaws=tuple(flaws), unread=table if isinstance(table, dict) else {"took": table})
    return Hand(**fields)


def read_session(document: Mapping[str, Any]) -> tuple[Session | None, list[str]]:
    """The session, unless too little of it can be read, and the mistakes outside its hands.

    A hand's own mistakes stay with the hand, as its `flaws`.
    """
    version = next((value for key, value in document.items() if key.lower() == "format"), None)
    if type(version) is int and version > FORMAT:
        return None, [
            f"It is in format {version}, and this version reads up to format {FORMAT}. Upgrade hearts to open it."
        ]
    mistakes: list[str] = []
    fields = read_fields(dict(document), _SESSION, mistakes)
    given = {key.lower() for key in document}
    if not 1 <= fields.get("format", 0) <= FORMAT:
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
            changes.append(read_change(table))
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
