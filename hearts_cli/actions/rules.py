"""Changing a game's rules, and keeping them as a ruleset."""

from collections.abc import Sequence
from pathlib import Path

from hearts_cli.actions.change import Changed, change_game
from hearts_cli.errors import Ambiguous, BadRules, HeartsError, Unreadable, Usage, quoted
from hearts_cli.folders import home
from hearts_cli.prose import listed
from hearts_cli.rules.deal import valid_charges
from hearts_cli.rules.passing import cycle
from hearts_cli.rules.record import Rules, differences, with_settings
from hearts_cli.rules.table import check_table, contradiction
from hearts_cli.scoring.game import Event, Game, Row, replay, steps
from hearts_cli.scoring.judge import settle
from hearts_cli.scoring.session import Change, Hand, Next, Session
from hearts_cli.storage.disk import locked, write_whole
from hearts_cli.storage.document import moon_way, valid_text
from hearts_cli.storage.layout import lines
from hearts_cli.storage.library import slug


def _under(old: Session, rules: Rules) -> Session:
    """The same game under other rules. A moon is kept as what was taken, not as how it was paid."""
    hands: list[Hand] = []
    changes: list[Change] = []
    for before, item, line, _ in steps(old):
        if isinstance(item, Hand):
            item = item._replace(moon=item.moon if old.rules.moon == "choose" else None)
            if isinstance(line, Row) and line.verdict.shooter is not None:
                item = settle(old.rules, before.table, before.standing, item)
            hands.append(item._replace(moon=item.moon if rules.moon == "choose" else None))
        elif isinstance(item, Next) and item.passed and item.passed not in cycle(rules, len(before.table.players)):
            changes += [item._replace(passed=None)] * bool(item.dealer)  # The new cycle has no such place.
        else:
            changes.append(item)
    return old._replace(rules=rules, hands=tuple(hands), changes=tuple(changes))


def _decided(session: Session, choice: str | None) -> Session:
    """The session with `choice` made for every moon that now needs one."""
    errors = [(problem.hand, problem.error) for problem in replay(session).problems]
    undecided = [n for n, error in errors if n and isinstance(error, Ambiguous) and not error.choices[0].words]
    if choice and not undecided:
        raise Usage("--moon decides earlier moons when the rule becomes moon=choose, and none needs it. Leave it out.")
    if undecided and not choice:
        raise Ambiguous(
            f"Nothing was changed: the moon would be undecided in {listed(f'hand {n}' for n in undecided)}.\n"
            "Say how moons already shot are paid: repeat the command with --moon add or --moon subtract."
        )
    numbered = enumerate(session.hands, session.played + 1)
    return session._replace(hands=tuple(hand._replace(moon=choice) if n in undecided else hand for n, hand in numbered))


def set_rules(name: str | None, settings: Sequence[str], moon: str | None = None) -> Changed:
    def alter(game: Game) -> Session:
        rules, size = with_settings(game.rules, settings), len(game.table.players)
        check_table(rules, size)
        for earlier in {
            len(game.session.players),
            *(len(each.table.players) for each in game.log if isinstance(each, Event)),
        }:
            if why := contradiction(rules, earlier):
                raise BadRules(
                    f"The rules cover the whole game, which had {earlier} players earlier. {why}",
                    "Or carry on in a new game: hearts new --again --totals ... --set ...",
                )
        valid_charges(rules, size, game.session.charged)
        return _decided(_under(game.session, rules), moon_way(moon) if moon else None)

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
