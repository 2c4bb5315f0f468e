"""G9: `rename` and `return`, and the names that have gone."""

import random

import pytest

from encounter import Encounter, Refused
from encounter.analysis.tables.stats import Stats
from encounter.commands import Return
from encounter.integrity import verify
from encounter.model import naming
from encounter.model.facts import SHAPES, facts_of
from encounter.model.frozen import EMPTY, altered
from encounter.rulebook.loading import BUNDLED
from encounter.rules import Luck, decide
from encounter.views.players import Players
from tests.playing import play_on, random_fight
from tests.rules.tabletop import CAST, GRAPPLE, HIT, START, Fight, rule

# Text, or a table's keys, in which no combatant of the fight is named.
NOT_NAMES = """
    outcome ground removed departed side alias dice skills resists armour weapons effects posture
    hold breath attention activity wits life aim_range habit kind damage skill deals state
    stats skill_stats pools shape tags vulnerable immune worn later treat stray
    note natural powers made_of bane inflicts wear against takes rounds
    targets cost healing location leaves cures tentative initiative_die winner gender notes
    struck then origin open_doses freely_used untold hero area map_picture
"""


def test_every_field_that_could_hold_a_name_is_classified():
    known = {
        *NOT_NAMES.split(),
        *naming.VALUE_IS_NAME,
        *naming.KEY_IS_NAME,
        *naming.VALUE_IS_COMMAND,
    }
    fields = [(field, *shape) for shapes in SHAPES.values() for field, shape in shapes.items()]
    textual = {field for field, is_table, holds in fields if is_table or holds is str}
    assert sorted(textual - known) == [], "list it in model/naming.py, or above"


@rule("G9")
def test_a_new_name_keeps_every_relation(fight):
    fight.given(GRAPPLE, "Archer: target Hero", "Pal: focus Hero", "Thug: ignore Hero")
    fight.given("effect Pal cursed by=Hero", START)
    event = fight.do("rename Hero Zed")
    assert (event.text, event.old_name, event.target) == ("Hero is now called Zed.", "Hero", "Zed")
    assert (fight["Thug"].held_by, fight["Zed"].holding) == ("Zed", "Thug")
    assert (fight["Archer"].aim, list(fight["Zed"].aimed_by)) == ("Zed", ["Archer"])
    assert (list(fight["Thug"].contacts), list(fight["Thug"].ignores)) == (["Zed"], ["Zed"])
    assert (fight["Pal"].focus, fight["Pal"].effects["cursed"].by) == ("Zed", "Zed")
    assert (fight.state.turn, fight.state.order[0], next(iter(fight.state.combatants))) == (
        "Zed",
    ) * 3
    assert next(fight.events()).text == "Hero joins the fight (party)."
    assert fight.do(f"pin {HIT}").success


def test_a_declaration_follows_both_names():
    fight = Fight("simultaneous", seed=1).given(
        *CAST, "start", "Hero: trip Thug roll=4 Thug.melee=-4"
    )
    fight.given("rename Thug Osip", 'rename Hero "Old Tom"', "resolve")
    assert fight["Osip"].posture == "prone"


@pytest.mark.parametrize("rules", BUNDLED)
def test_no_fact_keeps_the_old_name_and_renaming_back_restores_all(rules):
    fight = random_fight(rules, 3, 20)
    for steps in range(30, 130, 10):
        play_on(fight, random.Random(steps), fight.state.step + 8)
        before = fight.state
        for name in before.combatants:
            fight.do(f'rename "{name}" Xyzzy')
            facts = [it for it in facts_of(fight.state) if it[0][0] not in ("renamed", "departed")]
            assert not [it for it in facts if name in (*it[0], it[1]) and it[0][-1] != "side"]
            fight.do(f'rename Xyzzy "{name}"')
        assert fight.state.combatants == before.combatants


def test_statistics_follow_a_new_name(fight):
    fight.given("damage Thug 3 by=Hero", "rename Thug Osip", "damage Osip 4", "add Thug")
    stats = Stats()
    stats.add(fight.events())
    taken = {name: tally.damage_taken for name, tally in stats.combatants.items()}
    assert taken == {"Hero": 0, "Osip": 7, "Pal": 0, "Archer": 0, "Thug": 0}


