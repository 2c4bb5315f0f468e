"""After an amend in the running fight, the table and the party agree, whichever page did what."""

import os
import random
from contextlib import suppress

import pytest

from encounter import Refused
from encounter.campaign.arrival import is_behind
from encounter.campaign.handover import Handover
from encounter.integrity import verify
from encounter.rules.engine.effects import unnumbered

LEG = "simple-leg-wound"
STABILISED = f"{LEG}-stabilised"
HURT = f"effect Ann {LEG}"
DEEDS = (
    *("damage Ann {points}", "heal Ann {points}", "rest Ann days=2", "give Ann axe", HURT, HURT),
    *["Doc: treat Ann {wound} mod=+30 roll=5 force"] * 2,
    "cure Ann {wound}",
)
FIRST = 5  # the step after two arrivals, a foe and `start`


def treat(wound):
    return f"Doc: treat Ann {wound} mod=+30 roll=5 force"


@pytest.fixture
def gm(gm):
    gm.campaign.set_rules("witcher")
    gm.on_party("add Ann hp=200", "add Doc hp=90 skills=firstaid:10")
    gm.play("Ford", "start", rules="witcher")
    return gm


def do(gm, line):
    """A line that begins "party " is typed on the Party page, and any other at the table."""
    if line.startswith("party "):
        gm.on_party(line.removeprefix("party "))
    else:
        gm.shell("Ford", line)
    gm.campaign.update()


def is_table_behind(gm):
    party, chronicle, _pending = gm.campaign.update()
    return is_behind(Handover(party, gm.id("Ford"), chronicle.by_file["Ford.msgpack"]))


def agreed(gm):
    """Ann's hit points, weapons and wounds. Several of a kind may differ in their numbers."""
    table, party = (
        (
            it.hp,
            len(it.weapons),
            sorted((unnumbered(one.name), one.days_rested) for one in it.effects.values()),
        )
        for it in (gm.shell("Ford")["Ann"], gm.heroes["Ann"])
    )
    assert table == party and not gm.pending
    return table


@pytest.mark.parametrize(
    ("lines", "dropped", "hp", "wounds"),
    [
        ([HURT, f"party {treat(LEG)}"], 0, 200, []),
        ([HURT, f"party {treat(LEG)}", HURT], 0, 200, [LEG]),
        ([HURT, HURT, f"party {treat(LEG + '-2')}"], 0, 200, [STABILISED]),
        ([HURT, treat(LEG), f"party {treat(STABILISED)}"], 1, 200, [STABILISED]),
        ([HURT, treat(LEG), treat(STABILISED)], 1, 200, [STABILISED]),
        ([HURT, f"cure Ann {LEG}", f"party {HURT}"], 1, 200, [LEG, f"{LEG}-2"]),
        ([f"party {HURT}", treat(LEG), HURT, "party give Ann axe"], 2, 200, [STABILISED]),
        ([HURT, treat(LEG), f"party {treat(STABILISED)}", "rest Ann days=9"], 1, 200, [STABILISED]),
        (["damage Ann 6", "party heal Ann 9", "damage Ann 7"], 0, 193, []),
    ],
)
def test_what_the_party_page_did_follows_the_amend(gm, lines, dropped, hp, wounds):
    for line in lines:
        do(gm, line)
    before = agreed(gm)
    do(gm, f"amend {FIRST + dropped} --drop")
    assert agreed(gm)[0] == hp
    assert sorted(gm.heroes["Ann"].effects) == sorted(gm.shell("Ford")["Ann"].effects) == wounds
    assert not verify(gm.root / "Ford.msgpack", rules=True).disagreements
    assert not is_table_behind(gm)
    do(gm, "undo")
    assert agreed(gm) == before and not is_table_behind(gm)
    with gm.open("Ford") as fight:
        assert fight.state.step == FIRST - 1 + len(lines)


@pytest.mark.parametrize("seed", range(int(os.environ.get("ENCOUNTER_EXAMPLES", 12))))
def test_the_table_and_the_party_agree_after_any_amend(gm, seed):
    rng = random.Random(seed)

    def deed():
        wound = rng.choice([*gm.heroes["Ann"].effects] or [LEG])
        return rng.choice(DEEDS).format(points=rng.randint(1, 9), wound=wound)

    do(gm, HURT)
    for _amend in range(3):
        for _deed in range(rng.randint(1, 6)):
            with suppress(Refused):
                do(gm, rng.choice(("", "", "party ")) + deed())
        with gm.open("Ford") as fight:
            steps = [it.step for it in fight.events(FIRST) if it.type != "carry"]
        before, how = agreed(gm), rng.choice(("--drop", deed(), f"--insert {deed()}"))
        with suppress(Refused):
            do(gm, f"amend {rng.choice(steps or [FIRST - 1])} --skip {how}")
            agreed(gm)
            if rng.random() < 0.4:
                do(gm, "undo")
                assert agreed(gm) == before
