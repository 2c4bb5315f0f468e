"""A torn tail loses only the write that never finished. Damage is always reported."""

import random
import warnings
from bisect import bisect_right
from itertools import accumulate, combinations
from zlib import crc32

import msgpack
import pytest

from encounter import DamagedLog, Encounter, TornTail, UnreadableFile
from tests.log.forging import HEAD, flipped, frame, put
from tests.log.samples import COMMANDS, offset_of, sample

pytestmark = pytest.mark.usefixtures("no_waiting")


def opened(path):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        fight = Encounter.open(path)
    return fight, [warning.category for warning in caught]


@pytest.mark.parametrize("zeros", [0, 7, 4096])
def test_a_log_cut_at_any_byte_opens_with_its_whole_frames(log, zeros):
    data, frames, states = sample()
    ends = list(accumulate(map(len, frames)))
    for cut in range(ends[0], len(data) + 1):
        put(log, data[:cut] + bytes(zeros))
        whole = bisect_right(ends, cut) - 1
        fight, warned = opened(log)
        assert (fight.last_record, fight.state) == (whole, states[whole]), cut
        assert warned == ([] if cut in ends else [TornTail]), cut


def test_a_cut_log_takes_new_commands_and_keeps_the_torn_bytes(log):
    data, _frames, _states = sample()
    start, aside = offset_of(9), log.with_name(log.name + ".torn")
    for cut in range(start + 1, len(data)):
        put(log, data[:cut])
        aside.unlink(missing_ok=True)
        with opened(log)[0] as fight:
            assert fight.do("add Late").id == 9
        assert aside.read_bytes().rstrip(b"\0") == data[start:cut].rstrip(b"\0")
        assert Encounter.open(log).state == fight.state


def test_a_tail_of_zeros_is_written_over(log):
    put(log, sample().data + bytes(512))
    with Encounter.open(log) as fight:
        fight.do("add Late")
    assert "Late" in Encounter.open(log).state.combatants
    assert not log.with_name(log.name + ".torn").exists()


def test_reading_leaves_a_torn_tail_alone_and_warns_once(log):
    put(log, sample().data[:-3])
    fight, warned = opened(log)
    assert warned == [TornTail]
    assert not fight.refresh()
    assert [path.name for path in log.parent.iterdir()] == [log.name]
    assert log.read_bytes() == sample().data[:-3]


def test_a_script_cut_short_is_lost_whole(log):
    with Encounter.create(log, script="add Hero") as fight:
        fight.run(["add One", "add Two", "add Three"])
    put(log, log.read_bytes()[:-1])
    assert list(opened(log)[0].state.combatants) == ["Hero"]


def test_any_flipped_bit_is_damage_at_its_record(log):
    data, frames, _states = sample()
    starts = [0, *accumulate(map(len, frames))]
    # Every bit of a head, of the header's start and of three frames; a sample of the rest.
    bits = {
        *range(8 * 64),
        *range(8 * starts[6], 8 * starts[8]),
        *range(8 * starts[9], 8 * len(data)),
    }
    bits |= {*random.Random(1).sample(range(8 * len(data)), 1500)}
    for bit in sorted(bits):
        put(log, flipped(data, bit))
        with pytest.raises(DamagedLog) as caught:
            Encounter.open(log)
        record = bisect_right(starts, bit // 8) - 1
        assert (caught.value.record, caught.value.offset) == (record, starts[record]), bit


def rearranged():
    whole = list(range(len(COMMANDS) + 1))
    for at in whole:
        yield [*whole[: at + 1], *whole[at:]]
    for at in whole[:-1]:
        yield [*whole[:at], *whole[at + 1 :]]
    for one, other in combinations(whole, 2):
        yield [{one: other, other: one}.get(at, at) for at in whole]


def test_a_frame_repeated_dropped_or_swapped_is_damage(log):
    for order in rearranged():
        put(log, b"".join(sample().frames[at] for at in order))
        with pytest.raises(DamagedLog):
            Encounter.open(log)


def test_a_writer_never_cuts_damage_off(log):
    put(log, sample().data[: offset_of(9)])
    with Encounter.open(log) as fight:
        with log.open("ab") as file:
            file.write(flipped(sample().frames[9], 8 * HEAD + 3))
        damaged = log.read_bytes()
        with pytest.raises(DamagedLog):
            fight.do("add Late")
        assert fight.state == sample().states[8]
    assert log.read_bytes() == damaged


def test_a_head_that_is_not_at_full_width_is_damage(log):
    body = sample().frames[9][HEAD:]
    short = msgpack.packb([crc32(len(body).to_bytes(4)), crc32(body), body])
    assert short != frame(body)
    put(log, sample().data[: offset_of(9)] + short)
    with pytest.raises(DamagedLog, match="record 9"):
        Encounter.open(log)


def test_a_header_cut_short_is_damage(log):
    put(log, sample().data[:200])
    with pytest.raises(DamagedLog, match="header"):
        Encounter.open(log)


@pytest.mark.parametrize(
    "content", [b"", b"add Hero\n" * 20, bytes(500), msgpack.packb([1, 2, b"x"]), b"\x93\xce"]
)
def test_a_file_that_is_no_log_is_named_as_such(log, content):
    put(log, content)
    with pytest.raises(UnreadableFile, match="isn't an Encounter log"):
        Encounter.open(log)
    assert log.read_bytes() == content
