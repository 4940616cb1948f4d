"""The summary of a game: one record, from which every export format is written."""

from collections.abc import Mapping
from typing import NamedTuple

from hearts_cli.game.replay import Game
from hearts_cli.prose import counted, printable
from hearts_cli.queries.tallies import Counts, tallies
from hearts_cli.reports.sheet import SheetLine, sheet_lines
from hearts_cli.reports.story import Story, highlights, tell
from hearts_cli.rules.record import OPTIONS, SCORING, Rules, differences
from hearts_cli.rules.wording import OUR_RULING, change_sentences, house_rules, sentence
from hearts_cli.words.game import lead_sentence, unscored_sentence


class Place(NamedTuple):
    """A player or team in the standings. `shares` has each partner's total, where they keep their own."""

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
    facts: tuple[str, ...]  # the ruleset, the length of the game, the hands played, the tags
    result: str
    standings: tuple[Place, ...]
    asides: tuple[str, ...]  # what the standings leave out: leavers and unscored hands
    sides: tuple[str, ...]  # everyone who ever kept a score, in order of sitting down
    lines: tuple[SheetLine, ...]
    counts: Mapping[str, Counts]
    highlights: Mapping[str, list[str]]
    story: Story
    scoring: tuple[str, ...]  # the house rules that someone reading the scores needs to know
    rules: tuple[str, ...]  # how the game was scored, then the house rules

    @property
    def date(self) -> str:
        return self.game.session.date.isoformat() if self.game.session.date else ""

    @property
    def byline(self) -> str:
        """The date, unless the title is that, and the facts."""
        return " · ".join([self.date] * (self.date not in self.title) + list(self.facts))

    @property
    def highlight_lines(self) -> list[str]:
        return [f"{heading}: {', '.join(phrases)}" for heading, phrases in self.highlights.items()]

    @property
    def footnote(self) -> str:
        """The meaning of †, if the rules or the story use it."""
        told = (moment.text for moment in self.story.moments if moment.kind == "hand")
        return OUR_RULING if any("†" in text for text in (*self.rules, *told)) else ""


def _result(game: Game) -> str:
    if game.over:
        return lead_sentence(game.position)
    return f"Unfinished. {lead_sentence(game.position)}" if game.hand_count or any(game.totals) else "No hands yet."


def _standings(game: Game) -> tuple[Place, ...]:
    table = game.roster
    return tuple(
        Place(
            place,
            table.team_name(team),
            total,
            won=game.over and place == 1,
            shares={table.sides[side]: game.totals[side] for side in team if len(team) > 1},
        )
        for place, team, total in game.places()
    )


def _facts(game: Game) -> tuple[str, ...]:
    rules, played = game.rules, counted(game.hand_count, "hand")
    if rules.hands:
        length = [f"{game.hand_count} of {rules.hands} hands" if game.hand_count < rules.hands else played]
    else:
        length = [f"to {rules.target}", played]
    return tuple(printable(fact) for fact in (game.session.ruleset, *length, *game.session.tags) if fact)


def _scoring(rules: Rules, size: int) -> tuple[str, ...]:
    """The length of the game is among the facts already."""
    changed = (name for name in differences(rules) if OPTIONS[name].group == SCORING or name == "teams")
    return tuple(change_sentences(rules, size, (name for name in changed if name not in ("target", "hands"))))


def summarise(game: Game, stem: str) -> Summary:
    """`stem` is the name of the game's file, and the title of a game with no name of its own."""
    rules, size = game.rules, game.position.size
    lines, counts, story = tuple(sheet_lines(game)), tallies(game.rows), tell(game)
    sides = [*game.start.roster.sides, *(side for line in lines for side in line.figures)]
    asides = [f"{name} left on {total}." for name, total, _ in game.position.gone]
    basics = [sentence(option, rules, size) for option in ("values", "moon", "end")]
    return Summary(
        game=game,
        stem=stem,
        title=printable(game.session.name.strip() or stem).strip(),
        facts=_facts(game),
        result=_result(game),
        standings=_standings(game),
        asides=(*asides, unscored_sentence(game)) if game.unscored else tuple(asides),
        sides=tuple(dict.fromkeys(sides)),
        lines=lines,
        counts=counts,
        highlights=highlights(game, counts, story),
        story=story,
        scoring=_scoring(rules, size),
        rules=tuple(dict.fromkeys([*basics, *house_rules(rules, size)])),
    )
