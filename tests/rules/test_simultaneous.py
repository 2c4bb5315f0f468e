"""S1 to S6: declaring, and resolving a round at once."""

import pytest

from encounter.views import status
from tests.rules.tabletop import Fight, check, checks, modifiers, rule


@pytest.fixture
def fight():
    """Everyone has 10 hp and sta. A check is the skill alone."""
    return Fight("simultaneous", seed=1).given(
        "add Hero melee=3 brawling=2 dodge=2 athletics=1 weapons=sword,throwing-knife",
        "add Thug melee=1 brawling=1 weapons=axe",
        "add Pal melee=1 brawling=1 weapons=axe",
        "add Archer ranged=1 weapons=bow",
        "add Gunner ranged=1 weapons=pistol",
        "start",
    )


def resolve(fight, *declarations, dice=""):
    """Any check that isn't given comes up 0."""
    names, given = fight.state.combatants, dict(pair.split("=") for pair in dice.split())
    rolls = {f"{name}.{roll}": 0 for name in names for roll in ("melee", "dodge", "shot")} | given
    return fight.given(*declarations).do(
        " ".join(["resolve", *(f"{key}={face}" for key, face in rolls.items())])
    )


def outcomes(event):
    return {(action.actor, action.verb): action.success for action in event.actions}


@rule("S1")
def test_a_check_has_no_stat_and_no_floor(fight):
    event = resolve(fight, "Thug: punch Archer", dice="Thug.melee=---- Archer.melee=-4")
    assert (check(event, "Thug").total, check(event, "Archer").total) == (-3, -4)


@rule("S1")
def test_one_sided_difficulties(fight):
    event = resolve(fight, "Hero: ignore all", "Thug: attack Hero", "Archer: shoot Hero")
    assert (check(event, "Thug").difficulty, check(event, "Archer").difficulty) == (-2, -1)
    assert fight["Hero"].hp == 10 - (3 + 2) - (2 + 2)


@rule("S1")
@pytest.mark.parametrize(
    ("shot", "dodge", "lost"), [(-2, -4, 0), (-1, -4, 3), (2, 1, 4), (0, 1, 0)]
)
def test_a_shot_must_beat_both_the_dodge_and_the_difficulty(fight, shot, dodge, lost):
    resolve(fight, "Archer: shoot Hero", dice=f"Archer.shot={shot} Hero.dodge={dodge}")
    assert fight["Hero"].hp == 10 - lost


