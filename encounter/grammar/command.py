"""What every command is: an actor, options and typed dice, bound by its row of the table."""

from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import attrs

from encounter import limits
from encounter.errors import Refused
from encounter.grammar.params import Param, read_faces
from encounter.grammar.tokens import Item, Pair, clean, group, quote, syntax, tokenize
from encounter.model.dice import Faces
from encounter.model.frozen import FrozenMap, made_of
from encounter.wording.language import _, term
from encounter.wording.spelling import did_you_mean, fold, keyword, shown

VERBS: dict[str, type["Command"]] = {}

PURPOSES = (
    *("roll", "vs", "location", "damage", "save", "fumble"),
    *("shove", "brace", "scatter", "direction", "initiative"),
)
ROUND_PURPOSES = ("melee", "dodge", "shot")  # S4; these always name their roller
ACTOR = Param("actor", "combatant", "")
_SPELLINGS = {"armor": "armour", "defense": "defence", "meters": "metres"}


class Typed(NamedTuple):
    """Dice from the table. With no `who`, they go to whoever rolls for that purpose."""

    who: str | None
    purpose: str
    faces: Faces

    def __str__(self) -> str:
        roller = f"{quote(self.who)}." if self.who else ""
        return f"{roller}{self.purpose}={','.join(map(str, self.faces))}"


