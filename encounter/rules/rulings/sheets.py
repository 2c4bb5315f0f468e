"""B2, B13: bringing combatants and weapons into the fight, and taking combatants out."""

import re
from collections.abc import Mapping
from typing import Any

from encounter import limits
from encounter.commands import Command, parse
from encounter.errors import Refused
from encounter.grammar import table
from encounter.model.frozen import made_of
from encounter.model.machines import COMBATANT_MACHINES, STATES
from encounter.model.state import HANDS, STATS, Weapon
from encounter.rules.engine import budget
from encounter.rules.engine.attempt import location_named, rule
from encounter.rules.engine.harm import fall, revive
from encounter.rules.engine.names import pick
from encounter.rules.engine.relations import disengage, end_hold, let_go, regard
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.engine.weapons import altered, can_take_in_hand, lay, take_in_hand
from encounter.rules.schedulers.turns import pass_turn, roll_initiative
from encounter.wording.language import _, term, terms
from encounter.wording.spelling import did_you_mean, fold, shown, weapon_word

Options = Mapping[str, Any]

_PLAIN = (*STATS, "hp", "sta", "max-hp", "max-sta", "rec", "stun", "run", "rate", "dice")
_SEVERAL = re.compile(r"(.+?) ?[*\u00d7] ?([0-9]{1,9})")


@rule(table.Add)
def add(scene: Scene, command: Command) -> None:
    options = {**_ready_made(scene, command.options.get("from"))}
    if "weapons" in command.options:  # the ready opponent's own are gone from their hands too
        options.pop("hands", None)
    options |= command.options
    names = _new_names(scene, options["name"], options.get("count"))
    everyone = scene.draft.base.combatants
    first_seat = next(reversed(everyone.values())).seat + 1 if everyone else 1
    side = side_named(scene, options["side"]) if "side" in options else options["name"]
    sheet = _full_sheet(scene, options) | {"side": side}
    initiative = _typed_initiative(scene, command, names)
    for seat, name in enumerate(names, first_seat):
        fighter = scene[name]
        scene.change(("removed", name), None)
        fighter.put("seat", value=seat)
        fighter.set("hidden", options.get("hidden", False))
        for machine in COMBATANT_MACHINES:
            fighter.put(machine, value=STATES[machine][0])
        for location in scene.rules.locations:
            fighter.put("armour", location, value=0)
        _equip(fighter, sheet)
        write_sheet(fighter, sheet, command)
        if "side" in options:
            fighter.say("joins-side", detail=fighter.side)
        else:
            fighter.say("joins")
        follow_pools(fighter, sheet)
        if scene.in_turns:
            if initiative:
                scene.dice.typed.setdefault((name, "initiative"), initiative)
            roll_initiative(fighter)


def _ready_made(scene: Scene, word: str | None) -> Options:
    if word is None:
        return {}
    bestiary = scene.rules.bestiary
    kind = pick(word, bestiary, "no-such-opponent", _("There is no ready opponent '{name}'."))
    return parse(f"add one {bestiary[kind]}").options


def _new_names(scene: Scene, name: str, count: int | None) -> list[str]:
    here = scene.draft.base.combatants
    if len(here) + (count or 1) > limits.COMBATANTS:
        raise Refused("limit", _("A fight has at most {most} combatants.", most=limits.COMBATANTS))
    if count is None:
        if fold(name) in map(fold, here):
            hint = _("Choose another name, or number them with count=.")
            raise Refused("name-taken", _("There is already someone called {who}.", who=name), hint)
        return [name]
    taken = map(fold, (*here, *scene.now.removed))
    numbered = re.compile(re.escape(fold(name)) + "([0-9]{0,9})")
    numbers = [int(found[1] or 0) for other in taken if (found := numbered.fullmatch(other))]
    if count == 1 and not numbers:
        return [name]
    first = max(numbers, default=0) + 1
    if len(f"{name}{first + count}") > limits.NAME:
        raise Refused("limit", _("A name has 1 to {most} characters.", most=limits.NAME))
    return [f"{name}{number}" for number in range(first, first + count)]


