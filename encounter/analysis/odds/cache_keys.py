"""Keys for caches, where the values themselves are slow to hash and compare."""

from functools import lru_cache
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Same(Generic[T]):
    """A cache key that compares by identity. It keeps its value alive, so the id stays unique."""

    __slots__ = ("it",)

    def __init__(self, it: T) -> None:
        self.it = it

    def __hash__(self) -> int:
        return id(self.it)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.it is self.it


def key_of(value: T) -> Same[T]:
    """One key for all equal values, such as the copy of the rules in each of a worker's batches."""
    return _by_identity(Same(value))


@lru_cache(maxsize=1024)
def _by_identity(key: Same[Any]) -> Same[Any]:
    return _by_value(key.it)


@lru_cache(maxsize=1024)
def _by_value(value: Any) -> Same[Any]:
    return Same(value)
