"""The summary of a game: one record, from which every export format is written."""

import datetime
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hearts_cli.game.changes import Amend
from hearts_cli.game.position import Event, Position
from hearts_cli.game.replay import Game
from hearts_cli.game.session import Session
from hearts_cli.prose import counted, listed, printable
from hearts_cli.queries.stakes import Settlement, has_stake, settlement
from hearts_cli.queries.standing import standings
from hearts_cli.queries.tallies import Counts, tallies
from hearts_cli.reports.sheet import SheetLine, finals_only, sheet_lines
from hearts_cli.reports.story import Story, highlights, tell
from hearts_cli.rules.record import OPTIONS, SCORING, differences
from hearts_cli.rules.wording import change_sentences, footnote, house_rules, sentence
from hearts_cli.words.game import event_sentence, lead_sentence, unscored_sentence
from hearts_cli.words.hands import hand_moments
from hearts_cli.words.stakes import settlement_lines


class Placing(NamedTuple):
    """A line of the standings. `shares` has each partner's total, where they keep their own."""

    place: int
    name: str
    total: int
    won: bool
    shares: Mapping[str, int]


class Summary(NamedTuple):
    """All its own text is free of control codes; what is read from `game` is as the file has it."""

    game: Game
    stem: str
    title: str
    heading: str  # the title, with a date written out
    facts: tuple[str, ...]  # the ruleset, the length of the game, the hands played, the tags
    result: str
    standings: tuple[Placing, ...]
    asides: tuple[str, ...]  # what the standings leave out: leavers and unscored hands
    settlement: Settlement | None
    sides: tuple[str, ...]  # everyone who ever kept a score, in order of sitting down
    lines: tuple[SheetLine, ...]
    counts: Mapping[str, Counts]
    highlights: Mapping[str, list[str]]
    story: Story
    scoring: tuple[str, ...]  # the house rules at the start that someone reading the scores needs to know
    rules: tuple[str, ...]  # how the game was scored at the start, then the house rules
    amendments: tuple[str, ...]  # how they changed after that
    footnotes: tuple[str, ...]

    @property
    def byline(self) -> str:
        """The date, unless the title is that, and the facts."""
        date = str(self.game.session.date or "")
        return " · ".join(self.facts if date in self.title else (date, *self.facts))

    @property
    def payments(self) -> list[str]:
        """The stake, then who pays whom."""
        return settlement_lines(self.settlement) if self.settlement else []

    @property
    def highlight_lines(self) -> list[str]:
        return [f"{heading}: {', '.join(phrases)}" for heading, phrases in self.highlights.items()]


def long_date(date: datetime.date | None) -> str:
    return f"{date:%A} {date.day} {date:%B} {date.year}" if date else ""


def _title(session: Session, stem: str) -> str:
    return printable(session.name.strip() or stem).strip()


def heading_of(session: Session, stem: str) -> str:
    """A game that is called by its date has the date written out: 'Friday 13 March 2026, game 2'."""
    title = _title(session, stem)
    number = title.removeprefix(f"{session.date}-")
    if session.date and number != title and number.isdigit():
        return f"{long_date(session.date)}, game {number}"
    return long_date(session.date) if session.date and title == str(session.date) else title


def rule_changes(game: Game) -> list[Event]:
    return [line for line in game.log if isinstance(line, Event) and isinstance(line.change, Amend)]


def _result(game: Game) -> str:
    if game.over:
        return lead_sentence(game.position)
    return f"Unfinished. {lead_sentence(game.position)}" if game.hand_count or any(game.totals) else "No hands yet."


def _placings(at: Position) -> Iterator[Placing]:
    for each in standings(at):
        shares = {side: at.totals[side] for side in each.sides if len(each.sides) > 1}
        yield Placing(each.place, each.name, each.total, at.ending is not None and each.place == 1, shares)


def _facts(game: Game) -> Iterator[str]:
    rules, played = game.rules, game.hand_count
    yield game.session.ruleset
    changes: dict[str, list[int]] = {}
    for change, before, after in rule_changes(game):
        changes.setdefault("new rules" if after.ruleset == before.ruleset else after.ruleset, []).append(
            change.after + 1
        )
    for name, hands in changes.items():
        yield f"{name} from hand{'s' * (len({*hands}) > 1)} {listed(dict.fromkeys(hands))}"
    if not rules.hands:
        yield f"to {rules.target}"
    if finals_only(game):
        yield "final scores only"
    else:
        yield f"{played} of {rules.hands} hands" if played < rules.hands else counted(played, "hand")
    yield from game.session.tags


def _scoring(at: Position) -> list[str]:
    """The length of the game is among the facts already."""
    wanted = {name for name, each in OPTIONS.items() if each.group == SCORING} | {"teams", "sit_out", "sit_out_points"}
    changed = (name for name in differences(at.rules) if name in wanted - {"target", "hands"})
    return change_sentences(at.rules, at.size, changed)


def summarise(game: Game, stem: str) -> Summary:
    """`stem` is the name of the game's file, and the title of a game with no name of its own."""
    start, lines, counts, story = game.start, tuple(sheet_lines(game)), tallies(game.rows), tell(game)
    asides = [f"{leaver.name} left on {leaver.total}." for leaver in game.position.gone]
    basics = [sentence(option, start.rules, start.size) for option in ("values", "moon", "end")]
    rules = tuple(dict.fromkeys([*basics, *house_rules(start.rules, start.size)]))
    amendments = tuple(map(event_sentence, rule_changes(game)))
    said = [*rules, *amendments, *(text for row in game.rows for text in hand_moments(row))]
    return Summary(
        game=game,
        stem=stem,
        title=_title(game.session, stem),
        heading=heading_of(game.session, stem),
        facts=tuple(dict.fromkeys(printable(fact) for fact in _facts(game) if fact)),
        result=_result(game),
        standings=tuple(_placings(game.position)),
        asides=(*asides, unscored_sentence(game)) if game.unscored else tuple(asides),
        settlement=settlement([game]) if has_stake(game) and (game.hand_count or game.session.totals) else None,
        sides=tuple(dict.fromkeys([*start.roster.sides, *(side for line in lines for side in line.figures)])),
        lines=lines,
        counts=counts,
        highlights=highlights(game, counts, story),
        story=story,
        scoring=tuple(_scoring(start)),
        rules=rules,
        amendments=amendments,
        footnotes=tuple(footnote(said)[len(said) :]),
    )
