"""The lock that writers take turns at: a side file, freed by the system if its holder dies."""

import os
import time

import locket

from encounter import limits
from encounter.errors import LogUnavailable
from encounter.wording.language import _

_RETRY_SECONDS = 0.002
_PAUSE_SECONDS = 2 * _RETRY_SECONDS
_LONGEST_RUN_SECONDS = 0.5


class WriteLock:
    """Those who wait can only poll, so a writer that never stops pauses now and then for them."""

    def __init__(self, real_path: str, name: str) -> None:
        self._path, self._name = real_path + ".lock", name
        self._lock = locket.lock_file(
            self._path, timeout=limits.LOCK_SECONDS, retry_period=_RETRY_SECONDS
        )
        self._run_began = self._released = float("-inf")

    def acquire(self) -> None:
        now = time.monotonic()
        if now - self._released > _PAUSE_SECONDS:
            self._run_began = now
            if os.path.islink(self._path):  # locking empties the file, wherever that is
                raise LogUnavailable(_("{file} is a link. Remove it.", file=self._path))
        elif now - self._run_began > _LONGEST_RUN_SECONDS:
            time.sleep(_PAUSE_SECONDS)
            self._run_began = now
        try:
            self._lock.acquire()
        except locket.LockError:
            message = _("{file} is locked by another program. Nothing changed.", file=self._name)
            raise LogUnavailable(message) from None

    def release(self) -> None:
        self._lock.release()
        self._released = time.monotonic()
