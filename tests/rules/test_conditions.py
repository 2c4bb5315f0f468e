"""P2, P3: named conditions, and what an effect can do."""

import pytest

from encounter import Refused
from encounter.rulebook import BUNDLED
from encounter.views.players import Players
from tests.rules.tabletop import ANA_FIRST, CUT, check, harm_of, modifiers, pair, rule, said

ROUND = ("next", "next")
MISS = "Ana: attack Bor roll=2 vs=9"


@rule("P2")
@pytest.mark.parametrize("rules", BUNDLED)
@pytest.mark.parametrize("name", ["bleeding", "poisoned", "burning", "blinded", "frozen"])
def test_every_rules_file_has_the_five_conditions(rules, name):
    effect = pair(f"effect Bor {name} rounds=2 by=Ana", rules=rules)["Bor"].effects[name]
    assert effect.damage or effect.attack or effect.stats
    assert (effect.rounds, effect.by) == (2, "Ana")


@rule("P2")
@pytest.mark.parametrize(
    ("name", "armour", "lost"),
    [
        *(("bleeding", 9, 2), ("poisoned", 9, 3)),
        ("burning", 0, 5 * 3 + 5 + 4 * 2),
        ("burning", 3, 2 * 3 + 2 + 4 * 1),
    ],
)
def test_what_ticks_under_witcher(name, armour, lost):
    fight = pair(f"set Bor armour={armour}", f"effect Bor {name}", ANA_FIRST, rules="witcher")
    assert harm_of(fight.do("next")) == lost


@rule("P2")
def test_blinded_and_frozen_under_witcher():
    fight = pair("effect all blinded", "effect Ana frozen", rules="witcher")
    event = fight.do(MISS)
    assert (modifiers(event, "Ana"), modifiers(event, "Bor")) == ({"effect": -4}, {"effect": -3})
    assert (fight.refusal("Ana: move metres=3"), fight.do("Ana: move metres=2").metres) == (
        "too-far",
        2,
    )


@rule("P2")
@pytest.mark.parametrize(
    ("keys", "numbers"),
    [
        ("bleeding attack=-1", (0, -1)),
        ("bleeding like=bleeding attack=-1", (2, -1)),
        ("gash like=bleeding damage=4", (4, 0)),
        ("Bleeding", (2, 0)),
        ("кровотечение", (2, 0)),
    ],
)
def test_an_effect_with_numbers_of_its_own_borrows_only_when_it_says_so(keys, numbers):
    [effect] = pair(f"effect Bor {keys}")["Bor"].effects.values()
    assert (effect.damage, effect.attack) == numbers


@rule("P2")
@pytest.mark.parametrize(
    ("keys", "nearest"),
    [
        ("bleedng", "bleeding"),
        ("gash like=bleedng", "bleeding"),
        ("chill stats=rfe:-1", "ref"),
        ("daze skills=dodg3:-1", "dodge"),
        ("ward absorbb=1", "absorb"),
    ],
)
def test_a_slip_is_answered_with_the_nearest_name(keys, nearest):
    fight = pair()
    with pytest.raises(Refused, match=nearest):
        fight.do(f"effect Bor {keys}")
    assert not fight["Bor"].effects


@rule("P3")
@pytest.mark.parametrize("rules", BUNDLED)
def test_heal_gives_back_hit_points_each_turn_up_to_full(rules):
    fight = pair("damage Bor 5", "effect Bor mending heal=3", ANA_FIRST, rules=rules)
    a_round = ("resolve",) if rules == "simultaneous" else ROUND
    assert [fight.given(*a_round)["Bor"].hp for _round in range(3)] == [58, 60, 60]


@rule("P3")
def test_a_changed_stat_changes_all_that_rests_on_it():
    fight = pair("effect Ana giant stats=body:4,ref:-2,spd:3,will:2 skills=melee:-1")
    event = fight.do(CUT.replace("vs=5", "vs=2"))
    assert (modifiers(event, "Ana"), harm_of(event)) == ({"effect": -3}, 10 + 4)
    for verb, most in (("move", 8), ("run", 24)):
        assert fight.given(f"Ana: {verb} metres={most}").refusal(f"Ana: {verb} metres={most + 1}")
    assert check(fight.do("Ana: save roll=1"), "Ana").total == 8
    assert fight.given("set Ana sta=1", "Ana: recover")["Ana"].sta == 9
    assert fight["Ana"].body == 5


@rule("P3")
def test_a_changed_ref_changes_initiative_and_a_stat_stops_at_0():
    fight = pair("effect Ana slow stats=ref:-9", "start Ana.initiative=6 Bor.initiative=2")
    assert (fight["Ana"].initiative, fight.state.turn) == (6, "Bor")


@rule("P3")
def test_a_bonus_and_a_bane_are_for_weapon_and_unarmed_blows_alone():
    fight = pair("effect Ana oil bonus=3 bane=undead:5", "teach Ana zap damage=4 location=torso")
    assert harm_of(fight.do(CUT)) == 13
    assert harm_of(fight.given("set Bor tags=undead").do(CUT)) == 18
    assert harm_of(fight.do("Ana: punch Bor roll=9 vs=2 location=3 damage=1")) == 9
    assert harm_of(fight.do("Ana: use zap Bor")) == 4


