"""The words that people put over a column or beside a row."""

import re
from collections.abc import Sequence
from functools import lru_cache

from hearts_cli.sheets.cells import is_broken, is_text
from hearts_cli.sheets.dates import date_readings

HAND, GAME, TABLE, DATE, PLAYER = ("hand", "game", "table", "date", "player")
NOTE, CHARGED, SUM, CHECK, OTHER = ("note", "charged", "sum", "check", "other")
TOTAL, START, ADJUST, SUMMARY = ("total", "start", "adjust", "summary")

_NUMBERED = r"(?: ?(?:id|no|nr|num|number|#))?"
# The heading of a TABLE or a CHECK is never a player's name; any other may be.
_ROLES = {
    HAND: rf"(?:hands?|rounds?|rnd|rd|deal|turn|runde|ronde|manche){_NUMBERED}|#|no|nr|num|index",
    GAME: rf"(?:game|match|session|spiel|partie|partida){_NUMBERED}|game name",
    TABLE: rf"(?:table|tisch|mesa){_NUMBERED}",
    DATE: r"(?:game |start )?date(?: played| ?time)?|day|when|played(?: on)?|night|timestamp|datum|fecha",
    PLAYER: rf"players?(?: ?name)?{_NUMBERED}|names?|who|team|spieler|joueur|jugador",
    NOTE: r"notes?|comments?|remarks?|memo",
    CHARGED: r"charged?|charges",
    SUM: r"(?:hand |round |row |final )?(?:totals?|sum|summe|scores?)(?: points)?|final|points|pts|result|σ|∑",
    CHECK: r"(?:\w+ )?check ?(?:sum|total)?|control|valid|ok|diff(?:erence)?|delta|errors?|missing|off(?: by)?|"
    r"remaining|remainder|left ?over|unaccounted|discrepancy|balance|.*(?:=|\b26\b).*|id|length|duration|minutes|"
    r"mins|seats|target|margin|average|avg|wins|games|played|won|lost|losses|pot|stakes?|(?:league|match) points|"
    r"(?:hands|rounds|games) played|(?:no|number) of \w+",
    OTHER: r"dealer|pass(?:ing|ed)?(?: direction| to)?|direction|winner|loser|leader|lowest|highest|place|rank|"
    r"position|seat|time|year|week|season|venue|location|marks|rules|record|q♠|"
    r".*\b(?:moons?|moonshot|shooter|queens?|qs|spades|dealt)\b.*",
}
_LABELS = {
    TOTAL: r"(?:(?:\w+ ){1,2}total|sub ?total|total|(?:final |game )?result)s?(?: scores?| points)?|final(?: scores?)?|"
    r"sum|summe|gesamt|totaal|σ|∑",
    START: r"start(?:ing)?(?: totals?| scores?)?|(?:carried|brought) (?:over|forward)",
    ADJUST: r"adjust(?:ment|ed)?|penalty|bonus|correction|change",
    SUMMARY: r"average|avg|mean|median|maximum|minimum|place|rank(?:ing)?|position|winner|wins|moons|queens|"
    r"count|diff(?:erence)?|behind|best|worst|reset|seat|games(?: played)?",
}
_SEAT = re.compile(r"north|east|south|west|(?:player|seat|p|team)[ _]?[0-9]+", re.IGNORECASE)
_TITLE = re.compile(r"\W*(?:game|match|night|week|table|spiel|partie)\W*[0-9]|\w+ game\W*$", re.IGNORECASE)
_FRACTION = re.compile(r"-?[0-9]*[.,][0-9]+%?")
_POINTS = r"(?:hand |round )?(?:scores?|points?|pts|hand|round)"
_TOTALS = r"(?:running|cumulative|cum|run)(?:[ _](?:total|score))?|total(?:[ _](?:score|points))?|tot|sum"
_QUALIFIED = re.compile(
    rf"(.+?)(?:'s)?[ _(:-]+(?:{_POINTS}|({_TOTALS}))\)?|(?:{_POINTS}|({_TOTALS}))[ _:-]+(\D.*)", re.IGNORECASE
)


def _meaning(text: str, patterns: dict[str, str]) -> str:
    words = " ".join(re.sub(r"[_.:?()-]", " ", text[:60].lower()).split())
    return next((meaning for meaning, pattern in patterns.items() if re.fullmatch(pattern, words)), "")


@lru_cache(maxsize=4096)
def role(heading: str) -> str:
    """What a column is for; nothing if the heading could be a player's name."""
    return _meaning(heading, _ROLES)


@lru_cache(maxsize=4096)
def label(text: str) -> str:
    """What a row is, if the text says that it is no hand."""
    return _meaning(text, _LABELS)


@lru_cache(maxsize=8192)
def is_word(cell: str) -> bool:
    """Among scores an x is no points, but in a heading it is someone's initial."""
    return cell.isalpha() or (is_text(cell) and not (_FRACTION.fullmatch(cell) or is_broken(cell)))


@lru_cache(maxsize=8192)
def is_name(cell: str) -> bool:
    return is_word(cell) and not role(cell) and not is_title(cell)


def names_a_game(text: str) -> bool:
    return bool(_TITLE.match(text[:200]))


def is_title(text: str) -> bool:
    """Whether the text marks the start of a game: Game 2, or a date."""
    return names_a_game(text) or bool(date_readings(text))


def is_seat(heading: str) -> bool:
    """Such a heading names a player only if the sheet has nothing better."""
    return bool(_SEAT.fullmatch(heading))


def player_name(heading: str) -> str:
    """Ann, from a heading such as Ann (points) or Total Ann."""
    qualified = _QUALIFIED.fullmatch(heading[:200])
    return qualified[1] or qualified[4].strip("[]()") if qualified else heading


def player_names(headings: Sequence[str]) -> tuple[str, ...]:
    """A word such as Hand is taken off only if every heading has one: alone, it may be a surname."""
    names = tuple(map(player_name, headings))
    return names if all(name != heading for name, heading in zip(names, headings, strict=True)) else tuple(headings)


def heads_totals(heading: str) -> bool:
    qualified = _QUALIFIED.fullmatch(heading[:200])
    return bool(qualified and (qualified[2] or qualified[3]))
