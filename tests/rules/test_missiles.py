"""O9 to O15: missiles, reloading, two weapons and comparing them."""

import pytest

from tests.rules.tabletop import HIT, MISS, ROUND, START, check, is_one_sided, modifiers, rule

HURLED = {"club": 1, "sword": 1, "greatsword": 1, "knife": 0, "axe": 0, "spear": 0, "dart": -1}
SHOT = {"sling": -2, "bow": -2, "crossbow": -2, "pistol": -3, "flintlock": -3, "musket": -3}


@rule("O9")
@pytest.mark.parametrize("defence", ["dodge", "block"])
@pytest.mark.parametrize(("kind", "value"), [*HURLED.items(), *SHOT.items()])
def test_the_type_of_missile_modifies_the_defence(fight, kind, value, defence):
    fight.given(f"add Foe weapons={kind}", "give Hero shield drawn")
    event = fight.do(f"Foe: {'shoot' if kind in SHOT else 'hurl'} Hero defence={defence}")
    assert modifiers(event, "Hero") == ({"missile": value} if value else {})


@rule("O9")
def test_the_type_of_missile_modifies_a_parry(fight):
    event = fight.do("Hero: hurl Thug with=throwing-knife defence=parry")
    assert modifiers(event, "Thug") == {"parry": -3, "missile": -1}


@rule("O10")
@pytest.mark.parametrize("defence", ["dodge", "none"])
@pytest.mark.parametrize(("band", "value"), [("close", 1), ("medium", 0), ("long", -1)])
def test_distance_modifies_the_shot_opposed_or_not(fight, band, value, defence):
    event = fight.do(f"Archer: shoot Hero range={band} defence={defence}")
    assert modifiers(event, "Archer") == ({"distance": value} if value else {})


@rule("O10")
def test_the_band_for_each_target_is_remembered(fight):
    fight.given("add Gunner weapons=pistol", "Gunner: target Hero range=long")
    seen = [
        modifiers(fight.do(f"Gunner: shoot {at} {MISS}"), "Gunner").get("distance")
        for at in ("Hero", "Hero range=close", "Hero", "Thug", "Hero")
    ]
    assert seen == [-1, 1, 1, None, 1]


@rule("O9", "O11")
def test_point_blank_has_no_distance_and_no_missile_type(fight):
    event = fight.given("Hero: engage Archer").do(f"Archer: shoot Hero range=long {MISS}")
    assert (modifiers(event, "Archer"), modifiers(event, "Hero")) == ({}, {})
    assert fight["Archer"].activity == "ready"


@rule("O11")
def test_point_blank_makes_contact_and_counts_as_close_when_one_sided(fight):
    event = fight.do("Archer: shoot Hero range=point-blank defence=none")
    assert modifiers(event, "Archer") == {"distance": 1}
    assert list(fight["Hero"].contacts) == ["Archer"]


@rule("O11")
def test_point_blank_is_melee_so_any_defence_meets_it_even_while_shooting(fight):
    fight.given(f"Hero: hurl Pal with=throwing-knife {MISS}")
    event = fight.do(f"Archer: shoot Hero range=point-blank defence=parry {MISS}")
    assert check(event, "Hero").skill == "melee" and fight["Archer"].staggered


@rule("O12")
@pytest.mark.parametrize("how", [HIT, MISS, f"range=point-blank {MISS}"])
def test_every_attempt_spends_the_shot(fight, how):
    bow = fight.given(f"Archer: shoot Hero {how}")["Archer"].weapons["bow"]
    assert (bow.state, bow.loaded, bow.ammo) == ("empty", 0, 20)
    assert fight.refusal("Archer: shoot Hero") == "not-loaded"


@rule("O12")
@pytest.mark.parametrize("how", [HIT, f"range=point-blank {MISS}"])
def test_a_hurled_weapon_ends_on_the_ground(fight, how):
    fight.given(f"Hero: hurl Thug with=throwing-knife {how}")
    assert (list(fight.state.ground), list(fight["Hero"].weapons)) == (
        ["throwing-knife"],
        ["sword"],
    )


@rule("O12")
def test_hurling_from_the_belt_needs_a_free_hand(fight):
    fight.given("give Hero shield drawn")
    assert fight.refusal("Hero: hurl Thug with=throwing-knife") == "no-weapon"


@rule("O13")
@pytest.mark.parametrize(
    ("kind", "turns"),
    {"bow": 1, "pistol": 1, "sling": 2, "crossbow": 2, "revolver": 3, "musket": 3}.items(),
)
def test_each_weapon_takes_its_turns_to_reload(fight, kind, turns):
    fight.given(f"add Foe weapons={kind}", f"Foe: shoot Hero {MISS}")
    states = [fight.given("Foe: reload")["Foe"].weapons[kind].state for _turn in range(turns)]
    assert states == ["reloading"] * (turns - 1) + ["loaded"]
    assert fight["Foe"].weapons[kind].ammo == 19


