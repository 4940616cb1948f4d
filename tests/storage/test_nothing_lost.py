"""Writers that are killed, run out of disk, or all come at once."""

import errno
import os
import subprocess
import sys
from itertools import count

import pytest

from hearts_cli.cli.app import run
from hearts_cli.storage import disk

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def in_a_child(prepare, line):
    """Runs a command in a forked process, and returns its exit status."""
    pid = os.fork()
    if not pid:
        try:
            prepare()
            os._exit(run(line.split()))
        finally:
            os._exit(70)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def die_at(step):
    """Ends the process, with no clean-up, at that line of the code that writes files."""
    lines = count(1)

    def trace(frame, event, _):
        if frame.f_code is not disk.write_whole.__code__:
            return None
        if event == "line" and next(lines) == step:
            os._exit(9)
        return trace

    sys.settrace(trace)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("line", ["add 0 0 13 13", "edit 1 0 0 13 13", "undo"])
def test_a_writer_killed_at_any_point_leaves_the_old_game_or_the_new_and_undo_still_works(hearts, line):
    seen = set()
    for step in count(1):
        hearts.game("", "13 5 8 0")
        old = hearts.file.read_bytes()
        status = in_a_child(lambda step=step: die_at(step), line)
        written = hearts.file.read_bytes()
        seen.add(written)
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


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_write_cut_short_leaves_the_old_game(hearts):
    import resource

    hearts.game("", "13 5 8 0")
    old = hearts.file.read_bytes()
    assert in_a_child(lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(old), len(old))), "add 13 5 8 0") == 1
    assert hearts.file.read_bytes() == old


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
