"""`map` lays a fight out, sets its scale, and takes it off the map."""

import re
from itertools import combinations
from math import dist

import pytest

from encounter import Encounter, Refused
from encounter.commands import Map
from encounter.integrity import verify
from tests.players.outputs import PLAYERS, everything_shown, outputs

CAST = "add Hero count=3 side=party weapons=sword\nadd Thug count=4 side=gang"
PICTURE, ANOTHER = "a" * 20, "b" * 20


def played(*lines):
    fight = Encounter(seed=1)
    fight.run("\n".join(lines))
    return fight


def places(fight):
    return {name: one.place for name, one in fight.state.combatants.items()}


@pytest.mark.parametrize("count", [1, 4, 30])
def test_the_sides_face_each_other_on_the_map_and_no_two_share_a_square(count):
    fight = played(f"add Hero count={count} side=party", f"add Thug count={count} side=gang", "map")
    spots = [*places(fight).values()]
    assert min(it.x for it in spots[count:]) - max(it.x for it in spots[:count]) == 8
    assert all(0 < x < 30 and 0 < y < 22 and x % 2 == y % 2 == 1 for x, y, _z in spots)
    assert len(set(spots)) == 2 * count


def test_only_the_unplaced_are_placed():
    fight = played(CAST, "map", "place Hero1 1,1", "add Late side=gang")
    before = places(fight)
    fight.do("map")
    assert places(fight) | {"Late": None} == before
    assert places(fight)["Late"] not in (None, *before.values())


def test_those_in_melee_stay_within_reach():
    blows = ["Hero1: engage Thug1", "Thug2: engage Hero1", "Hero2: grapple Thug2 roll=9 vs=2"]
    fight = played(CAST, *blows, "map")
    knot = [places(fight)[name] for name in ("Hero1", "Hero2", "Thug1", "Thug2")]
    assert all(1 < dist(*pair) <= 3 for pair in combinations(knot, 2))
    assert fight.state.combatants["Thug2"].held_by == "Hero2"
    assert set(fight.state.combatants["Hero1"].contacts) == {"Thug1", "Thug2"}


@pytest.mark.rule("M9")
def test_the_hidden_change_no_one_s_place():
    ambush = played("add Spy side=spies hidden", "add Lurker count=9 side=gang hidden", CAST, "map")
    assert places(played(CAST, "map")).items() < places(ambush).items()
    assert len(set(places(ambush).values()) - {None}) == 17


def test_a_new_scale_keeps_the_picture_s_shape_and_everyone_s_spot_on_it():
    fight = played(CAST, f"map width=40 height=20 picture={PICTURE}", "place Hero1 10,5,3")
    fight.run("place Thug1 12,5,3\nHero1: engage Thug1\nmap width=20")
    assert (fight.state.map_height_dm, places(fight)["Hero1"]) == (100, (5, 2.5, 3))
    assert set(fight.state.combatants["Hero1"].contacts) == {"Thug1"}


@pytest.mark.parametrize("size", ["width=120", "width=41", "width=400 height=10"])
def test_a_new_scale_ends_no_melee_and_no_hold(size):
    fight = played(CAST, f"map width=40 height=20 picture={PICTURE}", "place Hero1 10,5")
    fight.run(["place Thug1 13,5", "place Thug2 7,5", "place Hero2 30,10"])
    fight.run(["Thug2: engage Hero1", "Hero1: grapple Thug1 roll=9 vs=2", f"map {size}"])
    everyone, scale = fight.state.combatants, fight.state.map_width_dm / 400
    assert set(everyone["Hero1"].contacts) == {"Thug1", "Thug2"}
    assert everyone["Thug1"].held_by == "Hero1"
    knot = [everyone[name].place.x for name in ("Thug2", "Hero1", "Thug1")]
    assert knot == pytest.approx([10 * scale + aside for aside in (-3, 0, 3)], abs=0.051)
    assert everyone["Hero2"].place.x == pytest.approx(30 * scale, abs=0.051)


