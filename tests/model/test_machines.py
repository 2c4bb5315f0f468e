from itertools import product
from types import SimpleNamespace

import pytest
from transitions import Machine

from encounter.model.machines import MACHINE_OF, MACHINES, STATES, after, build, route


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
    machine = build("hold", SimpleNamespace())
    assert isinstance(machine, Machine)
    assert sorted(machine.events) == ["grapple", "pin", "release"]


def test_a_pin_needs_a_grapple():
    assert after("hold", "free", "pin") is None
    assert after("hold", "grappled", "pin") == "pinned"


def test_no_two_machines_share_a_trigger():
    assert len(MACHINE_OF) == sum(len(triggers) for triggers in MACHINES.values())


@pytest.mark.parametrize("machine", MACHINES)
def test_every_state_can_be_reached_from_every_other(machine):
    for start, goal in product(STATES[machine], repeat=2):
        state = start
        for trigger in route(machine, start, goal):
            state = after(machine, state, trigger)
        assert state == goal
