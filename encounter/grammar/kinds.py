"""The kinds of command that make a step of the fight. `Act[Grappled]` names the step's event."""

from dataclasses import KW_ONLY
from typing import Annotated, ClassVar, Generic, Literal, Self, TypeVar, get_args

from encounter.errors import Refused
from encounter.grammar.binding import ROUND_ROLLS
from encounter.grammar.command import Command
from encounter.grammar.fields import (
    NONE,
    Boost,
    Die,
    Difficulty,
    Force,
    Mod,
    NamedDice,
    VsBoost,
    VsMod,
    Whom,
)
from encounter.grammar.params import flag, gm_only, option
from encounter.grammar.parser import parse
from encounter.model.machines import Trigger
from encounter.model.state import DEFENCES, Defence
from encounter.story import phrases
from encounter.story.event import EVENTS, Event
from encounter.wording.language import N_

E = TypeVar("E", bound=Event, covariant=True)


class Step(Command, Generic[E]):
    """A command that makes an event. `named_dice={"Thug.save": 3}` says whose a die is."""

    tells: ClassVar[Trigger | None] = None  # a trigger that its own sentence makes needless to tell

    _: KW_ONLY
    named_dice: NamedDice = NONE

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "help" in vars(cls):
            [EVENTS[cls.verb]] = get_args(vars(cls)["__orig_bases__"][0])
            if cls.tells:
                phrases.TELLS[cls.verb] = cls.tells


class Ruling(Step[E]):
    """The GM's word. Its `target` may be a group, but its rule sees one member at a time."""

    takes_groups = True
    spares_the_dead: ClassVar[bool] = False  # they are left out of a group
    passes_turn: ClassVar[bool] = False  # if it is its target's

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "help" in vars(cls) and any(param.grouped for param in cls.params):
            phrases.GROUPS[cls.verb] = _targets_in

    @property
    def members(self) -> tuple[str, ...]:
        named = self.options.get("target") or ()
        return (named,) if isinstance(named, str) else named

    def for_one(self, member: str) -> Self:
        """The same ruling for one of its group. Its dice are shared, not dealt out again."""
        one = self.of(self.actor, self.options | {"target": member})
        dice = vars(self).keys() & {"typed", "named_dice", *self.rolls}
        vars(one).update({field: vars(self)[field] for field in dice})
        return one


def _targets_in(line: str) -> tuple[str, ...]:
    try:
        command = parse(line, stored=True)
    except Refused:  # the players' copy, which names no group, or a later release's
        return ()
    return command.members if isinstance(command, Ruling) else ()


class Deed(Step[E]):
    """Something that a combatant does. With no `actor`, it is whoever's turn it is."""

    actor: str | None
    _: KW_ONLY
    force: Force = False


class Free(Deed[E]):
    """Something that a combatant may do at any time, at no cost."""

    while_helpless: ClassVar[bool] = False


class Act(Deed[E]):
    """Something that a combatant spends a turn on. In simultaneous rounds it is declared."""

    also_rolls = ROUND_ROLLS
    slot: ClassVar[Literal["melee", "ranged", "other"]] = "other"  # S3
    repeats: ClassVar[bool] = False  # S3
    while_pinned: ClassVar[bool] = False  # W8


class ShortAct(Act[E]):
    """An action that leaves some of the turn."""

    _: KW_ONLY
    extra: Annotated[bool, flag(N_("as an extra action, where the rules have them"))] = False


class Rolled(ShortAct[E]):
    """An action that must win a contest. `told` is its sentence when it does, and when not."""

    told: ClassVar[tuple[str, str]] = phrases.UNKNOWN_CONTEST

    _: KW_ONLY
    boost: Boost = NONE
    vs_boost: VsBoost = NONE
    roll: Die = NONE
    vs: Die = NONE

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "help" in vars(cls):
            phrases.CONTESTS[cls.verb] = cls.told


class Defended(Rolled[E]):
    """An action that its target defends against."""

    _: KW_ONLY
    defence: Annotated[
        Defence | Literal["none"] | None,
        gm_only(option("choice", N_("how the target defends"), choices=(*DEFENCES, "none"))),
    ] = None
    mod: Mod = NONE
    vs_mod: VsMod = NONE
    difficulty: Difficulty = None
    save: Die = NONE
    fumble: Die = NONE


class Assault(Defended[E]):
    """Such an action, at a target who is named."""

    target: Whom


class Hurting(Command):
    """The dice of anything that can land a blow."""

    _: KW_ONLY
    damage: Die = NONE
    bane: Die = NONE


class Landing(Hurting):
    """Those of a blow that may land anywhere."""

    _: KW_ONLY
    location: Die = NONE
    wound: Die = NONE


class Armed(Landing):
    """Those of a weapon's or a power's blow."""

    _: KW_ONLY
    chance: Die = NONE
    wear: Die = NONE
    duration: Die = NONE
