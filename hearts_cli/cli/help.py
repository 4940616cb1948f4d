"""Help, laid out to fit any width. Typer's own panels cut option names short on a narrow screen."""

from hearts_cli.cli.catalogue import TASKS
from hearts_cli.cli.commands import described, parameters, usage
from hearts_cli.cli.views import Line, Pairs, Reply, bold


def overview() -> Reply:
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


def command_help(name: str) -> Reply:
    summary, paragraphs, examples = described(name)
    rows = [(" ".join(filter(None, [", ".join(each.flags), each.metavar])), each.help) for each in parameters(name)]
    view: list[Line] = [f"Usage: {usage(name)} [OPTIONS]", "", summary, *paragraphs, "", Pairs(rows)]
    view += ["", bold("Examples" if len(examples) > 1 else "Example"), *(f"  {example}" for example in examples)]
    return Reply({"usage": usage(name), "summary": summary, "options": dict(rows), "examples": examples}, view)
