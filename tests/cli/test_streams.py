"""Pipes, the null device and code pages. PYTHONIOENCODING stands in for Windows' ANSI code page."""

import os
import subprocess
import sys

import pytest


def process(*words, env=(), **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    return subprocess.run([sys.executable, "-m", "hearts_cli", *words], env=os.environ | dict(env), **streams)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_piped_names_are_read_as_they_were_typed(hearts, encoding):
    done = process("play", input="new Zoë Renée Cat Dan\r\n".encode(encoding), env={"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 0 and hearts.json("status")["players"] == ["Zoë", "Renée", "Cat", "Dan"]


def test_nothing_is_asked_of_the_null_device(hearts):
    hearts.game("--set moon=choose")
    done = process("add", "ann=moon", stdin=subprocess.DEVNULL)
    assert done.returncode == 1 and b"--moon add" in done.stderr


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_stdout_that_cannot_encode_the_suits_gets_letters(hearts, encoding):
    hearts.ok("new Ann Bob Cat Zoë")
    done = process("add", "13", "5", "8", "0", env={"PYTHONIOENCODING": encoding})
    assert done.returncode == 0 and b"Ann 13 (QS)" in done.stdout and b"?" not in done.stdout


@pytest.mark.parametrize("line", ["rules show", "rules show --json", "completion bash"])
def test_a_closed_pipe_is_silent(line):
    reading, writing = os.pipe()
    os.close(reading)
    assert process(*line.split(), stdout=writing).stderr == b""
    os.close(writing)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_says_that_the_command_ran(hearts):
    hearts.game()
    with open("/dev/full", "w") as full:
        assert b"The command ran" in process("add", "13", "5", "8", "0", stdout=full).stderr
    assert hearts.totals == [13, 5, 8, 0]
