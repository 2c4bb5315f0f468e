"""O10 to O13, X2: shooting, hurling, range and reloading."""

from encounter.errors import Refused
from encounter.grammar import table
from encounter.model.state import Weapon
from encounter.rules.engine.attempt import Attempt, Contest, Effort, Steps, rule
from encounter.rules.engine.damage import weapon_blow
from encounter.rules.engine.names import pick
from encounter.rules.engine.planning import POINT_BLANK
from encounter.rules.engine.scene import Fighter
from encounter.rules.engine.weapons import at_the_ready, choose, hurlable, pass_on
from encounter.story.parts import Modifier
from encounter.wording.language import _


@rule(table.Shoot)
def shoot(move: Attempt) -> Steps:
    """O12: the shot is spent whether or not it lands."""
    move.spend_action()
    actor, rules, word = move.actor, move.rules, move.options.get("with")
    ready = [weapon for weapon in at_the_ready(actor) if weapon.shots]
    weapon = choose(actor, word, [weapon for weapon in ready if weapon.loaded])
    if weapon is None:
        if choose(actor, word, ready):
            raise move.refuse("not-loaded", _("{who}'s weapon isn't loaded."), "reload")
        raise move.refuse("no-weapon", _("{who} has no such weapon in hand to shoot."))
    location, modifiers = move.aimed_location()
    strong = move.options.get("strong")
    if strong and not weapon.strong:
        raise Refused("not-in-rules", _("That weapon can't shoot a strong shot."))
    if strong:
        modifiers += (Modifier("strong", rules.modifiers.strong),)
    modifiers += (Modifier("steady", rules.modifiers.steady * actor.steady),)
    blow = weapon_blow(weapon, rules.damage.strong if strong else 1, location)
    skill = weapon.skill or "ranged"
    won = yield Contest(skill, blow=blow, modifiers=modifiers, weapon=weapon, missile=True)
    actor.set("steady", 0)
    _spend_shot(actor, weapon)
    if won:
        move.hit()


def _spend_shot(actor: Fighter, weapon: Weapon) -> None:
    if not weapon.reload and weapon.ammo:  # X2: it nocks as it shoots
        actor.put("weapons", weapon.name, "ammo", value=weapon.ammo - 1)
        return
    actor.put("weapons", weapon.name, "loaded", value=weapon.loaded - 1)
    if weapon.loaded == 1:
        actor.fire_weapon(weapon.name, "spend")
        actor.say("empty", what=weapon.name)


@rule(table.Hurl)
def hurl(move: Attempt) -> Steps:
    """O12: from the hand, or from the belt with a hand free. It ends on the ground."""
    move.spend_action()
    weapon = choose(move.actor, move.options.get("with"), hurlable(move.actor))
    if weapon is None:
        message = _("{who} can only hurl a cold weapon: one in hand, or with a hand free.")
        raise move.refuse("no-weapon", message)
    location, modifiers = move.aimed_location()
    blow = weapon_blow(weapon, at=location)
    won = yield Contest("athletics", blow=blow, modifiers=modifiers, weapon=weapon, missile=True)
    pass_on(move.scene, weapon.name, move.actor, None)
    if won:
        move.hit()


@rule(table.Reload)
def reload(move: Attempt) -> Steps:
    """O13: one turn's work. The last turn fills the weapon from its spare ammunition."""
    actor, weapon = move.actor, _weapon_to_reload(move)
    if move.rules.missiles.reload_takes_turn or weapon.reload > 1:
        move.spend_turn()
    else:
        move.spend_action()  # X2
    yield Effort(activity="reload")
    name, progress = weapon.name, weapon.progress + 1
    if progress < weapon.reload:
        actor.put("weapons", name, "progress", value=progress)
        actor.fire_weapon(name, "open")
        actor.say("reloading", what=name, number=weapon.reload - progress)
        return
    shots = min(weapon.shots - weapon.loaded, weapon.ammo)
    actor.put("weapons", name, "progress", value=None)
    actor.put("weapons", name, "loaded", value=weapon.loaded + shots)
    actor.put("weapons", name, "ammo", value=weapon.ammo - shots)
    actor.fire_weapon(name, "fill")
    actor.say("reloaded", what=name)


def _weapon_to_reload(move: Attempt) -> Weapon:
    actor, word = move.actor, move.options.get("weapon") or move.options.get("with")
    ready = [weapon for weapon in at_the_ready(actor) if weapon.shots]
    short = sorted((w for w in ready if w.loaded < w.shots), key=lambda weapon: -weapon.progress)
    if weapon := choose(actor, word, [weapon for weapon in short if weapon.ammo]):
        return weapon
    if choose(actor, word, short):
        raise move.refuse("no-ammo", _("{who} has no spare ammunition."))
    if choose(actor, word, ready):
        raise move.refuse("already", _("{who}'s weapon is already full."))
    raise move.refuse("no-weapon", _("{who} has no such weapon in hand to reload."))


@rule(table.Steady)
def steady(move: Attempt) -> Steps:
    """X3: each turn spent adds to the next shot."""
    actor, best = move.actor, move.rules.missiles.best_steady
    if not best:
        raise move.refuse("not-in-rules", _("These rules have no {verb}."))
    move.spend_turn()
    yield Effort()
    actor.set("steady", min(actor.steady + 1, best))
    actor.say("steadies", number=actor.steady * move.rules.modifiers.steady)


def band_for(move: Attempt, weapon: Weapon | None) -> str | None:
    """O10, X2: the band that `range=` names, or that so many metres are for this weapon."""
    given, rules = move.options.get("range"), move.rules
    if given is None:
        return None
    if isinstance(given, str):
        known = dict.fromkeys([POINT_BLANK, *rules.ranges])
        return pick(given, known, "no-range", _("There is no range '{name}'."))
    bands = sorted((band.up_to, name) for name, band in rules.ranges.items() if band.up_to)
    if not bands:
        hint = _("Choose from: {words}.", words=", ".join([POINT_BLANK, *rules.ranges]))
        raise Refused("not-in-rules", _("These rules give ranges by name, not in metres."), hint)
    hurled = weapon is not None and not weapon.shots
    usual = rules.missiles.hurl_range * move.actor.body if hurled else rules.missiles.shot_range
    reach = (weapon and weapon.range) or usual
    for share, name in bands:
        if given <= share * reach:
            return name
    farthest = int(bands[-1][0] * reach)
    raise Refused("too-far", _("That weapon reaches {metres} m at most.", metres=farthest))
