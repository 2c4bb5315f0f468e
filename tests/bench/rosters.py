"""Reading and adding rosters, as multiples of parsing the same file with the standard library."""

import argparse
import csv
import json
import time
from pathlib import Path

from encounter import Encounter
from encounter.rosters import enlist, read_roster

SAMPLES = Path(__file__).parent.parent / "rosters" / "samples"


def timed(call):
    start = time.perf_counter()
    return call(), time.perf_counter() - start


def measure(name, text, parse):
    fight = Encounter("witcher")
    _parsed, floor = timed(lambda: parse(text))
    roster, reading = timed(lambda: read_roster(text.encode(), name, fight.rules))
    _joined, adding = timed(lambda: enlist(fight, roster))
    print(f"{name}: reading {reading:.3f} s ({reading / floor:.0f}x), adding {adding:.3f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--combatants", type=int, default=200)
    numbers = range(parser.parse_args().combatants)
    header, row = (SAMPLES / "party.csv").read_text().splitlines()[:2]
    table = "\n".join([header, *(row.replace("Marta", f"M{number}") for number in numbers)])
    measure("party.csv", table, lambda text: list(csv.reader(text.splitlines())))
    guard = json.loads((SAMPLES / "foundry-guard.json").read_text())
    actors = json.dumps([guard | {"name": f"G{number}"} for number in numbers])
    measure("actors.json", actors, json.loads)


if __name__ == "__main__":
    main()
