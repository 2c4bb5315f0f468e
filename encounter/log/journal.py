"""A history kept in step with its file: taking in others' writes, and adding all or nothing."""

import os
from collections.abc import Callable
from typing import Self, TypeVar

from encounter.errors import DamagedLog
from encounter.log import frames
from encounter.log.file import LogFile, Reading
from encounter.log.header import Header
from encounter.log.history import History
from encounter.log.records import Records
from encounter.wording.language import _

T = TypeVar("T")


class Journal:
    """With no `file` it lives in memory. It is not safe between threads; `Encounter` is."""

    def __init__(self, header: Header, records: Records | None = None) -> None:
        self.header = header
        self.file: LogFile | None = None
        self.records = records or Records(header.fight)
        self.history = History(self.records)
        if records:
            self.history.go(*records.head_and_tip())

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        file = LogFile(path)
        reading = file.read()
        if not reading.bodies:
            raise DamagedLog(frames.fault(reading.tail) or _("the header is cut short"), 0, 0)
        journal = cls(Header.read(reading.bodies[0], file.name))
        journal.file = file
        file.accept(Reading(0, reading.bodies[:1]))
        journal._take_in(file, Reading(file.end, reading.bodies[1:], reading.tail))
        return journal

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write everything to a new file, and go on there."""
        bodies = [self.records.body(1, 0)] if self.records.last else []
        file = LogFile.create(path, [self.header.body, *bodies])
        self.close()
        self.file = file

    def close(self) -> None:
        if self.file:
            self.file.close()

    def catch_up(self) -> None:
        if self.file:
            self._take_in(self.file, self.file.read())

    def write(self, add_records: Callable[[], T]) -> T:
        """Lock, catch up, decide, write and sync. If any of it fails, nothing was added."""
        file = self.file
        if file is None:
            return self._commit(add_records)
        file.lock()
        try:
            self._take_in(file, file.read(locked=True))
            return self._commit(add_records)
        finally:
            file.unlock()

    def _commit(self, add_records: Callable[[], T]) -> T:
        before = self.history.savepoint()
        try:
            result = add_records()
            if self.file and self.records.last >= before.next_record:
                self.file.append(self.records.body(before.next_record, before.next_term))
        except BaseException:
            self.history.roll_back(before)
            raise
        return result

    def _take_in(self, file: LogFile, reading: Reading) -> None:
        if reading.bodies or reading.tail:
            before = self.history.savepoint()
            try:
                self.records.absorb(reading.bodies, reading.offset)
                if problem := frames.fault(reading.tail):
                    offset = reading.offset + frames.size_of(reading.bodies)
                    raise DamagedLog(problem, self.records.last + 1, offset)
                self.history.go(*self.records.head_and_tip())
            except BaseException:
                self.history.roll_back(before)
                raise
        file.accept(reading)
