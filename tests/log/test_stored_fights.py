"""Logs that release 0.1.0 wrote, with what it exported of them. They are never written again.

Each has branches, marks, amends, typed and real dice, hidden combatants and most verbs. In steps 7
to 19, dice are typed that the verb can never use, which that release let pass.
"""

import gzip
import json
import random
import shutil
from pathlib import Path

import pytest

from encounter import Encounter
from encounter.exports import feed
from encounter.integrity import repair, verify
from tests.events.test_contract import cut_to
from tests.playing import play_on
from tests.rulebook.later_release import grow_the_rules

STORED = Path(__file__).parent / "stored"
NAMES = ("standard", "simultaneous", "witcher", "house")

# The steps at which that release left the wrong thing declared for the next round (S3).
MENDED = {
    "simultaneous": {
        54: "an attack outlived the ignoring of its target",
        75: "a reload stalled",
        **dict.fromkeys((56, 95, 100, 103, 133), "one round's modifier or defence was repeated"),
    }
}
# The steps at which it passed over the GM's `defence=`, since the attack was one-sided (B7).
UNDEFENDED = {"standard": [60, 121], "witcher": [83]}


@pytest.fixture(params=NAMES)
def name(request):
    return request.param


@pytest.fixture(params=["today", "with more keys in the rules"])
def stored(request, name, log, monkeypatch, tmp_path):
    if request.param != "today":
        grow_the_rules(monkeypatch, tmp_path)
    return shutil.copyfile(STORED / f"{name}.msgpack", log)


def frozen(file):
    return [*map(json.loads, gzip.decompress((STORED / file).read_bytes()).splitlines())]


def test_it_opens_whole_and_exports_the_same_facts(stored, name):
    [state], records = frozen(f"{name}.state.json.gz"), frozen(f"{name}.jsonl.gz")
    with Encounter.open(stored) as fight:
        assert cut_to(state, fight.state.to_dict()) == state
        assert cut_to(records, list(feed.export(fight, everything=True))) == records
        assert {"amended", "last"} < fight.marks().keys()
    assert stored.read_bytes() == (STORED / f"{name}.msgpack").read_bytes()


def assert_the_rules_agree(log, name):
    found = verify(log, rules=True).disagreements
    defended = [it for it in found if "defence=" in it.logged.command and "checks" in it.fields]
    assert [it.logged.step for it in defended] == UNDEFENDED.get(name, [])
    found = [it for it in found if it not in defended]
    mended = [(step, ("changes",)) for step in sorted(MENDED.get(name, ()))]
    assert [(one.logged.step, one.fields) for one in found] == mended, [it.text for it in found]


def health(state):
    return [(one.name, one.hp, one.sta, one.life, one.hold) for one in state.combatants.values()]


def test_the_rules_still_decide_every_event_as_it_was(stored, name):
    assert_the_rules_agree(stored, name)


def test_it_can_be_played_on_and_undone(stored, name):
    with Encounter.open(stored) as fight:
        was = fight.state
        fight.do("set Vera dice=rolled")
        play_on(fight, random.Random(name), was.step + 25)
        assert Encounter.open(stored).state == fight.state
        fight.undo(25)
        assert fight.state == was
        fight.undo(was.step)
        assert not fight.state.combatants
        fight.switch("last")
        assert fight.state.combatants.keys() == was.combatants.keys()
    assert_the_rules_agree(stored, name)


def test_its_script_plays_the_same_fight(stored, name, cli, tmp_path):
    cli("export", stored, "-o", tmp_path / "again.fight")
    cli("run", tmp_path / "again.msgpack", tmp_path / "again.fight", "--seed", 1)
    old, new = (Encounter.open(path) for path in (stored, tmp_path / "again.msgpack"))
    until = min(MENDED.get(name, ()), default=old.state.step)
    assert new.state.step == old.state.step
    assert health(new.at(until)) == health(old.at(until))


def test_a_repair_loses_nothing(stored, tmp_path):
    assert repair(stored, tmp_path / "saved").lost == ()
    assert Encounter.open(tmp_path / "saved").state == Encounter.open(stored).state
