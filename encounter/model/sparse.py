"""Frozen attrs classes whose instances hold only the facts that were set, and so copy cheaply."""

from inspect import get_annotations
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar

import attrs

from encounter.model.frozen import Frozen, FrozenMap


class Sparse(Frozen):
    """The class answers for the facts that an instance lacks. `hints` has each field's type."""

    hints: ClassVar[dict[str, Any]] = {}
    _values: ClassVar["attrgetter[Any]"]

    def __init__(self, *values: Any, **named: Any) -> None:
        cls, facts = type(self), vars(self)
        given = dict(zip(cls.hints, values, strict=False), **named)
        if len(given) < len(values) + len(named) or not given.keys() <= cls.hints.keys():
            raise TypeError(f"{cls.__name__} takes each of these once: {', '.join(cls.hints)}")
        for field, value in given.items():
            if value != getattr(cls, field):
                facts[field] = FrozenMap(value) if type(value) is dict else value

    @classmethod
    def _attrs_fields(cls) -> dict[str, Any]:
        hints = cls.hints.items()
        return {name: attrs.field(default=getattr(cls, name), type=hint) for name, hint in hints}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values(self) == self._values(other)

    def __hash__(self) -> int:
        return hash(self._values(self))

    def __repr__(self) -> str:
        facts = (f"{field}={value!r}" for field, value in vars(self).items())
        return f"{type(self).__name__}({', '.join(facts)})"


if TYPE_CHECKING:
    from attrs import frozen as sparse
else:

    def sparse(cls):
        """Make the annotations of a class its fields. Each has a default."""
        cls.hints = cls.hints | get_annotations(cls)
        cls._values, cls.__match_args__ = attrgetter(*cls.hints), tuple(cls.hints)
        return cls


__all__ = ["Sparse", "sparse"]
