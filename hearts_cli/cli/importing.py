"""The import command."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from hearts_cli.actions.importing import import_games, refused
from hearts_cli.cli.options import Rulesets, Settings
from hearts_cli.cli.views import Line, Reply, bold
from hearts_cli.errors import MAX_FILE, OverLimit, Usage, quoted
from hearts_cli.game.session import Session
from hearts_cli.prose import counted, listed, printable
from hearts_cli.reports.status import row_data, status_data
from hearts_cli.rules.moon import Way
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.sheets.cells import column_letters
from hearts_cli.sheets.hints import DATE_ORDERS, LAYOUTS, PAID, PLAYERS_IN, SPLITS, Hints
from hearts_cli.sheets.judging import Fault
from hearts_cli.sheets.source import contents
from hearts_cli.sheets.twins import Outcome
from hearts_cli.storage.keys import valid_date, valid_tags, valid_text
from hearts_cli.textfile import read_bytes

_MOONS = (*Way, PAID)


def _choice(flag: str, words: Sequence[str], meaning: str) -> Any:
    return Option(flag, metavar="|".join(words), help=meaning)


def import_(
    file: Annotated[str, Argument(metavar="FILE", help="A CSV, TSV, xlsx or session file; - reads what is pasted.")],
    rules: Rulesets = None,
    settings: Settings = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would be imported, and write nothing.")] = False,
    force: Annotated[bool, Option("--force", help="Keep impossible hands as written, marked as forced.")] = False,
    sheet: Annotated[str | None, Option("--sheet", metavar="NAME", help="Read only this worksheet.")] = None,
    layout: Annotated[str | None, _choice("--layout", LAYOUTS, "Each hand's points, or running totals.")] = None,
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

    The layout is worked out from which reading gives possible hands. Every impossible hand is listed with its row,
    and then nothing is imported without --force. Games that are already here are not imported again.

    $ hearts import scores.csv --dry-run
    $ hearts import club.xlsx --sheet 2024 --rules omnibus
    $ hearts import - --players Ann,Bob,Cat,Dan
    """
    hints = Hints(
        sheet=sheet,
        layout=_one_of("--layout", layout, LAYOUTS),
        players_in=_one_of("--players-in", players_in, PLAYERS_IN),
        players=_items(players),
        columns=_items(columns),
        split=_one_of("--split", split, SPLITS),
        dates=_one_of("--dates", dates, DATE_ORDERS),
        moon=_one_of("--moon", moon, _MOONS),
    )
    loaded, label = load_rules(rules, settings or ())
    labels = valid_tags(tags or ())
    blank = Session((), loaded, valid_text(label), date=valid_date(date) if date else None, tags=labels)
    path = Path("pasted" if file == "-" else file)
    found = contents(_pasted() if file == "-" else read_bytes(file, MAX_FILE), path, blank, hints)
    outcomes = import_games(found.games, printable(path.stem), force=force, dry_run=dry_run)

    exact = found.games[0].exact
    notes = list(found.notes)
    if exact and (rules or settings or date or tags or hints._replace(sheet=None) != Hints()):
        notes.append("These games bring their own rules and details, so the options for sheets were not used.")
    stopped = refused(outcomes, force)
    view: list[Line] = [f"Read as {found.layout}{'' if exact else f', under {label} rules'}.", *notes]
    for count, outcome in enumerate(outcomes, 1):
        view += _game_lines(count, outcome)
    view += [found.advice] * bool(found.advice and stopped)
    view.append(bold(_stopped(outcomes) if stopped else _done(outcomes, dry_run)))
    data = {
        "games": [_game_data(outcome) for outcome in outcomes],
        "problems": [_fault_data(n, fault) for n, each in enumerate(found.games, 1) for fault in each.faults],
        "layout": found.layout,
        "notes": notes + [found.advice] * bool(found.advice),
        "imported": sum(each.path is not None for each in outcomes),
        "duplicates": sum(each.twin is not None for each in outcomes),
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
    if sys.stdin.isatty():
        print(f"Paste the scores, then press {'Ctrl-Z' if sys.platform == 'win32' else 'Ctrl-D'}.", file=sys.stderr)
    data = sys.stdin.buffer.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise OverLimit(f"That is more than the limit of {MAX_FILE // 1_000_000} MB. Split or trim it.")
    return data


def _game_lines(count: int, outcome: Outcome) -> Iterator[str]:
    game = outcome.found.game
    totals = ", ".join(f"{side} {total}" for side, total in zip(game.roster.sides, game.totals, strict=True))
    about = [str(game.session.date or ""), counted(game.hand_count, "hand")]
    about.append(f"won by {listed(game.winners)}" if game.over else "unfinished")
    where = f" Saved as {outcome.path.stem}." if outcome.path else ""
    where = f" Already here as {outcome.twin.path.stem}." if outcome.twin else where
    yield f"Game {count} ({', '.join(filter(None, about))}): {totals}.{where}"
    if not outcome.twin:
        yield from (f"  {note}" for note in _notes(outcome))
        for fault in outcome.found.faults:
            at = [f"hand {fault.hand}"] * (fault.hand is not None) + [str(fault.place)] * (fault.place is not None)
            lead = ", ".join(at)
            yield f"  {lead[0].upper()}{lead[1:]}: {fault.message}" if lead else f"  {fault.message}"


def _notes(outcome: Outcome) -> list[str]:
    notes = list(outcome.found.notes)
    if outcome.similar:
        name = outcome.similar.path.stem
        notes.append(
            f"It has mostly the same hands as {name}. If they are one game, hearts games remove takes a copy out."
        )
    return notes


def _stopped(outcomes: Sequence[Outcome]) -> str:
    faults = [fault for each in outcomes if not each.twin for fault in each.found.faults]
    remedy = "Correct the file, or give --force to keep the hands as written, marked as forced."
    if not all(fault.forcible for fault in faults):
        remedy = "Correct the file: --force can keep only hands that are numbers."
    return f"{counted(len(faults), 'problem')}, so nothing was imported. {remedy}"


def _done(outcomes: Sequence[Outcome], dry_run: bool) -> str:
    new = [each for each in outcomes if not each.twin]
    forced = sum(fault.hand is not None for each in new for fault in each.found.faults)
    said = f"{'Would import' if dry_run else 'Imported'} {counted(len(new), 'game')}" if new else "Nothing new"
    said += f", with {counted(forced, 'forced hand')}" * bool(forced)
    said += f"; {counted(len(outcomes) - len(new), 'game')} already here" * (len(new) < len(outcomes))
    if dated := sum(each.gives_date for each in outcomes):
        said += f", {dated} {'to be' if dry_run else 'now'} dated"
    return f"{said}. Nothing was written." if dry_run else f"{said}."


def _game_data(outcome: Outcome) -> dict[str, Any]:
    game, path = outcome.found.game, outcome.twin.path if outcome.twin else outcome.path
    return {
        "game": path.stem if path else None,
        "path": str(path) if path else None,
        **status_data(game),
        "hands": [row_data(row) for row in game.rows],
        "duplicate": outcome.twin is not None,
        "notes": _notes(outcome),
    }


def _fault_data(game: int, fault: Fault) -> dict[str, Any]:
    place = fault.place
    rows = list(place.numbers) if place and not place.sideways else []
    return {
        "game": game,
        "hand": fault.hand,
        "message": f"{fault.message} See {place}." if place else fault.message,
        "kind": fault.kind,
        "row": rows[0] if rows else None,
        "rows": rows,
        "column": column_letters(place.numbers[0] - 1) if place and place.sideways else None,
        "sheet": (place.sheet or None) if place else None,
    }
