"""`Attempt`, one combatant's action in progress, and how to write the rule for an action.

A rule is a generator with one `yield`. It checks the action's requirements and sets its cost,
yields a `Contest` or an `Effort`, is sent back whether it won, and then applies the result.
So the same rule serves a turn, a simultaneous round, a declaration and a preview.
"""

from collections.abc import Callable, Generator, Sequence
from copy import copy
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

import attrs

from encounter.errors import Code, Refused, try_this
from encounter.grammar.command import Command, as_actor
from encounter.grammar.converters import from_params
from encounter.grammar.kinds import Act, Deed, Defended, Rolled, ShortAct
from encounter.grammar.tokens import quote
from encounter.model.dice import Dice
from encounter.model.gear import Power, Weapon
from encounter.model.geometry import Point
from encounter.model.machines import DEST_OF, Trigger
from encounter.model.state import DEFENCES
from encounter.rules.engine.blows import land_blow
from encounter.rules.engine.budget import Budget
from encounter.rules.engine.damage import Blow
from encounter.rules.engine.locations import location_named
from encounter.rules.engine.pools import Price, boost_price, boosts
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.engine.tolls import NO_TOLL, Toll
from encounter.story.event import Event
from encounter.story.parts import Modifier
from encounter.wording.language import _, said_of, term

Claim = tuple[str, ...]
Aiming = tuple[str | None, tuple[Modifier, ...]]  # a chosen location, and its modifiers


class Contest(NamedTuple):
    """The check an action must win. If two in a round share one of `claims`, they compete (S5)."""

    skill: str
    met_by: tuple[str, ...] = DEFENCES
    blow: Blow | None = None
    modifiers: tuple[Modifier, ...] = ()
    weapon: Weapon | None = None
    missile: bool = False
    band: str | None = None  # the range that was given for a missile
    kind: Literal["attack", "escape", "skill"] = "attack"
    claims: tuple[Claim, ...] = ()
    runs_in: bool = False  # the attacker charges in, leaving any other melee
    power: Power | None = None  # the power being used; one that has no skill isn't rolled (P6)

    @property
    def defences(self) -> tuple[str, ...]:
        """The defences that the target may use: those that the weapon lists, or else `met_by`."""
        return (self.weapon and self.weapon.defences) or self.met_by


class Effort(NamedTuple):
    """What a rule yields if it needs no roll. `activity` is a trigger to fire, such as reload."""

    claims: tuple[Claim, ...] = ()
    activity: Trigger | None = None
    blow: Blow | None = None
    power: Power | None = None


_SAID_OF_A_CONTEST = frozenset(Defended.keys.keys() - ShortAct.keys.keys())

Steps = Generator[Contest | Effort, bool, None]
Rule = TypeVar("Rule", bound=Callable[..., Any])
C = TypeVar("C", bound=Deed[Event], covariant=True)

RULES: dict[type[Command], Callable[..., Any]] = {}
PLANS: dict[type[Command], Callable[..., Any]] = {}


def rule(row: type[Command]) -> Callable[[Rule], Rule]:
    """Register a function as the rule for a command class, making that an attrs class if needed."""
    if "__attrs_attrs__" not in vars(row):
        attrs.frozen(row, slots=False, field_transformer=from_params)

    def register(function: Rule) -> Rule:
        RULES[row] = function
        return function

    return register


