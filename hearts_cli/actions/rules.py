"""Changing a game's rules, and keeping them as a ruleset."""

from collections.abc import Sequence
from pathlib import Path

from hearts_cli.actions.change import Changed, change_game
from hearts_cli.errors import Ambiguous, HeartsError, Unreadable, Usage, quoted
from hearts_cli.folders import home
from hearts_cli.prose import listed
from hearts_cli.rules.deal import valid_charges
from hearts_cli.rules.record import Rules, differences, with_settings
from hearts_cli.scoring.game import Game, Row, replay, steps
from hearts_cli.scoring.judge import settle
from hearts_cli.scoring.session import Hand, Session
from hearts_cli.storage.disk import locked, write_whole
from hearts_cli.storage.document import moon_way, valid_text
from hearts_cli.storage.layout import lines
from hearts_cli.storage.library import slug


def _under(old: Session, rules: Rules, choice: str | None) -> Session:
    """The same hands under other rules. A moon is kept as what was taken, not as how it was paid."""
    hands = []
    for before, item, line, _ in steps(old):
        if isinstance(item, Hand):
            if isinstance(line, Row) and line.verdict.shooter is not None:
                item = settle(
                    old.rules,
                    before.table,
                    before.standing,
                    item._replace(moon=item.moon if old.rules.moon == "choose" else None),
                )
            hands.append(item._replace(moon=item.moon if rules.moon == "choose" else None))
    session = old._replace(rules=rules, hands=tuple(hands))
    errors = [(problem.hand, problem.error) for problem in replay(session).problems]
    undecided = [n for n, error in errors if n and isinstance(error, Ambiguous) and not error.choices[0].words]
    if undecided and not choice:
        raise Ambiguous(
            f"Nothing was changed: the moon in hand {listed(undecided)} would be undecided.\n"
            "Say how moons already shot are paid: repeat the command with --moon add or --moon subtract."
        )
    for number in undecided:
        hands[number - old.played - 1] = hands[number - old.played - 1]._replace(moon=choice)
    return session._replace(hands=tuple(hands))


def set_rules(name: str | None, settings: Sequence[str], moon: str | None = None) -> Changed:
    def alter(game: Game) -> Session:
        rules = with_settings(game.rules, settings)
        if moon and rules.moon != "choose":
            raise Usage("--moon decides earlier moons when the rule becomes moon=choose. Leave it out here.")
        valid_charges(rules, len(game.table.players), game.session.charged)
        return _under(game.session, rules, moon_way(moon) if moon else None)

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
