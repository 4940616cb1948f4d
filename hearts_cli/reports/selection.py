"""Which of the library's games a report covers, and the order they were played in."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.errors import NotFound, Usage
from hearts_cli.game.session import Session
from hearts_cli.names import fold
from hearts_cli.rules.rulesets import find_ruleset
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

    def __str__(self) -> str:
        said = [f"since {self.since}"] * bool(self.since) + [f"until {self.until}"] * bool(self.until)
        said += [f"tag {tag}" for tag in self.tags]
        return ", ".join(said + [f"rules {','.join(self.rulesets)}"] * bool(self.rulesets))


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
