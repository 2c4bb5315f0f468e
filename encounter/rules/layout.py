"""M9: foes who join while the map is hidden are `unshown` until the GM shows it or plays on."""

from collections.abc import Iterable, Sized

from encounter.grammar.command import Command
from encounter.rules.engine.scene import Scene
from encounter.rules.secrets import PARTY
from encounter.story.parts import Action
from encounter.wording.spelling import same_side

FLOW = ("start", "next", "resolve", "end")


def settle_layout(scene: Scene, command: Command, *, is_from_a_seat: bool) -> None:
    """Show the players everyone whom a hidden map has held back, if this command calls for it."""
    changed = (it.path[1] for it in scene.changes if it.path[2:] == ("unshown",) and it.new)
    unshown = dict.fromkeys([*(one.name for one in scene.everyone() if one.unshown), *changed])
    is_over = not scene.now.map_hidden or scene.now.ended
    is_over = is_over or plays_on(command.verb, command.has_actor, scene.actions, scene.harm)
    if is_over and is_from_a_seat:  # a player can't know of them, so only a step on one shows them
        involved = [scene.now.turn, *(it.target for it in scene.actions)]
        involved += (it.target for it in scene.harm)
        is_over = any(not scene[it].hidden for it in involved if it and it in unshown)
    for name in unshown:
        if is_over or same_side(scene[name].side, PARTY):
            scene[name].put("unshown", value=None)


def plays_on(verb: str, has_actor: bool, actions: Iterable[Action], harm: Sized) -> bool:
    is_contest = any(it.target and it.total is not None for it in actions)
    return verb in FLOW or is_contest or bool(has_actor and harm)
