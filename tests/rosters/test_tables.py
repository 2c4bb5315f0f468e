import pytest

from encounter.errors import Refused, UnreadableFile

CLEAN = 'name,side,ref,armour,weapons\nOld Tom,party,8,2,"sword,knife"\nOsip,gang,6,,bow\n'
BODY = CLEAN.partition("\n")[2]


def test_the_party(imported, samples):
    here, skipped = imported((samples / "party.csv").read_bytes())
    assert list(here) == ["Marta", "Osip", "Thug1", "Thug2", "Thug3"]
    marta = here["Marta"]
    assert (marta.hp, marta.hands, set(marta.weapons)) == (30, ("sword",), {"sword", "knife"})
    assert (marta.skills["melee"], marta.armour["left-leg"], skipped) == (7, 5, "")


def test_a_russian_excel_export(imported, samples):
    here, skipped = imported((samples / "party-excel-ru.csv").read_bytes())
    marta, osip = here["Марта"], here["Осип"]
    assert (marta.hp, set(marta.weapons), marta.skills["dodge"]) == (30, {"sword", "knife"}, 6)
    assert (osip.hp, osip.skills.get("dodge", 0), osip.hands, skipped) == (25, 0, ("crossbow",), "")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").replace("d\tk", "d, k"),
        "sep=,\n" + CLEAN,
        '"Имя";"Сторона";"Реа";"Броня";"Оружие"\n' + BODY.replace(",", ";"),
        CLEAN.replace("weapons", "weapons,notes") + ",,,,,bring dice\n",
        pytest.param(CLEAN + ",,,,\n" * 2**20, id="a million empty rows"),
        "Name\nOur party, spring; again\n\n,,,\n" + CLEAN + ",,,,\n\n",
        "".join(f",{line},\n" for line in CLEAN.splitlines()),
        " Character Name , TEAM ,Reflexes,Armor:,Weapon\n" + BODY,
        CLEAN.replace('"sword,knife"', " “Sword, KNIFE” ").replace("Old Tom", "“Old  Tom”"),
        CLEAN.replace('"sword,knife"', ' "sword; knife" ').replace("party", "Party"),
        CLEAN.replace(",8,2,", ',8.0,"2,0",').replace(",6,,", ",\xa06,—,"),
        CLEAN.replace("Osip", "name,side,ref,armour,weapons\nOsip"),
        CLEAN + "Total,,14,2,\n# retired,,3\nSource: my notes\n```\n",
    ],
)
def test_a_file_as_people_save_it_is_the_clean_one(imported, saved):
    assert imported(saved)[0] == imported(CLEAN)[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\nname,ref\nA,8\nB,quick", "party.csv, row 5: ref needs a whole number"),
        ("name,ref\nA,7.5", "row 2: ref needs a whole number"),
        ("name,hp\nA,1.000", "row 2: hp needs a whole number"),
        ("name,weapons\nA,sword,knife", "row 2: It has more cells"),
        ('name,weapons\nA,"sword\nB,axe\n', "row 2: A quotation mark"),
        ("name,ref\n,8", "row 2: There is no name"),
        ("name,ref\nA,8\na,6", "row 3: There is already someone called a"),
        ("name,HP,hit points\nA,1,2", "row 1: The columns 'HP' and 'hit points'"),
        ("name,armour\nA,tail:3", "row 2: There is no location 'tail'"),
        ("name,armour,head\nA,head:3,4", "row 2: armour is given twice"),
        ("name,ref\nA\x1b[2J,8", "row 2: .* control codes"),
        ("Marta,8,7", "party.csv: There is no header"),
        ("", "party.csv: There is no header"),
        ("name,ref\n", "party.csv: There is no one here"),
        pytest.param("name,ref\n" + "\n" * 300_000 + "A", "at most 100000 rows", id="rows"),
        pytest.param("name,ref\nA" + ",1" * 2000, "1000 columns", id="columns"),
        pytest.param(
            "name\n" + "".join(f"A{n}\n" for n in range(5001)), "row 5002: .* 5000", id="crowd"
        ),
        pytest.param("name\n" + "-," * 2**22, "larger than 4 MiB", id="size"),
        ("name,count\nA,999999999", "row 2: A fight has at most 5000"),
    ],
)
def test_what_is_ambiguous_names_the_file_the_row_and_the_cause(imported, text, message):
    with pytest.raises(UnreadableFile, match=message):
        imported(text)


def test_what_cant_be_used_is_listed_and_the_rest_imports(imported):
    here, skipped = imported(
        'name,Luck,weapons,,qty\nA,3,"swrod,lasso,axe",tall,\nB,1,,,0\nTotal,4,,,\n'
    )
    assert list(here) == ["A"]
    assert here["A"].hands == ("axe",)
    for name in (
        "Luck",
        "column 4",
        "swrod",
        "mean sword?",
        "lasso",
        "row 3: not used: B",
        "Total",
    ):
        assert name in skipped


@pytest.mark.parametrize(
    "text",
    [
        'name,armour\nA,"1, head: 2, arms 3"',
        "name,Armor (head),Armour,Arms SP\nA,2,1,3",
        "имя;броня;голова;броня (правая рука);левая рука\nA;1;2;3;3",
    ],
)
def test_armour_by_location(imported, text):
    armour = imported(text)[0]["A"].armour
    assert [armour[at] for at in ("head", "torso", "left-arm", "right-arm")] == [2, 1, 3, 3]


def test_weapons_in_several_columns_with_counts_and_dice(imported):
    here, skipped = imported(
        "name,count,Weapon 1,Weapon 2,Weapon 3,in hand\n"
        "A,2,Throwing Knife x2,2 darts,Bill Hook (3d6+1),bill hook\n"
    )
    assert (list(here), skipped) == (["A1", "A2"], "")
    kit = here["A2"].weapons
    assert set(kit) == {"throwing-knife", "throwing-knife-2", "dart", "dart-2", "bill-hook"}
    assert (kit["bill-hook"].damage, here["A2"].hands) == ("3d6+1", ("bill-hook",))
    assert here["A1"].side == here["A2"].side


def test_wounds_skills_of_ones_own_and_ready_opponents(imported):
    text = 'name,hp,skills,Small Blades,from,hidden\nA,12/30,"riding 4, lore:2",3,watchman,x'
    one = imported(text)[0]["A"]
    assert (one.hp, one.max_hp, one.hands, one.hidden) == (12, 30, ("spear",), True)
    assert [one.skills[name] for name in ("riding", "lore", "smallblades")] == [4, 2, 3]
    assert imported(text, rested=True)[0]["A"].hp == 30


def test_a_side_picks_its_own_and_takes_in_those_with_none(imported):
    here, skipped = imported("name,side\nA,Gang\nB,party\nC,", side="gang")
    assert {name: one.side for name, one in here.items()} == {"A": "Gang", "C": "Gang"}
    assert "not used: B." in skipped
    with pytest.raises(UnreadableFile, match=r"'gnag'\. Did you mean gang"):
        imported("name,side\nA,gang", side="gnag")


def test_a_refusal_by_the_rules_names_the_row(imported):
    with pytest.raises(Refused, match=r"^party\.csv, row 3: B has too few hands"):
        imported('name,hands\nA,axe\nB,"bow,axe"')
