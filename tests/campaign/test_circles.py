"""A fight that goes back and returns to where it was leaves the party as it was."""

import os
import random
from contextlib import suppress

import pytest

from encounter import Refused

DEEDS = (
    *("damage {who} {points}", "heal {who} {points}", "rest {who} days=2", "give {who} axe"),
    *("effect {who} simple-leg-wound", "Doc: treat {who} mod=+30 roll=5 force"),
)
JOINING = "add Bor side=party hp=80 weapons=spear"


def sheets(gm):
    """With all that waits carried forward. Wounds of one kind may swap their numbers."""
    while pending := [*gm.pending]:
        gm.settle(pending[0])
    return {
        name: (
            it.hp,
            it.life,
            sorted(it.weapons),
            sorted(one.rstrip("-2345") for one in it.effects),
        )
        for name, it in gm.heroes.items()
    }


def play(gm, title, rng):
    gm.play(title, rules="witcher")
    for _deed in range(rng.randint(3, 9)):
        line = rng.choice((*DEEDS, JOINING))
        line = line.format(who=rng.choice(("Ann", "Ann", "Bor")), points=rng.randint(1, 9))
        with suppress(Refused):
            gm.shell(title, line) if line == JOINING or rng.random() < 0.7 else gm.on_party(line)
        if rng.random() < 0.7:
            gm.campaign.update()
    gm.shell(title, rng.choice(("end", "note Later")))
    gm.campaign.update()


@pytest.mark.parametrize("seed", range(int(os.environ.get("ENCOUNTER_EXAMPLES", 8))))
def test_going_round_in_a_circle_changes_nothing(gm, seed):
    rng = random.Random(seed)
    gm.campaign.set_rules("witcher")
    gm.on_party("add Ann hp=200", "add Doc hp=90 skills=firstaid:10")
    titles = ["Ford", "Mill", "Inn"][: rng.randint(1, 3)]
    for title in titles:
        play(gm, title, rng)
    for title in rng.choices(titles, k=3):
        before = sheets(gm)
        with gm.open(title) as fight:
            last = fight.state.step
        back = rng.randint(1, min(6, last - 3))
        circles = (
            ["undo 1"] * back + ["redo 1"] * back,
            [f"undo {back}"] + ["redo 1"] * back,
            [f"amend {last - back + 1} --drop --skip", "undo"],
        )
        for line in rng.choice(circles):
            gm.shell(title, line)
            sheets(gm)
        assert sheets(gm) == before
