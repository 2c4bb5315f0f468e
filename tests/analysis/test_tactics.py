"""Tactics do what the manual says, and never send a command that the rules refuse."""

import random

import pytest

from encounter import Encounter, Refused
from encounter.analysis.simulation import Simulation
from encounter.analysis.simulation.turn_taking import next_command
from encounter.analysis.tactics import TACTICS
from encounter.rulebook import BUNDLED
from tests.playing import random_fight


def in_rounds(sheet, *lines, rules="standard"):
    fight = Encounter(rules, seed=1)
    fight.run([f"add Hero side=party ref=20 {sheet}", "add Thug side=gang", "start", *lines])
    return fight


def chosen(fight, tactic, seed=0):
    state, lots = fight.state, random.Random(seed)
    command = next_command(TACTICS[tactic], state, fight.rules, state.combatants["Hero"], lots)
    return command and str(command).removeprefix("Hero: ")


HOLD, EMPTY = "set Thug held-by=Hero", "give Hero crossbow loaded=0 drawn"
SECOND = "add Brute side=gang"


@pytest.mark.parametrize(
    ("tactic", "sheet", "lines", "expected"),
    [
        ("brawler", "weapons=sword", [], "kick Thug"),
        ("brawler", "", ["set Thug armour=9"], "kick Thug strong"),
        ("brawler", "", ["set Hero posture=prone"], "stand"),
        ("brawler", "", ["set Hero wits=stunned"], None),
        ("brawler", "", ["hide Thug"], None),
        ("brawler", "hidden", ["hide Thug"], "kick Thug"),
        ("brawler", "", [SECOND, "set Hero held-by=Brute"], "kick Brute"),
        ("brawler", "", ["set Hero held-by=Thug breath=choking"], "escape Thug"),
        ("brawler", "", [SECOND, "engage Thug", "focus Brute"], "kick Brute"),
        ("brawler", "", [f"{SECOND} hp=3", "engage Thug", "engage Brute"], "kick Brute"),
        ("brawler", "", ["add Pal side=party", "limit all 1", "Pal: engage Thug"], None),
        ("brawler", "", ["add Pal side=party", "limit all 1", "engage Pal"], "move"),
        ("wrestler", "", [], "grapple Thug"),
        ("wrestler", "", [HOLD], "pin Thug"),
        ("wrestler", "", [f"{HOLD} hold=pinned"], "choke Thug"),
        ("wrestler", "", [f"{HOLD} hold=pinned breath=choking"], "kick Thug"),
        ("wrestler", "", [HOLD, "set Thug wits=unconscious"], "release"),
        ("duellist", "weapons=sword", [], "attack Thug"),
        ("duellist", "weapons=sword", ["attack Thug roll=2 vs=10,10,9"], "attack Thug"),
        ("duellist", "weapons=sword", ["trip Thug"], None),
        ("duellist", "weapons=sword hands=none", [], "draw sword"),
        ("duellist", "weapons=sword", ["drop"], "pickup sword"),
        ("duellist", "", [], "kick Thug"),
        ("shooter", "weapons=bow", ["engage Thug"], "shoot Thug"),
        ("shooter", "", [EMPTY], "reload"),
        ("shooter", "", [EMPTY, "move"], None),
        ("shooter", "", [EMPTY, "give Hero knife", "engage Thug"], "draw knife swap"),
        ("shooter", "", [EMPTY, "set Hero ammo=0"], "kick Thug"),
        ("shooter", "weapons=sword,dart", [], "hurl Thug with=dart"),
    ],
)
def test_what_a_tactic_does(tactic, sheet, lines, expected):
    assert chosen(in_rounds(sheet, *lines), tactic) == expected


def test_equal_enemies_are_chosen_equally_often():
    fight = in_rounds("", SECOND)
    thug = sum(chosen(fight, "brawler", seed) == "kick Thug" for seed in range(400))
    assert 170 < thug < 230  # three standard deviations


@pytest.mark.parametrize(
    ("sheet", "lines", "expected"),
    [
        ("", [], "brawler"),
        ("weapons=shield", [], "brawler"),
        ("weapons=shield,axe", [], "duellist"),
        ("weapons=sword,bow", [], "duellist"),
        ("weapons=sword melee=3", ["drop"], "duellist"),
        ("weapons=bow,sword", [], "shooter"),
        ("weapons=dart*3", [], "shooter"),
        ("weapons=sword", [HOLD], "wrestler"),
    ],
)
def test_the_sheet_chooses_the_tactic(sheet, lines, expected):
    assert Simulation(in_rounds(sheet, *lines)).setup.tactics["Hero"] == expected


def test_the_nearest_choice_of_tactic_wins():
    fight = in_rounds("", SECOND)
    tactics = {"thu": "wrest", "gang": "shooter", "all": "duellist"}
    assigned = Simulation(fight, tactics=tactics).setup.tactics
    assert assigned == {"Hero": "duellist", "Thug": "wrestler", "Brute": "shooter"}


@pytest.mark.parametrize("rules", BUNDLED)
def test_no_command_is_refused_from_any_point_of_a_random_fight(rules, seeds=range(3)):
    attacks = 0
    for seed in seeds:
        fight, rng = random_fight(rules, seed, steps=300), random.Random(seed)
        for step in range(3, 300, 12):
            names = fight.at(step).combatants
            tactics = {name: rng.choice(list(TACTICS)) for name in names if rng.random() < 0.7}
            try:
                simulation = Simulation(fight, at=step, seed=step, tactics=tactics, rounds=6)
            except Refused as refusal:
                assert refusal.code == "one-side"
                continue
            attacks += simulation.run(1, jobs=1).tally.attacks
    assert attacks > 250
