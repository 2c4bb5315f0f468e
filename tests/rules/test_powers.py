"""P6: teaching a power, and using it."""

import pytest

from encounter import Refused, limits
from encounter.commands import Teach, Use
from encounter.rulebook import BUNDLED
from encounter.wording.language import speaking
from tests.rules.tabletop import ANA_FIRST, Fight, checks, harm_of, modifiers, pair, rule, said

WOLVES = "add Wolf count=3 side=pack"
FLAME = (
    "teach Ana flame skill=melee against=dodge targets=any cost=sta:1-5 per-point damage=1d6"
    " deals=fire"
)


def hp_of_wolves(fight):
    return [fight[f"Wolf{number}"].hp for number in (1, 2, 3)]


@rule("P6")
def test_the_user_rolls_once_and_each_target_defends_alone():
    """Her 13 beats 7 and 12, but not 13. One location and one 3d6 serve for both who are hit."""
    fight = pair(WOLVES, "set Wolf2 armour=2", FLAME)
    dice = "roll=5 Wolf1.roll=2 Wolf2.roll=7 Wolf3.roll=8 location=7 damage=2,3,5"
    event = fight.do(f"Ana: use flame @pack spend=3 {dice}")
    assert (hp_of_wolves(fight), fight["Ana"].sta) == ([25 - 10 // 2, 25 - 8 // 2, 25], 22)
    assert [it.purpose for it in event.rolls if it.who == "Ana"] == ["roll", "location", "damage"]
    assert (event.power, event.targets) == ("flame", ("Wolf1", "Wolf2", "Wolf3"))
    assert not (fight["Ana"].contacts or fight["Ana"].aim)
    assert hp_of_wolves(fight.given("undo")) == [25, 25, 25]


@rule("P6")
def test_it_has_no_body_bonus_and_no_critical():
    fight = pair("set Ana body=12", FLAME, rules="witcher")
    event = fight.do("Ana: cast flame Bor roll=10,9 vs=2 location=3 damage=4")
    assert (harm_of(event), event.harm[0].critical) == (4, None)


@rule("P6")
def test_without_a_skill_it_always_works_and_without_a_defence_it_is_one_sided():
    fight = pair("teach Ana sure inflicts=prone", "teach Ana hex skill=melee inflicts=blinded")
    assert fight.do("Ana: use sure Bor").checks == ()
    assert [fight.do(f"Ana: use hex Bor roll={roll}").success for roll in (2, 3)] == [False, True]
    assert (fight["Bor"].posture, list(fight["Bor"].effects)) == ("prone", ["blinded"])


@rule("P6")
def test_only_the_listed_defences_may_meet_it():
    fight = pair("teach Ana ray skill=melee against=reposition,block damage=1", "Bor: defend parry")
    assert fight.refusal("Ana: use ray Bor defence=dodge")
    assert checks(fight.do("Ana: use ray Bor"), "Bor")[0].skill == "athletics"


@rule("P6")
def test_it_can_be_resisted_with_a_skill():
    fight = pair(
        "set Bor physique=4", "teach Ana shove skill=melee against=physique inflicts=prone"
    )
    [resisting] = checks(fight.do("Ana: use shove Bor roll=5 vs=4"), "Bor")
    assert (resisting.skill, resisting.total, fight["Bor"].posture) == ("physique", 13, "standing")


@rule("P6")
@pytest.mark.parametrize(
    ("takes", "left"),
    [("", (True, False)), ("takes=move", (False, True)), ("takes=turn", (False, False))],
)
def test_what_it_takes_of_the_turn(takes, left):
    state = pair(f"teach Ana hum healing=1 {takes}", ANA_FIRST, "use hum").state
    assert (state.move_left, state.action_left) == left


@rule("P6")
def test_a_free_power_takes_nothing():
    state = pair("teach Ana hum healing=1 takes=free", ANA_FIRST, "use hum", "use hum").state
    assert state.move_left and state.action_left


@rule("P6")
@pytest.mark.parametrize(
    ("reach", "targets", "code"),
    [
        ("", "Wolf1,Wolf2", "too-many-targets"),
        ("targets=2", "Wolf*", "too-many-targets"),
        ("targets=self", "Bor", "bad-power"),
        ("", "", "no-target"),
        ("", "Wolf", "ambiguous"),
    ],
)
def test_whom_it_cannot_reach(reach, targets, code):
    fight = pair(WOLVES, f"teach Ana zap damage=1 {reach}")
    assert fight.refusal(f"Ana: use zap {targets}") == code


@rule("P6")
def test_the_dead_in_a_group_are_passed_over():
    fight = pair(WOLVES, "set Wolf2 life=dead", "teach Ana zap damage=4 location=torso targets=2")
    assert fight.do("Ana: use zap Wolf*").targets == ("Wolf1", "Wolf3")


@rule("P6")
def test_it_is_paid_for_on_a_miss_and_refused_when_it_cannot_be():
    fight = pair("teach Ana zap skill=melee against=dodge damage=1 cost=sta:3,luck:2 charges=5")
    assert fight.do("Ana: use zap Bor roll=2 vs=9").success is False
    ana = fight["Ana"]
    assert (ana.sta, ana.pools["luck"], ana.to_dict()["powers"]["zap"]["charges"]) == (22, 1, 4)
    assert fight.refusal("Ana: use zap Bor") == "cannot-pay"
    assert fight.given("set Ana luck=3").refusal("Ana: use zap Bor boost=luck:2") == "cannot-pay"


@rule("P6")
def test_charges_run_out():
    assert pair("teach Ana red-tonic", "Ana: use red").refusal("Ana: use red") == "no-charges"


@rule("P6")
def test_the_least_is_spent_unless_more_is_chosen():
    fight = pair("teach Ana balm cost=sta:2-4 per-point healing=1d6+1", "set Ana hp=1")
    assert (fight.given("Ana: use balm healing=1,2")["Ana"].hp, fight["Ana"].sta) == (6, 23)
    assert [fight.refusal(f"Ana: use balm spend={it}") for it in (1, 5)] == ["bad-power"] * 2


@rule("P6")
def test_what_it_leaves_is_named_after_it_and_grows_per_point():
    leaves = 'leaves="absorb=5 defence=1 rounds=10"'
    fight = pair(f"teach Ana ward targets=2 cost=sta:1-5 per-point {leaves}")
    fight.do("Ana: use ward Ana,Bor spend=3")
    for one in fight.state.combatants.values():
        ward = one.effects["ward"]
        assert (ward.absorb, ward.defence, ward.rounds) == (15, 1, 10)


@rule("P6")
def test_it_inflicts_on_a_success_with_no_damage_through():
    fight = pair("set Bor armour=9", "teach Ana spark damage=1 inflicts=burning:50")
    assert list(fight.given("Ana: use spark Bor chance=50")["Bor"].effects) == ["burning"]


@rule("P6")
def test_a_potion_revives_and_cures():
    fight = pair("teach Ana red-tonic", "effect Bor bleeding", "damage Bor 62")
    fight.do("Ana: use red-tonic Bor healing=3,4")
    assert (fight["Bor"].hp, fight["Bor"].life, dict(fight["Bor"].effects)) == (5, "alive", {})


@rule("P6")
def test_real_dice_are_asked_for_one_by_one():
    fight = pair(WOLVES, "set Ana,Wolf2 dice=table", FLAME + " inflicts=burning:50")
    line, asked = "Ana: use flame Wolf1,Wolf2 Wolf1.roll=9", []
    for face in (9, 2, 3, 4, 50):
        with pytest.raises(Refused, match="real dice") as refused:
            fight.do(line)
        asked.append(refused.value.need[:2])
        line += " {}.{}={}".format(*asked[-1], face)
    purposes = ["Ana roll", "Wolf2 roll", "Ana location", "Ana damage", "Wolf2 chance"]
    assert [" ".join(it) for it in asked] == purposes
    assert list(fight.given(line)["Wolf2"].effects) == ["burning"]


@rule("P6")
def test_in_a_round_it_is_declared_paid_when_played_and_not_repeated():
    """Her 3 + 1 beats the first wolf's 0 by 4, and the rating adds 2 for each point."""
    bolt = "teach Ana bolt skill=melee against=dodge targets=2 cost=sta:1-3 per-point rating=2"
    fight = pair(WOLVES, bolt, "start", "Ana: use bolt Wolf1,Wolf2 spend=2", rules="simultaneous")
    assert (fight["Ana"].sta, hp_of_wolves(fight)) == (10, [10, 10, 10])
    fight.do("resolve Ana.shot=1 Wolf1.dodge=0 Wolf2.dodge=4")
    assert (fight["Ana"].sta, hp_of_wolves(fight)) == (8, [2, 10, 10])
    assert not fight["Ana"].declared


@rule("P6")
@pytest.mark.parametrize("change", ["remove Wolf1", "set Wolf1 life=dead", "rename Wolf1 Fang"])
def test_a_declared_power_still_reaches_the_rest_when_one_target_is_gone(change):
    zap = "teach Ana zap damage=3 targets=2"
    fight = pair(WOLVES, zap, "start", "Ana: use zap Wolf1,Wolf2", change, rules="simultaneous")
    assert harm_of(fight.do("resolve"), "Wolf2") == 3


@rule("P6")
def test_an_amend_changes_whom_it_hit_and_keeps_its_dice():
    fight = pair(WOLVES, FLAME, "Ana: use flame Wolf1 roll=9 Wolf1.roll=2 location=3 damage=6")
    fight.amend(fight.state.step, "use flame Wolf2 Wolf2.roll=2")
    assert hp_of_wolves(fight) == [25, 19, 25]


@rule("P6")
def test_from_python():
    fight = pair(WOLVES)
    fight.do(Teach("Ana", "zap", damage="4", targets=2, location="torso", cost={"sta": 2}))
    assert fight.do(Use("Ana", "zap", ["Wolf1", "Wolf3"])).success
    assert (hp_of_wolves(fight), fight["Ana"].sta) == ([21, 25, 21], 23)


@rule("P6")
def test_in_russian():
    with speaking("ru"):
        fight = Fight().given(
            "добавить Ана сторона=отряд",
            "добавить Волк число=2",
            "научить Ана искра урон=4 цели=2 цена=вын:2 наносит=огонь вызывает=горение",
            "Ана: применить искра Волк* зона=3",
        )
        text = next(fight.events(fight.state.step)).text
    assert (fight["Волк2"].hp, list(fight["Волк2"].effects)) == (21, ["burning"])
    assert not any("a" <= letter <= "z" for letter in text)


@rule("P6")
@pytest.mark.parametrize("rules", BUNDLED)
def test_every_bundled_power_can_be_used(rules):
    for name in Fight(rules).rules.powers:
        fight = pair(f"add Cid powers={name}", rules=rules)
        target = "" if fight["Cid"].powers[name].targets == "self" else "Bor"
        assert fight.do(f"Cid: use {name} {target}").power == name


@rule("P6")
def test_a_power_from_the_rules_can_be_changed_replaced_and_forgotten():
    fight = pair("teach Ana big like=fire-pot damage=6d6", "teach Ana fire-pot charges=3")
    big, stock = fight["Ana"].powers["big"], fight["Ana"].powers["fire-pot"]
    assert (big.damage, big.deals, stock.damage, stock.charges) == ("6d6", "fire", "3d6", 3)
    assert fight.given("teach Ana big healing=1")["Ana"].powers["big"].deals is None
    assert fight.given("forget Ana big").refusal("Ana: use big") == "no-power"


@rule("P6")
@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ("red-tonik", "red-tonic"),
        ("zap skill=melle", "melee"),
        ("zap skill=melee against=dodg3", "dodge"),
        ("zap cost=lukc:1", "luck"),
        ("zap damag3=1", "damage"),
        ("zap damage=2x6", "2x6"),
        ("zap location=haed", "head"),
        ('zap leaves="absorbb=1"', "absorb"),
        ("zap per-point damage=1d6", "cost"),
        (f"zap targets={limits.TARGETS + 1}", str(limits.TARGETS)),
    ],
)
def test_a_power_that_cannot_be_gets_one_line_and_changes_nothing(keys, told):
    fight = pair()
    with pytest.raises(Refused, match=told) as refused:
        fight.do(f"teach Ana {keys}")
    assert "\n" not in str(refused.value) and not fight["Ana"].powers


