"""B11, B13: the GM's last word, and where weapons are."""

import pytest

from tests.rules.tabletop import GRAPPLE, HIT, MISS, START, check, is_one_sided, modifiers, rule


@rule("B11")
def test_force_lifts_the_order_the_budget_and_the_limit(fight):
    fight.given("limit Hero 1", "Thug: engage Hero", START, "run")
    assert fight.do(f"Hero: punch Thug force {MISS}").forced
    event = fight.do(f"Pal: punch Hero force {MISS}")
    assert event.to_dict()["forced"] and "Forced" in event.text
    assert fight.state.turn == "Hero"


@rule("B11")
def test_damage_ignores_armour_unless_it_has_a_location(fight):
    assert fight.given("set Thug armour=3", "damage Thug 5")["Thug"].hp == 20
    [harm] = fight.do("damage Thug 5 location=1 by=Hero").harm
    assert (harm.source, harm.amount, harm.absorbed) == ("Hero", 6, 3)


@rule("B11")
def test_set_changes_the_current_value_and_heal_stops_at_full(fight):
    assert fight.given("set Thug hp=3 sta=4", "heal Thug 99")["Thug"].hp == 25
    assert fight.given("heal Thug 99 sta")["Thug"].sta == 25


@rule("B11")
@pytest.mark.parametrize(
    ("change", "life", "wits", "posture"),
    [
        ("hp=0", "dying", "clear", "prone"),
        ("sta=0", "alive", "unconscious", "prone"),
        ("wits=unconscious", "alive", "unconscious", "prone"),
        ("wits=stunned", "alive", "stunned", "standing"),
        ("life=dead", "dead", "clear", "prone"),
    ],
)
def test_set_keeps_the_machines_consistent(fight, change, life, wits, posture):
    hero = fight.given(GRAPPLE, f"set Hero {change}")["Hero"]
    assert (hero.life, hero.wits, hero.posture) == (life, wits, posture)
    assert fight["Thug"].hold == "free"


@rule("B11")
def test_set_refuses_what_cannot_be(fight):
    assert fight.refusal("set Thug hold=pinned") == "not-held"
    assert fight.refusal("set Thug breath=choking") == "not-held"
    assert fight.refusal("set Thug attention=focused") == "no-focus"
    assert fight.refusal("set Thug sta=0 posture=standing") == "helpless"
    assert fight.given(GRAPPLE).refusal("set Hero held-by=Thug") == "cannot-hold"


@rule("B11")
def test_a_skill_check_and_a_note_are_events(fight):
    event = fight.do("Thug: check athletics difficulty=14 roll=9")
    assert (event.success, check(event, "Thug", "skill").total) == (False, 14)
    assert "the cellar" in fight.do('note "Mind the cellar."').text


@rule("B11")
def test_the_hidden_never_count_and_strike_unopposed_once(fight):
    fight.given("hide Pal", "Pal: engage Hero")
    assert modifiers(fight.do(f"Thug: attack Hero {MISS}"), "Hero") == {}
    assert is_one_sided(fight.do("Pal: punch Hero roll=1,9"))
    assert modifiers(fight.do(f"Pal: punch Hero {MISS}"), "Hero") == {"opponents": -1}


@rule("B11")
def test_reveal_ends_hiding(fight):
    fight.given("add Sneak hidden", "reveal Sneak")
    assert not is_one_sided(fight.do("Sneak: punch Hero"))


@rule("B11")
def test_the_removed_leave_their_name_and_reason_and_nothing_else(fight):
    fight.given(GRAPPLE, "Archer: target Hero", "Pal: focus Hero", "Archer: ignore Hero")
    fight.given("remove Hero reason=surrendered")
    assert fight.state.to_dict()["removed"] == {"Hero": "surrendered"}
    assert (fight["Thug"].hold, fight["Archer"].aim, fight["Thug"].contacts) == ("free", None, {})
    assert fight["Pal"].attention == fight["Archer"].attention == "alert"
    assert fight.refusal("Pal: punch Hero") == "unknown-name"