@rule("P3")
def test_a_ward_soaks_before_armour_and_then_ends():
    fight = pair("set Bor armour=2", "effect Bor ward absorb=13")
    assert (harm_of(fight.do(CUT)), fight["Bor"].effects["ward"].absorb) == (0, 3)
    assert fight["Bor"].armour["torso"] == 2
    assert (harm_of(fight.do(CUT)), dict(fight["Bor"].effects)) == (10 - 3 - 2, {})


@rule("P3")
def test_a_ward_soaks_powers_but_no_tick_or_choke():
    held = [f"Ana: {verb} Bor roll=9 vs=2" for verb in ("grapple", "choke")]
    zap = ("teach Ana zap damage=4 location=torso", "Ana: use zap Bor")
    fight = pair("effect Bor ward absorb=20", "effect Bor bleeding", *zap, *held, ANA_FIRST)
    assert harm_of(fight.do("next")) == 2 + fight.rules.brawling.choke
    assert fight["Bor"].effects["ward"].absorb == 16


@rule("P3")
def test_uses_are_counted_only_when_the_effect_changes_something():
    fight = pair("effect Ana opening attack=2 uses=2", "effect Ana edge bonus=1 uses=1")
    fight.given("Bor: punch Ana roll=2 vs=9", "Ana: check dodge", MISS)
    assert {name: it.uses for name, it in fight["Ana"].effects.items()} == {"opening": 1, "edge": 1}
    assert (harm_of(fight.do(CUT)), dict(fight["Ana"].effects)) == (11, {})


@rule("P3")
def test_until_ends_as_that_turn_starts_even_under_a_new_name():
    fight = pair(ANA_FIRST, "effect Bor dazzled defence=-2 until=Ana", "rename Ana Anya", "next")
    assert fight["Bor"].effects["dazzled"].until == "Anya"
    assert not fight.given("next")["Bor"].effects


@rule("P3")
def test_an_effect_that_waits_for_someone_fallen_or_gone_still_ends():
    for leaving in ("damage Cid 40", "remove Cid"):
        fight = pair("add Cid", f"{ANA_FIRST} Cid.initiative=1", "effect Bor x attack=1 until=Cid")
        assert not fight.given(leaving, *ROUND)["Bor"].effects


@rule("P3")
def test_the_players_are_not_told_of_a_secret_effect():
    fight = pair("effect Ana curse secret damage=1 heal=1 absorb=30 stats=ref:-1", ANA_FIRST)
    fight.given(MISS, "next", "Bor: punch Ana roll=9 vs=2", "next", "effect Ana curse damage=2")
    fight.do("cure Ana curse")
    seen = [it.to_dict() for it in Players().events(fight)]
    assert len(seen) > 5 and "curse" not in str(seen)


@rule("P3")
def test_a_second_dose_changes_only_the_keys_given_and_tells_both():
    fight = pair("effect Bor mending heal=3 rounds=5")
    event = fight.do("effect Bor mending rounds=2")
    assert (fight["Bor"].effects["mending"].heal, fight["Bor"].effects["mending"].rounds) == (3, 2)
    assert "5 → 2" in event.text


@rule("P3")
@pytest.mark.parametrize(
    ("had", "after"),
    [
        ("damage=6 rounds=9", (6, 9)),
        ("damage=1 rounds=1", (4, 3)),
        ("damage=6", (6, None)),
    ],
)
def test_an_inflicted_effect_never_weakens_or_shortens(had, after):
    fight = pair(f"effect Bor burning {had}", "teach Ana spark inflicts=burning")
    effect = fight.given("Ana: use spark Bor")["Bor"].effects["burning"]
    assert (effect.damage, effect.rounds) == after


@rule("P3")
@pytest.mark.parametrize("rules", ["standard", "witcher"])
def test_lengths_run_down_for_the_dying(rules):
    fight = pair("add Cid", "effect Bor blinded rounds=1", "set Bor hp=0 stun=99", rules=rules)
    fight.do(f"{ANA_FIRST} Cid.initiative=1")
    events = [fight.do("next") for _turn in range(3)]
    assert not fight["Bor"].effects and any("effect-ends" in said(event) for event in events)


@rule("P3")
def test_a_length_can_be_rolled():
    assert pair("effect all x attack=1 rounds=1d6 duration=4")["Bor"].effects["x"].rounds == 4


@rule("P3", "G6")
def test_the_surprised_keep_their_effects_for_a_turn_that_they_have():
    effects = ("effect Bor bleeding rounds=1", "effect Ana wary defence=1 until=Bor")
    fight = pair(*effects, f"{ANA_FIRST} surprised=Bor", "next")
    assert "wary" in fight["Ana"].effects
    assert (harm_of(fight.do("next")), dict(fight["Ana"].effects)) == (2, {})


@rule("P3")
def test_a_blow_uses_up_an_effect_on_the_body_bonus():
    fight = pair("effect Ana might stats=body:4 uses=1")
    assert [harm_of(fight.do(CUT)) for _blow in range(2)] == [14, 10]