@rule("P6")
def test_a_sheet_holds_only_so_many_powers():
    fight = pair(*(f"teach Ana p{number} damage=1" for number in range(limits.POWERS)))
    assert fight.refusal("teach Ana more damage=1") == "limit"


@rule("P6")
def test_house_rules_add_manoeuvres_for_everyone(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text(
        """
        extends = "standard"
        sheet.powers = ["feint", "headbutt"]
        conditions.dazed = { attack = -2, rounds = 1 }
        [powers]
        feint = { skill = "melee", against = "dodge", takes = "move", leaves = "defence=-3 uses=1" }
        headbutt = { skill = "brawling", against = "dodge", damage = "1d6", inflicts = "dazed" }
        """,
        "utf-8",
    )
    fight = pair(ANA_FIRST, "use feint Bor roll=5 vs=5", rules=path)
    event = fight.do("use headbutt Bor roll=5 vs=5 location=3 damage=4")
    assert (modifiers(event, "Bor"), harm_of(event)) == ({"effect": -3}, 4)
    assert list(fight["Bor"].effects) == ["dazed"]


@rule("P6", "S5")
@pytest.mark.parametrize("cast", [("Cid", "Dan"), ("Dan", "Cid")])
def test_a_rounds_wards_and_healing_land_after_its_harm_whoever_was_added_first(cast):
    powers = ("teach Cid bomb damage=4", 'teach Dan aid healing=3 leaves="absorb=5"')
    declared = ("set Ana hp=2", "start", "Cid: use bomb Ana", "Dan: use aid Ana", "resolve")
    fight = pair(*(f"add {who}" for who in cast), *powers, *declared, rules="simultaneous")
    ana = fight["Ana"]
    assert (ana.hp, ana.life, ana.effects["aid"].absorb) == (2 - 4 + 3, "alive", 5)


@rule("P5", "S3")
def test_each_declarations_chance_is_for_its_own_blow():
    powers = ("teach Ana gust inflicts=prone:50", "add Cid", "teach Cid cut inflicts=bleeding:50")
    declared = ("start", "Ana: use gust Bor chance=90", "Cid: use cut Bor chance=10", "resolve")
    bor = pair(*powers, "set Bor dice=table", *declared, rules="simultaneous")["Bor"]
    assert (bor.posture, list(bor.effects)) == ("standing", ["bleeding"])


@rule("P6")
def test_a_declared_powers_damage_die_is_not_called_unused():
    fight = pair("teach Ana zap damage=1d6", "start", rules="simultaneous")
    assert said(fight.do("Ana: use zap Bor damage=2")) == ["declares-at"]
    assert harm_of(fight.do("resolve")) == 2


@rule("P6", "G6")
def test_the_surprised_use_no_free_power():
    fight = pair("teach Bor jab takes=free damage=2", f"{ANA_FIRST} surprised=Bor")
    assert fight.refusal("Bor: use jab Ana") == "surprised"


@rule("P6")
def test_teaching_again_says_that_it_replaces_and_charges_alone_refill():
    fight = pair("teach Ana sip charges=1 healing=2", "Ana: use sip", "teach Ana sip charges=1")
    assert (fight["Ana"].powers["sip"].charges, fight["Ana"].powers["sip"].healing) == (1, "2")
    assert said(fight.do("teach Ana sip cost=sta:2")) == ["learns", "replaces"]


@rule("P6")
def test_whom_its_effect_names_must_be_known_and_is_followed():
    fight = pair('teach Ana ward leaves="absorb=5 until=Bor by=Bor"', "rename Bor Boris")
    ward = fight.given("Ana: use ward")["Ana"].effects["ward"]
    assert (ward.until, ward.by) == ("Boris", "Boris")
    assert fight.refusal('teach Ana ward leaves="absorb=5 until=tagret"') == "unknown-name"


@rule("P6")
def test_an_amend_does_not_take_a_real_die_for_the_sum_of_more():
    frost = "teach Ana frost cost=sta:1-3 per-point damage=1d6 location=torso"
    fight = pair("set Ana dice=table", frost, "Ana: use frost Bor spend=1 damage=4")
    assert fight.refusal("amend 6 spend=3") == "need-dice"
    assert fight.given("amend 6 spend=3 --dice Ana.damage=4,5,6")["Bor"].hp == 60 - 15


@rule("P6")
def test_a_curse_is_never_for_its_user_by_default():
    fight = pair('teach Ana jinx leaves="attack=-2"', 'teach Ana rage leaves="bonus=2 defence=-1"')
    assert fight.refusal("Ana: use jinx") == "no-target"
    assert fight.do("Ana: use rage").targets == ("Ana",)


@rule("P6")
@pytest.mark.parametrize("points", [2, 4])
def test_an_amend_that_spends_more_or_less_keeps_the_faces_that_were_rolled(points):
    frost = "teach Ana frost cost=sta:1-4 per-point damage=1d1000 location=torso"
    fight = pair(frost, "Ana: use frost Bor spend=3")
    [before] = next(fight.events(5)).rolls
    [after] = next(fight.given(f"amend 5 spend={points}").events(5)).rolls
    assert len(after.faces) == points and after.faces[:3] == before.faces[:points]


STONES = "teach Ana stones skill=melee against=dodge targets=any damage=1d6 per-margin=4"


@rule("P6")
def test_dice_by_the_margin_are_counted_for_each_target_up_to_the_most():
    """Her 13 beats 7 by 6, 11 by 2, and doesn't beat 13."""
    fight = pair(WOLVES, f"{STONES} location=torso")
    dice = "roll=5 Wolf1.roll=2 Wolf2.roll=6 Wolf3.roll=8 damage=1,2,3,4,6,5"
    fight.do(f"Ana: use stones @pack {dice}")
    assert hp_of_wolves(fight) == [25 - 10, 25 - 11, 25]


@rule("P6")
def test_dice_by_the_margin_cannot_be_typed_before_a_simultaneous_round_is_resolved():
    fight = pair(STONES, "start", rules="simultaneous")
    assert fight.refusal("Ana: use stones Bor damage=3") == "bad-dice"


@rule("P6")
@pytest.mark.parametrize(("spent", "modifier"), [(1, -1), (2, -1), (3, -2), (7, -4)])
def test_a_stun_save_grows_harder_with_the_points_spent(spent, modifier):
    fight = pair("teach Ana daze cost=sta:1-7 stun=-1 stun-step=2", rules="witcher")
    assert modifiers(fight.do(f"Ana: use daze Bor spend={spent}"), "Bor") == {"stun": modifier}


@rule("P6")
@pytest.mark.parametrize("keys", ["stun-step=2 stun=0", "stun-step=2 cost=1-3", "per-margin=3"])
def test_a_key_that_scales_needs_something_to_scale_by(keys):
    assert pair().refusal(f"teach Ana daze damage=1d6 {keys}") == "bad-power"


DAZE = "teach Ana daze stun=-1 stun-step=2 cost=sta:1-7"


def save_modifiers(event):
    return [it.value for one in event.checks if one.kind == "save" for it in one.modifiers]


@rule("P6")
@pytest.mark.parametrize(("key", "first", "later"), [("stun-holds", [], [-4]), ("", [-4], [])])
def test_a_stun_that_holds_modifies_every_save_until_one_is_made(key, first, later):
    fight = pair(f"{DAZE} {key}", ANA_FIRST, rules="witcher")
    assert save_modifiers(fight.do("Ana: use daze Bor spend=7 save=10")) == first
    assert save_modifiers(fight.do("next save=10")) == later
    assert save_modifiers(fight.do("Bor: save mod=+9 save=1")) == [9, *later]
    assert save_modifiers(fight.do("Bor: save save=10")) == []


@rule("P6")
def test_the_hardest_stun_holds_until_a_blow_ends_it():
    fight = pair(f"{DAZE} stun-holds", "Ana: use daze Bor spend=3", rules="witcher")
    fight.given("Ana: use daze Bor")
    assert (fight["Bor"].wits, fight["Bor"].stun_held) == ("stunned", -2)
    fight.given("Ana: punch Bor roll=8 location=3 damage=1")
    assert (fight["Bor"].wits, fight["Bor"].stun_held) == ("clear", 0)


SPARK = "teach Ana spark skill=melee against=dodge damage=1d6 targets=any"
AT_THE_HEAD = "aim=head mod=+30 roll=5 damage=2"


@rule("P6")
@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("aimable", []),
        ("aimable location=torso", ["Ana: engage Bor"]),
        ("aimable location=torso", ["place Ana 0,0", "place Bor 3,0"]),
    ],
)
def test_an_aimable_power_takes_the_locations_penalty_and_multiplier(keys, lines):
    event = pair(f"{SPARK} {keys}", *lines, rules="witcher").do(f"Ana: use spark Bor {AT_THE_HEAD}")
    assert modifiers(event, "Ana")["aim"] == -6
    assert [(it.location, it.amount) for it in event.harm] == [("head", 2 * 3)]


