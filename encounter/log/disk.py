"""Reading and writing bytes so that a crash leaves all of a write, or a part that shows."""

import os
import sys
from contextlib import suppress

BINARY = getattr(os, "O_BINARY", 0)
_NEW = os.O_WRONLY | os.O_CREAT | os.O_EXCL | BINARY


def create_whole(path: str, data: bytes) -> os.stat_result:
    """The file appears complete or not at all, and never in place of another.

    Written where it will stay, it could be seen half done, and "mended" by another writer.
    """
    draft = os.path.join(os.path.dirname(path), f".encounter-{os.urandom(6).hex()}.new")
    handle = os.open(draft, _NEW, 0o666)
    try:
        try:
            write_synced(handle, data)
        finally:
            os.close(handle)
        _name(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)
    sync_folder(path)
    return os.stat(path)


def _name(draft: str, path: str) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # FAT and some network drives have no links
        os.close(os.open(path, _NEW, 0o666))
        os.replace(draft, path)


def append_synced(path: str, data: bytes) -> None:
    flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | BINARY | getattr(os, "O_NOFOLLOW", 0)
    handle = os.open(path, flags, 0o666)
    try:
        write_synced(handle, data)
    finally:
        os.close(handle)


def read_at(handle: int, offset: int, size: int) -> bytes:
    os.lseek(handle, offset, os.SEEK_SET)
    data = os.read(handle, size)
    while len(data) < size and (more := os.read(handle, size - len(data))):
        data += more
    return data


def write_synced(handle: int, data: bytes) -> None:
    """Unbuffered, so that a failed write can't come back with the next one; then synced."""
    written = os.write(handle, data)
    while written < len(data):
        written += os.write(handle, memoryview(data)[written:])
    if sys.platform == "darwin":
        import fcntl

        fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    elif sys.platform == "linux":
        os.fdatasync(handle)
    else:
        os.fsync(handle)


def sync_folder(path: str) -> None:
    """Where it can be done: Windows and some network drives can't open or sync a folder."""
    with suppress(OSError):
        folder = os.open(os.path.dirname(path) or os.curdir, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
