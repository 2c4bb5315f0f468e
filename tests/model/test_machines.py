from itertools import product

import pytest
from transitions import Machine

from encounter.model.machines import MACHINE_OF, STATES, TRANSITIONS, leads_to, machine_named, route


def test_the_machines_are_those_of_the_rules():
    assert STATES == {
        "posture": ("standing", "prone"),
        "hold": ("free", "grappled", "pinned"),
        "breath": ("breathing", "choking"),
        "attention": ("alert", "focused", "ignoring"),
        "activity": ("ready", "shooting", "reloading"),
        "wits": ("clear", "stunned", "unconscious"),
        "life": ("alive", "dying", "dead"),
        "weapon": ("loaded", "empty", "reloading"),
    }


def test_a_machine_has_only_the_triggers_in_the_table():
    machine = machine_named("hold")
    assert isinstance(machine, Machine)
    assert machine.model_attribute == "hold"
    assert sorted(machine.events) == ["grapple", "pin", "release"]


def test_a_pin_needs_a_grapple():
    assert leads_to("hold", "free", "pin") is None
    assert leads_to("hold", "grappled", "pin") == "pinned"


def test_no_two_machines_share_a_trigger():
    assert len(MACHINE_OF) == sum(len(machine_named(name).events) for name in STATES)


@pytest.mark.parametrize("machine", TRANSITIONS)
def test_every_state_can_be_reached_from_every_other(machine):
    for start, goal in product(STATES[machine], repeat=2):
        state = start
        for trigger in route(machine, start, goal):
            state = leads_to(machine, state, trigger)
        assert state == goal


@pytest.mark.parametrize("name", TRANSITIONS)
def test_a_replay_allows_just_what_the_machine_does(name):
    machine = machine_named(name)
    for state, trigger in product(STATES[name], machine.events):
        reached = {it.dest or state for it in machine.get_transitions(trigger, state)}
        assert (reached or {None}) == {leads_to(name, state, trigger)}
