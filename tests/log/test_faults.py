"""When the disk or another program gets in the way, the file and the fight both stay right."""

import errno
import os
import shutil
import stat
import sys
import threading
import tracemalloc

import pytest

from encounter import DamagedLog, Encounter, LogUnavailable, UnreadableFile, limits
from encounter.integrity import repair, verify
from encounter.log import disk, reading
from encounter.log.frames import fault
from encounter.log.lock import WriteLock
from tests.log.forging import flipped
from tests.log.samples import offset_of, sample

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="an open file can't be replaced")


@pytest.fixture
def fight(log):
    with Encounter.create(log, seed=1, script="add Hero") as fight:
        yield fight


def fails_cleanly(fight, log, why):
    data, state, seen = log.read_bytes(), fight.state, fight.last_record
    for attempt in (lambda: fight.run(["add Thug", "damage Thug 1"]), fight.undo):
        with pytest.raises(LogUnavailable, match=why):
            attempt()
        assert (log.read_bytes(), fight.state, fight.last_record) == (data, state, seen)


def goes_on(fight, log):
    assert fight.do("add Thug").id == 2
    assert Encounter.open(log).state == fight.state


def failure(code, *path):
    return OSError(code, os.strerror(code), *path)


def fill_disk_after(patch, room):
    write = os.write

    def write_what_fits(handle, data):
        if len(data) == write_what_fits.left:
            raise failure(errno.ENOSPC)
        write_what_fits.left = len(data) - room
        return write(handle, data[:room])

    write_what_fits.left = None
    patch.setattr(os, "write", write_what_fits)


@pytest.mark.parametrize("room", [0, 5, 20])
def test_a_full_disk(fight, log, monkeypatch, room):
    with monkeypatch.context() as patch:
        fill_disk_after(patch, room)
        fails_cleanly(fight, log, "No space left")
    goes_on(fight, log)


def test_a_full_disk_leaves_no_half_made_log(log, monkeypatch):
    fill_disk_after(monkeypatch, 100)
    with pytest.raises(LogUnavailable, match=f"{log.name}: No space left"):
        Encounter.create(log)
    assert not list(log.parent.iterdir())


def test_a_failed_sync_takes_the_write_back(fight, log, monkeypatch):
    def write_without_sync(handle, data):
        os.write(handle, data)
        raise failure(errno.EIO)

    with monkeypatch.context() as patch:
        patch.setattr("encounter.log.disk.write_synced", write_without_sync)
        fails_cleanly(fight, log, "Nothing changed")
    goes_on(fight, log)


def test_short_writes_are_finished(fight, log, monkeypatch):
    write = os.write
    monkeypatch.setattr(os, "write", lambda handle, data: write(handle, data[:3]))
    goes_on(fight, log)


@pytest.mark.skipif(sys.platform != "linux", reason="each system syncs with its own call")
def test_a_script_is_synced_once_and_before_it_is_published(fight, monkeypatch):
    steps_at_sync = []
    monkeypatch.setattr(os, "fdatasync", lambda _handle: steps_at_sync.append(fight.state.step))
    fight.run(["add Thug", "add Brute"])
    assert steps_at_sync == [1]


def test_a_read_only_file_can_be_read_but_not_played(fight, log, monkeypatch):
    os_open = os.open

    def read_only(path, flags, *rest):
        if flags & (os.O_WRONLY | os.O_RDWR):
            raise failure(errno.EACCES, path)
        return os_open(path, flags, *rest)

    with monkeypatch.context() as patch:  # permissions alone wouldn't stop root
        patch.setattr(os, "open", read_only)
        assert Encounter.open(log).state == fight.state
        fails_cleanly(fight, log, "Permission denied")
        with pytest.raises(LogUnavailable, match=r"other\.msgpack: Permission denied"):
            Encounter.create(log.with_name("other.msgpack"))
    goes_on(fight, log)


