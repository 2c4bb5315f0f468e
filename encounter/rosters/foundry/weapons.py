"""An actor's weapons and shields, as `give` commands."""

import re

from encounter import limits
from encounter.commands import Command, Give
from encounter.errors import Refused
from encounter.model.dice import Dice, dice
from encounter.rosters.foundry.loadout import Fields, share_out, take_in_hand, within_limit
from encounter.rosters.foundry.nodes import Node
from encounter.rosters.foundry.reports import Report
from encounter.rulebook import Rules
from encounter.rules.engine.damage import body_bonus
from encounter.wording.language import _
from encounter.wording.spelling import fold, keyword

DAMAGE_TYPES = ("slashing", "piercing", "bludgeoning", "elemental")
ENDLESS = 999  # the ammunition of spit, webs and the like
MOST_COPIES = 20
_HANDS = {"left": 1, "right": 1, "one": 1, "1": 1, "both": 2, "two": 2, "2": 2}
_LAUNCHERS = {"archery": "bow", "crossbow": "crossbow"}
_RATINGS = (4.5, 7.5, 12.5)  # the most average damage for a rating of 1, 2 and 3, as in B13
# Older exports keep these on the item itself, and not among its `damageProperties`.
_OLD_PROPERTIES = ("armorPiercing", "improvedArmorPiercing", "ablating", "crushingForce")
_NOT_SPECIAL = ("effects", "defensemultipliercap")
_NONLETHAL = ("isnonlethal", "nonlethal")
_PLAYED = (*_NONLETHAL, "slowreload", "longreach")


def skill_named(text: str) -> str:
    """`Small Blades` and `Staff/Spear` as the rules spell them."""
    return keyword(re.sub(r"[\W_]", "", fold(text))[: limits.NAME])


def is_shield(item: Node) -> bool:
    return item["type"].word == "armor" and item.system["location"].word == "shield"


def _is_only_ranged(item: Node) -> bool:
    return {use.word for use in item.system["attackOptions"].members()} == {"ranged"}


def _properties(item: Node) -> dict[str, str]:
    """Its special properties by a plain key, so that one both ticked and named counts once."""
    system, ticked = item.system, item.system["damageProperties"]
    names = [key for key, value in ticked.entries() if value]
    names += [key for key in _OLD_PROPERTIES if system[key]]
    names += [one["name"].text for place in (system, ticked) for one in place["effects"].members()]
    found = {re.sub(r"[\W_]", "", fold(name)): name for name in names if name}
    return {key: name for key, name in found.items() if key not in _NOT_SPECIAL}


def _is_nonlethal(item: Node) -> bool:
    return any(key in _NONLETHAL for key in _properties(item))


def _kind(item: Node) -> str:
    """`Hunter's Bow (Elven)` as a word that can be typed: `hunter's-bow-elven`."""
    return "-".join(re.findall(r"[\w']+", fold(item.name)))[: limits.NAME - 5] or "weapon"


