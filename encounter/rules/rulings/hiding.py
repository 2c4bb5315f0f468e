"""B11: hiding someone, and bringing them out."""

from encounter.errors import Refused
from encounter.grammar.fields import Whom
from encounter.grammar.kinds import Ruling
from encounter.rules.engine.attempt import rule
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.engine.stages import REVEALED
from encounter.story.event import Ruled
from encounter.story.phrases import Phrase, phrase
from encounter.wording.language import N_, _

HIDES = phrase("hides", N_("{who} hides."), "all")


class Hid(Ruled): ...


class Hide(Ruling[Hid]):
    help = N_("Hide someone from their enemies and from the players.")
    target: Whom


@rule(Hide)
def hide(scene: Scene, command: Hide) -> None:
    _set_hidden(scene[command.target], HIDES, hidden=True)


class Revealed(Ruled): ...


class Reveal(Ruling[Revealed]):
    help = N_("Bring someone out of hiding.")
    target: Whom


@rule(Reveal)
def reveal(scene: Scene, command: Reveal) -> None:
    _set_hidden(scene[command.target], REVEALED, hidden=False)


def _set_hidden(target: Fighter, told: Phrase, *, hidden: bool) -> None:
    if target.hidden == hidden:
        message = _("{who} is already hidden.") if hidden else _("{who} isn't hidden.")
        raise Refused("already", message.format(who=target.name))
    target.set("hidden", hidden)
    target.say(told)
