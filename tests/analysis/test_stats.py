"""Statistics, against sums done by hand."""

from fractions import Fraction

import pytest

from encounter import DamagedLog, Encounter
from encounter.analysis.tables.stats import Score, Stats
from encounter.story.parts import Action

BRAWL = [
    *("add Hero", "add Thug armour=1", "add Bystander"),
    "Hero: punch Thug roll=8 vs=3 location=3 damage=4",
    "Hero: punch Thug roll=2 vs=7",
    "Hero: grapple Thug roll=9 vs=2",
    "Thug: escape roll=2 vs=9",
    "Thug: escape roll=10,3 vs=2",
    *("damage Hero 5 by=Thug", "damage Hero 2", "damage Hero 9 by=Thug", "undo"),
]


def counted(*scripts, rules="standard"):
    stats = Stats()
    for lines in scripts:
        fight = Encounter(rules, seed=1)
        fight.run(lines)
        stats.add(fight.events())
    return stats


def test_a_brawl():
    thug, hero, bystander = counted(BRAWL).to_dict()["combatants"].values()
    assert hero == {
        "fights": 1,
        "damage_dealt": 3,
        "damage_taken": 7,
        "attacks": 2,
        "hits": 1,
        "hit_rate": 0.5,
        "powers_used": 0,
        "healing_given": 0,
        "healing_received": 0,
        "holds_tried": 1,
        "holds_won": 1,
        "escapes_tried": 0,
        "holds_escaped": 0,
        "rolls": 5,
        "luck": 0.6,  # 30 / 5 - 5.4
    }
    assert (thug["damage_dealt"], thug["damage_taken"]) == (5, 3)
    assert (thug["escapes_tried"], thug["holds_escaped"], thug["luck"]) == (2, 1, 0)  # 27 / 5
    assert (bystander["fights"], bystander["hit_rate"], bystander["luck"]) == (1, None, None)


def test_a_campaign_adds_up_by_name():
    stats = counted(BRAWL, BRAWL, ["add Hero"])
    hero = stats.combatants["Hero"]
    assert (stats.fights, stats.events, hero.fights, hero.damage_dealt) == (3, 21, 3, 6)
    assert hero.luck == pytest.approx(0.6)


def test_a_choke_is_credited_to_the_holder():
    lines = ["add Hero", "add Thug", "set Thug held-by=Hero breath=choking"]
    stats = counted([*lines, "start Hero.initiative=1 Thug.initiative=9"])
    assert stats.combatants["Hero"].damage_dealt == 3  # W9


def test_luck_is_measured_from_the_true_mean_of_an_exploding_die():
    onward = Fraction(55, 9)  # a d10 that goes on at each 10: x = 5.5 + x / 10
    mean = (sum(range(2, 10)) + (10 + onward) - onward) / 10
    hero = counted(["add Hero", "Hero: check dodge roll=1,4"]).combatants["Hero"]
    assert hero.luck == pytest.approx(float(-4 - mean))


def test_a_low_save_is_lucky():
    assert counted(["add Hero", "Hero: save save=1"]).combatants["Hero"].luck == 4.5


def test_one_roll_against_two_enemies_counts_once():
    lines = ["add Hero", "add Thug count=2", "start", "Thug1: punch Hero", "Thug2: punch Hero"]
    lines += ["Hero: punch Thug1", "resolve Hero.melee=+2"]
    hero = counted(lines, rules="simultaneous").combatants["Hero"]
    assert (hero.rolls, hero.luck, hero.attacks) == (1, 2, 1)


def test_a_fight_that_fails_half_way_is_not_counted():
    def events():
        yield Encounter().do("add Hero")
        raise DamagedLog("a record is malformed", 2)

    stats = Stats()
    with pytest.raises(DamagedLog):
        stats.add(events())
    assert stats.to_dict() == {"fights": 0, "events": 0, "combatants": {}}


@pytest.mark.parametrize(("verb", "attacks"), [("shin", 1), ("kick", 1), ("trip", 0), ("throw", 0)])
def test_a_contest_is_an_attack_if_it_is_a_blow_or_is_unknown(verb, attacks):
    tally = Score()
    tally.count(Action(verb, "Hero", "Thug", True, total=12, bar=9))
    tally.count(Action("whistle", "Hero", None, True))
    assert (tally.attacks, tally.hits) == (attacks, attacks)


HUNT = [
    *("add Ana side=party", "add Bor side=party", "add Wolf count=3 side=pack"),
    "teach Ana blast skill=will against=dodge targets=any damage=d6 location=torso",
    "teach Ana mend skill=will difficulty=1 healing=d6 targets=2",
]


@pytest.mark.parametrize("rules", ["standard", "witcher"])
def test_a_power_is_one_use_and_an_attack_on_each_target(rules):
    line = "Ana: use blast Wolf* roll=6 Wolf1.roll=2 Wolf2.roll=3 Wolf3.roll=9 damage=4"
    ana = counted([*HUNT, line], rules=rules).combatants["Ana"]
    assert (ana.powers_used, ana.attacks, ana.hits, ana.damage_dealt, ana.rolls) == (1, 3, 2, 8, 1)


@pytest.mark.parametrize(("before", "after"), [([], []), (["start"], ["resolve"])])
def test_healing_is_what_was_regained_and_is_no_attack(before, after):
    healing = [*before, "Ana: use mend Ana Bor roll=+2 healing=5", *after]
    lines = [*HUNT, "damage Ana 2", "damage Bor 8", *healing, "heal @party 1"]
    ana, bor = map(counted(lines, rules="simultaneous").combatants.get, ["Ana", "Bor"])
    assert (ana.powers_used, ana.attacks, ana.healing_given, ana.healing_received) == (1, 0, 7, 2)
    assert (bor.healing_given, bor.healing_received) == (0, 6)


def test_the_game_masters_dice_are_no_ones():
    lines = [*HUNT, "damage Wolf* 2d6 damage=5 by=Bor", "heal Wolf* d6 healing=2"]
    tallies = counted(lines).combatants
    assert list(tallies) == ["Bor", "Ana", "Wolf1", "Wolf2", "Wolf3"]
    assert (tallies["Bor"].damage_dealt, tallies["Bor"].rolls) == (15, 0)
    assert (tallies["Wolf3"].damage_taken, tallies["Wolf3"].healing_received) == (5, 2)


def test_ticks_follow_a_renaming_and_a_return():
    lines = [
        *("add Ana", "add Thug", "effect Thug cut damage=3 heal=1 by=Ana"),
        *("start Ana.initiative=9 Thug.initiative=2", "next", "rename Ana Anna"),
        *("remove Anna", "next", "return Anna", "rename Thug Osip", "add Thug", "damage Thug 1"),
        "damage Osip 2 by=Osip",
    ]
    figures = {
        name: (it.fights, it.damage_dealt, it.damage_taken, it.healing_received)
        for name, it in counted(lines).combatants.items()
    }
    assert figures == {"Anna": (1, 6, 0, 0), "Osip": (1, 0, 8, 2), "Thug": (1, 0, 1, 0)}


def test_an_initiative_die_that_waited_for_the_start_is_one_roll():
    assert counted(["add Ana initiative=7", "add Bor", "start"]).combatants["Ana"].rolls == 1
