"""A season laid out for people: the tables that the terminal, Markdown, the page and the picture share."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from hearts_cli.prose import counted, listed, printable
from hearts_cli.reports.careers import Average, Career, Streaks
from hearts_cli.reports.ratings import EXPLANATION
from hearts_cli.reports.records import Feat
from hearts_cli.reports.season import Season
from hearts_cli.reports.selection import Selection, Skipped

_NONE = "–"
_MOST_NAMED = 4
_FEATS = {
    Feat.LOWEST: "Lowest total",
    Feat.HIGHEST: "Highest total",
    Feat.MARGIN: "Widest win",
    Feat.WINS: "Wins in a row",
    Feat.MOONS: "Moons in a game",
    Feat.CLEAN: "Clean hands in a row",
}


class Section(NamedTuple):
    """A table under a heading. With no `headers`, its rows are terms and their values."""

    heading: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]


class Report(NamedTuple):
    """What `stats` was asked for: the season of the `chosen` games, perhaps for one `player`."""

    season: Season
    chosen: Selection
    player: Career | None
    skipped: Skipped

    @property
    def players(self) -> Sequence[Career]:
        return [self.player] if self.player else self.season.players

    @property
    def scope(self) -> str:
        """'12 games (1 unfinished), 2026-01-09 to 2026-03-13; tag league'."""
        season, filters = self.season, str(self.chosen)
        if not season.games and filters:
            return f"No game that was played fits: {filters}. Loosen the filters, or see hearts games."
        if not season.games:
            return "No hands have been played yet. Start a game with hearts play."
        games = counted(season.games, "game")
        if season.finished < season.games:
            games += f" ({season.games - season.finished} unfinished)"
        dates = " to ".join(str(date) for date in dict.fromkeys([season.first, season.last]) if date)
        return f"{games}{dates and ', '}{dates}{filters and '; '}{filters}"

    @property
    def sections(self) -> list[Section]:
        if self.player:
            return player_sections(self.season, self.player)
        rows = [result_cells(self.season, each) | card_cells(self.season, each) for each in self.season.players]
        return [table_of(self.season, "", rows), *scale_sections(self.season)] if rows else []

    @property
    def title(self) -> str:
        tags = printable(", ".join(self.chosen.tags))
        return f"{self.player.name}'s season" if self.player else tags[:1].upper() + tags[1:] or "The season"

    @property
    def headline(self) -> str:
        season = self.season
        ahead = [each for each in season.players if season.rank(each) == 1]
        best = self.player or ahead[0]
        wins = counted(best.results.wins, "win")
        if self.player:
            return f"{wins} in {counted(best.results.finished, 'finished game')}."
        if not season.finished:
            return "No game has ended yet."
        points = f"{league_figure(best.league_points)} {'point' if best.league_points == 1 else 'points'}"
        lead = "leads" if len(ahead) == 1 else "share the lead"
        return f"{_few([each.name for each in ahead])} {lead} with {points if season.awards else wins}."

    @property
    def league_note(self) -> str:
        awards = ", ".join(map(league_figure, self.season.awards))
        return awards and f"League points by place: {awards}. A tie shares its places' points."

    @property
    def notes(self) -> list[str]:
        notes = [self.league_note, EXPLANATION] if self.season.finished else []
        if amended := [each for each in self.season.outcomes if each.amended]:
            games = [f"{each.title} (from hand {listed(each.amended)})" for each in amended[-_MOST_NAMED:]]
            if earlier := len(amended) - len(games):
                games.append(counted(earlier, "earlier game"))
            notes.append(f"The rules changed during {listed(games)}.")
        return list(filter(None, notes))


def _few(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "player")


def _decimal(number: float | None, form: str) -> str:
    return _NONE if number is None else format(number, form)


def league_figure(points: Fraction) -> str:
    return f"{float(points):z.2f}".rstrip("0").removesuffix(".")


def result_cells(season: Season, player: Career) -> dict[str, object]:
    results = player.results
    cells: dict[str, object] = {}
    if season.awards:
        per_game = float(player.league_points) / results.finished if results.finished else None
        cells |= {"Points": league_figure(player.league_points), "Per game": _decimal(per_game, "z.2f")}
    cells["Games"] = results.games
    if any(each.results.finished < each.results.games for each in season.players):
        cells["Ended"] = results.finished
    return cells | {
        "Wins": results.wins,
        "Won": _decimal(results.win_rate, ".0%"),
        "Place": _decimal(results.average_place, ".2f"),
        "Rating": player.rating or _NONE,
    }


def card_cells(season: Season, player: Career) -> dict[str, object]:
    """Points are among them when there is one scale. Games of final scores only give none at all."""
    counts = player.counts
    cells: dict[str, object] = {"Hands": counts.hands}
    if any(each.sat_out for each in season.players):
        cells["Out"] = player.sat_out
    if len(season.scales) == 1:
        cells["Pts/hand"] = _decimal(player.points[season.scales[0]].per_hand if player.points else None, "z.1f")
    cells["Moons"] = counts.moons if counts.hands else _NONE
    cells["Queens"] = counts.queens if counts.queens or counts.queens_known else _NONE
    cells["Clean"] = counts.clean if counts.clean_known else _NONE
    return cells if any(each.counts.hands for each in season.players) else {}


def table_of(season: Season, heading: str, rows: Sequence[Mapping[str, object]]) -> Section:
    """A row of cells for each of the season's players."""
    named = [[player.name, *map(str, row.values())] for player, row in zip(season.players, rows, strict=True)]
    return Section(heading, ["Player", *rows[0]], named)


