"""The working of a wound, as the GM reads it under a result."""

import re

import pytest

from encounter import Encounter
from encounter.views.working import working_of
from tests.playing import random_fight


def working(fight, event):
    return working_of(event, fight.at(event.step - 1), fight.rules)


def test_each_step_from_the_dice_to_the_wound_is_told_in_order():
    fight = Encounter(rules="witcher")
    fight.run("""
        add Ana body=7
        give Ana edge damage=2d6 deals=slashing bane=cursed:1d6 drawn
        effect Ana fury bonus=1
        add Wolf hp=90 armour=4 tags=cursed vulnerable=slashing
        effect Wolf ward absorb=3
    """)
    event = fight.do("Ana: attack Wolf strong roll=9 vs=4 location=1 damage=3,4 bane=2")
    [rows] = working(fight, event)
    assert rows == [
        ("Ana", "location d10 = 1"),
        ("Ana", "damage 2d6 = 7 (3 4)"),
        ("Ana", "bane 1d6 = 2"),
        (
            "Wolf",
            "body +2, fury +1, strong ×2, ward -3, armour -4, vulnerable ×2, head ×3 → 102 hp",
        ),
    ]  # ((7 + 2 + 2 + 1) * 2 - 3 - 4) * 2 * 3


def test_harm_all_over_is_told_for_each_location():
    fight = Encounter(rules="witcher")
    fight.run("add Wolf hp=90 shape=beast armour=torso:2\neffect Wolf burning\nadd Ana")
    event = fight.do("start Wolf.initiative=9 Ana.initiative=1")
    [told] = [text for rows in working(fight, event) for _who, text in rows]
    assert told.startswith("burning 5, head (armour 0, ×3), torso (armour -2, ×1), ")
    assert told.endswith("tail (armour 0, ×0.5) → 24 hp")  # 15 + 3 + 2 + 2 + 2


@pytest.mark.parametrize("rules", ["standard", "simultaneous", "witcher"])
def test_the_working_of_every_blow_adds_up_to_its_wound(rules):
    fight, added_up = random_fight(rules, steps=600), 0
    for event in fight.events():
        for exchange, rows in zip(event.exchanges, working(fight, event), strict=True):
            action = exchange.action
            is_blow = action and [it.cause for it in exchange.harm] == [action.verb]
            if not is_blow or exchange.harm[0].location == "all" or "→" not in rows[-1][1]:
                continue
            told = " | ".join(text for _who, text in rows)
            steps = told.rpartition("|")[2]
            amount = sum(map(int, re.findall(r"(?:(?:damage|bane) \S+ =|margin) (-?\d+)", told)))
            for sign, number in re.findall(r" ([-+×])([\d.]+)", steps):
                by = float(number)
                amount = int(max(amount, 0) * by) if sign == "×" else amount + int(sign + number)
            assert max(amount, 0) * ("immune" not in steps) == exchange.harm[0].amount, (
                event,
                told,
            )
            added_up += 1
    assert added_up > 10
