"""Undo, redo, branches, named points and amend."""

import random

import pytest

from encounter import Encounter, Refused
from encounter.commands import Punch, Typed, parse
from tests.playing import random_fight

RULES = ["standard", "simultaneous", "witcher"]
SCUFFLE = """
add Hero ref=8 brawling=5
add Thug ref=6 dodge=4
start Hero.initiative=9 Thug.initiative=2
Hero: grapple Thug roll=3 vs=7
next
next
Hero: punch Thug roll=9 vs=2 location=3 damage=2
"""  # step 4 is 16 against 17; step 6 starts round 2


@pytest.fixture
def fight():
    fight = Encounter(seed=1)
    fight.run(SCUFFLE)
    return fight


def refusal(fight, command):
    before = fight.state, fight.last_record, fight.last_step, fight.branches(), fight.marks()
    with pytest.raises(Refused) as caught:
        fight.do(command)
    assert (fight.state, fight.last_record, fight.last_step) == before[:3]
    assert (fight.branches(), fight.marks()) == before[3:]
    return caught.value


@pytest.mark.parametrize(
    ("unit", "back", "forward"),
    [("turn", [6, 5, 3, 2], [3, 5, 6, 7]), ("round", [6, 3, 2], [3, 6, 7])],
)
def test_undo_and_redo_stop_at_each_start(fight, unit, back, forward):
    assert [fight.undo(unit).step for _step in back] == back
    assert refusal(fight, f"undo {unit}").code == "not-started"
    assert [fight.redo(unit).step for _step in forward] == forward
    assert refusal(fight, f"redo {unit}").code == "nothing-to-redo"


def test_undo_goes_to_the_very_start_and_no_further(fight):
    end = fight.state
    assert "Only 7 steps" in refusal(fight, "undo 8").message
    fight.undo(7)
    assert fight.state == Encounter().state
    assert refusal(fight, "undo").code == refusal(fight, "undo turn").code == "nothing-to-undo"
    fight.redo(7)
    assert fight.state == end


def test_acting_after_an_undo_keeps_the_old_line(fight):
    old = fight.state
    fight.run(["undo 4", "Hero: trip Thug"])
    new = fight.state
    assert refusal(fight, "redo").code == "nothing-to-redo"
    assert [(b.number, b.parent, b.fork_step, b.steps) for b in fight.branches()] == [
        (1, None, 0, 7),
        (2, 1, 3, 4),
    ]
    for branch, state in ((1, old), (2, new), (1, old)):
        fight.switch(branch)
        assert (fight.branch, fight.state) == (branch, state)
    fight.do("next")
    assert len(fight.branches()) == 2
    assert refusal(fight, "switch 3").code == refusal(fight, "switch 0").code == "no-branch"


def test_a_named_point_is_found_from_any_branch(fight):
    fight.run(["undo 3", 'mark "Before the Bell"', "undo 2", "add Late"])
    fight.switch("before")
    assert (fight.state.step, fight.last_step, fight.branch) == (4, 7, 1)
    fight.run(["redo", 'mark "before the bell"'])
    assert fight.marks() == {"before the bell": 5}
    assert refusal(fight, "mark 12").code == "bad-name"
    assert "Did you mean" in refusal(fight, 'switch "befor the bell"').hint


def test_a_failed_script_takes_back_its_branches_and_marks(fight):
    with pytest.raises(Refused):
        fight.run(["undo 3", "add Late", "mark late", "switch late", "switch 1", "nonsense"])
    assert (len(fight.branches()), fight.marks(), fight.state.step) == (1, {}, 7)
    assert fight.do("add Late").id == 8


def test_amend_merges_options_and_reports_what_changed(fight):
    old = fight.state
    amendment = fight.amend(4, "mod=+2")
    assert (amendment.step, amendment.replayed) == (4, 3)
    first = amendment.differences[0]
    assert (first.before.success, first.after.success) == (False, True)
    assert first.after.command == "Hero: grapple Thug mod=+2 roll=3 vs=7"
    assert fight.state.combatants["Thug"].held_by == "Hero"
    assert (fight.state.step, fight.branch) == (7, 2)
    fight.do(amendment.way_back)
    assert fight.state == old


