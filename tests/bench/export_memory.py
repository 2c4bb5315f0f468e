"""Peak memory of exporting many logs, against exporting the largest alone. POSIX only.

python tests/bench/export_memory.py [--logs 1000]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path

ROOT = Path(__file__).parents[2]
MOST = 1.5
FORMATS = ("jsonl", "jsonl --all", "jsonl --players", "csv", "csv --table checks", "markdown")
# Linux starts a child's peak at its parent's size, so a small process stands in between.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def make_logs(folder, count):
    """Each has names of its own, which is the worst case for anything that is cached."""
    from encounter import Encounter

    for number in range(count):
        hero, thug = f"Hero-{number}", f"Thug-{number}"
        blows = [f"{hero}: attack {thug}", f"{thug}: punch {hero}"]
        mending = [f"set {name} hp=500 sta=500" for name in (hero, thug)]
        script = [f"add {hero} side=party hp=500 sta=500 weapons=sword", f"add {thug} hp=500"]
        script += (blows * 5 + mending) * (1 + number % 4)
        Encounter.create(folder / f"{number}.msgpack", seed=number, script=script).close()
    return sorted(folder.glob("*.msgpack"), key=lambda log: log.stat().st_size)


def peak(*arguments):
    command = [sys.executable, "-c", _MEASURE, sys.executable, "-m", "encounter", *arguments]
    return int(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(ROOT)}))


def beyond_the_table(logs, name):
    """The most memory that reading took, less what is freed with the table."""
    from encounter import tables

    getattr(tables(logs[:1]), name)  # the imports are not counted
    tracemalloc.start()
    table = getattr(tables(logs), name)
    held, most = tracemalloc.get_traced_memory()
    del table
    left = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return most - (held - left)


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--logs", type=int, default=100)
    count, worst = options.parse_args().logs, 0
    with tempfile.TemporaryDirectory() as folder:
        logs = make_logs(Path(folder), count)
        for words in map(str.split, FORMATS):
            command = ["export", "--format", *words]
            ratio = peak(*command, *logs) / peak(*command, logs[-1])
            worst = max(worst, ratio)
            print(f"{' '.join(words):18} {count} logs take {ratio:.2f}x the memory of the largest")
        for name in ("events", "actions", "checks", "harm", "health"):
            one, every = (beyond_the_table(some, name) for some in (logs[-1:], logs))
            print(f"tables: {name:10} {every:,} bytes beyond the table; {one:,} for the largest")
    return worst > MOST


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))
    sys.exit(main())
