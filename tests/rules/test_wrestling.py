"""W1 to W13: brawling and wrestling."""

import pytest

from tests.rules.tabletop import (
    GRAPPLE,
    HIT,
    MISS,
    ROUND,
    START,
    check,
    checks,
    is_one_sided,
    modifiers,
    rule,
)

PIN, CHOKE = f"Hero: pin {HIT}", f"Hero: choke {HIT}"


@rule("W1")
@pytest.mark.parametrize(("how", "lost"), [("", 3 + 2), ("strong", 2 * (3 + 2))])
def test_a_punch_is_non_lethal(fight, how, lost):
    fight.given(f"Hero: punch Thug {how} {HIT} location=3 damage=3")
    assert (fight["Thug"].sta, fight["Thug"].hp) == (25 - lost, 25)


@rule("W2")
@pytest.mark.parametrize(("how", "lost"), [("", 3 + 4 + 2), ("strong", 2 * (3 + 4 + 2))])
def test_a_kick_is_non_lethal_and_four_more(fight, how, lost):
    fight.given(f"Hero: kick Thug {how} {HIT} location=3 damage=3")
    assert (fight["Thug"].sta, fight["Thug"].hp) == (25 - lost, 25)


@rule("W3")
@pytest.mark.parametrize(
    ("how", "amount", "pool"), [("", 8, "sta"), ("with=kick", 16, "sta"), ("with=sword", 12, "hp")]
)
def test_a_charge_is_a_strong_blow_with_one_penalty(fight, how, amount, pool):
    event = fight.do(f"Hero: charge Thug metres=18 {how} {HIT} location=3 damage=2")
    assert (modifiers(event, "Hero"), event.metres) == ({"charge": -3}, 18)
    assert (event.harm[0].amount, event.harm[0].pool) == (amount, pool)


@rule("W3")
@pytest.mark.parametrize(("brace", "posture"), [(7, "prone"), (8, "standing")])
def test_a_blocked_charge_is_a_contest_of_physique(fight, brace, posture):
    event = fight.do(f"Hero: charge Thug defence=block {MISS} shove=5 brace={brace}")
    assert (check(event, "Hero", "shove").total, check(event, "Thug", "shove").base) == (15, 7)
    assert fight["Thug"].posture == posture


@rule("W3")
@pytest.mark.parametrize("how", [f"defence=parry {MISS}", MISS, f"defence=block {HIT}"])
def test_only_a_block_that_holds_brings_a_shove(fight, how):
    assert not checks(fight.do(f"Hero: charge Thug {how}"), "Hero", "shove")


@rule("W3")
def test_a_charge_leaves_the_old_melee_behind(fight):
    event = fight.given("Pal: engage Hero").do(f"Hero: charge Thug {MISS}")
    assert (modifiers(event, "Hero"), list(fight["Hero"].contacts)) == ({"charge": -3}, ["Thug"])


@rule("W3")
def test_a_charge_needs_room_and_freedom(fight):
    assert fight.refusal("Hero: charge Thug metres=19") == "too-far"
    fight.given(GRAPPLE, "set Pal posture=prone")
    codes = [fight.refusal(f"{who}: charge Archer") for who in ("Hero", "Thug", "Pal")]
    assert codes == ["holding", "held", "prone"]


