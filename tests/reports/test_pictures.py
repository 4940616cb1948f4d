import struct
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest
import resvg_py

from hearts_cli.reports import as_png, lettering
from hearts_cli.reports.lettering import Font

LONG = "Maximiliana Featherstonehaugh-Smythe III"
NAMES = ["Zoë", "Владимир", '<g>"&lt;', LONG, "W" * 40]
COMMANDS = ["export", "stats --points 4,2,1", "stats zoë"]


@pytest.fixture
def game(hearts):
    assert hearts("new --name '</text>{{ 7*7 }}' --set stake=5", *NAMES).status == 0
    hearts.ok("add 13 5 8 0 0", "add 0 1 2 20 3", "finish")
    return hearts


@pytest.mark.parametrize("command", COMMANDS)
def test_every_name_is_in_the_picture_whole_and_as_text(game, monkeypatch, command):
    drawings = []
    monkeypatch.setattr(as_png, "drawn", lambda svg, across: drawings.append(svg) or lettering.drawn(svg, across))
    game.ok(f"{command} -o a.png")
    texts = ElementTree.fromstring(drawings[0].strip()).iter("{http://www.w3.org/2000/svg}text")
    letters = "".join("".join(text.text or "" for text in texts).split())
    assert [name for name in NAMES if name.replace(" ", "") not in letters] == []
    assert ("</text>{{7*7}}" in letters) == (command == "export")
    width, height = struct.unpack_from(">II", Path("a.png").read_bytes(), 16)
    assert width == 1080 < height


@pytest.mark.parametrize("text", [LONG, "W" * 40, "iii " * 30, "Щ" * 25])
def test_wrapped_text_fits_its_room_and_loses_nothing(text):
    lines = Font(14).wrapped(text, 130)
    assert max(map(Font(14).width, lines)) <= 130 and "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_a_letter_that_no_font_has_is_named_and_nothing_is_written(hearts):
    hearts.ok("new Ann Bob Cat\U0010fff0")
    assert "has '\U0010fff0'" in hearts.refused("export -o a.png")["message"] and not Path("a.png").exists()


def test_marks_and_joiners_that_draw_nothing_alone_are_not_missing():
    lettering.check_fonts("e\u0301 \u2665\ufe0f \u200d \u00a0 \u00ad")
    assert Font(14).width("Ann\u200d") == Font(14).width("Ann")


def test_a_machine_with_no_fonts_says_so(game, monkeypatch):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    monkeypatch.setattr(lettering, "_sample", lettering._sample.__wrapped__)
    assert "has no font" in game.refused("stats -o a.png")["message"] and not Path("a.png").exists()
