"""The ask command: a question in plain words."""

from typing import Annotated

from typer import Argument

from hearts_cli.actions.setting import Setting, setting
from hearts_cli.cli.options import GameName, Players, Rulesets, Settings
from hearts_cli.cli.views import Line, Pairs, Reply
from hearts_cli.game.replay import Game
from hearts_cli.language.asking import Occasion, answer
from hearts_cli.language.questions.query import Finding


def _topic_list() -> Reply:
    from hearts_cli.language.rulebook.topics import topics

    groups: dict[str, list[str]] = {"This game": ["scores", "whose deal", "what if", "odds", "who owes what"]}
    for topic in topics().values():
        if not topic.decline:
            groups.setdefault(topic.group, []).append(topic.name.replace("_", " "))
    rows = [(group, ", ".join(names)) for group, names in groups.items()]
    opening = "Ask in your own words, as in: hearts ask can I lead a heart. The topics:"
    view: list[Line] = [opening, Pairs(rows)]
    text = "\n".join([opening, *(f"{group}: {names}" for group, names in rows)])
    listed = [name for name, topic in topics().items() if not topic.decline]
    return Reply({"answered": True, "answer": text, "verdict": None, "topics": listed}, view)


def _season(text: str, game: Game) -> Finding | None:
    from hearts_cli.actions.asking import season_finding

    return season_finding(text, game)


def _reply(text: str, where: Setting, previous: str = "") -> tuple[Reply, str]:
    said = answer(text, Occasion(*where, _season), previous)
    data = {"answered": said.answered, "answer": said.text, "verdict": said.verdict, "topics": said.topics}
    return Reply(data, said.text.split("\n"), ok=said.answered), said.asked


def answered(text: str, game_name: str | None, previous: str = "") -> tuple[Reply, str]:
    """The reply, and what to give as `previous` next time, so that "and Mum?" can follow."""
    return _reply(text, setting(game_name, None, (), None), previous)


def ask(
    words: Annotated[
        list[str] | None, Argument(metavar="QUESTION", help="In your own words; leave it out for the topics.")
    ] = None,
    game: GameName = None,
    rules: Rulesets = None,
    settings: Settings = None,
    players: Players = None,
) -> Reply:
    """Answer a question about the rules or the game.

    Answers come from tonight's rules and scores, unless the question names its own ruleset or number of players.
    Leave out question marks and apostrophes, or quote the question: shells read them.

    $ hearts ask whose pass is it
    $ hearts ask can I lead a heart after the queen
    $ hearts ask what is the queen worth in spot hearts
    """
    question = " ".join(words or ()).strip()
    return _reply(question, setting(game, rules, settings or (), players))[0] if question else _topic_list()
