"""The players' filter: what it lets through, and that no secret does."""

import io
import json
import random

import attrs
import pytest
from rich.console import Console

from encounter import Encounter, Refused
from encounter.exports import feed
from encounter.model.audience import fields_seen
from encounter.model.draft import apply
from encounter.model.facts import Change
from encounter.model.gear import Weapon
from encounter.model.state import Combatant, State
from encounter.rulebook.loading import BUNDLED
from encounter.story.parts import Remark, without_working
from encounter.views import status
from encounter.views.board import board
from encounter.views.players import Players, Stranger, health_word
from encounter.views.players.knowledge import Knowledge
from encounter.views.players.watch import Moment
from tests.players.outputs import PLAYERS, everything_shown, facts_in, fought
from tests.playing import random_command

CAST = ["add Hero side=party weapons=sword", "add Thug hp=40 weapons=axe,knife"]


@pytest.mark.parametrize("side", ["party", "PARTY", "отряд", "Отряд"])
def test_the_party_has_two_names_in_any_case(side):
    fight = fought(f"add Hero side={side}")
    for players, kind in (("party", Combatant), ("ОТРЯД", Combatant), ("gang", Stranger)):
        assert type(Players(players).state(fight).combatants["Hero"]) is kind


def test_a_fact_with_no_audience_stays_with_the_gm():
    fight = fought(*CAST, "describe Hero plan treachery")
    assert (
        fight.state.combatants["Hero"].notes and not PLAYERS.state(fight).combatants["Hero"].notes
    )


def test_their_state_is_no_state_and_a_stranger_has_no_numbers():
    view = PLAYERS.state(fought(*CAST))
    thug = view.combatants["Thug"]
    assert not isinstance(view, State) and not isinstance(thug, Combatant)
    assert not any(hasattr(thug, name) for name in fields_seen(Combatant, "own side"))
    assert not any(hasattr(thug.weapons["axe"], name) for name in fields_seen(Weapon, "own side"))


@pytest.mark.parametrize(
    ("hp", "word"),
    [(41, "unhurt"), (40, "unhurt"), (39, "hurt"), (21, "hurt"), (20, "badly hurt"),
     (11, "badly hurt"), (10, "near death"), (1, "near death"), (0, "down"), (-9, "down")],
)  # fmt: skip
def test_health_is_a_word_before_and_after_the_filter(hp, word):
    fight = fought(*CAST, f"set Thug hp={hp}")
    assert health_word(fight.state.combatants["Thug"]) == word
    assert health_word(PLAYERS.state(fight).combatants["Thug"]) == word


def test_their_own_side_keeps_its_sheet_and_others_show_only_what_is_in_hand():
    fight = fought(*CAST)
    view = PLAYERS.state(fight)
    assert view.combatants["Hero"].to_dict() == fight.state.combatants["Hero"].to_dict()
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
    assert event.harm == without_working(whole).harm != ()
    assert (event.command, event.actions[0].total) == ("Thug: attack Hero", None)
    assert {roll.who for roll in event.rolls} == {"Hero"}


def test_another_sides_declarations_stay_secret_until_the_round():
    lines = ("start", "Thug: trip Hero", "Hero: attack Thug")
    fight = fought(*CAST, *lines, rules="simultaneous")
    assert "trip" not in json.dumps(list(feed.export(fight, players=PLAYERS)))
    event, view = list(PLAYERS.walk(fight))[-1]
    assert event.declared and status.declarations(view.combatants["Hero"]) == ["attack Thug"]


def seen_as(fight, step, **parts):
    """What the players would see of a step, had a later release written it with these parts."""
    moment = Moment(Knowledge(side="party"))
    for event in fight.events(1, step):
        written = attrs.evolve(event, **parts) if event.step == step else event
        moment, seen = moment.after(written, fight.rules)
    return seen[0]


def test_a_remark_of_an_unknown_kind_is_left_out():
    remarks = (Remark("moves", "Hero"), Remark("schemes", "Hero", detail="a secret"))
    assert seen_as(fought(*CAST, "Hero: move"), 3, remarks=remarks).event.remarks == remarks[:1]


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
        assert {p: v for p, v in facts.items() if v is not None} == facts_in(view)
        assert event.parent == parent and event.text
        parent = event.id
    assert parent


def test_a_contest_of_an_unknown_kind_is_told_without_its_totals():
    fight = fought(*CAST, "Thug: punch Hero roll=2 vs=9")
    [event] = fight.events(3)
    seen = seen_as(fight, 3, type="shin", actions=(event.actions[0]._replace(verb="shin"),)).event
    assert (seen.command, seen.text) == ("Thug: shin Hero", "Thug fails against Hero.")


def test_a_declaration_of_an_unknown_kind_is_shown_as_it_is_but_not_to_the_players():
    line = "Hero: shin Thug vs-mod=+2:secret"
    change = Change(("combatants", "Hero", "declared", "melee"), None, line)
    fight = fought(*CAST, "start", "Hero: wait", rules="simultaneous")
    assert status.declarations(apply(fight.state, [change]).combatants["Hero"]) == [line]
    assert status.declarations(seen_as(fight, 4, changes=(change,)).view.combatants["Hero"]) == []


def test_the_board_gives_another_sides_health_as_a_word():
    fight = fought(*CAST, "damage Thug 5")
    console = Console(file=io.StringIO(), width=200)
    console.print(board(PLAYERS.state(fight), fight.rules))
    [row] = [line for line in console.file.getvalue().splitlines() if "Thug" in line]
    assert row.split() == ["Thug", "Thug", "hurt", "axe"]


def test_a_change_that_no_one_announces_is_seen_at_once():
    fight = fought(*CAST, "give Thug claws hands=0 damage=1d6")
    event, view = list(PLAYERS.walk(fight))[-1]
    assert event.text == "Thug has a weapon: claws."
    assert status.ready_weapons(view.combatants["Thug"]) == ["axe", "claws"]


def test_keeping_up_reads_only_what_is_new_however_long_the_fight(monkeypatch):
    fight = fought(*CAST, "start", *["next"] * 3000)
    watch, read, after = PLAYERS.watch(fight), [], Moment.after
    watch.catch_up()
    monkeypatch.setattr(Moment, "after", lambda *given: read.append(1) or after(*given))
    for line, most in (("next", 1), ("note hush", 1), ("undo", 40), ("undo 100", 40)):
        read.clear()
        fight.do(line)
        watch.catch_up()
        assert len(read) <= most
    fight.undo(2000)
    watch.catch_up()
    assert watch.view == PLAYERS.state(fight)


def test_someone_who_gets_several_of_a_weapon_is_named_once():
    fight = fought("add Ana side=party", "give Ana dart count=3")
    event, _view = list(PLAYERS.walk(fight))[-1]
    assert event.text == "Ana gets a weapon: dart."
