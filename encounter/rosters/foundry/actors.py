"""An actor's sheet: stats, pools and skills as Foundry works them out, and all that they carry."""

import math
from collections import Counter

from encounter.model import state
from encounter.rosters.foundry.armour import worn_by
from encounter.rosters.foundry.contents import Contents, Owner, Part, Topic
from encounter.rosters.foundry.effects import add_effect, read_standing
from encounter.rosters.foundry.items import Kit
from encounter.rosters.foundry.loadout import share_out, take_in_hand, within_limit
from encounter.rosters.foundry.nodes import Node
from encounter.rosters.foundry.traits import read_traits
from encounter.rosters.foundry.vocabulary import STATS, skill_named, subject_of
from encounter.rulebook import Rules
from encounter.wording.agreement import GENDERS

_DERIVED = ("hp", "sta", "stun", "run", "rec")
_HEALTH, _BEST_STUN, _RUN = 5, 10, 3  # Foundry's own, whatever the fight's rules say
_CARRIES, _OVERLOAD_STEP = 10, 5  # kilograms for each point of body, and of penalty


def contents_of(actor: Node, rules: Rules, rested: bool) -> Contents:
    found, system, items = Contents(), actor.system, actor["items"].members()
    owner = _owner(actor, found, rested)
    found.sheet |= {stat: owner.stats[stat] for stat in STATS if stat in state.STATS}
    found.sheet["stats"] = {stat: owner.stats[stat] for stat in STATS if stat not in state.STATS}
    found.sheet["pools"] = {key: owner.stats[key] for key in ("luck", "vigor") if owner.stats[key]}
    if system["gender"].word in GENDERS:
        found.sheet["gender"] = system["gender"].word
    _read_skills(actor, found)
    read_traits(actor, found)
    kit = Kit(items, owner, rules, found)
    wielded = [item for item in items if item["type"].word == "weapon" and item.is_equipped]
    kit.read(system, [*wielded, *worn_by(actor, owner)])
    arms = within_limit(sorted(kit.arms, key=lambda arm: "shield" in arm[1]), found)
    take_in_hand(arms, is_beast=owner.is_beast)
    found.weapons = [Part(item.name, options) for item, options in arms]
    # A monster's quiver often goes unlisted.
    share_out(kit.ammunition, found.weapons, found, is_counted=not owner.is_monster)
    for effect in actor["effects"].members():
        kit.derived.update(read_standing(effect, owner, found))
    _read_derived(system, kit.derived, found, rested)
    if owner.is_monster:  # its nature is for the players to find out
        for part in found.effects:
            part.options["secret"] = part.options.get("lasting")
    else:  # what a monster lists is its loot, and not its load
        _read_overload(items, owner, found)
    return found


def typed_score(score: Node) -> Node:
    """What was typed on the sheet. Once there is an `unmodifiedMax`, `max` is left to go stale."""
    return (score["unmodifiedMax"] or score["max"]) if isinstance(score.value, dict) else score


def _owner(actor: Node, found: Contents, rested: bool) -> Owner:
    system, is_monster = actor.system, actor["type"].word != "character"
    scores = {stat: system["stats"][stat] for stat in (*STATS, "luck")}
    scores["vigor"] = system["derivedStats"]["vigor"] or system["vigor"]
    stats = {stat: max(found.number(typed_score(one), stat), 0) for stat, one in scores.items()}
    stats["vigor"] = stats["vigor"] or max(scores["vigor"]["value"].number, 0)
    notes = [item for item in actor["items"].members() if item["type"].word == "note"]
    return Owner(
        stats,
        is_monster,
        is_beast=is_monster and system["category"].word not in ("", "humanoid"),
        has_body_bonus=not is_monster or bool(system["addMeleeBonus"]),
        is_rested=rested,
        focus=max(0, *(system[f"focus{number}"]["value"].number for number in (1, 2, 3, 4))),
        lore={subject_of(note.name): note.system["description"].prose for note in notes},
    )


def _read_skills(actor: Node, found: Contents) -> None:
    """Their levels, and an effect for each name among the modifiers typed on skills and stats."""
    groups, items = actor.system["skills"].members(), actor["items"].members()
    skills = [(name, skill) for group in groups for name, skill in group.entries()]
    skills += [(item.name, item.system) for item in items if item["type"].word == "skill"]
    scores = [("stats", stat, actor.system["stats"][stat]) for stat in STATS]
    for name, skill in skills:
        level = found.number(skill["value"] if isinstance(skill.value, dict) else skill, name)
        if skill_named(name) not in ("", *STATS):
            scores.append(("skills", skill_named(name), skill))
            if level:
                found.sheet.setdefault("skills", {})[skill_named(name)] = level
        elif level:
            found.omit(Topic.UNREADABLE, name)
    for key, name, score in scores:
        for modifier in score["modifiers"].members():
            if amount := found.number(modifier["value"], modifier.name):
                add_effect(modifier.name, {key: {name: amount}, "lasting": True}, found)


def _read_derived(system: Node, added: Counter[str], found: Contents, rested: bool) -> None:
    """They follow from the stats whatever the file says, but for a `customStat` hp and sta."""
    health = _HEALTH * ((_with_effects("body", found) + _with_effects("will", found)) // 2)
    physique = (found.sheet["body"] + found.sheet["will"]) // 2
    usual = {"hp": health, "sta": health, "rec": physique}
    usual |= {"stun": max(min(physique, _BEST_STUN), 1), "run": _RUN * found.sheet["spd"]}
    # The older system keeps what the stats would give in `unmodifiedMax`, and edits in `max`.
    is_current = any("unmodifiedMax" in score for score in system["stats"].members())
    for key in _DERIVED:
        score = system["derivedStats"][key] or system["coreStats"][key]
        full = usual[key]
        if key in ("hp", "sta") and system["customStat"]:
            full = found.number(typed_score(score) if is_current else score["max"], key) or full
        full += added[key] + sum(one["value"].number for one in score["modifiers"].members())
        if key not in ("hp", "sta"):
            found.sheet[key] = max(full, 0)
            continue
        full, left = max(full, 1), score["value"] or score["current"]
        found.sheet[f"max_{key}"] = full
        found.sheet[key] = left.number if 0 < left.number < full and not rested else full
        if typed_score(score) and left.number <= 0 and not rested:
            found.omit(Topic.SPENT, f"{key} {left.number}")
    if found.sheet["max_hp"] != _HEALTH * physique:  # else it is the rules' own fifth
        found.sheet["threshold"] = physique


def _with_effects(stat: str, found: Contents) -> int:
    changes = (effect.options.get("stats", {}).get(stat, 0) for effect in found.effects)
    return max(int(found.sheet[stat] + sum(changes)), 0)


def _read_overload(items: list[Node], owner: Owner, found: Contents) -> None:
    carried = [
        item.system
        for item in items
        if item.system["isCarried"].value is not False and not item.system["isStored"]
    ]
    weight = math.ceil(sum(one["weight"].amount * one["quantity"].amount for one in carried))
    penalty = math.ceil((weight - _CARRIES * owner.stats["body"]) / _OVERLOAD_STEP)
    if penalty > 0:
        options = {"stats": dict.fromkeys(("ref", "dex", "spd"), -penalty), "lasting": True}
        found.effects.append(Part("overloaded", options))
