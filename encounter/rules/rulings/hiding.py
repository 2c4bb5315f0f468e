"""B11, G9: hiding someone, and bringing them out."""

import attrs

from encounter.errors import Refused
from encounter.grammar.converters import from_params
from encounter.grammar.fields import Whom
from encounter.grammar.kinds import Ruling
from encounter.rules.engine.attempt import rule
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.engine.stages import REVEALED
from encounter.rules.secrets import in_sight
from encounter.story.event import Ruled
from encounter.story.phrases import Phrase, phrase
from encounter.wording.language import N_, _

HIDES = phrase("hides", N_("{who} hides."), "all", several=N_("{who} hide."))
_SEEN = N_("The players have already seen {who}; someone added as hidden is never shown to them.")
ALREADY_SEEN = phrase("already-seen", _SEEN, "gm", several=_SEEN)
UNMASKED = phrase("unmasked", N_("The players now know {who} by name."), "gm")
UNMASKED_UNSEEN = phrase(
    "unmasked-unseen", N_("The players will know {who} by name once they see them."), "gm"
)


class Hid(Ruled): ...


@attrs.frozen(slots=False, field_transformer=from_params)
class Hide(Ruling[Hid]):
    help = N_("Hide someone from their enemies and from the players.")
    target: Whom


@rule(Hide)
def hide(scene: Scene, command: Hide) -> None:
    target = scene[command.target]
    _set_hidden(target, HIDES, hidden=True)
    if not (scene.now.round or target.contacts or target.unshown or in_sight(target)):
        target.say(ALREADY_SEEN)


class Revealed(Ruled): ...


@attrs.frozen(slots=False, field_transformer=from_params)
class Reveal(Ruling[Revealed]):
    help = N_("Bring someone out of hiding, or else tell the players their true name.")
    target: Whom


@rule(Reveal)
def reveal(scene: Scene, command: Reveal) -> None:
    """G9: bring the target out of hiding or, if no target hides, drop their alias."""
    target = scene[command.target]
    were = scene.draft.base.combatants
    some_hide = scene.once("some hide", lambda: any(were[name].hidden for name in scene.group))
    if target.alias and not (target.hidden or some_hide):
        target.set("alias", None)
        target.say(UNMASKED_UNSEEN if target.unshown else UNMASKED)
    else:
        _set_hidden(target, REVEALED, hidden=False)


def _set_hidden(target: Fighter, told: Phrase, *, hidden: bool) -> None:
    if target.hidden == hidden:
        message = _("{who} is already hidden.") if hidden else _("{who} isn't hidden.")
        raise Refused("already", message.format(who=target.name))
    target.set("hidden", hidden)
    target.say(told)
