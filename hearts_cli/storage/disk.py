"""Writing a file whole or not at all, and the lock that puts writers in line."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hearts_cli.errors import NotSaved
from hearts_cli.folders import home

_PATIENCE = 60.0

# The operating system's own lock dies with its process, so a killed writer leaves nothing to clear.
# filelock does the same, but importing it would add a quarter to the time of every `add`.
if sys.platform == "win32":
    import msvcrt

    def _try_lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
else:
    import fcntl

    def _try_lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def not_saved(path: Path, error: OSError) -> NotSaved:
    return NotSaved(
        f"Cannot write {path}: {error.strerror or error}.",
        "Nothing was changed: what was saved before is as it was. Free some space or mend the permissions, "
        "and try again.",
    )


@contextmanager
def locked() -> Iterator[None]:
    """One lock for the whole library. Hold it only to read, judge and write: never to wait for a person."""
    path = Path(home("lock"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    except OSError as error:
        raise not_saved(path, error) from None
    try:
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                _try_lock(descriptor)
                break
            except (BlockingIOError, PermissionError):
                if time.monotonic() > deadline:
                    raise NotSaved("Another hearts command is still writing. Nothing was changed; try again.") from None
                time.sleep(0.01)
            except OSError as error:
                raise not_saved(path, error) from None
        yield
    finally:
        os.close(descriptor)


def write_whole(path: Path, data: bytes) -> None:
    """A temporary file, fsync, replace. A link is followed, and the file's permissions are kept."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        if mode is not None and not (mode & 0o222 and os.access(target, os.W_OK)):
            raise PermissionError("the file is read-only")
        with open(temporary, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            os.chmod(temporary, mode)
        os.replace(temporary, target)
    except OSError as error:
        raise not_saved(path, error) from None
    finally:
        with suppress(OSError):
            temporary.unlink()
    # The file is in place by now, so a folder that cannot be synced (as on Windows) is no failure.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
