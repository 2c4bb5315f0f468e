"""Foundry's active effects, which are lists of changes to a sheet's fields, as effects."""

import re
from collections import Counter

from encounter.rosters.foundry.contents import Contents, Options, Owner, Part, Topic
from encounter.rosters.foundry.nodes import Node
from encounter.rosters.foundry.traits import read_multiplier
from encounter.rosters.foundry.vocabulary import STATS, in_words, skill_named, status_of, tag_of

OIL = 5  # more damage
HEALING = 3  # hit points a turn, from Foundry's status of that name
_ADD, _OVERRIDE = 2, 5  # modes of a change
_ON_USE = ("applySelf", "applyOnTarget", "applyOnHit", "applyOnDamage")
_STAT = re.compile(rf"stats\.({'|'.join(STATS)})\.(\w+)")
_SKILL = re.compile(rf"(?:skills\.)?(?:{'|'.join(STATS)})\.(\w+)\.(?:activeEffectModifiers|value)")
_DERIVED = re.compile(r"(?:derived|core)Stats\.(hp|sta|stun|run|rec)\.(?:totalModifiers|max)")
_MULTIPLIER = re.compile(r"damageTypeModification\.(\w+)\.multiplication")
_PEACEFUL = re.compile(r"reputation\.|\w+\.(?:enc|leap|toxicity|resolve|focus)\.|$")
_SUMS = {
    "addMeleeBonus": "bonus",
    "attackStats.meleeBonus": "bonus",
    "derivedStats.hp.value": "heal",
}
# These statuses come with changes of their own, for which the rules' conditions stand.
_SCORED = ("bleeding", "poisoned", "burning", "frozen", "blinded", "prone", "staggered")


def is_for_use(effect: Node) -> bool:
    """Does it wait until its item is cast, drunk or lands a blow?"""
    is_coating = effect["type"].text == "temporaryItemImprovement"
    return is_coating or any(effect.system[key] for key in _ON_USE)


def read_standing(effect: Node, owner: Owner, found: Contents) -> Counter[str]:
    """One that is simply on them. It gives what it adds to their hp, sta, stun, run and rec."""
    if effect["disabled"]:  # such as flight, which the GM switches on
        options = options_of(effect, owner, found)
        power = {"targets": "self", "takes": "free", "leaves": options}
        found.note(effect.name, effect["description"].prose)
        found.powers.append(Part(effect.name, power))
        return Counter()
    derived: Counter[str] = Counter()
    others = []
    for change in effect["changes"].members():
        field, value, mode = _field(change), change["value"], change["mode"].number
        if (stat := _DERIVED.fullmatch(field)) and mode == _ADD:
            derived[stat[1]] += found.number(value, effect.name)
        elif kind := _MULTIPLIER.fullmatch(field):
            read_multiplier(kind[1], value.amount + (mode == _ADD), found)
        else:
            others.append(change)
    options = options_of(effect, owner, found, others)
    if options:
        is_passing = "rounds" in options or "like" in options
        options |= {} if is_passing else {"lasting": True}
        add_effect(effect.name, options, found)
        found.note(effect.name, effect["description"].prose)
    elif not effect["changes"]:
        found.note(effect.name, effect["description"].prose, Topic.ABILITY)
    return derived


def add_effect(name: str, options: Options, found: Contents) -> None:
    """Foundry lets effects share a name. Here they are one, and their changes add up."""
    same = next((effect.options for effect in found.effects if effect.name == name), None)
    if same is None:
        found.effects.append(Part(name, options))
        return
    for key, value in options.items():
        if key in ("stats", "skills"):
            for score, amount in value.items():
                _add_to(same, key, score, amount)
        else:
            same[key] = same.get(key, 0) + value if key in _SUMS.values() else value


def options_of(
    effect: Node, owner: Owner, found: Contents, changes: list[Node] | None = None
) -> Options:
    """Its changes, or only those given, as the keys of `effect`."""
    options: Options = {}
    statuses = [status for one in effect["statuses"].members() if (status := status_of(one))]
    if statuses[:1] == ["healing"]:
        options["heal"] = HEALING
    elif statuses:
        options["like"] = statuses[0]
    for status in statuses[1:]:
        found.note(f"{effect.name} ({status})", "", Topic.EFFECT)
    if options.get("like") not in _SCORED:
        for change in effect["changes"].members() if changes is None else changes:
            if not _read_change(change, owner, options):
                label = f"{effect.name} ({in_words(_field(change))} {_amount(change)})"
                is_peaceful = _PEACEFUL.match(_field(change))
                found.note(label, "", Topic.STAT if is_peaceful else Topic.EFFECT)
    if options and (rounds := effect["duration"]["rounds"].number) > 0:
        options["rounds"] = rounds
    return options


def _amount(change: Node) -> str:
    value = change["value"]
    return f"{value.amount:+g}" if value.amount and change["mode"].number == _ADD else value.text


def _field(change: Node) -> str:
    return change["key"].text.removeprefix("system.").removeprefix("data.")


def _read_change(change: Node, owner: Owner, options: Options) -> bool:
    field, value, mode = _field(change), change["value"], change["mode"].number
    if field == "damageProperties.oilEffect" and value.key:
        options["bane"] = {tag_of(value): OIL}
        return True
    if value.is_unreadable or mode not in (_ADD, _OVERRIDE):
        return False
    if stat := _STAT.fullmatch(field):
        replaces = mode == _OVERRIDE and stat[2] != "totalModifiers"
        before = owner.stats.get(stat[1], 0) if replaces else 0
        _add_to(options, "stats", stat[1], value.number - before)
    elif (skill := _SKILL.fullmatch(field)) and mode == _ADD:
        _add_to(options, "skills", skill_named(skill[1]), value.number)
    elif field in _SUMS and mode == _ADD:
        options[_SUMS[field]] = options.get(_SUMS[field], 0) + value.number
    else:
        return False
    return True


def _add_to(options: Options, key: str, name: str, amount: int) -> None:
    table = options.setdefault(key, {})
    table[name] = table.get(name, 0) + amount
