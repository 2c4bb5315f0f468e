"""An actor's weapons taken together: how many, what is in hand, and what has the ammunition."""

from typing import Any

from encounter import limits
from encounter.model.state import HANDS
from encounter.rosters.foundry.nodes import Node
from encounter.rosters.foundry.reports import Report
from encounter.wording.language import _

Fields = dict[str, Any]  # the options of a `give`
Arms = list[tuple[Node, Fields]]

_SHOT_FROM = {"arrow": "bow", "стрел": "bow", "bolt": "crossbow", "болт": "crossbow"}


def within_limit(arms: Arms, report: Report) -> Arms:
    room, kept = limits.WEAPONS, []
    for item, fields in arms:
        if (count := fields.get("count") or 1) <= room:
            room -= count
            kept.append((item, fields))
        else:
            report.add(item.name, _("A sheet has at most {most} weapons.", most=limits.WEAPONS))
    return kept


def share_out(stacks: list[Node], arms: Arms, report: Report, *, is_monster: bool) -> None:
    """Arrows go to bows and bolts to crossbows; what suits several is split among them."""
    shooters = [fields for _item, fields in arms if "shots" in fields and "ammo" not in fields]
    for stack in stacks:
        kinds = {kind for word, kind in _SHOT_FROM.items() if word in stack["name"].word}
        takers = [fields for fields in shooters if not kinds or fields.get("like") in kinds]
        total = max(report.number(stack.system["quantity"], stack.name), 0)
        if not takers:
            report.add(stack.name, _("They have nothing to shoot it from."))
        for at, fields in enumerate(takers if total else ()):
            share = total // len(takers) + (at < total % len(takers))
            fields["ammo"] = fields.get("ammo", 0) + share // (fields["count"] or 1)
    for fields in () if is_monster else shooters:  # a monster's quiver often goes unlisted
        fields.setdefault("ammo", 0)


def take_in_hand(arms: Arms, *, is_beast: bool) -> None:
    """The first equipped weapon, then a shield or a left-hand weapon if there is room.

    Exports often have everything equipped, or nothing. To a creature with claws, a weapon that
    isn't equipped is loot.
    """
    usable = [(i, fields) for i, fields in arms if fields["hands"] and fields["reliability"] != 0]
    if is_beast and any(not fields["hands"] for _item, fields in arms):
        usable = [(item, fields) for item, fields in usable if item.system["equipped"]]
    usable.sort(key=lambda arm: not arm[0].system["equipped"])
    first = [fields for _item, fields in usable if "shield" not in fields][:1]
    equipped = [(item, fields) for item, fields in usable if item.system["equipped"]]
    shields = [fields for _item, fields in equipped if "shield" in fields]
    left = [fields for item, fields in equipped if item.system["hands"].word == "left"]
    free = HANDS
    for fields in (*first, *shields[:1], *left):
        if fields["hands"] <= free and "drawn" not in fields:
            fields["drawn"] = True
            free -= fields["hands"]
