"""From the names that the players know people and weapons by, back to the true ones."""

from collections.abc import Mapping

from encounter.commands import Command, Disarm, Pickup, Use
from encounter.model.gear import Weapon
from encounter.model.state import State
from encounter.rules.actions.handling import nearest_weapon
from encounter.rules.engine.names import pick
from encounter.rules.engine.weapons import named
from encounter.views.players.knowledge import Knowledge


def in_true_names(command: Command, seen: State, known: Knowledge) -> Command:
    """The command is legal in `seen`, the stand-in, and names everyone in full."""
    true = {shown: name for name, shown in known.names.items()}
    options = dict(command.options)
    for param in command.naming:
        if isinstance(value := options.get(param.name), tuple):
            options[param.name] = tuple(true[name] if name else name for name in value)
        elif value:
            options[param.name] = true[value]
    if isinstance(command, Use):  # in full, or it could begin one that is kept back
        options["power"] = pick(
            command.power, seen.combatants[command.actor or ""].powers, "no-power", ""
        )
    elif isinstance(command, Pickup):
        lying = {name: it for name, it in known.state.ground.items() if name not in known.dropped}
        me = seen.combatants[command.actor or ""]
        word = command.weapon or nearest_weapon(me, seen.ground)  # the true one may be unseen
        options["weapon"] = _true_weapon(word, seen.ground, lying, known, lying=True)
    elif keys := [it.name for it in command.params if it.kind == "weapon" and it.name in options]:
        owner = (command.target if isinstance(command, Disarm) else command.actor) or ""
        shown, real = seen.combatants[owner].weapons, known.state.combatants[true[owner]].weapons
        if not known.is_own(true[owner]):
            real = type(real)((name, it) for name, it in real.items() if it.hand or not it.hands)
        options |= {key: _true_weapon(options[key], shown, real, known) for key in keys}
    dice = tuple(die._replace(who=true[die.who or ""]) for die in command.typed)
    return command.of(command.actor and true[command.actor], options, dice)


def _true_weapon(
    word: str,
    shown: Mapping[str, Weapon],
    real: Mapping[str, Weapon],
    known: Knowledge,
    *,
    lying: bool = False,
) -> str:
    """Weapons of one look are numbered in the true order, so the place among them is the same."""
    meant = named(shown, word, "")
    look = meant[0].kind
    alike = [it for it in real.values() if known.weapon(it.kind) == look]
    names = sorted(
        (it.name for it in shown.values() if it.kind == look), key=lambda it: (len(it), it)
    )
    if meant[1:] and not lying and all(it.kind == look for it in alike):
        return look  # any of the kind, as the rule likes; on the ground that could be an unseen one
    return alike[names.index(meant[0].name)].name
