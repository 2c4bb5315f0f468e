"""The file that an export goes to: never a log, and never left half written."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from encounter.errors import EncounterError
from encounter.log.file import is_log_file
from encounter.wording.language import _


@contextmanager
def writing(path: str, sources: Iterable[str] = (), *, live: bool = False) -> Iterator[TextIO]:
    """What was there is replaced only if the block ends well, unless it is to be read `live`."""
    _spare_logs(path, sources)
    if live or (os.path.exists(path) and not os.path.isfile(path)):  # a pipe or a device
        with open(path, "w", encoding="utf-8", newline="") as out:
            yield out
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".encounter-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "x", encoding="utf-8", newline="") as out:
            if os.path.exists(target):
                os.close(os.open(path, os.O_WRONLY))  # a read-only file is not ours to replace
                shutil.copymode(target, draft)
            yield out
            out.flush()
            os.fsync(out.fileno())
        _spare_logs(path, ())
        os.replace(draft, target)
    except OSError as error:
        if error.filename in (draft, None):
            error.filename = path
        raise
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _spare_logs(path: str, sources: Iterable[str]) -> None:
    """A source counts as a log even when it is too damaged to look like one."""
    if not os.path.isfile(path):
        return
    if is_log_file(path) or any(
        os.path.exists(it) and os.path.samefile(path, it) for it in sources
    ):
        raise EncounterError(_("{file} is a log, and is never overwritten.", file=path))
