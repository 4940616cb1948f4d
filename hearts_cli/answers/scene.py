"""What a question is about: tonight's game, or the rules and table that the question names for itself."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.answers.patterns import match
from hearts_cli.answers.question import OPEN, POLAR, Question, question_from
from hearts_cli.answers.tokens import Token, tokens_of
from hearts_cli.answers.vocabulary import vocabulary
from hearts_cli.cards import CLUBS, DIAMONDS, HEARTS, Card
from hearts_cli.errors import HeartsError
from hearts_cli.folders import home, toml_names
from hearts_cli.game.replay import Game, replay
from hearts_cli.game.session import Session
from hearts_cli.prose import listed
from hearts_cli.rules.record import STANDARD, Rules, layered, with_settings
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.rules.table import contradiction, numbered, rulesets_for, usual_size
from hearts_cli.rules.wording import bonus_cards

_JACK = Card(DIAMONDS, 11)


class Scene(NamedTuple):
    """Unless `in_play`, the game is a blank one. `label` is set when these are not tonight's rules or table.

    `stated` are the settings by which the question itself departs from tonight's.
    """

    question: Question
    game: Game
    in_play: bool
    label: str = ""
    stated: Sequence[str] = ()

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def size(self) -> int:
        return len(self.game.roster.players)

    @property
    def names(self) -> list[str]:
        """The players that the question names, in order."""
        named = (token.name for token in self.question.all("name"))
        return list(dict.fromkeys(name for name in named if name and name in self.game.roster.players))

    @property
    def size_asked(self) -> int | None:
        """Once the question is known to be about the size of the table, any small number will do."""
        question = self.question
        token = question.first("size")
        if not question.has("given_size"):
            return token.number if token else None
        counts = [each.number for each in question.all("number") if not each.means("pronoun", "handno")]
        size = token.number if token else max((count for count in counts if count and count <= 30), default=None)
        if question.fits("me.and.number", "me.and.me.number", "me.and !number !name"):
            return (size or 1) + 1
        return size or (1 if question.has("solo") else None)


def _blank(game: Game, rules: Rules, ruleset: str, size: int) -> Game:
    size = usual_size(rules) if contradiction(rules, size) else size
    players = game.roster.players if size == len(game.roster.players) else numbered(size)
    return replay(Session(players, rules, ruleset))


def _moved(scene: Scene, rules: Rules, ruleset: str, size: int, label: str) -> Scene:
    return Scene(scene.question, _blank(scene.game, rules, ruleset, size), False, label)


def scene_of(text: str, game: Game, in_play: bool) -> Scene:
    """'In Black Maria...' leaves the game aside, unless that is what is being played."""
    tokens = tokens_of(text, game.roster.players, toml_names(home("rulesets")))
    named = next((token.name for token in tokens if token.means("ruleset")), None)
    # "On the computer you can't; can you here?" is about tonight.
    if named and question_from(tokens).fits("ruleset>pause|but>thisgame"):
        named = None
    if named == "standard" and question_from(tokens).fits("same|different|than~ruleset", "different.from~ruleset"):
        named = None
    label = ""
    if named and (named not in game.session.ruleset.split(",") or (named == "standard" and game.rules != STANDARD)):
        rules, name = load_rules(named)
        game, in_play, label = _blank(game, rules, name, len(game.roster.players)), False, f"In {name}"
    question = question_from(_with_card_roles(tokens, game.rules))
    stated, question = _rules_stated(question)
    try:
        rules = with_settings(game.rules, stated)
    except HeartsError:
        rules = game.rules
    if rules != game.rules and not contradiction(rules, len(game.roster.players)):
        game, in_play = _blank(game, rules, game.session.ruleset, len(game.roster.players)), False
        label = f"{f'{label}, with' if label else 'With'} {listed(stated)}"
    else:
        stated = []
    occasion = {"live": in_play, "teamgame": game.rules.teams != "none", "kittygame": game.rules.kitty}
    question = question.with_concepts(*(concept for concept, so in occasion.items() if so))
    return Scene(question, game, in_play, label, stated)


def _rules_stated(question: Question) -> tuple[list[str], Question]:
    """The settings in 'we play to 50, is 52 out?', and the question without their numbers."""
    if question.form not in (POLAR, OPEN) or question.fits("*thisgame|tonight|house|official|rule|variants|change"):
        return [], question
    stated, spent = [], set()
    for setting, patterns in vocabulary().stated:
        found = next(filter(None, (match(pattern, question.text) for pattern in patterns.split("; "))), None)
        if found and set(found).isdisjoint(question.text.asked):
            figures = [place for place in found if question.tokens[place].number and "{}" in setting]
            stated.append(setting.format(*(question.tokens[place].number for place in figures)))
            spent.update(figures)
    kept = [token for place, token in enumerate(question.tokens) if place not in spent]
    return stated, question_from(kept) if spent else question


def _with_card_roles(tokens: Sequence[Token], rules: Rules) -> list[Token]:
    """Tonight's part for each card. 'The jack' is the one that scores, and 'the two' that is led is a club."""
    special = [card for card, points in rules.points.items() if points and card.suit != HEARTS]
    charging = any(token.means("charge") for token in tokens)
    known = [*(rules.chargeable if charging else ()), *special, *filter(None, [rules.doubler]), _JACK]
    opening = any(token.means("start", "lead", "firsttrick") for token in tokens)
    cast = []
    for token in tokens:
        card = token.card
        if not card and token.means("face"):
            card = next((each for each in known if each.rank == token.rank), None)
        elif not card and token.means("doubler"):
            card = rules.doubler
        elif opening and token.concepts >= {"thenumber", "n2"} and not token.means("ordinal"):
            card = Card(CLUBS, 2)
        if card:
            bonus = rules.points[card] < 0 or (card == _JACK and not bonus_cards(rules))
            roles = {"onecard", card.code, *["bonus"] * bonus, *["doubler"] * (card == rules.doubler)}
            token = token._replace(card=card, concepts=token.concepts | roles)
        cast.append(token)
    return cast


def at_named_table(scene: Scene) -> Scene:
    """'With five of us...'. A table that these rules cannot seat is given rules that can."""
    size = scene.size_asked
    if size is None or size == scene.size:
        return scene
    if not contradiction(scene.rules, size):
        label = f"{scene.label}, with" if scene.label else "With"
        return _moved(scene, scene.rules, scene.game.session.ruleset, size, f"{label} {size} players")
    if not (fitting := rulesets_for(size)):
        return scene
    other = min(fitting, key=lambda ruleset: (ruleset.name != "standard", ruleset.own))
    label = f"These rules do not seat {size}. In {other.name}, with {size} players"
    return _moved(scene, layered(STANDARD, other.table), other.name, size, label)


def borrowing(scene: Scene, ruleset: str) -> Scene:
    """A ruleset that has what tonight's rules lack, so that it can be explained all the same."""
    rules, name = load_rules(ruleset)
    return _moved(scene, rules, name, scene.size, f"In {name}")