def _typed_initiative(scene: Scene, command: Command, names: list[str]) -> tuple[int, ...]:
    """Give named dice to the newcomers they mean, and return the one that all of them share."""
    typed = scene.dice.typed
    for who, purpose, faces in command.dice:
        if who is not None:
            del typed[who, purpose]
            typed[
                pick(who, names, "unknown-name", _("No one here is called '{name}'.")), purpose
            ] = faces
    return typed.get((None, "initiative"), ())


def side_named(scene: Scene, word: str) -> str:
    """A side keeps the spelling that it first had."""
    wanted, newest_first = fold(word), reversed(scene.draft.base.combatants.values())
    return next((one.side for one in newest_first if fold(one.side) == wanted), word)


def _full_sheet(scene: Scene, options: Options) -> dict[str, Any]:
    """B2: what wasn't given follows from the stats."""
    usual = scene.rules.sheet
    sheet = {**dict.fromkeys(STATS, usual.stat), **options}
    physique = (sheet["body"] + sheet["will"]) // 2
    for pool in ("hp", "sta"):
        given = sheet.get(pool, 0)
        full = sheet.setdefault(
            f"max-{pool}", given if given > 0 else max(usual.health * physique, 1)
        )
        sheet.setdefault(pool, full)
    derived = {
        "rec": physique,
        "stun": min(physique, usual.best_stun),
        "run": usual.run * sheet["spd"],
    }
    return derived | sheet


def write_sheet(fighter: Fighter, options: Options, command: Command) -> None:
    """Write the numbers that `add` and `set` share."""
    scene = fighter.scene
    for key in ("side", *_PLAIN):
        if key in options:
            fighter.put(key.replace("-", "_"), value=options[key])
    for word, points in options.get("armour", ()):
        for location in [location_named(scene, word)] if word else scene.rules.locations:
            fighter.put("armour", location, value=points)
    if "resists" in options:
        for kind in (*fighter.resists, *options["resists"]):
            fighter.put("resists", kind, value=kind in options["resists"] and kind != "none")
    if "ammo" in options:
        for weapon in list(fighter.weapons.values()):
            if weapon.shots:
                fighter.put("weapons", weapon.name, "ammo", value=options["ammo"])
    for skill, level in options.get("skills", ()):
        if not skill or skill in STATS:
            raise Refused("syntax", _("Write skills as name:level, such as riding:4."))
        fighter.put("skills", skill, value=level)
    keys = [param.name for param in command.params]
    for key in [key for key in options if key not in keys]:
        if key not in (skills := skills_of(fighter)):
            message = _("{verb} has no {key}=.", verb=term(command.verb), key=shown(key))
            hint = _("For a skill of your own, write skills={key}:N.", key=shown(key))
            raise Refused("syntax", message, did_you_mean(key, [*keys, *skills]) or hint)
        fighter.put("skills", key, value=options[key])


def skills_of(fighter: Fighter) -> list[str]:
    """B2: the rules' skills, their own, and any that a weapon names."""
    rules = fighter.scene.rules
    weapons = (*rules.weapons.values(), *fighter.weapons.values())
    return list(
        dict.fromkeys([*rules.skills, *fighter.skills, *(w.skill for w in weapons if w.skill)])
    )


def follow_pools(fighter: Fighter, options: Options) -> None:
    """B6: keep the machines true to pools that were written directly."""
    if "hp" in options and fighter.hp <= 0:
        fall(fighter, "collapse")
    elif "hp" in options and fighter.life == "dying":
        revive(fighter)
    if "sta" in options and fighter.sta == 0 and fighter.life != "dead":
        fall(fighter, "faint")


def _equip(fighter: Fighter, options: Options) -> None:
    carried = [
        _issue(fighter, _stock(fighter.scene, kind)) for kind in _each(options.get("weapons", ()))
    ]
    wanted = options.get("hands", [weapon.name for weapon in carried if weapon.hands][:1])
    for word in _each(wanted):
        kind = word if word in fighter.weapons else _stock(fighter.scene, word).kind
        spare = [w for w in fighter.weapons.values() if kind in (w.name, w.kind) and not w.hand]
        _draw(fighter, spare[0] if spare else _issue(fighter, _stock(fighter.scene, kind)))


