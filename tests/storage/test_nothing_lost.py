"""Writers that are killed, run out of disk, or all come at once."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest

from hearts_cli.storage import disk

DYING = """
import os, sys
from itertools import count
from hearts_cli.cli.app import start
from hearts_cli.storage.disk import write_whole

def die_at(step, line):
    "Runs the command, and ends the process with no clean-up at that line of the code that writes files."
    lines = count(1)

    def trace(frame, event, _):
        if frame.f_code is not write_whole.__code__:
            return None
        if event == "line" and next(lines) == step:
            os._exit(9)
        return trace

    sys.settrace(trace)
    os._exit(start(line.split()))
"""


def killed_at(step, line):
    """The exit status of a writer in a process of its own. A fork is much the quicker, where there is one."""
    script = f"{DYING}\ndie_at({step}, {line!r})"
    if not hasattr(os, "fork"):
        return subprocess.run([sys.executable, "-c", script], capture_output=True).returncode
    if not (pid := os.fork()):
        try:
            exec(script, {})
        finally:
            os._exit(70)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("line", ["add 0 0 13 13", "edit 1 0 0 13 13", "undo"])
def test_a_writer_killed_at_any_point_leaves_the_old_game_or_the_new_and_undo_still_works(hearts, line):
    seen = set()
    for step in count(1):
        hearts.game("", "13 5 8 0")
        old = hearts.file.read_bytes()
        status = killed_at(step, line)
        written = hearts.file.read_bytes()
        seen.add(written.partition(b"players")[2])
        hearts.ok("verify")
        if written != old:
            hearts.ok("redo" if line == "undo" else "undo")
        assert hearts.file.read_bytes() == old
        hearts.ok("undo")
        assert hearts.totals == [0, 0, 0, 0]
        if status != 9:
            break
    assert status == 0 and len(seen) == 2 and step > 20
    assert len(hearts.json("games")["games"]) == step


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("line", ["add 0 0 13 13", "delete 1", "undo", "new A B C"])
def test_on_a_full_disk_the_command_says_whether_it_saved(hearts, monkeypatch, call, line):
    real, refusals = getattr(os, call), 0
    for failing in range(1, 6):
        hearts.game("", "13 5 8 0")
        before, calls = (hearts.file, hearts.file.read_bytes()), count(1)

        def full(*arguments, calls=calls, failing=failing):
            if next(calls) >= failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(os, call, full)
            result = hearts(line)
        unchanged = (hearts.file, hearts.file.read_bytes()) == before
        assert (
            unchanged == (result.status == 1) == ("No space left" in result.err and "Nothing was changed" in result.err)
        )
        refusals += unchanged
        hearts.ok("verify", *["undo"] * unchanged)
        assert not list(hearts.home.rglob("*.tmp"))
    assert 0 < refusals < 5


def test_a_write_cut_short_leaves_the_old_game(hearts):
    resource = pytest.importorskip("resource", reason="needs a limit on the size of files")
    hearts.game("", "13 5 8 0")
    old = hearts.file.read_bytes()
    done = subprocess.run(
        [sys.executable, "-B", "-m", "hearts_cli", "add", "13", "5", "8", "0"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(old), len(old))),
        capture_output=True,
    )
    assert b"Nothing was changed" in done.stderr and hearts.file.read_bytes() == old


def hold_open(file, monkeypatch):
    """As a virus scanner does. Only Windows minds, so elsewhere its refusal is played out."""
    held, replace = open(file, "rb"), os.replace  # noqa: SIM115

    def refusing(source, target):
        if not held.closed and target.name == file.name:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    if sys.platform != "win32":
        monkeypatch.setattr(os, "replace", refusing)
    return held


def test_a_file_held_open_for_a_moment_is_saved(hearts, monkeypatch):
    hearts.game()
    held = hold_open(hearts.file, monkeypatch)
    monkeypatch.setattr(disk.time, "sleep", lambda seconds: held.close())
    hearts.ok("add 13 5 8 0")
    assert held.closed and hearts.totals == [13, 5, 8, 0]


def test_a_file_that_stays_held_is_refused_for_that_reason(hearts, monkeypatch):
    hearts.game("", "13 5 8 0")
    monkeypatch.setattr(disk.time, "sleep", lambda seconds: None)
    with hold_open(hearts.file, monkeypatch):
        message = hearts.refused("add 13 5 8 0")["message"]
    assert "another program has the file open" in message and "space" not in message
    hearts.ok("undo")
    assert hearts.totals == [0, 0, 0, 0]


def test_on_macos_the_drive_is_told_to_empty_its_cache_before_the_file_takes_its_place(tmp_path, monkeypatch):
    file, synced = tmp_path / "game.toml", []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, request: synced.append((request, file.exists())))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    disk.write_whole(file, b"format = 1")
    assert synced[0] == (51, False)


def test_a_writer_gives_up_on_a_lock_that_is_never_freed(hearts, monkeypatch):
    hearts.game()
    monkeypatch.setattr(disk, "_LOCK_SECONDS", 0.05)
    with disk.locked(), ThreadPoolExecutor() as other:
        assert "still writing" in other.submit(hearts.refused, "add 13 5 8 0").result()["message"]


def test_a_read_only_folder_can_be_read_and_refuses_changes(hearts, monkeypatch):
    hearts.game("", "13 5 8 0")
    folder = hearts.file.parent
    folder.chmod(0o555)
    if os.access(folder, os.W_OK):  # Root ignores the mode, so the refusal is played out.

        def refusing(path, mode):
            if path.parent == folder.resolve():
                raise PermissionError(errno.EACCES, "Permission denied")
            return open(path, mode)

        monkeypatch.setattr(disk, "open", refusing, raising=False)
    error = hearts.refused("add 13 5 8 0")
    folder.chmod(0o755)
    assert error["kind"] == "not_saved" and "Nothing was changed" in error["message"]
    assert hearts.totals == [13, 5, 8, 0]


def test_a_read_only_file_is_not_replaced(hearts):
    hearts.game()
    hearts.file.chmod(0o444)
    assert "read-only" in hearts.refused("add 13 5 8 0")["message"]


def test_twenty_adds_at_once_all_land_once_each(hearts):
    hearts.game("--set target=1000")
    command = [sys.executable, "-m", "hearts_cli", "add", "13", "5", "8", "0", "--note"]
    writers = [subprocess.Popen([*command, str(number)], stdout=subprocess.DEVNULL) for number in range(20)]
    assert [writer.wait() for writer in writers] == [0] * 20
    assert sorted(int(hand["note"]) for hand in hearts.json("status --all")["hands"]) == list(range(20))
