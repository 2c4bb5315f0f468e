"""Which commands, options and dice are a player's to give. The command classes say which."""

from collections.abc import Mapping

from encounter.commands import Command, Next, Typed, Use
from encounter.errors import Refused
from encounter.grammar.binding import TARGETS_ROLLS
from encounter.grammar.kinds import Deed, Defended
from encounter.grammar.params import Param
from encounter.model.state import Combatant, State
from encounter.rules.actions.powers import is_hostile
from encounter.rules.engine.pools import pool_named
from encounter.wording.language import _, term
from encounter.wording.spelling import matches

_THE_TARGETS = (*TARGETS_ROLLS, "chance")


def is_players(row: type[Command]) -> bool:
    return issubclass(row, Deed | Next)


def players_params(row: type[Command]) -> list[Param]:
    return [param for param in row.params if not param.gm_only]


def require_players(command: Command) -> None:
    if not is_players(type(command)):
        raise not_allowed(_("Only the GM can use {word}.", word=term(command.verb)))
    allowed = {param.name for param in players_params(type(command))}
    for key in command.options:
        if key not in allowed:
            raise not_allowed(_("Only the GM can use {word}.", word=term(key)))


def is_too_late(command: Command, seen: State) -> bool:
    """Outside rounds nothing is counted, so after `end` a player could strike for ever."""
    if not (seen.ended and isinstance(command, Defended)):
        return False
    if isinstance(command, Use):
        powers = seen.combatants[command.actor or ""].powers
        return any(is_hostile(powers[name]) for name in matches(command.power, powers))
    return True


def require_fair(command: Command, seen: State) -> None:
    """What the rules allow, but only with the GM's say. The command has its actor."""
    if is_too_late(command, seen):
        raise not_allowed(_("The fight is over."))
    boosts = command.options.get("boost", ())
    if any(pool_named(seen.combatants[command.actor or ""], it) == "sta" for it, _points in boosts):
        raise not_allowed(_("Only the GM can boost a check with stamina."))


def own_dice(command: Command, actor: str, own: Mapping[str, Combatant]) -> tuple[Typed, ...]:
    """Each die with its roller's name, so that it can't fall to anyone else."""
    dice = []
    for who, purpose, faces in command.typed:
        is_targets = who is None and command.has_actor and purpose in _THE_TARGETS
        roller = own.get(who or actor)
        if roller is None or is_targets:
            raise not_allowed(_("{key}= is someone else's die.", key=term(purpose)))
        if roller.dice != "table":
            raise not_allowed(_("{who}'s dice are rolled by the computer.", who=roller.name))
        dice.append(Typed(roller.name, purpose, faces))
    return tuple(dice)


def not_allowed(message: str) -> Refused:
    return Refused("not-allowed", message)
