"""What each target of a power costs among 200, over what it costs among 20: at most 1.5."""

import time

from encounter import Encounter
from encounter.analysis.odds import odds
from encounter.rulebook import BUNDLED

STORM = "skill=athletics against=dodge targets=any damage=3d6 deals=fire inflicts=burning:50"
USE = "Ana: use storm @pack"
SIZES, REPEATS = (20, 200), 7


def fight_of(rules, size):
    """No two wolves are alike, so that the odds of one don't serve for another."""
    fight = Encounter(rules, seed=1)
    fight.run(["add Ana athletics=6", f"teach Ana storm {STORM}"])
    fight.run(f"add Wolf{n} side=pack dodge={n % 5} armour=torso:2,head:{n}" for n in range(size))
    if fight.rules.rounds.simultaneous:
        fight.do("start")
    else:
        fight.run(["set Ana initiative=99", "start"])
    return fight


def play(fight):
    assert fight.do(USE).text
    if fight.rules.rounds.simultaneous:
        assert fight.do("resolve").text


def foretell(fight):
    assert odds(fight.state, USE, fight.rules).text


def microseconds_each(job, fight, repeat):
    fight = fight.copy()
    fight.do(f"set @pack resists=kind-{repeat}-{len(fight.state.combatants)}")  # nothing is cached
    began = time.process_time()
    job(fight)
    return (time.process_time() - began) / (len(fight.state.combatants) - 1) * 1e6


if __name__ == "__main__":
    print(f"{'microseconds each, among':26}{SIZES[0]:7}{SIZES[1]:7}  ratio")
    for rules in BUNDLED:
        fights = [fight_of(rules, size) for size in SIZES]
        for job in (play, foretell):
            rounds = [[microseconds_each(job, it, n) for it in fights] for n in range(REPEATS)]
            small, large = map(min, zip(*rounds, strict=True))
            print(f"{rules:14}{job.__name__:12}{small:7.0f}{large:7.0f}{large / small:7.2f}")
