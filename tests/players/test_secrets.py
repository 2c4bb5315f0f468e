"""The hidden, their turns and secret effects, as players meet them."""

import io

import pytest

from encounter.exports import markdown
from encounter.views import status
from encounter.views.players import Players
from tests.players.cast import CAST, MISS, START
from tests.players.outputs import PLAYERS, assert_alike, everything_shown, fought, page, told

# The hidden


def test_an_ambusher_appears_with_the_attack():
    fight = fought(*CAST, "add Lurker hidden weapons=knife", "Lurker: engage Marta")
    assert_alike(fight, fought(*CAST))
    fight.do("Lurker: attack Marta roll=2")
    assert "Lurker comes out of hiding." in told(fight)[-1]
    assert list(PLAYERS.state(fight).combatants["Marta"].contacts) == ["Lurker"]


def test_someone_revealed_takes_the_next_seat_and_the_next_colour():
    early, late = ["add Lurker hidden side=shades", *CAST], [*CAST, "add Lurker hidden side=shades"]
    assert_alike(fought(*early, "reveal Lurker"), fought(*late, "reveal Lurker"))


def test_an_enemy_who_hides_after_striking_stays_in_the_earlier_lines():
    fight = fought(*CAST, MISS, "hide Thug", "heal Thug 1", "remove Thug")
    assert told(fight)[-2:] == ["Thug fails to punch Marta.", "Thug hides."]
    shown = page(fight)
    assert "Thug fails to punch Marta." in shown["story"] and "Thug" not in shown["cards"]


def test_someone_who_hides_before_doing_anything_was_still_seen():
    fight = fought("add Spy")
    assert "The players have already seen Spy" in fight.do("hide Spy").text
    assert told(fight) == ["Spy joins the fight.", "Spy hides."]


@pytest.mark.parametrize("side", ["party", "Отряд"])
def test_a_hidden_member_of_their_own_side_stays_on_the_page(side):
    fight = fought(*CAST, f"add Osip side={side}", "hide Osip", "damage Osip 3")
    osip = PLAYERS.state(fight).combatants["Osip"]
    assert (osip.hp, status.conditions(osip)) == (22, ["hidden"])
    assert told(fight)[-1] == "Osip loses 3 hp." and "Osip" in page(fight)["cards"]
    assert "Osip" not in Players("gang").state(fight).combatants


def test_only_those_seen_to_leave_are_named_and_they_stay_named():
    fight = fought(*CAST, "add Lurker hidden", "remove Lurker", "remove Thug reason=fled")
    fight.do("add Thug hidden")
    assert_alike(fight, fought(*CAST, "remove Thug reason=fled"))
    assert PLAYERS.state(fight).removed == {"Thug": "fled"}


def test_what_the_hidden_drop_is_seen_only_once_they_are():
    fight = fought(*CAST, "add Lurker hidden weapons=axe", "Lurker: drop", "Thug: drop")
    assert_alike(fight, fought(*CAST, "Thug: drop"))
    fight.do("reveal Lurker")
    assert list(PLAYERS.state(fight).ground) == ["axe", "axe-2"]


@pytest.mark.parametrize("who", ["Marta", "Thug"])
def test_a_stance_toward_the_hidden_does_not_point_at_them(who):
    assert_alike(fought(*CAST, "add Lurker hidden", f"{who}: ignore Lurker"), fought(*CAST))


def test_a_newcomers_number_skips_no_one_hidden():
    fight = fought("add Wolf count=2", "add Wolf count=1 hidden")
    assert "The players know Wolf4 as Wolf3." in fight.do("add Wolf count=1").text
    assert_alike(fight, fought("add Wolf count=2", "add Wolf count=1"))
    assert "The players know Wolf3 as Wolf4." in fight.do("reveal Wolf3").text


