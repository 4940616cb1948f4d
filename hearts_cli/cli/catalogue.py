"""Every command, by task. Only the one that is run is imported, which keeps start-up short."""

# Task -> command -> "module:function" under hearts_cli.cli.
TASKS = {
    "Play a game": {
        "play": "play:play",
        "board": "play:board",
        "new": "games:new",
        "add": "hands:add",
        "check": "hands:check",
        "charge": "hands:charge",
        "status": "scores:status",
        "pass": "scores:pass_",
        "explain": "scores:explain",
        "odds": "odds:odds_",
        "settle": "settle:settle",
    },
    "Correct a mistake": {
        "undo": "corrections:undo",
        "redo": "corrections:redo",
        "edit": "hands:edit",
        "delete": "corrections:delete",
        "adjust": "corrections:adjust",
        "rename": "corrections:rename",
        "verify": "corrections:verify",
    },
    "Change the table": {"next": "seats:next_", "join": "seats:join", "leave": "seats:leave", "finish": "seats:finish"},
    "Settle an argument": {
        "ask": "ask:ask",
        "legal": "rulings:legal",
        "trick": "rulings:trick",
        "referee": "referee:referee",
    },
    "Choose the rules": {
        "rules list": "rules:list_",
        "rules show": "rules:show",
        "rules diff": "rules:diff",
        "rules set": "rules:set_",
        "rules save": "rules:save",
    },
    "Keep and share games": {
        "games": "games:games",
        "games remove": "games:remove",
        "resume": "games:resume",
        "export": "export:export",
        "import": "importing:import_",
        "stats": "stats:stats",
        "completion": "completion:completion",
    },
}
COMMANDS = {name: place for commands in TASKS.values() for name, place in commands.items()}
FIRST_WORDS = tuple(dict.fromkeys(name.split()[0] for name in COMMANDS))
WITHOUT_JSON = ("play", "board", "completion")


def split_command(words: list[str]) -> tuple[str | None, list[str]]:
    """The command that the words start with, and its arguments. `rules` alone is `rules show`."""
    if len(words) > 1 and f"{words[0]} {words[1]}" in COMMANDS:
        return f"{words[0]} {words[1]}", words[2:]
    if words[:1] == ["rules"] and (len(words) == 1 or words[1].startswith("-")):
        return "rules show", words[1:]
    return (words[0], words[1:]) if words and words[0] in COMMANDS else (None, words)
