"""One log among several programs, some of which are killed."""

import random
import subprocess
import sys
import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from encounter import DamagedLog, Encounter, Refused, TornTail
from encounter.integrity import verify
from encounter.log import file, lock
from tests.log.forging import flipped
from tests.log.samples import offset_of, sample

FULL = 1_000_000
WRITER = """
import sys
from encounter import Encounter
path, count, padding = sys.argv[1], int(sys.argv[2]), "x" * int(sys.argv[3])
with Encounter.open(path) as fight:
    print("ready", flush=True)
    sys.stdin.readline()
    for number in range(count):
        event, _note = fight.run(["damage Ox 1", f"note {number}{padding}"])
        print(event.id, flush=True)
"""


@pytest.fixture
def writers(log):
    """Start writers together. Each takes a hit point off Ox, and prints the id once it's safe."""
    Encounter.create(log, script=f"add Ox hp={FULL}").close()

    def start(how_many, count, padding=0):
        words = [sys.executable, "-W", "ignore", "-c", WRITER, log, str(count), str(padding)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        started = [stack.enter_context(subprocess.Popen(words, **pipes)) for _ in range(how_many)]
        for writer in started:
            stack.callback(writer.kill)
            assert writer.stdout.readline() == "ready\n"
        for writer in started:
            writer.stdin.close()
        return started

    with ExitStack() as stack:
        yield start


def blows(fight):
    return [event.id for event in fight.events() if event.type == "damage"]


def test_four_writers_lose_nothing_and_a_reader_sees_no_damage(log, writers):
    follower, started = Encounter.open(log), writers(4, count=100, padding=3000)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", TornTail)  # a writer may be held up in mid-write
        while any(writer.poll() is None for writer in started):
            follower.refresh()
            for state in (follower.state, Encounter.open(log).state):
                assert state.combatants["Ox"].hp == FULL - state.step // 2
    assert [writer.returncode for writer in started] == [0] * 4
    acknowledged = sorted(int(line) for writer in started for line in writer.stdout)
    follower.refresh()
    assert blows(follower) == acknowledged
    assert follower.state.combatants["Ox"].hp == FULL - 400
    assert verify(log, rules=True).disagreements == ()


@pytest.mark.filterwarnings("ignore::encounter.TornTail")
def test_killed_writers_lose_no_acknowledged_command(log, writers):
    rng, acknowledged = random.Random(1), set()
    for _round in range(4):
        started = writers(2, count=10**6, padding=9000)
        for writer in started:
            acknowledged.add(int(writer.stdout.readline()))
            time.sleep(rng.random() / 50)
            writer.kill()
            acknowledged |= {int(line) for line in writer.stdout if line.endswith("\n")}
        with Encounter.open(log) as fight:
            assert acknowledged <= set(blows(fight))
            assert fight.state.combatants["Ox"].hp == FULL - len(blows(fight))
            fight.do("note the lock is free")
    assert verify(log).torn_bytes == 0


def test_a_writer_that_never_stops_pauses_for_the_others(log, monkeypatch):
    now, pauses = [0.0], []
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(time, "sleep", pauses.append)
    held = lock.WriteLock(str(log), log.name)
    for idle in (1, 0):
        assert not pauses
        for _write in range(10):
            held.acquire()
            now[0] += 1
            held.release()
            now[0] += idle
    assert len(pauses) == 9
    assert min(pauses) > lock._RETRY_SECONDS


def test_threads_share_a_fight_or_a_log(log):
    with Encounter.create(log, script=f"add Ox hp={FULL}") as one, Encounter.open(log) as other:
        with ThreadPoolExecutor(4) as pool:
            done = list(pool.map(lambda fight: fight.do("damage Ox 1").id, [one, other] * 50))
        one.refresh()
    assert sorted(done) == list(range(2, 102))
    assert one.state.combatants["Ox"].hp == FULL - 100


def test_of_those_who_create_one_log_at_once_one_wins(log):
    together = threading.Barrier(6)

    def create(name):
        fight = Encounter()
        fight.do(f"add {name}")
        together.wait()
        try:
            fight.save(log)
        except FileExistsError:
            return None
        return name

    with ThreadPoolExecutor(6) as pool:
        winners = list(filter(None, pool.map(create, "ABCDEF")))
    assert winners == list(Encounter.open(log).state.combatants)
    assert list(log.parent.iterdir()) == [log]


def test_a_stale_command_is_refused_and_the_fight_catches_up(log):
    with Encounter.create(log, script="add Hero") as one, Encounter.open(log) as other:
        seen = other.last_record
        one.do("add Thug")
        for stale in (other.undo, other.redo, lambda **seen: other.do("add Late", **seen)):
            with pytest.raises(Refused) as caught:
                stale(expect=seen)
            assert caught.value.code == "stale"
        assert other.state == one.state
        assert other.undo(expect=other.last_record).step == 1


def growing(log, monkeypatch, data, cuts):
    """The file reaches the next cut each time that a reader waits."""
    sizes = iter(cuts)
    log.write_bytes(data[: next(sizes)])
    monkeypatch.setattr(file.time, "sleep", lambda _seconds: log.write_bytes(data[: next(sizes)]))


def test_a_reader_who_keeps_meeting_writes_in_progress_gives_no_warning(log, monkeypatch):
    growing(log, monkeypatch, sample().data, [offset_of(record) + 20 for record in range(2, 10)])
    fight = Encounter.open(log)
    assert fight.last_record > 1
    assert fight.state == sample().states[fight.last_record]


def test_damage_is_reported_though_the_file_is_growing(log, monkeypatch):
    data = flipped(sample().data, 8 * offset_of(2) - 20)
    growing(log, monkeypatch, data, [offset_of(record) for record in range(2, 10)])
    with pytest.raises(DamagedLog, match="record 1"):
        Encounter.open(log)
