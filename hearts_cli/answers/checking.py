"""Figures for a hand, put to the judge."""

from collections.abc import Callable, Sequence

from hearts_cli.answers.named import figures, numbers
from hearts_cli.answers.question import OPEN, STATED
from hearts_cli.answers.scene import Scene
from hearts_cli.answers.tokens import Token
from hearts_cli.errors import Ambiguous, HeartsError
from hearts_cli.rules.deal import hand_total
from hearts_cli.rules.moon import Way
from hearts_cli.rules.record import Rules
from hearts_cli.scoring.entry import MOON, SUN, Took, read_entry
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.judge import judge
from hearts_cli.scoring.verdict import Verdict, outlook


def judged(scene: Scene, rules: Rules, took: Took, way: Way | None = None) -> Verdict:
    game = scene.game
    return judge(rules, game.roster, game.position.standing, Hand(took, way, game.session.charged))


def _entry(scene: Scene) -> list[str]:
    """The figures as a hand, by name if each has one. Asked what the last player has, it is the rest."""
    said = [str(token.number) for token in scene.question.all("figure") or figures(scene)]
    sides = len(scene.game.roster.sides)
    if len(said) == sides - 1 and scene.question.form in (OPEN, STATED) and not scene.question.has("correct"):
        said.append("rest")
    if len(said) != sides and not scene.question.has("figure"):
        return []
    # The one left to be worked out may be named first, last or not at all.
    tokens = scene.question.tokens
    owners = [token.name for at, token in enumerate(tokens) if token.means("name") and _has_figure(tokens[at + 1 :])]
    names = list(dict.fromkeys([*owners, *scene.names, *(scene.game.roster.players if owners else ())]))
    if len(names) != len(said) or len(set(owners)) < len(said) - ("rest" in said):
        return said
    return [f"{name}={figure}" for name, figure in zip(names, said, strict=True)]


def _has_figure(after: Sequence[Token]) -> bool:
    return next((token.means("number") for token in after if token.means("number", "name")), False)


def _checked(scene: Scene) -> tuple[bool | None, str]:
    entry, table = _entry(scene), scene.game.roster
    typed = " ".join(entry)
    if not entry:
        return None, ""
    try:
        verdict = judged(scene, scene.rules, read_entry(entry, table))
    except Ambiguous as error:
        return True, f"{typed} is possible. {error.question} hearts check shows the choices."
    except HeartsError as error:
        return False, error.message.split("\n")[0]
    more = "" if verdict.shooter is None else ", and a moon"
    if typed.endswith("rest") and not more:
        name = entry[-1].rpartition("=")[0]
        more = f": the rest is {verdict.scores[table.side_of(name) if name else -1]}"
    totals = f" It would leave {outlook(table, verdict)}." if scene.in_play else ""
    return True, f"{typed} is a possible hand{more}.{totals}"


def _figures_moon(scene: Scene) -> bool | None:
    possible, said = _checked(scene)
    return "a moon" in said and possible


def _adds_up(scene: Scene) -> bool | None:
    """Whether a hand, or a hand with a moon, comes to the largest number named."""
    total = (
        moon_total(scene) if scene.question.fits("moon !if>moon !without~moon") else hand_total(scene.rules, scene.size)
    )
    return total == max(numbers(scene)) if numbers(scene) and total is not None else None


def shot_by_anyone(scene: Scene) -> Took:
    """A moon by the first side, or a sun where that is played and spoken of."""
    return ((scene.game.roster.sides[0], SUN if scene.rules.sun and scene.question.has("sun", "alltricks") else MOON),)


def moon_total(scene: Scene) -> int | None:
    """The sum of the scores in a hand with a moon, where the rules leave no choice."""
    try:
        return sum(judged(scene, scene.rules, shot_by_anyone(scene)).scores)
    except HeartsError:
        return None


FACTS: dict[str, Callable[[Scene], bool | int | None]] = {
    "adds_up": _adds_up,
    "possible": lambda scene: _checked(scene)[0],
    "figures_moon": _figures_moon,
}


PHRASES: dict[str, Callable[[Scene], object]] = {
    "checked": lambda scene: _checked(scene)[1],
}