def _averages(heading: str, first: str, averages: Mapping[str, Average]) -> Section:
    rows = [
        [name, str(each.hands), f"{each.per_hand:z.1f}", f"{each.against_table:+z.1f}"]
        for name, each in averages.items()
    ]
    return Section(heading, [first, "Hands", "Pts/hand", "Vs table"], rows)


def scale_sections(season: Season) -> Iterator[Section]:
    for scale in season.scales if len(season.scales) > 1 else ():
        averages = [(player.name, player.points[scale]) for player in season.players if scale in player.points]
        yield _averages(f"Scale: {scale}", "Player", dict(sorted(averages, key=lambda each: each[1].per_hand)))


def record_rows(season: Season) -> Iterator[tuple[str, int, str, str]]:
    """What the record is, its figure, its holders, and where it was set."""
    for feat, (value, holders, game, among) in season.records.items():
        where = "; ".join(filter(None, [game, among and f"among games of {among}"]))
        yield _FEATS[feat], value, _few(holders), where


def _out_of(number: int, known: int, hands: int) -> str:
    if not known:
        return f"{number} or more" if number else "not known"
    return f"{number} in {counted(known, 'hand')}{' where known' if known < hands else ''}"


def career_rows(season: Season, player: Career) -> Iterator[tuple[str, str]]:
    results, counts = player.results, player.counts
    yield "Games", f"{results.games}{f' ({results.finished} ended)' if results.finished < results.games else ''}"
    if results.finished:
        kinds = {"shared": results.shared_wins, "in a team": results.team_wins}
        among = "".join(f", {number} {kind}" for kind, number in kinds.items() if number)
        yield "Wins", f"{results.wins} ({results.win_rate:.0%}){among}"
        yield "Average place", f"{results.average_place:.2f}"
        yield "Rating", str(player.rating)
    if season.awards:
        yield "League points", league_figure(player.league_points)
    yield "Hands", f"{counts.hands} (and {player.sat_out} sat out)" if player.sat_out else str(counts.hands)
    yield "Moons", f"{counts.moons} ({counted(counts.suns, 'sun')})" if counts.suns else str(counts.moons)
    yield "Queens", _out_of(counts.queens, counts.queens_known, counts.hands)
    yield "Clean hands", _out_of(counts.clean, counts.clean_known, counts.hands)


def _streak_rows(streaks: Streaks) -> Iterator[tuple[str, str]]:
    if now := streaks.current:
        yield "Now", counted(now, "win") if now > 0 else f"{counted(-now, 'game')} without a win"
        yield "Most wins", f"{streaks.wins} in a row"
        yield "Longest wait", counted(streaks.winless, "game")
    yield "Clean hands", f"{streaks.clean} in a row"


def player_sections(season: Season, player: Career) -> list[Section]:
    met = player.head_to_head.items()
    rivals = [[name, str(each.ahead), str(each.behind), str(each.level)] for name, each in met if each.opposed]
    partners = [[name, str(each.partnered), str(each.won_together)] for name, each in met if each.partnered]
    sections = [
        Section(player.name, (), list(career_rows(season, player))),
        Section("Streaks", (), list(_streak_rows(player.streaks))),
        _averages("Points", "Scale", player.points),
        Section("Head to head", ["Against", "Ahead", "Behind", "Level"], rivals),
        Section("Partners", ["With", "Games", "Wins"], partners),
    ]
    return [section for section in sections if section.rows]
