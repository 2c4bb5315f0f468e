"""Reading a past fight's survivors as a roster, either as it left them or rested."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import attrs

from encounter.commands import Add, Command, Describe, Effect, Give, Teach
from encounter.errors import DamagedLog, UnreadableFile
from encounter.facade import Encounter
from encounter.model.frozen import FrozenMap
from encounter.model.gear import Weapon
from encounter.model.sparse import Sparse, stated
from encounter.model.state import HANDS, Combatant
from encounter.rosters.resting import Issue, as_rested
from encounter.rosters.roster import Recruit, Roster, left_out, located
from encounter.rulebook import Rules
from encounter.views.players.carrying import knowledge_of, marked
from encounter.wording.language import _, term

_DECIDED = {"name", "armour", "weapons", "hands", "initiative", "powers", "effects"}
_SHEET = [
    field.name
    for field in attrs.fields(Combatant)
    if field.name.replace("_", "-") in Add.keys.keys() - _DECIDED
]
_DESIGN = [
    field.name for field in attrs.fields(Weapon) if field.name.replace("_", "-") in Give.keys
]
_LOAD = ("loaded", "ammo")


def read(data: bytes, name: str, rules: Rules, rested: bool) -> Roster:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "roster")
        path.write_bytes(data)
        try:
            return load(path, name, rules, rested)
        except UnreadableFile as error:
            raise UnreadableFile(str(error).replace(str(path), name)) from None


def load(path: Path, name: str, rules: Rules, rested: bool) -> Roster:
    try:
        with Encounter.open(path) as fight:
            return roster_of(fight, name, rules, rested)
    except DamagedLog as error:  # add the name of the earlier fight's log to the error
        raise DamagedLog(f"{error.problem} ({name})", error.record, error.offset) from None


def roster_of(fight: Encounter, name: str, rules: Rules, rested: bool) -> Roster:
    state, old_rules = fight.state, fight.rules
    living = [one for one in state.combatants.values() if one.life != "dead"]
    fitted = [_fitted(one, rules) for one in living]
    lost = {
        word
        for one, fit in zip(living, fitted, strict=True)
        for word in _built_of(one) - _built_of(fit)
    }
    passed_over = {
        _("They are dead."): [one.name for one in state.combatants.values() if one.life == "dead"],
        _("They had left the fight."): list(state.removed),
        _("These were to end with someone's turn."): [
            it.name for one in living for it in one.effects.values() if it.until and not it.lasting
        ],
        _("These were left on the ground."): [] if rested else list(state.ground),
        _("These rules have no such locations, shapes or stats."): sorted(lost),
    }
    kept = knowledge_of(fight).kept
    sheets = as_rested(fitted, Issue(fight.events())) if rested else fitted
    recruits = [_recruit(marked(one, kept), name, old_rules, rules) for one in sheets]
    skipped = [left_out(name, names, why) for why, names in passed_over.items() if names]
    message = _("{file}: their numbers are for the {old} rules, and are kept under the {new} ones.")
    remark = message.format(file=name, old=term(old_rules.name), new=term(rules.name))
    remarks = [remark] * (old_rules.name != rules.name)
    return Roster(tuple(recruits), tuple(skipped), tuple(remarks))


def _fitted(one: Combatant, rules: Rules) -> Combatant:
    """A combatant without the stats, shape and armour that these rules have no place for."""
    shape = one.shape if one.shape in rules.shapes else None
    places = rules.locations_of(shape)
    return attrs.evolve(
        one,
        shape=shape,
        stats=FrozenMap(it for it in one.stats.items() if it[0] in rules.stats),
        armour=FrozenMap(it for it in one.armour.items() if it[0] in places),
        natural=FrozenMap(it for it in one.natural.items() if it[0] in places),
        worn=FrozenMap(it for it in one.worn.items() if it[0] in places),
    )


def _built_of(one: Combatant) -> set[str]:
    armoured = (place for place, points in one.armour.items() if points)
    return {*armoured, *one.stats, *filter(None, [one.shape])}


def _recruit(one: Combatant, file: str, old_rules: Rules, rules: Rules) -> Recruit:
    place = f"{file}, {one.name}"
    armour = {at: points for at, points in one.armour.items() if points}
    with located(place):
        sheet = {key: _as_option(getattr(one, key)) for key in _SHEET}
        if one.dice == "rolled":
            del sheet["dice"]
        sheet["size"] = None if one.size_dm == Combatant().size_dm else one.size
        add = Add(one.name, armour=armour or None, **sheet)
        notes = (Describe(one.name, topic, text) for topic, text in one.notes.items())
        gear = (*_weapons(one, old_rules, rules), *_powers(one), *_effects(one), *notes)
        return Recruit(place, add, gear)


def _as_option(value: object) -> Any:
    if isinstance(value, Mapping):  # a sheet keeps a set as a table of `True`
        is_set = all(flag is True for flag in value.values())
        return (list(value) if is_set else dict(value)) or None
    return None if value is False or value in ((), "") else value


def _weapons(one: Combatant, old_rules: Rules, rules: Rules) -> Iterator[Command]:
    """Commands that give a combatant's weapons. A stock weapon takes the new rules' numbers."""
    free = HANDS
    others = sorted((w for w in one.weapons.values() if not w.hand), key=lambda w: w.rank)
    for weapon in [*one.in_hand, *others]:
        stock = old_rules.weapons.get(weapon.kind) if weapon.kind in rules.weapons else None
        plain = stock or Weapon(damage="")
        fields = {
            key: getattr(weapon, key)
            for key in _DESIGN
            if getattr(weapon, key) != getattr(plain, key) or (weapon.shots and key in _LOAD)
        }
        drawn = bool(weapon.hand) and weapon.hands <= free
        free -= weapon.hands * drawn
        yield Give(one.name, weapon.kind, drawn=drawn or None, **fields)


def _effects(one: Combatant) -> Iterable[Command]:
    """Commands that restore a combatant's effects, except cover and any that end with a turn."""
    for effect in one.effects.values():
        is_local = effect.until or (effect.name == "cover" and effect.cover)
        if effect.rounds != 0 and (effect.lasting or not is_local):
            terms = _stated(effect, "by", "until", "open_doses", "origin")
            terms = terms or {"attack": 0}  # with no options, `effect` would copy a condition
            yield Effect(one.name, effect.name, force=effect.name in one.immune, **terms)


def _powers(one: Combatant) -> Iterable[Command]:
    for power in one.powers.values():
        # With no options, `teach` would copy the rules' power of this name, so always pass one.
        terms: dict[str, Any] = {"takes": power.takes, **_stated(power)}
        yield Teach(one.name, power.name, **terms)


def _stated(record: Sparse, *left_out: str) -> dict[str, Any]:
    return {key: it for key, it in stated(record).items() if key not in ("name", *left_out)}
