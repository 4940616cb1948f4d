"""A progress bar, for work that turns out to be slow."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from hearts_cli.cli import terminal

_Item = TypeVar("_Item")
_PATIENCE_SECONDS = 0.5


def with_progress(items: Iterable[_Item], total: int, label: str) -> Iterator[_Item]:
    """The items. A terminal that is kept waiting for them gets a bar on stderr, which is wiped at the end."""
    if not sys.stderr.isatty() or terminal.diverted.get():
        yield from items
        return
    from threading import Timer

    from rich.console import Console
    from rich.progress import Progress

    progress = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False)
    # With no total the bar pulses, which suits the wait for the first item.
    task, waiting = progress.add_task(label, total=None), Timer(_PATIENCE_SECONDS, progress.start)
    waiting.start()
    try:
        for item in items:
            yield item
            progress.update(task, total=total, advance=1)
    finally:
        waiting.cancel()
        waiting.join()
        if progress.live.is_started:
            progress.stop()
