"""A Session as the text of its file. tomli-w writes every key and value; the layout is ours."""

import re
from collections.abc import Mapping
from typing import Any

import tomli_w

from hearts_cli.cards import Card, codes
from hearts_cli.rules.record import as_table
from hearts_cli.scoring.session import Adjust, Change, Hand, Join, Leave, Next, Session
from hearts_cli.storage.document import FORMAT

_STRINGS = re.compile(r'"""(?:\\.|[^\\])*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|(#[^\n]*)', re.DOTALL)
_CHARGED = re.compile(r"^[ \t]*charged[ \t]*=[^#\n]*(#[^\n]*\n?)?\n?", re.MULTILINE)
_FIRST_TABLE = re.compile(r"^(?:[ \t]*(?:#[^\n]*)?\n)*?[ \t]*\[|\Z", re.MULTILINE)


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
        "leader": hand.leader,
        "plays": _plays(hand.plays, size),
        "kitty": codes(hand.kitty),
        "moon": hand.moon,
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
            seat = _given({"name": change.name, "after": change.beside, "for": change.replacing})
            table = {"join": seat if change.replacing else {**seat, "score": change.score}}
        case Leave():
            table = {"leave": change.name}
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
        "format": FORMAT,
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
    return f"{lines(_given(head))}\n[rules]\n{lines(as_table(session.rules))}{_blocks(session)}"


def patched_text(text: str, old: Session, new: Session) -> str | None:
    """The file's own text with only additions and the pending charges changed; None if more differs."""
    if not new.extends(old):
        return None
    text = text if text.endswith("\n") else f"{text}\n"
    if new.charged != old.charged:
        table = _FIRST_TABLE.search(text)
        start = table.start() if table else len(text)
        head = _CHARGED.sub(lambda match: match[1] or "", text[:start])
        text = head + lines(_given({"charged": codes(new.charged)})) + text[start:]
    return text + _blocks(new, len(old.hands), len(old.changes))


def has_comments(text: str) -> bool:
    return "#" in text and any(match[1] for match in _STRINGS.finditer(text))
