"""House rules: a file changes what it names, a bad one says why, and a log keeps its own."""

from pathlib import Path

import pytest

from encounter import Encounter
from encounter.errors import UnreadableFile
from encounter.model.dice import Dice
from encounter.rulebook import BUNDLED, load_rules, schema
from encounter.rulebook.validation import WEAPON_KEYS
from tests.rules.tabletop import CAST, HIT, MISS, Fight, check, modifiers

MY_TABLE = """\
extends = "standard"

[modifiers]
prone = -3

[weapons]
crossbow = { reload = 1 }
"""


@pytest.fixture
def house(tmp_path):
    """Write a rules file. Unless it says otherwise, it extends the standard rules."""

    def write(text, name="my-table.toml"):
        head = "" if "extend" in text else 'extends = "standard"\n'
        (tmp_path / name).write_text(head + text, "utf-8")
        return tmp_path / name

    return write


def test_a_short_file_changes_just_what_it_names(house):
    mine, standard = load_rules(house(MY_TABLE)), load_rules()
    assert mine.modifiers == standard.modifiers._replace(prone=-3)
    assert mine.weapons["crossbow"].to_dict() == standard.weapons["crossbow"].to_dict() | {
        "reload": 1
    }
    assert {**mine.weapons, "crossbow": None} == {**standard.weapons, "crossbow": None}
    assert mine._replace(name="standard", modifiers=0, weapons=0) == standard._replace(
        modifiers=0, weapons=0
    )


def test_a_log_plays_on_by_its_rules_after_the_file_is_gone(cli, log, house):
    path = house(MY_TABLE)
    cli("new", log, "--rules", path)
    path.unlink()
    with Encounter.open(log) as fight:
        fight.run([*CAST, "add Foe weapons=crossbow", "set Hero posture=prone"])
        assert modifiers(fight.do(f"Foe: shoot Hero {MISS}"), "Hero")["prone"] == -3
        fight.do("Foe: reload")
        assert fight.state.combatants["Foe"].weapons["crossbow"].state == "loaded"


def test_new_weapons_and_their_skills(house):
    path = house(
        """
        [weapons]
        Halberd = { hands = 2, damage = "3d6+1", rating = 4, reach = true, skill = "polearms" }
        "hand cannon" = { damage = "6d6", missile = -3, shots = 1, reload = 4, firearm = true }
        """
    )
    fight = Fight(path).given(*CAST, 'add Guard polearms=7 weapons=halberd,"hand cannon"')
    event = fight.do(f"Guard: attack Thug {HIT} location=3 damage=2,2,2")
    assert (check(event, "Guard").base, event.harm[0].amount) == (12, 7)
    assert fight["Guard"].weapons["hand cannon"].state == "loaded"


@pytest.mark.parametrize(
    ("dice", "typed", "rolled", "impossible"),
    [
        ("2d6", "6,6", 12, "13"),
        ("3d6", "11", 11, "2"),
        ("d20", "1", 1, "10,4"),
        ("4dF", "++0-", 1, "5"),
    ],
)
def test_a_check_may_roll_any_dice(house, dice, typed, rolled, impossible):
    fight = Fight(house(f'check.dice = "{dice}"')).given(*CAST)
    assert check(fight.do(f"Hero: punch Thug roll={typed}"), "Hero").total == 13 + rolled
    assert fight.refusal(f"Hero: punch Thug roll={impossible}") == "bad-dice"


def test_a_table_may_be_redrawn(house):
    path = house(
        """
        damage = { location_dice = "d4", blocking_arm = "torso" }
        [locations]
        right-arm = false
        left-arm = false
        right-leg = false
        left-leg = false
        head = { multiplier = 2 }
        """
    )
    fight = Fight(path).given(*CAST, f"Hero: punch Thug {HIT} location=1 damage=1")
    assert (set(fight["Thug"].armour), fight["Thug"].sta) == ({"head", "torso"}, 19)


def test_files_extend_each_other_from_where_they_lie(house):
    house('extends = "witcher"\nmodifiers.prone = -5', "club.toml")
    rules = load_rules(house('extends = "club.toml"\nmodifiers.parry = -1'))
    assert (rules.name, rules.modifiers.prone, rules.modifiers.parry) == ("my-table", -5, -1)
    assert rules.wounds.death_saves


