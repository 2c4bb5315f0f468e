"""B1, B2: checks and sheets."""

import pytest

from tests.rules.tabletop import HIT, MISS, check, rule


@rule("B1")
@pytest.mark.parametrize(
    ("faces", "total"),
    [("5", 18), ("10,1", 24), ("10,10,3", 36), ("1,1", 12), ("1,10,2", 1), ("1,10,10,2", 0)],
)
def test_a_ten_adds_on_and_a_one_subtracts(fight, faces, total):
    assert check(fight.do(f"Hero: punch Thug roll={faces}"), "Hero").total == total


@rule("B1")
def test_the_actor_must_get_strictly_more(fight):
    assert not fight.do("Hero: trip Thug roll=2 vs=5").success
    assert fight.do("Hero: trip Thug roll=3 vs=5").success


@rule("B1")
def test_the_difficulty_is_ten_unless_another_is_given(fight):
    assert not fight.do("Archer: punch Thug defence=none roll=5").success
    assert fight.do("Archer: punch Thug defence=none roll=6").success
    assert not fight.do("Archer: punch Thug defence=none difficulty=14 roll=9").success


@rule("B2")
def test_a_bare_sheet(fight):
    bare = fight.given("add Bare")["Bare"]
    assert (bare.ref, bare.dex, bare.body, bare.spd, bare.will) == (5, 5, 5, 5, 5)
    assert (bare.hp, bare.sta, bare.rec, bare.stun, bare.run) == (25, 25, 5, 5, 15)
    assert set(bare.armour.values()) == {0}


@rule("B2")
def test_derived_numbers_follow_the_stats_or_are_given(fight):
    giant = fight.given("add Giant body=14 will=9 spd=4 armour=3")["Giant"]
    assert (giant.hp, giant.sta, giant.rec, giant.stun, giant.run) == (55, 55, 11, 10, 12)
    assert list(giant.armour.values()) == [3] * 6
    odd = fight.given("add Odd hp=7 sta=8 rec=1 stun=2 run=3")["Odd"]
    assert (odd.hp, odd.sta, odd.rec, odd.stun, odd.run) == (7, 8, 1, 2, 3)


@rule("B2")
@pytest.mark.parametrize(
    ("skill", "base"),
    [("brawling", 1), ("dodge", 1), ("melee", 1), ("athletics", 2), ("ranged", 2), ("physique", 3)],
)
def test_each_skill_rests_on_its_stat(fight, skill, base):
    fight.given("add Odd ref=1 dex=2 body=3")
    assert check(fight.do(f"Odd: check {skill}"), "Odd").base == base


@rule("B2")
@pytest.mark.parametrize(
    ("body", "bonus"), [(1, -4), (2, -4), (3, -2), (4, -2), (5, 0), (6, 0), (7, 2), (8, 2), (9, 4)]
)
def test_the_body_bonus(fight, body, bonus):
    fight.given(f"set Hero body={body}")
    assert fight.do(f"Hero: punch Thug {HIT} location=3 damage=6").harm[0].amount == 6 + bonus


@rule("B2")
def test_a_weapon_may_name_its_own_skill(fight):
    fight.given("give Hero sabre like=sword skill=swordsmanship drawn", "set Hero swordsmanship=2")
    assert check(fight.do(f"Hero: attack Thug with=sabre {MISS}"), "Hero").base == 10


def test_a_skill_that_the_rules_lack_adds_the_stat_that_it_is_given(fight):
    added = fight.do("add Doc will=8 skills=healing-hands:4 skill-stats=healing-hands:will")
    event = fight.do("Doc: check healing-hands against=Thug roll=5 vs=5")
    assert [it.base for it in event.checks] == [8 + 4, 5 + 0]
    assert "no stat" not in added.text + event.text
    assert fight.refusal("set Doc skill-stats=healing-hands:luck") == "no-stat"
    assert fight.refusal("set Doc skill-stats=juggling:dex") == "no-skill"


def test_the_gm_is_told_of_a_skill_with_no_stat_until_they_rule_on_it(fight):
    lack = "The rules lack this skill, so Doc adds no stat to it: lore."
    assert lack in fight.do("add Doc skills=lore:4").text
    assert lack in fight.do("Doc: check lore").text
    fight.do("set Doc skill-stats=lore:none")
    event = fight.do("Doc: check lore")
    assert event.checks[0].base == 4 and lack not in event.text
