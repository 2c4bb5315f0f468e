import json

import pytest

from tests.log.forging import flipped, with_event
from tests.log.samples import offset_of, sample


def test_a_sound_log(cli, log):
    log.write_bytes(sample().data)
    assert cli("verify", log).stdout == "The log is sound. Records: 9, events: 7, branches: 2.\n"
    assert json.loads(cli("verify", log, "--rules", "--json").stdout)["disagreements"] == []


def test_a_torn_tail_is_a_warning(cli, log):
    log.write_bytes(sample().data[:-1])
    assert "never finished" in cli("verify", log).stderr


def test_a_difference_from_the_rules_fails_only_with_rules(cli, log):
    log.write_bytes(with_event(sample().data, (("combatants", "Hero", "steady"), None, 3)))
    cli("verify", log)
    assert "Step 6 (record 10) differs" in cli("verify", log, "--rules", status=3).stdout


@pytest.mark.parametrize("words", [["verify"], ["show"], ["do", "add Late"], ["branches"]])
def test_damage_is_one_line_that_points_to_repair(cli, log, words):
    log.write_bytes(flipped(sample().data, 8 * offset_of(5) - 20))
    [line] = cli(words[0], log, *words[1:], status=3).stderr.splitlines()
    assert f"record 4, byte {offset_of(4)}" in line
    assert "encounter repair" in line


def test_repair_says_what_was_lost(cli, log):
    new = log.with_name("new.msgpack")
    log.write_bytes(sample().data[: offset_of(4)] + sample().data[offset_of(5) :])
    assert cli("repair", log, "-o", new).stdout.splitlines() == [
        f"Wrote {new}. Events saved: 5. The fight is at step 5.",
        "What was lost:",
        "  Record 4: missing or unreadable.",
        '  Record 5: it follows lost record 4. It was: note "a lull"',
    ]
    cli("verify", new, "--rules")
    report = json.loads(cli("repair", log, "-o", log.with_name("again"), "--json").stdout)
    assert [loss["first"] for loss in report["lost"]] == [4, 5]


def test_repair_overwrites_nothing(cli, log):
    log.write_bytes(sample().data[:-1])
    assert "never overwritten" in cli("repair", log, "-o", log, status=2).stderr
    assert log.read_bytes() == sample().data[:-1]
