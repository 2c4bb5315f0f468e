"""A version 1 log becomes version 2 with its first write, so that no earlier release spoils it."""

import errno
import os

import pytest

from encounter import Encounter, LogUnavailable, Refused, UnreadableFile
from encounter.integrity import repair, verify
from tests.log.forging import frame_of, frames_of, items_of, with_header
from tests.log.samples import sample

NOTICE = {"format": "encounter-log", "version": 2}


def version_of(log):
    return items_of(frames_of(log.read_bytes())[0])[0]["version"]


def notices_in(log):
    return sum(items_of(frame).count(NOTICE) for frame in frames_of(log.read_bytes()))


@pytest.fixture(params=["played", "empty"])
def old(request, log):
    data = sample().data if request.param == "played" else sample().frames[0]
    log.write_bytes(with_header(data, version=1))
    return log


def test_a_new_log_is_version_2(log):
    with Encounter.create(log) as fight:
        fight.do("add Hero")
    assert (version_of(log), notices_in(log)) == (2, 0)


def test_reading_and_refused_commands_leave_the_version(old):
    data = old.read_bytes()
    verify(old)
    with Encounter.open(old) as fight, pytest.raises(Refused):
        fight.do("damage Nobody 1")
    assert old.read_bytes() == data


def test_the_first_write_raises_it_within_the_first_sector(old):
    data = old.read_bytes()
    with Encounter.open(old) as fight:
        fight.do("add Late")
        fight.do("add Later")
    assert (version_of(old), notices_in(old)) == (2, 1)
    assert old.read_bytes()[512 : len(data)] == data[512:]
    assert Encounter.open(old).state == fight.state


def test_those_who_have_it_open_go_on(old):
    with Encounter.open(old) as one, Encounter.open(old) as other:
        one.do("add Late")
        assert other.refresh() and other.state == one.state
        other.do("add Later")
        assert one.refresh() and one.state == other.state
    assert verify(old).torn_bytes == 0


@pytest.mark.parametrize("writes", [0, 1])
def test_a_failure_before_or_after_the_header_loses_nothing(old, monkeypatch, writes):
    write, left = os.write, [*range(writes)]

    def write_some(handle, data):
        if not left:
            raise OSError(errno.ENOSPC, "No space left on device")
        left.pop()
        return write(handle, data)

    with Encounter.open(old) as fight:
        with monkeypatch.context() as patch, pytest.raises(LogUnavailable, match="No space"):
            patch.setattr(os, "write", write_some)
            fight.do("add Late")
        assert (version_of(old), Encounter.open(old).state) == (1 + writes, fight.state)
        fight.do("add Late")
    assert (version_of(old), notices_in(old)) == (2, 1)


def test_its_copies_are_version_2(old):
    repair(old, old.with_name("repaired"))
    with Encounter.open(old) as fight:
        fight.save(old.with_name("saved"))
        fight.do("add Late")
    assert [version_of(old.with_name(name)) for name in ("repaired", "saved")] == [2, 2]
    assert version_of(old) == 1
    assert notices_in(old.with_name("saved")) == 0


def test_a_later_release_s_notice_stops_this_one_where_it_has_the_log_open(old):
    with Encounter.open(old) as fight:
        with old.open("ab") as file:
            file.write(frame_of(NOTICE | {"version": 3}))
        data = old.read_bytes()
        with pytest.raises(UnreadableFile, match=rf"{old.name} is in log format 3\. Upgrade"):
            fight.do("add Late")
    assert old.read_bytes() == data
