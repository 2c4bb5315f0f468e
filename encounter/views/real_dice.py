"""Real dice: the question that asks for them, and reading the answer."""

from collections.abc import Callable

from encounter.commands import Typed
from encounter.errors import Need, Refused
from encounter.grammar.params import read_faces
from encounter.grammar.tokens import Item
from encounter.model.dice import dice
from encounter.wording.language import _, dice_term, term
from encounter.wording.spelling import keyword, shown


def consult(
    need: Need, ask: Callable[[str], str | None], say: Callable[[str], None]
) -> Typed | None:
    """Ask for a real die until the answer is valid. None if the user cancels or input ends."""
    if not need.begun:
        for line in briefing(need):
            say(line)
    while (answer := ask(question(need))) is not None:
        if any(keyword(answer.strip(), [word]) == word for word in ("cancel", "undo")):
            break
        try:
            return read_answer(need, answer)
        except Refused as refusal:
            say(str(refusal))
    return None


def briefing(need: Need) -> list[str]:
    """The lines to show before a roll: the amended step, if any, and the stakes."""
    step = _("Step {step} was: {text}", step=need.step, text=need.was) if need.step else ""
    return list(filter(None, [step, str(need.stakes)]))


def question(need: Need) -> str:
    die = dice(need.dice)
    values = {"who": need.who, "purpose": term(need.purpose), "dice": dice_term(die.plain)}
    if need.begun:
        faces = ", ".join(map(str, need.begun))
        return _("{who}, {purpose}: {dice} again, after {faces}?", faces=faces, **values)
    if die.number > 1:
        return _("{who}, {purpose}: {dice} (each face, or their sum)?", **values)
    return _("{who}, {purpose}: {dice}?", **values)


def read_answer(need: Need, answer: str) -> Typed:
    """Parse faces such as `7`, `3 4` or `+ + 0 -`, and add them to the roller's earlier ones."""
    die, words = dice(need.dice), faces_in(answer.partition("#")[0])
    try:
        faces = read_faces(need.purpose, [Item(word) for word in words])
    except Refused:
        faces = ()
    if not (faces and die.allows(need.begun + faces)):
        message = _(
            "'{text}' can't come up on {dice}.", text=shown(answer), dice=dice_term(die.plain)
        )
        raise Refused(
            "bad-dice", message, _("Type what was rolled, or {word}.", word=term("cancel"))
        )
    return Typed(need.who, need.purpose, need.faces + faces)


def faces_in(text: str) -> list[str]:
    """Split an answer into faces. `3 4` and `3,4` give two; Fudge dice like `+ + 0 -` give one."""
    words = text.replace(",", " ").split()
    return ["".join(words)] if {*words} <= {"+", "-", "0"} else words
