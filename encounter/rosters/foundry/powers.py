"""Spells, signs, potions, oils, bombs and a monster's special attacks, as powers."""

import re
from collections.abc import Iterator
from math import ceil

from encounter.rosters.foundry.areas import furthest, range_and_area
from encounter.rosters.foundry.changes import is_for_use
from encounter.rosters.foundry.contents import Contents, Options, Owner, Possession, Topic, spelt
from encounter.rosters.foundry.effects import HEALING, options_of
from encounter.rosters.foundry.nodes import Node
from encounter.rosters.foundry.properties import ALWAYS, as_fire, properties_of
from encounter.rosters.foundry.prose import FIELDS, OF_THE_MAP, Prose
from encounter.rosters.foundry.vocabulary import (
    NOTHING,
    defences_of,
    dice_of,
    extent_of,
    our_condition,
    our_skill,
    status_of,
    subject_of,
)
from encounter.rulebook import Rules
from encounter.wording.language import _

MOST_ON_A_SIGN = 7  # the most stamina that can be spent on one witcher sign
_CASTING = {"hex": "hexweave", "hexes": "hexweave", "ritual": "ritcraft", "rituals": "ritcraft"}
_ROUNDS = re.compile(r"([0-9][-+0-9d/]*) ?(?:round|раунд)")
_WITH_STA = re.compile(r"\b(?:sta|вын)\b")  # text that depends on stamina, as `2 STA a round`
_OUTLASTS = re.compile(
    r"^$|n/a|immediate|permanent|put out|[0-9]{2} min|hour|day|week|month|year|мгновен|час"
)
_THROWN = re.compile(r"\bthrow[^.]{0,80}\bbody ?[x×]")
_ANTIDOTE = re.compile(r"neutrali[sz]es (?:any |all )?poisons?")
_PER_POINT = re.compile(r" ?/ ?sta$")
# Older exports give a spell's defences only as text. Each word -> our defences.
_DEFENCE_WORDS = {
    "dodge": ["dodge", "reposition"],
    "reposition": ["reposition"],
    "block": ["block"],
    "resist magic": ["resistmagic"],
}
_ZERO_COUNTS = ("stun", "difficulty")
_OF_A_WEAPON = ("reach", "reload")
_HARMS = ("damage", "inflicts", "stun")
_DOES = (*_HARMS, "healing", "cures")
_TOLD = ("range", "duration", "time", "defence", "preparationTime", "stopping")


def read_magic(item: Node, owner: Owner, found: Contents) -> None:
    system = item.system
    reach = extent_of(system["range"], owner.stats["body"])
    is_area = reach.is_area or system["createTemplate"]
    on_self = system["range"].key == "self" and not system["causeDamages"]
    skill = _CASTING.get(item["type"].word) or _CASTING.get(system["class"].word)
    options: Options = {
        "skill": skill or our_skill(system["spellAttackSkill"].text) or "spellcast",
        "against": _defences(system),
        "targets": "self" if on_self else "any" if is_area else None,
        "cost": _cost(item, owner, found),
    }
    options |= range_and_area(item, owner.stats["body"])
    old, new = system["dificultyCheck"], system["difficultyCheck"]
    difficulty = (new or old).number
    # A spell with no defence and no difficulty gets 0, so that only a fumble fails.
    if difficulty or not options["against"]:
        options["difficulty"] = difficulty
    options |= properties_of(item, found)
    own = _statuses(system["selfEffects"])
    if on_self:  # a spell cast on oneself inflicts its conditions on attackers, not its caster
        others = {name: it for name, it in options.pop("inflicts", {}).items() if name not in own}
        _add_aside(item, others, "any", found)
    else:
        _add_aside(item, own, "self", found)
    if system["causeDamages"] and (damage := _amount(item, "damage", found)):
        options |= {"damage": damage, "deals": [system["damageType"].key or "elemental"]}
    elif system["damage"] and not system["causeDamages"]:
        found.omit(Topic.MAGIC, f"{item.name} ({system['damage'].text})")
    leaves: Options = {}
    if system["createsShield"] and (shield := _amount(item, "shield", found)):
        if shield.isdigit():
            leaves["absorb"] = int(shield)
        else:
            found.omit(Topic.MAGIC, f"{item.name} (shield {shield})")
    if system["doesHeal"]:
        options["healing"] = _amount(item, "heal", found)
    is_scaled = leaves or options.get("damage") or options.get("healing")
    options["per_point"] = bool(system["staminaIsVar"] and is_scaled and not _buys_time(item))
    inflicts = _statuses(system["onCastEffects"]) | (own if on_self else {})
    options["inflicts"] = options.get("inflicts", {}) | inflicts
    if system["staminaIsVar"] and (prose := Prose(item)).chances_rise:
        options["inflicts"] |= prose.chances()
        options["chance_per_point"] = bool(prose.chances())
    if system["defence"].key in ("none", "na") and not any(map(options.get, _HARMS)):
        # Ignore the default defences ticked on a harmless spell, or it would need a target.
        options |= {"against": [], "difficulty": difficulty}
    add_power(item, options, owner, found, Topic.MAGIC, leaves)