def test_a_new_scale_keeps_what_is_declared_on_its_spot_of_the_picture():
    fight = Encounter("simultaneous", seed=1)
    fight.run(["add Ana side=party at=2,2", "add Bor side=party at=8,8", "add Thug at=14,8"])
    fight.run([f"map width=40 height=20 picture={PICTURE}", "start"])
    fight.run(["Ana: move to=4,2", "Bor: kick Thug", "map width=80", "resolve"])
    assert places(fight)["Ana"] == (8, 4, 0)
    assert set(fight.state.combatants["Bor"].contacts) == {"Thug"}


def test_a_smaller_picture_ends_no_melee():
    cast = "add Ana side=party at=15,5", "add Bor at=18,5", "add Cy side=party at=21,5"
    fight = played(*cast, "Bor: engage Ana", "Bor: engage Cy", "map")
    fight.do(f"map width=20 height=20 picture={PICTURE}")
    assert set(fight.state.combatants["Bor"].contacts) == {"Ana", "Cy"}
    assert dist(places(fight)["Bor"], places(fight)["Cy"]) <= 3


def test_removing_only_the_picture_moves_no_one():
    fight = played(CAST, f"map picture={PICTURE}", "place Hero1 90,5", "place Hero2 none")
    before = places(fight)
    fight.do("map picture=none")
    assert (fight.state.map_picture, fight.state.map_width_dm) == (None, 300)
    assert places(fight) == before


def test_a_blank_map_only_grows():
    fight = played(CAST, "map")
    before = places(fight)
    fight.do("map width=60 square=0")
    state = fight.state
    assert (state.map_width_dm, state.map_height_dm, state.map_square_dm) == (600, 220, None)
    assert places(fight) == before


def test_a_smaller_picture_leaves_no_one_off_it():
    fight = played(CAST, f"map width=90 height=90 picture={PICTURE}", "place Hero1 1,1")
    fight.do(f"map width=20 height=20 picture={ANOTHER}")
    assert places(fight)["Hero1"] == (1, 1, 0)
    assert all(0 < x < 20 and 0 < y < 20 for x, y, _z in places(fight).values())


@pytest.mark.parametrize("square", [2, 0])
def test_once_the_rounds_have_begun_a_new_picture_moves_no_one(square):
    fight = played(CAST, f"map width=90 height=90 picture={PICTURE}", "place Hero2 none", "start")
    before = places(fight)
    fight.do(f"map width=20 height=20 square={square} picture={ANOTHER}")
    if not square:  # the picture didn't tell its scale, so the GM measures it
        fight.do("map width=35")
    assert places(fight) == before


@pytest.mark.parametrize(
    ("laid", "rescaled", "decimetres"),
    [
        ("width=44 height=46 square=2", "width=33", (330, 345, 15)),
        ("width=44 height=46 square=2", "height=69", (660, 690, 30)),
        ("width=44 height=46 square=2", "width=30", (308, 322, 14)),  # 22 squares of 1.4 m
        ("width=44 height=46 square=2", "width=33 square=2", (330, 345, 20)),
        ("width=30 height=20 square=0", "width=45", (450, 300, 20)),
        ("width=45 height=30 square=2", "width=90", (900, 600, 20)),
    ],
)
def test_squares_that_fit_the_picture_scale_with_it(laid, rescaled, decimetres):
    state = played(f"map {laid} picture={PICTURE}", f"map {rescaled}").state
    assert (state.map_width_dm, state.map_height_dm, state.map_square_dm) == decimetres


def test_none_leaves_the_fight_as_if_it_had_never_had_a_map():
    never = played(CAST, "Hero1: drop sword", "note a", "note b")
    fight = played(CAST, f"map picture={PICTURE}", "Hero1: drop sword", "map none")
    assert fight.state == never.state


def test_a_file_s_name_is_no_picture():
    with pytest.raises(Refused, match="comes from a file"):
        played("map picture=cave.png")


@pytest.mark.rule("M9")
def test_the_players_learn_nothing_of_the_drafts_of_a_hidden_map():
    def shown(*drafts):
        fight = Encounter(seed=1)
        fight.run(["add Ana side=party weapons=knife", "add Wolf", "Ana: drop", "map hidden"])
        fight.run([*drafts, "map none", "map width=20 height=20", "place Wolf 5,5"])
        assert not PLAYERS.state(fight).combatants["Wolf"].place
        assert PLAYERS.state(fight).map_width_dm is None
        fight.do("map hidden=no")
        assert PLAYERS.state(fight).combatants["Wolf"].place == (5, 5, 0)
        assert PLAYERS.state(fight).map_width_dm == 200
        return [(it.step, it.text, it.changes) for it in PLAYERS.events(fight)]

    assert shown() == shown("map width=80", "place Wolf 70,3", "place Ana 1,1")


