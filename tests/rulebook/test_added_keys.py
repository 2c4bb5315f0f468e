"""When the rules gain keys, stored logs and printed rules play as they did."""

import tomllib

import pytest

from encounter import Encounter
from encounter.rulebook import load_rules
from tests.rulebook.later_release import Morale, grow_the_rules


@pytest.fixture
def upgrade(monkeypatch, tmp_path):
    return lambda: grow_the_rules(monkeypatch, tmp_path)


def test_a_stored_log_gets_the_defaults_and_a_new_one_the_bundled_values(log, upgrade):
    Encounter.create(log, "witcher", script=["add Hero"]).close()
    upgrade()
    with Encounter.open(log) as old:
        old.do("add Thug")
        assert (old.rules.modifiers.dazzled, old.rules.morale) == (0, Morale())
    new = Encounter("witcher").rules
    assert (new.modifiers.dazzled, new.morale.breaks) == (-3, True)


def test_rules_printed_in_full_still_load(cli, tmp_path, upgrade):
    printed = tmp_path / "printed.toml"
    printed.write_text(cli("rules", "witcher").stdout, "utf-8")
    upgrade()
    assert load_rules(printed).modifiers.dazzled == 0


def test_a_stored_log_s_rules_are_printed_with_the_new_keys(cli, log, upgrade):
    cli("new", log, "--rules", "witcher")
    upgrade()
    printed = tomllib.loads(cli("rules", log).stdout)
    assert printed["modifiers"]["dazzled"] == 0
    assert printed["morale"] == {"breaks": False, "nerve": "2d6"}
    assert printed["omens"] == {"crow": {"faces": [1, 2]}}


@pytest.mark.parametrize(
    ("edit", "status"),
    [
        ("", 0),
        ("modifiers.dazzled = -5", 2),
        ("modifiers.prone = -5", 2),
        ("weapons.sword = false", 2),
        ('weapons.mop.damage = "1d6"', 2),
    ],
)
def test_run_accepts_the_rules_that_a_log_began_with(cli, log, tmp_path, upgrade, edit, status):
    house = tmp_path / "house.toml"
    house.write_text('extends = "witcher"\n', "utf-8")
    cli("new", log, "--rules", house)
    upgrade()
    house.write_text(f'extends = "witcher"\n{edit}', "utf-8")
    cli("run", log, "-", "--rules", house, input="add Hero", status=status)


def test_a_script_names_bundled_rules_only_while_they_play_the_same(cli, log, tmp_path, upgrade):
    cli("run", log, "-", "--rules", "witcher", input="add Hero")
    upgrade()
    cli("run", log, "-", "--rules", "witcher", input="add Thug")
    cli("run", log, "-", "--rules", "standard", input="add Foe", status=2)
    cli("export", log, "-o", tmp_path / "again.fight")
    cli("run", tmp_path / "again.msgpack", tmp_path / "again.fight")
    with Encounter.open(tmp_path / "again.msgpack") as again:
        assert again.rules.modifiers.dazzled == 0
