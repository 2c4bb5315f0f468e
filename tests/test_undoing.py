"""A plain undo takes back the last thing done, whatever it was, and a plain redo brings it back."""

import random

import pytest

from encounter import Encounter, Refused
from encounter.exports.feed import export
from encounter.integrity import verify
from encounter.model.facts import facts_of

BLOWS = ["add Thug hp=30", "damage Thug 1", "damage Thug 2", "damage Thug 4"]


@pytest.fixture
def fight(log):
    with Encounter.create(log, script=BLOWS) as fight:
        yield fight


def lost(fight, *commands):
    """What the Thug has lost after each command. Each is given by a program started afresh."""
    losses = []
    for command in commands:
        with Encounter.open(fight.path) as other:
            other.do(command)
            losses.append(30 - other.state.combatants["Thug"].hp)
    fight.refresh()
    return losses


def test_a_chain_of_steps_amends_and_switches_unwinds_and_winds_again(fight):
    done = ["amend 2 amount=8", "damage Thug 3", "amend 3 --drop", "switch 1", "amend 4 --drop"]
    assert lost(fight, *done) == [14, 17, 15, 7, 3]
    assert lost(fight, *["undo"] * 6) == [7, 15, 17, 14, 7, 3]
    assert lost(fight, *["redo"] * 6) == [7, 14, 17, 15, 7, 3]
    assert not fight.can_redo
    assert verify(fight.path, rules=True).disagreements == ()


def test_each_says_what_it_took_back_or_brought_back(fight, cli):
    fight.amend(2, "amount=8")
    said = "amend 2 amount=8. The fight is now at step 4. Before the rounds.\n"
    assert cli("undo", fight.path).stdout == f"Undone: {said}"
    assert cli("redo", fight.path).stdout == f"Redone: {said}"
    assert cli("undo", fight.path, 1).stdout.startswith("Undone: Thug loses 4 hp.\n")


def test_a_distance_counts_steps_on_the_amended_line(fight):
    assert lost(fight, "amend 2 amount=8", "undo 1", "undo", "redo 2") == [14, 10, 8, 14]
    assert lost(fight, "undo") == [10]


def test_the_redo_steps_come_back_with_the_line(fight):
    assert lost(fight, "undo", "amend 2 amount=8", "undo") == [3, 10, 3]
    assert lost(fight, "redo", "undo", "redo 1", "undo", "redo") == [10, 3, 7, 3, 7]


def test_acting_ends_the_redo_of_an_amend(fight):
    assert lost(fight, "amend 2 amount=8", "undo", "heal Thug 1") == [14, 7, 6]
    assert lost(fight, "undo", "redo") == [7, 6]
    assert not fight.can_redo


def test_a_mark_and_a_switch_that_goes_nowhere_are_passed_over(fight):
    assert lost(fight, "amend 2 amount=8", "mark here", "switch here", "undo") == [14, 14, 14, 7]
    assert list(fight.marks()) == ["here"]


def test_an_amend_that_leaves_no_step_can_be_undone():
    fight = Encounter()
    fight.run(["add Thug", "amend 1 --drop"])
    assert (fight.state.step, fight.can_undo, fight.can_redo) == (0, True, False)
    assert (fight.undo().step, fight.can_redo) == (1, True)


def test_a_refused_script_leaves_nothing_to_undo_or_redo(fight):
    with pytest.raises(Refused):
        fight.run(["amend 2 amount=8", "undo", "nonsense"])
    assert not fight.can_redo
    assert fight.undo().step == 3


@pytest.mark.parametrize("seed", range(5))
def test_undo_and_redo_reverse_each_other_and_the_feed_follows(seed):
    rng, fight = random.Random(seed), Encounter()
    fight.run(BLOWS)

    def place():
        return fight.state, fight.last_step, fight.branch

    for _move in range(80):
        step, branch = rng.randint(2, 5), rng.randint(1, len(fight.branches()))
        moves = ["undo", "undo", "redo", "undo 2", "redo 2", "heal Thug 1", "add Imp count=1"]
        moves += [f"amend {step} add Rat count=1", f"amend {step} --drop", f"switch {branch}"]
        try:
            fight.do(rng.choice(moves))
        except Refused:
            continue
        here = place()
        if fight.can_undo:
            fight.run(["undo", "redo"])
        if fight.can_redo:
            fight.run(["redo", "undo"])
        assert place() == here
    facts = {}
    for record in export(fight, everything=True):
        facts |= {tuple(change["path"]): change["new"] for change in record["changes"]}
    told = {path for path, value in facts.items() if value != "null"}
    assert told == {path for path, _value in facts_of(fight.state)}
