"""Changing a game's rules, and keeping them as a ruleset."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from hearts_cli.actions.change import Changed, change_game, rejudged
from hearts_cli.errors import Ambiguous, BadRules, HeartsError, NotFound, UndecidedMoon, Unreadable, Usage, quoted
from hearts_cli.folders import home
from hearts_cli.game.amending import amended
from hearts_cli.game.replay import Game, no_such_hand, replay
from hearts_cli.game.session import Session
from hearts_cli.prose import listed
from hearts_cli.rules.deal import valid_charges
from hearts_cli.rules.moon import Way
from hearts_cli.rules.record import STANDARD, Rules, differences, layered, with_settings
from hearts_cli.rules.rulesets import Ruleset
from hearts_cli.rules.table import check_table, dealt_size
from hearts_cli.storage.disk import locked, write_whole
from hearts_cli.storage.keys import valid_text
from hearts_cli.storage.layout import lines
from hearts_cli.storage.library import slug

NEXT: Literal["next"] = "next"
# These say how a hand was dealt and passed, which no later agreement can change.
_AS_PLAYED = ("pass_cycle", "pass_count", "sit_out")
_FROM_NOW = "To change the rules from now on and leave the hands played alone, add --from next."


class Amendment(NamedTuple):
    """Rulesets and then settings, laid over the rules in force. `standard` starts afresh, but for the table's terms."""

    rulesets: Sequence[Ruleset] = ()
    settings: Sequence[str] = ()

    def applied(self, rules: Rules) -> Rules:
        for ruleset in self.rulesets:
            if ruleset.name == "standard":
                rules = replace(STANDARD, stake=rules.stake, sit_out=rules.sit_out, sit_out_points=rules.sit_out_points)
            rules = layered(rules, ruleset.table)
        return with_settings(rules, self.settings)

    def scoring(self, rules: Rules) -> Rules:
        return replace(self.applied(rules), **{option: getattr(rules, option) for option in _AS_PLAYED})

    def label(self, old: str) -> str:
        """What the rules are then called; nothing if the name stays."""
        names = [*old.split(","), *(each.name for each in self.rulesets)][::-1]
        since = names[: names.index("standard")] if "standard" in names else names
        return (",".join(reversed(dict.fromkeys(since))) or "standard") if self.rulesets else ""


def _whole_game(game: Game, amendment: Amendment) -> Session:
    label = amendment.label(game.position.ruleset)
    played = amendment.scoring if game.hand_count else amendment.applied
    try:
        return amended(amended(game.session, played, 0, label), amendment.applied, game.hand_count)
    except BadRules as error:
        remedy = _FROM_NOW if game.hand_count else "Start again with hearts new --again --set ..."
        raise BadRules(f"That would not do for the game as it began. {error.problem}", remedy=remedy) from None


def _from_hand(game: Game, amendment: Amendment, start: int) -> Session:
    if start > game.hand_count + 1:
        raise NotFound(
            f"Hand {game.hand_count + 1} is next. Change the rules when hand {start} comes, with --from next."
        )
    if start <= game.session.played or start < 1:
        raise no_such_hand(game.session, start)
    return amended(game.session, amendment.applied, start - 1, amendment.label(game.position.ruleset))


def rescores(game: Game, amendment: Amendment) -> bool:
    """Whether the totals after any played hand, or now, would differ if the change were for the whole game."""
    check_table(amendment.applied(game.rules), len(game.roster.players))
    try:
        after = replay(_whole_game(game, amendment))
    except BadRules:
        return bool(game.rows)
    was, now = ([*(row.after.totals for row in each.rows), each.position.totals] for each in (game, after))
    return was != now


def _decided(session: Session, choice: Way | None) -> Session:
    """The session with `choice` made for every moon that now needs one."""
    undecided = [problem.hand for problem in replay(session).problems if isinstance(problem.error, UndecidedMoon)]
    if choice and not undecided:
        raise Usage("--moon decides earlier moons when the rule becomes moon=choose, and none needs it. Leave it out.")
    if undecided and not choice:
        raise Ambiguous(
            f"Nothing was changed: the moon would be undecided in {listed(f'hand {n}' for n in undecided)}.\n"
            f"Say how moons already shot are paid: repeat the command with --moon add or --moon subtract.\n{_FROM_NOW}"
        )
    numbered = enumerate(session.hands, session.played + 1)
    return session._replace(hands=tuple(hand._replace(moon=choice) if n in undecided else hand for n, hand in numbered))


def set_rules(
    name: str | None, amendment: Amendment, start: int | Literal["next"] | None = None, moon: Way | None = None
) -> Changed:
    """From hand `start` on; by default for the whole game."""

    def alter(game: Game) -> Session:
        rules, people = amendment.applied(game.rules), len(game.roster.players)
        check_table(rules, people)
        valid_charges(rules, dealt_size(rules, people), game.session.charged)
        if start is None:
            session = _whole_game(game, amendment)
        else:
            session = _from_hand(game, amendment, game.hand_count + 1 if start == NEXT else start)
        return rejudged(game, _decided(session, moon), "" if start == NEXT else _FROM_NOW).session

    return change_game(name, "the change of rules", alter, mending=True)


def save_ruleset(name: str, rules: Rules, description: str, *, overwrite: bool) -> Path:
    if slug(name) != "-".join(name.casefold().replace("_", " ").split()):
        raise Unreadable(f"{quoted(name)} cannot name a ruleset. Use letters, digits and dashes, as in {slug(name)}.")
    path = Path(home("rulesets", f"{slug(name)}.toml"))
    text = f"{lines({'description': valid_text(description)})}\n[rules]\n{lines(differences(rules))}"
    with locked():
        if path.exists() and not overwrite:
            raise HeartsError(
                f"You already have a ruleset called {path.stem}. Choose another name, or add --overwrite."
            )
        write_whole(path, text.encode())
    return path
