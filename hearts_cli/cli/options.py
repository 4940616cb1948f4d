"""Options that several commands share. A metavar also tells TAB what to offer."""

from typing import Annotated

from typer import Option

GameName = Annotated[
    str | None, Option("--game", metavar="GAME", help="A game's name or path; by default the current game.")
]
Rulesets = Annotated[
    str | None, Option("--rules", metavar="RULESETS", help="Rulesets, layered left to right: omnibus,sun.")
]
Settings = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change one option; may be repeated.")]
Players = Annotated[str | None, Option("--players", metavar="TABLE", help="A number of players, or names with commas.")]
Out = Annotated[
    list[str] | None, Option("--out", metavar="PLAYER", help="Someone who misses this hand; may be repeated.")
]
Charged = Annotated[str | None, Option("--charged", metavar="CARDS", help="The charged cards, or none.")]

# The filters that choose games from the library.
Since = Annotated[
    str | None, Option("--since", metavar="DATE", help="Only games on or after this date, as 2026-01-01.")
]
Until = Annotated[str | None, Option("--until", metavar="DATE", help="Only games on or before this date.")]
Tags = Annotated[list[str] | None, Option("--tag", metavar="TEXT", help="Only games with this tag; may be repeated.")]
PlayedRules = Annotated[
    str | None, Option("--rules", metavar="RULESETS", help="Only games started with these rulesets.")
]
