"""O1 to O8: several opponents, and whom one resists."""

import pytest

from tests.rules.tabletop import HIT, MISS, ROUND, START, check, is_one_sided, modifiers, rule

MELEE = ("Thug: engage Hero", "Pal: engage Hero")


def penalty(fight):
    """What the count costs the hero against the thug's next blow."""
    event = fight.do(f"Thug: attack Hero force {MISS}")
    fight.undo()
    return modifiers(event, "Hero").get("opponents", 0)


def crowd(fight, count, weapon):
    fight.given(f"add Mob count={count} weapons={weapon}")
    return fight.given(*(f"Mob{number}: engage Hero" for number in range(1, count + 1)))


@rule("O1")
def test_an_attack_on_someone_who_resists_is_opposed(fight):
    event = fight.do("Thug: attack Hero")
    assert check(event, "Thug").opposed and check(event, "Hero", "defence").opposed


@rule("O1", "O4")
def test_a_one_sided_attack_can_still_miss(fight):
    event = fight.given("Hero: ignore Archer").do("Archer: punch Hero roll=5")
    assert is_one_sided(event) and not event.success


@rule("O2")
def test_each_opponent_after_the_first_costs_one(fight):
    assert penalty(fight) == 0
    assert penalty(fight.given("Pal: engage Hero")) == -1
    assert penalty(fight.given("Archer: target Hero")) == -2
    assert modifiers(fight.do("Hero: attack Thug"), "Hero") == {"opponents": -2}


@rule("O2")
def test_the_count_hinders_no_other_check(fight):
    fight.given(*MELEE, f"Thug: grapple Hero {HIT}")
    assert modifiers(fight.do("Hero: check will"), "Hero") == {}
    assert modifiers(fight.do("Hero: escape"), "Hero") == {"grappled": -2}


@rule("O2")
@pytest.mark.parametrize(
    "line", ["set Pal wits=stunned", "Pal: ignore Hero", "Pal: focus Archer", "Pal: move"]
)
def test_who_stops_counting_in_melee(fight, line):
    assert penalty(fight.given(*MELEE, line)) == 0


@rule("O2")
def test_an_aim_counts_only_with_something_to_shoot(fight):
    fight.given(START, *ROUND[1:], f"shoot Hero {MISS}")
    assert penalty(fight) == -1  # empty, but still shooting
    assert penalty(fight.given(*ROUND)) == 0
    assert penalty(fight.given("reload")) == 0  # loaded, but still reloading
    assert penalty(fight.given(*ROUND)) == -1


@rule("O2")
def test_a_weapon_to_hurl_makes_an_aim_count(fight):
    assert penalty(fight.given("Pal: target Hero")) == -1
    assert penalty(fight.given("Pal: drop")) == 0


@rule("O2")
@pytest.mark.parametrize("line", ["Archer: target Pal", f"Archer: punch Pal {MISS}"])
def test_an_aim_ends_with_another_or_with_a_melee_attack(fight, line):
    assert penalty(fight.given("Archer: target Hero", line)) == 0


@rule("O2")
def test_contact_is_mutual_and_made_before_the_count(fight):
    fight.given(f"Hero: attack Thug {MISS}")
    assert modifiers(fight.do(f"Hero: attack Pal {MISS}"), "Hero") == {"opponents": -1}
    assert list(fight["Pal"].contacts) == ["Hero"]


@rule("O2", "O3")
@pytest.mark.parametrize("fall", ["damage Pal 25", "damage Pal 25 nonlethal"])
def test_being_out_ends_contacts_aims_and_focus(fight, fall):
    fight.given(*MELEE, "Pal: target Thug", "Archer: target Pal", "Hero: focus Pal", fall)
    assert (fight["Pal"].contacts, fight["Pal"].aim, fight["Archer"].aim) == ({}, None, None)
    assert fight["Hero"].attention == "alert"


@rule("O3")
def test_focus_lifts_the_count_and_ignores_even_newcomers(fight):
    fight.given(*MELEE, "Hero: focus Thug", "add Late")
    assert penalty(fight) == 0
    assert is_one_sided(fight.do("Pal: trip Hero roll=1,9"))
    assert is_one_sided(fight.do("Late: trip Hero"))


@rule("O3")
@pytest.mark.parametrize("line", ["Hero: resist Pal", f"Hero: punch Pal {MISS}"])
def test_resisting_a_second_enemy_leaves_the_rest_ignored(fight, line):
    fight.given(*MELEE, "Hero: focus Thug", line)
    assert (fight["Hero"].attention, penalty(fight)) == ("ignoring", -1)
    assert is_one_sided(fight.do("Archer: shoot Hero"))


