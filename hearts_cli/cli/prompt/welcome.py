"""Setting a game up by question and answer. It ends in an ordinary `new`."""

from hearts_cli.cli import terminal
from hearts_cli.cli.prompt.guided import Ask, until_read
from hearts_cli.cli.views import Pairs
from hearts_cli.cli.words import whole_words
from hearts_cli.errors import Unreadable
from hearts_cli.game.replay import Game
from hearts_cli.names import valid_names
from hearts_cli.numbers import as_number
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.rules.table import check_table, contradiction, rulesets_for


def _names(text: str) -> tuple[str, ...]:
    names = valid_names([name for name in text.split(",") if name.strip()] if "," in text else whole_words(text))
    if not 3 <= len(names) <= 10:
        raise Unreadable("Type 3 to 10 names, as in Ann Bob Cat Dan. Use commas if a name has a space.")
    return names


def guided_game(last: Game | None, ask: Ask) -> list[str]:
    """Last time's table and rules are the defaults."""
    terminal.show(["A new game of Hearts. Who is playing? Go clockwise from the first dealer."])
    before = last.roster.players if last else ()
    names = until_read(
        ask,
        "Names",
        ", ".join(before),
        lambda text: before if before and text == ", ".join(before) else _names(text),
        before,
    )
    fitting = rulesets_for(len(names))
    terminal.show(
        [
            f"Rules for {len(names)} players:",
            Pairs([(f"{number:>2} {each.name}", each.description) for number, each in enumerate(fitting, 1)]),
            "Type a number or a name, or several to combine them. Options such as target=50 may follow.",
        ]
    )
    again = f"{last.session.ruleset}, as last time" if last and not contradiction(last.rules, len(names)) else None

    def rules(text: str) -> list[str]:
        if text == again:
            return ["--again"]
        words = whole_words(text)
        settings = [word for word in words if "=" in word]
        chosen = []
        for word in ",".join(word for word in words if "=" not in word).split(","):
            number = as_number(word)
            chosen.append(fitting[number - 1].name if number and 0 < number <= len(fitting) else word)
        check_table(load_rules(",".join(chosen), settings)[0], len(names))
        return ["--rules", ",".join(chosen), *(f"--set={setting}" for setting in settings)]

    default = again or (fitting[0].name if fitting else "")
    return ["new", *until_read(ask, "Rules", default, rules, [each.name for each in fitting]), "--", *names]