@pytest.mark.rule("M9")
def test_play_on_a_hidden_map_tells_the_players_no_place():
    def shown(y):
        cast = f"add Ana side=party weapons=sword at=1,{y}", f"add Wolf hp=90 at=7,{y}"
        deeds = "Ana: attack Wolf", f"Wolf: move to=9,{y}", f"Wolf: use fire-pot at=4,{y}"
        return outputs(played("map hidden", *cast, "teach Wolf fire-pot", *deeds, "Ana: drop"))

    assert shown(1) == shown(8)


def test_a_first_map_moves_no_one_who_has_a_place():
    fight = played("add Ana at=40,25", f"map width=30 height=15 picture={PICTURE}")
    assert fight.state.combatants["Ana"].place == (40, 25, 0)


@pytest.mark.parametrize(("change", "place"), [("width=60", (24, 20, 0)), ("none", None)])
def test_someone_who_has_left_returns_to_the_map_as_it_now_is(change, place):
    lines = "add Ana at=12,10", f"map width=30 height=15 picture={PICTURE}", "remove Ana"
    assert played(*lines, f"map {change}", "return Ana").state.combatants["Ana"].place == place


@pytest.mark.rule("M9")
def test_closing_from_hiding_does_not_tell_the_players_from_how_far():
    fight = played("add Ana side=party at=0,0", "add Spy hidden weapons=sword at=7,0")
    assert "closes in (5 m)" in fight.do("Spy: attack Ana").text
    assert "Spy closes in." in [*PLAYERS.events(fight)][-1].text


@pytest.mark.rule("M9")
def test_an_ambusher_is_hidden_from_the_start_while_the_map_is_laid_out():
    fight = played("add Spy", "add Ana side=party", "map hidden", "place Spy 3,3")
    assert "have already seen Spy" in fight.do("hide Spy").text
    fight.run(["undo", "amend 1 hidden", "map hidden=no"])
    assert not any("Spy" in event.text for event in PLAYERS.events(fight))


def test_a_step_says_that_a_picture_comes_or_goes():
    fight = played("map")
    assert "gets a picture" in fight.do(f"map picture={PICTURE}").text
    assert "picture" not in fight.do("map width=60").text
    assert "picture is taken away" in fight.do("map picture=none").text


def test_a_refusal_names_a_power_as_the_story_does():
    fight = played("add Ana at=1,1 powers=fire-pot", "map")
    with pytest.raises(Refused, match="fire pot reaches 10 m"):
        fight.do("Ana: use fire-pot at=25,1")


@pytest.mark.rule("M9")
@pytest.mark.parametrize("showing", ["map hidden=no", "start Ana.initiative=9 Duke.initiative=1"])
def test_the_players_meet_the_foes_of_a_laid_out_fight_only_as_they_end_up(showing):
    hero = "add Ana side=party", "map hidden"
    drafts = "add Dragon side=foes", "add Earl side=foes weapons=axe", "remove Dragon"
    changes = "rename Earl Duke", "give Duke dukes-mace like=club drawn", "set Duke alias=Hood"
    fight = played(*hero, *drafts, *changes)
    assert list(PLAYERS.state(fight).combatants) == ["Ana"]
    fight.do(showing)
    assert "Hood joins the fight." in [*PLAYERS.events(fight)][-1].text
    assert not re.search("dragon|earl\\b|duke", everything_shown(fight), re.IGNORECASE)


def test_a_step_can_be_put_before_the_first():
    fight = played("add Ana", "damage Ana 3")
    fight.do("amend 0 --insert note dusk")
    assert [it.type for it in fight.events()] == ["note", "add", "damage"]
    with pytest.raises(Refused):
        fight.do("amend 0 --drop")


