"""P1, P7: stats and pools, and what rest gives back."""

import pytest

from encounter.rulebook import BUNDLED
from tests.rules.tabletop import ANA_FIRST, CUT, Fight, check, modifiers, pair, rule

each_rules = pytest.mark.parametrize("rules", BUNDLED)


@rule("P1")
def test_witcher_adds_stats_that_skills_rest_on():
    fight = Fight("witcher").given("add Ana int=8 awareness=2 emp=3")
    assert check(fight.do("Ana: check awareness"), "Ana").base == 10
    assert check(fight.do("Ana: check charisma"), "Ana").base == 3
    assert check(fight.do("Ana: check alchemy"), "Ana").base == 5
    assert Fight("standard").refusal("add Ana int=8") == "syntax"


@rule("P1")
def test_house_rules_add_a_stat(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('extends = "standard"\nstats.wit = 4\nskills.banter = "wit"', "utf-8")
    fight = Fight(path).given("add Ana banter=1", "add Bor wit=9")
    assert [check(fight.do(f"{who}: check banter"), who).base for who in ("Ana", "Bor")] == [5, 9]


@rule("P1")
@each_rules
def test_pools_are_spent_and_set_and_never_go_below_0(rules):
    fight = pair("set Ana pools=potions:2", "spend Ana luck 2", "spend Ana potions", rules=rules)
    assert fight["Ana"].to_dict()["pools"] == {"luck": 1, "potions": 1}
    assert fight.refusal("spend Ana luck 2") == "cannot-pay"
    assert fight.refusal("spend Ana mana") == "no-pool"
    assert fight.refusal("set Ana pools=luck:-1")
    assert fight.given("set Ana luck=4")["Ana"].pools == {"luck": 4, "potions": 1}


@rule("P1")
@pytest.mark.parametrize(
    ("command", "kind"),
    [
        ("Ana: attack Bor", "attack"),
        ("Ana: grapple Bor", "attack"),
        ("Ana: check dodge", "skill"),
        ("Ana: save", "save"),
    ],
)
def test_a_boost_buys_a_point_for_a_point_on_any_check(command, kind):
    fight = pair()
    assert modifiers(fight.do(f"{command} boost=luck:2 roll=2"), "Ana", kind) == {"boost": 2}
    assert fight["Ana"].pools["luck"] == 1


@rule("P1")
def test_a_defender_boosts_too():
    fight = pair()
    assert modifiers(fight.do("Bor: punch Ana vs-boost=luck:3"), "Ana", "defence") == {"boost": 3}
    assert fight["Ana"].pools["luck"] == 0
    assert fight.refusal("Bor: punch Ana vs-boost=luck:1") == "cannot-pay"


@rule("P1")
def test_a_declared_boost_is_paid_when_the_round_is_played_and_only_once():
    fight = pair("start", "Ana: attack Bor boost=luck:1", rules="simultaneous")
    assert fight["Ana"].pools["luck"] == 3
    assert modifiers(fight.do("resolve Ana.melee=-4"), "Ana") == {"boost": 1}
    assert modifiers(fight.do("resolve Ana.melee=-4"), "Ana") == {}
    assert fight["Ana"].pools["luck"] == 2


@rule("P1")
@pytest.mark.parametrize(("rules", "wits"), [("standard", "clear"), ("witcher", "stunned")])
def test_spent_stamina_knocks_no_one_out(rules, wits):
    fight = pair("spend Ana sta 25", rules=rules)
    assert (fight["Ana"].sta, fight["Ana"].wits, fight["Ana"].posture) == (0, wits, "standing")
    assert fight.refusal("spend Ana sta 1") == "no-stamina"


@rule("P7")
@each_rules
def test_rest_gives_rec_a_day_and_all_stamina(rules):
    fight = pair("add Cid side=party", "set @party hp=1 sta=1 max-hp=12", rules=rules)
    fight.do("rest @party days=2")
    assert [(fight[who].hp, fight[who].sta == fight[who].max_sta) for who in ("Ana", "Cid")] == [
        (11, True),
        (11, True),
    ]
    assert fight.given("rest Ana")["Ana"].hp == 12


@rule("P7")
def test_rest_ends_effects_that_are_not_lasting():
    fight = pair("effect Ana bleeding", "effect Ana limp stats=spd:-2 lasting", "rest Ana")
    assert list(fight["Ana"].effects) == ["limp"]


@rule("P7")
def test_rest_wakes_the_unconscious_and_revives_the_dying_but_not_the_dead():
    fight = pair("damage Ana 27", "damage Bor 25 nonlethal", "rest all")
    assert [(one.life, one.wits, one.posture) for one in fight.state.combatants.values()] == [
        ("alive", "clear", "standing")
    ] * 2
    assert fight.given("set Bor life=dead").refusal("rest Bor") == "target-dead"


@rule("P7")
def test_only_a_refit_refills_and_mends():
    gear = ("set Bor armour=4", "give Bor stick drawn damage=1d6 reliability=3")
    used = ("teach Bor sip charges=2 healing=1", "Bor: use sip", CUT)
    blocked = "Ana: attack Bor defence=block roll=2 vs=9"
    fight = pair(*gear, *used, blocked, "rest Bor days=9", rules="witcher")

    def kit(one):
        return one.armour["torso"], one.weapons["stick"].reliability, one.powers["sip"].charges

    assert kit(fight["Bor"]) == (3, 2, 1)
    assert kit(fight.given("refit Bor")["Bor"]) == (4, 3, 2)
    assert kit(fight.given("refit Bor", ANA_FIRST)["Bor"]) == (4, 3, 2)
