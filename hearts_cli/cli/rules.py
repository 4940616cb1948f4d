"""The rules commands: list, show, diff, set, save."""

from typing import Annotated

from typer import Argument, Option

from hearts_cli.actions.rules import NEXT, Amendment, rescores, save_ruleset, set_rules
from hearts_cli.actions.setting import setting
from hearts_cli.cli import terminal
from hearts_cli.cli.changes import changed_reply, downstream
from hearts_cli.cli.options import GameName, Players, Rulesets, Settings
from hearts_cli.cli.views import Line, Pairs, Reply, bold, dim
from hearts_cli.errors import HeartsError
from hearts_cli.numbers import hand_named
from hearts_cli.prose import counted
from hearts_cli.rules.record import OPTIONS, as_settings, as_table, differences
from hearts_cli.rules.rulesets import Ruleset, all_rulesets, find_ruleset, load_rules
from hearts_cli.rules.sheet import rules_page
from hearts_cli.rules.wording import OUR_RULING, change_sentences, footnote
from hearts_cli.storage.document import moon_way
from hearts_cli.storage.files import open_game
from hearts_cli.storage.library import find_game


def _described(ruleset: Ruleset) -> str:
    also = f" (also {', '.join(ruleset.aliases)})" if ruleset.aliases else ""
    return ruleset.description + also + (" (yours)" if ruleset.own else "")


def list_() -> Reply:
    """List the rulesets, bundled and your own.

    $ hearts rules list
    """
    rulesets, broken = all_rulesets()
    data = [
        {"name": each.name, "description": each.description, "aliases": each.aliases, "own": each.own}
        for each in rulesets
    ]
    rows = [(each.name, _described(each)) for each in rulesets]
    problems = [error.message for error in broken]
    view: list[Line] = [Pairs(rows), "Combine them with commas: hearts new Ann Bob Cat Dan --rules omnibus,sun"]
    return Reply({"rulesets": data, "damaged": problems}, view, warnings=problems)


def show(
    names: Annotated[
        list[str] | None, Argument(metavar="RULESETS", help="By default, the current game's rules.")
    ] = None,
    options: Annotated[
        bool, Option("--options", help="List every option with its value, in place of the page.")
    ] = False,
    game: GameName = None,
    rules: Rulesets = None,
    settings: Settings = None,
    players: Players = None,
) -> Reply:
    """Show tonight's rules on one page.

    $ hearts rules show
    $ hearts rules show omnibus --players 5
    """
    table = setting(game, ",".join(filter(None, [rules, *(names or ())])) or None, settings or (), players).game
    size, resolved = table.position.size, as_table(table.rules)
    view: list[Line] = [bold(f"Hearts for {size}: {table.position.ruleset}")]
    if options:
        view.append(
            Pairs(
                [
                    (name, f"{' '.join(as_settings({name: value}))}: {OPTIONS[name].meaning}")
                    for name, value in resolved.items()
                ]
            )
        )
    else:
        for heading, sentences in rules_page(table.rules, size).items():
            view += ["", bold(heading), *(f"  {line}" for line in sentences)]
        view += ["", dim(OUR_RULING)]
    return Reply({"ruleset": table.position.ruleset, "players": table.roster.players, "rules": resolved}, view)


def diff(
    first: Annotated[str, Argument(metavar="RULESETS", help="One set of rules.")],
    second: Annotated[str, Argument(metavar="RULESETS", help="The other.")],
) -> Reply:
    """Show how two rulesets differ.

    $ hearts rules diff standard black-maria
    """
    (one, one_name), (other, other_name) = load_rules(first), load_rules(second)
    sides = differences(one, other), differences(other, one)
    view: list[Line] = []
    for name in sides[0]:
        settings = [" ".join(as_settings({name: side[name]})) for side in sides]
        view += [f"{name}: {OPTIONS[name].meaning}", Pairs(list(zip((one_name, other_name), settings, strict=True)))]
    data = {
        "rulesets": [one_name, other_name],
        "differences": {name: [as_table(one)[name], as_table(other)[name]] for name in sides[0]},
    }
    return Reply(data, view or ["They are the same."])


def _amendment(words: list[str]) -> Amendment:
    """A word with no = names rulesets, unless it is an option that lacks its value."""
    settings = [
        word for word in words if "=" in word or word.lower().partition(".")[0] in OPTIONS.keys() - {"kitty", "sun"}
    ]
    names = [name.strip() for word in words if word not in settings for name in word.split(",")]
    return Amendment([find_ruleset(name) for name in names if name], settings)


def _from_now(game: str | None, amendment: Amendment) -> bool:
    """Asked only at a terminal, and only if it matters."""
    if not terminal.can_ask() or not rescores(open_game(find_game(game), mending=True).game, amendment):
        return False
    from hearts_cli.cli.keypress import choose

    picked = choose("That changes hands already played. From now, or the whole game?", ["from now", "whole game"])
    if picked is None:
        raise HeartsError("Dropped. The rules are as they were.")
    return picked == 0


def set_(
    settings: Annotated[list[str], Argument(metavar="KEY=VALUE", help="The options to change, or a ruleset's name.")],
    start: Annotated[
        str | None, Option("--from", metavar="N", help="From this hand on, or next; earlier hands keep their rules.")
    ] = None,
    moon: Annotated[
        str | None, Option("--moon", metavar="WAY", help="With moon=choose: how moons already shot are paid.")
    ] = None,
    game: GameName = None,
) -> Reply:
    """Change the current game's rules, from some hand on or for the whole game.

    Without --from, a terminal asks which you mean; a script changes the whole game. Played hands keep their pass.

    $ hearts rules set omnibus --from next
    $ hearts rules set queen_breaks=true target=150
    """
    amendment, way = _amendment(settings), moon_way(moon) if moon else None
    if start is None:
        changed = set_rules(game, amendment, NEXT if not way and _from_now(game, amendment) else None, way)
    else:
        number = hand_named(start, NEXT)
        changed = set_rules(game, amendment, NEXT if number is None else number, way)
    before, after = changed.before, changed.after
    first = next(
        (
            old.round.number
            for old, new in zip(before.rows, after.rows, strict=False)
            if old.round.rules != new.round.rules
        ),
        None,
    )
    was = before.rules if first is None else before.row(first).round.rules
    options = differences(after.rules, before.rules) or differences(after.round(first).rules, was)
    said = footnote(change_sentences(after.rules, after.position.size, options))
    rescored = sum(old.verdict.scores != new.verdict.scores for old, new in zip(before.rows, after.rows, strict=False))
    news = said or ["The rules were already so."]
    if first is not None or before.over != after.over:
        news += [f"{counted(rescored, 'hand')} re-scored.", *downstream(before, after)]
    elif said and after.hand_count:
        news.append(f"That holds from hand {after.hand_count + 1}; earlier hands stay as they were.")
    return changed_reply(changed, news, {"rules": as_table(after.rules), "rescored": rescored})


def save(
    name: Annotated[str, Argument(metavar="NAME", help="What to call the ruleset.")],
    description: Annotated[str, Option("--description", metavar="TEXT", help="One line about it.")] = "Our house rules",
    overwrite: Annotated[bool, Option("--overwrite", help="Replace your ruleset of that name.")] = False,
    game: GameName = None,
) -> Reply:
    """Keep the current game's rules as your own ruleset.

    $ hearts rules save ours
    """
    path = save_ruleset(name, open_game(find_game(game), mending=True).game.rules, description, overwrite=overwrite)
    return Reply(
        {"name": path.stem, "path": str(path)},
        [f"Saved in {path}", f"Use it with: hearts new NAME... --rules {path.stem}"],
    )
