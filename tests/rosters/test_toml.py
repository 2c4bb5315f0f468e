import pytest

from encounter.errors import UnreadableFile

SHEET = 'ref = 8\nmelee = 6\nweapons = ["sword", "knife"]\narmour = { head = 2 }\n'


@pytest.mark.parametrize(
    "text",
    [
        f'[[combatant]]\nname = "Marta"\nside = "party"\n{SHEET}',
        f'side = "party"\nref = 1\n[Marta]\n{SHEET}',
        f'side = "party"\n[characters.Marta]\n{SHEET}',
        f'name = "Marta"\nside = "party"\n{SHEET}',
        "[[Party]]\r\nName = “Marta”\r\nTeam = 'party'\r\nREF = '8'\r\nweapons = 'Sword, knife'\r\n"
        "armor = 'head:2'\r\n[Party.skills]\r\nMelee = 6.0",
    ],
)
def test_each_layout_gives_the_same_as_a_table(imported, text):
    table = 'name,side,ref,melee,weapons,head\nMarta,party,8,6,"sword,knife",2'
    assert imported(text, "party.toml") == imported(table)


def test_weapons_of_ones_own(imported):
    here, skipped = imported(
        '[Ogre]\nmood = "foul"\n[Ogre.weapons]\nbite = { damage = "2d6", hands = 0 }\n'
        'log = { damage = "5d6", hands = 2, reach = true }\n"Rat Bow" = { like = "bow", ammo = 3 }',
        "party.toml",
    )
    kit = here["Ogre"].weapons
    assert (here["Ogre"].hands, kit["log"].reach, kit["bite"].hands) == (("log",), True, 0)
    assert (kit["rat-bow"].damage, kit["rat-bow"].ammo) == ("3d6", 3)
    assert "entry Ogre: not used: mood." in skipped


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[A]\nref = ", r"party\.toml isn't valid TOML"),
        ("[A]\nref = [1]", "entry A: A list or a table is out of place"),
        ("[A]\nref = 1\nREF = 2", "entry A: REF is given twice"),
        ("[[x]]\nref = 1", "entry 1: There is no name"),
        ('[A]\nweapons = [{ name = "x", dammage = "d6" }]', "Did you mean damage"),
        ('[A]\nweapons = [{ name = "x", damage = "9d" }]', "entry A: '9d' isn't dice"),
        pytest.param("a = " + "[" * 50_000, "nested too deeply", id="lists"),
        pytest.param("a" + ".a" * 50_000 + " = 1", "nested too deeply", id="keys"),
    ],
)
def test_faults_name_the_file_and_the_entry(imported, text, message):
    with pytest.raises(UnreadableFile, match=message):
        imported(text, "party.toml")


@pytest.mark.parametrize(
    "name", ["Dr. No", "St.John", "Old Tom", "O'Hara", "Марта", "Sam Jr.", "J. R. Black"]
)
def test_a_heading_is_the_whole_name(imported, name):
    here, skipped = imported(f"[{name}] # a note\nref = 8\n[{name}.skills]\nlore = 2", "a.toml")
    assert (list(here), here[name].ref, here[name].skills["lore"], skipped) == ([name], 8, 2, "")


@pytest.mark.parametrize(
    "text", ["[goblins.Snik]", "[goblins . 'Snik']", '[[goblins]]\nname = "Snik"']
)
def test_a_group_is_the_side(imported, text):
    assert imported(f"{text}\nref = 3", "a.toml") == imported("name,side,ref\nSnik,goblins,3")


def test_a_heading_that_a_key_overrules_is_named(imported):
    here, skipped = imported('[cave.first]\nname = "Snik"\nside = "goblins"', "a.toml")
    assert here["Snik"].side == "goblins" and "not used: first, cave." in skipped


def test_natural_weapons_leave_the_hands_for_the_next(imported):
    kit = '[{ name = "bite", damage = "d6", hands = 0 }, { name = "log", damage = "d6" }, "knife"]'
    assert imported(f"[Ogre]\nweapons = {kit}", "a.toml")[0]["Ogre"].hands == ("log",)


@pytest.mark.parametrize(
    "text",
    [
        'name = "Gob"\n[stats]\nref = 8\n[skills]\nmelee = 6\n[resists]\nfire = true\nice = false',
        '[monster]\nname = "Gob"\nresists = "fire"\n[stats]\nref = 8\n[skills]\nmelee = 6',
        '[Gob]\nresists = "fire"\n[Gob.stats]\nref = 8\n[Gob.skills]\nmelee = 6',
    ],
)
def test_the_tables_of_one_creature_are_parts_of_its_sheet(imported, text):
    assert imported(text, "gob.toml") == imported("name,ref,melee,resists\nGob,8,6,fire")


def test_a_table_that_a_sheet_has_no_place_for_is_named(imported):
    here, skipped = imported('name = "Gob"\nref = 8\n[senses]\nsmell = 3', "gob.toml")
    assert (list(here), "not used: senses" in skipped) == (["Gob"], True)


@pytest.mark.parametrize("top", ["", "hp = 9\n"])
def test_tables_that_may_be_parts_or_people_stop_the_import(imported, top):
    with pytest.raises(UnreadableFile, match="'flesh' may be a part of Gob"):
        imported(f'name = "Gob"\n{top}[flesh]\nbody = 7\n[mind]\nwill = 3', "gob.toml")


def test_a_weapon_that_needs_no_hands_is_not_drawn_however_that_is_written(imported):
    text = '[Gob]\nweapons = [{{ name = "claw", damage = "2d6", hands = {} }}, "club"]'
    assert imported(text.format('"0"'), "gob.toml") == imported(text.format(0), "gob.toml")
