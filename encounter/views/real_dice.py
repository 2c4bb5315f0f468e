"""Real dice: the question that asks for them, and reading the answer."""

from encounter.commands import Typed
from encounter.errors import Need, Refused
from encounter.grammar.params import read_faces
from encounter.grammar.tokens import Item
from encounter.model.dice import Faces, dice
from encounter.rules.engine.rolling import as_typed
from encounter.story.parts import Roll
from encounter.wording.language import _, dice_term, term
from encounter.wording.spelling import shown


def question(need: Need) -> str:
    die = dice(need.dice)
    values = {"who": need.who, "purpose": term(need.purpose), "dice": dice_term(die.plain)}
    if so_far := begun(need):
        faces = ", ".join(map(str, so_far))
        return _("{who}, {purpose}: {dice} again, after {faces}?", faces=faces, **values)
    if die.number > 1:
        return _("{who}, {purpose}: {dice} (each face, or their sum)?", **values)
    return _("{who}, {purpose}: {dice}?", **values)


def read_answer(need: Need, answer: str) -> Typed:
    """`7`, `3 4`, `10,4` or `+ + 0 -`, together with all that this roller has already rolled."""
    die, words = dice(need.dice), faces_in(answer.partition("#")[0])
    try:
        faces = read_faces(need.purpose, [Item(word) for word in words])
    except Refused:
        faces = ()
    if not (faces and die.allows(begun(need) + faces)):
        message = _(
            "'{text}' can't come up on {dice}.", text=shown(answer), dice=dice_term(die.plain)
        )
        raise Refused(
            "bad-dice", message, _("Type what was rolled, or {word}.", word=term("cancel"))
        )
    throws = [Roll(need.who, need.purpose, need.dice, True, f) for f in (need.faces, faces) if f]
    return as_typed(throws)[0]


def faces_in(text: str) -> list[str]:
    """`3 4` and `3,4` are two faces; Fudge dice, as `+ + 0 -`, are read as one word."""
    words = text.replace(",", " ").split()
    return ["".join(words)] if {*words} <= {"+", "-", "0"} else words


def begun(need: Need) -> Faces:
    """The faces of an exploding roll that hasn't ended yet."""
    die = dice(need.dice)
    faces: Faces = ()
    for face in need.faces if die.explodes else ():
        faces = (*faces, face) if die.wants_more((*faces, face)) else ()
    return faces
