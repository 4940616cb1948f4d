"""A file may hold a game twice: hand by hand, and again as running totals, final scores or standings."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hearts_cli.errors import Impossible
from hearts_cli.names import fold
from hearts_cli.sheets.cells import points
from hearts_cli.sheets.hints import FINALS, HANDS, TOTALS
from hearts_cli.sheets.judging import Found, Slip
from hearts_cli.sheets.scores import Written
from hearts_cli.sheets.seating import Draft

Played = tuple[Draft, Found]


def _totals(found: Found) -> dict[str, int]:
    return {fold(side): total for side, total in found.game.position.totals.items()}


def _keys(found: Found) -> Iterator[object]:
    """What two tables of one game would share, even with a slip in one."""
    yield frozenset(_totals(found).items())
    if len(rows := found.game.rows) > 1:
        yield found.game.session.players, len(rows), rows[0].verdict.scores, rows[len(rows) // 2 - 1].verdict.scores


def without_repeats(games: Sequence[Played], notes: list[str]) -> list[Played]:
    """Of two tables of one game the fuller is kept, and the other must agree with it."""
    fuller = {(draft.numbers, key): found for draft, found in games for key in _keys(found)}
    kept = []
    for draft, found in games:
        kinds = {HANDS: (), TOTALS: (HANDS,), FINALS: (HANDS, TOTALS)}[draft.numbers]
        other = next((fuller[kind, key] for kind in kinds for key in _keys(found) if (kind, key) in fuller), None)
        if other is None:
            kept.append((draft, found))
        elif _totals(found) == _totals(other):
            notes.append(f"Left out the totals from {draft.hands[0].where}: the same game is there hand by hand.")
        else:
            problem = f"The running totals from {draft.hands[0].where} are not what the same game's points make."
            raise Impossible(problem, remedy="Correct one of them, or read one alone with --columns or --sheet.")
    return kept


def agreement(row: Written, games: Sequence[Found]) -> float:
    """The share of a row of totals that one of the games makes, or all of them together."""
    claims = {fold(name): points(each) for name, each in row.scores.items()}
    each_game, season = list(map(_totals, games)), Counter[str]()
    for totals in each_game:
        season.update(totals)
    return max(len(claims.items() & totals.items()) for totals in (season, *each_game)) / len(claims)


def disagreement(row: Written) -> Slip:
    return Slip(None, row.where, Impossible.kind, "These totals are not what the games make. Look for a slip.")
