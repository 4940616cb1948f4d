"""The ask command: a question in plain words."""

from typing import Annotated

from typer import Argument

from hearts_cli.actions.setting import setting
from hearts_cli.answers.answer import answer
from hearts_cli.answers.topics import topics
from hearts_cli.cli.options import GameName, Players, Rulesets, Settings
from hearts_cli.cli.views import Line, Pairs, Reply


def _topic_list() -> Reply:
    groups: dict[str, list[str]] = {}
    for topic in topics().values():
        if not topic.decline:
            groups.setdefault(topic.group, []).append(topic.name.replace("_", " "))
    rows = [(group, ", ".join(names)) for group, names in groups.items()]
    opening = "Ask in your own words, as in: hearts ask can I lead a heart. The topics:"
    view: list[Line] = [opening, Pairs(rows)]
    text = "\n".join([opening, *(f"{group}: {names}" for group, names in rows)])
    listed = [name for name, topic in topics().items() if not topic.decline]
    return Reply({"answered": True, "answer": text, "verdict": None, "topics": listed}, view)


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
    if not question:
        return _topic_list()
    said = answer(question, *setting(game, rules, settings or (), players))
    data = {"answered": said.answered, "answer": said.text, "verdict": said.verdict, "topics": said.topics}
    return Reply(data, said.text.split("\n"), ok=said.answered)