@rule("P6")
@pytest.mark.parametrize(
    ("keys", "lines", "code"),
    [
        ("", [], "bad-power"),
        ("aimable location=torso", [], "too-far"),
        ("aimable location=torso", ["place Ana 0,0", "place Bor 4,0"], "too-far"),
    ],
)
def test_other_powers_are_aimed_only_by_force(keys, lines, code):
    fight = pair(f"{SPARK} {keys}", *lines, rules="witcher")
    with pytest.raises(Refused) as refusal:
        fight.do(f"Ana: use spark Bor {AT_THE_HEAD}")
    assert refusal.value.code == code
    assert fight.do(f"Ana: use spark Bor {AT_THE_HEAD} force").harm[0].location == "head"


@rule("P6")
def test_an_aimed_area_hits_those_beyond_reach_where_it_always_does():
    lines = "place Ana 0,0", "place Bor 2,0", "add Cid at=5,0", "add Spy hidden at=0,2"
    fight = pair(f"{SPARK} aimable location=torso area=line:6", *lines, rules="witcher")
    for nobody_in_sight in ("0,5", "-5,0"):
        with pytest.raises(Refused, match="within reach"):
            fight.do(f"Ana: use spark at={nobody_in_sight} {AT_THE_HEAD}")
    harm = fight.do(f"Ana: use spark at=Cid {AT_THE_HEAD}").harm
    assert {it.target: it.location for it in harm} == {"Bor": "head", "Cid": "torso"}
