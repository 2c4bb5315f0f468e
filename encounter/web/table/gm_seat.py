"""The GM as the JSON API sees them: a seat that may do anything, and roll for anyone."""

from typing import Any

from encounter.commands import Command
from encounter.errors import Refused, stale
from encounter.facade import Encounter
from encounter.seats.refusals import require_fresh
from encounter.views.real_dice import read_answer


class GmSeat:
    def __init__(self, fight: Encounter) -> None:
        self._fight = fight

    @property
    def expect(self) -> str:
        """A token for this moment of the fight. Any awaited die follows a `+`."""
        fight = self._fight
        moment = f"{fight.header.fight}.{fight.last_record}"
        if waiting := fight.waiting:
            given = sum(len(die.faces) for die in waiting.command.typed)
            return f"{moment}+{waiting.command.verb}.{waiting.need.purpose}.{given}"
        return moment

    def do(self, command: str | Command, *, expect: str | None) -> Any:
        record = self._fight.last_record
        require_fresh(expect, self.expect)
        return self._fight.do(command, expect=None if expect is None else record)

    def roll(self, faces: str, *, expect: str | None) -> Any:
        """Give the awaited die, whoever's it is. Returns None if the action needs more dice."""
        if (waiting := self._fight.waiting) is None or expect not in (None, self.expect):
            raise stale()
        command = waiting.command.with_dice(read_answer(waiting.need, faces))
        try:
            return self._fight.do_for(waiting.seat, command, expect=waiting.record)
        except Refused as refusal:
            if refusal.need is None:
                raise
        return None

    def call_off(self) -> None:
        self._fight.call_off()
