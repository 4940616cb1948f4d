"""Sheets as people keep them, and random ones: each is read rightly or refused."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.sheets.clubs import NUMBERS, SHAPES, expected, facts, random_sheet
from tests.sheets.samples import read

_TEXT = Path(__file__).with_name("messy.txt").read_text(encoding="utf-8")
MESSY = {title: rest for title, *rest in re.findall(r"^== (.+?)(?: \| (.+))?\n((?:.*\n)+?)((?:=> .*\n)+)", _TEXT, re.M)}


@pytest.mark.parametrize("title", MESSY)
def test_a_sheet_as_people_keep_it(hearts, title):
    options, sheet, right = MESSY[title]
    data = read(hearts, sheet, options)
    if right.startswith("=> refused: "):
        assert right.removeprefix("=> refused: ").strip() in data["error"]["message"]
        return
    assert "error" not in data, data["error"]["message"]
    games, problems = facts(data)
    found = ""
    for count, (date, totals, hands) in enumerate(games, 1):
        marks = "".join(f" !{hand}" for game, hand in problems if game == count)
        found += f"=> {date} {len(hands)}: {' '.join(f'{name} {total}' for name, total in totals.items())}{marks}\n"
    assert found == right, repr((found, data["layout"], data["notes"]))


def test_random_games_in_every_layout_come_back_whole_with_their_miscounts_or_are_refused(hearts):
    whole, refused = Counter(), []
    for seed in range(200):
        games, style, rows = random_sheet(Random(seed))
        data = read(hearts, rows)
        if "error" in data:
            refused.append(seed)
        else:
            assert facts(data) == expected(games, style), (seed, style)
            whole[style.shape, style.numbers] += 1
    assert len(whole) == len(SHAPES) * len(NUMBERS) and len(refused) <= 4, refused
