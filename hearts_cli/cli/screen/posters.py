"""The moments of a game, each with its picture: a moon, a reset and the win."""

import random
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from hearts_cli.cli.screen.drawing import GOLD, GREEN, RED, Strip, beside, padded, painted, width_of, wrapped
from hearts_cli.cli.views import bold
from hearts_cli.game.replay import Game
from hearts_cli.words.game import lead_sentence
from hearts_cli.words.hands import hand_moments


class Moment(NamedTuple):
    shape: Callable[[float, float], bool]  # whether a point is in the picture; x and y run from -1 to 1, y upward
    colour: str
    words: list[str]


def _heart(x: float, y: float) -> bool:
    return (abs(x) - 0.48) ** 2 + (y - 0.45) ** 2 < 0.27 or abs(x) * 1.15 - 1 < y < 0.3


def _moon(x: float, y: float) -> bool:
    return x * x + y * y < 1 and (x - 0.55) ** 2 + (y - 0.25) ** 2 > 0.66


def _fall(x: float, y: float) -> bool:
    return abs(x) < 0.35 if y > 0 else abs(x) < y + 1


def _crown(x: float, y: float) -> bool:
    return -0.8 < y < max(0.95 - 2.2 * abs(x), 2 * abs(x) - 1.25) and abs(x) < 0.9 + y / 6


def moment_of(before: Game, after: Game) -> Moment | None:
    """What is worth marking in the step from one state of a game to the next."""
    row = after.rows[-1] if after.rows and after.hand_count == before.hand_count + 1 else None
    news = hand_moments(row) if row else []
    if after.over and not before.over:
        return Moment(_crown, GOLD, [lead_sentence(after.position), *news])
    if row and row.verdict.shooter is not None:
        return Moment(_moon, GOLD, news)
    return Moment(_fall, GREEN, news) if row and row.verdict.resets else None


def poster(moment: Moment, width: int, rows: int, beat: int) -> list[Strip]:
    """The picture with its words beside it, among stars that move on each beat."""
    shape, colour, words = moment
    size = 2 * min(rows - rows // 5, 16, width // 8)
    pixels = {
        (x, y) for x, y in product(range(size), repeat=2) if shape((2 * x + 1) / size - 1, 1 - (2 * y + 1) / size)
    }
    picture: list[Strip] = [((row, colour),) for row in painted(pixels, size, size // 2)]
    text = wrapped([*map(bold, words)], min(56, width - size - 8))[:rows]
    inside = [size + 4, max(map(width_of, text)) + 2]
    sky, chance = max(0, width - sum(inside) - 2) // 2, random.Random(beat)

    def stars() -> list[Strip]:
        return [(("".join(chance.choices(" ·+*", (60, 2, 0.5, 0.5), k=sky)), colour),) for _ in range(rows)]

    parts = ([()] * ((rows - len(part) + 1) // 2) + part for part in (picture, text))
    return beside([stars(), *parts, stars()], [sky + 2, *inside, sky])


@lru_cache(2)
def welcome(width: int, rows: int, words: str = "Lowest score wins.") -> list[Strip]:
    return poster(Moment(_heart, RED, ["H E A R T S", words]), width, rows, 0) if rows >= 3 else padded([], rows)
