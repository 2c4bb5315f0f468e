"""Taking one combatant's sheet out of a fight: for another fight, or as a roster to keep."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomli_w

from encounter.errors import Refused
from encounter.fight import Encounter
from encounter.rosters import load_roster
from encounter.rosters.roster import Recruit
from encounter.rulebook import Rules
from encounter.wording.language import _, term
from encounter.wording.spelling import shown

_OF_ONE_FIGHT = ("hp", "sta", "hidden")
_TABLES = ("armour", "skills")


def recruits_from(
    fight: Encounter, names: Iterable[str], rules: Rules, *, fresh: bool
) -> list[Recruit]:
    """Each as they were when last alive and there or, if `fresh`, healed and refitted."""
    steps = {name: _last_step_with(fight, name) for name in names}
    found: dict[str, Recruit] = {}
    with TemporaryDirectory() as folder:
        for step in set(steps.values()):
            with fight.copy(step) as then:
                then.save(log := Path(folder, f"{step}.msgpack"))
            recruits = load_roster(log, rules, rested=fresh).recruits
            found |= {it.name: it for it in recruits if steps.get(it.name) == step}
    return [found[name] for name in steps]


def _last_step_with(fight: Encounter, name: str) -> int:
    for step in range(fight.state.step, 0, -1):
        one = fight.at(step).combatants.get(name)
        if one and one.life != "dead":
            return step
    raise Refused("unknown-name", _("No one here is called '{name}'.", name=shown(name)))


def as_toml(recruit: Recruit, name: str) -> str:
    """A roster of one, which the GM can edit."""
    options = {**recruit.add.options, "name": name}
    sheet: dict[str, Any] = {
        key: dict(value) if key in _TABLES else value
        for key, value in options.items()
        if key not in _OF_ONE_FIGHT
    }
    sheet["hands"] = "none"  # each weapon says whether it is drawn
    for command in recruit.gear:
        if command.verb != "give":
            raise Refused(
                "not-for-this-verb",
                _("A saved sheet can't hold '{verb}'.", verb=term(command.verb)),
            )
        fields = {key: value for key, value in command.options.items() if key != "target"}
        sheet.setdefault("weapons", []).append({"name": fields.pop("weapon"), **fields})
    return tomli_w.dumps({"combatant": [sheet]})
