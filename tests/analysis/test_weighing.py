"""Tactics use powers and the best weapon where a player would, and only there."""

import pytest

from encounter import Encounter
from encounter.analysis.simulation import Simulation
from encounter.rulebook import BUNDLED

GHOUL = "set Thug hp=60 tags=ghoul resists=non-silver"
SILVER = "give Hero silver-sword like=sword made-of=silver"
BLAST = "teach Hero blast skill=melee against=dodge damage=1d6 location=torso"
HUGE = "teach Hero blast skill=melee against=dodge damage=20d6 location=torso"
CROWD = "add Imp count=8 side=gang"
TONIC = "teach Hero tonic healing=2d6 charges=1"


def first_turn(*lines, rules="standard", sheet="weapons=sword", tactic=None):
    """What Hero does in the first round of a run."""
    fight = Encounter(rules, seed=1)
    cast = [f"add Hero side=party melee=5 hp=30 {sheet}", "add Thug side=gang hp=200 weapons=axe"]
    order = [] if fight.rules.rounds.simultaneous else ["set Hero initiative=99"]
    fight.run([*cast, *lines, *order])
    run = Simulation(fight, rounds=1, tactics=tactic and {"Hero": tactic}).log_of(1)
    events = list(run.events())[fight.state.step :]
    return [it.command.removeprefix("Hero: ") for it in events if it.actor == "Hero"]


@pytest.mark.parametrize("rules", ["standard", "witcher"])
@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([GHOUL, SILVER], "draw silver-sword"),
        ([GHOUL, SILVER, "give Hero shield drawn"], "draw silver-sword swap"),
        ([GHOUL, f"{SILVER} drawn"], "attack Thug with=silver-sword"),
        ([GHOUL, SILVER, "set Thug hp=2"], "attack Thug"),
        ([SILVER], "attack Thug"),
        (["Hero: drop", "give Hero axe deals=acid drawn", "set Thug immune=acid"], "kick Thug"),
        ([BLAST], "attack Thug"),
        ([HUGE], "use blast Thug"),
        ([f"{HUGE} charges=0"], "attack Thug"),
        (["teach Hero blast against=dodge damage=20d6"], "attack Thug"),
        ([f"{HUGE} cost=sta:5", "set Hero sta=5"], "attack Thug"),
        ([f"{HUGE} deals=fire", "set Thug immune=fire"], "attack Thug"),
        ([f"{BLAST} cost=sta:1-20 per-point"], "use blast Thug spend=20"),
        (
            ["set Hero pools=mana:12", f"{BLAST} cost=mana:1-20 per-point"],
            "use blast Thug spend=12",
        ),
        ([TONIC], "attack Thug"),
        ([TONIC, "damage Hero 15"], "use tonic Hero"),
        ([TONIC, "add Pal side=party hp=10", "damage Pal 6"], "use tonic Pal"),
        (
            ['teach Hero tonic charges=1 leaves="heal=3 rounds=9"', "damage Hero 20"],
            "use tonic Hero",
        ),
        (["teach Hero salve cures=rot", "effect Hero rot damage=9"], "use salve Hero"),
        (["teach Hero salve cures=rot"], "attack Thug"),
        ([GHOUL, "teach Hero oil targets=self leaves='bane=ghoul:10'"], "use oil Hero"),
        (["teach Hero oil targets=self leaves='bane=ghoul:10'"], "attack Thug"),
        (["teach Hero ward leaves='absorb=40'"], "use ward Hero"),
        (["teach Hero ward leaves='absorb=40'", "effect Hero ward absorb=9"], "attack Thug"),
        (["teach Hero ward leaves='absorb=1'", "Hero: engage Thug"], "attack Thug"),
        (["teach Hero hex leaves='damage=15'"], "use hex Thug"),
        (["teach Hero hex leaves='damage=15'", "effect Thug hex damage=15"], "attack Thug"),
        (["teach Hero lull inflicts=unconscious"], "use lull Thug"),
    ],
)
def test_the_first_choice(rules, lines, expected):
    assert first_turn(*lines, rules=rules)[0] == expected