@rule("B13")
def test_weapons_are_numbered_and_the_first_is_in_hand(fight):
    scout = fight.given("add Scout weapons=sling,dart*3")["Scout"]
    assert (set(scout.weapons), scout.hands) == ({"sling", "dart", "dart-2", "dart-3"}, ("sling",))
    sling = scout.weapons["sling"]
    assert (sling.state, sling.loaded, sling.ammo) == ("loaded", 1, 20)
    assert fight.refusal("add Ox weapons=spear,knife hands=spear,knife") == "hands-full"


@rule("B13")
def test_a_kind_means_any_they_still_have_in_hand_first(fight):
    fight.given("add Scout weapons=dart*3 hands=dart-2")
    thrown = [fight.do(f"Scout: hurl Hero with=dart {MISS}").actions[0].weapon for _dart in "123"]
    assert thrown == ["dart-2", "dart", "dart-3"]
    assert fight.refusal("Scout: hurl Hero with=dart") == "no-weapon"
    assert len(fight.state.ground) == 3


@rule("B13")
def test_a_weapon_keeps_its_load_wherever_it_goes(fight):
    fight.given("add Gunner weapons=revolver ammo=2", f"Gunner: shoot Hero {MISS}")
    fight.given("Gunner: reload", f"Hero: disarm Gunner take {HIT}", "Hero: drop revolver")
    gun = fight.given("Thug: pickup revolver")["Thug"].weapons["revolver"]
    assert (gun.state, gun.loaded, gun.ammo, gun.progress) == ("reloading", 5, 2, 1)
    assert not fight.state.ground and not fight["Gunner"].weapons


@rule("B13")
def test_users_add_their_own_weapons(fight):
    fight.given("give Thug flail damage=3d6 rating=3 drawn")
    event = fight.do(f"Thug: attack Hero with=flail {HIT} location=3 damage=1,2,3")
    assert event.harm[0].amount == 6


@rule("B13")
@pytest.mark.parametrize(
    ("kind", "hands", "damage", "rating", "shots"),
    [
        ("knife", 1, "1d6", 1, 0),
        ("throwing-knife", 1, "1d6", 1, 0),
        ("dart", 1, "1d6", 1, 0),
        ("club", 1, "1d6+2", 2, 0),
        ("axe", 1, "2d6", 2, 0),
        ("sword", 1, "2d6+2", 3, 0),
        ("spear", 2, "2d6", 3, 0),
        ("greatsword", 2, "4d6", 4, 0),
        ("sling", 1, "1d6+2", 1, 1),
        ("bow", 2, "3d6", 2, 1),
        ("crossbow", 2, "4d6", 3, 1),
        ("pistol", 1, "3d6", 3, 12),
        ("revolver", 1, "3d6", 3, 6),
        ("flintlock", 1, "3d6", 3, 1),
        ("musket", 2, "5d6", 4, 1),
    ],
)
def test_the_table_of_weapons(fight, kind, hands, damage, rating, shots):
    one = fight.given(f"add Owner weapons={kind}")["Owner"].weapons[kind]
    assert (one.hands, one.damage, one.rating, one.loaded) == (hands, damage, rating, shots)


@rule("B11")
def test_a_lower_maximum_takes_the_pool_down_with_it(fight):
    event = fight.do("set @gang max-hp=10 max-sta=30")
    assert (fight["Thug"].hp, fight["Thug"].max_hp, fight["Thug"].sta) == (10, 10, 25)
    assert "Thug, Pal, Archer: hp is now 10." in event.text
    fight.given("set Hero max-sta=7 max-hp=9 hp=4")
    assert (fight["Hero"].hp, fight["Hero"].sta) == (4, 7)


@rule("B2")
def test_the_party_is_one_side_in_either_language(fight):
    fight.given("add Лютик side=Отряд", "set Pal side=отряд")
    assert fight["Лютик"].side == fight["Pal"].side == "party"
