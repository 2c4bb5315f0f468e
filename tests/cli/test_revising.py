import json

import pytest

from encounter import Encounter

SCRIPT = """
add Hero ref=8 brawling=5
add "Old Tom" ref=6 dodge=4
Hero: grapple "Old Tom" roll=5 vs=7
Hero: pin roll=9 vs=2
"""


@pytest.fixture(autouse=True)
def played(log):
    Encounter.create(log, seed=1, script=SCRIPT)


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (["mod=+2"], "mod=+2 roll=5 vs=7"),
        (["mod=+2 vs=3"], "mod=+2 roll=5 vs=3"),
        (["mod=+2:high ground", "vs=3"], 'mod=+2:"high ground" roll=5 vs=3'),
        (['Hero: grapple "Old Tom" roll=8'], "roll=8"),
        (["Hero:", "grapple", "Old Tom", "roll=8"], "roll=8"),
    ],
)
def test_a_change_is_one_argument_or_several(cli, log, words, options):
    assert "To go back: undo" in cli("amend", log, 3, *words).stdout
    [event] = Encounter.open(log).events(3, 3)
    assert event.command == f'Hero: grapple "Old Tom" {options}'


def test_an_illegal_later_step_is_named_and_can_be_skipped(cli, log):
    before = log.read_bytes()
    refused = cli("amend", log, 3, "--drop", status=1).stderr
    assert refused.startswith("Step 4: ")
    assert "--skip" in refused
    assert log.read_bytes() == before
    report = json.loads(cli("amend", log, 3, "--drop", "--skip", "--json").stdout)
    assert [(d["before"]["step"], d["after"]) for d in report["differences"]] == [
        (3, None),
        (4, None),
    ]
    cli("do", log, report["way_back"])
    assert Encounter.open(log).state.combatants["Old Tom"].hold == "pinned"


@pytest.mark.parametrize("words", [["3"], ["3", "mod=1", "--drop"], ["0", "--drop"], ["x", "y"]])
def test_bad_usage(cli, log, words):
    assert "Usage:" in cli("amend", log, *words, status=2).stderr


def test_branches_switch_and_mark(cli, log):
    assert cli("mark", log, "the pin").stdout == "Step 4 is now called the pin.\n"
    cli("do", log, "undo 2", "damage Hero 1")
    assert "* └─ Branch 2, parted from branch 1 after step 2" in cli("branches", log).stdout
    assert "step 4" in cli("switch", log, "the pin").stdout
    first, second = json.loads(cli("branches", log, "--json").stdout)
    assert (first["current"], first["marks"], second["current"]) == (True, {"the pin": 4}, False)
    assert "step 3" in cli("switch", log, 2).stdout
    assert "no branch 3" in cli("switch", log, 3, status=1).stderr