@pytest.mark.parametrize("rules", BUNDLED)
def test_an_area_power_goes_on_the_enemies_that_it_hurts(rules):
    spared = ["add Pal side=party", "hide Imp1", "set Imp2 immune=fire", "damage Imp3 99"]
    blast = "teach Hero blast damage=3d6 deals=fire targets=any"
    [use] = first_turn(CROWD, *spared, "set Imp3 life=dead", blast, rules=rules)
    assert sorted(use.split()[2:]) == ["Imp4", "Imp5", "Imp6", "Imp7", "Imp8", "Thug"]


def test_a_power_reaches_no_more_than_it_may():
    assert len(first_turn(CROWD, f"{HUGE} targets=3")[0].split()[2:]) == 3


def test_no_more_is_spent_than_a_kill_takes():
    bolt = "teach Hero bolt damage=10 location=torso cost=sta:1-9 per-point"
    assert first_turn(bolt, "set Thug hp=45") == ["use bolt Thug spend=5"]


@pytest.mark.parametrize("takes", ["free", "move"])
def test_a_quick_power_is_used_once_and_leaves_the_action(takes):
    assert first_turn(f"{BLAST} takes={takes}") == ["use blast Thug", "attack Thug", "attack Thug"]


@pytest.mark.parametrize("rules", BUNDLED)
@pytest.mark.parametrize("order", [("claws", "bite"), ("bite", "claws")])
def test_the_best_natural_weapon_is_used_whichever_came_first(rules, order):
    numbers = {"claws": "damage=1d6 rating=1", "bite": "damage=5d6 rating=5"}
    given = [f"give Hero {name} hands=0 {numbers[name]}" for name in order]
    expected = "attack Thug" + " with=bite" * (order[0] != "bite")
    assert first_turn(*given, rules=rules, sheet="")[0] == expected


def test_a_weapon_of_many_blows_beats_a_slightly_heavier_one():
    given = [
        "give Hero bite hands=0 damage=4d6 rate=1",
        "give Hero claws hands=0 damage=3d6 rate=3",
    ]
    assert first_turn(*given, sheet="") == ["attack Thug with=claws"] * 3


@pytest.mark.parametrize(
    ("bypass", "expected"), [("", ["attack Thug strong"]), ("bypass", ["attack Thug"] * 2)]
)
def test_blows_are_strong_only_where_armour_would_stop_them(bypass, expected):
    lines = [f"give Hero pin damage=1d6 drawn {bypass}", "set Thug armour=9"]
    assert first_turn(*lines, sheet="") == expected


@pytest.mark.rule("X10")
@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], "stabilise Pal"),
        (["set Pal hp=-30"], "attack Thug"),
        (["Hero: engage Thug"], "attack Thug"),
    ],
)
def test_first_aid_is_given_at_leisure_and_with_a_fair_chance(lines, expected):
    friend = ["add Pal side=party", "set Pal hp=-3 life=dying"]
    assert first_turn(*friend, *lines, rules="witcher")[0] == expected


def test_no_one_grapples_what_is_immune_to_it():
    assert first_turn("set Thug immune=grappled", tactic="wrestler")[0] == "kick Thug"


@pytest.mark.parametrize("rules", BUNDLED)
def test_powers_win_fights_and_a_saved_run_is_the_one_counted(rules):
    def simulation(*more):
        fight = Encounter(rules, seed=1)
        fight.run(
            [
                "add Hero side=party melee=2 weapons=knife",
                "add Imp count=3 side=gang hp=8 weapons=club",
                *more,
            ]
        )
        return Simulation(fight)

    armed = simulation("teach Hero blast damage=4d6 targets=any charges=2", TONIC)
    assert armed.run(40, jobs=1).wins["party"] > simulation().run(40, jobs=1).wins["party"] + 0.3
    assert armed.log_of(1).state.combatants["Hero"].powers["blast"].charges < 2
