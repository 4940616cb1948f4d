"""What a question is about: tonight's game, or the rules and table that the question names for itself."""

from typing import NamedTuple

from hearts_cli.answers.question import Question
from hearts_cli.rules.record import STANDARD, Rules, layered
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.rules.table import contradiction, numbered, rulesets_for, usual_size
from hearts_cli.scoring.game import Game, replay
from hearts_cli.scoring.session import Session


class Scene(NamedTuple):
    """Unless `in_play`, the game is a blank one. `label` is set when these are not tonight's rules or table."""

    question: Question
    game: Game
    in_play: bool
    label: str = ""

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def size(self) -> int:
        return len(self.game.table.players)

    @property
    def names(self) -> list[str]:
        """The players that the question names, in order."""
        return list(dict.fromkeys(token.name for token in self.question.all("name") if token.name))

    @property
    def size_asked(self) -> int | None:
        token = self.question.first("size")
        return token.number if token else None


def _moved(scene: Scene, rules: Rules, ruleset: str, size: int, label: str) -> Scene:
    size = usual_size(rules) if contradiction(rules, size) else size
    players = scene.game.table.players if size == scene.size else numbered(size)
    return Scene(scene.question, replay(Session(players, rules, ruleset)), False, label)


def under_named_rules(scene: Scene) -> Scene:
    """'In Black Maria...'. If that is what is being played, tonight's house rules still apply."""
    token = scene.question.first("ruleset")
    if not token or not token.name:
        return scene
    if token.name in scene.game.session.ruleset.split(",") and (token.name != "standard" or scene.rules == STANDARD):
        return scene
    rules, name = load_rules(token.name)
    return _moved(scene, rules, name, scene.size, f"In {name}")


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
