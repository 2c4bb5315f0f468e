"""Terms: the paths, names and parts of events that a log spells once and then cites by number."""

from collections.abc import Callable
from types import NoneType
from typing import Any, Generic, TypeVar

import msgpack

from encounter import limits
from encounter.errors import Refused
from encounter.model.dice import dice
from encounter.model.facts import Inconsistent, Path, slot_for
from encounter.model.outcomes import Modifier, Remark
from encounter.wording.language import _
from encounter.wording.spelling import UNSAFE

T = TypeVar("T")
BLANK = ()  # holds a lost term's place; no event can cite it

_TEXT, _NUMBER, _FLAG = (str,), (int,), (bool,)
_MAYBE_TEXT, _MAYBE_NUMBER, _MAYBE_FLAG = (str, NoneType), (int, NoneType), (bool, NoneType)
_DEED = (_TEXT, _TEXT, _MAYBE_TEXT, _MAYBE_TEXT, _MAYBE_FLAG, _MAYBE_NUMBER, _FLAG, _FLAG)
_ROLL = (_TEXT, _TEXT, _TEXT, _FLAG)
_CHECK = (_TEXT, _MAYBE_TEXT, _TEXT, _TEXT, _FLAG, _NUMBER, (tuple,), _MAYBE_NUMBER, _TEXT, _FLAG)
_HARM = (_MAYBE_TEXT, _TEXT, _TEXT, _MAYBE_TEXT, _MAYBE_TEXT, _TEXT, _MAYBE_TEXT)
_ACTION = (_TEXT, _TEXT, _MAYBE_TEXT, _MAYBE_FLAG, _MAYBE_TEXT, _MAYBE_TEXT, _MAYBE_NUMBER)
_REMARK = (_TEXT, *[_MAYBE_TEXT] * 4, _MAYBE_NUMBER)
_MODIFIER = (_TEXT, _NUMBER, _TEXT)


class Cited(dict[int, T], Generic[T]):
    """Terms of one kind by number, each checked the first time that it is cited."""

    def __init__(self, table: list[Any], read: Callable[[Any], T]) -> None:
        self._table, self._read = table, read

    def __missing__(self, number: int) -> T:
        if type(number) is not int or not 0 <= number < len(self._table):
            raise Inconsistent(_("it cites a term that isn't defined"))
        term = self[number] = self._read(self._table[number])
        return term


class Terms:
    """One log's table of terms."""

    def __init__(self) -> None:
        table: list[Any] = []
        self.table = table
        self._numbers: dict[bytes, int] = {}
        self._indexed = 0
        self._packer = msgpack.Packer()
        self.paths = Cited(table, _path)
        self.slots = Cited(table, lambda term: slot_for(_path(term)))
        self.deeds = Cited(table, lambda term: _shaped(term, _DEED))
        self.rolls = Cited(table, lambda term: _with_dice(_shaped(term, _ROLL), 2))
        self.checks = Cited(table, _check)
        self.harm = Cited(table, lambda term: _shaped(term, _HARM))
        self.actions = Cited(table, lambda term: _shaped(term, _ACTION))
        self.remarks = Cited(table, lambda term: Remark(*_shaped(term, _REMARK)))

    def number(self, term: tuple[Any, ...]) -> int:
        """A term's number, defining it if it is new."""
        table = self.table
        if self._indexed < len(table):  # only a writer needs this index
            unseen = enumerate(table[self._indexed :], self._indexed)
            self._numbers.update((packed(known, self._packer), number) for number, known in unseen)
        number = self._numbers.setdefault(self._packer.pack(term), len(table))
        if number == len(table):
            table.append(term)
        self._indexed = len(table)
        return number

    def truncate(self, length: int) -> None:
        """Forget the terms of a write that didn't happen."""
        if length < len(self.table):
            for term in self.table[length : self._indexed]:
                if self._numbers.get(key := packed(term, self._packer), 0) >= length:
                    del self._numbers[key]
            del self.table[length:]
            self._indexed = min(self._indexed, length)
            for cited in vars(self).values():
                if isinstance(cited, Cited):
                    cited.clear()


def packed(term: Any, packer: msgpack.Packer) -> bytes:
    """msgpack reads deeper nesting than it writes. No term is that deep, so a blank stands in."""
    try:
        return bytes(packer.pack(term))
    except ValueError:
        return bytes(packer.pack(BLANK))


def plain_text(text: object, longest: int = limits.LINE) -> str:
    if type(text) is not str or len(text) > longest or UNSAFE.search(text):
        raise Inconsistent(_("it holds text that can't be shown"))
    return text


def _path(term: Any) -> Path:
    if not isinstance(term, tuple) or not 0 < len(term) <= limits.NESTING:
        raise _malformed()
    return tuple(plain_text(part, 2 * limits.NAME) for part in term)


def _shaped(term: Any, shape: tuple[tuple[type, ...], ...]) -> tuple[Any, ...]:
    """The fields that this release knows. A later one may have put more after them."""
    if not isinstance(term, tuple) or len(term) < len(shape):
        raise _malformed()
    for field, kinds in zip(term, shape, strict=False):
        if type(field) not in kinds:
            raise _malformed()
        if type(field) is str:
            plain_text(field)
    return term[: len(shape)]


def _check(term: Any) -> tuple[Any, ...]:
    fields = _with_dice(_shaped(term, _CHECK), 8)
    modifiers = tuple(Modifier(*_shaped(modifier, _MODIFIER)) for modifier in fields[6])
    return (*fields[:6], modifiers, *fields[7:])


def _with_dice(fields: tuple[Any, ...], at: int) -> tuple[Any, ...]:
    try:
        dice(fields[at])
    except Refused:
        raise _malformed() from None
    return fields


def _malformed() -> Inconsistent:
    return Inconsistent(_("it cites a malformed term"))
