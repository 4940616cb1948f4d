import csv
import tomllib
from pathlib import Path

import pytest

from hearts_cli.cli.catalogue import COMMANDS

CASES = tomllib.loads(Path(__file__).with_name("worked_cases.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES["check"], ids=lambda case: case["args"])
def test_a_worked_hand(hearts, case):
    line = f"check --players {case.get('players', 'Ann,Bob,Cat,Dan')} {case['args']}"
    if "error" in case:
        assert hearts.refused(line)["kind"] == case["error"]
    else:
        assert list(hearts.json(line)["scores"].values()) == case["scores"]


@pytest.mark.parametrize("case", CASES["game"], ids=lambda case: case["why"])
def test_a_worked_game(hearts, case):
    hearts.game(case["new"])
    hearts.ok(*(step if step.split()[0] in COMMANDS else f"add {step}" for step in case["steps"]))
    assert hearts.totals == case["totals"]
    assert hearts.json("status")["winners"] == case["winners"]


def test_a_real_score_sheet_typed_hand_by_hand(hearts, shared):
    names, *rows = csv.reader((shared / "sheets/per-hand-1.csv").read_text().splitlines())
    hearts.ok(f"new {' '.join(names)}", *(f"add {' '.join(row)}" for row in rows))
    assert hearts.totals == [57, 61, 109, 33]
    assert hearts.json("status")["winners"] == [names[3]]
