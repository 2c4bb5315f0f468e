"""Do time and memory grow in step with a fight? Each job runs at a quarter size and at full size.

    python tests/bench/growth.py [--full] [events] [undos] [combatants]

A ratio is the cost of four times the work, over four: about 1 is linear, and 4 is quadratic.
Each job has its own process, and its memory is that process's peak above its start (not Windows).
"""

import argparse
import itertools
import random
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from encounter import Encounter
from encounter.integrity import repair, verify
from encounter.views.branch_tree import tree

FULL = {"events": 1_000_000, "undos": 100_000, "combatants": 2_000}
SMALL = {"events": 20_000, "undos": 4_000, "combatants": 400}
SPARRING = ["add Hero hp=999999999 sta=999999999", "add Thug hp=999999999 sta=999999999"]
MIB = 2**20 if sys.platform == "darwin" else 2**10  # the unit of ru_maxrss differs


def write(log, opening, lines):
    """In frames of a thousand commands, so that the disk's syncs aren't what is measured."""
    with Encounter.create(log, seed=1, script=opening) as fight:
        while batch := list(itertools.islice(lines, 1000)):
            fight.run(batch)


def write_events(log, size):
    bout = ["punch Thug", "next", "punch Hero", "next"]
    opening = [*SPARRING, "start Hero.initiative=9 Thug.initiative=2"]
    write(log, opening, itertools.islice(itertools.cycle(bout), size))


def write_undos(log, size):
    """Every undo is followed by an action, and so leaves a branch."""
    hesitation = ["Hero: punch Thug", "Thug: punch Hero", "undo"]
    write(log, SPARRING, itertools.islice(itertools.cycle(hesitation), 3 * size))


def write_combatants(log, size):
    """Everyone joins, and then has one turn."""
    fight = Encounter.create(log, seed=1)
    fight.run([*(f"add Rat{number} weapons=knife" for number in range(size)), "start"])
    order = fight.state.order
    fight.run(line for at in range(size) for line in (f"punch {order[at ^ 1]}", "next"))


def reopen(log, _size):
    Encounter.open(log)


def read_events(log, _size):
    for _event in Encounter.open(log).events():
        pass


def seek(log, _size):
    fight, rng = Encounter.open(log), random.Random(1)
    for _seek in range(100):
        fight.at(rng.randrange(fight.state.step))


def undo_one_by_one(log, size):
    fight = Encounter.open(log).copy()
    for _undo in range(min(size, fight.state.step) // 2):
        fight.undo()


def amend_early(log, _size):
    Encounter.open(log).copy().amend(2, "hp=999999998")


def show_branches(log, _size):
    tree(Encounter.open(log))


def verify_log(log, _size):
    verify(log)


def repair_log(log, _size):
    repair(log, f"{log}.saved")


JOBS = {
    "events": (write_events, reopen, read_events, seek, verify_log, repair_log),
    "undos": (write_undos, reopen, undo_one_by_one, amend_early, show_branches, verify_log),
    "combatants": (write_combatants, reopen, seek, undo_one_by_one, amend_early, verify_log),
}


def measured(job, log, size):
    """Seconds of processor time, and MiB."""
    memory, began = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    job(log, size)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.process_time() - began, (peak - memory) / MIB


def apart(job, log, size):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measured, job, log, size).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kinds", nargs="*", help=", ".join(JOBS))
    parser.add_argument("--full", action="store_true", help="the full sizes; takes minutes")
    options = parser.parse_args()
    for kind in options.kinds or JOBS:
        size = (FULL if options.full else SMALL)[kind]
        print(f"{size:,} {kind}")
        with TemporaryDirectory() as folder:
            for job in JOBS[kind]:
                less, more = (apart(job, Path(folder, str(n)), n) for n in (size // 4, size))
                name = job.__name__.replace("_", " ")
                seconds = f"{more[0]:8.2f} s, ratio {more[0] / (4 * less[0]):.2f}"
                memory_ratio = f"{more[1] / (4 * less[1]):.2f}" if less[1] >= 1 else "-"
                print(f"  {name:<17}{seconds}{more[1]:8.0f} MiB, ratio {memory_ratio}", flush=True)


if __name__ == "__main__":
    main()
