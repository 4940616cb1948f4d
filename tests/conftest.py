import json
import os
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from hearts_cli.cli.app import run

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err


class Hearts:
    """The command line, run in this process: hearts("add 13 5 8 0"), hearts.json("status")."""

    def __init__(self, capsys, home):
        self.capsys = capsys
        self.home = home

    def __call__(self, line="", *more):
        status = run([*shlex.split(line), *map(str, more)])
        return Result(status, *self.capsys.readouterr())

    def ok(self, *lines):
        """Runs lines that must succeed, and returns what the last one printed."""
        for line in lines:
            result = self(line)
            assert result.status == 0, f"{line}: {result.text}"
        return result.out

    def json(self, line, *more):
        return json.loads(self(line, *more, "--json").out)

    def refused(self, line, *more):
        """The error of a line that must be refused."""
        result = self(line, *more, "--json")
        assert result.status == 1, f"{line}: {result.text}"
        return json.loads(result.out)["error"]

    def game(self, options="", *hands):
        """Ann, Bob, Cat and Dan after these hands."""
        return self.ok(f"new Ann Bob Cat Dan {options}", *(f"add {hand}" for hand in hands))

    @property
    def totals(self):
        return list(self.json("status")["totals"].values())

    @property
    def file(self):
        return self.home / "games" / (self.home / "current").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HEARTS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("HEARTS_DEBUG", "1")
    for name in ("COLUMNS", "NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def hearts(capsys, home):
    return Hearts(capsys, home)


@pytest.fixture(scope="session")
def shared():
    """Other people's data, which is never committed."""
    if not os.environ.get("HEARTS_SHARED"):
        pytest.skip("HEARTS_SHARED does not name the folder of outside test data")
    return Path(os.environ["HEARTS_SHARED"])
