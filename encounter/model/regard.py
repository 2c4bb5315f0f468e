"""Whom someone holds, heeds and ignores: the same on the GM's sheet and in the players' view."""

from typing import Protocol

from encounter.model.frozen import FrozenMap


class _Related(Protocol):
    @property
    def attention(self) -> str: ...
    @property
    def ignores_all(self) -> bool: ...
    @property
    def heeds(self) -> FrozenMap[bool]: ...
    @property
    def ignores(self) -> FrozenMap[bool]: ...
    @property
    def holds(self) -> FrozenMap[bool]: ...


class Regard:
    __slots__ = ()

    @property
    def holding(self: _Related) -> str | None:
        return next(iter(self.holds), None)

    @property
    def focus(self: _Related) -> str | None:
        return next(iter(self.heeds), None) if self.attention == "focused" else None

    def is_ignoring(self: _Related, name: str) -> bool:
        return name not in self.heeds if self.ignores_all else name in self.ignores
