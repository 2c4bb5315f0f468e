"""M9 in random play: a hidden map holds newcomers back, and showing it withholds no one."""

import os
import random
import re

import pytest

from encounter import Encounter
from encounter.rules.secrets import in_sight
from tests.players.outputs import PLAYERS, everything_shown
from tests.playing import play_on

DRAFT = "add Zzyx side=gang weapons=axe", "Zzyx: defend parry", "remove Zzyx"


@pytest.mark.rule("M9")
@pytest.mark.parametrize("rules", ["standard", "simultaneous", "witcher"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("ENCOUNTER_EXAMPLES", 2))))
def test_a_draft_that_is_taken_out_again_is_never_met(rules, seed):
    fight, rng = Encounter(rules=rules, seed=seed), random.Random(seed)
    for stretch in "abcde":
        fight.do("map hidden")
        play_on(fight, rng, fight.state.step + 20)
        if not fight.state.ended:
            fight.run([line.replace("Zzyx", f"Zzyx{stretch}") for line in DRAFT])
        if rng.random() < 0.5:
            fight.do("map hidden=no")
            there = [*filter(in_sight, fight.state.combatants.values())]
            assert len(PLAYERS.state(fight).combatants) == len(there)
    returned = {it.target for it in fight.events() if it.type == "return"}
    assert set(re.findall(r"Zzyx[a-e]", everything_shown(fight))) <= returned
