"""What is kept in memory for speed never outlives the line or the write that it came from."""

import pytest

from encounter import DamagedLog, Encounter, Refused
from encounter.log.history import _LEAST_SPACING
from tests.log.forging import with_event
from tests.log.samples import sample


def hp(state):
    return state.combatants["Ox"].hp


@pytest.mark.parametrize("fork", [2 * _LEAST_SPACING + offset for offset in (-2, -1, 0, 1)])
@pytest.mark.parametrize("how", ["undo", "refused script"])
def test_a_seek_after_branching_finds_the_new_line(fork, how):
    fight = Encounter()
    fight.run(["add Ox hp=1000", *["damage Ox 1"] * (fork - 1)])
    if how == "undo":
        fight.run(["damage Ox 1"] * 100)
        assert [hp(fight.at(step)) for step in (10, fork + 2)] == [991, 999 - fork]
        fight.undo(100)
    else:

        def script():
            yield from ["damage Ox 1"] * 100
            assert hp(fight.at(fork + 2)) == 999 - fork
            yield "damage Nobody 1"

        with pytest.raises(Refused):
            fight.run(script())
    fight.run(["damage Ox 5"] * 100)
    found = [hp(fight.at(step)) for step in range(1, fork + 101)]
    assert found == [*range(1000, 1000 - fork, -1), *range(996 - fork, 500 - fork, -5)]


def test_a_refused_script_leaves_no_names_behind(log):
    with Encounter.create(log, script="add Hero") as fight:
        with pytest.raises(Refused):
            fight.run(["add Ghost", "undo", "redo", "undo turn"])
        fight.run(["add Thug", "undo", "redo", "add Ghost"])
        assert [*fight.state.combatants] == ["Hero", "Thug", "Ghost"]
        again = Encounter.open(log)
        assert (fight.state, [*fight.events()]) == (again.state, [*again.events()])


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("old", [1000, None, 25])
def test_a_change_that_doesnt_follow_on_is_damage(log, is_open, old):
    log.write_bytes(sample().data)
    fight = Encounter.open(log)
    log.write_bytes(with_event(sample().data, (("combatants", "Thug", "hp"), old, 1)))
    with pytest.raises(DamagedLog, match="record 10: 'combatants/Thug/hp' doesn't follow on"):
        fight.refresh() if is_open else Encounter.open(log)
    assert fight.state == sample().states[-1]


CHOKE = ["add Hero", "add Thug", *(f"Hero: {v} Thug roll=9 vs=2" for v in ("grapple", "choke"))]


@pytest.mark.parametrize(
    "ending",
    [
        "Hero: release",
        "Thug: escape roll=9 vs=2",
        "Hero: throw Thug roll=9 vs=2",
        "remove Hero",
        "set Thug hold=free",
        "set Thug hold=free breath=choking",
        "set Hero wits=stunned",
        "set Hero life=dead",
    ],
)
def test_a_choke_ends_with_its_hold(log, ending):
    with Encounter.create(log, seed=1, script=CHOKE) as fight:
        assert fight.state.combatants["Thug"].breath == "choking"
        try:
            fight.do(ending)
        except Refused:
            assert "breath=" in ending
            return
    thug = Encounter.open(log).state.combatants["Thug"]
    assert (thug.held_by, thug.breath) == (None, "breathing")


def test_no_one_can_be_set_choking_without_a_holder():
    with pytest.raises(Refused):
        Encounter().run(["add Thug", "set Thug breath=choking"])


def test_a_choke_that_outlasts_its_hold_is_damage(log):
    Encounter.create(log, script=CHOKE).close()
    thug = ("combatants", "Thug")
    freed = ((*thug, "hold"), "grappled", "free", "release"), ((*thug, "held_by"), "Hero", None)
    log.write_bytes(with_event(log.read_bytes(), *freed))
    with pytest.raises(DamagedLog, match="record 5: the facts about Thug"):
        Encounter.open(log)


def test_every_record_and_branch_knows_its_steps(log):
    log.write_bytes(sample().data)
    fight = Encounter.open(log)
    assert [record.step for record in fight.records()] == [1, 2, 3, 4, 5, 3, 4, 4, 5]
    assert fight.branches() == [(1, None, 0, 1, 5, 5), (2, 1, 3, 7, 9, 5)]