@pytest.mark.rule("M9")
def test_a_foe_whom_the_players_have_met_keeps_that_name_until_the_layout_is_shown():
    drafts = "rename Hound Hellhound", "set Hellhound alias=Dog"
    fight = played("add Ana side=party", "add Hound side=foes", "map hidden", *drafts)
    assert list(PLAYERS.state(fight).combatants) == ["Ana", "Hound"]
    fight.do("map hidden=no")
    assert [*PLAYERS.events(fight)][-1].text == "Hound is now known as Dog."
    assert "Hellhound" not in everything_shown(fight)


def test_a_picture_that_no_one_was_placed_on_is_measured_without_moving_anyone():
    cast = "add Ana at=2,2", "add Wolf at=18,2", "start"
    fight = played(*cast, f"map width=6 height=4 square=2 picture={PICTURE}", "map width=42")
    assert places(fight) == {"Ana": (2, 2, 0), "Wolf": (18, 2, 0)}


@pytest.mark.rule("M7")
def test_the_gm_can_force_a_power_past_its_range():
    fight = played("add Ana powers=red-tonic at=0,0", "add Bor hp=1 max-hp=30 at=9,0")
    with pytest.raises(Refused, match="reaches 3 m"):
        fight.do("Ana: use red-tonic Bor")
    fight.do("Ana: use red-tonic Bor force healing=7")
    assert fight.state.combatants["Bor"].hp == 8


@pytest.mark.rule("M7")
@pytest.mark.parametrize("aim", ["at=Bor", "Bor"])
@pytest.mark.parametrize("place", ["5,3", "3,3"])  # he closes to 2.06 m, or strikes from 2.83 m
def test_a_cone_of_two_metres_reaches_whoever_is_in_melee_with_its_user(place, aim):
    cast = "add Ana at=1,1", f"add Bor at={place}", "teach Ana puff area=cone:2 damage=3"
    assert played(*cast).do("Ana: use puff at=Bor").targets == ()
    fight = played(*cast, "Bor: punch Ana roll=2 vs=9")
    assert fight.do(f"Ana: use puff {aim}").targets == ("Bor",)


@pytest.mark.rule("M9")
@pytest.mark.parametrize("showing", ["map hidden=no", "next"])
def test_those_who_join_a_started_fight_while_it_is_laid_out_are_met_as_they_end_up(showing):
    begun = "add Ana side=party", "add Wolf", "start Ana.initiative=9 Wolf.initiative=1"
    drafts = "add Duke side=foes initiative=1", "set Duke alias=Monk", "add Oops", "remove Oops"
    fight = played(*begun, "map hidden", *drafts, showing)
    assert "Monk joins the fight." in [*PLAYERS.events(fight)][-1].text
    assert not re.search("Duke|Oops", everything_shown(fight))


def test_curing_a_toxic_potion_ends_the_effect_that_is_named_after_it():
    potion = "effect Ana frost toxicity=50", "effect Ana frost-effect attack=4"
    cast = "add Ana", "effect Ana rage attack=1"
    fight = played(*cast, *potion, "teach Ana honey cures=toxicity", "Ana: use honey")
    assert [*fight.state.combatants["Ana"].effects] == ["rage"]


BEGUN = "add Ana side=party", "add Boar", "start Ana.initiative=9 Boar.initiative=5", "map hidden"


def met(fight):
    return set(PLAYERS.state(fight).combatants) - {"Ana", "Boar"}


@pytest.mark.rule("M9")
@pytest.mark.parametrize("line", ["defend parry", "target Ana", "check melee difficulty=9"])
def test_setting_up_a_draft_does_not_show_it(line):
    assert met(played(*BEGUN, "add Witch initiative=1", f"Witch: {line}")) == set()


@pytest.mark.rule("M9")
@pytest.mark.parametrize("line", ["defend parry", "punch Boar", "next"])
def test_a_player_does_not_show_the_gms_drafts(line):
    fight = played(*BEGUN, "add Witch initiative=1")
    fight.seat("Ana").do(line)
    assert "Witch" not in everything_shown(fight)
    fight.run(["set Witch alias=Crone", "next"])
    assert met(fight) == {"Crone"} and "Witch" not in everything_shown(fight)