@attrs.frozen(slots=False, init=False)
class Command:
    """`Grapple("Hero", "Thug", roll=7)` is `Hero: grapple Thug roll=7`, and `str` gives that line.

    In a keyword, `with_` stands for `with` and `vs_mod` for `vs-mod`.
    """

    verb: ClassVar[str]
    help: ClassVar[str]
    params: ClassVar[tuple[Param, ...]] = ()
    rolls: ClassVar[tuple[str, ...]] = ()  # the purposes that it usually rolls for
    has_actor: ClassVar[bool] = False
    takes_skills: ClassVar[bool] = False  # any other key is a skill, which the rules file must know

    keys: ClassVar[dict[str, Param]]  # `params` by name, in the order written
    naming: ClassVar[tuple[Param, ...]]  # those that name combatants
    reserved: ClassVar[frozenset[str]]  # a name spelt like one of these needs quotes

    actor: str | None
    options: FrozenMap[Any]
    dice: tuple[Typed, ...]

    def __init_subclass__(cls) -> None:
        if "help" in cls.__dict__:
            cls.verb = cls.__name__.lower()
            VERBS[cls.verb] = cls
        ordered = sorted(cls.params, key=lambda param: ("word", "flag", "key").index(param.place))
        flags = [param.name for param in ordered if param.place == "flag"]
        cls.keys = {param.name: param for param in ordered}
        cls.naming = tuple(param for param in ordered if param.kind == "combatant")
        cls.reserved = frozenset(["all", *flags])

    def __init__(self, *words: object, actor: str | None = None, **keys: object) -> None:
        if self.has_actor and words and actor is None:
            actor, words = None if words[0] is None else str(words[0]), words[1:]
        pairs = [self._pair(key, value) for key, value in keys.items() if self._is_given(value)]
        items = [Item(clean(str(word)), quoted=word != "all") for word in words]
        self.__dict__.update(self.bind(actor and clean(actor), items, pairs).__dict__)

    @classmethod
    def _is_given(cls, value: object) -> bool:
        """An action's flags are off unless given. A ruling may have one to turn off."""
        return value is not None and not (value is False and cls.has_actor)

    @classmethod
    def _pair(cls, key: str, value: object) -> Pair:
        roller, _dot, key = key.rstrip("_").rpartition(".")
        param = cls.keys.get(key.replace("_", "-"))
        if isinstance(value, dict):
            items = [Item(clean(str(name)), str(number)) for name, number in value.items()]
        elif isinstance(value, str) and (not param or param.many):
            is_names = param and param.kind == "combatant"
            items = [Item(clean(value))] if is_names else _items(key, value)
        else:
            values = value if isinstance(value, list | tuple) else [value]
            items = [Item(clean(str(one))) for one in values]
        return Pair(roller or None, key, items or [Item("")])

    @classmethod
    def of(cls, actor: str | None, options: dict[str, Any], dice: tuple[Typed, ...] = ()) -> Self:
        """A command from values that are already read and checked.

        Options go in the order written, so that a rule does the same when the line is read back.
        """
        if len(options) > 1:
            options = {key: options[key] for key in cls.keys if key in options} | options
        return made_of(cls, {"actor": actor, "options": FrozenMap(options), "dice": dice})

    @classmethod
    def bind(
        cls, actor: str | None, words: list[Item], pairs: list[Pair], *, partial: bool = False
    ) -> Self:
        """Check words and pairs against this row. A `partial` command may lack required ones."""
        if actor is not None and not cls.has_actor:
            raise syntax(_("{verb} takes no actor.", verb=term(cls.verb)), cls._usage_hint())
        options: dict[str, Any] = {}
        dice: dict[tuple[str | None, str], Typed] = {}
        for pair in pairs:
            cls._bind_pair(pair, options, dice)
        cls._bind_words(words, options, partial)
        for param in () if partial else cls.params:
            if param.required and param.name not in options:
                message = _("{verb} needs its {what}.", verb=term(cls.verb), what=term(param.name))
                raise syntax(message, cls._usage_hint())
        name = None if actor is None else ACTOR.read([Item(actor)])
        return cls.of(name, options, tuple(dice.values()))

    @classmethod
    def _bind_pair(
        cls, pair: Pair, options: dict[str, Any], dice: dict[tuple[str | None, str], Typed]
    ) -> None:
        key = keyword(pair.key, (*cls.keys, *PURPOSES, *ROUND_PURPOSES)).replace("_", "-")
        key = _SPELLINGS.get(key, key)
        param = None if pair.roller else cls.keys.get(key)
        if not param and (key in PURPOSES or (pair.roller and key in ROUND_PURPOSES)):
            who = pair.roller and ACTOR.read([Item(pair.roller)])
            if (roll := (who and fold(who), key)) in dice:
                raise syntax(_("{key} is given twice.", key=term(key)))
            dice[roll] = Typed(who, key, read_faces(key, pair.items))
            return
        if not param and cls.takes_skills and not pair.roller:
            skill = keyword(ACTOR.read([Item(keyword(pair.key))]))
            is_plain = skill == keyword(pair.key) == quote(skill) and "." not in skill
            if is_plain and pair.items[0].text.lstrip("+-\u2212").isdigit():
                param = _skill(skill)
        if not param:
            known = (*PURPOSES, *ROUND_PURPOSES) if pair.roller else (*cls.keys, *cls.rolls)
            message = _("{verb} has no {key}=.", verb=term(cls.verb), key=shown(pair.key))
            named = _("Name the roller, as in Hero.{key}=+1.", key=term(key))
            hint = named if key in ROUND_PURPOSES else did_you_mean(key, known)
            raise cls._misfit(key, message, hint)
        if param.name in options and param.kind != "modifier":
            raise syntax(_("{key} is given twice.", key=term(param.name)))
        value = param.read(pair.items)
        options[param.name] = options.get(param.name, ()) + value if param.many else value
        if param.kind == "modifier" and len(options[param.name]) > limits.MODIFIERS:
            message = _("{key} takes at most {most} modifiers.")
            raise Refused("limit", message.format(key=term(param.name), most=limits.MODIFIERS))

    @classmethod
    def _bind_words(cls, words: list[Item], options: dict[str, Any], partial: bool) -> None:
        flags = [param.name for param in cls.params if param.place == "flag"]
        places = [p for p in cls.params if p.place == "word" and p.name not in options]
        spare = len(words) - (0 if partial else sum(param.required for param in places))
        plain = []
        for word in reversed(words):  # from the end, so that `punch Strong strong` finds its target
            if spare > 0 and not word.quoted and keyword(word.text, flags).lstrip("-") in flags:
                options[keyword(word.text, flags).lstrip("-")] = True
                spare -= 1
            else:
                plain.append(word)
        plain.reverse()
        for param in places:
            taken = len(plain) if param.many else 1
            if plain:
                options[param.name], plain = param.read(plain[:taken]), plain[taken:]
        if plain:
            from difflib import get_close_matches

            text = plain[0].text
            near = get_close_matches(keyword(text[:100]), flags, n=1)
            hint = _("A name with spaces needs quotes.") + " " + cls._usage_hint()
            message = _("{verb} doesn't take '{text}'.", verb=term(cls.verb), text=shown(text))
            raise cls._misfit(keyword(text), message, did_you_mean(text, near) if near else hint)

    @classmethod
    def _misfit(cls, word: str, message: str, hint: str) -> Refused:
        """`push Thug aim=head` is understood, though the rules don't allow it."""
        kin = (row for row in VERBS.values() if row.has_actor and cls.has_actor)
        if any(word in row.keys and row.keys[word].place != "word" for row in kin):
            return Refused(
                "not-for-this-verb",
                message,
                _("`help {verb}` lists what it takes.", verb=term(cls.verb)),
            )
        return syntax(message, hint)

    @classmethod
    def usage(cls) -> str:
        """The verb with its positional words, such as `damage TARGET AMOUNT`."""
        words = [
            ("{}" if param.required else "[{}]").format(
                term(param.name).upper() + "..." * param.many
            )
            for param in cls.params
            if param.place == "word"
        ]
        return " ".join([term(cls.verb), *words])

    @classmethod
    def _usage_hint(cls) -> str:
        return _("Write it as: {usage}", usage=cls.usage())

    @property
    def target(self) -> str | None:
        return self.options.get("target") or None

    @cached_property
    def line(self) -> str:
        """The command as one line, without its dice."""
        params, reserved = self.keys, self.reserved
        keys = [key for key in params if key in self.options]
        keys += [key for key in self.options if key not in params]
        words = [
            (params.get(key) or _skill(key)).write(self.options[key], reserved) for key in keys
        ]
        actor = self.actor and quote(self.actor, always=keyword(self.actor) in VERBS)
        return " ".join([f"{actor}: {self.verb}" if actor else self.verb, *words])

    def __str__(self) -> str:
        return " ".join([self.line, *map(str, self.dice)]) if self.dice else self.line

    def with_dice(self, *dice: Typed) -> Self:
        """The same command with these dice too, in place of any for the same roller and purpose."""
        merged = {(typed.who, typed.purpose): typed for typed in (*self.dice, *dice)}
        return self.of(self.actor, self.options, tuple(merged.values()))


def _skill(name: str) -> Param:
    return Param(name, "number", "")


def _items(key: str, value: str) -> list[Item]:
    words, pairs = group(tokenize(clean(f"{key}={value}")))
    if words or len(pairs) != 1:
        raise syntax(_("{key} takes one value.", key=shown(key)), _("Put text in quotes."))
    return pairs[0].items
