"""Files as a release wrote them. They are never edited: every later release must open them whole."""

import json
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
FROZEN = {
    f"{path.parent.name}/{name}.toml": expected
    for path in sorted(HERE.glob("format-*/expected.json"))
    for name, expected in json.loads(path.read_bytes()).items()
}


@pytest.mark.parametrize("file", FROZEN)
def test_a_released_game_opens_with_its_totals_and_survives_a_rewrite(hearts, tmp_path, file):
    copy = Path(shutil.copy(HERE / file, tmp_path))
    hearts("resume", copy)
    for step in ("verify", "edit last --note rewritten"):
        hearts.ok(step)
        status = hearts.json("status")
        assert {key: status[key] for key in FROZEN[file]} == FROZEN[file]
    assert f"format = {file[len('format-')]}" in copy.read_text(encoding="utf-8")


@pytest.fixture
def released(hearts):
    shutil.copytree(HERE / "format-1" / "library", hearts.home)
    return hearts


def test_undo_history_of_format_1_still_undoes_and_redoes(released):
    totals = [list(released.json(step)["totals"].values()) for step in ["redo", *["undo"] * 5]]
    assert totals == [[26, 16, 47, 6], [12, 12, 39, 16], [12, 17, 39, 16], [13, 21, 34, 16], [13, 5, 8, -10], [0] * 4]


def test_a_ruleset_of_format_1_still_starts_a_game(released):
    released.game("--rules house", "13 5 8 -10")
    assert released.json("rules show")["rules"]["target"] == 75


@pytest.mark.parametrize("line", ["rules set moon=choose --from next", "add --out ann 13 13 -10", "rules set floor=0"])
def test_format_1_is_raised_only_by_a_change_that_needs_it_and_undo_lowers_it(released, line):
    released.ok("add 13 5 8 -10", "join Eve", "leave eve", "rules set target=200")
    before = released.file.read_bytes()
    released.ok(line)
    assert before.startswith(b"format = 1") and released.file.read_bytes().startswith(b"format = 2")
    released.ok("verify", "undo")
    assert released.file.read_bytes() == before