@pytest.mark.parametrize(
    ("text", "key", "help"),
    [
        ("modifiers.pron = -3", "modifiers.pron", "Did you mean prone?"),
        ("modifers.prone = -3", "modifers", "Did you mean modifiers?"),
        ("prone = -3", "prone", "under [modifiers]"),
        ("weapons.crosbow.reload = 1", "weapons.crosbow", "Did you mean crossbow?"),
        ("weapons.crossbow.relaod = 1", "weapons.crossbow.relaod", "Did you mean reload?"),
        ("weapons.swrod = false", "weapons.swrod", "Did you mean sword?"),
        ("weapons.flail.rating = 3", "weapons.flail.damage", "missing"),
        ("locations.haed.aim = -4", "locations.haed", "Did you mean head?"),
        ('modifiers.prone = "-3"', "modifiers.prone", "a whole number"),
        ("modifiers.prone = -2.5", "modifiers.prone", "a whole number"),
        ("modifiers.prone = true", "modifiers.prone", "a whole number"),
        ('missiles.return_fire = "false"', "missiles.return_fire", "true or false"),
        ("damage.strong = nan", "damage.strong", "Expected 0 to"),
        ("sheet.body_step = 0", "sheet.body_step", "Expected 1 to"),
        ("modifiers = 3", "modifiers", "a table"),
        ('check.dice = "d1O"', "check.dice", "2d6+2"),
        ('weapons.axe.damage = "9999d6"', "weapons.axe.damage", "1 to 100 dice"),
        ("locations.torso.faces = [2, 3]", "locations", "the roll 4"),
        ("locations.head.faces = [1, 2]", "locations", "both head and torso"),
        ('damage.centre = "torzo"', "damage.centre", "Did you mean torso?"),
        ('skills.riding = "dexx"', "skills.riding", "Did you mean dex?"),
        ('extends = "standart"', "extends", "Did you mean standard?"),
        ('extend = "standard"', "extends", 'extends = "standard"'),
        ('extends = "my-table.toml"', "extends", "never ends"),
        ("[modifiers\nprone = -3", "TOML", "line 2"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_the_key_and_help(cli, log, house, text, key, help):
    said = cli("new", log, "--rules", house(text), status=2).stderr
    assert "my-table.toml" in said and key in said and help in said
    assert len(said.splitlines()) == 1 and not log.exists()


def test_a_loop_through_several_files_is_named(house):
    house('extends = "my-table.toml"', "club.toml")
    with pytest.raises(UnreadableFile, match=r"my-table.toml -> club.toml -> my-table.toml"):
        load_rules(house('extends = "club.toml"'))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_file_saved_on_windows_reads_the_same(house, tmp_path, encoding):
    text = f'# Правила нашего стола\n{MY_TABLE}"бердыш" = {{ damage = "3d6" }}\n'
    expected = load_rules(house(text))
    (tmp_path / "my-table.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert load_rules(tmp_path / "my-table.toml") == expected


@pytest.mark.parametrize("kind", ["name", "file", "log"])
@pytest.mark.parametrize("base", BUNDLED)
def test_printed_rules_load_back_equal(cli, log, house, tmp_path, base, kind):
    changes = 'weapons.sword = false\nweapons."меч \\"Заря\\"".damage = "3d6"\ndamage.push = 0.25'
    rules = base if kind == "name" else house(f'extends = "{base}"\n{changes}')
    if kind == "log":
        cli("new", log, "--rules", rules)
    printed = tmp_path / "printed.toml"
    printed.write_text(cli("rules", log if kind == "log" else rules).stdout, "utf-8")
    assert load_rules(printed) == load_rules(rules)


def test_the_manual_names_every_key():
    page = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")
    shapes = [one for one in vars(schema).values() if hasattr(one, "_field_defaults")]
    keys = {key for shape in shapes if shape is not Dice for key in shape._fields} | {*WEAPON_KEYS}
    assert {key for key in keys if f"`{key}`" not in page and f"`[{key}]`" not in page} == set()


@pytest.mark.parametrize(
    "text", ["a = " + "[" * 50_000, "a" + ".a" * 50_000 + " = 1"], ids=["lists", "keys"]
)
def test_deep_nesting_is_refused(tmp_path, text):
    path = tmp_path / "deep.toml"
    path.write_text(f'extends = "standard"\n{text}')
    with pytest.raises(UnreadableFile, match="nested too deeply"):
        load_rules(path)
