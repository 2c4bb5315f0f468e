"""The scene that rules act on: a draft of the state that notes down all that happens to it."""

from collections.abc import Iterator

from encounter.model.draft import Draft
from encounter.model.facts import Change, Path, Value, facts_of, slot_for
from encounter.model.frozen import made_of
from encounter.model.machines import MACHINE_OF, after
from encounter.model.state import Combatant, State
from encounter.rulebook import Rules
from encounter.rules.engine.rolling import Roller
from encounter.story.parts import Action, Check, Harm, Modifier, Remark


def has_fallen(one: Combatant, rules: Rules) -> bool:
    """Dead, or dying under rules in which the dying don't fight on (X6)."""
    return one.life == "dead" or (one.life == "dying" and not rules.wounds.death_saves)


def is_out(one: Combatant, rules: Rules) -> bool:
    return one.wits == "unconscious" or (one.life != "alive" and has_fallen(one, rules))


class Fighter(Combatant):
    """A combatant as rules see them: always up to date, and changed only through the scene."""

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
            self.scene.change(("combatants", self.name, field), value)

    def put(self, *keys: str, value: Value) -> None:
        """Set an entry in one of their tables, or remove it with None."""
        self.scene.change(("combatants", self.name, *keys), value)

    def fire(self, trigger: str) -> None:
        """Move a machine, unless the trigger has nothing to do in its present state."""
        machine = MACHINE_OF[trigger]
        if reached := after(machine, getattr(self, machine), trigger):
            self.scene.change(("combatants", self.name, machine), reached, trigger)

    def fire_weapon(self, name: str, trigger: str) -> None:
        if reached := after("weapon", self.weapons[name].state or "empty", trigger):
            self.scene.change(("combatants", self.name, "weapons", name, "state"), reached, trigger)

    def say(
        self,
        kind: str,
        other: str | None = None,
        *,
        what: str | None = None,
        detail: str | None = None,
        number: int | None = None,
    ) -> None:
        self.scene.remarks.append(Remark(kind, self.name, other, what, detail, number))


class Scene:
    """One event in the making. If a rule refuses, the scene is simply thrown away."""

    def __init__(self, state: State, rules: Rules, dice: Roller) -> None:
        self.rules = rules
        self.dice = dice
        self.draft = Draft(state)
        self.now = made_of(State, self.draft.top)  # current in all but `combatants` and `order`
        self._fighters: dict[str, Fighter] = {}

        self.changes: list[Change] = []
        self.checks: list[Check] = []
        self.harm: list[Harm] = []
        self.actions: list[Action] = []
        self.remarks: list[Remark] = []
        self.success: bool | None = None

        # What is owed once every blow of this moment has landed; see `harm.aftermath`.
        self.wounded: dict[tuple[str, str], None] = {}
        self.saves: list[tuple[Fighter, tuple[Modifier, ...]]] = []
        self.fumbles: dict[tuple[str, str], tuple[int, bool]] = {}
        self.tired: list[Fighter] = []
        self.opponents: dict[str, int] | None = None  # remembered only while nothing can change

    def __getitem__(self, name: str) -> Fighter:
        fighter = self._fighters.get(name)
        if fighter is None:
            fighter = self._fighters[name] = made_of(Fighter, self.draft.facts(name))
            object.__setattr__(fighter, "scene", self)
        return fighter

    def close(self) -> None:
        """Let go of the fighters, which point back here, so that the collector needn't run."""
        self._fighters.clear()

    def everyone(self) -> Iterator[Combatant]:
        """Those who were here when the event began, for reading only: no copies are made."""
        opened = self._fighters
        return (opened.get(name, one) for name, one in self.draft.base.combatants.items())

    def change(self, path: Path, value: Value, trigger: str | None = None) -> None:
        slot = slot_for(path)
        assert slot is not None, path
        if value is False:
            value = None
        old = self.draft.put(slot, value)
        if old != value:
            self.changes.append(Change(path, old, value, trigger))

    def set(self, field: str, value: Value) -> None:
        if getattr(self.now, field) != value:
            self.change((field,), value)

    def erase(self, record: object, at: Path) -> None:
        """Remove every fact of a combatant, a weapon or an effect."""
        for path, _value in sorted(facts_of(record, at)):  # the same order, live or replayed
            self.change(path, None)

    def say(self, kind: str, *, detail: str | None = None, number: int | None = None) -> None:
        self.remarks.append(Remark(kind, detail=detail, number=number))

    @property
    def in_turns(self) -> bool:
        return self.now.round > 0 and not self.rules.rounds.simultaneous

    @property
    def declaring(self) -> bool:
        return self.now.round > 0 and self.rules.rounds.simultaneous
