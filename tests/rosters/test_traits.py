"""Powers, effects, pools, stats and notes: from a file, from the last fight, and saved again."""

import attrs
import pytest

from encounter import Encounter, UnreadableFile
from encounter.campaign.sheets import as_roster, fresh_recruit
from encounter.rosters import enlist, load_roster, read_roster
from tests.players.outputs import everything_shown

MAGE = """
[Mage]
int = 9
pools = { luck = 2 }
immune = ["poisoned"]
effects = ["blinded", { name = "mending", heal = 3, lasting = true }]
weapons = [{ name = "sickle", damage = "1d6", inflicts = ["bleeding:25", "prone"] }]
notes = { Lair = "Under the mill." }

[Mage.powers]
bark-skin = {}
spark = "damage=1d6 deals=fire"
frost = { skill = "spellcast", cost = { sta = "1-3" }, leaves = { like = "frozen", rounds = 2 } }
"""

WYRM = """
add Wyrm shape=beast int=2 armour=tail:4,torso:2 pools=luck:3 resists=non-silver tags=draconid
give Wyrm sting hands=0 damage=2d6 inflicts=poisoned:50,prone bane=beast:1d6 reliability=5
teach Wyrm breath charges=2 damage=3d6 cost=luck:1-2 leaves="stats=ref:-1,spd:-2 rounds=2"
effect Wyrm limp stats=spd:-2 lasting
effect Wyrm bleeding
describe Wyrm Lair "Under the mill."
Wyrm: use breath Wyrm location=10 damage=1,2,3
rename Wyrm Orm
"""


def test_a_toml_roster_describes_powers_effects_and_notes(imported):
    everyone, skipped = imported(MAGE, "mage.toml", "witcher")
    mage = everyone["Mage"]
    assert (mage.stats["int"], mage.pools, list(mage.immune)) == (9, {"luck": 2}, ["poisoned"])
    assert (mage.effects["blinded"].attack, mage.effects["mending"].heal) == (-3, 3)
    assert (mage.powers["bark-skin"].targets, mage.powers["spark"].deals) == ("self", "fire")
    frost = mage.powers["frost"]
    assert (frost.cost, frost.leaves) == ("sta:1-3", "like=frozen rounds=2")
    assert mage.weapons["sickle"].inflicts == "bleeding:25,prone"
    assert (mage.notes, skipped) == ({"Lair": "Under the mill."}, "")


def test_a_table_names_them(imported):
    rows = 'Name,Int,Spells,Pools,Shape,Tail,Notes\nOrm,2,"bile spit, fire-pot",luck 3,beast,4,Sly'
    everyone, skipped = imported(rows, rules="witcher")
    orm = everyone["Orm"]
    assert (orm.stats["int"], list(orm.powers)) == (2, ["bile-spit", "fire-pot"])
    assert (orm.pools, orm.armour["tail"]) == ({"luck": 3}, 4)
    assert (list(orm.notes.values()), skipped) == (["Sly"], "")


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ("damag3 = 1", "damage"),
        ("damage = 1.5", "damage"),
        ("takes = 'x'", "move"),
    ],
)
def test_a_mistake_in_a_power_names_its_entry(imported, keys, told):
    with pytest.raises(UnreadableFile, match=f"entry Mage.*{told}"):
        imported(f"[Mage.powers.zap]\n{keys}", "mage.toml")


@pytest.fixture
def last(log):
    with Encounter.create(log, "witcher", seed=1, script=WYRM) as fight:
        yield fight


def next_fight(log, rules="witcher", **options):
    fight = Encounter(rules)
    skipped = enlist(fight, load_roster(log, fight.rules, **options)).skipped
    return fight.state.combatants["Orm"], "\n".join(skipped)


def test_all_of_it_comes_from_the_last_fight(last, log):
    was, (now, skipped) = last.state.combatants["Orm"], next_fight(log)
    assert (now.armour["tail"], now.powers["breath"].charges, skipped) == (3, 1, "")
    kept = ("shape", "stats", "armour", "worn", "pools", "resists", "weapons", "powers", "notes")
    assert [getattr(now, key) for key in kept] == [getattr(was, key) for key in kept]
    assert now.effects == {name: attrs.evolve(it, by=None) for name, it in was.effects.items()}


def test_the_rested_are_refitted_and_keep_what_lasts(last, log):
    orm, _skipped = next_fight(log, rested=True)
    assert (orm.armour["tail"], orm.powers["breath"].charges) == (4, 2)
    assert (list(orm.effects), dict(orm.worn)) == (["limp"], {})


def test_what_other_rules_lack_is_named(last, log):
    orm, skipped = next_fight(log, "standard")
    assert (orm.shape, orm.armour["torso"]) == (None, 2)
    assert "beast, cra, emp, int, tail" in skipped


def test_a_saved_sheet_holds_all_of_it(last, log, imported):
    recruit = fresh_recruit(last, "Orm")
    everyone, skipped = imported(as_roster(recruit, "Orm"), "orm.toml", "witcher")
    assert (everyone["Orm"], skipped) == (next_fight(log, rested=True)[0], "")


def test_a_roster_keeps_back_what_names_someone_hidden_further_down():
    sheets = """
        [Ana]
        side = "party"
        effects = [{ name = "Spy poison", damage = 1 }]
        weapons = [{ name = "Spy dagger", damage = "1d6" }]
        [Spy]
        hidden = true
    """
    fight = Encounter()
    enlist(fight, read_roster(sheets.encode(), "cast.toml", fight.rules))
    assert "spy" not in everything_shown(fight).lower()


def test_an_effect_that_was_kept_back_comes_as_a_secret(log):
    gifts = ('effect Orm "Spy mark" attack=-1', 'give Orm "Spy dagger" damage=1d6')
    Encounter.create(log, script=["add Orm side=party", "add Spy hidden", *gifts]).close()
    orm, _skipped = next_fight(log, "standard", side="party")
    assert orm.effects["Spy mark"].secret
    assert list(orm.untold) == ["spy-dagger"]


def test_an_effect_that_waits_for_a_turn_is_named_unless_it_lasts(log):
    effects = (
        "effect Orm curse attack=-1 lasting until=Gob",
        "effect Orm daze attack=-1 until=Gob",
    )
    Encounter.create(log, script=["add Orm", "add Gob", *effects]).close()
    orm, skipped = next_fight(log, "standard")
    assert (list(orm.effects), "daze" in skipped) == (["curse"], True)
