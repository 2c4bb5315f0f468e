"""`Scene`: a working copy of the fight's state, which records each change that rules make."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from encounter.errors import Refused
from encounter.model.draft import Draft
from encounter.model.facts import Change, Path, Value, facts_of, slot_for
from encounter.model.gear import Power, Weapon
from encounter.model.machines import DEST_OF, MACHINE_OF, Trigger, leads_to, machine_named
from encounter.model.state import Combatant, State
from encounter.rulebook import Rules
from encounter.rules.engine.rolling import Roller
from encounter.story.parts import Action, Harm, Modifier, Remark, RolledCheck
from encounter.story.phrases import Phrase
from encounter.wording.language import _, term

if TYPE_CHECKING:
    from transitions import EventData

T = TypeVar("T")


class Vital(Protocol):
    @property
    def side(self) -> str: ...
    @property
    def life(self) -> str: ...
    @property
    def wits(self) -> str: ...


def has_fallen(one: Vital, rules: Rules) -> bool:
    """Whether a combatant is dead, or is dying under rules where the dying don't fight on (X6)."""
    return one.life == "dead" or (one.life == "dying" and not rules.wounds.death_saves)


def is_out(one: Vital, rules: Rules) -> bool:
    return one.wits == "unconscious" or (one.life != "alive" and has_fallen(one, rules))


class Fighter(Combatant):
    """A live combatant in a scene, and the model that the state machines drive."""

    __slots__ = ("scene",)
    scene: "Scene"

    @property
    def out(self) -> bool:
        return is_out(self, self.scene.rules)

    @property
    def fallen(self) -> bool:
        return self.life != "alive" and has_fallen(self, self.scene.rules)

    @property
    def helpless(self) -> bool:
        if self.wits != "clear" or self.hold == "pinned":
            return True
        return self.life != "alive" and self.fallen

    def set(self, field: str, value: Value) -> None:
        if getattr(self, field) != value:
            self.scene.set_of(self.name, field, value)

    def put(self, *keys: str, value: Value) -> None:
        if value is not None or keys[0] in vars(self):
            self.scene.change(("combatants", self.name, *keys), value)

    def trigger(self, trigger: Trigger, *, inflicted: bool = False, force: bool = False) -> bool:
        """Fire a state machine's trigger, with its consequences. False if a guard stops it.

        Immunity stops only a trigger that is `inflicted`. `force` is for a state that the GM sets.
        """
        self.require_legal(trigger)
        self.scene.trigger = trigger
        event = machine_named(MACHINE_OF[trigger]).events[trigger]
        return event.trigger(self, inflicted=inflicted, force=force)

    def trigger_weapon(self, name: str, trigger: Trigger) -> bool:
        weapon = _Magazine(self, name)
        if not leads_to("weapon", weapon.state, trigger):
            raise illegal(self.name, weapon.state, DEST_OF[trigger])
        self.scene.trigger = trigger
        return machine_named("weapon").events[trigger].trigger(weapon)

    def require_legal(self, trigger: Trigger) -> bool:
        """Refuse a trigger that is illegal in this state. Return whether it changes the state."""
        state: str = getattr(self, MACHINE_OF[trigger])
        if reached := leads_to(MACHINE_OF[trigger], state, trigger):
            return reached != state
        raise illegal(self.name, state, DEST_OF[trigger])

    def guard_against(self, trigger: Trigger, *, inflicted: bool = False) -> str | None:
        """The name of the guard, such as `is_immune`, that would block this trigger, or None."""
        from transitions import EventData

        machine = machine_named(MACHINE_OF[trigger])
        state, given = machine.get_model_state(self), {"inflicted": inflicted, "force": False}
        event = EventData(state, machine.events[trigger], machine, self, (), given)
        guards = event.event.transitions[state.name][-1].conditions
        return next((str(guard.func) for guard in guards if not guard.check(event)), None)

    def __setattr__(self, machine: str, state: Value) -> None:
        """Record the change when a state machine assigns this fighter a new state."""
        self.scene.change(("combatants", self.name, machine), state, self.scene.trigger)

    # The methods below, and the property `fallen`, are the guards that `TRANSITIONS` names.

    def is_immune(self, event: "EventData") -> bool:
        return event.kwargs["inflicted"] and DEST_OF[event.event.name] in self.immune

    def is_held(self, event: "EventData") -> bool:
        return not event.kwargs["force"] and self.held_by is not None

    def is_dead(self, event: "EventData") -> bool:
        return not event.kwargs["force"] and self.life == "dead"

    def is_rested(self, event: "EventData") -> bool:
        enough = min(self.scene.rules.sheet.wake_at, self.max_sta)
        return event.kwargs["force"] or self.sta >= enough

    def has_hp(self, event: "EventData") -> bool:
        return event.kwargs["force"] or self.hp > 0

    def is_out_of_hp(self, event: "EventData") -> bool:
        return event.kwargs["force"] or self.hp <= 0

    def fights_while_dying(self, _event: "EventData") -> bool:
        return self.scene.rules.wounds.death_saves

    # Unlike the state machine callbacks in `relations.py`, the one below is never deferred.

    def reset_stun(self, _event: "EventData") -> None:
        self.set("stun_held", 0)

    def reset_death_saves(self, _event: "EventData") -> None:
        self.set("death_saves", 0)

    def say(
        self,
        phrase: Phrase,
        other: str | None = None,
        *,
        what: str | None = None,
        detail: str | None = None,
        number: int | None = None,
    ) -> None:
        if self.scene.is_told:
            self.scene.remarks.append(Remark(phrase.kind, self.name, other, what, detail, number))


