"""An actor's armour at each location: their hide, and the layers that they wear over it."""

from itertools import pairwise

from encounter.rosters.foundry.nodes import Node
from encounter.rosters.foundry.reports import Report
from encounter.rosters.foundry.weapons import DAMAGE_TYPES, is_shield
from encounter.rulebook import Rules
from encounter.wording.language import _

# location -> (its name on an item, the actor's own field for it)
_LOCATIONS = {
    "head": ("head", "armorHead"),
    "torso": ("torso", "armorUpper"),
    "right-arm": ("rightArm", "armorUpper"),
    "left-arm": ("leftArm", "armorUpper"),
    "right-leg": ("rightLeg", "armorLower"),
    "left-leg": ("leftLeg", "armorLower"),
}
# An item keeps its numbers for parts that its own `location` doesn't cover.
_COVERS = {"head": "armorHead", "torso": "armorUpper", "leg": "armorLower"}
_LAYER_BONUS = ((5, 5), (9, 4), (15, 3), (20, 2))  # (a gap of at most, adds)


def armour_of(actor: Node, rules: Rules, report: Report, rested: bool) -> dict[str, int]:
    worn, armour = _worn(actor, report), {}
    for location, (part, own) in _LOCATIONS.items():
        points = max(report.number(actor.system[own], own), 0)
        layers = []
        for item in worn:
            if _COVERS.get(item.system["location"].word, own) != own:
                continue
            stopping = _stopping(item, part, report, rested)
            if item.system["type"].word == "natural":
                points += stopping
            elif stopping:
                layers.append(stopping)
        points += _layered(layers)
        if points and location in rules.locations:
            armour[location] = points
        elif points:
            report.add(location, _("These rules have no such locations."))
    if actor.system["armorTailWing"]:
        report.add("armorTailWing", _("These rules have no such locations."))
    return armour


def _worn(actor: Node, report: Report) -> list[Node]:
    """A monster with no other protection wears what it has, ticked as equipped or not."""
    items = [i for i in actor["items"].members() if i["type"].word == "armor" and not is_shield(i)]
    worn = [item for item in items if item.system["equipped"]]
    has_hide = any(actor.system[own] for own in _COVERS.values())
    if not worn and not has_hide and actor["type"].word != "character":
        worn = [item for item in items if not item.system["isStored"]]
    for item in items:
        system = item.system
        if item not in worn:
            report.add(item.name, _("It isn't being worn."))
            continue
        extras = [kind for kind in DAMAGE_TYPES if system[kind] or system["resistance"][kind]]
        extras += ["encumb"] * bool(system["encumb"])
        extras += [effect.name for effect in system["effects"].members() if effect["name"]]
        if extras:
            label = f"{', '.join(extras)} ({item.name})"
            report.add(label, _("Armour here only stops damage."))
    return worn


def _stopping(item: Node, part: str, report: Report, rested: bool) -> int:
    system = item.system
    now, full = system[f"{part}Stopping"], system[f"{part}MaxStopping"]
    if system[part]["maxStoppingPower"] or system[part]["stoppingPower"]:
        now, full = system[part]["stoppingPower"], system[part]["maxStoppingPower"]
    return max(report.number(now, item.name), full.number if rested else 0, 0)


def _layered(layers: list[int]) -> int:
    """The best layer counts in full; each one under it adds more the closer the two are."""
    ranked = sorted(layers, reverse=True)
    bonuses = (
        next((bonus for gap, bonus in _LAYER_BONUS if over - under <= gap), 0)
        for over, under in pairwise(ranked)
    )
    return sum(ranked[:1]) + sum(bonuses)
