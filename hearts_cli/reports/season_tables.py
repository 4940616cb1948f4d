"""A season laid out: tables for people, one flat table for a spreadsheet, and JSON."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hearts_cli.prose import counted
from hearts_cli.queries.tallies import Counts
from hearts_cli.reports.as_markdown import escaped, table
from hearts_cli.reports.season import Average, Meetings, Record, Results, Season, Streaks
from hearts_cli.reports.selection import Selection

_NONE = "–"


class Section(NamedTuple):
    """A table under a heading. With no `headers`, its rows are terms and their values."""

    heading: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]


def _decimal(number: float | None, form: str = ".1f") -> str:
    return _NONE if number is None else format(number, form)


def _average(average: Average) -> list[str]:
    return [str(average.hands), _decimal(average.per_hand, "z.1f"), _decimal(average.against_table, "+z.1f")]


def scope_sentence(season: Season, chosen: Selection) -> str:
    """'12 games (1 unfinished), 2026-01-09 to 2026-03-13; tag league'."""
    if not season.games and str(chosen):
        return f"No game that was played fits: {chosen}. Loosen the filters, or see hearts games."
    if not season.games:
        return "No hands have been played yet. Start a game with hearts play."
    unfinished = f" ({season.games - season.finished} unfinished)" if season.finished < season.games else ""
    dates = " to ".join(str(date) for date in dict.fromkeys([season.first, season.last]) if date)
    return f"{counted(season.games, 'game')}{unfinished}{dates and ', '}{dates}{str(chosen) and '; '}{chosen}"


def _league_row(record: Record, scales: Sequence[str], *, all_ended: bool) -> dict[str, object]:
    results, counts = record.results, record.counts
    cells: dict[str, object] = {
        "Player": record.name,
        "Games": results.games,
        **({} if all_ended else {"Ended": results.finished}),
        "Wins": results.wins,
        "Won": _decimal(results.win_rate, ".0%"),
        "Place": _decimal(results.average_place, ".2f"),
        "Hands": counts.hands,
    }
    if len(scales) == 1:
        cells["Pts/hand"] = _decimal(record.points[scales[0]].per_hand if record.points else None, "z.1f")
    return cells | {
        "Moons": counts.moons,
        "Queens": counts.queens if counts.queens or counts.queens_known else _NONE,
        "Clean": counts.clean if counts.clean_known else _NONE,
    }


def league_sections(season: Season) -> Iterator[Section]:
    """Everyone in one table. Points join it when there is one scale, and otherwise get a table for each."""
    all_ended = all(record.results.finished == record.results.games for record in season.records)
    rows = [_league_row(record, season.scales, all_ended=all_ended) for record in season.records]
    if rows:
        yield Section("", list(rows[0]), [[str(cell) for cell in row.values()] for row in rows])
    for scale in season.scales if len(season.scales) > 1 else ():
        averages = {record.name: record.points[scale] for record in season.records if scale in record.points}
        best = sorted(averages, key=lambda name: averages[name].per_hand)
        yield Section(
            f"Scale: {scale}",
            ["Player", "Hands", "Pts/hand", "Vs table"],
            [[name, *_average(averages[name])] for name in best],
        )


def _out_of(number: int, known: int, hands: int) -> str:
    if not known:
        return f"{number} or more" if number else "not known"
    return f"{number} in {counted(known, 'hand')}{' where known' if known < hands else ''}"


def _result_rows(results: Results) -> Iterator[tuple[str, str]]:
    yield "Games", f"{results.games}{f' ({results.finished} ended)' if results.finished < results.games else ''}"
    if results.finished:
        kinds = {"shared": results.shared_wins, "in a team": results.team_wins}
        among = "".join(f", {number} {kind}" for kind, number in kinds.items() if number)
        yield "Wins", f"{results.wins} ({results.win_rate:.0%}){among}"
        yield "Average place", _decimal(results.average_place, ".2f")


def _count_rows(counts: Counts) -> Iterator[tuple[str, str]]:
    yield "Hands", str(counts.hands)
    yield "Moons", f"{counts.moons} ({counted(counts.suns, 'sun')})" if counts.suns else str(counts.moons)
    yield "Queens", _out_of(counts.queens, counts.queens_known, counts.hands)
    yield "Clean hands", _out_of(counts.clean, counts.clean_known, counts.hands)


def _streak_rows(streaks: Streaks) -> Iterator[tuple[str, str]]:
    if now := streaks.current:
        yield "Now", counted(now, "win") if now > 0 else f"{counted(-now, 'game')} without a win"
        yield "Most wins", f"{streaks.wins} in a row"
        yield "Longest wait", counted(streaks.winless, "game")
    yield "Clean hands", f"{streaks.clean} in a row"


def player_sections(record: Record) -> Iterator[Section]:
    met = record.head_to_head.items()
    sections = [
        Section(record.name, (), [*_result_rows(record.results), *_count_rows(record.counts)]),
        Section("Streaks", (), list(_streak_rows(record.streaks))),
        Section(
            "Points",
            ["Scale", "Hands", "Pts/hand", "Vs table"],
            [[scale, *_average(average)] for scale, average in record.points.items()],
        ),
        Section(
            "Head to head",
            ["Against", "Ahead", "Behind", "Level"],
            [[name, str(each.ahead), str(each.behind), str(each.level)] for name, each in met if any(each[:3])],
        ),
        Section(
            "Partners",
            ["With", "Games", "Wins"],
            [[name, str(each.partnered), str(each.won_together)] for name, each in met if each.partnered],
        ),
    ]
    return (section for section in sections if section.rows)


def sections_markdown(scope: str, sections: Sequence[Section]) -> str:
    paragraphs = ["# Hearts statistics", escaped(scope)]
    for section in sections:
        paragraphs += [f"## {escaped(section.heading)}"] * bool(section.heading)
        terms = (f"- {escaped(': '.join(row))}" for row in section.rows)
        paragraphs.append(table(section.headers, section.rows) if section.headers else "\n".join(terms))
    return "\n\n".join(paragraphs) + "\n"


def _rounded(figures: Results | Average) -> dict[str, Any]:
    # Adding 0.0 turns -0.0 into 0.0.
    return {
        key: round(value, 3) + 0.0 if isinstance(value, float) else value for key, value in figures._asdict().items()
    }


def flat_rows(season: Season, player: Record | None) -> Iterator[list[object]]:
    """A header and a row for each player. Each scale has its own columns; so has each rival of one `player`."""
    scales = list(player.points if player else season.scales)
    rivals = player.head_to_head if player else {}
    yield [
        *("player", *Results._fields, *Counts._fields),
        *(f"streak_{field}" for field in Streaks._fields),
        *(f"{field} ({scale})" for scale in scales for field in Average._fields),
        *(f"{field} ({name})" for name in rivals for field in Meetings._fields),
    ]
    for record in [player] if player else season.records:
        cells = [record.name, *_rounded(record.results).values(), *record.counts, *record.streaks]
        for scale in scales:
            cells += (
                _rounded(record.points[scale]).values() if scale in record.points else [None] * len(Average._fields)
            )
        cells += [number for meetings in rivals.values() for number in meetings]
        yield ["" if cell is None else cell for cell in cells]


def _record_data(record: Record) -> dict[str, Any]:
    return {
        "name": record.name,
        **_rounded(record.results),
        **record.counts._asdict(),
        "points": {scale: _rounded(average) for scale, average in record.points.items()},
        "streaks": record.streaks._asdict(),
        "head_to_head": {name: meetings._asdict() for name, meetings in record.head_to_head.items()},
    }


def season_data(season: Season, player: Record | None) -> dict[str, Any]:
    return {
        "games": season.games,
        "finished": season.finished,
        "first": season.first.isoformat() if season.first else None,
        "last": season.last.isoformat() if season.last else None,
        "scales": list(season.scales),
        "players": [_record_data(record) for record in ([player] if player else season.records)],
    }
