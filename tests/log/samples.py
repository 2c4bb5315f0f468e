"""A short log with a frame for each command, and the state that each frame leaves."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from encounter import Encounter
from tests.log.forging import frames_of

COMMANDS = (
    "add Hero side=party weapons=sword",  # record 1
    "add Thug",
    "damage Thug 3",
    "Hero: punch Thug roll=2 vs=9",
    'note "a lull"',  # 5
    "undo 2",
    "heal Thug 1",  # 7, on branch 2 from record 3
    "mark healed",
    "damage Hero 2",  # 9
)


class Sample(NamedTuple):
    """`states[n]` is the state after `frames[n]`, which holds record n."""

    data: bytes
    frames: tuple
    states: tuple


@cache
def sample():
    with TemporaryDirectory() as folder:
        path = Path(folder, "sample.msgpack")
        with Encounter.create(path, seed=1) as fight:
            states = [fight.state]
            for command in COMMANDS:
                fight.do(command)
                states.append(fight.state)
        data = path.read_bytes()
    return Sample(data, tuple(frames_of(data)), tuple(states))


def offset_of(record):
    return sum(map(len, sample().frames[:record]))