def test_a_read_only_folder_has_no_room_for_the_lock(fight, log, monkeypatch):
    os_open = os.open

    def no_new_files(path, flags, *rest):
        if flags & os.O_CREAT:
            raise failure(errno.EROFS, path)
        return os_open(path, flags, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", no_new_files)
        assert Encounter.open(log).state == fight.state
        fails_cleanly(fight, log, r"\.lock: Read-only")
    goes_on(fight, log)


def test_a_held_lock_stops_writers_but_not_readers(fight, log, monkeypatch):
    monkeypatch.setattr(limits, "LOCK_SECONDS", 0.02)
    with Encounter.open(log) as impatient:
        other = WriteLock(os.path.realpath(log), log.name)
        other.acquire()
        fails_cleanly(impatient, log, "locked by another program")
        assert Encounter.open(log).state == fight.state
        other.release()
        goes_on(impatient, log)


@posix_only
def test_a_lock_that_is_a_link_is_not_followed(fight, log):
    diary = log.with_name("diary.txt")
    diary.write_text("keep this")
    log.with_name(log.name + ".lock").symlink_to(diary)
    fails_cleanly(fight, log, "is a link")
    assert diary.read_text() == "keep this"


@posix_only
@pytest.mark.parametrize("has_written", [False, True])
@pytest.mark.parametrize("replace", [os.replace, shutil.copyfile])
def test_a_log_replaced_under_an_open_fight(fight, log, replace, has_written):
    if has_written:
        fight.do("damage Hero 1")
    other = log.with_name("other.msgpack")
    Encounter.create(other, script=["add Stranger count=5"]).close()
    replace(other, log)
    fails_cleanly(fight, log, "replaced")
    with pytest.raises(LogUnavailable, match="replaced"):
        fight.refresh()


def test_an_older_copy_put_back(fight, log):
    backup = log.read_bytes()
    fight.do("damage Hero 1")
    log.write_bytes(backup)
    fails_cleanly(fight, log, "replaced, cut or deleted")


@posix_only
def test_a_deleted_log_is_not_made_again_and_the_fight_can_be_saved(fight, log):
    fight.do("damage Hero 1")
    log.unlink()
    with pytest.raises(LogUnavailable, match="deleted"):
        fight.do("add Thug")
    assert not log.exists()
    fight.save(log)
    assert Encounter.open(log).state == fight.state


@posix_only
def test_a_log_swapped_out_and_back_gets_the_next_write(fight, log):
    away = log.rename(log.with_name("away"))
    shutil.copyfile(away, log)
    fails_cleanly(fight, log, "replaced")
    away.replace(log)
    goes_on(fight, log)


def test_a_log_at_its_size_limit(fight, log, monkeypatch):
    monkeypatch.setattr(limits, "LOG_FILE", log.stat().st_size)
    fails_cleanly(fight, log, "is full")
    monkeypatch.setattr(limits, "LOG_FILE", log.stat().st_size - 1)
    with pytest.raises(UnreadableFile, match="larger than"):
        Encounter.open(log)


@pytest.mark.parametrize("has_links", [True, False])
def test_a_new_log_appears_whole_and_replaces_nothing(log, monkeypatch, has_links):
    def no_links(*_paths):
        raise failure(errno.EPERM)

    write, seen = os.write, []
    monkeypatch.setattr(os, "write", lambda *what: seen.append(log.exists()) or write(*what))
    monkeypatch.setattr(os.path, "lexists", lambda _path: False)  # as if it came a moment later
    if not has_links:
        monkeypatch.setattr(os, "link", no_links)
    Encounter.create(log, script="add Hero").close()
    assert seen == [False]
    with pytest.raises(FileExistsError) as caught:
        Encounter.create(log, script="add Thug")
    assert caught.value.filename == str(log)
    assert list(Encounter.open(log).state.combatants) == ["Hero"]
    assert list(log.parent.iterdir()) == [log]


def test_writers_through_hard_links_take_turns(fight, log, monkeypatch):
    os.link(log, twin := log.with_name("twin.msgpack"))
    monkeypatch.setattr(limits, "LOCK_SECONDS", 0.02)
    write, other = disk.write_synced, Encounter.open(twin)

    def write_while_the_other_tries(handle, data):
        monkeypatch.setattr(disk, "write_synced", write)
        fails_cleanly(other, twin, "locked by another program")
        write(handle, data)

    monkeypatch.setattr(disk, "write_synced", write_while_the_other_tries)
    assert (fight.do("add Thug").id, other.do("add Brute").id) == (2, 3)
    other.close()
    assert verify(log).events == 3


def test_a_writer_waits_for_a_lock_that_is_soon_freed(fight, log):
    other = WriteLock(os.path.realpath(log), log.name)
    other.acquire()
    threading.Timer(0.05, other.release).start()
    goes_on(fight, log)


@posix_only
@pytest.mark.parametrize(("code", "is_written"), [("ENOTSUP", 1), ("EINVAL", 1), ("EIO", 0)])
def test_a_share_on_macos_that_has_no_full_sync(fight, log, monkeypatch, code, is_written):
    def refuse(_handle, _request):
        raise failure(getattr(errno, code))

    synced = []
    monkeypatch.setattr(disk.sys, "platform", "darwin")
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", refuse)
    monkeypatch.setattr(os, "fsync", synced.append)
    if is_written:
        goes_on(fight, log)
    else:
        fails_cleanly(fight, log, "Nothing changed")
    assert len(synced) == is_written


@posix_only
@pytest.mark.filterwarnings("ignore::encounter.TornTail")
@pytest.mark.parametrize("mode", [0o600, 0o660, 0o666])
def test_the_files_that_come_of_a_log_have_its_mode(fight, log, mode):
    log.write_bytes(log.read_bytes() + b"\x93\xce")
    log.chmod(mode)
    repair(log, log.with_name("repaired"))
    fight.do("add Thug")
    fight.save(log.with_name("saved"))
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in log.parent.iterdir()}
    names = (log.name, f"{log.name}.lock", f"{log.name}.torn", "repaired", "saved")
    assert modes == dict.fromkeys(names, mode)


