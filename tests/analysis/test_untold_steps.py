"""A simulation plays in one scene that keeps no record. It must come to what real play does."""

import pytest

from encounter.analysis.simulation import Simulation
from encounter.analysis.simulation.playout import Playout
from encounter.model.facts import facts_of
from encounter.rulebook import BUNDLED
from encounter.rules import Luck
from encounter.rules.decide import decide
from tests.playing import random_fight


def played_facts(state):
    """No one watches a simulation, so it doesn't keep track of whom the players have seen."""
    return {
        path: value for path, value in facts_of(state) if path[-1] not in ("was_seen", "unshown")
    }


@pytest.mark.parametrize("rules", BUNDLED)
@pytest.mark.parametrize("seed", range(4))
def test_each_simulated_step_gives_the_state_of_the_real_one(rules, seed):
    fight = random_fight(rules, seed, 40)
    fight.run(["add Ana side=party weapons=sword", "add Bor side=gang weapons=bow,knife"])
    playout = Playout(Simulation(fight, rounds=6).setup, 1)
    simulated = [(command, playout.state) for command in playout]
    assert simulated  # kept to the end, so no step may change the state of an earlier one

    state = fight.state
    for command, expected in simulated:
        _event, state = decide(state, command, fight.rules, Luck(playout.seed, state.step + 1))
        assert (played_facts(state), state.order) == (played_facts(expected), expected.order)
