"""What a later release may write, this one still reads."""

import pytest

from encounter import Encounter, Event, LogUnavailable, UnreadableFile
from encounter.integrity import repair, verify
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

HERO = ("combatants", "Hero")


def asks_for_an_upgrade(log):
    data = log.read_bytes()
    with Encounter.open(log) as fight:
        for command in ("add Late", "undo", "mark here"):
            with pytest.raises(LogUnavailable, match="Upgrade"):
                fight.do(command)
    assert log.read_bytes() == data


def test_unknown_keys_in_the_header_are_ignored(log):
    log.write_bytes(with_header(sample().data, campaign="north"))
    with Encounter.open(log) as fight:
        assert fight.do("add Late").id == 10


def test_unknown_rules_are_read_but_not_played_by(log):
    rules = items_of(sample().frames[0])[0]["rules"] | {"weather": {"rain": 2}}
    log.write_bytes(with_header(sample().data, rules=rules))
    fight = Encounter.open(log)
    assert (fight.state, fight.rules.name) == (sample().states[-1], "standard")
    asks_for_an_upgrade(log)


def test_an_unknown_kind_of_event_is_folded_by_its_changes(log):
    known = ((*HERO, "side"), "party", "ghosts")
    log.write_bytes(with_event(sample().data, known, verb="haunt", command="haunt Hero"))
    with Encounter.open(log) as fight:
        *_earlier, event = fight.events()
        assert (type(event), event.type, event.text) == (Event, "haunt", "haunt Hero")
        assert fight.state.combatants["Hero"].side == "ghosts"
        fight.undo()
        assert fight.state == sample().states[-1]
    assert verify(log).events == 8


KNEELS = ((*HERO, "posture"), "standing", "kneeling", "kneel")
LATER = {
    "a path": [(("weather",), None, "rain")],
    "a combatant's path": [((*HERO, "mana", "fire"), None, 3)],
    "a choice": [((*HERO, "habit"), None, "flee")],
    "a state": [KNEELS],
    "a state that has passed": [KNEELS, (KNEELS[0], "kneeling", "standing", "stand")],
    "a trigger": [(KNEELS[0], "standing", "prone", "slip")],
}


@pytest.mark.parametrize("what", LATER)
def test_what_this_release_can_t_keep_true_is_read_but_not_written_after(log, cli, what):
    log.write_bytes(with_event(sample().data, *LATER[what]))
    fight = Encounter.open(log)
    assert len([*fight.events()][-1].to_dict()["changes"]) == len(LATER[what])
    assert fight.at(5) == sample().states[-1]
    assert verify(log).events == 8
    for reading in ("show", "replay", "export", "branches", "stats"):
        assert cli(reading, log).stdout
    assert cli("replay", log, "--players").stdout
    cli("export", log, "-o", log.with_suffix(".html"))
    assert "Upgrade" in cli("do", log, "add Late", status=2).stderr
    asks_for_an_upgrade(log)


def test_a_switch_to_a_later_release_s_branch_is_refused(log):
    back = frame_of({"id": 11, "type": "switch", "head": 9, "tip": 9, "time": 0})
    log.write_bytes(with_event(sample().data, KNEELS, parent=5) + back)
    with Encounter.open(log) as fight, pytest.raises(LogUnavailable, match="Upgrade"):
        fight.run(["switch 1", "add Late"])


def test_unknown_keys_and_records_survive_a_save(log):
    chat = {"id": 10, "type": "chat", "said": ["hello"]}
    move = {"id": 11, "type": "undo", "head": 3, "tip": 9, "time": 0, "by": "Marta"}
    log.write_bytes(sample().data + frame_of(chat, move))
    repair(log, log.with_name("saved"))
    assert items_of(frames_of(log.with_name("saved").read_bytes())[-1])[-2:] == [chat, move]


def test_unknown_records_keep_their_numbers_and_move_nothing(log):
    later = frame_of({"id": 10, "type": "chat", "said": ["hello"]}, {"index": [1, 2]})
    move = frame_of({"id": 11, "type": "rewind", "head": 3, "tip": 9, "time": 0, "by": "Marta"})
    log.write_bytes(sample().data + later)
    assert Encounter.open(log).state == sample().states[-1]
    log.write_bytes(sample().data + later + move)
    with Encounter.open(log) as fight:
        assert fight.state == sample().states[3]
        assert fight.do("add Late").id == 12
        assert [record.id for record in fight.records(after=9)] == [11, 12]
    assert repair(log, log.with_name("saved")).lost == ()


def test_more_fields_at_the_end_of_a_story_or_a_term_are_ignored(log):
    *earlier, last = frames_of(with_event(sample().data))
    terms, (number, parent, changes, story) = items_of(last)
    terms["terms"][0] = packed([[*unpacked(terms["terms"][0])[0], "more"]])
    longer = packed([[*unpacked(story)[0], {"more": 1}]])
    log.write_bytes(b"".join([*earlier, frame_of(terms, [number, parent, changes, longer])]))
    assert list(Encounter.open(log).events())[-1].command == 'note "forged"'


@pytest.mark.parametrize("use", [Encounter.open, verify, lambda log: repair(log, f"{log}.new")])
def test_a_newer_version_asks_for_an_upgrade(log, use):
    log.write_bytes(with_header(sample().data, version=3) + b"laid out some other way")
    with pytest.raises(UnreadableFile, match=r"format 3\. Upgrade"):
        use(log)
