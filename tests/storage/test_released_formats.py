"""Files as a release wrote them. They are never edited: every later release must open them whole."""

import json
import shutil
from pathlib import Path

import pytest

FROZEN = Path(__file__).with_name("format-1")
EXPECTED = json.loads((FROZEN / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_format_1_game_opens_with_its_totals_and_survives_a_rewrite(hearts, tmp_path, name):
    hearts("resume", shutil.copy(FROZEN / f"{name}.toml", tmp_path))
    for step in ("verify", "edit last --note rewritten"):
        hearts.ok(step)
        status = hearts.json("status")
        assert {key: status[key] for key in EXPECTED[name]} == EXPECTED[name]
