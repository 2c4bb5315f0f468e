import pytest
from attrs import evolve

from encounter import DamagedLog, Encounter, TornTail
from encounter.integrity import verify
from encounter.integrity.comparing import differing_fields
from encounter.model.facts import Change
from encounter.story.parts import Remark
from tests.log.forging import frame_of, items_of, with_event, with_header
from tests.log.samples import sample
from tests.playing import random_fight

THUG = ("combatants", "Thug")


def test_it_counts_every_branch(log):
    log.write_bytes(sample().data)
    verdict = verify(log)
    assert (verdict.records, verdict.events, verdict.branches) == (9, 7, 2)
    assert (verdict.torn_bytes, verdict.disagreements) == (0, None)


def test_an_empty_fight_is_sound(log):
    Encounter.create(log)
    assert verify(log, rules=True).events == 0


@pytest.mark.parametrize("rules", ["standard", "simultaneous", "witcher"])
def test_the_rules_agree_with_what_they_played(log, rules):
    fight = random_fight(rules, seed=5, steps=150, undos=0.1)
    fight.amend(20, drop=True, skip=True)
    fight.save(log)
    verdict = verify(log, rules=True)
    assert verdict.branches > 2
    assert verdict.disagreements == ()


def test_a_torn_tail_is_only_a_warning(log):
    log.write_bytes(sample().data + sample().frames[1][:30])
    with pytest.warns(TornTail):
        assert verify(log).torn_bytes == 30


def left_behind(data):
    """The fight goes back to where it was, so that opening it never folds record 10."""
    return data + frame_of({"id": 11, "type": "switch", "head": 9, "tip": 9, "time": 0})


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (((*THUG, "hp"), 1000, 1), "'combatants/Thug/hp' doesn't follow on"),
        (((*THUG, "steady"), 1, 2), "doesn't follow on"),
        (((*THUG, "life"), "alive", "dead"), "illegal transition"),
        (((*THUG, "side"), None, b"bytes"), "can't be shown"),
    ],
)
def test_a_change_that_doesnt_follow_is_found_on_any_branch(log, change, problem):
    log.write_bytes(left_behind(with_event(sample().data, change, parent=5)))
    assert Encounter.open(log).state == sample().states[-1]
    with pytest.raises(DamagedLog, match=f"record 10: .*{problem}"):
        verify(log)


@pytest.mark.parametrize("part", ["parent", "changes", "story", "long story"])
def test_a_malformed_record_is_found_on_any_branch(log, part):
    story = items_of(sample().frames[5])[-1][3]
    record = {
        "parent": [10, 6, b"", story],  # record 6 is an undo
        "changes": [10, 5, b"\x94\x00", story],
        "story": [10, 5, b"", story[:-1]],
        "long story": [10, 5, b"", story + b"\x94\x00\xc0\xc0\xc0"],
    }[part]
    log.write_bytes(left_behind(sample().data + frame_of(record)))
    with pytest.raises(DamagedLog, match="record 10"):
        verify(log)


def test_an_old_move_off_its_line_is_found(log):
    move = {"id": 10, "type": "undo", "head": 4, "tip": 9, "time": 0}
    log.write_bytes(left_behind(sample().data + frame_of(move)))
    with pytest.raises(DamagedLog, match=r"record 10: .*off its own line"):
        verify(log)


def test_unusable_rules_are_found(log):
    log.write_bytes(with_header(sample().data, rules={"check": 3}))
    with pytest.raises(DamagedLog, match="rules"):
        verify(log)


def test_a_change_that_follows_on_but_that_no_rule_made(log):
    hp = sample().states[-1].combatants["Thug"].hp
    log.write_bytes(with_event(sample().data, ((*THUG, "hp"), hp, 1)))
    assert verify(log).disagreements is None
    [found] = verify(log, rules=True).disagreements
    assert (found.logged.id, found.logged.step) == (10, 6)
    assert "changes" in found.fields


def test_a_command_that_the_rules_refuse(log):
    log.write_bytes(with_event(sample().data, verb="pin", command="Hero: pin Thug"))
    [found] = verify(log, rules=True).disagreements
    assert found.fields == ()
    assert "is refused" in found.text


@pytest.fixture
def blow():
    fight = Encounter(seed=1)
    fight.run(["add Hero", "add Thug", "set Thug posture=prone"])
    return fight.do("Hero: punch Thug roll=9 vs=2 mod=+1:luck mod=+2:flank location=3 damage=4")


def test_the_order_of_an_event_s_parts_is_no_difference(blow):
    checks = [check._replace(modifiers=check.modifiers[::-1]) for check in blow.checks]
    turned = {"changes": blow.changes[::-1], "rolls": blow.rolls[::-1], "checks": checks[::-1]}
    assert differing_fields(blow, evolve(blow, **turned)) == ()


def test_only_the_net_effect_of_changes_counts(blow):
    sta = next(change for change in blow.changes if change.path == (*THUG, "sta"))
    others = [change for change in blow.changes if change != sta]
    detour = [Change((*THUG, "steady"), None, 1), Change((*THUG, "steady"), 1, None)]
    in_two = [*others, *detour, sta._replace(new=1), sta._replace(old=1)]
    assert differing_fields(blow, evolve(blow, changes=in_two)) == ()
    for changes in (others, [*others, sta._replace(new=1)], [*blow.changes, detour[0]]):
        assert differing_fields(blow, evolve(blow, changes=changes)) == ("changes",)
        assert differing_fields(evolve(blow, changes=changes), blow) == ("changes",)


def test_a_fact_or_a_remark_that_came_with_a_later_release_is_no_difference(blow):
    changes = (*blow.changes, Change((*THUG, "grudge"), None, "Hero"))
    later = evolve(blow, changes=changes, remarks=(*blow.remarks, Remark("grudge")))
    assert differing_fields(blow, later) == ()
    assert differing_fields(later, blow) == ("remarks", "changes")


@pytest.mark.parametrize("part", ["rolls", "checks", "harm", "actions"])
def test_a_part_that_is_missing_or_doubled_is_a_difference(blow, part):
    for parts in (getattr(blow, part)[1:], getattr(blow, part) * 2):
        assert differing_fields(blow, evolve(blow, **{part: parts})) == (part,)
