"""Values that can be shared between states because nothing can change them."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, TypeVar

import attrs

T = TypeVar("T")


class FrozenMap(dict[str, T]):
    """A dict that refuses changes. Unlike a mapping proxy it pickles, and reads at full speed."""

    __slots__ = ()

    def _refuse(self, *_args: object, **_kwargs: object) -> NoReturn:
        raise TypeError("this mapping is read-only")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type, tuple[dict[str, T]]]:
        return FrozenMap, (dict(self),)


EMPTY: FrozenMap[Any] = FrozenMap()


class _AttrsFields:
    def __get__(self, _instance: object, cls: type) -> Any:
        return _as_attrs(cls)


@cache
def _as_attrs(cls: Any) -> Any:
    return attrs.fields(attrs.make_class(cls.__name__, cls._attrs_fields(), init=False))


class Frozen:
    """To `attrs.fields`, `evolve` and `asdict` this is a frozen attrs class, once they ask.

    For attrs to build all sixty commands at import would add a fifth to `encounter do`.
    """

    __attrs_attrs__: ClassVar[Any] = _AttrsFields()

    @classmethod
    def _attrs_fields(cls) -> dict[str, Any]:
        """An `attrs.field` for each of its fields, in order."""
        return {}

    if not TYPE_CHECKING:  # a checker would take this to allow any attribute

        def __setattr__(self, _name, _value=None):
            raise attrs.exceptions.FrozenInstanceError

        __delattr__ = __setattr__


_new = object.__new__
_set = object.__setattr__


def made_of(cls: type[T], fields: dict[str, Any]) -> T:
    """A frozen object that takes this dict as its own: far quicker than setting field by field."""
    made = _new(cls)
    _set(made, "__dict__", fields)
    return made


packed: Callable[[type[T], tuple[Any, ...]], T] = tuple.__new__  # type: ignore[assignment]
"""A named tuple from all its fields, in half the time: for those that every attack makes."""


def altered(record: T, **facts: Any) -> T:
    """Like `attrs.evolve`, but a fact that is given is kept as given, even if it is the default."""
    return made_of(type(record), vars(record) | facts)
