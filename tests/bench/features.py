"""How jobs on a crowd, and late in a long fight, grow: python tests/bench/features.py [WORD]

Each is timed, in milliseconds of CPU, at one size and at four times that. The last figure is the
growth over four: 1 is linear, 4 is quadratic, and 0.25 doesn't grow at all.
"""

import gc
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[2]))

from click.testing import CliRunner

from encounter import Encounter, tables
from encounter.cli import encounter
from encounter.views.players import Players

CROWD, STEPS = 200, 2500
POISON = "effect all poisoned damage=1 rounds=30"
FLAME = "teach Ally1 flame skill=melee against=dodge targets=any damage=1d6"


def crowd(size, *lines, rules="standard"):
    fight, sheet = Encounter(rules, seed=3), "melee=3 hp=9000 sta=9000 weapons=sword"
    for name, side in (("Ally", "party"), ("Foe", "gang")):
        fight.do(f"add {name} side={side} count={size // 2} {sheet}")
    fight.run(lines)
    return fight


def declared(size):
    pairs = [(f"Ally{n}", f"Foe{n}") for n in range(1, size // 2 + 1)]
    blows = [f"{one}: attack {other}" for pair in pairs for one, other in (pair, pair[::-1])]
    return crowd(size, "start", *blows, rules="simultaneous")


def long_fight(steps):
    blows = (f"Ally{n % 4 + 1}: attack Foe{n % 4 + 1}" for n in range(steps))
    return crowd(8, *(blow if n % 50 else "heal all 900" for n, blow in enumerate(blows)))


def imported(size):
    with TemporaryDirectory() as folder:
        rows = (f"Recruit-{n}-x,{'ab'[n % 2]},sword\n" for n in range(size))
        (roster := Path(folder, "roster.csv")).write_text("name,side,weapons\n" + "".join(rows))
        done = CliRunner().invoke(encounter, ["new", f"{folder}/log", "--roster", str(roster)])
        assert done.exit_code == 0, done.output


def after(*lines, then):
    return CROWD, lambda size: crowd(size, *lines), lambda fight: fight.do(then).to_dict()


def a_round(fight):
    fight.run(["next"] * len(fight.state.combatants))
    return fight


def seen(fight):
    return list(Players().events(fight))


JOBS = {
    "damage a side": after(then="damage @gang 3"),
    "an effect on everyone": after(then=POISON),
    "remove a side": after(then="remove @gang"),
    "a power on a side": after(FLAME, then="Ally1: use flame @gang"),
    "rename": after(then="rename Foe1 Boss"),
    "resolve, with everyone attacking": (CROWD, declared, lambda fight: fight.do("resolve").text),
    "a round of turns, all poisoned": (CROWD, lambda n: crowd(n, POISON, "start"), a_round),
    "the players' view of that": (CROWD, lambda n: a_round(crowd(n, POISON, "start")), seen),
    "import a roster": (CROWD, int, imported),
    "undo 100 steps one by one": (STEPS, long_fight, lambda it: it.run(["undo"] * 100)),
    "amend 10 steps back": (STEPS, long_fight, lambda it: it.amend(it.last_step - 10, "mod=+1")),
    "amend the first blow": (STEPS, long_fight, lambda fight: fight.amend(4, "mod=+1")),
    "the players' view of a long fight": (STEPS, long_fight, seen),
    "the table of events": (STEPS, long_fight, lambda fight: tables(fight).events),
    "the table of checks": (STEPS, long_fight, lambda fight: tables(fight).checks),
    "the table of health": (STEPS, long_fight, lambda fight: tables(fight).health),
}


def milliseconds(size, prepare, job):
    subject = prepare(size)
    gc.collect()
    start = time.process_time()
    job(subject)
    return (time.process_time() - start) * 1000


if __name__ == "__main__":
    for name, (size, *work) in JOBS.items():
        if all(word in name for word in sys.argv[1:]):
            _warm, small, large = (milliseconds(n, *work) for n in (size // 10, size, 4 * size))
            print(f"{name:36}{size:6}{small:9.1f}{large:9.1f}{large / small / 4:7.2f}")
