"""An amend leaves as stored each step that it doesn't bear on, whichever release played it.

The logs in `stored/0.2.0` were written by that release. Each begins with steps that today's rules
refuse or play otherwise, up to the point `scripted`, and goes on at random.
"""

import shutil

import attrs
import pytest

from encounter import Encounter, Refused
from encounter.commands import Punch
from encounter.integrity import verify
from encounter.rules.engine import attempt
from tests.log.test_stored_fights import STORED

LOGS = sorted(STORED.rglob("*.msgpack"))
BRAWL = (
    *("add Marta side=party", "add Thug hp=30", "add Guard"),
    *("Marta: punch Thug roll=9 vs=2 damage=4 location=3", "damage Guard 2"),
)


@pytest.fixture(params=LOGS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def fight(request, log):
    with Encounter.open(shutil.copyfile(request.param, log)) as fight:
        yield fight


def steps(fight):
    """All but the first, and without their numbers in the log."""
    return [attrs.evolve(event, id=0, parent=0) for event in fight.events(2)]


def stories(events):
    return [(it.time, it.rolls, it.checks, it.harm, it.actions, it.text) for it in events]


def test_a_new_tag_changes_no_later_step(fight):
    stored = steps(fight)
    report = fight.amend(1, "tags=juggler")
    assert (report.differences, report.consequences) == ((), ())
    assert stories(steps(fight)) == stories(stored)
    for was, now in zip(stored, steps(fight), strict=True):
        assert now == was or "juggler" in repr(now.changes)  # as when the whole sheet is removed
    verify(fight.path)
    assert list(Encounter.open(fight.path).events()) == list(fight.events())


@pytest.mark.parametrize("change", ["Newname", "gender=neuter", "alias=Hood"])
def test_what_someone_is_called_changes_no_result(fight, change):
    def results():
        return [
            ([it.total for it in event.checks], [(it.amount, it.location) for it in event.harm])
            for event in fight.events()
        ]

    stored = results()
    report = fight.amend(1, change)
    assert (results(), report.consequences) == (stored, ())
    verify(fight.path)


@pytest.fixture
def brawl():
    fight = Encounter(seed=1)
    fight.run(BRAWL)
    return fight


def change_the_rule(monkeypatch, *, refuses):
    """As a later release might: a punch now also costs 1 hp, or needs `force`, or is refused."""
    rule = attempt.RULES[Punch]

    def punch(move):
        if refuses == "always" or (refuses == "unforced" and not move.forced):
            raise Refused("not-now", "No punches.")
        yield from rule(move)
        move.target.set("hp", move.target.hp - 1)

    monkeypatch.setitem(attempt.RULES, Punch, punch)


@pytest.mark.parametrize("refuses", ["never", "unforced", "always"])
@pytest.mark.parametrize(("step", "change"), [(2, "pools=luck:1"), (2, "sta=20"), (3, "dodge=9")])
def test_a_step_stands_though_its_rule_has_changed(brawl, monkeypatch, refuses, step, change):
    [lost] = [it.amount for it in next(brawl.events(4)).harm]
    change_the_rule(monkeypatch, refuses=refuses)
    reasons = [it.reason for it in brawl.amend(step, change).differences]
    is_untested = refuses == "always" and step == 2
    assert reasons == ["Today's rules don't allow it, so it stands as it was."] * is_untested
    thug = brawl.state.combatants["Thug"]
    assert (thug.hp, thug.sta) == (30, thug.max_sta - lost)


def test_a_step_that_the_amend_bears_on_is_played_by_todays_rules(brawl, monkeypatch):
    change_the_rule(monkeypatch, refuses="never")
    [difference] = brawl.amend(2, "armour=2").differences
    assert (difference.after.harm[0].absorbed, brawl.state.combatants["Thug"].hp) == (2, 29)


@pytest.mark.parametrize(("refuses", "change"), [("unforced", "armour=2"), ("always", "hp=0 mook")])
def test_a_step_that_it_bears_on_and_that_is_now_refused_is_listed(
    brawl, monkeypatch, refuses, change
):
    change_the_rule(monkeypatch, refuses=refuses)
    with pytest.raises(Refused) as refusal:
        brawl.amend(2, change)
    assert [it.before.step for it in refusal.value.steps] == [4]


def test_every_step_keeps_its_time(brawl, monkeypatch):
    times = [event.time for event in brawl.events()]
    monkeypatch.setattr("time.time", lambda: times[0] + 86_400)
    brawl.amend(2, "armour=2")
    assert [event.time for event in brawl.events()] == times
