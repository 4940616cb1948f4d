"""Which of the library's games a report covers, and the order they were played in."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hearts_cli.errors import NotFound, Usage
from hearts_cli.game.session import Session
from hearts_cli.names import fold
from hearts_cli.prose import printable
from hearts_cli.rules.rulesets import find_ruleset
from hearts_cli.storage.copies import Copy, sound_games
from hearts_cli.storage.files import Stored
from hearts_cli.storage.keys import valid_date

Order = tuple[datetime.date, int, str]


class Selection(NamedTuple):
    """A game must fit all of it. Both dates are included."""

    since: datetime.date | None = None
    until: datetime.date | None = None
    tags: tuple[str, ...] = ()
    rulesets: tuple[str, ...] = ()
    misspelt: NotFound | None = None  # to raise if no game fits: one of the rulesets is not on file

    def fits(self, session: Session) -> bool:
        date = session.date
        if (self.since or self.until) and not (date and (self.since or date) <= date <= (self.until or date)):
            return False
        return _among(self.tags, session.tags) and _among(self.rulesets, session.ruleset.split(","))

    def among(self, games: Iterable[Stored]) -> Iterator[Stored]:
        misspelt = self.misspelt
        for stored in games:
            if self.fits(stored.game.session):
                misspelt = None
                yield stored
        if misspelt:
            raise misspelt

    def games(self, skipped: list[str]) -> Iterator[Stored]:
        """Those of the library, each once and in no order. A damaged file adds a line to `skipped`."""
        return self.among(sound_games(skipped))

    def __str__(self) -> str:
        filters = [("since", self.since), ("until", self.until), *(("tag", tag) for tag in self.tags)]
        filters.append(("rules", ",".join(self.rulesets)))
        return printable(", ".join(f"{name} {value}" for name, value in filters if value))


class Skipped(NamedTuple):
    """The files of the library that a report leaves out."""

    damaged: list[str]
    copies: list[Copy]

    @property
    def warnings(self) -> list[str]:
        return [*self.damaged, *map(str, self.copies)]

    @property
    def data(self) -> dict[str, object]:
        return {"damaged": self.damaged, "copies": dict(self.copies)}


def _among(wanted: Sequence[str], labels: Sequence[str]) -> bool:
    return not wanted or set(map(fold, wanted)) <= set(map(fold, labels))


def _label(name: str, unknown: list[NotFound]) -> str:
    """The name that a game of this ruleset is labelled with. A game keeps its label when the ruleset is gone."""
    try:
        return find_ruleset(name).name
    except NotFound as error:
        unknown.append(error)
        return name


def selection(since: str | None, until: str | None, tags: Sequence[str], rules: str | None) -> Selection:
    first, last = (None if text is None else valid_date(text) for text in (since, until))
    if first and last and first > last:
        raise Usage(f"--since {first} is after --until {last}. Swap them.")
    names = (part.strip() for part in (rules or "").split(","))
    unknown: list[NotFound] = []
    labels = tuple(_label(name, unknown) for name in names if name)
    return Selection(first, last, tuple(tags), labels, next(iter(unknown), None))


def played_order(stored: Stored) -> Order:
    """By date, with undated games first. On one date shorter names come first, so that -2 is before -10."""
    stem = stored.path.stem
    return stored.game.session.date or datetime.date.min, len(stem), stem
