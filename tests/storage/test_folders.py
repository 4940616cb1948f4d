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
