import json

import pytest

from encounter import Encounter, Refused
from encounter.rosters import enlist, load_roster
from encounter.views.sheet import sheet

RAGE = 'Below 10 hp it attacks twice, and says "more".'


@pytest.fixture
def fight(log):
    with Encounter.create(log, rules="witcher", seed=1) as fight:
        fight.run(
            [
                "add Ana side=party",
                'add "Bog Wight" hp=30 resists=non-silver armour=head:2 dodge=4 pools=luck:2',
                "give Bog claws damage=2d6 hands=0 inflicts=bleeding:25",
                "teach Bog blind-rage targets=self charges=2 leaves='bonus=3 rounds=2'",
                """describe Bog "Blind Rage" "Below 10 hp it attacks twice, and says ""more""." """,
                'describe Bog "Night sight"',
            ]
        )
        yield fight


def notes(fight, who="Bog Wight"):
    return dict(fight.state.combatants[who].notes)


def test_notes_are_kept_by_topic(fight, log):
    with Encounter.open(log) as again:
        assert notes(again) == {"Blind Rage": RAGE, "Night sight": ""}


def test_a_topic_is_rewritten_whatever_its_case_and_can_be_erased(fight):
    fight.run(['describe Bog "blind rage" "It is calm."', "describe Bog night erase"])
    assert notes(fight) == {"Blind Rage": "It is calm."}
    with pytest.raises(Refused, match="has no 'night'"):
        fight.do("describe Bog night erase")


def test_a_note_isnt_emptied_by_naming_it(fight):
    with pytest.raises(Refused, match="already"):
        fight.do('describe Bog "Blind Rage"')


def test_the_sheet_has_everything(fight):
    lines = sheet(fight.state.combatants["Bog Wight"]).splitlines()
    assert lines[1].startswith("hp 30/30, sta 25/25, luck 2")
    assert {"Resists: non-silver", "Skills: dodge 4", f"  Blind Rage: {RAGE}"} <= set(lines)
    [claws] = [line for line in lines if line.startswith("  claws:")]
    assert set(claws.split()[1:]) == {"damage=2d6", "hands=0", "inflicts=bleeding:25"}


def test_one_topic_shows_the_power_with_its_note(fight, log, cli):
    said = cli("show", log, "Bog", "blind rage").stdout
    assert RAGE in said and 'leaves="bonus=3 rounds=2"' in said
    assert "claws" not in said and "Night" not in said
    assert json.loads(cli("show", log, "Bog", "--json").stdout)["notes"]["Blind Rage"] == RAGE


@pytest.mark.parametrize("line", ["show Bog Wight", "show bog rage", 'show "Bog Wight" blind rage'])
def test_the_prompt_shows_it(fight, log, cli, line):
    assert RAGE in cli("play", log, input=line + "\n").stdout


def test_notes_go_on_to_the_next_fight(fight, log):
    sequel = Encounter("witcher")
    enlist(sequel, load_roster(log, sequel.rules))
    assert notes(sequel) == notes(fight)


def test_the_players_never_see_even_their_own(fight, log, cli):
    fight.do('describe Ana Curse "A wereboar by midwinter."')
    for words in (["--format", "jsonl"], ["--format", "html"]):
        said = cli("export", log, "--players", *words).stdout
        assert "Ana" in said
        assert not any(word in said for word in ("Curse", "wereboar", "Blind Rage", "twice"))
