"""Help: the commands by task, and Typer's plain page for each. Its panels would cut option names short."""

from functools import partial

from hearts_cli.cli.catalogue import TASKS
from hearts_cli.cli.commands import described, help_text, parameters, usage
from hearts_cli.cli.views import Fitted, Line, Pairs, Reply, bold


def _overview() -> Reply:
    view: list[Line] = [
        "Keeps score and settles arguments in Hearts. Start with: hearts play",
        "",
        "Usage: hearts COMMAND [OPTIONS]",
    ]
    summaries = {name: described(name)[0] for commands in TASKS.values() for name in commands}
    for task, commands in TASKS.items():
        view += ["", bold(task), Pairs([(name, summaries[name]) for name in commands], max(map(len, summaries)))]
    view += ["", "hearts COMMAND -h shows a command's options and examples; hearts --version the version."]
    return Reply({"commands": summaries}, view)


def help_on(name: str | None) -> Reply:
    if name is None:
        return _overview()
    summary, _, examples = described(name)
    options = {f"{', '.join(each.flags)} {each.metavar}".strip(): each.help for each in parameters(name)}
    view: list[Line] = [Fitted(partial(help_text, name)), "Examples:", *(f"  {each}" for each in examples)]
    return Reply({"usage": usage(name), "summary": summary, "options": options, "examples": examples}, view)