class Arsenal:
    """What one actor fights with."""

    def __init__(
        self, actor: Node, name: str, body: int, rules: Rules, report: Report, rested: bool
    ) -> None:
        self.actor, self.name, self.body = actor, name, body
        self.rules, self.report, self.rested = rules, report, rested
        self.is_monster = actor["type"].word != "character"
        self.is_beast = self.is_monster and actor.system["category"].word not in ("", "humanoid")

    def commands(self) -> tuple[Command, ...]:
        items = [i for i in self.actor["items"].members() if i["type"].word == "weapon"]
        arms = [(i, fields) for i in items if not i.system["isAmmo"] and (fields := self._arm(i))]
        arms += [(i, self._shield(i)) for i in self.actor["items"].members() if is_shield(i)]
        arms = within_limit(arms, self.report)
        stacks = [item for item in items if item.system["isAmmo"]]
        for stack in stacks:
            self._report_specials(stack)
        share_out(stacks, arms, self.report, is_monster=self.is_monster)
        take_in_hand(arms, is_beast=self.is_beast)
        return tuple(Give(self.name, _kind(item), **fields) for item, fields in arms)

    def _arm(self, item: Node) -> Fields | None:
        system, damage = item.system, self._damage(item)
        if damage is None or self._is_plain_blow(item, damage):
            return None
        skill, shoots = self._use(item)
        natural = self._is_natural(item) and not system["usingAmmo"]
        average = (damage.number * (damage.low + damage.high) / 2 + damage.bonus) / damage.divisor
        usual = 2 if shoots else 1
        fields: Fields = {
            "hands": 0 if natural else _HANDS.get(system["hands"].word, usual),
            "rating": 1 + sum(average > most for most in _RATINGS),
            "skill": skill or None,
            "accuracy": self.report.number(system["accuracy"], item.name) or None,
            "deals": self._deals(system["type"]) or None,
            "reliability": self._reliability(system["reliable"], system["maxReliability"]),
            "nonlethal": _is_nonlethal(item) or None,
            "count": None if natural else self._copies(item),
        }
        self._report_specials(item)
        if shoots:
            return fields | {"damage": damage.text} | self._shooting(item, skill)
        thrown = bool(system["isThrowable"]) and not natural
        rate = system["rateOfFire"].number if self.is_monster else 0  # X7
        return fields | {
            "damage": damage.text,
            "flat": self._is_flat(item) or None,
            "reach": "longreach" in _properties(item) or None,
            "rate": rate if rate > 0 else None,
            "missile": -1 if thrown else None,
            "range": self._metres(item) if thrown else None,
        }

    def _damage(self, item: Node) -> Dice | None:
        text = item.system["damage"].text
        notation = re.sub(r"\[[^\]]*\]| ", "", fold(text[:100])).replace("+-", "-")
        try:
            damage = dice(re.sub("[кд]", "d", notation).removesuffix("+0") or "0")
        except Refused:
            self.report.add(f"{item.name} ({text})", _("Its damage can't be read as dice."))
            return None
        if not damage.number and not damage.bonus:
            self.report.add(item.name, _("It does no damage; the GM rules on what it does."))
            return None
        return damage

    def _is_plain_blow(self, item: Node, damage: Dice) -> bool:
        """Punch and Kick are items in Foundry, and commands here. A golem's 8d6 is more."""
        if self.is_beast and not _is_nonlethal(item):
            return False  # a hoof wounds
        blows = {"punch": self.rules.brawling.punch, "kick": self.rules.brawling.kick}
        usual = blows.get(keyword(item.name))
        if usual is None or (damage.number, damage.high) != (usual.number, usual.high):
            return False
        return damage.bonus - usual.bonus in (0, body_bonus(self.rules, self.body))

    def _use(self, item: Node) -> tuple[str, bool]:
        """Its skill, and whether it shoots. An item keeps skills for uses that it doesn't have."""
        system = item.system
        melee, ranged = (
            skill_named((system[key] or system["attackSkill"]).text)
            for key in ("meleeAttackSkill", "rangedAttackSkill")
        )
        if (
            system["usingAmmo"]
            or melee in _LAUNCHERS
            or (_is_only_ranged(item) and ranged in _LAUNCHERS)
        ):
            return (melee if melee in _LAUNCHERS and ranged not in _LAUNCHERS else ranged), True
        if _is_only_ranged(item) or melee == "athletics":
            natural = self._is_natural(item)  # anything else is hurled, which needs no skill named
            return (ranged if natural else ""), natural
        return melee, False

    def _is_natural(self, item: Node) -> bool:
        """Claws are often marked as held, but unlike a sword they weigh and cost nothing."""
        system = item.system
        if system["weight"].amount or system["cost"].amount:
            return False
        is_limb = keyword(item.name) in ("punch", "kick", "bite", "claw", "claws")
        return self.is_beast or is_limb or system["hands"].word not in _HANDS

    def _is_flat(self, item: Node) -> bool:
        """Does Foundry leave the body bonus off its damage?"""
        if self.is_monster and not self.actor.system["addMeleeBonus"]:
            return True
        switch = "applyRangedMeleeBonus" if _is_only_ranged(item) else "applyMeleeBonus"
        return item.system[switch].value is False

    def _shooting(self, item: Node, skill: str) -> Fields:
        fields: Fields = {"shots": 1, "range": self._metres(item)}
        if self._is_natural(item) and not item.system["usingAmmo"]:
            return fields | {"reload": 0, "ammo": ENDLESS, "missile": -1}
        launcher = _LAUNCHERS.get(skill, "bow")
        if launcher in self.rules.weapons:
            return fields | {"like": launcher}
        return fields | {"reload": 1, "missile": -2}

    def _metres(self, item: Node) -> int | None:
        """Free text: `80m`, `3-9m`, `7m Cone`, `Body x3m`."""
        text = item.system["range"].word
        numbers = [int(number) for number in re.findall("[0-9]{1,5}", text)]
        if not numbers and text not in ("", "melee", "n/a", "-"):
            label = f"{item.system['range'].text} ({item.name})"
            self.report.add(label, _("The range can't be read, so the usual one holds."))
        by_body = "body" in text or "тел" in text
        return max(numbers, default=0) * (self.body if by_body else 1) or None

    def _deals(self, types: Node) -> list[str]:
        ticked = [kind for kind in DAMAGE_TYPES if types[kind]]
        return ticked or [kind for kind in DAMAGE_TYPES if kind in (types["text"] or types).word]

    def _reliability(self, now: Node, full: Node) -> int | None:
        """0 is broken only beside a maximum; more often it was never filled in."""
        points = max(now.number, full.number if self.rested or (self.is_monster and not now) else 0)
        return max(points, 0) if points > 0 or full.number > 0 else None

    def _copies(self, item: Node) -> int | None:
        count = self.report.number(item.system["quantity"], item.name)
        if count > MOST_COPIES:
            reason = _("They carry only {most} of a kind.", most=MOST_COPIES)
            self.report.add(f"{item.name} ×{count - MOST_COPIES}", reason)
        return min(count, MOST_COPIES) if count > 1 else None

    def _report_specials(self, item: Node) -> None:
        for key, name in _properties(item).items():
            if key not in _PLAYED:
                self.report.leave_to_gm(f"{name} ({item.name})")

    def _shield(self, item: Node) -> Fields:
        system = item.system
        reliability = self._reliability(system["reliability"], system["reliabilityMax"])
        return {"shield": True, "hands": 1, "reliability": reliability}
