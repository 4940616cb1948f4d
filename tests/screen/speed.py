"""The table screen at a pseudo-terminal of 200 by 55: from a key going in to the end of the repaint coming out."""

import shutil
import statistics
import time
from pathlib import Path

import pexpect

PLAY = "import os; os.fsync = lambda _: None; from hearts_cli.__main__ import main; main()"
PAINTED = "\x1b[?25h"  # the cursor is shown again


def measure(bench):
    home = bench.library("table", 0, 8)
    shutil.copy(home / "fresh.toml", home / "games/current.toml")
    env = {**bench.env, "HEARTS_HOME": str(home), "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
    table = pexpect.spawn(
        str(bench.python), ["-c", PLAY, "play"], env=env, cwd=bench.folder, dimensions=(55, 200), maxread=1 << 16
    )
    table.delaybeforesend = table.delayafterread = None

    def press(key):
        while table.expect([".+", pexpect.TIMEOUT], timeout=0.02) == 0:
            pass
        start = time.perf_counter()
        table.send(key)
        table.expect_exact(PAINTED)
        return 1000 * (time.perf_counter() - start)

    def cpu():
        return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{table.pid}").glob("task/*/schedstat"))

    table.expect("hearts>")
    table.send("rules set target=250\r")
    table.expect("left\\.")
    keys, hands = [], []
    # Each hand sets the odds going again, so the next is typed while they are being worked out.
    for line in ("13 5 8 0", "ann=3 bob=QS dan=rest", "0 0 13 13", "cat=QS+2 bob=rest") * 3:
        keys += map(press, line)
        hands.append(press("\r"))
    bench.report("a keystroke at the table, ms", statistics.median(keys), 16)
    bench.report("a hand at the table, ms", statistics.median(hands), 50)
    if Path("/proc/self/schedstat").exists():
        table.expect(pexpect.TIMEOUT, timeout=3)
        before = cpu()
        time.sleep(3)
        bench.report("the table between lines, % of a core", (cpu() - before) / 3e7, 1)
    table.close(force=True)