@rule("W4")
def test_a_push_is_half_a_kick_to_the_torso(fight):
    fight.given("set Thug armour=1", "Pal: engage Thug")
    event = fight.do(f"Hero: push Thug {HIT} damage=5")
    assert (modifiers(event, "Hero"), event.metres) == ({}, 7 // 3)
    assert (event.harm[0].location, event.harm[0].amount) == ("torso", (5 + 4 + 2) // 2 - 1)
    assert not fight["Thug"].contacts


@rule("W4")
@pytest.mark.parametrize("whom", ["Hero", "Thug"])
def test_no_one_in_a_hold_is_pushed_away(fight, whom):
    event = fight.given(GRAPPLE).do(f"Pal: push {whom} {HIT} damage=2")
    assert (event.metres, event.harm[0].amount, fight["Thug"].hold) == (0, 3, "grappled")
    assert "Pal" in fight[whom].contacts


@rule("W5")
@pytest.mark.parametrize(
    ("scatter", "direction", "told"),
    [
        (1, 1, "1 m to the north."),
        (4, 4, "2 m to the south-east."),
        (5, 8, "3 m to the north-west"),
    ],
)
def test_a_disarm_scatters_the_weapon(fight, scatter, direction, told):
    event = fight.do(f"Hero: disarm Thug {HIT} scatter={scatter} direction={direction}")
    assert told in event.text and not event.harm
    assert (fight["Thug"].hands, list(fight.state.ground)) == ((), ["club"])
    assert fight.refusal("Hero: disarm Thug") == "no-weapon"


@rule("W5")
def test_taking_a_weapon_costs_three_and_needs_a_free_hand(fight):
    assert modifiers(fight.do(f"Hero: disarm Thug take {HIT}"), "Hero") == {"take": -3}
    assert fight["Hero"].hands == ("sword", "club")
    assert fight.refusal("Hero: disarm Pal take") == "hands-full"


@rule("W5")
def test_a_two_handed_weapon_taken_with_one_hand_is_carried(fight):
    hero = fight.given(f"Hero: disarm Archer take {HIT}")["Hero"]
    assert hero.hands == ("sword",) and "bow" in hero.weapons


@rule("W5")
@pytest.mark.parametrize(("how", "left"), [("", "knife"), ("weapon=knife", "club")])
def test_a_disarm_is_at_the_first_weapon_unless_one_is_named(fight, how, left):
    fight.given("give Thug knife drawn", f"Hero: disarm Thug {how} {HIT}")
    assert fight["Thug"].hands == (left,)


@rule("W6")
@pytest.mark.parametrize(
    ("line", "penalty"),
    [
        *((line, -2) for line in ("Thug: attack Hero", "Hero: trip Thug", "Thug: escape")),
        *((f"Thug: check {skill}", -2) for skill in ("dodge", "athletics", "physique")),
        ("Thug: check will", None),
        ("Thug: save", None),
    ],
)
def test_the_held_take_two_on_physical_checks(fight, line, penalty):
    assert modifiers(fight.given(GRAPPLE).do(line), "Thug").get("grappled") == penalty


@rule("W6")
def test_the_held_brace_at_two_less(fight):
    event = fight.given(GRAPPLE).do(f"Pal: charge Thug defence=block {MISS}")
    assert modifiers(event, "Thug", "shove") == {"grappled": -2}


@rule("W6")
def test_one_holder_each_and_one_held_each(fight):
    fight.given(GRAPPLE)
    for line in ("Thug: move", "Thug: run", "Thug: grapple Pal"):
        assert fight.refusal(line) == "held"
    assert fight.refusal("Hero: grapple Pal") == "holding"
    assert fight.refusal("Pal: grapple Thug") == "already-held"


@rule("W6")
@pytest.mark.parametrize("verb", ["pin", "choke", "throw"])
def test_pin_choke_and_throw_need_the_hold(fight, verb):
    assert fight.given(f"Hero: grapple Thug {MISS}").refusal(f"Hero: {verb} Thug") == "not-holding"
    assert fight.given(GRAPPLE).refusal(f"Pal: {verb} Thug") == "not-holding"


@rule("W7")
def test_an_escape_is_dodge_against_brawling_and_takes_the_action(fight):
    event = fight.given(GRAPPLE, START, "next").do("escape roll=7 vs=2")
    assert (check(event, "Thug", "escape").total, check(event, "Hero", "hold").total) == (15, 15)
    assert fight["Thug"].hold == "grappled"
    assert fight.refusal("escape") == fight.refusal("punch Hero") == "turn-spent"


@rule("W7", "W9")
def test_an_escape_ends_grapple_pin_and_choke_together(fight):
    thug = fight.given(GRAPPLE, CHOKE, PIN)["Thug"]
    assert (thug.hold, thug.breath) == ("pinned", "choking")
    thug = fight.given(f"Thug: escape {HIT}")["Thug"]
    assert (thug.hold, thug.breath, thug.held_by) == ("free", "breathing", None)


@rule("W8")
def test_the_pinned_do_nothing_but_escape(fight):
    fight.given("set Thug posture=prone", GRAPPLE, PIN)
    for line in ("punch Hero", "stand", "recover", "drop", "focus Hero"):
        assert fight.refusal(f"Thug: {line}") == "helpless"
    assert is_one_sided(fight.do("Pal: punch Thug location=3"))
    assert fight.do(f"Thug: escape {HIT}").success


@rule("W9")
def test_choking_takes_three_a_turn_past_armour_until_free(fight):
    fight.given("set Thug armour=10", GRAPPLE, CHOKE, START, *ROUND, "next")
    assert (fight["Thug"].hp, fight["Thug"].armour["torso"]) == (19, 10)
    assert fight.given("Hero: release", *ROUND)["Thug"].hp == 19


@rule("W9", "W13")
def test_a_choke_outlasts_a_faint_but_not_a_collapse(fight):
    fight.given(GRAPPLE, CHOKE, "set Thug sta=0 hp=3", START)
    assert fight["Thug"].breath == "choking"
    assert (fight.given("next")["Thug"].life, fight["Thug"].hold) == ("dying", "free")


@rule("W10")
@pytest.mark.parametrize(("save", "wits"), [(3, "clear"), (4, "stunned")])
def test_a_throw_fells_hurts_and_may_stun(fight, save, wits):
    event = fight.given(GRAPPLE, CHOKE).do(f"Hero: throw {HIT} damage=3 save={save}")
    assert (event.harm[0].location, modifiers(event, "Thug", "save")) == ("torso", {"throw": -1})
    thug = fight["Thug"]
    assert (thug.posture, thug.sta, thug.wits) == ("prone", 20, wits)
    assert (thug.hold, thug.breath) == ("free", "breathing")


@rule("W10")
def test_a_failed_throw_keeps_the_hold(fight):
    thug = fight.given(GRAPPLE, f"Hero: throw {MISS}")["Thug"]
    assert (thug.hold, thug.posture) == ("grappled", "standing")


@rule("W11")
def test_a_trip_fells_without_damage(fight):
    assert fight.given(f"Hero: trip Thug {MISS}")["Thug"].posture == "standing"
    assert not fight.do(f"Hero: trip Thug {HIT}").harm
    assert fight["Thug"].posture == "prone"


@rule("W12")
def test_prone_costs_two_on_attack_and_defence(fight):
    fight.given(f"Hero: trip Thug {HIT}")
    assert modifiers(fight.do(f"Hero: punch Thug {MISS}"), "Thug") == {"prone": -2}
    assert modifiers(fight.do(f"Thug: punch Hero {MISS}"), "Thug") == {"prone": -2}
    assert modifiers(fight.do("Thug: check dodge"), "Thug") == {}
    assert fight.refusal("Thug: move") == fight.refusal("Thug: run") == "prone"


@rule("W12")
def test_standing_takes_the_move_and_the_action_may_buy_another(fight):
    fight.given("set Hero posture=prone", START, "stand")
    assert fight.refusal("run") == "turn-spent"
    assert fight.given("move metres=6").refusal("punch Thug") == "turn-spent"


@rule("W12")
def test_the_grappled_can_stand(fight):
    thug = fight.given("set Thug posture=prone", GRAPPLE, "Thug: stand")["Thug"]
    assert (thug.posture, thug.hold) == ("standing", "grappled")


@rule("W5", "W13")
@pytest.mark.parametrize(
    ("line", "met_by"),
    [
        *((line, "dodge") for line in ("disarm Pal", "pin", "choke", "throw")),
        ("grapple Pal", "dodge reposition"),
        *((f"{verb} Pal", "dodge reposition block parry") for verb in ("trip", "push", "charge")),
    ],
)
def test_which_defences_meet_each_move(fight, line, met_by):
    fight.given(*[GRAPPLE] * ("Pal" not in line))
    for defence in ("dodge", "reposition", "block", "parry"):
        command = f"Hero: {line} defence={defence} {MISS}"
        if defence in met_by:
            assert fight.do(command).actions[0].defence == defence
            fight.undo()
        else:
            assert fight.refusal(command) == "bad-defence"


@rule("W13")
@pytest.mark.parametrize(
    "line", ["push Pal", "disarm Pal", "grapple Pal", "trip Pal", "pin", "choke", "throw"]
)
def test_each_move_is_a_whole_action(fight, line):
    fight.given(*[GRAPPLE] * ("Pal" not in line), START, f"punch Pal {MISS}")
    assert fight.refusal(line) == "turn-spent"
    fight.undo()
    assert fight.given(f"{line} {MISS}").refusal("punch Pal") == "turn-spent"


@rule("W13")
@pytest.mark.parametrize(
    "lines",
    [
        *([f"Hero: {verb}"] for verb in ("release", "move", "run")),
        ["Hero: save save=10"],
        [f"Pal: grapple Hero {HIT}", f"Pal: pin {HIT}"],
        ["remove Hero"],
        ["damage Thug 25"],
    ],
)
def test_what_ends_a_hold(fight, lines):
    thug = fight.given(GRAPPLE, PIN, CHOKE, *lines)["Thug"]
    assert (thug.hold, thug.breath, thug.held_by) == ("free", "breathing", None)


@rule("W13")
def test_a_hold_outlasts_a_blow_a_trip_or_a_grapple_on_the_holder(fight):
    fight.given(GRAPPLE, f"Pal: punch Hero {HIT}", f"Pal: trip Hero {HIT}")
    assert fight.given(f"Pal: grapple Hero {HIT}")["Thug"].held_by == "Hero"