def _buys_time(item: Node) -> bool:
    """Whether spending more on a spell adds only to its duration or its range."""
    system = item.system
    per_point = {key for key, value in system.entries() if _PER_POINT.search(value.word)}
    return bool(per_point) and per_point <= {"duration", "range"} and not Prose(item).is_per_point


def _add_aside(item: Node, inflicts: dict[str, int], targets: str, found: Contents) -> None:
    """Add a second power, costing no action, for conditions that a spell puts on non-targets."""
    if inflicts:
        options = {"takes": "free", "targets": targets, "inflicts": inflicts}
        found.powers.append(Possession(f"{item.name} effect", options))


def read_consumable(item: Node, owner: Owner, found: Contents, rules: Rules) -> None:
    """Read a consumable as a power. A potion, oil or mutagen can target only its user."""
    system, use = item.system, item.system["consumeProperties"]
    is_own = system["type"].word in ("potion", "decoction", "oil") or item["type"].word == "mutagen"
    options: Options = {"targets": "self" if is_own else None, "charges": charges_of(item, found)}
    is_thrown = _THROWN.search(text := Prose(item).text)
    options["range"] = furthest(rules, owner.stats["body"]) if is_thrown else ceil(rules.map.reach)
    if use["doesHeal"] and (healing := dice_of(use["heal"].text)):
        options["healing"] = healing.text
    elif use["doesHeal"]:
        found.omit(Topic.UNREADABLE, f"{item.name} ({use['heal'].text})")
    options["inflicts"] = _statuses(use["effects"])
    cured = [status_of(effect["statusEffect"]) for effect in use["removesEffects"].members()]
    for effect in use["effects"].members():
        name = effect["name"]
        if condition := our_condition(Node(name.word.partition("clears ")[2])):
            cured.append(condition)
        elif name and not effect["statusEffect"]:
            found.note(f"{item.name} ({name.text})", "", Topic.ALCHEMY)
    cured += ["toxicity"] * ("clears toxicity" in text) + ["poisoned"] * bool(
        _ANTIDOTE.search(text)
    )
    options["cures"] = [*filter(None, dict.fromkeys(cured))]
    add_power(item, options, owner, found, Topic.ALCHEMY)


def add_power(
    item: Node,
    options: Options,
    owner: Owner,
    found: Contents,
    topic: Topic,
    leaves: Options | None = None,
) -> None:
    """Add a power of any kind, with the effect that it leaves and its description as a note."""
    system, leaves, reported = item.system, dict(leaves or {}), len(found.omissions)
    prose = Prose(item, owner.lore.get(subject_of(item.name), ""))
    for effect in filter(is_for_use, item["effects"].members()):
        own = options_of(effect, owner, found)
        is_for_user = effect.system["applySelf"] and not effect.system["applyOnTarget"]
        is_elsewhere = is_for_user and topic != Topic.ALCHEMY and options.get("targets") != "self"
        if own and is_elsewhere and not (leaves or any(map(options.get, ("against", *_DOES)))):
            options["targets"], is_elsewhere = "self", False
        if own and (is_elsewhere or effect["disabled"] or (own.keys() & leaves.keys())):
            power: Options = {"targets": "self" if is_for_user else 1, "takes": "free"}
            power |= {"leaves": own, "range": None if is_for_user else options.get("range")}
            label = effect.name.removeprefix(item.name) or "effect"
            found.powers.append(Possession(f"{item.name} {label}", power))
        else:
            leaves |= own
    if options.get("inflicts", {}).pop("healing", None):
        leaves.setdefault("heal", HEALING)
    if options.get("healing") == str(leaves.get("heal")):
        del options["healing"]  # the effect already heals this much each turn
    if "heal" in leaves and prose.contradicts_healing(leaves["heal"]):
        del leaves["heal"]  # the status's fixed amount is wrong for this item
        leaves = {} if leaves.keys() == {"rounds"} else leaves
    is_played = bool(leaves)
    for proviso in prose.provisos(leaves) if is_played else ():
        message = _("{what} (played without this condition: {text})")
        found.omit(topic, message.format(what=item.name, text=proviso))
    if system["toxicity"].key not in (*NOTHING, "0"):
        toxicity = Node(system["toxicity"].text.rstrip(" %"))
        leaves["toxicity"] = max(found.number(toxicity, item.name), 0)
    rounds = _ROUNDS.match((system["duration"] or system["time"]).word)
    if rounds and (length := dice_of(rounds[1])) and (length.number or length.bonus):
        if leaves:
            leaves.setdefault("rounds", length.text if length.number else length.bonus)
        # A damaging spell's duration doesn't limit its conditions, unless its text says so.
        if not options.get("damage") or "duration" in prose.text:
            options.setdefault("rounds", length.text)
    if options.get("damage") and prose.hits_torso:
        options.setdefault("location", "torso")
    if options.get("damage") and options.get("skill") and topic is Topic.MAGIC:
        # Foundry lets any damaging spell be aimed, but an area or a fixed location rules that out.
        is_bolt = not (options.get("location") or options.get("targets") or options.get("area"))
        options["aimable"] = is_bolt or prose.is_aimed_up_close
    if options.get("stun") == 0:  # the save's modifier is given only in the description
        options |= prose.stun_save()
        if not system["staminaIsVar"]:
            options.pop("stun_step", None)
    if options.get("targets") == "self":
        options |= dict.fromkeys(OF_THE_MAP)
    kept = {key: value for key, value in options.items() if value or key in _ZERO_COUNTS}
    for key in _OF_A_WEAPON if "inflicts" in kept else (*_OF_A_WEAPON, "rounds"):
        kept.pop(key, None)
    if "damage" not in kept:
        kept.pop("bypass", None)
    if "per_margin" in kept and not ("damage" in kept and kept.keys() & {"skill", "difficulty"}):
        found.omit(topic, f"{item.name} ({spelt('per_margin', kept.pop('per_margin'))})")
    kept = as_fire(item, kept) | ({"leaves": leaves} if leaves else {})
    if is_played or not kept.keys().isdisjoint(_DOES):
        found.omit_numbers(item.name, [*prose.unplayed(kept), *_unplayed_terms(system, kept)])
    else:  # only the power's roll and cost could be imported
        if len(found.omissions) == reported:
            found.omit(topic, f"{item.name} ({_('only in words')})")
        if topic is Topic.ALCHEMY:
            kept["leaves"] = leaves  # leave a named effect, as a reminder to the GM
    found.powers.append(Possession(item.name, kept))
    found.note(item.name, description_of(item))


