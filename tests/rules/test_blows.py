"""B3 to B7: attacks, damage, locations, harm and defences."""

import pytest

from tests.rules.tabletop import (
    GRAPPLE,
    HIT,
    MISS,
    START,
    check,
    checks,
    is_one_sided,
    modifiers,
    pair,
    rule,
)


@rule("B3")
@pytest.mark.parametrize(
    ("line", "skill"),
    [
        ("Hero: attack Thug", "melee"),
        ("Archer: shoot Hero", "ranged"),
        ("Hero: hurl Thug", "athletics"),
        *((f"Hero: {verb} Thug", "brawling") for verb in ("punch", "kick", "charge", "push")),
        *((f"Hero: {verb} Thug", "brawling") for verb in ("disarm", "grapple", "trip")),
    ],
)
def test_each_attack_rolls_its_skill(fight, line, skill):
    assert fight.do(line).checks[0].skill == skill


@rule("B3")
def test_an_action_buys_two_fast_blows_at_any_targets(fight):
    fight.given(START, f"attack Thug {MISS}", f"kick Pal {MISS}")
    assert fight.refusal("punch Thug") == "turn-spent"


@rule("B3")
def test_a_strong_blow_takes_the_whole_action_and_doubles(fight):
    event = fight.given(START).do(f"attack Thug strong {HIT} location=3 damage=1,2")
    assert modifiers(event, "Hero") == {"strong": -3}
    assert event.harm[0].amount == (3 + 2 + 2) * 2
    assert fight.refusal("attack Thug") == "turn-spent"


@rule("B3")
def test_the_gms_modifiers_go_to_either_side(fight):
    event = fight.do(f"Hero: punch Thug mod=+2:height mod=-1 vs-mod=-4:dark {HIT}")
    assert (modifiers(event, "Hero"), modifiers(event, "Thug")) == ({"gm": 1}, {"gm": -4})
    assert event.to_dict()["checks"][0]["modifiers"][0]["label"] == "height"


@rule("B3")
def test_with_defaults_to_the_first_suitable_weapon_in_hand(fight):
    fight.given("add Pirate weapons=pistol,knife,axe hands=pistol,axe")
    assert fight.do("Pirate: attack Hero").actions[0].weapon == "axe"
    assert fight.do("Pirate: shoot Thug").actions[0].weapon == "pistol"
    assert fight.refusal("Pirate: attack Hero with=knife") == "no-weapon"
    assert fight.refusal("Pirate: attack Hero with=pistol") == "no-weapon"


@rule("B3")
def test_unarmed_moves_need_no_free_hand(fight):
    assert fight.do("Archer: grapple Pal roll=9 vs=2").success


@rule("B3")
@pytest.mark.parametrize("verb", ["attack", "hurl", "trip", "engage", "target", "focus", "ignore"])
def test_no_one_targets_themselves(fight, verb):
    assert fight.refusal(f"Hero: {verb} Hero") == "self-target"


