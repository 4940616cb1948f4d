"""The odds in words."""

from hearts_cli.prose import counted
from hearts_cli.queries.odds import HORIZON, Odds


def percent(odds: Odds, side: str) -> str:
    """Games played out never show that something is certain, or cannot happen."""
    whole = round(100 * odds.chances[side])
    return {0: "<1%", 100: ">99%"}.get(whole, f"{whole}%") if odds.games else f"{whole}%"


def hands_left_sentence(odds: Odds) -> str:
    if odds.cut:
        return f"The end is {HORIZON} hands away or more, so these are the chances of leading by then."
    return f"About {counted(round(odds.hands_left), 'hand')} left." if odds.games else "The game is over."


def basis_sentence(odds: Odds) -> str:
    return f"From {odds.games:,} games played out under these rules, assuming equal skill."


def favourites(odds: Odds) -> list[str]:
    return sorted(odds.chances, key=lambda side: -odds.chances[side])


def odds_lines(odds: Odds) -> list[str]:
    chances = f"Chance of winning: {', '.join(f'{side} {percent(odds, side)}' for side in favourites(odds))}."
    return [chances, hands_left_sentence(odds), *([basis_sentence(odds)] if odds.games else [])]
