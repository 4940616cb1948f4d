"""Questions about the season, answered from the statistics of every game in the library."""

from collections.abc import Callable, Sequence

from hearts_cli.cards import QUEEN
from hearts_cli.errors import NotFound
from hearts_cli.game.replay import Game
from hearts_cli.language.questions.grammar import query_of
from hearts_cli.language.questions.phrases import question_tokens
from hearts_cli.language.questions.query import Finding, Query
from hearts_cli.names import fold
from hearts_cli.prose import counted
from hearts_cli.reports.careers import Career, Meetings
from hearts_cli.reports.season import season_of
from hearts_cli.reports.selection import Selection

# What a question may count, by its concept. The first that it has is meant.
_FIGURES: dict[str, tuple[str, Callable[[Career], int | None]]] = {
    "rating": ("Ratings", lambda player: player.rating and player.rating.shown),
    "moon": ("Moons", lambda player: player.counts.moons),
    "card": ("Times known to have taken the Q♠", lambda player: player.counts.queens),
    "won": ("Wins", lambda player: player.results.wins),
    "lost": ("Finished games not won", lambda player: player.results.finished - player.results.wins),
    "played": ("Games played", lambda player: player.results.games),
}
_MOST_SHOWN = 8


def season_finding(text: str, game: Game) -> Finding | None:
    """The line is read again, as it may name players who are not here tonight. None if a word is still unknown."""
    skipped: list[str] = []
    season = season_of(Selection().games(skipped))
    careers = {each.name: each for each in season.players}
    names = {fold(name): name for name in (*game.roster.players, *careers)}
    query = query_of(question_tokens(text, list(names.values())), game)
    if not query or query.kind != "season" or query.has("strange") or set(query.cards) - {QUEEN}:
        return None
    if any(phrase.words[-1] not in ("far", "yet", "date", "already") for phrase in query.all("sofar")):
        return None  # "Tonight" is not all the games.
    named = [phrase.name for phrase in query.all("name")]
    if not careers or not careers.keys() >= set(named):
        raise NotFound("No such game is on file. hearts stats lists everyone who has played.")
    games = f"{counted(season.games, 'game')} on file, {season.finished} finished"
    if query.has("beaten", "ahead", "behind", "against"):
        found = _meetings(query, [careers[name] for name in named]) if named else None
    else:
        found = _figures(query, [careers[name] for name in named] or season.players)
    left_out = f"; {counted(len(skipped), 'damaged file')} left out" if skipped else ""
    return found and found._replace(lines=[*found.lines, f"That is from all {games}{left_out}. More: hearts stats"])


def _meetings(query: Query, players: Sequence[Career]) -> Finding:
    one = players[0]
    met = {other.name: one.head_to_head.get(other.name, Meetings()) for other in players[1:]} or one.head_to_head
    lines = [
        f"{one.name} finished ahead of {name} in {each.ahead} of {counted(each.opposed, 'game')}, "
        f"and behind in {each.behind}."
        if each.opposed
        else f"{one.name} has finished no game against {name}."
        for name, each in met.items()
    ]
    plain = len(players) == 2 and query.has("beaten") and not query.has("usually", "most", "against")
    return Finding(lines or [f"{one.name} has finished no game."], met[players[1].name].ahead > 0 if plain else None)


def _figures(query: Query, players: Sequence[Career]) -> Finding:
    concept = next(
        (each for each in _FIGURES if query.has(each)), "won" if query.players or query.has("who") else "played"
    )
    title, figure = _FIGURES[concept]
    counts = {player.name: count for player in players if (count := figure(player)) is not None}
    ranked = sorted(counts, key=counts.__getitem__, reverse=not query.has("least", "worst"))
    more = ", …" if ranked[_MOST_SHOWN:] else ""
    said = ", ".join(f"{name} {counts[name]}" for name in ranked[:_MOST_SHOWN]) or "none yet"
    plain = len(query.players) == 1 and query.has(concept) and query.has("did", "done", "has") and concept != "rating"
    so = any(counts.values()) if plain and not query.has("most", "least", "best", "worst", "card") else None
    return Finding([f"{title}: {said}{more}."], so)
