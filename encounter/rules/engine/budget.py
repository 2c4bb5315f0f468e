"""B10, X3: what a turn allows. Outside turns, or with `force`, nothing is counted."""

from collections.abc import Mapping
from typing import Any

from encounter.errors import Refused, try_this
from encounter.rules.engine.harm import spend_stamina
from encounter.rules.engine.scene import Fighter, Scene
from encounter.wording.language import _

Options = Mapping[str, Any]


def renew(scene: Scene, *, usable: bool) -> None:
    """A whole turn to spend, or none of one."""
    scene.set("move_left", usable)
    scene.set("action_left", usable)
    scene.set("extra_left", usable and scene.rules.stamina.extra_actions)
    scene.set("blows_left", 0)
    scene.set("extra_blows", 0)
    scene.set("escape_used", False)


def is_counted(actor: Fighter, options: Options) -> bool:
    """Does this action come out of the turn? If it does, the turn must be theirs."""
    if not actor.scene.in_turns or options.get("force"):
        return False
    turn = actor.scene.now.turn
    if turn != actor.name:
        message = _("It isn't {who}'s turn.", who=actor.name)
        if turn:
            message = _("It is {other}'s turn, not {who}'s.", who=actor.name, other=turn)
        raise Refused("not-your-turn", message, _("Use next, or add force."))
    return True


def spend_action(actor: Fighter, options: Options, blows: int = 0) -> bool:
    """Pay for an action or a fast blow. True if it came out of the extra action."""
    scene, now, counted = actor.scene, actor.scene.now, is_counted(actor, options)
    wants_extra = options.get("extra", False)
    if not counted:
        if wants_extra:
            _buy_extra(actor)
        return bool(wants_extra)
    if not wants_extra:
        if blows and now.blows_left:
            scene.set("blows_left", now.blows_left - 1)
            return False
        if now.action_left:
            scene.set("action_left", False)
            scene.set("blows_left", max(blows - 1, 0))
            return False
    if blows and now.extra_blows:
        scene.set("extra_blows", now.extra_blows - 1)
        return True
    if wants_extra:
        _buy_extra(actor)
    if not (wants_extra and now.extra_left):
        raise _spent(actor, _("{who} has no action left this turn.", who=actor.name))
    scene.set("extra_left", False)
    scene.set("extra_blows", max(blows - 1, 0))
    return True


def spend_move(actor: Fighter, options: Options) -> bool:
    """The move, or else the action."""
    if not options.get("extra") and is_counted(actor, options) and actor.scene.now.move_left:
        actor.scene.set("move_left", False)
        return False
    return spend_action(actor, options)


def spend_turn(actor: Fighter, options: Options) -> None:
    scene = actor.scene
    if options.get("extra"):
        raise Refused("whole-turn", _("That takes a whole turn, so it can't be an extra action."))
    if is_counted(actor, options):
        if not (scene.now.move_left and scene.now.action_left):
            message = _("That takes a whole turn, and {who} has used some of it.", who=actor.name)
            raise Refused("turn-spent", message, try_this("next"))
        scene.set("move_left", False)
        scene.set("action_left", False)


def spend_stance(actor: Fighter, options: Options) -> None:
    """One `ignore`, `focus` or `resist` from the start of one of their turns to the next."""
    if actor.scene.in_turns and not options.get("force"):
        if actor.stance_used:
            message = _("{who} can't change stance again until their next turn.", who=actor.name)
            raise Refused("stance-used", message, _("Add force to allow it."))
        actor.set("stance_used", True)


def _buy_extra(actor: Fighter) -> None:
    stamina = actor.scene.rules.stamina
    if not stamina.extra_actions or actor.scene.declaring:
        raise Refused("not-in-rules", _("These rules have no extra actions."))
    if actor.sta < stamina.extra_cost:
        message = _("{who} needs {cost} sta for that.", who=actor.name, cost=stamina.extra_cost)
        raise Refused("no-stamina", message)
    spend_stamina(actor, stamina.extra_cost)


def _spent(actor: Fighter, message: str) -> Refused:
    now = actor.scene.now
    if now.blows_left:
        return Refused("turn-spent", message, _("One more fast blow is allowed; or use next."))
    if now.extra_left:
        return Refused("turn-spent", message, _("Add extra, or use next."))
    return Refused("turn-spent", message, try_this("next"))
