"""What places cost: a simulated turn on a map beside one without, and an area in a crowd.

All times are this process's own processor time, and each is the best of several tries.
Usage: map.py [--runs N]
"""

import argparse
import time

from encounter import Encounter
from encounter.analysis.simulation.playout import Playout, Setup
from encounter.analysis.tactics import suited_to
from encounter.rulebook import BUNDLED
from encounter.views.status import is_down

FIGHTS = {
    "duel": [
        ("add Hero side=party melee=4 dodge=3 weapons=sword", "0,0"),
        ("add Thug side=gang melee=4 dodge=3 weapons=axe", "12,0"),
    ],
    "in reach": [
        ("add Hero side=party melee=4 dodge=3 weapons=sword", "0,0"),
        ("add Thug side=gang melee=4 dodge=3 weapons=axe", "2,0"),
    ],
    "skirmish": [
        ("add Hero side=party ref=8 body=7 melee=5 dodge=4 armour=2 weapons=sword", "4,0"),
        ("add Archer side=party ranged=4 dodge=2 weapons=bow,knife powers=fire-pot", "0,2"),
        ("add Axeman count=2 side=gang melee=3 dodge=2 armour=1 weapons=axe", "20,0"),
        ("add Thug side=gang brawling=3 dodge=2", "16,6"),
    ],
}
REPEATS = 5


def setup_of(name, rules, *, placed):
    fight = Encounter(rules, seed=1)
    fight.run([f"{line} at={point}" if placed else line for line, point in FIGHTS[name]])
    state = fight.state
    tactics = {who: suited_to(state, one) for who, one in state.combatants.items()}
    return Setup(state, fight.rules, tactics, 1, 100)


def seconds_a_turn(setup, runs):
    """In a simultaneous round, everyone who is up as it opens has a turn."""
    began, turns = time.process_time(), 0
    for run in range(runs):
        playout = Playout(setup, run)
        before = playout.state
        for command in playout:
            if command.verb == "resolve":
                turns += sum(not is_down(one) for one in before.combatants.values())
            turns += command.verb == "next"
            before = playout.state
        turns += not setup.rules.rounds.simultaneous  # the last turn has no `next`
    return (time.process_time() - began) / turns


def turns(name, rules, runs):
    setups = [setup_of(name, rules, placed=placed) for placed in (False, True)]
    tries = [[seconds_a_turn(setup, runs) for setup in setups] for _repeat in range(REPEATS)]
    plain, placed = (min(times) * 1e6 for times in zip(*tries, strict=True))
    print(
        f"{rules:<13}{name:<9} a turn {plain:5.0f} us, on a map {placed:5.0f} us:"
        f" {placed / plain:4.2f} times (at most 1.5)"
    )


def crowded(crowd, radius):
    fight = Encounter(seed=1)
    fight.do("add Mage side=party at=0,0")
    fight.do(f"add Imp count={crowd} side=imps hp=999 at=200,0")
    fight.do(f"teach Mage blast skill=will against=dodge damage=1d6 area=circle:{radius}")
    return fight


def seconds_an_area(fight):
    """Everyone in the area is hit, or else the one roll would decide how much work is timed."""
    began = time.process_time()
    event = fight.do("Mage: use blast at=200,0 mod=+50 roll=5")
    seconds = time.process_time() - began
    fight.undo()
    return seconds, len(event.harm)


def areas(radius):
    fights = [crowded(crowd, radius) for crowd in (200, 2000)]
    tries = [[*map(seconds_an_area, fights)] for _repeat in range(3 * REPEATS)]
    (few, in_few), (many, in_many) = map(min, zip(*tries, strict=True))
    print(
        f"an area takes {in_few} of 200 in {few * 1e3:.1f} ms, and {in_many} of 2,000 in"
        f" {many * 1e3:.1f} ms: {many / few:.1f} times (at most 12)"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=60)
    runs = parser.parse_args().runs
    for rules in BUNDLED:
        for name in FIGHTS:
            turns(name, rules, runs)
    for radius in (3, 100):
        areas(radius)


if __name__ == "__main__":
    main()
