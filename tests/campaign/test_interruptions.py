"""A kill or a full disk at each write of the campaign's loses nothing and doubles nothing."""

import errno
import os
import shutil
import warnings
from itertools import count

import pytest

from encounter import EncounterError
from encounter.campaign.campaign import Campaign
from tests.campaign.gm import Gm

WRITES = ("write", "fsync", "fdatasync", "replace", "rename", "link", "unlink", "mkdir")


def fail_at(patch, number, fail):
    """That call fails, and so does each that would then use the disk. A write is half done."""
    calls, write = count(), os.write

    def failing(name, real):
        def call(*arguments, **options):
            made = next(calls)
            if made == number and name == "write":
                write(arguments[0], bytes(arguments[1])[: len(arguments[1]) // 2])
            if made == number or (made > number and name in ("write", "link", "mkdir")):
                fail()
            return real(*arguments, **options)

        return call

    for name in (it for it in WRITES if hasattr(os, it)):
        patch.setattr(os, name, failing(name, getattr(os, name)))
    return calls


def full_disk(gm, work, number):
    """True if the work came to that call."""

    def fail():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.MonkeyPatch.context() as patch:
        calls = fail_at(patch, number, fail)
        try:
            work(gm)
        except (EncounterError, OSError) as error:
            assert "space" in str(error)
    return next(calls) > number


def kill(gm, work, number):
    if not hasattr(os, "fork"):
        pytest.skip("it needs fork")
    with warnings.catch_warnings(action="ignore"):  # of other tests' threads
        child = os.fork()
    if not child:
        try:
            fail_at(pytest.MonkeyPatch(), number, lambda: os._exit(9))
            work(gm)
        finally:
            os._exit(0)
    was_killed = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9
    gm.restart()
    return was_killed


def unless_done(work):
    def again(gm):
        try:
            work(gm)
        except EncounterError as refusal:
            assert refusal.code in ("already", "unknown-name")

    return again


# What the GM does, and Doc's hit points and weapons afterwards. He has 30, less 8 and 3.
WORK = {
    "next fight": (lambda gm: gm.play("Hall"), 19, 0),
    "settle": (lambda gm: gm.settle("Ford"), 17, 0),
    "gather": (lambda gm: gm.campaign.gather(gm.id("Mill")), 19, 1),
    "delete": (lambda gm: gm.campaign.delete("Mill.msgpack"), 19, 0),
    "rename": (lambda gm: gm.campaign.rename("Mill.msgpack", "Weir"), 19, 0),
    "new rules": (lambda gm: gm.campaign.set_rules("witcher"), 19, 0),
}


@pytest.mark.filterwarnings("ignore::encounter.TornTail")
@pytest.mark.parametrize("interrupt", [full_disk, kill])
@pytest.mark.parametrize("name", WORK)
def test_an_interrupted_write_is_whole_or_absent(gm, tmp_path, name, interrupt):
    gm.on_party("add Doc hp=30 weapons=sword", "add Osip")
    gm.prepare("Hall")
    gm.play("Ford", "damage Doc 8", "end")
    gm.play("Mill", "damage Doc 1")
    gm.campaign.update()
    gm.shell("Ford", "damage Doc 2")
    gm.shell("Mill", "damage Doc 2", "Doc: drop sword", "set Osip life=dead", "end")
    work, hp, weapons = WORK[name]
    for number in count():
        copy = Gm(shutil.copytree(gm.root, tmp_path / str(number)))
        was_interrupted = interrupt(copy, work, number)
        assert copy.campaign.on_table or name == "delete"
        assert copy.heroes["Doc"].hp in (19, hp) and copy.heroes["Osip"].life == "dead"
        unless_done(work)(copy)
        copy.restart()
        doc = copy.heroes["Doc"]
        assert (doc.hp, len(doc.weapons)) == (hp, weapons)
        assert [*copy.pending] == ["Ford"] * (name != "settle")
        assert not copy.campaign.archive.chronicle().unusable
        assert (copy.play("Hall")["Doc"].hp, copy.heroes["Doc"].hp) == (hp, hp)
        if not was_interrupted:
            break
    assert number > 0


@pytest.mark.parametrize("interrupt", [full_disk, kill])
def test_an_interrupted_first_opening_is_done_again(fought, gm, tmp_path, interrupt):
    fought("Ford", "add Doc side=party hp=30\ndamage Doc 8")
    for number in count():
        copy = Gm(shutil.copytree(gm.root, tmp_path / str(number)))
        if not interrupt(copy, lambda it: it.campaign.update(), number):
            break
        assert Campaign(copy.root).party().log.state.combatants["Doc"].hp == 22
    assert number > 0
