"""A Session as the text of its file. tomli-w writes every key and value; the layout is ours."""

import re
from collections.abc import Mapping
from typing import Any

import tomli_w

from hearts_cli.cards import Card, codes
from hearts_cli.game.changes import Adjust, Amend, Change, Join, Leave, Next
from hearts_cli.game.session import FORMAT, Session
from hearts_cli.rules.record import as_table, differences
from hearts_cli.scoring.hand import Hand

# What format 1 cannot hold.
_LATER_OPTIONS = {
    "sit_out",
    "sit_out_points",
    "moon_voids_bonus",
    "sun_value",
    "no_tricks_in_moon",
    "floor",
    "stake",
    "queen_needs_break",
}
_LATER_VALUES = ("first_heart", "last_trick", "no_hearts", "add_unless_end")

_FORMAT = re.compile(r"^([ \t]*format[ \t]*=[ \t]*)1", re.MULTILINE | re.IGNORECASE)
_STRINGS = re.compile(r'"""(?:\\.|[^\\])*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|(#[^\n]*)', re.DOTALL)
_CHARGED = re.compile(r"^[ \t]*charged[ \t]*=[^#\n]*(#[^\n]*\n?)?\n?", re.MULTILINE)
_FIRST_TABLE = re.compile(r"^(?:[ \t]*(?:#[^\n]*)?\n)*?[ \t]*\[|\Z", re.MULTILINE)


def in_its_format(session: Session) -> Session:
    """A game stays in format 1, which the first release opens too, until it needs a later key."""
    later = session.format < FORMAT and (
        any(name in _LATER_OPTIONS or value in _LATER_VALUES for name, value in differences(session.rules).items())
        or any(hand.out for hand in session.hands)
        or any(isinstance(each, Amend) or (isinstance(each, Join) and each.before) for each in session.changes)
    )
    return session._replace(format=FORMAT) if later else session


def _value(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pair(key, inner) for key, inner in value.items())} }}" if value else "{}"
    return tomli_w.dumps({"v": value})[len("v = ") : -1]


def _pair(key: str, value: object) -> str:
    written = tomli_w.dumps({key: 0})[: -len(" = 0\n")]
    return f"{written} = {_value(value)}"


def lines(table: Mapping[str, Any]) -> str:
    return "".join(f"{_pair(key, value)}\n" for key, value in table.items())


def _given(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}


def _plays(plays: tuple[Card, ...], size: int) -> str:
    return " / ".join(" ".join(codes(plays[start : start + size])) for start in range(0, len(plays), size))


def _hand_block(hand: Hand, size: int) -> str:
    table = {
        "took": dict(hand.took),
        "out": hand.out,
        "leader": hand.leader,
        "plays": _plays(hand.plays, max(1, size - len(hand.out))),
        "kitty": codes(hand.kitty),
        "moon": hand.moon and str(hand.moon),
        "charged": codes(hand.charged),
        "pass": hand.passed,
        "revoke": hand.revoke,
        "forced": hand.forced,
        "note": hand.note,
    }
    return "\n[[hand]]\n" + lines(_given(table) if hand.unread is None else hand.unread)


def _change_block(change: Change) -> str:
    table: dict[str, Any]
    match change:
        case Adjust():
            table = {"adjust": dict(change.points), "note": change.note}
        case Next():
            table = {"next": _given({"dealer": change.dealer, "pass": change.passed})}
        case Join():
            seat = _given(
                {"name": change.name, "after": change.beside, "before": change.before, "for": change.replacing}
            )
            table = {"join": seat if change.replacing else {**seat, "score": change.score}}
        case Leave():
            table = {"leave": change.name}
        case Amend():
            table = {"rules": change.options, "ruleset": change.ruleset}
        case _:
            table = {"finish": True}
    return "\n[[change]]\n" + lines({"after": change.after, **_given(table)})


def _blocks(session: Session, hands_from: int = 0, changes_from: int = 0) -> str:
    """Hands in order, each followed by the changes made after it. Changes keep their own order."""
    blocks = []
    changes = list(session.changes[changes_from:])[::-1]
    for number, hand in enumerate(session.hands[hands_from:], session.played + hands_from + 1):
        while changes and changes[-1].after < number:
            blocks.append(_change_block(changes.pop()))
        blocks.append(_hand_block(hand, len(session.players)))
    return "".join([*blocks, *map(_change_block, reversed(changes))])


def session_text(session: Session) -> str:
    head = {
        "format": session.format,
        "id": session.id,
        "name": session.name,
        "date": session.date,
        "tags": session.tags,
        "players": session.players,
        "dealer": session.dealer,
        "totals": session.totals,
        "played": session.played,
        "charged": codes(session.charged),
        "ruleset": session.ruleset,
    }
    rules = {
        name: value
        for name, value in as_table(session.rules).items()
        if session.format > 1 or name not in _LATER_OPTIONS
    }
    return f"{lines(_given(head))}\n[rules]\n{lines(rules)}{_blocks(session)}"


def patched_text(text: str, old: Session, new: Session) -> str | None:
    """The file's own text with only additions, the format and the pending charges changed; None if more differs."""
    if not new.extends(old):
        return None
    text = text if text.endswith("\n") else f"{text}\n"
    if new.format != old.format:
        text = _FORMAT.sub(rf"\g<1>{new.format}", text, count=1)
    if new.charged != old.charged:
        table = _FIRST_TABLE.search(text)
        start = table.start() if table else len(text)
        head = _CHARGED.sub(lambda match: match[1] or "", text[:start])
        text = head + lines(_given({"charged": codes(new.charged)})) + text[start:]
    return text + _blocks(new, len(old.hands), len(old.changes))


def has_comments(text: str) -> bool:
    return "#" in text and any(match[1] for match in _STRINGS.finditer(text))
