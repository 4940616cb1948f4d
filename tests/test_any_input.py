"""Whatever is typed or stored, the answer is a result or a clear error. HEARTS_DEBUG lets a crash through."""

import json

import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts_cli.cli.catalogue import COMMANDS
from hearts_cli.cli.commands import options
from hearts_cli.cli.prompt.lines import Listener
from hearts_cli.cli.prompt.watch import Watch
from hearts_cli.cli.tab import candidates
from hearts_cli.rules.record import OPTIONS
from tests.table import RULESETS

WORDS = [
    "0",
    "1",
    "2",
    "3",
    "13",
    "26",
    "-26",
    "-10",
    "16",
    "QS",
    "JD",
    "TC",
    "AH",
    "3h",
    "10c",
    "2D",
    "5hearts",
    "0hearts",
    "moon",
    "sun",
    "rest",
    "notricks",
    "Ann",
    "bob",
    "Cat",
    "Eve",
    "last",
    "none",
    "left",
    "hold",
    "mix",
    "call",
    "add",
    "subtract",
    "choose",
    "win",
    "true",
    "pooled",
    "individual",
    "auto",
    "hearts",
    "average",
    "=",
    "+",
    ",",
    ".",
    "&",
    "/",
    "'",
    '"',
    "[",
    "]",
    "{",
    "}",
    "²",
    "٣",
    "♥",
    "\x1b",
    "\x00",
    "�",
]
word = st.sampled_from(WORDS) | st.lists(st.sampled_from(WORDS), max_size=4).map("".join) | st.text(max_size=6)
entry = st.builds(
    lambda name, parts: name + "+".join(parts),
    st.sampled_from(["", "ann=", "bob=", "cat=", "dan=", "a&c="]),
    st.lists(st.sampled_from(WORDS[:21]), min_size=1, max_size=2),
)
storable = word.filter(lambda text: "\udc80" not in text)
value = st.recursive(
    storable | st.integers(-30, 30) | st.integers() | st.booleans() | st.floats() | st.dates() | st.times(),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(storable | st.sampled_from(["name", "for", "dealer", "pass"]), inner, max_size=3)
    ),
    max_leaves=5,
)


def tables(*keys):
    return st.dictionaries(st.sampled_from(keys), value, max_size=3)


def answers(hearts, *words):
    """The command ends in one JSON object, and prints for people too."""
    result = hearts("", *words, "--json")
    assert result.status in (0, 1, 2) and hearts("", *words).text
    return "--" in words or isinstance(json.loads(result.out), dict)


@settings(max_examples=400)
@given(
    rules=st.sampled_from([*RULESETS, "turbo,partnership", "omnibus,sun"]),
    entries=st.lists(entry, min_size=1, max_size=4),
)
def test_any_entry(hearts, rules, entries):
    assert answers(hearts, "check", "--rules", rules, "--players", "Ann,Bob,Cat,Dan", *entries)


@settings(max_examples=300)
@given(name=st.sampled_from(list(OPTIONS)), key=st.just("") | word.map(".{}".format), text=word)
def test_any_setting(hearts, name, key, text):
    assert answers(hearts, "rules", "show", f"--set={name}{key}={text}")


@settings(max_examples=250)
@given(
    name=st.sampled_from([name for name in COMMANDS if name not in ("play", "completion", "export", "import")]),
    data=st.data(),
)
def test_any_command_leaves_a_sound_game(hearts, name, data):
    hearts.game("--rules turbo --set moon=choose", "ann=QS+TC bob=rest")
    flags = [each for each in options(name) if each.opts != ["--json"]]
    words = data.draw(st.lists(word | entry, max_size=3))
    for each in data.draw(st.lists(st.sampled_from(flags), max_size=2)) if flags else ():
        words += [each.opts[0], data.draw(word)][: 1 + bool(each.metavar)]
    path = hearts.file
    assert answers(hearts, *name.split(), *words)
    assert not path.exists() or hearts("verify", path).status == 0
    for each in (hearts.home / "games").iterdir():
        each.unlink()


@settings(max_examples=200)
@given(
    head=st.just({})
    | tables("format", "players", "date", "tags", "dealer", "totals", "played", "charged", "ruleset", "rules", "hand"),
    hands=st.lists(
        tables("took", "moon", "charged", "pass", "note", "revoke", "forced", "leader", "plays", "kitty"), max_size=2
    ),
    changes=st.lists(
        tables("adjust", "next", "join", "leave", "finish").map(lambda table: {"after": 0, **table}), max_size=1
    ),
)
def test_any_session(hearts, tmp_path, head, hands, changes):
    document = {"format": 1, "players": ["Ann", "Bob", "Cat", "Dan"], "hand": hands, "change": changes, **head}
    (tmp_path / "game.toml").write_text(tomli_w.dumps(document), encoding="utf-8")
    for command in ("verify", "status", "referee", "delete 1"):
        assert answers(hearts, *command.split(), "--game", "game.toml")
    assert isinstance(candidates(["leave", "--game", "game.toml"], ""), list)


@settings(max_examples=200)
@given(data=st.binary(max_size=40) | tables(*OPTIONS).map(lambda table: tomli_w.dumps({"rules": table}).encode()))
def test_any_ruleset(hearts, tmp_path, data):
    (tmp_path / "ours.toml").write_bytes(data)
    assert answers(hearts, "rules", "show", "ours.toml") and answers(hearts, "verify", "ours.toml")


@settings(max_examples=300)
@given(words=st.lists(word | entry | st.sampled_from([*COMMANDS, "--set", "--", "-"]), max_size=5))
def test_any_half_typed_line(hearts, words):
    if not hearts.home.exists():
        hearts.game("--rules partnership")
    preview = Listener().preview(" ".join(words), Watch().game)
    assert preview is None or preview.left
    assert isinstance(candidates(words[:-1], "".join(words[-1:])), list)
