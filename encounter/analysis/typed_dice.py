"""Dice that are already on the table: typed with a command, or with anyone's declaration."""

from encounter.errors import Refused
from encounter.model.dice import Dice, Faces
from encounter.model.frozen import made_of
from encounter.model.state import Combatant
from encounter.rules import Luck
from encounter.rules.decide import Preview
from encounter.rules.engine.rolling import Roller


class TypedDice(Roller):
    """Reads a command's typed dice as play would, and rolls none."""

    def __init__(self, previewed: Preview) -> None:
        super().__init__(Luck(0, 0), previewed.command.dice)

    def faces(self, who: str, purpose: str, dice: Dice, spelt: str = "") -> Faces:
        if not self.typed:
            return ()
        at_the_table = made_of(Combatant, {"name": who, "dice": "table"})
        try:
            return self.roll(at_the_table, purpose, dice, spelt).faces
        except Refused as refusal:
            if refusal.need is None:
                raise
            return refusal.need.faces


def purpose_of(previewed: Preview, who: str) -> str:
    """S4: which of someone's rolls this action would use."""
    move = previewed.move
    if move is None or not move.scene.declaring:
        return "roll"
    if move.at_range:
        return "shot" if who == move.actor.name else "dodge"
    return "melee"


def typed_for(
    who: str, purpose: str, sources: list[tuple[Preview, TypedDice]], dice: Dice
) -> Faces:
    """Any declaration may give a roll, and the roller's own comes first."""
    for source, typed in sorted(sources, key=lambda pair: pair[0].command.actor != who):
        is_target = source.move is not None and source.move.target_name == who
        spelt = "roll" if source.command.actor == who else "vs" if is_target else purpose
        given = typed.faces(who, "roll", dice, spelt) if purpose_of(source, who) == purpose else ()
        if given := given or (typed.faces(who, purpose, dice) if purpose != "roll" else ()):
            return given
    return ()
