"""What every command is: a frozen attrs class, whose fields are its row in the table of verbs."""

from collections.abc import Mapping
from dataclasses import KW_ONLY
from functools import cache, cached_property
from inspect import get_annotations
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    Self,
    dataclass_transform,
    get_origin,
)

import attrs

from encounter.grammar import binding, python_arguments
from encounter.grammar.binding import Typed
from encounter.grammar.params import PEOPLE, Param, skill_level
from encounter.grammar.tokens import Item, Pair, Token, group, quote
from encounter.model.frozen import Frozen, FrozenMap
from encounter.wording.spelling import keyword

VERBS: dict[str, type["Command"]] = {}


class _Field(NamedTuple):
    default: Any
    is_word: bool
    param: Param | None


@dataclass_transform(frozen_default=True, eq_default=False)
class Command(Frozen):
    """`Grapple("Hero", "Thug", roll=7)` is `Hero: grapple Thug roll=7`, and `str` gives that line.

    A subclass with a `help` is a verb. Its fields before `KW_ONLY` are its words, and the rest its
    flags, keys and dice. `with_` stands for `with`, and `vs_mod` for `vs-mod`.
    """

    verb: ClassVar[str]
    help: ClassVar[str]
    has_actor: ClassVar[bool] = False
    takes_skills: ClassVar[bool] = False  # any other key is a skill, which the rules file must know
    also_rolls: ClassVar[tuple[str, ...]] = ()  # dice that have no field, as they need a name
    ends_in_text: ClassVar[bool] = False  # which needs no quotes
    goes_with: ClassVar[tuple[tuple[str, str], ...]] = ()  # a die, and the key that it needs
    is_internal: ClassVar[bool] = False  # programs write it, so help and menus leave it out
    takes_groups: ClassVar[bool] = False  # G1: its `target` may be several

    # Drawn from the fields.
    params: ClassVar[tuple[Param, ...]] = ()
    rolls: ClassVar[tuple[str, ...]] = ()  # all that it can roll for
    keys: ClassVar[dict[str, Param]]  # `params` by name, in the order written
    first_word: ClassVar[Param | None]
    naming: ClassVar[tuple[Param, ...]]  # those that name combatants
    reserved: ClassVar[frozenset[str]]  # a name spelt like one of these needs quotes
    grammar: ClassVar[binding.Row]
    _fields: ClassVar[dict[str, _Field]] = {}

    options: FrozenMap[Any]
    """What was given, by its spelling in a line: for code that serves every verb."""

    typed: tuple[Typed, ...]
    """Every die that was given, in that order."""

    if TYPE_CHECKING:

        @property
        def actor(self) -> str | None: ...

        @property
        def target(self) -> str | None: ...

    else:
        actor = target = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        fields = cls._fields = {}
        for base in reversed(cls.__mro__[: cls.__mro__.index(Command)]):
            fields |= _own_fields(base)
        cls.__match_args__ = tuple(name for name, it in fields.items() if it.is_word)  # type: ignore[attr-defined, misc]
        described = [field.param for field in fields.values() if field.param]
        cls.params = tuple(
            param._replace(grouped=True) if cls.takes_groups and param.name == "target" else param
            for param in described
            if param.kind != "faces"
        )
        cls.rolls = tuple(param.name for param in described if param.kind == "faces")
        ordered = sorted(cls.params, key=lambda param: ("word", "flag", "key").index(param.place))
        cls.keys = {param.name: param for param in ordered}
        cls.first_word = next((param for param in ordered if param.place == "word"), None)
        cls.naming = tuple(param for param in ordered if param.kind in PEOPLE)
        cls.reserved = frozenset(["all", *(p.name for p in ordered if p.place == "flag")])
        cls.has_actor, cls.takes_skills = "actor" in fields, "levels" in fields
        if "help" in cls.__dict__:
            cls.verb = cls.__name__.lower()
            cls.grammar = binding.Row(
                cls.verb,
                cls.keys,
                cls.rolls,
                cls.also_rolls,
                cls.has_actor,
                cls.takes_skills,
                cls.goes_with,
            )
            VERBS[cls.verb], binding.ROWS[cls.verb] = cls, cls.grammar

    def __init__(self, *words: Any, **keys: Any) -> None:
        """Values are checked and read just as they are in a line."""
        given = {key: it for key, it in keys.items() if it is not getattr(type(self), key, None)}
        vars(self).update(vars(self.bind(*python_arguments.as_typed(self.grammar, words, given))))

    @classmethod
    def of(
        cls, actor: str | None, options: Mapping[str, Any], typed: tuple[Typed, ...] = ()
    ) -> Self:
        """A command from values that are already read and checked.

        Options go in the order written, so that a rule does the same when the line is read back.
        """
        command, params = object.__new__(cls), cls.keys
        if len(options) > 1:
            options = {**{key: options[key] for key in params if key in options}, **options}
        fields = vars(command)
        for key, value in options.items():
            if key in params:
                fields[params[key].field] = value
            else:
                fields["levels"] = FrozenMap({**fields.get("levels", {}), key: value})
        if typed:
            fields.update((die.purpose, die.faces) for die in typed if die.who is None)
            if named := tuple(die for die in typed if die.who is not None):
                fields["named_dice"] = named
        fields["actor"], fields["options"], fields["typed"] = actor, FrozenMap(options), typed
        return command

    @classmethod
    def read(cls, actor: str | None, tokens: list[Token], line: str, *, stored: bool) -> Self:
        """The command whose verb is followed by these tokens of the line."""
        row = cls.grammar.as_stored() if stored else cls.grammar
        return cls.of(*row.bind(actor, *group(tokens), partial=False))

    @classmethod
    def bind(
        cls, actor: str | None, words: list[Item], pairs: list[Pair], *, partial: bool = False
    ) -> Self:
        """Check words and pairs against this row. A `partial` command may lack required ones."""
        return cls.of(*cls.grammar.bind(actor, words, pairs, partial=partial))

    @classmethod
    def usage(cls) -> str:
        return cls.grammar.usage()

    @cached_property
    def line(self) -> str:
        """The command as one line, without its dice."""
        params, reserved = self.keys, self.reserved
        words = [
            (params.get(key) or skill_level(key)).write(value, reserved)
            for key, value in self.options.items()
        ]
        actor = self.actor and as_actor(self.actor)
        return " ".join([f"{actor}: {self.verb}" if actor else self.verb, *words])

    @property
    def rivals(self) -> list[tuple[str, tuple[str, str]]]:
        """Each key that names a combatant together with a skill, and its value."""
        given = self.options.items()
        return [it for it in given if it[0] in self.keys and self.keys[it[0]].kind == "rival"]

    def with_dice(self, *dice: Typed) -> Self:
        """The same command with these dice too, in place of any for the same roller and purpose."""
        merged = {(typed.who, typed.purpose): typed for typed in (*self.typed, *dice)}
        return self.of(self.actor, self.options, tuple(merged.values()))

    @classmethod
    def _attrs_fields(cls) -> dict[str, Any]:
        fields = cls._fields.items()
        return {
            name: attrs.field(default=it.default, kw_only=not it.is_word) for name, it in fields
        }

    def __str__(self) -> str:
        return " ".join([self.line, *map(str, self.typed)]) if self.typed else self.line

    def __repr__(self) -> str:
        held = vars(self)
        given = [name for name in self._fields if name in held]
        return f"{type(self).__name__}({', '.join(f'{it}={held[it]!r}' for it in given)})"

    def _identity(self) -> tuple[object, ...]:
        """A number that is the default is as good as none given."""
        defaults = {key: getattr(type(self), it.field, None) for key, it in self.keys.items()}
        given = self.options.items()
        said = frozenset(
            it for it in given if type(it[1]) is not int or it[1] != defaults.get(it[0])
        )
        return type(self), self.actor, said, frozenset(self.typed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Command) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())


def as_actor(name: str) -> str:
    """A name as it is written before the colon, where it mustn't be taken for a verb."""
    return quote(name, always=keyword(name) in VERBS)


@cache
def _own_fields(cls: type) -> dict[str, _Field]:
    """Each with the `Param` that its annotation describes."""
    fields, is_word = {}, True
    hints: dict[str, Any] = get_annotations(cls)
    for name, hint in hints.items():
        default = vars(cls).get(name, attrs.NOTHING)
        if hint is KW_ONLY:
            is_word = False
        elif get_origin(hint) is Annotated:
            param = hint.__metadata__[-1].placed(name, is_word, default is attrs.NOTHING)
            fields[name] = _Field(default, is_word, param)
        elif name in ("actor", "levels", "named_dice"):
            fields[name] = _Field(default, is_word, None)
        elif get_origin(hint) is not ClassVar:
            problem = "needs Annotated[..., flag(help)], or option(kind, help)"
            raise TypeError(f"{cls.__name__}.{name} {problem}")
    return fields