@rule("S1")
@pytest.mark.parametrize(
    ("line", "amount"),
    [
        ("attack Thug", 5 + 3 - 1),
        ("attack Thug strong", (2 + 3) * 2 - 1),
        ("punch Thug", 4 - 1),
        ("kick Thug", 4 + 1 - 1),
        ("push Thug", (4 + 1) // 2 - 1),
    ],
)
def test_damage_is_margin_and_rating_less_armour_that_never_wears(fight, line, amount):
    [harm] = resolve(fight, "set Thug armour=1", f"Hero: {line}", dice="Hero.melee=2").harm
    assert (harm.amount, harm.location) == (amount, None)
    assert set(fight["Thug"].armour.values()) == {1}
    assert fight.refusal("Hero: punch Pal aim=head") == "not-in-rules"


@rule("S2")
def test_an_action_is_only_declared_until_resolve(fight):
    event = fight.do("Hero: attack Thug")
    assert (event.actions, event.checks, fight["Thug"].hp, fight.state.turn) == ((), (), 10, None)
    assert fight.refusal("next") == "not-in-rules"


@rule("S2")
def test_every_check_uses_the_state_at_the_rounds_start(fight):
    fight.given("set Thug posture=prone")
    event = resolve(fight, "Thug: stand", "Hero: disarm Pal", "Pal: attack Thug")
    assert modifiers(event, "Thug") == {"prone": -2}
    assert (fight["Thug"].posture, fight["Thug"].hp, fight["Pal"].hands) == ("standing", 6, ())


@rule("S2")
def test_a_rounds_damage_kills_only_those_dying_at_its_start(fight):
    fight.given("set Hero hp=1", "Hero: ignore all", "effect Hero bleeding damage=1")
    resolve(fight, "Thug: attack Hero", "Pal: attack Hero")
    assert (fight["Hero"].hp, fight["Hero"].life) == (-9, "dying")
    assert not resolve(fight).actions
    resolve(fight, "Thug: attack Hero")
    assert fight["Hero"].life == "dead"


@rule("S2")
def test_effects_and_stun_saves_tick_once(fight):
    fight.given("effect Pal burning damage=2 attack=-1 rounds=1", "set Thug wits=stunned")
    event = resolve(fight, "Pal: punch Hero", dice="Thug.save=4")
    assert modifiers(event, "Pal") == {"effect": -1}
    assert (fight["Pal"].hp, fight["Pal"].effects, fight["Thug"].wits) == (8, {}, "clear")


@rule("S2")
def test_ticks_are_simultaneous_too(fight):
    fight.given("set Thug held-by=Hero breath=choking", "effect Hero poison damage=10")
    resolve(fight)
    assert (fight["Hero"].life, fight["Thug"].hp, fight["Thug"].hold) == ("dying", 7, "free")


@rule("S2")
def test_one_knocked_out_in_a_round_rests_only_in_the_next(fight):
    resolve(fight, "set Thug wits=stunned sta=1", "Hero: punch Thug")
    assert (fight["Thug"].wits, fight["Thug"].sta) == ("unconscious", 0)
    resolve(fight)
    assert fight["Thug"].sta == 5


@rule("S2")
def test_a_bare_block_takes_no_damage_and_a_strike_is_one_blow(fight):
    event = resolve(fight, "Hero: drop", "Hero: defend block", "Thug: attack Hero")
    assert (len(event.actions), event.harm) == (1, ())


@rule("S3")
@pytest.mark.parametrize(
    ("lines", "standing"),
    [
        (["attack Thug", "hurl Archer with=throwing-knife"], {"attack", "hurl"}),
        (["attack Thug", "hurl Archer with=throwing-knife", "kick Pal"], {"kick", "hurl"}),
        (["attack Thug", "hurl Archer with=throwing-knife", "trip Pal"], {"trip"}),
        (["trip Pal", "hurl Archer"], {"hurl"}),
        (["attack Thug", "hurl Thug with=throwing-knife"], {"hurl"}),
        (["attack Thug", "hurl Archer", "wait"], set()),
    ],
)
def test_which_declarations_stand(fight, lines, standing):
    event = resolve(fight, *(f"Hero: {line}" for line in lines))
    assert {action.verb for action in event.actions} == standing


@rule("S3")
def test_plain_attacks_repeat_while_they_are_legal(fight):
    fight.given("set Hero hp=99 sta=99", "set Pal hp=99", "Thug: kick Hero", "Hero: trip Thug")
    resolve(fight, "Gunner: shoot Pal", "Archer: shoot Pal")
    assert set(outcomes(resolve(fight))) == {("Thug", "kick"), ("Gunner", "shoot")}


@rule("S3")
def test_a_repeat_ends_with_its_contact_or_aim(fight):
    event = resolve(fight, "Thug: punch Pal", "Pal: move", "Gunner: shoot Hero")
    assert outcomes(event)["Thug", "punch"]
    assert not resolve(fight, "Gunner: target Pal").actions


@rule("S3")
def test_a_declaration_that_is_no_longer_legal_lapses(fight):
    event = resolve(fight, "Hero: attack Thug", "Hero: drop")
    assert not event.actions and "no longer possible" in event.text


@rule("S3")
def test_stances_change_freely_until_resolve(fight):
    stances = ("Hero: focus Pal", "Hero: ignore all", "Hero: focus Thug")
    event = resolve(fight, "Thug: attack Hero", "Pal: attack Hero", *stances)
    assert check(event, "Thug").opposed and not check(event, "Pal").opposed


@rule("S3")
def test_a_shot_or_a_reload_gives_up_defence_for_the_round(fight):
    event = resolve(fight, "Gunner: shoot Archer", "Archer: shoot Pal", "Thug: punch Archer")
    assert not check(event, "Gunner").opposed and check(event, "Thug").opposed
    assert not check(resolve(fight, "Archer: reload"), "Thug").opposed


@rule("S4")
def test_one_roll_serves_against_every_enemy(fight):
    attacks = ("Thug: attack Hero", "Pal: attack Hero", "Archer: shoot Hero", "Gunner: shoot Hero")
    event = fight.given(*attacks, "Hero: attack Thug").do("resolve")
    assert [roll.purpose for roll in event.rolls if roll.who == "Hero"] == ["melee", "dodge"]
    listed = {(one.kind, one.against, one.skill) for one in checks(event, "Hero")}
    assert listed == {
        ("attack", "Thug", "melee"),
        ("defence", "Pal", "melee"),
        ("defence", "Archer", "dodge"),
        ("defence", "Gunner", "dodge"),
    }
    assert modifiers(event, "Hero", against="Archer") == {"opponents": -3, "missile": -2}
    assert modifiers(event, "Hero", against="Gunner") == {"opponents": -3, "missile": -3}


@rule("S4")
def test_a_tie_lands_nothing(fight):
    event = resolve(fight, "Thug: attack Pal", "Pal: attack Thug")
    assert not event.harm and len(event.checks) == 2


@rule("S4")
def test_a_declared_action_answers_with_its_own_skill_and_modifiers(fight):
    event = resolve(fight, "Hero: attack Pal strong", "Thug: disarm Hero")
    assert check(event, "Hero", "defence", "Thug").skill == "melee"
    assert modifiers(event, "Hero", against="Thug") == {"strong": -3, "opponents": -1}


@rule("S4")
def test_point_blank_shots_and_escapes_use_the_melee_roll(fight):
    fight.given("set Thug held-by=Hero", "Thug: escape", "Gunner: shoot Pal range=point-blank")
    event = fight.do("resolve")
    assert {roll.purpose for roll in event.rolls} == {"melee"}
    assert check(event, "Hero", "hold").skill == "brawling"


@rule("S4")
def test_a_shot_turned_point_blank_is_what_answers_that_enemy(fight):
    event = resolve(fight, "Gunner: punch Thug", "Gunner: shoot Pal", "Pal: attack Gunner")
    assert check(event, "Gunner", against="Pal").skill == "ranged"
    assert check(event, "Pal").kind == "attack"


@rule("S4")
def test_a_one_sided_action_that_also_answers_is_listed_once_as_an_attack(fight):
    event = resolve(fight, "set Thug held-by=Hero hold=pinned", "Hero: choke", "Thug: escape")
    assert not check(event, "Hero", "attack").opposed and check(event, "Hero", "defence").opposed


@rule("S4")
def test_dice_may_be_typed_with_a_declaration(fight):
    fight.given("Thug: attack Hero roll=+3 vs=-1", "Archer: shoot Hero roll=+2 Hero.roll=+4")
    rolls = {roll[:2]: roll.faces for roll in fight.do("resolve Archer.shot=-2").rolls}
    assert rolls == {
        ("Thug", "melee"): (3,),
        ("Hero", "melee"): (-1,),
        ("Archer", "shot"): (-2,),
        ("Hero", "dodge"): (4,),
    }


@rule("S5")
@pytest.mark.parametrize(("pal", "holder"), [(3, "Pal"), (1, "Thug"), (2, None)])
def test_of_two_grapples_the_higher_holds_and_a_tie_neither(fight, pal, holder):
    grapples = ("Thug: grapple Archer", "Pal: grapple Archer")
    resolve(fight, *grapples, dice=f"Thug.melee=2 Pal.melee={pal}")
    assert fight["Archer"].held_by == holder


@rule("S5")
def test_two_never_hold_each_other(fight):
    resolve(fight, "Thug: grapple Hero defence=none", "Hero: grapple Thug defence=none")
    assert (fight["Thug"].held_by, fight["Hero"].held_by) == ("Hero", None)


@rule("S5")
def test_one_weapon_goes_to_one_taker(fight):
    takes = ("Thug: disarm Gunner take", "Pal: disarm Gunner take")
    resolve(fight, *takes, dice="Thug.melee=3 Pal.melee=4")
    assert (fight["Thug"].hands, fight["Pal"].hands) == (("axe",), ("axe", "pistol"))
    resolve(fight, "Hero: drop", "Thug: pickup", "Gunner: pickup")
    assert list(fight.state.ground) == ["sword"]


@rule("S5")
@pytest.mark.parametrize("step", [1, -1])
def test_a_remembered_band_does_not_depend_on_the_order(fight, step):
    lines = ["Hero: attack Thug", "Hero: hurl Archer with=throwing-knife"][::step]
    event = resolve(fight, "Hero: target Archer range=long", *lines)
    assert modifiers(event, "Hero", against="Archer") == {"distance": -1}


@rule("S6")
def test_weapons_are_compared_wherever_both_sides_roll_one(fight):
    fight.given("add Cutpurse weapons=knife", "Cutpurse: attack Hero")
    assert modifiers(resolve(fight, "set Cutpurse hp=99"), "Cutpurse") == {}
    assert modifiers(resolve(fight, "Hero: attack Cutpurse"), "Cutpurse") == {"outmatched": -1}
    assert modifiers(resolve(fight, "Hero: attack Thug"), "Cutpurse") == {"outmatched": -1}
    assert modifiers(resolve(fight, "Hero: punch Cutpurse"), "Cutpurse") == {}


@rule("S3")
def test_modifiers_and_dice_last_one_round_and_the_rest_is_shown(fight):
    ruled = "mod=+2:surprise vs-mod=-1 difficulty=0 defence=none roll=-4"
    fight.given("set Thug hp=99", f"Hero: attack Thug strong with=sword {ruled}")
    assert "mod=+2:surprise" in status.declarations(fight["Hero"])[0]
    assert modifiers(resolve(fight), "Hero") == {"strong": -3, "gm": 2}
    assert status.declarations(fight["Hero"]) == ["attack Thug strong with=sword"]
    again = resolve(fight)
    assert (modifiers(again, "Hero"), modifiers(again, "Thug")) == ({"strong": -3}, {})


@rule("S3")
@pytest.mark.parametrize(
    ("lines", "contacts"),
    [
        (["Hero: attack Pal"], ["Pal"]),
        (["Hero: punch Thug"], ["Thug"]),
        (["Hero: punch Thug", "Hero: wait"], []),
        (["Hero: move"], []),
        (["Hero: hurl Thug"], ["Thug"]),
        (["Hero: hurl Thug", "Hero: wait"], []),
        (["set Hero wits=stunned"], []),
        (["Hero: drop sword", "resolve"], []),
        (["Thug: attack Hero", "Hero: wait"], ["Thug"]),
        (["Thug: attack Hero", "Hero: wait", "Thug: wait"], []),
        (["Thug: engage Hero", "Hero: wait"], ["Thug"]),
        (["set Hero held-by=Thug", "Hero: wait"], ["Thug"]),
        (["resolve Hero.melee=-4 Thug.melee=4", "Hero: attack Pal", "Hero: wait"], ["Thug"]),
    ],
)
def test_a_declaration_takes_back_only_the_contact_that_it_made(fight, lines, contacts):
    assert [*fight.given("Hero: attack Thug", *lines)["Hero"].contacts] == contacts


@rule("S3")
def test_a_replaced_declaration_frees_its_place_in_the_melee(fight):
    fight.given("limit Hero 1", "Hero: attack Thug", "Hero: attack Pal")
    assert modifiers(resolve(fight), "Hero") == {}


@rule("S3")
@pytest.mark.parametrize(
    ("lines", "aim"),
    [
        (["Archer: shoot Hero"], None),
        (["Archer: target Hero", "Archer: shoot Hero"], "Hero"),
        (["Archer: shoot Hero", "Archer: target Hero"], "Hero"),
    ],
)
def test_a_declaration_takes_back_only_the_aim_that_it_made(fight, lines, aim):
    assert fight.given(*lines, "Archer: wait")["Archer"].aim == aim


@rule("S3")
@pytest.mark.parametrize(
    "line",
    ["Hero: ignore all", "Hero: ignore Thug", "Hero: focus Pal", "set Hero attention=ignoring"],
)
def test_ignoring_ends_the_repeat(fight, line):
    resolve(fight, "Hero: attack Thug", "Thug: attack Hero", dice="Thug.melee=2")
    event = resolve(fight, line)
    assert [*outcomes(event)] == [("Thug", "attack")]
    assert not check(event, "Thug").opposed


@rule("S3")
def test_ignoring_leaves_a_shot_and_an_attack_on_another(fight):
    fight.given(
        "Gunner: shoot Hero", "Gunner: ignore Hero", "Hero: attack Thug", "Hero: ignore Pal"
    )
    assert [*outcomes(resolve(fight))] == [("Gunner", "shoot"), ("Hero", "attack")]


@rule("S3")
def test_a_long_reload_goes_on_until_it_is_done(fight):
    fight.given("add Cid weapons=crossbow")
    resolve(fight, "Cid: shoot Hero")
    resolve(fight, "Cid: reload")
    assert not fight["Cid"].weapons["crossbow"].loaded
    resolve(fight)
    assert (fight["Cid"].weapons["crossbow"].loaded, fight["Cid"].declared) == (1, {})


@rule("S1")
def test_parrying_a_missile_takes_its_type_alone(fight):
    event = resolve(fight, "Hero: hurl Thug with=throwing-knife defence=parry")
    assert modifiers(event, "Thug") == {"missile": -1}
    assert modifiers(resolve(fight, "Pal: punch Hero defence=parry"), "Hero") == {"parry": -3}
