"""An actor's weapons taken together: how many, what is in hand, and what has the ammunition."""

from encounter import limits
from encounter.model.state import HANDS
from encounter.rosters.foundry.contents import Contents, Options, Topic
from encounter.rosters.foundry.nodes import Node

Arms = list[tuple[Node, Options]]  # each item, with the options of its `give`

_SHOT_FROM = {"arrow": "bow", "стрел": "bow", "bolt": "crossbow", "болт": "crossbow"}


def within_limit(arms: Arms, found: Contents) -> Arms:
    room, kept = limits.WEAPONS, []
    for item, options in arms:
        if (count := options.get("count") or 1) <= room:
            room -= count
            kept.append((item, options))
        else:
            found.omit(Topic.SURPLUS, item.name)
    return kept


def share_out(stacks: list[Node], arms: Arms, found: Contents, *, is_counted: bool) -> None:
    """Arrows go to bows and bolts to crossbows; what suits several is split among them.

    Unless it `is_counted`, a weapon with none listed has the rules' usual supply.
    """
    shooters = [options for _item, options in arms if "shots" in options and "ammo" not in options]
    for stack in stacks:
        kinds = {kind for word, kind in _SHOT_FROM.items() if word in stack["name"].word}
        takers = [options for options in shooters if not kinds or options.get("like") in kinds]
        total = max(found.number(stack.system["quantity"], stack.name), 0)
        if not takers:
            found.omit(Topic.UNUSED, stack.name)
        for at, options in enumerate(takers if total else ()):
            share = total // len(takers) + (at < total % len(takers))
            options["ammo"] = options.get("ammo", 0) + share // (options["count"] or 1)
    for options in shooters if is_counted else ():
        options.setdefault("ammo", 0)


def take_in_hand(arms: Arms, *, is_beast: bool) -> None:
    """The first equipped weapon, then a shield or a left-hand weapon if there is room.

    Exports often have everything equipped, or nothing. To a creature with claws, a weapon that
    isn't equipped is loot.
    """
    usable = [
        (i, options) for i, options in arms if options["hands"] and options["reliability"] != 0
    ]
    if is_beast and any(not options["hands"] for _item, options in arms):
        usable = [(item, options) for item, options in usable if item.is_equipped]
    usable.sort(key=lambda arm: not arm[0].is_equipped)
    first = [options for _item, options in usable if "shield" not in options][:1]
    equipped = [(item, options) for item, options in usable if item.is_equipped]
    shields = [options for _item, options in equipped if "shield" in options]
    left = [options for item, options in equipped if item.system["hands"].word == "left"]
    free = HANDS
    for options in (*first, *shields[:1], *left):
        if options["hands"] <= free and "drawn" not in options:
            options["drawn"] = True
            free -= options["hands"]
