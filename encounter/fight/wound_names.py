"""K2: keeping a treatment on its own wound, when an amend renumbers wounds of one kind."""

from encounter.commands import Command
from encounter.errors import Refused
from encounter.events import Event
from encounter.rules.engine.effects import WOUND_KEYS, unnumbered
from encounter.wording.language import _, thing

_Wound = tuple[str, str]  # its bearer's name and its own


class WoundNames:
    """What each wound that began since the amended step is now called. None if it never began."""

    def __init__(self) -> None:
        self._names: dict[_Wound, str | None] = {}

    def see(self, before: Event, after: Event | None) -> None:
        """Compare a step's old and amended events, which must use the same combatants' names."""
        begun = _begun(after) if after else []
        for old in _begun(before):
            new = next((it for it in begun if _kind(it) == _kind(old)), None)
            begun = [it for it in begun if it != new]
            self._names[old] = new and new[1]

    def follow(self, command: Command) -> Command:
        """An old `treat` or `cure`, with the name that its wound has now."""
        who, name = command.target, command.options.get("name")
        if command.verb not in ("treat", "cure") or not (isinstance(who, str) and name):
            return command
        if (now := self._names.get((who, name), name)) is None:
            message = _("{who} has no '{name}' to treat.", who=who, name=thing(name))
            raise Refused("no-effect", message)
        options = command.options | {"name": now}
        return command if now == name else command.of(command.actor, options, command.typed)


def _begun(event: Event) -> list[_Wound]:
    paths = (it.path for it in event.changes if it.old is None and it.path[2:3] == ("effects",))
    return [*dict.fromkeys((it[1], it[3]) for it in paths if it[4] in WOUND_KEYS)]


def _kind(wound: _Wound) -> _Wound:
    return wound[0], unnumbered(wound[1])
