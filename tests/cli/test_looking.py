import json

import pytest

from encounter import Encounter

SCRIPT = """
add Hero hp=30 weapons=sword
add "[/b]Thug" hp=20
start Hero.initiative=9 "[/b]Thug".initiative=2
grapple [/b] roll=9 vs=2
damage [/b] 5
"""


@pytest.fixture(autouse=True)
def fight(log):
    return Encounter.create(log, script=SCRIPT)


def test_show_has_health_states_holds_weapons_and_the_turn(cli, log):
    shown = cli("show", log).stdout
    for words in ("Hero's turn", "30/30", "15/20", "grappled", "holding [/b]Thug", "sword"):
        assert words in shown


def test_json_is_the_state_at_any_step(cli, log, fight):
    assert json.loads(cli("show", log, "--json").stdout) == fight.state.to_dict()
    assert json.loads(cli("show", log, "--json", "--at", 4).stdout) == fight.at(4).to_dict()
    assert "No one is here" in cli("show", log, "--at", 0).stdout
    assert "the last is 5" in cli("show", log, "--at", 6, status=1).stderr


def test_looking_writes_nothing(cli, log):
    before = log.read_bytes()
    cli("show", log)
    assert (list(log.parent.iterdir()), log.read_bytes()) == ([log], before)