@rule("O4")
def test_any_opponents_may_be_ignored_and_resisted_again(fight):
    assert penalty(fight.given(*MELEE, "Archer: target Hero", "Hero: ignore Pal Archer")) == 0
    assert penalty(fight.given("Hero: resist Pal")) == -1
    assert fight["Hero"].attention == "ignoring"
    assert fight.given("Hero: resist Archer")["Hero"].attention == "alert"


@rule("O4")
def test_ignore_all_covers_newcomers(fight):
    assert is_one_sided(fight.given("Hero: ignore all", "add Late").do("Late: trip Hero roll=2"))
    assert not is_one_sided(fight.given("Hero: resist all").do("Late: trip Hero"))


@rule("O4")
def test_only_a_melee_attack_takes_ignoring_back(fight):
    fight.given("Hero: ignore Thug Pal", f"Hero: hurl Pal with=throwing-knife {MISS}")
    fight.given(f"Hero: attack Thug {MISS}")
    assert list(fight["Hero"].ignores) == ["Pal"]


@rule("O5")
def test_four_can_fight_one_and_both_ends_are_checked(fight):
    crowd(fight, 4, "club").given("Hero: ignore Mob1")
    for line in ("Thug: attack Hero", "Hero: attack Thug", "Archer: shoot Hero range=point-blank"):
        assert fight.refusal(line) == "melee-limit"
    assert "Thug" in fight.given("damage Mob1 25", "Thug: engage Hero")["Hero"].contacts


@rule("O5")
def test_eight_can_when_all_have_reach(fight):
    crowd(fight, 7, "spear").given("add Pike count=2 weapons=spear")
    assert fight.refusal("Thug: engage Hero") == "melee-limit"
    assert fight.given("Pike1: engage Hero").refusal("Pike2: engage Hero") == "melee-limit"


@rule("O5")
@pytest.mark.parametrize("whom", ["Hero", "all"])
def test_the_gm_sets_the_limit(fight, whom):
    fight.given(f"limit {whom} 1", "Thug: engage Hero")
    assert fight.refusal("Pal: engage Hero") == "melee-limit"
    assert len(crowd(fight.given(f"limit {whom} 6"), 5, "club")["Hero"].contacts) == 6


@rule("O6")
def test_any_number_may_shoot_and_all_count(fight):
    fight.given("add Bowman count=20 weapons=bow")
    fight.given(*(f"Bowman{number}: target Hero" for number in range(1, 21)))
    assert modifiers(fight.do("Archer: shoot Hero"), "Hero") == {"opponents": -20, "missile": -2}


@rule("O7")
def test_returning_fire_makes_every_shot_one_sided(fight):
    fight.given("Pal: target Hero", f"Archer: shoot Hero {MISS}")
    back = fight.do("Hero: hurl Archer with=throwing-knife roll=1,9")
    assert is_one_sided(back) and modifiers(back, "Hero") == {}
    assert is_one_sided(fight.do("Pal: hurl Hero roll=1,9"))
    assert penalty(fight) == 0


@rule("O7")
def test_a_shooter_defends_again_from_their_next_turn(fight):
    fight.given(START, f"hurl Pal with=throwing-knife {MISS}", *ROUND[1:])
    assert fight["Hero"].activity == "shooting"
    assert not is_one_sided(fight.given("next").do("Archer: shoot Hero force"))


@rule("O8")
def test_two_in_melee_and_a_dart_cost_two_on_both_checks(fight):
    fight.given(*MELEE, "add Thrower weapons=dart", "Thrower: target Hero", "Hero: defend block")
    assert modifiers(fight.do(f"Pal: attack Hero {MISS}"), "Hero") == {"opponents": -2}
    assert modifiers(fight.do("Thrower: hurl Hero"), "Hero") == {"opponents": -2, "missile": -1}


@rule("O8")
def test_hurling_back_leaves_one_for_the_melee_on_every_check(fight):
    fight.given(*MELEE, "add Thrower weapons=dart*2", f"Thrower: hurl Hero {MISS}")
    back = fight.do("Hero: hurl Thrower with=throwing-knife roll=1,9")
    assert is_one_sided(back) and modifiers(back, "Hero") == {"opponents": -1}
    assert penalty(fight) == -1
    assert is_one_sided(fight.do("Thrower: hurl Hero"))
