"""B6, B8, X5, X6: what follows damage: fumbles, falling, stun saves and exhaustion."""

from encounter.rules.engine.checks import roll_save
from encounter.rules.engine.fumbles import fumble
from encounter.rules.engine.harm import death_save
from encounter.rules.engine.scene import Fighter, Scene


def aftermath(scene: Scene) -> None:
    """Settle fumbles, wounds, stun saves and exhaustion, once all simultaneous blows land."""
    if not (scene.wounded or scene.fumbles or scene.saves or scene.tired):
        return
    if scene.fumbles:
        for (name, _purpose), fumbled in scene.fumbles.items():
            fumble(scene[name], *fumbled)
        scene.fumbles.clear()
    for name, pool in scene.wounded:
        fighter = scene[name]
        if pool == "hp":
            _take_wound(fighter)
        elif fighter.sta == 0:
            fighter.trigger("faint")
    scene.wounded.clear()
    for fighter, modifiers in scene.saves:
        can_reel = not fighter.out and "stunned" not in fighter.immune
        if can_reel and not roll_save(fighter, modifiers):
            fighter.trigger("stun")
    scene.saves.clear()
    for fighter in scene.tired:
        if fighter.sta == 0 and not fighter.out:
            fighter.set("winded", True)
            fighter.trigger("stun")
    scene.tired.clear()


def _take_wound(fighter: Fighter) -> None:
    saves = fighter.scene.rules.wounds.death_saves
    if fighter.mook and fighter.hp <= 0:  # G10: a mook dies at 0 hp
        fighter.trigger("die")
    elif fighter.life == "alive":
        fighter.trigger("collapse")
    elif fighter.life == "dying" and not saves:
        fighter.trigger("die")
    if fighter.life == "dying" and saves:
        death_save(fighter)