@posix_only
def test_a_repaired_copy_of_a_read_only_log_can_be_played(fight, log):
    log.chmod(0o400)
    repair(log, log.with_name("repaired"))
    assert stat.S_IMODE(log.with_name("repaired").stat().st_mode) == 0o600


@pytest.fixture
def little_memory():
    tracemalloc.start()
    yield
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * 2**20


@posix_only
def test_a_log_padded_to_the_limit(fight, log, little_memory):
    os.truncate(log, limits.LOG_FILE)
    assert verify(log).events == 1
    assert repair(log, log.with_name("saved")).lost == ()
    goes_on(fight, log)
    assert log.stat().st_size < 2**20


@posix_only
def test_padding_with_anything_after_it_is_damage(fight, log, little_memory):
    with log.open("r+b") as file:
        file.seek(limits.LOG_FILE - 1)
        file.write(b"!")
    with pytest.raises(DamagedLog, match="record 2"):
        fight.do("add Thug")
    assert log.stat().st_size == limits.LOG_FILE


@pytest.mark.parametrize("piece", [1, 16, 17, 100, 1000])
@pytest.mark.parametrize("end", ["whole", "zeros", "torn", "torn and zeros", "flipped", "junk"])
def test_a_log_reads_the_same_in_pieces_of_any_size(log, monkeypatch, piece, end):
    data, bodies = sample().data, [frame[16:] for frame in sample().frames]
    content, whole, is_damage = {
        "whole": (data, 10, False),
        "zeros": (data + bytes(70_000), 10, False),
        "torn": (data[:-1], 9, False),
        "torn and zeros": (data[:-9] + bytes(300), 9, False),
        "flipped": (flipped(data, 8 * offset_of(5) - 9), 4, True),
        "junk": (data + bytes(2000) + b"!", 10, True),
    }[end]
    log.write_bytes(content)
    monkeypatch.setattr(reading, "_PIECE", piece)
    with log.open("rb") as file:
        found = reading.read_frames(file.fileno(), 0, len(content))
    assert (found.bodies, bool(fault(found.tail))) == (bodies[:whole], is_damage)
    assert bool(found.tail) == (end != "whole")