@rule("O13")
def test_a_reloader_is_exposed_until_their_next_turn(fight):
    fight.given(f"Archer: shoot Hero {MISS}", START, *ROUND[1:], "reload", "next")
    assert is_one_sided(fight.do("hurl Archer with=throwing-knife roll=1,9"))
    assert is_one_sided(fight.given("next").do("attack Archer roll=1,9"))
    assert not is_one_sided(fight.given("next", "next").do("Thug: attack Archer force"))


@rule("O13")
def test_progress_survives_hits_and_other_actions(fight):
    fight.given("add Foe weapons=crossbow", f"Foe: shoot Hero {MISS}", "Foe: reload")
    fight.given("Hero: punch Foe roll=9 location=3", "Foe: move", "Foe: reload")
    assert fight["Foe"].weapons["crossbow"].state == "loaded"


@rule("O13")
def test_a_reload_fills_as_far_as_the_spare_ammunition_goes(fight):
    assert fight.refusal("Archer: reload") == "already"
    fight.given("add Foe weapons=pistol ammo=2", *[f"Foe: shoot Hero {MISS}"] * 5, "Foe: reload")
    assert (fight["Foe"].weapons["pistol"].loaded, fight["Foe"].weapons["pistol"].ammo) == (9, 0)
    assert fight.refusal("Foe: reload") == "no-ammo"


@rule("O14")
@pytest.mark.parametrize(
    ("hands", "line", "bonus"),
    [
        *(
            (hands, line, 1)
            for hands in ("sword,axe", "sword,pistol")
            for line in (
                "Duelist: attack Thug",
                "Duelist: charge Thug with=sword",
                "Duelist: hurl Thug range=point-blank",
                "Thug: attack Duelist defence=block",
                "Thug: punch Duelist defence=parry",
            )
        ),
        ("sword,pistol", "Duelist: shoot Thug range=point-blank", 1),
        ("pistol,pistol", "Duelist: shoot Thug range=point-blank", 1),
        ("pistol,pistol", "Duelist: shoot Thug range=point-blank defence=none", None),
        ("pistol,pistol", "Duelist: shoot Thug range=close", None),
        ("pistol,pistol", "Thug: attack Duelist defence=block", None),
        ("sword,axe", "Duelist: attack Thug defence=none", None),
        ("sword,axe", "Duelist: hurl Thug", None),
        ("sword,axe", "Duelist: punch Thug", None),
        ("sword,axe", "Thug: attack Duelist", None),
        ("sword,axe", "Thug: hurl Duelist defence=parry", None),
        ("sword,shield", "Duelist: attack Thug", None),
        ("sword,shield", "Thug: attack Duelist defence=block", None),
        ("sword,sling", "Duelist: attack Thug", None),
    ],
)
def test_two_weapons_help_only_in_opposed_melee(fight, hands, line, bonus):
    event = fight.given(f"add Duelist weapons={hands} hands={hands}").do(f"{line} roll=5 vs=5")
    first = next(one for one in event.checks if one.who == "Duelist")
    assert modifiers(event, "Duelist", first.kind).get("two_weapons") == bonus


@rule("O15")
@pytest.mark.parametrize(
    ("hands", "line", "outmatched"),
    [
        ("knife", "Foe: attack Hero defence=block", "Foe"),
        ("knife", "Foe: charge Hero with=knife defence=parry", "Foe"),
        ("knife", "Hero: attack Foe defence=parry", "Foe"),
        ("greatsword", "Foe: attack Thug defence=block", "Thug"),
        ("axe", "Foe: attack Hero defence=block", None),
        ("knife,axe", "Foe: attack Hero with=knife defence=block", None),
        ("knife,pistol", "Hero: attack Foe defence=block", "Foe"),
        ("knife", "Foe: attack Hero defence=dodge", None),
        ("knife", "Foe: hurl Hero range=point-blank defence=block", None),
        ("knife", "Hero: punch Foe defence=block", None),
        ("shield", "Hero: attack Foe defence=block", None),
    ],
)
def test_a_rating_lower_by_two_costs_one(fight, hands, line, outmatched):
    event = fight.given(f"add Foe weapons={hands} hands={hands}").do(line)
    found = [(c.who, m.value) for c in event.checks for m in c.modifiers if m.rule == "outmatched"]
    assert found == ([(outmatched, -1)] if outmatched else [])


@rule("O14", "O15")
def test_damage_comes_from_the_weapon_used(fight):
    fight.given("give Hero knife drawn")
    assert fight.do(f"Hero: attack Thug with=knife {HIT} location=3 damage=6").harm[0].amount == 8
