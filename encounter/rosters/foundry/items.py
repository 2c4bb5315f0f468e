"""Sorting items, an actor's or loose ones, into weapons, armour, powers, notes and loot."""

import re
from collections import Counter

from encounter.rosters.foundry.armour import read_armour
from encounter.rosters.foundry.contents import Contents, Omission, Owner, Stack, Topic
from encounter.rosters.foundry.effects import is_for_use, read_standing
from encounter.rosters.foundry.loadout import Arms
from encounter.rosters.foundry.nodes import Node
from encounter.rosters.foundry.powers import read_consumable, read_magic
from encounter.rosters.foundry.properties import properties_of
from encounter.rosters.foundry.prose import is_about_fighting
from encounter.rosters.foundry.weapons import Arm, is_shield, shield_of
from encounter.rulebook import Rules

_MAGIC = ("spell", "hex", "ritual")
_LOOT = ("valuable", "component", "diagrams", "container", "mount", "mutagen", "enhancement")
_BACKGROUND = ("note", "race", "profession", "homeland")
_FOCUS = re.compile(r"\(Focus \(([0-9]{1,3})\)\)$", re.IGNORECASE)
KINDS = ("weapon", "armor", "alchemical", *_MAGIC, *_LOOT, *_BACKGROUND)


class Kit:
    """Items read together: a rune belongs to a sword, and armour comes in layers."""

    def __init__(self, items: list[Node], owner: Owner, rules: Rules, found: Contents) -> None:
        self.items, self.owner, self.rules, self.found = items, owner, rules, found
        self.by_id = {item["_id"].text: item for item in items if item["_id"]}
        self.arms: Arms = []
        self.ammunition: list[Stack] = []
        self.derived: Counter[str] = Counter()  # what their effects add to hp and the like

    def read(self, hide: Node, in_use: list[Node]) -> None:
        """Of weapons and armour, only those `in_use` are worn or lend their effects."""
        used = {id(item.value) for item in in_use}
        for item in self.items:
            is_gear = item["type"].word in ("weapon", "armor")
            is_active = id(item.value) in used if is_gear else not item.system["isStored"]
            standing = [e for e in item["effects"].members() if is_active and _is_standing(e)]
            for effect in standing:
                self.derived.update(read_standing(effect, self.owner, self.found))
            self._sort(item, is_active=is_active, has_effects=bool(standing))
        worn = [item for item in in_use if item["type"].word == "armor"]
        read_armour(hide, worn, self.owner, self.found)
        self.found.omissions = [one for one in self.found.omissions if not self._is_focus(one)]

    def _is_focus(self, omission: Omission) -> bool:
        """One that their sheet names too is already off the cost of their magic."""
        focus = _FOCUS.search(omission.what)
        return bool(focus and int(focus[1]) <= self.owner.focus)

    def _sort(self, item: Node, *, is_active: bool, has_effects: bool) -> None:
        kind, system, found = item["type"].word, item.system, self.found
        if kind == "weapon":
            self._read_weapon(item)
        elif is_shield(item):
            self.arms.append((item, shield_of(item, self.owner)))
        elif kind == "armor":
            if not is_active:
                found.omit(Topic.UNUSED, item.name)
        elif kind in _MAGIC:
            read_magic(item, self.owner, found)
        elif kind == "alchemical" or _does_something_when_used(item):
            read_consumable(item, self.owner, found)
        elif kind in _BACKGROUND:
            _read_background(item, found)
        elif kind in _LOOT:
            if not has_effects and not system["applied"]:
                found.omit(Topic.LOOT, item.name)
        elif kind != "skill":
            found.note(item.name, system["description"].prose, Topic.UNKNOWN)

    def _read_weapon(self, item: Node) -> None:
        system = item.system
        if system["isAmmo"]:
            quantity = max(self.found.number(system["quantity"], item.name), 0)
            self.ammunition.append(Stack(item.name, quantity, properties_of(item, self.found)))
            self.found.note(item.name, system["description"].prose)
            return
        ids = [one.text for one in system["enhancementItemIds"].members()]
        runes = [self.by_id[one] for one in ids if one in self.by_id]
        runes = runes or system["enhancementItems"].members()  # older exports hold copies
        if options := Arm(item, runes, self.owner, self.found).read(self.rules):
            self.arms.append((item, options))


def _is_standing(effect: Node) -> bool:
    return bool(effect["transfer"]) and not is_for_use(effect)


def _does_something_when_used(item: Node) -> bool:
    use = item.system["consumeProperties"]
    has_effect = any(map(is_for_use, item["effects"].members()))
    does = has_effect or any(use[key] for key in ("doesHeal", "effects", "removesEffects"))
    return bool(item.system["isConsumable"]) and does


def _read_background(item: Node, found: Contents) -> None:
    """A note, a race with its perks, or a profession with the skills that they have of it."""
    system = item.system
    if item["type"].word == "note":
        _read_ability(item.name, system["description"].prose, found)
    else:
        found.note(item.name, system["description"].prose, Topic.STAT)
    for key, perk in system.entries():
        if key.startswith("perk") and perk["name"]:
            _read_ability(perk.name, perk["description"].prose, found)
    paths = [path for key, path in system.entries() if key.startswith("skillPath")]
    for skill in (system["definingSkill"], *(one for path in paths for one in path.members())):
        if skill["level"]:
            name = f"{skill['skillName'].text} {skill['level'].number}"
            _read_ability(name, skill["definition"].prose, found)


def _read_ability(name: str, text: str, found: Contents) -> None:
    if Node(name).key.startswith("vulnerab"):
        found.note(name, text, Topic.TRAIT)
    else:
        found.note(name, text, Topic.ABILITY if is_about_fighting(text) else Topic.LORE)
