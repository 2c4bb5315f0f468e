"""B8 to B10, B12: stun, the order of turns, what a turn allows, and effects."""

import pytest

from tests.rules.tabletop import (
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


@rule("B8")
def test_a_save_is_strictly_under_stun(fight):
    assert fight.do("Thug: save save=4").success
    assert fight.do("Thug: save mod=+1 save=5").success
    assert not fight.do("Thug: save save=5").success
    assert fight["Thug"].wits == "stunned"


@rule("B8")
@pytest.mark.parametrize("change", ["hold=pinned held-by=Pal", "wits=stunned", "sta=0", "hp=0"])
def test_the_helpless_neither_act_nor_defend(fight, change):
    fight.given(f"set Thug {change}")
    assert fight.refusal("Thug: punch Hero force") == "helpless"
    assert is_one_sided(fight.do("Hero: punch Thug"))


@rule("B8")
def test_only_a_damaging_hit_ends_a_stun(fight):
    fight.given("set Thug wits=stunned armour=9", "damage Thug 1", "Hero: trip Thug roll=9")
    assert fight.given("Hero: punch Thug roll=1,9")["Thug"].wits == "stunned"
    assert fight.given("Hero: punch Thug roll=9 damage=1")["Thug"].wits == "clear"


@rule("B8")
@pytest.mark.parametrize(("face", "wits"), [(4, "clear"), (5, "stunned")])
def test_a_stunned_turn_is_spent_on_a_save(fight, face, wits):
    fight.given(START, "set Thug wits=stunned", f"next Thug.save={face}")
    assert (fight.state.turn, fight["Thug"].wits) == ("Thug", wits)
    assert fight.refusal("move") in ("helpless", "turn-spent")


@rule("B8")
def test_the_unconscious_regain_stamina_and_wake_at_twenty(fight):
    fight.given(START, "damage Thug 25 nonlethal", "heal Thug 10 sta")
    assert not fight.do("next").checks
    assert fight["Thug"].sta == 15
    fight.given(*ROUND[1:], "next save=5")
    assert (fight["Thug"].sta, fight["Thug"].wits) == (20, "unconscious")
    fight.given(*ROUND[1:], "next save=4")
    assert (fight["Thug"].wits, fight["Thug"].posture) == ("clear", "prone")
    assert fight.refusal("stand") == "turn-spent"


@rule("B8")
def test_the_frail_wake_at_full_stamina_but_never_from_a_hit(fight):
    fight.given("set Thug max-sta=4 sta=0", "Hero: attack Thug roll=9 location=3 damage=2")
    assert fight["Thug"].wits == "unconscious"
    assert fight.given(START, "next save=1")["Thug"].wits == "clear"


@rule("B9")
def test_the_order_is_by_total_then_ref_then_seat(fight):
    assert fight.state.round == 0
    event = fight.do(
        "start Hero.initiative=2 Thug.initiative=4 Pal.initiative=4 Archer.initiative=10"
    )
    assert fight.state.order == ("Archer", "Hero", "Thug", "Pal")
    assert (fight.state.round, fight.state.turn, check(event, "Archer").total) == (1, "Archer", 15)


@rule("B9")
def test_next_skips_the_dying_and_the_dead(fight):
    fight.given(START, "set Thug life=dying", "set Pal life=dead", "next")
    assert fight.state.turn == "Archer"
    assert (fight.given("next").state.turn, fight.state.round) == ("Hero", 2)


@rule("B9")
def test_one_who_drops_as_their_turn_starts_keeps_it_spent(fight):
    fight.given(START, "effect Thug poison damage=25", "next")
    assert (fight.state.turn, fight["Thug"].life) == ("Thug", "dying")
    assert fight.given("heal Thug 5").refusal("stand") == "turn-spent"


@rule("B9")
def test_a_latecomer_acts_when_their_place_comes_up(fight):
    fight.given(START, "next", "add Fast ref=9 initiative=10", "add Slow initiative=8")
    turns = [(fight.state.turn, fight.do("next").round)[0] for _turn in range(5)]
    assert (turns, fight.state.round) == (["Thug", "Slow", "Pal", "Archer", "Fast"], 2)


@rule("B9")
def test_removing_the_one_whose_turn_it_is_starts_the_next(fight):
    fight.given(START, "next", "next", "remove Thug")
    assert fight.state.turn == "Pal"
    fight.given("remove Pal", "remove Archer")
    assert (fight.state.turn, fight.state.round) == ("Hero", 2)


@rule("B9")
def test_end_stops_the_rounds_and_their_budget(fight):
    fight.given(START, "Pal: ignore all", 'end outcome="A draw."', "Pal: move", "Pal: move")
    assert (fight.state.turn, fight.state.outcome) == (None, "A draw.")
    assert fight.refusal("next") == "not-started"
    assert fight.given(START, "Pal: resist all")["Pal"].attention == "alert"


@rule("B10")
@pytest.mark.parametrize(
    "spent",
    [
        ("move", "move"),
        ("draw throwing-knife", "move"),
        ("move", "drop", "pickup sword"),
        (f"punch Thug {MISS}", "move", f"punch Pal {MISS}"),
        ("run",),
        ("recover",),
        (f"charge Thug {MISS}",),
    ],
)
def test_a_turn_is_one_move_and_one_action(fight, spent):
    fight.given(START, *spent)
    assert (fight.refusal("move"), fight.refusal("punch Thug")) == ("turn-spent", "turn-spent")


@rule("B10")
@pytest.mark.parametrize("line", ["run", "charge Hero", "reload", "recover"])
def test_a_whole_turn_must_be_unspent(fight, line):
    fight.given(f"Archer: shoot Hero {MISS}", START, *ROUND[1:], "move")
    assert fight.refusal(line) == "turn-spent"


@rule("B10")
def test_a_move_is_up_to_speed_and_ends_contacts(fight):
    fight.given("Thug: engage Hero", "Pal: engage Hero")
    assert fight.refusal("Hero: move metres=7") == fight.refusal("Hero: run metres=19") == "too-far"
    assert fight.do("Hero: move metres=6").metres == 6
    assert not fight["Hero"].contacts and not fight["Thug"].contacts


@rule("B10")
def test_a_pickup_goes_into_a_hand_if_there_is_room(fight):
    fight.given("Thug: drop", "Pal: drop", "Hero: pickup club", "Hero: pickup axe")
    assert fight["Hero"].hands == ("sword", "club") and "axe" in fight["Hero"].weapons
    assert fight.refusal("Hero: draw axe") == "hands-full"


@rule("B10")
def test_recovering_stops_at_full(fight):
    assert fight.given("set Hero sta=20", "Hero: recover")["Hero"].sta == 26
    assert fight.given("Hero: recover")["Hero"].sta == 30


@rule("B10")
def test_free_choices_are_allowed_out_of_turn(fight):
    fight.given("Thug: grapple Pal roll=9 vs=2", START)
    assert fight.refusal("Thug: move") == "not-your-turn"
    for line in ("engage Hero", "target Hero", "defend parry", "release", "drop", "focus Hero"):
        fight.do(f"Thug: {line}")
    assert (fight.state.move_left, fight.state.action_left) == (True, True)


@rule("B10")
def test_one_change_of_stance_from_turn_to_turn(fight):
    fight.given(START, "Thug: ignore Hero")
    assert fight.refusal("Thug: focus Hero") == fight.refusal("Thug: resist all") == "stance-used"
    assert fight.given("next", "Thug: focus Hero")["Thug"].attention == "focused"


@rule("B10")
def test_outside_rounds_things_last_until_the_next_action(fight):
    fight.given(f"Hero: attack Thug defence=parry {MISS}", "Hero: defend dodge")
    assert modifiers(fight.do(f"Thug: attack Hero {MISS}"), "Hero") == {"staggered": -2}
    assert modifiers(fight.do(f"Hero: attack Thug {MISS}"), "Hero") == {}


@rule("B12")
def test_an_effect_modifies_attack_and_defence_until_cured(fight):
    fight.given("effect Hero blinded attack=-3 defence=-2")
    assert modifiers(fight.do(f"Hero: punch Thug {MISS}"), "Hero") == {"effect": -3}
    assert modifiers(fight.do(f"Thug: punch Hero {MISS}"), "Hero") == {"effect": -2}
    assert modifiers(fight.do("Hero: check dodge"), "Hero") == {}
    fight.given("cure Hero blinded")
    assert modifiers(fight.do(f"Hero: punch Thug {HIT}"), "Hero") == {}


@rule("B12")
def test_an_effects_damage_passes_armour_and_is_credited(fight):
    fight.given("set Thug armour=9 wits=stunned", START, "effect Thug bleeding damage=2 by=Hero")
    event = fight.do("next save=9")
    assert (event.harm[0].source, fight["Thug"].hp, fight["Thug"].wits) == ("Hero", 23, "stunned")
    assert checks(event, "Thug", "save")


@rule("B12")
def test_a_turn_under_way_does_not_count_towards_an_effects_length(fight):
    fight.given(START, "effect Hero burning damage=1 rounds=2", *ROUND, *ROUND)
    assert (fight["Hero"].hp, list(fight["Hero"].effects)) == (28, ["burning"])
    assert not fight.given("next")["Hero"].effects
    assert fight.given(*ROUND)["Hero"].hp == 28


@rule("B12")
def test_the_ticks_of_one_turn_are_one_wound(fight):
    fight.given(START, "effect Thug fire damage=25", "effect Thug poison damage=5", "next")
    assert (fight["Thug"].hp, fight["Thug"].life) == (-5, "dying")
