"""Keeping everyone where a `map` step put them, when an amend changes who is in the fight."""

import json

from encounter.commands import Command
from encounter.events import Event
from encounter.fight.counterparts import Counterparts
from encounter.fight.old_dice import AmendHost
from encounter.model.draft import apply
from encounter.model.state import State
from encounter.rules.rulings.lining_up import LINED_UP, tied_to


def for_its_size(
    table: AmendHost, cast: Counterparts, before: Event, then: State, command: Command
) -> Command:
    """An amended `map` command. It keeps the old places unless the map has another size."""
    options = {key: it for key, it in command.options.items() if key != "places"}
    command = command.of(None, options)
    trial = table.rehearse(command, ())
    size = trial and apply(table.history.state, trial.changes).map_size
    if "away" in options or size not in (None, apply(then, before.changes).map_size):
        return command
    return with_old_places(table, cast, before, then, command)


def with_old_places(
    table: AmendHost, cast: Counterparts, before: Event, then: State, command: Command
) -> Command:
    """The `map` command, with the places that it gave in `before` if it would now give others.

    Someone whom the amend puts in a different melee is placed anew, so as to be within reach.
    """
    now, placed = table.history.state, apply(then, before.changes).combatants
    places = {}
    for old in (it.who for it in before.remarks if it.kind == LINED_UP.kind and it.who):
        one = now.combatants.get(cast.of(old, now) or "")
        if one and tied_to(one) <= {cast.of(it, now) for it in tied_to(placed[old])}:
            places[one.name] = placed[old].place
    if not (places and (trial := table.rehearse(command, ()))):
        return command
    anew = apply(now, trial.changes).combatants
    moved = (name for name, at in places.items() if anew[name].place != at)
    if all(now.combatants[name].place for name in moved):
        return command
    text = json.dumps({name: at[:2] for name, at in places.items() if at}, ensure_ascii=False)
    return command.of(None, command.options | {"places": text})