class _Magazine:
    """A shooting weapon, wrapped as the model that the weapon state machine drives."""

    def __init__(self, owner: Fighter, name: str) -> None:
        self._owner, self._name = owner, name

    @property
    def state(self) -> str:
        return self._owner.weapons[self._name].state or "empty"

    @state.setter
    def state(self, state: str) -> None:
        path = ("combatants", self._owner.name, "weapons", self._name, "state")
        self._owner.scene.change(path, state, self._owner.scene.trigger)

    @property
    def has_shots(self) -> bool:
        return self._owner.weapons[self._name].loaded > 0


def consequence(follow: Callable[[Fighter], None]) -> Callable[[Fighter], None]:
    """Register `follow` as a state machine callback, which `all_at_once` can defer (S2)."""

    def callback(fighter: Fighter, _event: "EventData") -> None:
        if fighter.scene.put_off is None:
            follow(fighter)
        else:
            fighter.scene.put_off.append(partial(follow, fighter))

    setattr(Fighter, follow.__name__, callback)
    return follow


def illegal(who: str, state: str, goal: str) -> Refused:
    message = _("{who} can't go from {state} to {goal}.")
    return Refused(
        "illegal-transition", message.format(who=who, state=term(state), goal=term(goal))
    )


class Scene:
    """The working copy of the fight that one command changes. A refusal simply discards it."""

    def __init__(self, state: State, rules: Rules, dice: Roller, *, is_told: bool = True) -> None:
        """With `is_told` false, as in a simulation, skip recording changes, checks and remarks."""
        self.rules, self.is_told = rules, is_told
        self.draft = Draft(state)
        self.now = self.draft.live_state()
        self._fighters: dict[str, Fighter] = {}

        self.changes: list[Change] = []
        self.checks: list[RolledCheck] = []
        self.harm: list[Harm] = []
        self.remarks: list[Remark] = []
        self.success: bool | None = None
        self.subject: str | None = None  # the event's target, if the command names none
        self.round: int | None = None  # the round to log the event under, if it ends that round
        self.declared = False

        self.group: tuple[str, ...] = ()  # G1: all the targets of a ruling on a group
        self.member_begins = 0  # index in `changes` of the current group member's first change
        self.put_off: list[Callable[[], None]] | None = None
        self.moved: list[Fighter] | None = None  # those who have moved within `moving_together`
        self.trigger: Trigger | None = None
        self.opponents: dict[str, int] | None = None  # each fighter's opponent count, while cached
        self.begin(dice)

    def begin(self, dice: Roller) -> None:
        """Reset the scene for a new event. A simulation reuses one scene for all its events."""
        self.dice = dice
        self.actions: list[Action] = []
        self.unused: list[str] = []  # the command's options that had no effect
        self._memory: dict[Hashable, Any] = {}

        # The wounds and fumbles that `aftermath` must settle once simultaneous blows have landed.
        self.wounded: dict[tuple[str, str], None] = {}
        self.saves: list[tuple[Fighter, tuple[Modifier, ...]]] = []
        self.fumbles: dict[tuple[str, str], tuple[int, str, Weapon | Power | None]] = {}
        self.tired: list[Fighter] = []
        # (bearer, effect) pairs that this event used (True if used up), and that it began anew.
        self.used: dict[tuple[str, str], bool] = {}
        self.renewed: set[tuple[str, str]] = set()
        # S4: for each (bearer, effect), the names of the rolls that it has modified this round.
        self.served: dict[tuple[str, str], set[str]] = {}
        self.landing: str | None = None  # names the attack roll whose result is being applied
        self.hurled: set[tuple[str, str]] = set()  # (owner, weapon) thrown in this round
        # Effects that end at someone's turn, listed under that combatant's name.
        self.waiting: dict[str | None, list[tuple[str, str]]] | None = None

    def __getitem__(self, name: str) -> Fighter:
        fighter = self._fighters.get(name)
        if fighter is None:
            fighter = self._fighters[name] = self.draft.live(Fighter, name)
            object.__setattr__(fighter, "scene", self)
        return fighter

    def note_use(self, bearer: Fighter, effect: str | None) -> None:
        if effect:
            self.used.setdefault((bearer.name, effect), False)

    def close(self) -> None:
        """Drop the fighters, breaking their reference cycles with this scene."""
        self._fighters.clear()

    def everyone(self) -> Iterator[Combatant]:
        """The combatants, for reading only, without any who joined or left during this event."""
        opened, were = self._fighters, self.draft.base.combatants
        return (now for name, one in were.items() if (now := opened.get(name, one)).seat)

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if key not in self._memory:
            self._memory[key] = work_out()
        return cast(T, self._memory[key])

    def regarding(self, name: str) -> list[Fighter]:
        """The fighters with `name` in `heeds` or `ignores`, both now and when the event began."""
        watchers = map(self.__getitem__, self.once("watchers", self._watchers).get(name, ()))
        return [one for one in watchers if name in one.heeds or name in one.ignores]

    def _watchers(self) -> dict[str, list[str]]:
        watchers: dict[str, list[str]] = {}
        for one in self.draft.base.combatants.values():
            for name in (*one.heeds, *one.ignores):
                watchers.setdefault(name, []).append(one.name)
        return watchers

    def change(self, path: Path, value: Value, trigger: str | None = None) -> None:
        slot = slot_for(path)
        assert slot is not None, path
        if value is False:
            value = None
        old = self.draft.put(slot, value)
        if self.is_told and old != value:
            self.changes.append(Change(path, old, value, trigger))

    def set(self, field: str, value: Value) -> None:
        if getattr(self.now, field) != value:
            self.set_of(None, field, value)

    def set_of(self, owner: str | None, field: str, value: Value) -> None:
        """Set a field of `owner`, or of the fight if None. Simulations skip validation."""
        if self.is_told:
            self.change((field,) if owner is None else ("combatants", owner, field), value)
        else:
            self.draft.set(owner, field, None if value is False else value)

    def erase(self, record: object, at: Path) -> None:
        for path, _value in sorted(facts_of(record, at)):  # sorted, so live and replayed logs agree
            self.change(path, None)

    def say(
        self,
        phrase: Phrase,
        *,
        what: str | None = None,
        detail: str | None = None,
        number: int | None = None,
    ) -> None:
        if self.is_told:
            self.remarks.append(Remark(phrase.kind, what=what, detail=detail, number=number))

    @contextmanager
    def all_at_once(self) -> Iterator[None]:
        """S2: defer side effects, such as a death ending a hold, until this block ends."""
        put_off = self.put_off = []
        yield
        self.put_off = None
        for follow in put_off:
            follow()
