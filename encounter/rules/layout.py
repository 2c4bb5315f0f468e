"""M9: foes who join while the map is hidden are `unshown` until the GM shows it or plays on."""

from encounter.grammar.command import Command
from encounter.rules.engine.scene import Scene

FLOW = ("start", "next", "resolve", "end")


def settle_layout(scene: Scene, command: Command, *, is_from_a_seat: bool) -> None:
    """Show the players everyone whom a hidden map has held back, if this command calls for it."""
    changed = (it.path[1] for it in scene.changes if it.path[2:] == ("unshown",) and it.new)
    unshown = dict.fromkeys([*(one.name for one in scene.everyone() if one.unshown), *changed])
    if not unshown:
        return
    if scene.now.map_hidden and not scene.now.ended:
        if not _plays_on(scene, command):
            return
        # A player can't know of them, so a player's step shows them only if it involves one.
        involved = [scene.now.turn, *(it.target for it in scene.actions)]
        involved += (it.target for it in scene.harm)
        if is_from_a_seat and all(scene[it].hidden for it in involved if it and it in unshown):
            return
    for name in unshown:
        scene[name].put("unshown", value=None)


def _plays_on(scene: Scene, command: Command) -> bool:
    is_contest = any(it.target and it.total is not None for it in scene.actions)
    return command.verb in FLOW or is_contest or bool(command.has_actor and scene.harm)