class Attempt(Generic[C]):
    """An action in progress: its actor, target and command, and the result so far."""

    target: Fighter
    steps: Steps
    test: Contest | Effort
    contest: Contest
    is_contest: bool
    is_physical_attack = False
    at_range = False
    band: str | None = None
    extra = False  # whether the actor paid for this as an extra action (X3)
    defence: str | None = None
    margin = 0
    metres: int | None = None
    destination: Point | None = None  # where a move or a run ends (M4)
    closing: tuple[Fighter | Weapon, int] | None = None  # (what to walk up to, maximum metres)
    is_area = False  # whether the targets are whoever stands in an area (M7)
    price: Price = ()  # the points paid when the action is carried out, win or lose
    paid_for: str | None = None  # the name of the power that `price` pays for
    parts: tuple[Self, ...] = ()  # an action at several targets has an attempt for each
    shares_roll = False
    is_spoilt = False  # whether a fumble makes the action fail, whatever its total (K4)
    toll: Toll = NO_TOLL  # the hp or overdose that a power costs on top of its price (K5)
    healing: Dice | None = None  # the hit points that the action restores if it works

    # The GM's adjustments to the contest, from the command's options.
    asked_defence: str | None = None
    difficulty: int | None = None
    mod: tuple[Modifier, ...] = ()
    vs_mod: tuple[Modifier, ...] = ()
    boost: Price = ()
    vs_boost: Price = ()

    def __init__(self, scene: Scene, command: C, budget: Budget) -> None:
        self.scene, self.rules, self.command = scene, scene.rules, command
        self.forced = command.force
        self.budget = budget.lifted if command.force else budget
        self._wants_extra: bool = command.options.get("extra", False)
        self.actor = scene[command.actor or ""]
        self.target_name = command.target
        if self.target_name:
            self.aim_at(self.target_name)
        if not _SAID_OF_A_CONTEST.isdisjoint(command.options):
            self._take_rulings(command)

    def _take_rulings(self, command: Command) -> None:
        if isinstance(command, Defended):
            self.asked_defence, self.difficulty = command.defence, command.difficulty
            self.mod, self.vs_mod = command.mod, command.vs_mod
        if isinstance(command, Rolled) and (command.boost or command.vs_boost):
            self.price = self.boost = boost_price(self.actor, command.boost)
            self.vs_boost = command.vs_boost

    def divide(self, targets: Sequence[str], rule: Callable[[Self], Steps]) -> None:
        """Split this attempt into `parts`, one for each target, which share the actor's roll."""
        parts = []
        for name in targets:
            part = copy(self)
            part.target_name, part.target, part.price = name, self.scene[name], ()
            part.shares_roll = self.is_area or len(targets) > 1
            part.begin(rule(part))
            parts.append(part)
        self.parts = tuple(parts)

    @property
    def against_target(self) -> tuple[Modifier, ...]:
        if not self.vs_boost:
            return self.vs_mod
        return self.vs_mod + boosts(boost_price(self.target, self.vs_boost))

    def aim_at(self, name: str) -> None:
        if name == self.actor.name and not self.command.works_on_oneself:
            raise Refused("self-target", _("No one can target themselves."))
        self.target_name, self.target = name, self.scene[name]

    def begin(self, steps: Steps) -> None:
        self.steps = steps
        test = self.test = next(steps)
        self.is_contest = self.is_physical_attack = False
        if isinstance(test, Contest):
            self.contest, self.is_contest = test, True
            self.is_physical_attack = test.kind == "attack" and test.power is None

    def abandon(self) -> None:
        """Drop the unfinished rule's generator, to break its reference cycle with this attempt."""
        del self.steps
        for part in self.parts:
            del part.steps

    def refuse(self, code: Code, message: str, *hints: str) -> Refused:
        """Make a refusal. `message` may use `{who}`, `{other}` and `{verb}`; hints, `{other}`."""
        other = self.target_name or ""
        text = message.format(who=self.actor.name, other=other, verb=term(self.command.verb))
        return Refused(code, text, self.hint(*hints))

    def hint(self, *hints: str) -> str:
        """Format commands as a "Try: ..." hint, replacing `{other}` with the target's name."""
        commands = [hint.replace("{other}", quote(self.target_name or "")) for hint in hints]
        # Out of turn, the hint must name the actor, or it would apply to whoever has the turn.
        actor = self.actor.name
        is_clear = self.scene.now.turn in (actor, None)
        named = "" if is_clear else as_actor(actor)
        return try_this(*commands, actor=named) if commands else ""

    def require_can(
        self, who: Fighter, trigger: Trigger, done: str = "", *hints: str, code: Code = "already"
    ) -> None:
        """Refuse a `trigger` that is illegal for `who`, or that they are immune to.

        If `done` is given, also refuse with that message when the trigger would change nothing.
        """
        if not who.require_legal(trigger) and done:
            raise self.refuse(code, done, *hints)
        if who.guard_against(trigger, inflicted=not self.forced) == "is_immune":
            raise immunity(who, DEST_OF[trigger])

    def require_able(self) -> None:
        """W8: refuse a helpless actor's action, unless a pinned one is trying to escape."""
        actor = self.actor
        if not actor.helpless:
            return
        if actor.fallen or actor.wits != "clear":
            state = term(actor.life if actor.fallen else actor.wits)
            state = said_of(state, actor.name, actor.gender)
            raise Refused("helpless", _("{who} can't act: {state}.", who=actor.name, state=state))
        if not (isinstance(self.command, Act) and self.command.while_pinned):
            raise self.refuse("helpless", _("{who} is pinned, and can only escape."), "escape")

    def require_mobile(self) -> None:
        """W6, W12: refuse to move an actor who is held or prone."""
        if self.actor.held_by:
            raise self.refuse("held", _("{who} can't {verb} while held."), "escape")
        if self.actor.posture == "prone":
            raise self.refuse("prone", _("{who} can't {verb} while prone."), "stand")

    def cover(self, metres: int | None, farthest: int) -> None:
        if metres is not None and metres > farthest:
            message = _("{who} can cover {metres} m at most.", who=self.actor.name, metres=farthest)
            raise Refused("too-far", message)
        self.metres = metres

    def spend_action(self, blows: int = 0) -> None:
        """Spend the actor's action, or one fast blow of it if an action allows `blows` of them."""
        self.extra = self.budget.spend_action(self.actor, blows, extra=self._wants_extra)

    def spend_move(self) -> None:
        self.extra = self.budget.spend_move(self.actor, extra=self._wants_extra)

    def spend_turn(self) -> None:
        if self._wants_extra:
            message = _("That takes a whole turn, so it can't be an extra action.")
            raise Refused("whole-turn", message)
        self.budget.spend_turn(self.actor)

    def aimed_at(self, word: str | int | None, target: Fighter | None = None) -> Aiming:
        """B5: the location chosen with `aim=`, and what choosing it costs."""
        if word is None:
            return None, ()
        if not self.rules.damage.use_locations:
            raise Refused("not-in-rules", _("These rules have no hit locations."))
        target = target or self.target
        name = location_named(self.rules, target, word)
        return name, (Modifier("aim", self.rules.locations_of(target.shape)[name].aim, name),)

    def hit(self) -> None:
        assert self.contest.blow
        land_blow(self.actor, self.target, self.contest.blow, self.margin, self.command.verb)


AnyAttempt = Attempt[Act[Event]]


def immunity(who: Fighter, name: str) -> Refused:
    message = _("{who} is immune: {detail}.", who=who.name, detail=term(name))
    return Refused("immune", message, _("Add force to allow it."))
