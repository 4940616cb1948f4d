"""Installed outside the checkout, the product has all that it needs."""

import json
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_answers_imports_and_draws(tmp_path, source):
    if source == "wheel":
        subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, ROOT], check=True)
        package = next(tmp_path.glob("*.whl"))
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    subprocess.run([*PIP, "install", *OFFLINE, "--target", tmp_path / "site", package], check=True)

    def python(*words):
        env = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        return subprocess.run(
            [sys.executable, *words], env=env, cwd=tmp_path, check=True, capture_output=True, encoding="utf-8"
        ).stdout

    def hearts(line):
        return python("-m", "hearts_cli", *line.split())

    assert str(tmp_path) in python("-c", "from hearts_cli.folders import bundled; print(bundled('rulesets'))")
    assert len(json.loads(hearts("rules list --json"))["rulesets"]) == len(list((ROOT / "rulesets").iterdir()))
    assert "-F _hearts hearts" in hearts("completion bash")
    hearts("new Ann Bob Cat Dan --rules spot")
    assert "25" in hearts("ask how many points is the queen")
    assert "<svg" in hearts("add ann shot the moon") + hearts("export --format html")
    hearts("export -o night.png")
    assert (tmp_path / "night.png").read_bytes().startswith(b"\x89PNG")
    book = openpyxl.Workbook()
    for row in (["Ann", "Bob", "Cat", "Dan"], [13, 5, 8, 0], [1, 20, 2, 3]):
        book.active.append(row)
    book.save(tmp_path / "club.xlsx")
    hearts("import club.xlsx")
    assert json.loads(hearts("status --game club --json"))["totals"] == {"Ann": 14, "Bob": 25, "Cat": 10, "Dan": 3}
