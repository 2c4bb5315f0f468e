"""Each field of a header or a record is checked on its own, and the damage names its record."""

import pytest

from encounter import DamagedLog, Encounter, limits
from tests.log.forging import (
    frame_of,
    frames_of,
    items_of,
    packed,
    unpacked,
    with_event,
    with_header,
)
from tests.log.samples import sample


@pytest.mark.parametrize(
    "field",
    [
        *({"version": version} for version in (0, None, "2", True)),
        *({"fight": fight} for fight in (7, "", "a/b", "бой", "a" * (limits.NAME + 1))),
        *({"seed": seed} for seed in (None, 1.0, 2**53, -(2**53))),
    ],
)
def test_a_header(log, field):
    log.write_bytes(with_header(sample().data, **field))
    with pytest.raises(DamagedLog, match="record 0, byte 0: the header is malformed"):
        Encounter.open(log)


@pytest.mark.parametrize("seed", [1 - 2**53, 2**53 - 1])
def test_any_seed_in_range_is_kept_and_never_shown(log, seed):
    Encounter.create(log, seed=seed).close()
    header = Encounter.open(log).header
    assert header.seed == seed and str(seed) not in repr(header)


@pytest.mark.parametrize(
    ("place", "value"),
    [(0, -1), (0, 2**34), (0, 1.5), (1, 1.5), (4, [[0, 0.5]]), (6, [[0, 0.5, 0]])],
)
def test_a_number_in_a_story(log, place, value):
    *earlier, last = frames_of(with_event(sample().data))
    entries, (number, parent, changes, story) = items_of(last)
    [told] = unpacked(story)
    told[place] = value
    forged = frame_of(entries, [number, parent, changes, packed([told])])
    log.write_bytes(b"".join([*earlier, forged]))
    with pytest.raises(DamagedLog, match="record 10: it holds an impossible number"):
        list(Encounter.open(log).events())


@pytest.mark.parametrize("field", [{"time": -1}, {"time": 2**34}, {"time": 0.5}, {"events": "2"}])
def test_a_number_in_a_move(log, field):
    move = {"id": 10, "type": "undo", "head": 3, "tip": 9, "time": 0}
    log.write_bytes(sample().data + frame_of(move | field))
    with pytest.raises(DamagedLog, match=r"record 10, .*impossible number"):
        Encounter.open(log)


@pytest.mark.parametrize(
    "path", [lambda more: ("a",) * (limits.NESTING + more), lambda more: ("a" * (160 + more),)]
)
def test_a_path_may_reach_its_limits_but_not_pass_them(log, path):
    log.write_bytes(with_event(sample().data, (path(0), None, 1)))
    assert Encounter.open(log).last_record == 10
    log.write_bytes(with_event(sample().data, (path(1), None, 1)))
    with pytest.raises(DamagedLog, match="record 10: it cites a malformed"):
        Encounter.open(log)


def test_entries_out_of_their_place(log):
    log.write_bytes(sample().data + frame_of({"terms": [b"\x90"], "at": 0}))
    with pytest.raises(DamagedLog, match="record 10"):
        Encounter.open(log)
