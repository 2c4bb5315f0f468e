"""An event as the command that would give it again, on any seed."""

from encounter.commands import parse
from encounter.events import Event
from encounter.rules.engine.rolling import as_typed


def command_with_dice(event: Event) -> str:
    """A declaration rolls nothing, and keeps the dice typed with it for the round to come."""
    if not event.rolls:
        return event.command
    command = parse(event.command)
    return str(command.of(command.actor, command.options, as_typed(event.rolls)))
