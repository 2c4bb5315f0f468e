"""How long a simulated attack takes beside a `d20.roll`, and what a second core gains.

An attack's time is the whole simulation's over the number of attacks, so it carries its share of
initiative, turns, reloads and tactics. Usage: simulation.py [--runs N] [--profile RULES]
"""

import argparse
import cProfile
import pstats
import time

import d20

from encounter import Encounter
from encounter.analysis.simulation import Simulation
from encounter.rulebook import BUNDLED

FIGHTS = {
    "duel": """
        add Hero side=party melee=4 dodge=3 weapons=sword
        add Thug side=gang melee=4 dodge=3 weapons=axe
    """,
    "skirmish": """
        add Hero side=party ref=8 body=7 melee=5 dodge=4 armour=2 weapons=sword
        add Archer side=party ranged=4 dodge=2 weapons=bow,knife
        add Axeman count=2 side=gang melee=3 dodge=2 armour=1 weapons=axe
        add Thug side=gang brawling=3 dodge=2
    """,
}
ROLLS, REPEATS = 2_000, 5


def simulation_of(script, rules):
    fight = Encounter(rules, seed=1)
    fight.run(script)
    return Simulation(fight)


def timed(clock, work, *arguments, **options):
    began = clock()
    result = work(*arguments, **options)
    return clock() - began, result


def roll_many():
    for _roll in range(ROLLS):
        d20.roll("1d6+2")


def attack_against_roll(name, rules, runs):
    """The two take turns, and each keeps its best processor time, so that load affects both."""
    simulation, attacks, rolls = simulation_of(FIGHTS[name], rules), [], []
    for _repeat in range(REPEATS):
        rolls.append(timed(time.process_time, roll_many)[0] / ROLLS)
        seconds, forecast = timed(time.process_time, simulation.run, runs, jobs=1)
        attacks.append(seconds / forecast.tally.attacks)
    attack, roll = min(attacks) * 1e6, min(rolls) * 1e6
    print(
        f"{rules:<13}{name:<9} attack {attack:6.1f} us, d20.roll {roll:5.1f} us:"
        f" {attack / roll:4.1f} rolls (at most 12, aim 6)"
    )


def second_core(runs):
    simulation = simulation_of(FIGHTS["skirmish"], "standard")
    one, alone = timed(time.perf_counter, simulation.run, runs, jobs=1)
    two, shared = timed(time.perf_counter, simulation.run, runs, jobs=2)
    assert alone == shared
    print(f"{runs} runs: one core {one:.2f} s, two {two:.2f} s: {one / two:.2f}x (at least 1.7)")


def profile(rules, runs):
    simulation = simulation_of(FIGHTS["skirmish"], rules)
    simulation.run(10, jobs=1)
    with cProfile.Profile() as profiler:
        attacks = simulation.run(runs, jobs=1).tally.attacks
    print(attacks, "attacks")
    pstats.Stats(profiler).strip_dirs().sort_stats("tottime").print_stats(30)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=50, help="ten times as many for the two cores")
    parser.add_argument("--profile", choices=BUNDLED, help="only show where the time goes")
    options = parser.parse_args()
    if options.profile:
        profile(options.profile, options.runs)
        return
    for rules in BUNDLED:
        for name in FIGHTS:
            attack_against_roll(name, rules, options.runs)
    second_core(options.runs * 10)


if __name__ == "__main__":
    main()
