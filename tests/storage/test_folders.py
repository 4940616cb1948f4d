import sys
from types import SimpleNamespace

import pytest

from hearts_cli import folders

LIBRARY = "Library/Application Support/hearts"


@pytest.mark.parametrize(
    ("with_games", "found"),
    [([LIBRARY], LIBRARY), (["xdg"], "xdg"), ([LIBRARY, "xdg"], "xdg"), ([], "xdg")],
)
def test_on_macos_games_stay_found_once_platformdirs_follows_xdg(tmp_path, monkeypatch, with_games, found):
    monkeypatch.delenv("HEARTS_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(folders, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("platformdirs.user_data_dir", lambda *_, **__: str(tmp_path / "xdg"))
    for folder in with_games:
        (tmp_path / folder / "games").mkdir(parents=True)
    assert folders.home() == str(tmp_path / found)


@pytest.mark.parametrize("spelling", ["G", "G.toml", "{games}/../games/g.toml", "{link}/g.toml"])
def test_a_game_resumed_under_another_spelling_stays_current_and_keeps_its_history(hearts, tmp_path, spelling):
    hearts.game("--name g", "13 5 8 0")
    games = hearts.home / "games"
    if "link" in spelling:
        if sys.platform == "win32":
            pytest.skip("links need a privilege on Windows")
        (tmp_path / "link").symlink_to(games)
    hearts.game()
    assert hearts("resume", spelling.format(games=games, link=tmp_path / "link")).status == 0
    assert hearts.file.name == "g.toml" and hearts.file.parent == games
    hearts.ok("undo")
    assert hearts.totals == [0, 0, 0, 0]
