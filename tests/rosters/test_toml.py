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
