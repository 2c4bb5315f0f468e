"""The players' filter: what it lets through, and that no secret does."""

import io
import json
import random

import pytest
from rich.console import Console

from encounter import Encounter, Refused
from encounter.exports import csv, feed, html, jsonl, markdown, script
from encounter.model.draft import apply
from encounter.model.facts import Change, facts_of
from encounter.rulebook.loading import BUNDLED
from encounter.views import status, story
from encounter.views.board import board
from encounter.views.players import Players, health_word
from tests.playing import random_command

PLAYERS = Players()
CAST = ["add Hero side=party weapons=sword", "add Thug hp=40 weapons=axe,knife"]


def fought(*lines, rules="standard"):
    fight = Encounter(rules, seed=1)
    fight.run(lines)
    return fight


def told(fight, players=PLAYERS):
    return [event.text for event, _view in players.walk(fight)]


def everything_shown(fight):
    """Every way in which the players can be shown this fight, as one text."""
    out = io.StringIO()
    for event, view in PLAYERS.walk(fight):
        print(event.to_dict(), vars(event), story.tell(event), view.to_dict(), file=out)
    for event in fight.events():
        before, after = fight.at(event.step - 1), fight.at(event.step)
        seen = PLAYERS.event(event, before, after)
        print(seen and seen.to_dict(), PLAYERS.state(after), file=out)
    jsonl.write(feed.export(fight, everything=True, players=PLAYERS), out)
    csv.Sheet(out).write(event for event, _view in PLAYERS.walk(fight))
    for module in (markdown, script, html):
        module.write(fight, out, PLAYERS)
    return out.getvalue().replace(fight.header.fight, "")


@pytest.mark.parametrize("side", ["party", "PARTY", "отряд", "Отряд"])
def test_the_party_has_two_names_in_any_case(side):
    one = fought(f"add Hero side={side}").state.combatants["Hero"]
    assert PLAYERS.knows(one) and Players("ОТРЯД").knows(one)
    assert not Players("gang").knows(one)


@pytest.mark.parametrize(
    ("hp", "word"),
    [(41, "unhurt"), (40, "unhurt"), (39, "hurt"), (21, "hurt"), (20, "badly hurt"),
     (11, "badly hurt"), (10, "near death"), (1, "near death"), (0, "down"), (-9, "down")],
)  # fmt: skip
def test_health_is_a_word_before_and_after_the_filter(hp, word):
    state = fought(*CAST, f"set Thug hp={hp}").state
    assert health_word(state.combatants["Thug"]) == word
    assert health_word(PLAYERS.state(state).combatants["Thug"]) == word


def test_their_own_side_keeps_its_sheet_and_others_show_only_what_is_in_hand():
    state = fought(*CAST).state
    view = PLAYERS.state(state)
    assert view.combatants["Hero"].to_dict() == state.combatants["Hero"].to_dict()
    thug = view.combatants["Thug"]
    assert (status.ready_weapons(thug), status.carried_weapons(thug)) == (["axe"], [])
    assert not {"hp", "sta", "armour", "ref", "skills", "initiative"} & set(thug.to_dict())


def test_a_blow_on_another_side_has_no_bar_and_no_amount():
    fight = fought(*CAST, "Hero: attack Thug roll=9 vs=2 location=3 damage=6")
    event, _view = list(PLAYERS.walk(fight))[-1]
    assert event.text.startswith("Hero hits Thug (sword).") and "Thug is now hurt." in event.text
    assert not any(character.isdigit() for character in event.text)
    assert event.to_dict()["text"] == event.text
    assert ([check.who for check in event.checks], event.harm) == (["Hero"], ())
    assert {roll.who for roll in event.rolls} == {"Hero"}


def test_a_blow_on_their_own_side_has_its_amount_but_not_its_dice():
    fight = fought(*CAST, "Thug: attack Hero roll=9 vs=2 location=3 damage=6")
    [whole], (event, _view) = fight.events(3), list(PLAYERS.walk(fight))[-1]
    assert event.harm == whole.harm != ()
    assert (event.command, event.actions[0].total) == ("Thug: attack Hero", None)
    assert {roll.who for roll in event.rolls} == {"Hero"}