@rule("B4")
def test_damage_is_doubled_then_armoured_then_placed(fight):
    fight.given("set Thug armour=5")
    [harm] = fight.do(f"Hero: attack Thug strong {HIT} location=7 damage=2,2").harm
    assert (harm.amount, harm.absorbed) == (((4 + 2 + 2) * 2 - 5) // 2, 5)


@rule("B4")
def test_damage_is_never_negative(fight):
    fight.given("set Hero body=1", f"Hero: punch Thug {HIT} location=1 damage=1")
    assert fight["Thug"].sta == 25


@rule("B4")
def test_a_shot_gets_no_body_bonus_and_a_throw_does(fight):
    fight.given("set Archer body=9")
    assert fight.do(f"Archer: shoot Thug {HIT} location=3 damage=1,1,1").harm[0].amount == 3
    hurl = f"Hero: hurl Thug with=throwing-knife {HIT} location=3 damage=1"
    assert fight.do(hurl).harm[0].amount == 3


@rule("B4")
def test_only_a_hit_that_gets_past_armour_wears_it(fight):
    fight.given("set Thug armour=4", f"Hero: punch Thug {HIT} location=5 damage=2")
    assert fight["Thug"].armour["right-arm"] == 4
    fight.given(f"Hero: punch Thug {HIT} location=5 damage=3")
    assert (fight["Thug"].armour["right-arm"], fight["Thug"].armour["torso"]) == (3, 4)


@rule("B5")
@pytest.mark.parametrize(
    ("name", "faces", "aim", "amount"),
    [
        ("head", [1], -6, 15),
        ("torso", [2, 3, 4], -1, 5),
        ("right-arm", [5], -3, 2),
        ("left-arm", [6], -3, 2),
        ("right-leg", [7, 8], -2, 2),
        ("left-leg", [9, 10], -2, 2),
    ],
)
def test_locations_by_roll_and_by_aim(fight, name, faces, aim, amount):
    for how in [*(f"location={face}" for face in faces), f"aim={name} location=3"]:
        event = fight.do(f"Hero: punch Thug {HIT} damage=3 {how}")
        assert (event.harm[0].location, event.harm[0].amount) == (name, amount)
        fight.undo()
    assert modifiers(event, "Hero") == {"aim": aim}


@rule("B6")
def test_stamina_stops_at_nought_and_knocks_out(fight):
    [harm] = fight.do("damage Thug 40 nonlethal").harm
    thug = fight["Thug"]
    assert (harm.amount, thug.sta, thug.hp) == (40, 0, 25)
    assert (thug.wits, thug.posture, thug.life) == ("unconscious", "prone", "alive")


@rule("B6")
def test_hit_points_go_negative_and_only_a_second_wound_kills(fight):
    thug = fight.given("damage Thug 40")["Thug"]
    assert (thug.hp, thug.life, thug.posture) == (-15, "dying", "prone")
    assert fight.given("damage Thug 5 nonlethal", "damage Thug 0")["Thug"].life == "dying"
    assert fight.given("damage Thug 1")["Thug"].life == "dead"


@rule("B6")
def test_healing_above_nought_brings_the_dying_back(fight):
    assert fight.given("damage Thug 28", "heal Thug 3")["Thug"].life == "dying"
    thug = fight.given("heal Thug 1")["Thug"]
    assert (thug.life, thug.posture) == ("alive", "prone")


@rule("B7")
@pytest.mark.parametrize(
    ("weapons", "defence", "skill", "penalty"),
    [
        ("sword", "dodge", "dodge", {}),
        ("sword", "reposition", "athletics", {}),
        ("sword", "block", "melee", {}),
        ("shield", "block", "melee", {}),
        ("bow", "block", "brawling", {}),
        ("sword", "parry", "melee", {"parry": -3}),
        ("none", "parry", "brawling", {"parry": -3}),
    ],
)
def test_each_defence_rolls_its_skill(fight, weapons, defence, skill, penalty):
    event = fight.given(f"add Guard weapons={weapons}").do(f"Thug: trip Guard defence={defence}")
    assert (check(event, "Guard").skill, modifiers(event, "Guard")) == (skill, penalty)


@rule("B7")
def test_a_parry_staggers_until_the_attackers_next_turn(fight):
    fight.given(START, f"attack Thug defence=parry {MISS}")
    assert modifiers(fight.do(f"attack Thug {MISS}"), "Hero") == {"staggered": -2}
    assert modifiers(fight.given("next").do(f"attack Hero {MISS}"), "Hero") == {"staggered": -2}
    assert modifiers(fight.given("next", "next", "next").do("attack Thug"), "Hero") == {}


@rule("B7")
def test_parrying_a_hurled_weapon_staggers_no_one(fight):
    assert not fight.do(f"Pal: hurl Hero defence=parry {MISS}").success
    assert not fight["Pal"].staggered


@rule("B7")
def test_a_bare_arm_that_blocks_takes_the_damage(fight):
    event = fight.given("Hero: drop").do(f"Pal: attack Hero defence=block {MISS} damage=4,5")
    assert not event.success
    assert (event.harm[0].location, fight["Hero"].hp) == ("left-arm", 26)
    assert event.text.index("blocks") < event.text.index("loses")


@rule("B7")
def test_only_a_shield_blocks_missiles_and_no_one_parries_a_shot(fight):
    fight.given("add Guard weapons=sword,shield hands=sword,shield")
    assert fight.refusal("Pal: hurl Hero defence=block") == "bad-defence"
    assert fight.refusal("Archer: shoot Guard defence=parry") == "bad-defence"
    assert check(fight.do("Archer: shoot Guard defence=block"), "Guard").skill == "melee"


@rule("B7")
def test_a_habit_falls_back_to_a_dodge(fight):
    fight.given("Hero: defend block")
    assert check(fight.do(f"Thug: attack Hero {MISS}"), "Hero").skill == "melee"
    assert check(fight.do(f"Archer: shoot Hero {MISS}"), "Hero").skill == "dodge"
    assert check(fight.do(f"Thug: attack Hero defence=dodge {MISS}"), "Hero").skill == "dodge"


@rule("B7")
def test_the_held_cannot_reposition(fight):
    fight.given("Thug: defend reposition", GRAPPLE)
    assert fight.refusal("Hero: punch Thug defence=reposition") == "bad-defence"
    assert checks(fight.do("Hero: punch Thug"), "Thug")[0].skill == "dodge"


@rule("B7")
def test_no_defence_makes_the_attack_one_sided(fight):
    assert is_one_sided(fight.do("Hero: punch Thug defence=none"))


@pytest.mark.parametrize("cause", ["hide Bor", "Ana: ignore Bor"])
def test_the_gms_defence_outranks_hiding_and_stances(cause):
    event = pair(cause).do("Bor: punch Ana defence=dodge roll=6 vs=9")
    assert not event.success and event.actions[0].defence == "dodge"
