"""The topics, as data/topics gives them, and the readings that a question may have."""

from functools import cache
from typing import NamedTuple

from hearts_cli.answers.vocabulary import data_files

# Every topic has these: a yes or a no that no option changes.
_FIXED = ("yes: => yes", "no: => no")


class Topic(NamedTuple):
    """One table of a topics file. docs/teaching.md explains the keys."""

    name: str
    group: str
    example: str = ""
    claims: str = ""
    say: str = ""
    house: str = ""
    needs: str = ""
    judges_the_table: bool = False
    judges_the_game: bool = False
    decline: bool = False


class Reading(NamedTuple):
    """What a question asks: a topic's rule or, with a `fact`, a yes or a no. `given` is what the claim supposes."""

    topic: Topic
    fact: str = ""
    given: tuple[str, ...] = ()


@cache
def topics() -> dict[str, Topic]:
    found: dict[str, Topic] = {}
    for tables in data_files("topics"):
        group = tables.pop("group")
        found |= {name: Topic(name, group, **table) for name, table in tables.items()}
    return found


@cache
def readings() -> dict[str, Reading]:
    """By label: `moon` for the topic, and `moon.adds` for one of its claims."""
    found = {}
    for name, topic in topics().items():
        found[name] = Reading(topic)
        for claim in () if topic.decline else (*_FIXED, *topic.claims.splitlines()):
            fact, _, given = claim.partition("=> ")[2].partition(" given ")
            label = f"{name}.{claim.partition(':')[0]}"
            found[label] = Reading(topic, fact, tuple(f"given_{word}" for word in given.split()))
    return found