def _each(words: list[str]) -> list[str]:
    """`dart*3` is three darts, and `none` is nothing."""
    each: list[str] = []
    for word in words:
        found = _SEVERAL.fullmatch(word)
        kind, count = (weapon_word(found[1]), int(found[2])) if found else (word, 1)
        _require_room(len(each) + count)
        each += [kind] * count * (kind != "none")
    return each


def _require_room(weapons: int) -> None:
    if weapons > limits.WEAPONS:
        raise Refused("limit", _("A sheet has at most {most} weapons.", most=limits.WEAPONS))


def _stock(scene: Scene, word: str) -> Weapon:
    weapons = scene.rules.weapons
    return weapons[pick(word, weapons, "no-weapon", _("The rules have no weapon '{name}'."))]


def _issue(fighter: Fighter, weapon: Weapon) -> Weapon:
    """Shooting weapons start loaded, with spare ammunition."""
    _require_room(len(fighter.weapons) + 1)
    if weapon.shots:
        load = {"loaded": weapon.shots, "ammo": fighter.scene.rules.sheet.ammo} | weapon.__dict__
        weapon = altered(weapon, **load, state="loaded" if load["loaded"] else "empty")
    return lay(fighter.scene, weapon, fighter)


def _draw(fighter: Fighter, weapon: Weapon) -> None:
    if can_take_in_hand(fighter, weapon):
        take_in_hand(fighter, weapon.name)
    elif weapon.hands and not weapon.broken:
        message = _(
            "{who} has too few hands free for the {what}.",
            who=fighter.name,
            what=terms(weapon.name),
        )
        raise Refused("hands-full", message)


@rule(table.Give)
def give(scene: Scene, command: Command) -> None:
    """B13: users add their own weapons."""
    fields = dict(command.options)
    fighter, word = scene[fields.pop("target")], fields.pop("weapon").replace(" ", "-")
    like, count, drawn = (
        fields.pop("like", None),
        fields.pop("count", 1),
        fields.pop("drawn", False),
    )
    is_new = word not in scene.rules.weapons and ("damage" in fields or fields.get("shield"))
    base = made_of(Weapon, {}) if is_new and not like else _stock(scene, like or word)
    kind = word if is_new or like else base.kind
    if "deals" in fields:
        fields["deals"] = ",".join(fields["deals"])[: limits.TEXT]
    weapon = altered(base, **fields, name=kind, kind=kind)
    if weapon.hands > HANDS:
        raise Refused("limit", _("A weapon needs at most {most} hands.", most=HANDS))
    if weapon.loaded > weapon.shots or (weapon.ammo and not weapon.shots):
        raise Refused("bad-weapon", _("That weapon can't hold so many shots."), _("Give shots=."))
    _require_room(len(fighter.weapons) + count)
    given = [_issue(fighter, weapon) for _each_one in range(count)]
    if drawn:
        _draw(fighter, given[0])
    for weapon in given:
        fighter.say("given", what=weapon.name)


@rule(table.Remove)
def remove(scene: Scene, command: Command) -> None:
    """B9, B11: their name and the reason are kept. If it was their turn, the next one starts."""
    fighter, reason = scene[command.options["target"]], command.options.get("reason")
    name = fighter.name
    fighter.say("removed-why" if reason else "removed", detail=reason)
    let_go(fighter)
    end_hold(fighter)
    disengage(fighter)
    for other in scene.everyone():
        if name in other.heeds or name in other.ignores:
            regard(scene[other.name], name, ignore=other.ignores_all)
    if scene.now.turn == name and not pass_turn(scene, leaving=name):
        scene.set("turn", None)
        budget.renew(scene, usable=False)
    scene.erase(fighter, ("combatants", name))
    scene.change(("removed", name), reason or "removed")