@pytest.mark.rule("M9")
def test_a_draft_is_met_when_a_player_gives_it_the_turn():
    fight = played(*BEGUN, "add Witch initiative=7")
    fight.seat("Ana").do("next")
    assert PLAYERS.state(fight).turn == "Witch"


@pytest.mark.rule("M9")
def test_a_map_that_stays_hidden_holds_back_later_newcomers_too():
    fight = played(*BEGUN, "add Witch initiative=1", "next", "add Spy initiative=1")
    assert met(fight) == {"Witch"}
    fight.run(["remove Spy", "next"])
    assert "Spy" not in everything_shown(fight)


@pytest.mark.rule("M9")
@pytest.mark.parametrize(
    ("count", "hider", "first", "then"),
    [
        (3, "Wolf1", {"Wolf1", "Wolf2"}, "Wolf3"),
        (3, "Wolf2", {"Wolf1", "Wolf2"}, "Wolf3"),
        (2, "Wolf2", {"Wolf"}, "Wolf2"),
    ],
)
def test_no_number_betrays_a_draft_who_hid(count, hider, first, then):
    fight = played(*BEGUN, f"add Wolf count={count} initiative=1", f"hide {hider}", "next")
    assert met(fight) == first
    fight.do(f"reveal {hider}")
    assert met(fight) == {*first, then}
    fight.run(["add Oops initiative=1", "remove Oops", "map hidden=no"])
    assert "known as" not in everything_shown(fight)


@pytest.mark.parametrize(
    "amend",
    [
        "amend 1 count=2",
        "amend 1 count=20",
        "amend 2 --drop",
        "amend 2 side=gang",
        "amend 2 name=Olga",
        "amend 0 --insert add Rat side=vermin",
        "amend 2 --insert add Page side=party",
    ],
)
def test_an_amend_of_who_is_in_the_fight_moves_no_one_else(amend):
    lines = "add Thug count=3 side=gang", "add Ann side=party", "add Bor side=party", "map"
    fight = played(*lines, "Bor: move to=Thug1")
    before = places(fight)
    fight.do(amend)
    after = places(fight)
    assert all(after[name] == before[name] for name in before.keys() & after.keys())
    assert len({*after.values()} - {None}) == len(after)
    stored = [it.command for it in fight.events()]
    assert places(played(*stored)) == after
    fight.do(f"amend {stored.index('add Bor side=party') + 1} hp=31")
    assert (places(fight), [it.command for it in fight.events()][-2:]) == (after, stored[-2:])


def test_those_whom_an_amend_puts_in_melee_are_placed_within_reach():
    fight = played("add Ann side=party", "add Bor side=party", "add Thug side=gang", "map")
    bor = places(fight)["Bor"]
    fight.do("amend 3 --insert Ann: engage Thug")
    after = places(fight)
    assert dist(after["Ann"], after["Thug"]) <= 3 and after["Bor"] == bor


@pytest.mark.parametrize(
    "text", ["[1]", '{"Hero1": 3}', '{"Hero1": []}', '{"Hero1": ["a", 1]}', "{"]
)
def test_places_that_no_amend_wrote_are_refused(text):
    with pytest.raises(Refused):
        played(CAST).do(Map(places=text))


def test_the_players_are_told_that_the_map_goes_and_comes():
    fight = played("add Ana side=party", "add Boar", "map", "map hidden", "map hidden=no")
    told = [it.text for it in PLAYERS.events(fight)]
    assert told[-2:] == ["The map is put away.", "The map is laid out."]


def test_foes_from_a_hidden_map_arrive_before_they_strike():
    fight = Encounter("simultaneous", seed=1)
    fight.run(["add Ana side=party", "add Boar", "start", "map hidden", "add Wolf"])
    fight.run(["Wolf: punch Ana", "resolve"])
    assert [*PLAYERS.events(fight)][-1].text.startswith("Wolf joins the fight. Wolf ")


@pytest.mark.rule("M9")
@pytest.mark.parametrize("begun", [BEGUN, ("add Ana side=party", "add Boar", "map hidden")])
def test_the_gm_is_told_the_names_that_the_players_come_to_know(begun):
    fight = played(*begun, "add Wolf count=2", "hide Wolf1", "set Wolf2 alias=Dog")
    fight.do("add Wolf count=2")
    told = fight.do("map hidden=no").text
    assert met(fight) == {"Dog", "Wolf1", "Wolf2"}
    assert "know Wolf3 as Wolf1" in told and "know Wolf4 as Wolf2" in told
    assert "Wolf3" not in everything_shown(fight) and "hides" not in everything_shown(fight)


