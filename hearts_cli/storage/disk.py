"""Writing a file whole or not at all, and the lock that puts writers in line."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from hearts_cli.errors import NotSaved
from hearts_cli.folders import home

_LOCK_SECONDS = 60
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)
_REMEDIES = {
    errno.ENOSPC: "Free some space",
    errno.EDQUOT: "Free some space",
    errno.EBUSY: "Close it there, or let the virus scanner or OneDrive finish",
}


def not_saved(path: Path, error: OSError) -> NotSaved:
    remedy = _REMEDIES.get(error.errno or 0, "Check the path and its permissions")
    return NotSaved(
        f"Cannot write {path}: {error.strerror or error}.",
        f"Nothing was changed: what was saved before is as it was. {remedy}, and try again.",
    )


@contextmanager
def locked() -> Iterator[None]:
    """One lock for the whole library. Hold it only to read, judge and write: never to wait for a person."""
    from filelock import FileLock, Timeout

    path = Path(home("lock"))
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(path).acquire(_LOCK_SECONDS, poll_interval=0.01))
        except Timeout:
            raise NotSaved("Another hearts command is still writing. Nothing was changed; try again.") from None
        except OSError as error:
            raise not_saved(path, error) from None
        yield


def replace(source: Path, target: Path) -> None:
    """Windows refuses while any program has either file open, as scanners and sync clients do for a moment."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(pause)
    if os.access(source.parent, os.W_OK) and os.access(target.parent, os.W_OK):
        raise OSError(errno.EBUSY, "another program has the file open")
    raise OSError(errno.EACCES, "the folder is read-only")


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync leaves the data in the drive's cache. Network shares cannot do more than that.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def write_whole(path: Path, data: bytes) -> None:
    """A temporary file, sync, replace. A link is followed, and the file's permissions are kept."""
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
            _sync(file.fileno())
        if mode is not None:
            os.chmod(temporary, mode)
        replace(temporary, target)
    except OSError as error:
        raise not_saved(path, error) from None
    finally:
        with suppress(OSError):
            temporary.unlink()
    # The file is in place by now, so a folder that cannot be synced (as on Windows) is no failure.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)