@pytest.mark.parametrize(
    ("change", "command", "totals"),
    [
        ("roll=5", "Hero: grapple Thug vs=7 roll=5", [18, 17]),
        ("Thug.roll=2", "Hero: grapple Thug Thug.roll=2", [16, 12]),
        ("trip Thug", "Hero: trip Thug", [16, 17]),
        (Punch("Hero", "Thug", vs=9), "Hero: punch Thug vs=9", [16, 19]),
    ],
)
def test_the_dice_that_an_amend_doesnt_give_stay(fight, change, command, totals):
    fight.amend(4, change)
    [event] = fight.events(4, 4)
    assert (event.command, [check.total for check in event.checks]) == (command, totals)


def test_amending_one_rollers_die_keeps_the_others(fight):
    fight.amend(3, "th.initiative=3")
    [event] = fight.events(3, 3)
    assert event.command == "start Hero.initiative=9 Thug.initiative=3"


def test_drop_leaves_a_step_out(fight):
    amendment = fight.do("amend 4 --drop")
    assert amendment.differences[0].after is None
    assert [event.type for event in fight.events(3)] == ["start", "next", "next", "punch"]


def test_a_later_step_that_is_no_longer_legal_stops_the_amend(fight):
    fight.run(["amend 4 mod=+2", "next", "next", "pin"])
    refused = refusal(fight, "amend 4 mod=-2")
    assert refused.step == 10
    assert str(refused).startswith("Step 10: ")
    left_out = fight.amend(4, "mod=-2", skip=True).differences[-1]
    assert (left_out.before.type, left_out.after) == ("pin", None)
    assert left_out.reason in refused.message
    assert fight.state.step == 9


def test_a_name_that_has_gone_doesnt_pass_to_another():
    fight = Encounter()
    fight.run(["add Thug", "add Thugmaster", "damage Thug 5"])
    assert refusal(fight, "amend 1 --drop").step == 3


def test_the_way_back_is_exact_when_steps_were_undone(fight):
    fight.undo(2)
    before = fight.state
    fight.do(fight.amend(4, "mod=+2").way_back)
    assert (fight.state, fight.last_step) == (before, 7)


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("amend 8 mod=+1", "no-step"),
        ("amend 4", "syntax"),
        ("amend 4 mod=+1 --drop", "syntax"),
        ("amend 4 wod=+1 --skip", "syntax"),
        ("amend 4 roll=11 --skip", "bad-dice"),
        ("amend 4 undo", "not-an-event"),
    ],
)
def test_a_bad_amend_changes_nothing(fight, command, code):
    assert refusal(fight, command).code == code


def outcomes(fight):
    return [(e.command, e.rolls, e.checks, e.harm, e.changes, e.text) for e in fight.events()]


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("rules", RULES)
def test_an_amend_that_changes_nothing_reproduces_every_outcome(rules, seed):
    fight = random_fight(rules, seed, steps=150)
    state, before = fight.state, outcomes(fight)
    for step in (1, random.Random(seed).randrange(2, 150)):
        assert fight.amend(step, before[step - 1][0]).differences == ()
        assert (fight.state, outcomes(fight)) == (state, before)
    assert len(fight.branches()) == 3


def test_the_order_in_which_options_were_typed_changes_nothing():
    fight = Encounter()
    fight.run(["add Hero", "set Hero wits=stunned hp=3 posture=prone"])
    assert fight.amend(1, "add Hero").differences == ()


def test_a_jump_past_someone_leaving_and_coming_back_keeps_the_seating():
    fight = Encounter()
    fight.run(["add Hero", "add Thug", "remove Hero", "add Hero"])
    fight.undo(2)
    assert list(fight.state.combatants) == ["Hero", "Thug"]
    fight.redo(2)
    assert list(fight.state.combatants) == ["Thug", "Hero"]


def test_an_amend_asks_for_real_dice_that_are_needed_only_now():
    fight = Encounter()
    fight.run(["add Hero dice=table", "note a lull"])
    amend = parse("amend 2 Hero: check ref")
    need = refusal(fight, amend).need
    fight.do(amend.with_dice(Typed(need.who, need.purpose, (7,))))
    assert list(fight.events())[-1].checks[0].dice == (7,)