def _unplayed_terms(system: Node, options: Options) -> Iterator[str]:
    """The item's duration and range texts, if they matter in a fight but weren't imported."""
    duration, reach = system["duration"], system["range"]
    ends = "rounds" in options or "rounds" in options.get("leaves", {})
    lingers = options.keys() & {"leaves", "inflicts"} and not ends
    if _WITH_STA.search(duration.word) or (lingers and not _OUTLASTS.search(duration.word)):
        yield duration.text
    if _WITH_STA.search(reach.word) or re.search(r"[0-9] ?f(?:ee|oo)?t", reach.word):
        yield reach.text


def description_of(item: Node) -> str:
    """An item's description, preceded by those of its fields that only a GM can apply."""
    system = item.system
    told = [
        f"{key}: {system[key].text}." for key in _TOLD if system[key].key not in (*NOTHING, "0")
    ]
    if system["templateSize"]:
        told.append(
            f"area: {system['templateSize'].text} {system['templateType'].text}".strip() + "."
        )
    statuses = [effect["statusEffect"] for effect in system["selfEffects"].members()]
    statuses += [
        one for effect in item["effects"].members() for one in effect["statuses"].members()
    ]
    told += [f"status: {one.text}." for one in statuses if one and not status_of(one)]
    text = " ".join(filter(None, [*told, *(system[key].prose for key in FIELDS)]))
    own = dict.fromkeys(effect["description"].prose for effect in item["effects"].members())
    return " ".join([text, *(one for one in own if one not in text)]).strip()


def charges_of(item: Node, found: Contents) -> int:
    return max(found.number(item.system["quantity"], item.name), 1)


def _defences(system: Node) -> list[str]:
    if "defenseOptions" in system:
        return defences_of(system)
    named = [ours for word, ours in _DEFENCE_WORDS.items() if word in system["defence"].word]
    return list(dict.fromkeys(defence for ours in named for defence in ours))


def _cost(item: Node, owner: Owner, found: Contents) -> Options:
    """A spell's cost in stamina. The owner's focus lowers a fixed cost, but never to 0."""
    if item.system["staminaIsVar"]:
        if owner.focus:
            found.omit(Topic.MAGIC, _("a focus, where the cost varies"))
        is_sign = item.system["class"].word == "witcher"
        most = MOST_ON_A_SIGN if is_sign else max(owner.stats.get("vigor", 0), MOST_ON_A_SIGN)
        return {"sta": f"1-{most}"}
    return {"sta": max(found.number(item.system["stamina"], item.name) - owner.focus, 1)}


def _amount(item: Node, field: str, found: Contents) -> str | None:
    """An item's `field` as dice or a number, without any `/STA`. None if empty or unreadable."""
    roll = dice_of(_PER_POINT.sub("", item.system[field].word))
    if roll is None:
        found.omit(Topic.UNREADABLE, f"{item.name} ({item.system[field].text})")
    return roll.text if roll and (roll.number or roll.bonus) else None


def _statuses(effects: Node) -> dict[str, int]:
    named = (status_of(effect["statusEffect"]) for effect in effects.members())
    return dict.fromkeys(filter(None, named), ALWAYS)
