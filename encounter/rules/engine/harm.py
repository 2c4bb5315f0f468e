"""B6, B8, X5, X6: taking harm, and what follows once every blow of the moment has landed."""

from encounter.rules.engine.checks import roll_save
from encounter.rules.engine.damage import Blow, Wound, through_armour, wound
from encounter.rules.engine.relations import settle
from encounter.rules.engine.scene import Fighter, Scene
from encounter.story.parts import Harm, Modifier


def land_blow(attacker: Fighter, target: Fighter, blow: Blow, margin: int, cause: str) -> None:
    """Roll a blow's location and damage, and deal it."""
    scene, rules = attacker.scene, attacker.scene.rules
    location = blow.at or rules.damage.centre
    if blow.at is None and rules.damage.use_locations:
        die = rules.damage.location_dice
        face = die.value(scene.dice.roll(attacker, "location", die).faces)
        location = rules.location_at(face) or location
    rolled = 0
    if not rules.damage.from_margin:
        rolled = blow.dice.value(scene.dice.roll(attacker, "damage", blow.dice).faces)
    hurt = wound(rules, blow, attacker, target, rolled=rolled, margin=margin, location=location)
    if target.wits == "stunned":
        target.fire("rally")
    weapon = blow.weapon.name if blow.weapon else None
    suffer(target, hurt, cause, attacker.name, lethal=blow.lethal, location=location, weapon=weapon)
    if hurt.critical:
        scene.saves.append((target, ()))


def suffer(
    target: Fighter,
    hurt: Wound,
    cause: str,
    source: str | None,
    *,
    lethal: bool,
    location: str | None = None,
    weapon: str | None = None,
) -> None:
    """Take harm off a pool. Falling from it waits for `aftermath`."""
    scene, rules, pool = target.scene, target.scene.rules, "hp" if lethal else "sta"
    if hurt.absorbed and hurt.pierced and location:
        worn = max(target.armour[location] - rules.damage.armour_wear, 0)
        target.put("armour", location, value=worn)
    if hurt.amount:
        target.set(pool, target.hp - hurt.amount if lethal else max(target.sta - hurt.amount, 0))
        scene.wounded[target.name, pool] = None
    place = location if rules.damage.use_locations else None
    scene.harm.append(
        Harm(source, target.name, pool, place, weapon, cause, hurt.critical, *hurt[:2])
    )


def aftermath(scene: Scene) -> None:
    """Wounds tell, then saves are rolled. So a moment's damage kills only those already dying."""
    if scene.fumbles:
        for (name, _purpose), (amount, armed) in scene.fumbles.items():
            _fumble(scene[name], amount, armed=armed)
        scene.fumbles.clear()
    for name, pool in scene.wounded:
        fighter = scene[name]
        if pool == "hp":
            _take_wound(fighter)
        elif fighter.sta == 0 and fighter.life != "dead":
            fall(fighter, "faint")
    scene.wounded.clear()
    for fighter, modifiers in scene.saves:
        if not fighter.out and not roll_save(fighter, modifiers):
            stun(fighter)
    scene.saves.clear()
    for fighter in scene.tired:
        if fighter.sta == 0 and not fighter.out:  # X3
            fighter.set("winded", True)
            stun(fighter)
    scene.tired.clear()


def _take_wound(fighter: Fighter) -> None:
    saves = fighter.scene.rules.wounds.death_saves
    if fighter.life == "alive" and fighter.hp <= 0:
        fall(fighter, "collapse")
    elif fighter.life == "dying" and not saves:
        fall(fighter, "die")
    if fighter.life == "dying" and saves:
        death_save(fighter)


def fall(fighter: Fighter, trigger: str) -> None:
    """Faint, collapse or die: each leaves them on the ground."""
    fighter.fire(trigger)
    fighter.fire("fall")
    settle(fighter)


def stun(fighter: Fighter) -> None:
    fighter.fire("stun")
    settle(fighter)


def come_round(fighter: Fighter) -> None:
    """B8: what passing a stun save does. The unconscious need stamina as well."""
    fighter.fire("rally")
    if can_wake(fighter):
        fighter.fire("wake")
        settle(fighter)


def can_wake(fighter: Fighter) -> bool:
    enough = min(fighter.scene.rules.sheet.wake_at, fighter.max_sta)
    return fighter.wits == "unconscious" and fighter.sta >= enough


def death_save(fighter: Fighter) -> None:
    """X6: each is harder than the last."""
    penalty = fighter.scene.rules.modifiers.death_save * fighter.death_saves
    fighter.set("death_saves", fighter.death_saves + 1)
    if not roll_save(fighter, (Modifier("death_save", penalty),), "death"):
        fall(fighter, "die")


def revive(fighter: Fighter) -> None:
    fighter.fire("revive")
    fighter.set("death_saves", 0)


def regain_stamina(fighter: Fighter, amount: int) -> None:
    gained = max(min(amount, fighter.max_sta - fighter.sta), 0)
    fighter.set("sta", fighter.sta + gained)
    fighter.say("recovers", number=gained)


def spend_stamina(fighter: Fighter, amount: int) -> None:
    if amount:
        fighter.set("sta", fighter.sta - amount)
        fighter.say("spends", number=amount)
        fighter.scene.tired.append(fighter)


def stagger(fighter: Fighter) -> None:
    fighter.set("staggered", True)
    fighter.say("staggered")


def _fumble(fighter: Fighter, amount: int, *, armed: bool) -> None:
    """X5."""
    scene, rules = fighter.scene, fighter.scene.rules
    reached = [fumble for fumble in rules.fumbles.values() if amount >= fumble.at_least]
    if not reached:
        return
    fighter.say("fumbles-armed" if armed else "fumbles", number=amount)
    if armed:
        return
    fumble = max(reached, key=lambda fumble: fumble.at_least)
    if fumble.staggered:
        stagger(fighter)
    if fumble.prone:
        fighter.fire("fall")
    if fumble.damage:
        location = fumble.location or rules.damage.centre
        force = fumble.damage.value(scene.dice.roll(fighter, "fumble", fumble.damage).faces)
        hurt = through_armour(rules, max(force, 0), fighter, location)
        suffer(fighter, hurt, "fumble", None, lethal=fumble.lethal, location=location)
    if fumble.save:
        scene.saves.append((fighter, ()))
