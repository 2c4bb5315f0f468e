"""What a later release may write, this one still reads."""

import pytest

from encounter import Encounter, Event, UnreadableFile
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


def test_unknown_keys_in_the_header_and_its_rules_are_ignored(log):
    rules = items_of(sample().frames[0])[0]["rules"] | {"weather": {"rain": 2}}
    log.write_bytes(with_header(sample().data, campaign="north", rules=rules))
    with Encounter.open(log) as fight:
        assert fight.state == sample().states[-1]
        assert fight.do("add Late").id == 10


def test_an_unknown_kind_of_event_is_folded_by_its_changes(log):
    known = (("combatants", "Hero", "side"), "party", "ghosts")
    unknown = [(("weather",), None, "rain"), (("combatants", "Hero", "mana", "fire"), None, 3)]
    log.write_bytes(with_event(sample().data, known, *unknown, verb="haunt", command="haunt Hero"))
    with Encounter.open(log) as fight:
        *_earlier, event = fight.events()
        assert (type(event), event.type, event.text) == (Event, "haunt", "haunt Hero")
        assert len(event.to_dict()["changes"]) == 3
        assert fight.state.combatants["Hero"].side == "ghosts"
        fight.undo()
        assert fight.state == sample().states[-1]
    assert verify(log).events == 8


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
    log.write_bytes(with_header(sample().data, version=2) + b"laid out some other way")
    with pytest.raises(UnreadableFile, match=r"format 2\. Upgrade"):
        use(log)
