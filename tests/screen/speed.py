"""The table screen at a pseudo-terminal of 200 by 55: from a key going in to the end of the repaint coming out."""

import shutil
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
        while table.expect([".+", pexpect.TIMEOUT], timeout=0.1) == 0:
            pass
        start = time.perf_counter()
        table.send(key)
        table.expect_exact(PAINTED)
        return 1000 * (time.perf_counter() - start)

    def cpu():
        return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{table.pid}").glob("task/*/schedstat"))

    table.expect("hearts>")
    table.send("rules set target=400\r")
    table.expect("left\\.")
    # Each hand sets the odds going again, so the next is begun while they are being worked out.
    typed = "13 5 8 0\rbob queen, rest to dan\r0 0 13 13\rcat=QS+2 bob=rest\r"
    best = list(zip(typed, map(min, *([*map(press, typed)] for _ in range(5))), strict=True))
    bench.report("the slowest keystroke at the table, ms", max(ms for key, ms in best if key != "\r"), 16)
    bench.report("the slowest hand at the table, ms", max(ms for key, ms in best if key == "\r"), 50)
    if Path("/proc/self/schedstat").exists():
        table.expect(pexpect.TIMEOUT, timeout=3)
        before = cpu()
        time.sleep(3)
        bench.report("the table between lines, % of a core", (cpu() - before) / 3e7, 1)
    table.close(force=True)
