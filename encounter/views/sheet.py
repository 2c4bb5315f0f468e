"""A combatant's whole sheet as plain text for the GM, with values written in command syntax."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from encounter.errors import Refused
from encounter.model.gear import HANDLING, ActiveEffect, Power, Weapon
from encounter.model.geometry import written
from encounter.model.lists import as_text, labelled
from encounter.model.sparse import stated
from encounter.model.state import KINDS, STATS, UNPLAYED, Combatant, State
from encounter.rules.engine.names import person_named
from encounter.views import status
from encounter.views.layout import first_few
from encounter.wording.language import _, capital, kind_name, term, weapon_name
from encounter.wording.spelling import did_you_mean, fold, shown

_MOST_NAMED, _BRIEF = 6, 400
_TOLD_OTHERWISE = (*HANDLING, "loaded", "ammo", "open_doses", "origin")


def whose_sheet(state: State, word: str) -> Combatant:
    here = state.combatants
    return here[person_named(word, here)]


def parts_of(
    one: Combatant,
    told: Callable[[Weapon | Power | ActiveEffect], str],
    named: status.Naming = weapon_name,
) -> dict[str, dict[str, str]]:
    """A sheet's weapons, powers, effects and notes, as heading -> name -> description."""
    topics = sorted(one.notes, key=lambda topic: topic != UNPLAYED)
    return {
        _("Weapons"): {status.weapon_text(it, named): told(it) for it in one.weapons.values()},
        _("Powers"): {named(name): told(it) for name, it in one.powers.items()},
        _("Effects"): {named(name): told(it) for name, it in one.effects.items()},
        _("Notes"): {term(topic): one.notes[topic] for topic in topics},
    }


def sheet(one: Combatant, about: str = "") -> str:
    """A combatant's sheet as text. `about` keeps only the parts whose names contain it."""
    parts = parts_of(one, _keys)
    lines = [line for title, rows in parts.items() for line in _section(title, rows, about)]
    if about and not lines:
        message = _("{who} has no '{name}'.", who=one.name, name=shown(about))
        names = [name for rows in parts.values() for name in rows]
        raise Refused("no-note", message, did_you_mean(about, names))
    return "\n".join([f"{one.name} ({one.side})", *(() if about else _numbers(one)), *lines])


def unplayed(state: State) -> list[str]:
    """Lines warning that a forecast ignores the traits which the GM has to apply by hand."""
    owners: dict[str, list[str]] = {}
    for one in state.combatants.values():
        if one.life != "dead" and (text := one.notes.get(UNPLAYED)):
            owners.setdefault(text, []).append(one.name)
    lines = [
        f"  {first_few(who, _MOST_NAMED)}. {shown(text, _BRIEF)}" for text, who in owners.items()
    ]
    return [_("The forecast may be off, since these are left to the GM:"), *lines] if lines else []


def _numbers(one: Combatant) -> Iterator[str]:
    pools = {"hp": f"{one.hp}/{one.max_hp}", "sta": f"{one.sta}/{one.max_sta}", **one.pools}
    derived = ("rec", "stun", "run", "rate", "threshold", "vigor", "shape")
    size = {"size": written(one.size)} if one.size_dm != Combatant().size_dm else {}
    yield _pairs(pools | {key: getattr(one, key) for key in derived if getattr(one, key)} | size)
    yield _pairs({stat: getattr(one, stat) for stat in STATS} | one.stats)
    lists = {
        _("State"): ", ".join([*status.conditions(one), *status.relations(one)]),
        term("point"): str(one.place or ""),
        term("hands"): ", ".join(status.ready_weapons(one)),
        term("skills"): _pairs({skill: level for skill, level in one.skills.items() if level}),
        term("armour"): _pairs(one.armour) if any(one.armour.values()) else "",
        **{term(table): ", ".join(map(kind_name, getattr(one, table))) for table in KINDS},
    }
    yield from (f"{capital(title)}: {text}" for title, text in lists.items() if text)


def _pairs(numbers: Mapping[str, object]) -> str:
    return ", ".join(f"{term(key)} {term(str(value))}" for key, value in numbers.items())


def _section(title: str, rows: Mapping[str, str], about: str) -> Iterable[str]:
    wanted = _loosely(about)
    lines = [
        f"  {name}: {text}" if text else f"  {name}"
        for name, text in rows.items()
        if wanted in _loosely(name)
    ]
    return [title, *lines] if lines else []


def _loosely(name: str) -> str:
    return fold(name).replace("-", " ")


def _keys(part: Weapon | Power | ActiveEffect) -> str:
    facts = stated(part)
    return " ".join(_key(key, it) for key, it in facts.items() if key not in _TOLD_OTHERWISE)


def _key(field: str, value: object) -> str:
    key = term(field.replace("_", "-"))
    if value is True:
        return key
    if field == "leaves":
        return f'{key}="{value}"'
    return f"{key}={as_text((term(word), label) for word, label in labelled(str(value)))}"
