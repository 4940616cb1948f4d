"""Setting a game up by question and answer. It ends in an ordinary `new`."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from textwrap import shorten

from hearts_cli.actions.rules import save_ruleset
from hearts_cli.cli.keypress import ENTER, Question, asker, until_read
from hearts_cli.cli.views import Line, Pairs, bold
from hearts_cli.cli.words import whole_words
from hearts_cli.errors import HeartsError, Unreadable
from hearts_cli.game.replay import Game
from hearts_cli.names import name_list, valid_names
from hearts_cli.rules.record import as_settings, differences
from hearts_cli.rules.rulesets import Ruleset, load_rules
from hearts_cli.rules.table import check_table, contradiction, rulesets_for
from hearts_cli.storage.files import open_game
from hearts_cli.storage.library import game_paths

_REMEMBERED, _SAVED_SHOWN = 30, 6
_AGAIN, _CHECKLIST, _VARIANTS = "as last time", "house rules", "variants"
# Each way of playing with its setting. The first is the usual one.
_HOUSE_RULES = {
    "The jack of diamonds": {"counts nothing": "", "takes 10 off": "values.JD=-10"},
    "Shooting the moon": {
        "adds the points to everyone else": "",
        "takes the points off the shooter": "moon=subtract",
        "adds or takes off: the shooter chooses": "moon=choose",
        "wins the game": "moon=win",
    },
    "Landing on exactly {target}": {
        "is nothing special": "",
        "drops you back to {half}": "reset.{target}={half}",
        "drops you back to 0": "reset.{target}=0",
    },
    "Points on the first trick": {"are allowed": "", "are not allowed": "first_trick=no_penalty"},
    "The queen of spades": {"does not break hearts": "", "breaks hearts": "queen_breaks=true"},
    "The game is to": {"100": "", **{str(target): f"target={target}" for target in (50, 75, 150, 200)}},
}
_AT_FIVE = {"The dealer": {"plays too": "", "sits out, so four play each hand": "sit_out=dealer"}}


def _past_players() -> list[str]:
    names: list[str] = []
    for path in sorted(filter(os.path.exists, game_paths()), key=os.path.getmtime, reverse=True)[:_REMEMBERED]:
        with suppress(HeartsError):
            names += open_game(path).game.roster.players
    return list(dict.fromkeys(names))


def _names(last: Game | None) -> Sequence[str]:
    usual = last.roster.players if last else ("North", "East", "South", "West")

    def read(text: str) -> Sequence[str]:
        if text == ", ".join(usual):
            return usual
        names = valid_names(name_list(whole_words(text)))
        if not 3 <= len(names) <= 10:
            raise Unreadable("Type 3 to 10 names, as in Ann Bob Cat Dan. Use commas if a name has a space.")
        return names

    menu: list[Line] = [
        bold("A new game of Hearts. Who is playing?"),
        "Go clockwise from the first dealer, as in Ann Bob Cat Dan.",
    ]
    hint = "Enter takes what is in brackets · TAB completes a name from past games"
    return until_read(Question("Names", menu, _past_players(), hint=hint, board=False), ", ".join(usual), read)


def _pick(heading: str, offers: dict[str, str], fitting: Sequence[Ruleset], size: int) -> list[str]:
    """One of the offers, or else any rulesets followed by any settings."""
    numbered = {str(number): offer for number, offer in enumerate(offers, 1)}

    def read(text: str) -> list[str]:
        if (offer := numbered.get(text, text.lower())) in offers:
            return [offer]
        words = whole_words(text)
        settings = [word for word in words if "=" in word]
        names = ",".join(numbered.get(name, name) for word in words if "=" not in word for name in word.split(","))
        check_table(load_rules(names, settings)[0], size)
        return [names, *settings]

    room = max(34, shutil.get_terminal_size().columns - max(map(len, offers)) - 8)
    rows = [
        (f"{number:>2} {offer}", shorten(offers[offer], room, placeholder="…")) for number, offer in numbered.items()
    ]
    menu: list[Line] = [bold(heading), Pairs(rows)]
    hint = "A number or a name, then Enter · or combine them: omnibus sun target=50"
    question = Question("Rules", menu, [each.name for each in fitting], hint=hint, board=False)
    return until_read(question, numbered["1"], read)


def _checklist(size: int) -> list[str]:
    rules = _HOUSE_RULES | _AT_FIVE if size == 5 else _HOUSE_RULES
    chosen = {rule: next(iter(ways)) for rule, ways in rules.items()}
    numbered = {str(number): rule for number, rule in enumerate(rules, 1)}
    while True:
        menu: list[Line] = [bold("Which house rules do you play?")]
        target = int(chosen["The game is to"])
        figures = {"target": target, "half": target // 2}
        for number, rule in numbered.items():
            said = f"{rule} {chosen[rule]}".format_map(figures)
            menu.append(bold(f"  {number} [x] {said}") if rules[rule][chosen[rule]] else f"  {number} [ ] {said}")
        prompt = "Press a number to change that rule, or Enter when they are right: "
        key = asker.get()(Question(prompt, menu, keys=(*numbered, ENTER), board=False))
        if key == ENTER:
            return [rules[rule][way].format_map(figures) for rule, way in chosen.items() if rules[rule][way]]
        if picked := numbered.get(key):
            ways = list(rules[picked])
            chosen[picked] = ways[(ways.index(chosen[picked]) + 1) % len(ways)]


def _kept(rulesets: str, settings: Sequence[str]) -> list[str]:
    """The options that give `new` these rules, after an offer to save them."""

    def read(name: str) -> list[str]:
        if not name:
            return ["--rules", rulesets, *(f"--set={setting}" for setting in settings)]
        return [
            "--rules",
            save_ruleset(name, load_rules(rulesets, settings)[0], "Our house rules", overwrite=False).stem,
        ]

    question = Question("A name, to keep these rules for next time (or just Enter)", board=False)
    return until_read(question, "", read) if settings or "," in rulesets else read("")


def guided_game(last: Game | None) -> list[str]:
    names = _names(last)
    fitting = rulesets_for(len(names))
    usual = next((each for each in fitting if not each.own), fitting[0])
    offers = {}
    if last and not contradiction(last.rules, len(names)) and last.rules != load_rules(usual.name)[0]:
        offers[_AGAIN] = " ".join([last.position.ruleset, *as_settings(differences(last.rules))])
    offers[usual.name] = usual.description
    offers[_CHECKLIST] = "A short checklist: the jack, the moon, exactly 100..."
    offers[_VARIANTS] = "Omnibus, Spot, Black Maria, Turbo and others"
    offers |= {each.name: each.description for each in [each for each in fitting if each.own][:_SAVED_SHOWN]}
    rulesets, *settings = _pick(f"Which rules, for {len(names)} players?", offers, fitting, len(names))
    if rulesets == _VARIANTS:
        offers = {each.name: each.description for each in fitting if not each.own}
        rulesets, *settings = _pick("Which variant?", offers, fitting, len(names))
    elif rulesets == _CHECKLIST:
        rulesets, settings = usual.name, _checklist(len(names))
    return ["new", *(["--again"] if rulesets == _AGAIN else _kept(rulesets, settings)), "--", *names]
