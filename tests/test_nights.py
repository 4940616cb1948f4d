"""Scenarios in nights/*.toml, each run in an empty library with its `files` in the same folder.

A step is a command that must succeed. `> LINE` is piped to `play`, `! COMMAND` must exit 1, and `cp A B` copies a file.
`{ run, has }` runs with --json and must give at least those fields, lists item by item.
`{ run, says }` must print that.
"""

import io
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

NIGHTS = [
    pytest.param(night, id=f"{path.stem}: {night['why']}")
    for path in sorted(Path(__file__).with_name("nights").glob("*.toml"))
    for night in tomllib.loads(path.read_text(encoding="utf-8"))["night"]
]


def cut_to(found, wanted):
    """As much of what was found as is asked about."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        return {key: cut_to(found[key], wanted[key]) for key in wanted if key in found}
    if isinstance(wanted, list) and isinstance(found, list) and len(found) == len(wanted):
        return list(map(cut_to, found, wanted))
    return pytest.approx(found, abs=0.01) if isinstance(wanted, float) else found


@pytest.mark.parametrize("night", NIGHTS)
def test_night(hearts, home, monkeypatch, night):
    home.mkdir()
    monkeypatch.chdir(home)
    for name, text in night.get("files", {}).items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    for step in night["steps"]:
        if isinstance(step, dict) and "says" in step:
            assert step["says"] in hearts(step["run"]).text, step["run"]
        elif isinstance(step, dict):
            assert cut_to(hearts.json(step["run"]), step["has"]) == step["has"], step["run"]
        elif step.startswith("> "):
            monkeypatch.setattr("sys.stdin", io.StringIO(f"{step[2:]}\n"))
            hearts("play")
        elif step.startswith("! "):
            assert hearts(step[2:]).status == 1, step
        elif step.startswith("cp "):
            shutil.copy(*shlex.split(step)[1:])
        else:
            hearts.ok(step)
