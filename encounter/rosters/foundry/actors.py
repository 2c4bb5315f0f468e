"""An actor's sheet: stats, pools, skills and resistances, and what has no place here."""

import json
import re
from pathlib import PurePath
from typing import Any

from encounter import limits
from encounter.commands import Add
from encounter.model.state import STATS
from encounter.rosters.foundry.armour import armour_of
from encounter.rosters.foundry.nodes import Node
from encounter.rosters.foundry.reports import Report
from encounter.rosters.foundry.weapons import DAMAGE_TYPES, Arsenal, skill_named
from encounter.rosters.roster import Recruit, Roster, bad, left_out, located, too_many
from encounter.rulebook import Rules
from encounter.textfile import parsed
from encounter.wording.language import _
from encounter.wording.spelling import fold, shown

ITEMS = 5_000  # on one actor
_NAME_LENGTH = limits.NAME - 4  # with room for a number
_NOTHING = ("", "none", "-", "n/a")
_TRAITS = (
    *("immunities", "statusEffectImmunities", "susceptibilities", "regen", "regeneration"),
    *("resistantNonSilver", "resistantNonMeteorite", "critWounds", "dontAddAttr"),
)


def read(text: str, name: str, rules: Rules, rested: bool) -> Roster:
    """One actor, or a list of them."""
    document = Node(_parse(text, name))
    actors = document.members() if isinstance(document.value, list) else [document]
    if len(actors) > limits.COMBATANTS:
        raise bad(name, str(too_many()))
    return Roster.joined(_actor(actor, name, rules, rested) for actor in actors)


def _parse(text: str, name: str) -> object:
    return parsed(json.loads, text, name, _("{file} isn't valid JSON: {problem}"))


def _actor(actor: Node, file: str, rules: Rules, rested: bool) -> Roster:
    name = (actor["name"].text or shown(PurePath(file).stem))[:_NAME_LENGTH].strip()
    if not any(actor.system["stats"][stat] for stat in STATS):
        is_folder = actor["type"].text == "Actor"
        reason = _("It is a folder entry.") if is_folder else _("It isn't a Witcher actor.")
        return Roster((), (left_out(file, [name], reason),))
    report, items = Report(f"{file}, {name}"), actor["items"].members()
    if len(items) > ITEMS:
        raise bad(report.place, _("An actor has at most {most} items.", most=ITEMS))
    sheet = _stats(actor.system, report) | _pools(actor.system, report, rested)
    with located(report.place):
        add = Add(
            name,
            skills=_skills(actor, report) or None,
            armour=armour_of(actor, rules, report, rested) or None,
            resists=_resists(actor.system, report) or None,
            **sheet,
        )
        gear = Arsenal(actor, name, sheet.get("body", rules.sheet.stat), rules, report, rested)
        commands = gear.commands()
    _report_the_rest(actor, report)
    is_player = actor["type"].word == "character"
    recruit = Recruit(report.place, add, commands, is_player, may_share_name=True)
    return Roster((recruit,), report.lines())


def _full(score: Node, name: str, report: Report) -> int:
    """`value` is worked out as a sheet opens, and is 0 in an export: `max` is what was typed."""
    if not isinstance(score.value, dict):
        return report.number(score, name)
    keys = ("max", "unmodifiedMax", "current", "value")
    return next(filter(None, (report.number(score[key], name) for key in keys)), 0)


def _stats(system: Node, report: Report) -> dict[str, Any]:
    stats = {}
    for stat, score in system["stats"].entries():
        if stat in STATS:
            stats[stat] = max(_full(score, stat, report), 0)
        elif _full(score, stat, report) and stat != "toxicity":
            report.add(stat, _("A sheet has no such stats."))
        _report_modifiers(stat, score, report)
    return stats


def _pools(system: Node, report: Report, rested: bool) -> dict[str, Any]:
    """What is 0 here follows from the stats (B2)."""
    pools = {}
    for key in ("stun", "run", "rec"):
        score = system["derivedStats"][key] or system["coreStats"][key]
        if (full := _full(score, key, report)) > 0:
            pools[key] = full
    for key in ("hp", "sta"):
        score = system["derivedStats"][key]
        full, left = _full(score, key, report), (score["value"] or score["current"]).number
        if full > 0:
            pools[f"max_{key}"] = full
            pools[key] = left if 0 < left < full and not rested else full
        if full > 0 and left <= 0 and not rested:
            report.add(f"{key} {left}", _("They join with it full, so that they can fight."))
    return pools


def _skills(actor: Node, report: Report) -> dict[str, int]:
    groups = actor.system["skills"].members()
    found = [(name, skill) for group in groups for name, skill in group.entries()]
    found += [(i.name, i.system) for i in actor["items"].members() if i["type"].word == "skill"]
    skills = {}
    for name, skill in found:
        level = report.number(skill["value"] if isinstance(skill.value, dict) else skill, name)
        if level and skill_named(name) in ("", *STATS):
            report.add(name, _("A skill can't have that name."))
        elif level:
            skills[skill_named(name)] = level
        _report_modifiers(name, skill, report)
    return skills


def _report_modifiers(name: str, score: Node, report: Report) -> None:
    for modifier in score["modifiers"].members():
        if modifier["value"]:
            label = f"{modifier.name} ({name} {modifier['value'].text})"
            report.add(label, _("Add what matters as an effect."))


def _resists(system: Node, report: Report) -> list[str]:
    """Free text, such as `Slashing, Piercing and Bleeding`."""
    kinds = []
    for phrase in re.split(r"[,;&/]| and ", system["resistances"].text):
        word = phrase.strip(" .").lower().removesuffix(" damage")
        if word in DAMAGE_TYPES:
            kinds.append(word)
        elif word not in _NOTHING:
            report.add(phrase.strip(), _("Only types of damage can be resisted."))
    return list(dict.fromkeys(kinds))


def _report_the_rest(actor: Node, report: Report) -> None:
    for trait in _TRAITS:
        value = actor.system[trait]
        text = value.text or ", ".join(one.text for one in value.members() if one.text)
        if value and not (text and fold(text) in _NOTHING):
            report.leave_to_gm(f"{trait} ({text})" if text else trait)
    for kind, change in actor.system["damageTypeModification"].entries():
        if change["flat"] or change["multiplication"].text not in ("", "1"):
            report.leave_to_gm(f"damageTypeModification ({kind})")
    for effect in actor["effects"].members():
        if not effect["disabled"]:
            report.add(effect.name, _("Add what matters as an effect."))
    for item in actor["items"].members():
        if item["type"].word not in ("weapon", "armor", "skill"):
            report.add(item.name, _("They aren't weapons or armour."))
