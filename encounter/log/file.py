"""A log on disk: reading what is new without a lock, and appending a synced frame under one."""

import os
import stat
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import locket

from encounter import limits
from encounter.errors import LogUnavailable, TornTail, UnreadableFile
from encounter.log import frames
from encounter.log.header import looks_like_log, not_a_log
from encounter.wording.language import _

_BINARY = getattr(os, "O_BINARY", 0)
_SECOND_LOOK_SECONDS = 0.02


class Reading(NamedTuple):
    """Sound frames from `offset` on, and whatever follows them."""

    offset: int
    bodies: list[bytes]
    tail: bytes = b""


class LogFile:
    """Knows how far it has read, and that the file is still the one that it read."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.name = os.fspath(path)
        self.path = os.path.realpath(path)
        self.end = 0
        self._last_frame = (0, b"")  # its offset and its head
        self._identity: tuple[int, int] | None = None
        self._handle: int | None = None
        self._tail = b""
        self._lock = locket.lock_file(
            self.path + ".lock", timeout=limits.LOCK_SECONDS, retry_period=0.002
        )

    @classmethod
    def create(cls, path: str | os.PathLike[str], bodies: list[bytes]) -> "LogFile":
        """A new log with these frames, or no file at all. It never replaces one."""
        file = cls(path)
        handle = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY, 0o666)
        try:
            try:
                _write(handle, b"".join(map(frames.frame, bodies)))
                file._identity = _identity(os.fstat(handle))
            finally:
                os.close(handle)
            _sync_folder(file.path)
        except BaseException as error:
            os.unlink(path)
            raise file._failure(error) from None
        file.accept(Reading(0, bodies))
        return file

    def read(self, *, locked: bool = False) -> Reading:
        """The frames that are new since `accept`. Without the lock, a write may be under way."""
        reading = self._read()
        unsettled = reading.tail != self._tail or not (self.end or reading.bodies)
        if unsettled and not locked:
            time.sleep(_SECOND_LOOK_SECONDS)
            reading = self._read()
        if not (self.end or reading.bodies or looks_like_log(reading.tail)):
            raise not_a_log(self.name)
        return reading

    def _read(self) -> Reading:
        if self._handle is not None:
            return self._read_from(self._handle)
        with self._still_there():
            handle = os.open(
                self.path if self.end else self.name,
                os.O_RDONLY | _BINARY | getattr(os, "O_NONBLOCK", 0),
            )
        try:
            return self._read_from(handle)
        finally:
            os.close(handle)

    def _read_from(self, handle: int) -> Reading:
        try:
            status = os.stat(self.path)
        except FileNotFoundError:
            raise self._replaced() from None
        if self._identity is None:
            self._check_kind(handle, status)
            self._identity = _identity(status)
        offset, head = self._last_frame
        same = self._identity == _identity(status) and _read_at(handle, offset, len(head)) == head
        if not same or status.st_size < self.end:
            raise self._replaced()
        if status.st_size == self.end:
            return Reading(self.end, [])
        _check_size(self.name, status.st_size)
        data = _read_at(handle, self.end, status.st_size - self.end)
        bodies = frames.whole_frames(data)
        return Reading(self.end, bodies, data[frames.size_of(bodies) :])

    def _check_kind(self, handle: int, status: os.stat_result) -> None:
        if not os.path.isfile(self.path):
            raise not_a_log(self.name)
        if status.st_size >= 64 and not looks_like_log(_read_at(handle, 0, 64)):
            raise not_a_log(self.name)

    @property
    def torn_bytes(self) -> int:
        return len(self._tail.rstrip(b"\0"))

    def accept(self, reading: Reading) -> None:
        """Move past frames that have been taken in, and warn once about a torn tail."""
        if reading.bodies:
            last = frames.frame(reading.bodies[-1])
            self.end = reading.offset + frames.size_of(reading.bodies)
            self._last_frame = (self.end - len(last), last[: frames.HEAD_SIZE])
        known, self._tail = self._tail, reading.tail
        if reading.tail != known and reading.tail.strip(b"\0"):
            message = _("{file} ends in a write that never finished. All before it is intact.")
            warnings.warn(TornTail(message.format(file=self.name)), stacklevel=2)

    def lock(self) -> None:
        try:
            if self._handle is None:
                with self._still_there():
                    self._handle = os.open(self.path, os.O_RDWR | os.O_APPEND | _BINARY)
            self._lock.acquire()
        except locket.LockError:
            message = _("{file} is locked by another program. Nothing changed.", file=self.name)
            raise LogUnavailable(message) from None
        except OSError as error:
            raise self._failure(error) from None

    def unlock(self) -> None:
        self._lock.release()

    def append(self, body: bytes) -> None:
        """Write one frame and sync it, or leave the file as it was. Lock and read first."""
        assert self._handle is not None
        data = frames.frame(body)
        if self.end + len(data) > limits.LOG_FILE:
            message = _("{file} is full: a log holds {size} MiB. Start a new one from it.")
            raise LogUnavailable(message.format(file=self.name, size=limits.LOG_FILE >> 20))
        try:
            if self._tail:
                self._set_tail_aside(self._handle)
            _write(self._handle, data)
            if _identity(os.stat(self.path)) != self._identity:
                raise self._replaced()
        except BaseException as error:
            if not self._tail:
                with suppress(OSError):  # what is left is at worst a torn tail
                    os.ftruncate(self._handle, self.end)
            raise self._failure(error) from None
        self._last_frame = (self.end, data[: frames.HEAD_SIZE])
        self.end += len(data)

    def _set_tail_aside(self, handle: int) -> None:
        if self._tail.strip(b"\0"):
            aside = os.open(
                self.path + ".torn", os.O_WRONLY | os.O_CREAT | os.O_APPEND | _BINARY, 0o666
            )
            try:
                _write(aside, self._tail)
            finally:
                os.close(aside)
        os.ftruncate(handle, self.end)
        self._tail = b""

    def close(self) -> None:
        if self._handle is not None:
            handle, self._handle = self._handle, None
            os.close(handle)

    def __del__(self) -> None:
        self.close()

    @contextmanager
    def _still_there(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            if self.end:
                raise self._replaced() from None
            raise

    def _replaced(self) -> LogUnavailable:
        message = _("{file} was replaced, cut or deleted while it was open. Open it again.")
        return LogUnavailable(message.format(file=self.name))

    def _failure(self, error: BaseException) -> BaseException:
        if isinstance(error, LogUnavailable) or not isinstance(error, OSError):
            return error
        message = _("Can't write {file}: {why}. Nothing changed.")
        return LogUnavailable(message.format(file=error.filename or self.name, why=error.strerror))


def read_whole(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes, whatever state they are in."""
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise not_a_log(os.fspath(path))
    _check_size(os.fspath(path), status.st_size)
    with open(path, "rb") as file:
        return file.read()


def _check_size(name: str, size: int) -> None:
    if size > limits.LOG_FILE:
        message = _("{file} is larger than {size} MiB.")
        raise UnreadableFile(message.format(file=name, size=limits.LOG_FILE >> 20))


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def _read_at(handle: int, offset: int, size: int) -> bytes:
    os.lseek(handle, offset, os.SEEK_SET)
    data = os.read(handle, size)
    while len(data) < size and (more := os.read(handle, size - len(data))):
        data += more
    return data


def _write(handle: int, data: bytes) -> None:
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


def _sync_folder(path: str) -> None:
    if sys.platform != "win32":
        folder = os.open(os.path.dirname(path), os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