def test_the_gms_recap_says_whose_it_is_before_anything_else():
    fight, whole, theirs = fought(*CAST, 'note "A trap."'), io.StringIO(), io.StringIO()
    markdown.write(fight, whole)
    markdown.write(fight, theirs, PLAYERS)
    assert whole.getvalue().splitlines()[2] == "**The GM's copy: it hides nothing**"
    assert "GM" not in theirs.getvalue() and "trap" not in theirs.getvalue()


# Their turns


def test_a_hidden_turn_leaves_the_page_as_it_was_and_no_gap_in_the_steps():
    fight = fought(*CAST, "add Lurker hidden", f"{START} Lurker.initiative=5")
    before = page(fight)
    assert "Marta&#39;s turn" in before["headline"]
    for line in ("next", "move", "note soon"):
        fight.do(line)
        assert page(fight) == before
    fight.do("next")
    assert [event.step for event in PLAYERS.events(fight)] == [1, 2, 3, 4]
    assert_alike(fight, fought(*CAST, START, "next"))


def test_a_round_that_begins_with_someone_hidden_begins_for_them_with_the_next_turn():
    opening = [*CAST, "add Lurker hidden ref=9", f"{START} Lurker.initiative=9"]
    assert_alike(fought(*opening), fought(*CAST))
    fight, plain = fought(*opening, *["next"] * 3), fought(*CAST, START, "next")
    assert (fight.state.round, fight.state.turn) == (2, "Lurker")
    for line in ("damage Marta 2", "end"):  # seen at once, but in the turn that they were shown
        fight.do(line)
        plain.do(line)
        assert_alike(fight, plain)


def test_someone_who_strikes_in_their_hidden_turn_is_seen_to_have_it():
    fight = fought(*CAST, "add Lurker hidden ref=9", f"{START} Lurker.initiative=9")
    fight.do("punch Marta roll=2 mod=-9")
    assert told(fight)[-2:] == [
        "The fight begins.",
        "Lurker fails to punch Marta. Lurker comes out of hiding.",
    ]
    assert status.headline(PLAYERS.state(fight)) == "Round 1: Lurker's turn"


def test_a_round_in_which_only_the_hidden_act_is_quiet():
    lines = ("add Lurker hidden", "start", "Lurker: move", "resolve")
    plain = fought(*CAST, "start", "resolve", rules="simultaneous")
    assert_alike(fought(*CAST, *lines, rules="simultaneous"), plain)
    assert told(plain)[-1] == "No one acts."


# Secret effects


def test_a_secret_effect_that_hurts_is_harm_from_an_unknown_cause():
    fight = fought(*CAST, "effect Marta venom damage=2 rounds=1 by=Thug secret", START, "next")
    [start] = [event for event in PLAYERS.events(fight) if event.harm]
    assert start.text == "The fight begins. Marta's turn. Marta loses 2 hp (cause unknown)."
    assert (start.harm[0].source, start.harm[0].cause) == (None, "unknown")
    assert "venom" not in everything_shown(fight)


@pytest.mark.parametrize("other", ["Thug", "Osip"])
def test_a_secret_effects_modifiers_do_not_give_it_away(other):
    cast = [*CAST, "add Osip side=party"]
    lines = [f"Marta: trip {other} roll=9 vs=2", f"{other}: trip Marta roll=2 vs=9"]
    hexed = fought(*cast, "effect Marta hex attack=-1 defence=-1 secret", *lines, "cure Marta")
    assert_alike(hexed, fought(*cast, *lines))


def test_a_secret_effect_that_is_given_again_stays_secret():
    fight = fought(*CAST, "effect Marta hex secret rounds=1", "effect Marta hex rounds=3")
    assert_alike(fight, fought(*CAST))
    assert status.conditions(fight.state.combatants["Marta"]) == ["hex (3, secret)"]


def test_totals_that_a_secret_effect_overturns_are_not_told():
    lines = ("add Osip side=party", "effect Marta hex attack=-5 secret")
    fight = fought(*CAST, *lines, "Marta: trip Osip roll=6 vs=4")
    assert told(fight)[-1] == "Marta fails to trip Osip."
