"""K2: keeping a treatment on its own wound, when an amend changes that wound's number or stage."""

import attrs

from encounter.commands import Carry, Command
from encounter.errors import Refused
from encounter.events import Event
from encounter.fight.counterparts import Counterparts
from encounter.fight.wound_origins import ORIGIN, Origins, wounded_in
from encounter.fight.wound_stages import at_present_stages
from encounter.model.facts import Value
from encounter.model.lasting import NAME, Lasting, lasting_of, patched
from encounter.model.state import Combatant, State
from encounter.rulebook import Rules
from encounter.rules.rulings.carrying import Parcel, parcels_json, unpacked
from encounter.wording.language import _, thing


class _Line:
    """Everyone's wounds in one telling of a fight, from the `state` at which the tellings part."""

    def __init__(self, state: State) -> None:
        self._first = {one.seat: one for one in state.combatants.values()}
        self._origins: dict[int, Origins] = {}

    def of(self, one: Combatant) -> Origins:
        if one.seat not in self._origins:
            self._origins[one.seat] = Origins("")
            self._origins[one.seat].follow(Event(), self._first.get(one.seat, Combatant("")), 0)
        return self._origins[one.seat]

    def see(self, event: Event, after: State, moment: int) -> None:
        for one in filter(None, map(after.combatants.get, wounded_in(event))):
            self.of(one).follow(event, one, moment)


class WoundNames:
    """Matches each wound of a fight as it was played with the same wound in the amended fight."""

    def __init__(self, state: State, cast: Counterparts, rules: Rules) -> None:
        self.old, self.new = _Line(state), _Line(state)
        self._cast, self._rules = cast, rules

    def follow(self, command: Command, then: State, now: State) -> Command:
        """An old `treat`, `cure` or `carry`, for the wounds as they are `now`."""
        if isinstance(command, Carry):
            were = unpacked(command.heroes)
            are = [self._followed(it, then, now) for it in were]
            return command if are == were else attrs.evolve(command, heroes=parcels_json(are))
        who, name = command.target, command.options.get("name")
        if command.verb not in ("treat", "cure") or not (isinstance(who, str) and name):
            return command
        was = then.combatants.get(who)
        one = was and self._counterpart(was, now)
        names = self._names(was, one) if was and one else {}
        if (called := names.get(name, name)) is None:
            message = _("The wound that this treated is gone: {name}.", name=thing(name))
            raise Refused("no-effect", message)
        options = command.options | {"name": called}
        return command if called == name else command.of(command.actor, options, command.typed)

    def _counterpart(self, was: Combatant, now: State) -> Combatant | None:
        return now.combatants.get(self._cast.of(was.name, now) or "")

    def _names(self, was: Combatant, one: Combatant) -> dict[str, str | None]:
        """What each wound of `was` is called now. None if `one` doesn't have it."""
        called = {origin: name for name, origin in self.new.of(one).by_name.items()}
        return {name: called.get(origin) for name, origin in self.old.of(was).by_name.items()}

    def _followed(self, parcel: Parcel, then: State, now: State) -> Parcel:
        """What the party sent to a fight, aimed at the hero's wounds as they are now."""
        change, was = parcel.difference, then.combatants.get(parcel.name)
        one = self._counterpart(was, now) if was and None not in change.get(NAME, ()) else None
        if not (was and one) or (old := self.old.of(was).by_name) == self.new.of(one).by_name:
            return parcel
        told = {old[it]: change.get(("effects", it, ORIGIN), (None,))[0] for it in old}
        sent = patched(_with_origins(was, old, told), change)
        sheet = _with_origins(one, self.new.of(one).by_name, told)
        change = at_present_stages(change, sheet, sent, self._rules, is_over=True)
        return parcel._replace(difference=change)


def _with_origins(one: Combatant, origins: dict[str, str], told: dict[str, Value]) -> Lasting:
    """A sheet whose wounds have the origins that the party has `told`, or else `origins`."""
    noted = {("effects", name, ORIGIN): str(told.get(it) or it) for name, it in origins.items()}
    return lasting_of(one) | noted