def test_a_side_that_was_only_their_name_follows_it(fight):
    fight.given("add Loner", "rename Loner Osip", "add Chief", "add Aide side=Chief")
    fight.given("rename Chief Bob")
    assert (fight["Osip"].side, fight["Bob"].side) == ("Osip", "Chief")


def test_the_players_learn_only_the_new_names_of_those_whom_they_know(fight):
    fight.given("add Spy hidden", "rename Spy Mole", "add Lord alias=Monk", "rename Lord King")
    fight.given("rename Thug Osip", "remove Mole", "return Mole")
    told = str([event.to_dict() for event in Players().events(fight)])
    assert "Osip" in told and not [it for it in ("Spy", "Mole", "Lord", "King") if it in told]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("rename Thug pal", "name-taken"),
        ("rename Thug Archer", "name-taken"),
        ("rename Thug Thug", "already"),
        ("rename @gang Osip", "ambiguous"),
        ("return Thug", "already"),
        ("return Nobody", "unknown-name"),
    ],
)
def test_what_is_refused(fight, line, code):
    assert fight.given("remove Archer").refusal(line) == code


@pytest.mark.parametrize(
    ("before", "line", "told"),
    [
        ("remove Imp1", "damage Imp1 4", "Imp1 has left"),
        ("remove Imp1", "damage Imp2,imp1 4", "Imp1 has left"),
        ("remove Imp1", "Imp1: move", "Imp1 has left"),
        ("remove Imp1", "start Imp1.initiative=3", "Imp1 has left"),
        ("remove Ann", "damage Imp2 1 by=Ann", "Ann has left"),
        ("rename Imp1 Osip", "damage Imp1 4", "Imp1 is now called Osip"),
        ("rename Ann Osip\nrename Osip Ivan", "damage ann 4", "Ann is now called Ivan"),
        ("add Rat12", "damage Rat1 4", "No one here is called 'Rat1'"),
    ],
)
def test_a_name_that_has_gone_finds_no_other(before, line, told):
    fight = Encounter()
    fight.run(f"add Imp count=10\nadd Ann\nadd Annette\n{before}")
    with pytest.raises(Refused, match=told):
        fight.do(line)


@rule("G9")
def test_someone_returns_as_they_left_even_after_a_restart(fight, log):
    fight.given("damage Thug 4", "effect Thug cursed attack=-1 by=Hero", "give Thug bow count=99")
    fight.given(START, "set Thug posture=prone")
    left, order = fight["Thug"], fight.state.order
    fight.given("remove Thug reason=fled").save(log)
    fight.close()
    with Encounter.open(log) as again:
        assert again.do("return thu").text == "Thug returns to the fight."
        state = again.state
    assert (state.combatants["Thug"], state.order) == (left, order)
    assert (state.removed, state.departed) == ({}, {})
    assert verify(log, rules=True).disagreements == ()


def test_what_changed_meanwhile_reaches_one_who_returns(fight):
    fight.given(GRAPPLE, "Thug: ignore Pal Hero", "effect Thug cursed by=Hero", "remove Thug,Pal")
    fight.given("rename Hero Zed", "start", "return Thug initiative=4")
    thug = fight["Thug"]
    assert (thug.effects["cursed"].by, list(thug.ignores)) == ("Zed", ["Zed"])
    assert (thug.hold, thug.initiative) == ("free", 10)


@pytest.mark.parametrize("group", ["@gang", "all", "Thug,Pal,Archer"])
def test_a_group_returns_to_seats_of_their_own(fight, group):
    fight.given("remove @gang", "add Late", f"return {group}")
    assert sorted(fight.state.combatants) == ["Archer", "Hero", "Late", "Pal", "Thug"]
    assert len({one.seat for one in fight.state.combatants.values()}) == 5


def test_a_newcomer_of_the_same_name_takes_their_place(fight):
    fight.given("remove Thug", "add Thug")
    assert (fight.refusal("return Thug"), fight.state.departed) == ("already", {})


def test_release_0_1_kept_no_sheet_to_return(fight):
    state = altered(fight.given("remove Thug").state, departed=EMPTY)
    with pytest.raises(Refused, match=r"removed by release 0\.1"):
        decide(state, Return("Thug"), fight.rules, Luck(1, 1))