def test_an_ambusher_appears_with_the_attack():
    fight = fought(*CAST, "add Lurker hidden weapons=knife", "Lurker: engage Hero")
    assert "Lurker" not in everything_shown(fight)
    fight.do("Lurker: attack Hero roll=2")
    event, view = list(PLAYERS.walk(fight))[-1]
    assert "Lurker comes out of hiding." in event.text
    assert list(view.combatants["Hero"].contacts) == ["Lurker"]


def test_someone_hidden_before_taking_part_was_never_there():
    fight = fought(*CAST, "add Lurker", "start", "hide Lurker")
    shown = [(event.to_dict(), view.to_dict()) for event, view in PLAYERS.walk(fight)]
    assert "Lurker" not in str(shown)
    fight.do("reveal Lurker")
    assert told(fight)[-1] == "Lurker comes out of hiding."


def test_someone_who_hides_after_fighting_is_seen_to_go():
    fight = fought(*CAST, "Thug: punch Hero roll=2 vs=9", "hide Thug", "heal Thug 1", "remove Thug")
    event, view = list(PLAYERS.walk(fight))[-1]
    assert (event.text, list(view.combatants)) == ("Thug hides.", ["Hero"])
    assert view.combatants["Hero"].contacts == {}


def test_only_those_seen_to_leave_are_named():
    fight = fought(*CAST, "add Lurker hidden", "remove Lurker", "remove Thug reason=fled")
    assert list(PLAYERS.walk(fight))[-1][1].removed == {"Thug": "fled"}
    assert "Lurker" not in everything_shown(fight)


def test_a_hidden_turn_is_passed_over_and_leaves_no_gap_in_the_seats():
    initiative = "start Hero.initiative=9 Lurker.initiative=5 Thug.initiative=1"
    fight = fought("add Lurker hidden", *CAST, initiative, "next")
    view = PLAYERS.state(fight.state)
    assert (view.turn, view.order, view.action_left) == (None, ("Hero", "Thug"), False)
    assert [one.seat for one in view.combatants.values()] == [1, 2]
    fight.do("next")
    assert told(fight)[-2:] == ["The fight begins. Hero's turn.", "Thug's turn."]


def test_the_gms_words_are_dropped_where_they_name_the_hidden():
    fight = fought(
        *("add Lurker hidden", *CAST, "add Dog side=Lurker", "start"),
        *('effect Hero "lurker\'s curse" attack=-1 damage=1 by=Lurker', "next", "next", "next"),
        *("next", 'Hero: punch Thug force mod=-1:"LURKER spits"', "set Hero held-by=Lurker"),
        *("Thug: ignore Lurker force", 'remove Dog reason="ran to Lurker"'),
        'end outcome="The Lurkers got away."',
    )
    assert "lurker" not in everything_shown(fight).lower()
    assert told(fight)[-1] == "The fight ends."


def test_another_sides_declarations_stay_secret_until_the_round():
    lines = ("start", "Thug: trip Hero", "Hero: attack Thug")
    fight = fought(*CAST, *lines, rules="simultaneous")
    assert "trip" not in json.dumps(list(feed.export(fight, players=PLAYERS)))
    event, view = list(PLAYERS.walk(fight))[-1]
    assert event.declared and status.declarations(view.combatants["Hero"]) == ["attack Thug"]


def test_a_remark_of_an_unknown_kind_is_left_out():
    fight = fought(*CAST, "Hero: move")
    [event] = fight.events(3)
    vars(event)["remarks"] += (event.remarks[0]._replace(kind="schemes", detail="a secret"),)
    assert PLAYERS.event(event, fight.at(2), fight.at(3)).remarks == event.remarks[:1]


# Every number on the enemies' sheets starts with these digits, and so does all that adds one in.
MARK = "7654"
SECRET_CAST = [
    "add Marta side=party hp=300 sta=300 weapons=sword,bow",
    "add Osip side=party hp=300 sta=300 weapons=axe",
    "add Zyzzyx hidden side=gang hp=900 sta=900 weapons=knife",
    f"add Brute side=gang hp={MARK}999 sta={MARK}888 rec={MARK}777 stun={MARK}666 run={MARK}555"
    f" dex={MARK}444 dodge={MARK}333 armour=head:{MARK}222 ammo={MARK}111 weapons=club,crossbow",
    f"give Brute quuxblade damage=1d6 rating={MARK}000 hands=2",
    'note "Xyzzy is the password."',
    f"effect Brute blessed defence={MARK}123 by=Zyzzyx",
    "effect Marta bleeding damage=1 rounds=5 by=Zyzzyx",
]


