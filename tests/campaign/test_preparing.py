"""The party that is carried over, and the bestiary that the others come from."""

from pathlib import Path

import attrs
import pytest

from encounter import EncounterError
from encounter.campaign.bestiary import Bestiary
from encounter.campaign.preparing import Pick, prepare, usual_plan

SAMPLES = Path(__file__).parent.parent / "rosters" / "samples"
WOUNDED = "add Ada side=party hp=30 rec=4 weapons=bow\nadd Thug\ndamage Ada 10\nset Ada ammo=2\n"


@pytest.fixture
def bestiary(campaign):
    return Bestiary(campaign)


@pytest.fixture
def prepared(campaign, bestiary):
    def combatants(**changes):
        plan = attrs.evolve(usual_plan(campaign), **changes)
        fight = campaign.new_fight(plan.rules)
        prepare(fight, plan, campaign, bestiary.catalogue(fight))
        return fight.state.combatants

    return combatants


def test_the_party_comes_as_it_was_left_or_fresh(fought, prepared):
    fought("Ford", WOUNDED)
    fought("Prepared earlier", "add Ada side=party")
    [ada] = prepared().values()
    assert (ada.hp, ada.weapons["bow"].ammo) == (20, 2)
    assert prepared(arrival="fresh")["Ada"].hp == 30


def test_a_rest_heals_so_much_a_day_and_refills_nothing(fought, prepared):
    fought("Ford", WOUNDED)
    ada = prepared(arrival="rested", days=2)["Ada"]
    assert (ada.hp, ada.weapons["bow"].ammo) == (28, 2)


def test_one_who_fled_or_sat_a_fight_out_keeps_their_wounds(fought, prepared):
    fought("A", WOUNDED + "remove Ada")
    fought("B", "add Bor side=party\ndamage Bor 1")
    assert list(prepared()) == ["Bor"]
    assert prepared(party=("Ada", "Bor"))["Ada"].hp == 20


def test_picks_have_their_counts_sides_and_the_folders_rules(campaign, prepared):
    rules = 'extends = "standard"\n[bestiary]\nrat = "hp=3"\n'
    (campaign.folder.root / "rules.toml").write_text(rules)
    picks = (Pick("rat", "Rat", 2, "vermin", hidden=True), Pick("hound", "Rex", 1, "Отряд"))
    everyone = prepared(picks=picks)
    found = [(one.name, one.side, one.hidden) for one in everyone.values()]
    assert found == [("Rat1", "vermin", True), ("Rat2", "vermin", True), ("Rex", "party", False)]
    assert everyone["Rat1"].hp == 3


@pytest.mark.parametrize("rules", ["standard", "witcher"])
def test_a_saved_sheet_comes_back_whole_even_from_the_dead(campaign, bestiary, fought, rules):
    script = "add Ogre side=gang body=9 skills=riding:4 armour=head:2 weapons=crossbow,knife"
    file = fought("A", f"{script}\ngive Ogre maul damage=4d6 hands=2\nset Ogre life=dead", rules)
    with campaign.open(file) as fight:
        assert bestiary.save(fight, "Ogre", "Ogre") == "bestiary/Ogre.toml"
        [entry] = bestiary.catalogue(campaign.new_fight(rules)).search("ogre")
        assert entry.sheet.to_dict() == fight.at(2).combatants["Ogre"].to_dict()


def test_uploads_are_kept_all_or_none_and_never_over_another(campaign, bestiary):
    empty, root = campaign.new_fight("witcher"), campaign.folder.root
    monster = ("monster.json", (SAMPLES / "foundry-monster.json").read_bytes())
    with pytest.raises(EncounterError, match=r"bad\.json"):
        bestiary.upload([monster, ("bad.json", b"{")], empty)
    assert not [*root.iterdir()]
    for text in (b"name\nWolf", b"name\nWolf", b"name\nBear"):
        bestiary.upload([monster, ("../../pack.csv", text)], empty)
    (root / "bestiary" / "torn.toml").write_text("[")
    catalogue = bestiary.catalogue(empty)
    files = {"bestiary/monster.json", "bestiary/pack.csv", "bestiary/pack 2.csv"}
    assert {it.file for it in catalogue.shelves} == files
    assert [it.name for it in catalogue.search("PACK be")] == ["Bear", "Wolf"]
    assert [it.name for it in catalogue.unusable] == ["bestiary/torn.toml"]
