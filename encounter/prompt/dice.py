"""Real dice: the question that asks for them, and fitting the answer into the command."""

import re

from encounter.commands import Command, Typed, table
from encounter.commands.params import read_faces
from encounter.commands.tokens import Item
from encounter.errors import Need, Refused
from encounter.model.dice import Faces, dice
from encounter.model.outcomes import Roll
from encounter.rules.rolling import as_typed
from encounter.wording.language import _, term
from encounter.wording.spelling import shown


def question(need: Need) -> str:
    die = dice(need.dice)
    values = {"who": need.who, "purpose": term(need.purpose), "dice": die.plain}
    if begun := _begun(need):
        faces = ", ".join(map(str, begun))
        return _("{who}, {purpose}: {dice} again, after {faces}?", faces=faces, **values)
    if die.number > 1:
        return _("{who}, {purpose}: {dice} (each face, or their sum)?", **values)
    return _("{who}, {purpose}: {dice}?", **values)


def read_answer(need: Need, answer: str) -> Typed:
    """`7`, `3 4`, `10,4` or `+ + 0 -`, together with all that this roller has already rolled."""
    die, words = dice(need.dice), answer.partition("#")[0].replace(",", " ").split()
    if {*words} <= {"+", "-", "0"} and die.low < 0:
        words = ["".join(words)]
    try:
        faces = read_faces(need.purpose, [Item(word) for word in words or [""]])
    except Refused:
        faces = ()
    if not (faces and die.allows(_begun(need) + faces)):
        message = _("'{text}' can't come up on {dice}.", text=shown(answer), dice=die.plain)
        raise Refused(
            "bad-dice", message, _("Type what was rolled, or {word}.", word=term("cancel"))
        )
    throws = [Roll(need.who, need.purpose, need.dice, True, f) for f in (need.faces, faces) if f]
    return as_typed(throws)[0]


def with_answer(command: Command, need: Need, typed: Typed) -> Command:
    if not isinstance(command, table.Amend):
        return command.with_dice(typed)
    # An amend's dice belong to the step that it changes, which it keeps as text.
    so_far = re.escape(str(typed._replace(faces=need.faces)))
    change = re.sub(rf"(?<!\S){so_far}(?!\S)", "", command.options["change"])
    return command.of(None, {**command.options, "change": f"{change} {typed}"})


def _begun(need: Need) -> Faces:
    """The faces of an exploding roll that hasn't ended yet."""
    die = dice(need.dice)
    begun: Faces = ()
    for face in need.faces if die.explodes else ():
        begun = (*begun, face) if die.wants_more((*begun, face)) else ()
    return begun