def secretive_fight(rules, seed):
    """Random play in which the marked combatants never show their secrets of their own accord."""
    fight, rng = Encounter(rules, seed=int(f"{MARK}321{seed}")), random.Random(seed)
    fight.run(SECRET_CAST)
    while fight.state.step < 70:
        try:
            event = fight.do(random_command(fight.state, fight.rules, rng))
        except Refused:
            continue
        lurker = fight.state.combatants.get("Zyzzyx")
        flaunted = any("quuxblade" in map(str, c.path) and c.new for c in event.changes)
        # A huge total would reach a player's own sheet as damage, and a weapon as loot.
        felt = [c for c in event.changes if {"Brute", "ground"}.isdisjoint(c.path[:2])]
        felt += [harm for harm in event.harm if harm.target != "Brute"]
        exposed = (lurker and not lurker.hidden) or flaunted
        if exposed or any(
            len(str(number)) > 5 for it in felt for number in it if type(number) is int
        ):
            fight.undo()
    return fight


@pytest.mark.parametrize("rules", BUNDLED)
@pytest.mark.parametrize("seed", range(3))
def test_no_secret_survives_random_play(rules, seed):
    fight = secretive_fight(rules, seed)
    whole = json.dumps(list(feed.export(fight)))
    shown = everything_shown(fight)
    for event in fight.events():
        shown = shown.replace(str(event.time), "")
    assert "Brute" in shown and "Marta" in shown
    for secret in ("Zyzzyx", "Xyzzy", "quuxblade", MARK):
        assert secret in whole
        assert secret not in shown, shown[max(shown.find(secret) - 300, 0) :][:400]


@pytest.mark.parametrize("rules", BUNDLED)
def test_the_changes_that_they_see_lead_to_the_view_that_they_see(rules):
    facts, parent = {}, 0
    for event, view in PLAYERS.walk(secretive_fight(rules, 9)):
        for path, old, new, _trigger in event.changes:
            assert facts.get(path) == old
            facts[path] = new
        assert {p: v for p, v in facts.items() if v is not None} == dict(facts_of(view))
        assert event.parent == parent and event.text
        parent = event.id
    assert parent


def test_a_short_hidden_name_does_not_blot_out_the_words_that_it_begins():
    view = PLAYERS.state(fought("add A hidden", *CAST, "effect Thug a", "effect Thug acid").state)
    thug = view.combatants["Thug"]
    assert (list(thug.weapons), list(thug.effects)) == (["axe"], ["acid"])


def test_a_contest_of_an_unknown_kind_is_told_without_its_totals():
    fight = fought(*CAST, "Thug: punch Hero roll=2 vs=9")
    [event] = fight.events(3)
    vars(event).update(type="shin", actions=(event.actions[0]._replace(verb="shin"),))
    seen = PLAYERS.event(event, fight.at(2), fight.at(3))
    assert (seen.command, seen.text) == ("Thug: shin Hero", "Thug fails against Hero.")


def test_a_declaration_of_an_unknown_kind_is_shown_as_it_is_but_not_to_the_players():
    line = "Hero: shin Thug vs-mod=+2:secret"
    change = Change(("combatants", "Hero", "declared", "melee"), None, line)
    state = apply(fought(*CAST, "start", rules="simultaneous").state, [change])
    assert status.declarations(state.combatants["Hero"]) == [line]
    assert status.declarations(PLAYERS.state(state).combatants["Hero"]) == []


def test_the_board_gives_another_sides_health_as_a_word():
    fight = fought(*CAST, "damage Thug 5")
    console = Console(file=io.StringIO(), width=200)
    console.print(board(PLAYERS.state(fight.state), fight.rules))
    [row] = [line for line in console.file.getvalue().splitlines() if "Thug" in line]
    assert row.split() == ["Thug", "Thug", "hurt", "axe"]