@pytest.mark.rule("M9")
def test_an_amend_does_not_make_a_players_step_show_the_drafts(tmp_path):
    fight = played(*BEGUN, "add Witch initiative=1")
    fight.seat("Ana").do("punch Boar")
    fight.do("amend 5 count=2")
    assert met(fight) == set()
    fight.save(tmp_path / "log.msgpack")
    assert not verify(tmp_path / "log.msgpack", rules=True).disagreements


@pytest.mark.rule("M9")
def test_a_draft_who_was_removed_is_met_on_returning():
    fight = played(*BEGUN, "add Witch initiative=1", "remove Witch", "map hidden=no")
    fight.do("return Witch")
    assert met(fight) == {"Witch"}


@pytest.mark.parametrize("change", ["hidden", "square=1", "width=30 height=22"])
def test_an_amend_of_the_map_that_keeps_its_size_keeps_its_places(change):
    fight = played(CAST, "map", "amend 1 count=5")
    before = places(fight)
    assert "places" not in fight.amend(3, change).changed
    assert places(fight) == before and fight.state.map_size == (30, 22)


def test_an_amend_of_the_maps_size_lines_everyone_up_on_it():
    fight = played(CAST, "map", "amend 1 count=5", "amend 3 width=14 height=12")
    assert all(0 <= it.x <= 14 and 0 <= it.y <= 12 for it in places(fight).values())


def test_an_amend_compares_no_newcomers_roll_with_anothers():
    fight = played("add Wolf count=2", "add Spy", "start")
    assert not any(
        "(was" in line for it in fight.amend(1, "count=3").differences for line in it.notes
    )


@pytest.mark.rule("M9")
def test_words_that_name_a_draft_are_kept_back_unless_they_are_its_own():
    fight = played(*BEGUN, "add Viper initiative=1", 'give Viper "Viper\'s knife" like=knife drawn')
    assert "aren't told" in fight.do('effect Ana "Viper\'s venom" damage=1').text
    assert "viper" not in everything_shown(fight).lower()
    fight.do("map hidden=no")
    assert "viper" in "".join(PLAYERS.state(fight).combatants["Viper"].weapons)


@pytest.mark.rule("M9")
def test_a_draft_who_returns_later_is_met_as_a_newcomer_with_the_next_number():
    fight = played(*BEGUN, "add Wolf count=4 initiative=1", "remove Wolf4", "remove Wolf3")
    fight.run(["map hidden=no", "return Wolf4"])
    last = [*PLAYERS.events(fight)][-1]
    assert (last.type, last.text) == ("add", "Wolf3 joins the fight.")


@pytest.mark.rule("M9")
def test_a_draft_who_joins_the_party_is_shown_at_once():
    fight = played(*BEGUN, "add Witch initiative=1", "set Witch side=party")
    assert met(fight) == {"Witch"} and not fight.state.combatants["Witch"].unshown


@pytest.mark.rule("M9")
@pytest.mark.parametrize("leaving", ["remove Krait", "hide Krait"])
def test_a_draft_who_is_never_shown_is_not_named_by_anothers_words(leaving):
    fight = played(*BEGUN, "add Krait initiative=1", 'add Thug side="Krait gang" initiative=1')
    fight.run(['effect Thug "Krait blessing" attack=1', 'give Thug "Krait gift" like=club drawn'])
    assert "aren't told" in fight.do(leaving).text
    assert "aren't told" in fight.do('effect Ana "Krait mark"').text
    fight.run(["map hidden=no", "Thug: attack Ana force"])
    assert met(fight) == {"Thug"} and "krait" not in everything_shown(fight).lower()


def test_revealing_the_name_of_a_foe_behind_a_hidden_map_does_not_say_that_it_is_known():
    fight = Encounter(seed=1)
    fight.run(["add Ann side=party", "map hidden", "add Duke alias=Stranger"])
    assert fight.do("reveal Duke").text == "The players will know Duke by name once they see them."
