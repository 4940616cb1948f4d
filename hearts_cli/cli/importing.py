"""The import command."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from hearts_cli.actions.importing import Arrival, Fate, import_games, refused
from hearts_cli.cli import terminal
from hearts_cli.cli.keypress import pasted
from hearts_cli.cli.options import Rulesets, Settings
from hearts_cli.cli.progress import with_progress
from hearts_cli.cli.views import Line, Reply, bold
from hearts_cli.errors import MAX_FILE, OverLimit, Usage, quoted
from hearts_cli.game.replay import Game
from hearts_cli.game.session import Session
from hearts_cli.prose import counted, listed, printable
from hearts_cli.reports.status import row_data, status_data
from hearts_cli.rules.moon import Way
from hearts_cli.rules.record import as_settings
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.sheets.grid import column_letters
from hearts_cli.sheets.hints import BLANKS, DATE_ORDERS, LAYOUTS, PAID, PLAYERS_IN, SPLITS, Hints
from hearts_cli.sheets.judging import Slip
from hearts_cli.sheets.source import read_source
from hearts_cli.sheets.versions import HAND, START, Version, respelling, version
from hearts_cli.storage.keys import valid_date, valid_tags, valid_text
from hearts_cli.textfile import read_bytes

_MOONS = (*Way, PAID)
_MOST_DIFFERENCES = 12
_CONFLICT = "conflict"


def _choice(flag: str, words: Sequence[str], meaning: str) -> Any:
    return Option(flag, metavar="|".join(words), help=meaning)


def import_(
    file: Annotated[str, Argument(metavar="FILE", help="A CSV, workbook or session file; - reads what is pasted.")],
    rules: Rulesets = None,
    settings: Settings = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would be imported, and write nothing.")] = False,
    force: Annotated[bool, Option("--force", help="Keep impossible hands as written, marked as forced.")] = False,
    sheet: Annotated[str | None, Option("--sheet", metavar="NAME", help="Read only this worksheet.")] = None,
    encoding: Annotated[
        str | None, Option("--encoding", metavar="NAME", help="A text file's encoding, such as cp1250.")
    ] = None,
    layout: Annotated[str | None, _choice("--layout", LAYOUTS, "Points per hand, running or final totals.")] = None,
    players_in: Annotated[str | None, _choice("--players-in", PLAYERS_IN, "Where the players' scores run.")] = None,
    players: Annotated[
        str, Option("--players", metavar="NAMES", help="The players, clockwise, with commas between.")
    ] = "",
    columns: Annotated[
        str, Option("--columns", metavar="COLUMNS", help="The columns of scores, by heading or letter: B,C,D,E.")
    ] = "",
    split: Annotated[
        str | None, _choice("--split", SPLITS, "Start a new game at each blank row, at each game's end, or never.")
    ] = None,
    blanks: Annotated[str | None, _choice("--blanks", BLANKS, "A blank is no points, or a hand missed.")] = None,
    moon: Annotated[
        str | None, _choice("--moon", _MOONS, "How a moon written as 26 0 0 0 is paid; or the numbers are scores.")
    ] = None,
    dates: Annotated[str | None, _choice("--dates", DATE_ORDERS, "Whether 03/04/2024 is day or month first.")] = None,
    date: Annotated[str | None, Option("--date", metavar="DATE", help="The date of games that have none.")] = None,
    tags: Annotated[
        list[str] | None, Option("--tag", metavar="TEXT", help="A label for a sheet's games; may be repeated.")
    ] = None,
) -> Reply:
    """Bring in games from a spreadsheet or another laptop.

    A sheet may hold each hand's points, running totals or final scores. Every impossible hand is listed with its row,
    and then nothing is imported without --force. A game that was imported before is brought up to date.

    $ hearts import scores.csv --dry-run
    $ hearts import club.xlsx --sheet 2024 --rules omnibus
    $ hearts import - --players Ann,Bob,Cat,Dan
    """
    hints = Hints(
        sheet=sheet,
        encoding=encoding,
        layout=_one_of("--layout", layout, LAYOUTS),
        players_in=_one_of("--players-in", players_in, PLAYERS_IN),
        players=_items(players),
        columns=_items(columns),
        split=_one_of("--split", split, SPLITS),
        blanks=_one_of("--blanks", blanks, BLANKS),
        dates=_one_of("--dates", dates, DATE_ORDERS),
        moon=_one_of("--moon", moon, _MOONS),
    )
    loaded, label = load_rules(rules, settings or ())
    labels = valid_tags(tags or ())
    blank = Session((), loaded, valid_text(label), date=valid_date(date) if date else None, tags=labels)
    path = Path("pasted" if file == "-" else file)
    content = _pasted() if file == "-" else read_bytes(file, MAX_FILE)
    source = read_source(content, path, blank, hints, lambda games: with_progress(games, len(games), "Reading games"))
    given = bool(rules or settings)
    arrivals = import_games(source.games, printable(path.stem), loaded if given else None, force=force, dry_run=dry_run)

    exact, notes = source.games[0].exact, list(source.notes)
    if exact and (given or date or tags or hints._replace(sheet=None, encoding=None) != Hints()):
        notes.append("These games bring their own rules and details, so the options for sheets were not used.")
    stopped = refused(arrivals, force)
    problems = [_problems(each, force) for each in arrivals]
    advice = [source.advice] if source.advice and stopped else []
    view: list[Line] = [f"Read as {source.layout}{'' if exact else f', under {label} rules'}.", *notes]
    for count, arrival in enumerate(arrivals, 1):
        view += _game_lines(count, arrival, problems[count - 1], saved=not (stopped or dry_run))
    view += [
        *advice,
        bold(_stopped([slip for slips in problems for slip in slips]) if stopped else _done(arrivals, dry_run)),
    ]
    fates = Counter(each.fate for each in arrivals)
    data = {
        "games": list(map(_game_data, arrivals)),
        "problems": [_slip_data(n, slip) for n, slips in enumerate(problems, 1) for slip in slips],
        "layout": source.layout,
        "notes": notes + advice,
        "imported": 0 if stopped or dry_run else fates[Fate.NEW],
        "updated": 0 if stopped or dry_run else fates[Fate.UPDATED],
        "duplicates": fates[Fate.SAME] + fates[Fate.BEHIND],
        "dry_run": dry_run,
    }
    return Reply(data, view, ok=not stopped)


def _one_of(flag: str, given: str | None, words: Sequence[str]) -> str | None:
    if given is not None and given.lower() not in words:
        raise Usage(f"{flag} takes {listed(words, 'or')}, not {quoted(given)}.")
    return given and given.lower()


def _items(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in text.split(",") if item.strip())


def _pasted() -> bytes:
    if terminal.diverted.get():
        return pasted("Paste the scores, then press Enter and Ctrl-D.").encode()
    if sys.stdin.isatty():
        print(f"Paste the scores, then press {'Ctrl-Z' if sys.platform == 'win32' else 'Ctrl-D'}.", file=sys.stderr)
    data = sys.stdin.buffer.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise OverLimit(f"That is more than the limit of {MAX_FILE // 1_000_000} MB. Split or trim it.")
    return data


def _game_lines(count: int, arrival: Arrival, problems: Sequence[Slip], *, saved: bool) -> Iterator[str]:
    game, name = arrival.game, arrival.path.stem if arrival.path else ""
    totals = ", ".join(f"{side} {total}" for side, total in game.position.totals.items())
    about = [str(game.session.date or ""), counted(game.hand_count, "hand") if game.rows else ""]
    about.append(f"won by {listed(game.winners)}" if game.over else "unfinished")
    fate = {
        Fate.NEW: f" Saved as {name}." if saved else "",
        Fate.SAME: f" Already here as {name}.",
        Fate.BEHIND: f" Already here as {name}, which is later than the file's version and stays as it is.",
        Fate.UPDATED: f" {'Updated' if saved else 'Would update'} {name}.",
        Fate.CLASH: "",
    }
    yield f"Game {count} ({', '.join(filter(None, about))}): {totals}.{fate[arrival.fate]}"
    yield from (f"  {note}" for note in _notes(arrival))
    for slip in problems:
        place = ", ".join(str(part) for part in (slip.hand and f"hand {slip.hand}", slip.where) if part)
        yield f"  {place[0].upper()}{place[1:]}: {slip.message}" if place else f"  {slip.message}"


def _notes(arrival: Arrival) -> list[str]:
    if arrival.known and arrival.fate is Fate.UPDATED:
        return _differences(arrival.known.stored.game, arrival.game, "{} was {}, and is now {}.", "{} is new: {}.")
    return list(arrival.found.notes) if arrival.fate is Fate.NEW else []


def _problems(arrival: Arrival, force: bool) -> Sequence[Slip]:
    """Correcting a slip may settle a clash too, so that comes first."""
    if not arrival.known or arrival.fate is not Fate.CLASH or arrival.faulty(force):
        return arrival.slips
    stored = arrival.known.stored
    both = _differences(stored.game, arrival.game, "{} is {} here, and {} in the file.", "{} is only in the file: {}.")
    message = f"This game is here as {stored.path.stem}, and neither version is simply the later. {' '.join(both)}"
    return [Slip(None, None, _CONFLICT, message, forcible=False)]


def _differences(old: Game, new: Game, changed: str, added: str) -> list[str]:
    """A sentence for each thing that differs, in one of the two forms."""
    one, other = version(old), version(new)
    names = respelling(one.names, other.names)
    seats = list(dict.fromkeys([*one.names, *names.values()]))
    before, after = _facts(one, seats, old.session.played), _facts(other.spelt(names), seats, new.session.played)
    said = [changed.format("A name", was, name) for name, was in names.items() if name != was]
    for what in before | after:
        was, now = before.get(what), after.get(what)
        if was != now:
            said.append(changed.format(what, was, now or "missing") if was else added.format(what, now))
    more = len(said) - _MOST_DIFFERENCES
    return [*said[:_MOST_DIFFERENCES], f"There are {more} more differences."] if more > 1 else said


def _facts(game: Version, seats: Sequence[str], hand: int) -> dict[str, str]:
    facts = {"The date": game.date, "The tagging": ", ".join(game.tags)}
    facts["The ruleset"] = " ".join(as_settings(game.rules)) or "standard"
    for kind, scores in game.play:
        hand += kind == HAND
        other = f"The score after the change ({kind}) that follows hand {hand}"
        what = {HAND: f"Hand {hand}", START: "The starting score" if game.hands else "The score"}.get(kind, other)
        facts[what] = " ".join(str(scores[name]) for name in seats if name in scores) or "past the end"
    return {what: fact for what, fact in facts.items() if fact}


def _stopped(slips: Sequence[Slip]) -> str:
    remedy = "Correct the file, or give --force to keep the hands as written, marked as forced."
    if any(slip.kind == _CONFLICT for slip in slips):
        remedy = "Make the file agree with the game here, or take the file's version: hearts games remove, then import."
    elif not all(slip.forcible for slip in slips):
        remedy = "Correct the file: --force can keep only hands that are numbers."
    return f"{counted(len(slips), 'problem')}, so nothing was imported. {remedy}"


def _done(arrivals: Sequence[Arrival], dry_run: bool) -> str:
    fates = Counter(each.fate for each in arrivals)
    verbs = ("would import", "would update") if dry_run else ("imported", "updated")
    done = [
        f"{verb} {counted(fates[fate], 'game')}"
        for verb, fate in zip(verbs, (Fate.NEW, Fate.UPDATED), strict=True)
        if fates[fate]
    ]
    said = listed(done).capitalize() or "Nothing new"
    if forced := sum(slip.hand is not None for each in arrivals for slip in each.slips):
        said += f", with {counted(forced, 'forced hand')}"
    if here := fates[Fate.SAME] + fates[Fate.BEHIND]:
        said += f"; {counted(here, 'game')} already here"
    return f"{said}. Nothing was written." if dry_run else f"{said}."


def _game_data(arrival: Arrival) -> dict[str, Any]:
    game, path = arrival.game, arrival.path
    return {
        "game": path.stem if path else None,
        "path": str(path) if path else None,
        **status_data(game),
        "hands": [row_data(row) for row in game.rows],
        "duplicate": arrival.fate in (Fate.SAME, Fate.BEHIND),
        "updated": arrival.fate is Fate.UPDATED,
        "notes": _notes(arrival),
    }


def _slip_data(game: int, slip: Slip) -> dict[str, Any]:
    where = slip.where
    rows = list(where.numbers) if where and not where.sideways else []
    return {
        "game": game,
        "hand": slip.hand,
        "message": f"{slip.message} See {where}." if where else slip.message,
        "kind": slip.kind,
        "row": rows[0] if rows else None,
        "rows": rows,
        "column": column_letters(where.numbers[0] - 1) if where and where.sideways else None,
        "sheet": (where.sheet or None) if where else None,
    }
