"""G1: a ruling on a group. Its rule is written for one target, and is run for each member."""

from collections.abc import Callable

from encounter.errors import Refused
from encounter.grammar.kinds import Ruling
from encounter.rules.engine.attempt import RULES
from encounter.rules.engine.scene import Scene
from encounter.story.event import Event
from encounter.story.parts import Remark
from encounter.story.phrases import LEFT_OUT
from encounter.wording.language import _

# These refusals are about the command itself, so they stop it for the whole group.
_FAULTS = ("ambiguous", "bad-dice", "limit", "need-dice", "syntax")


def rule_on_each(new_scene: Callable[[], Scene], command: Ruling[Event]) -> Scene:
    """Run a ruling for each member. Those it refuses are left out, unless it refuses them all.

    A rule may have begun before it refuses, so the rest are then played in a fresh scene.
    """
    members = list(command.members)
    left_out: dict[str, Refused] = {}
    while members:
        scene = new_scene()
        scene.group = tuple(members)
        # Remove the turn's holder last, or another leaver would get the turn.
        if command.passes_turn:
            members.sort(key=lambda name: name == scene.now.turn)
        refusals = {name: why for name in members if (why := _refusal(scene, command, name))}
        if not refusals:
            scene.remarks += [Remark(LEFT_OUT.kind, it) for it in command.members if it in left_out]
            return scene
        left_out |= refusals
        members = [name for name in members if name not in refusals]
    first = left_out[command.members[0]]
    if all(refusal.message == first.message for refusal in left_out.values()):
        raise first
    raise Refused(first.code, _("That applies to none of them. {why}", why=first.message))


def _refusal(scene: Scene, command: Ruling[Event], name: str) -> Refused | None:
    if command.spares_the_dead and scene[name].life == "dead":
        return Refused("target-dead", _("{other} is dead.", other=name))
    scene.member_begins = len(scene.changes)
    try:
        RULES[type(command)](scene, command.for_one(name))
    except Refused as refusal:
        if refusal.code in _FAULTS:
            raise
        return refusal
    return None
