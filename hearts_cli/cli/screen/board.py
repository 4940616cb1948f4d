"""The board as a whole. It follows the game, marks its moments, and has the odds worked out on the side."""

import time
from contextlib import suppress
from functools import lru_cache, partial
from threading import Thread

from hearts_cli.cli.prompt.lines import Preview
from hearts_cli.cli.prompt.watch import Watch
from hearts_cli.cli.screen.cards import totals
from hearts_cli.cli.screen.drawing import GOLD, Strip, centred, shortened
from hearts_cli.cli.screen.panels import middle
from hearts_cli.cli.screen.posters import Moment, moment_of, poster, welcome
from hearts_cli.queries.odds import Odds, odds
from hearts_cli.storage.files import Stored
from hearts_cli.words.game import deal_sentence

BEAT = 0.25  # seconds between looks at the game's file, and between the frames of a moment
_MOMENT = 24  # beats


class _Outdated(Exception):
    """The game has moved on from the position whose odds were being worked out."""


class Board:
    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._stored: Stored | None = None
        self._odds: list[Odds] = []  # filled in, once they are known
        self._moment: Moment | None = None
        self._began = self._quiet_until = 0.0
        self._drawn: object = None

    def is_stale(self) -> bool:
        return self._drawn != (self._watch.stamp(), bool(self._odds), self._beat())

    def hush(self, _: object = None) -> None:
        """The odds wait for a key to be dealt with and the screen repainted."""
        self._quiet_until = time.monotonic() + BEAT / 4

    def _beat(self) -> int | None:
        beat = int((time.monotonic() - self._began) / BEAT)
        return beat if self._moment and beat < _MOMENT else None

    def _follow(self) -> Stored | None:
        """What is drawn of one state of the game is kept, so that a keystroke redraws little."""
        was, now = self._stored, self._watch.stored
        self._stored = now
        if now and now is not was:
            self._moment = moment_of(was.game, now.game) if was and was.path == now.path else None
            self._began, self._odds = time.monotonic(), []
            self._totals = lru_cache(4)(partial(totals, now))
            self._middle = lru_cache(2)(
                lambda width, rows, known: middle(now.game, self._odds[0] if known else None, width, rows)
            )
            if not now.game.over:
                self.hush()
                Thread(target=self._work_out, args=[now, self._odds], daemon=True).start()
        return now

    def _work_out(self, stored: Stored, found: list[Odds]) -> None:
        def give_way() -> None:
            time.sleep(max(0, self._quiet_until - time.monotonic()))
            if stored is not self._stored:
                raise _Outdated

        with suppress(_Outdated):
            found.append(odds(stored.game.position, stored.game.session.charged, give_way))

    def least(self, width: int, usual: int) -> int:
        """The rows that the totals take when the board has its usual size."""
        return len(self._totals(width, usual, usual, ())) if self._follow() else 3

    def strips(self, width: int, rows: int, usual: int, reading: Preview | None = None) -> list[Strip]:
        """Exactly `rows` rows. The digits are sized for the `usual` number, so that they do not jump about."""
        stamp, stored = self._watch.stamp(), self._follow()
        self._drawn = _, known, beat = stamp, bool(self._odds), self._beat()
        if not stored:
            return welcome(width, rows, self._watch.why_not())
        top = self._totals(width, min(rows, usual), usual, tuple(reading.took.items()) if reading else ())
        left, game = rows - len(top), stored.game
        if self._moment and beat is not None and not reading:
            if left >= 3:
                return [*top, *poster(self._moment, width, left, beat)]
            if shortened(words := self._moment.words[0], width) == words:
                top = [centred(((words, f"bold reverse {GOLD}"),), width, " ", f"reverse {GOLD}"), *top[1:]]
        if not game.rows and not game.over:
            return [*top, *welcome(width, left, deal_sentence(game.round()))][:rows]
        return [*top, *self._middle(width, left, known)][:rows]
