import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from encounter import Encounter, Refused
from encounter.errors import UnreadableFile
from encounter.rosters import enlist, load_roster, read_roster

GUARD = Path(__file__).parent / "samples" / "foundry-guard.json"


def actor(*items, name="Gob", kind="monster", body=6, **system):
    stats = {stat: {"max": 6, "value": 0} for stat in ("ref", "dex", "spd", "will")}
    system = {"stats": stats | {"body": {"max": body}}} | system
    return {"name": name, "type": kind, "system": system, "items": list(items)}


def weapon(name, damage="2d6", **system):
    usual = {"damage": damage, "hands": "right", "equipped": True, "attackSkill": "melee"}
    return {"name": name, "type": "weapon", "system": usual | system}


def armour(name, **system):
    return {"name": name, "type": "armor", "system": {"equipped": True} | system}


@pytest.fixture
def gob(imported):
    def run(sheet, **options):
        here, skipped = imported(json.dumps(sheet), "gob.json", **options)
        return here["Gob"], skipped

    return run


def test_the_guard(imported):
    here, skipped = imported(GUARD.read_bytes(), "guard.json", "witcher")
    one = here["Toll-Keeper (Night Watch)"]
    assert (one.ref, one.hp, one.stun, one.run, one.rec) == (7, 35, 5, 15, 5)
    assert [one.armour[at] for at in ("head", "torso", "left-arm", "left-leg")] == [2, 6, 6, 0]
    sabre, crossbow = one.weapons["notched-sabre"], one.weapons["gate-crossbow"]
    assert (one.hands, sabre.damage, one.skills[sabre.skill]) == (("notched-sabre",), "3d6+1", 7)
    assert (crossbow.ammo, crossbow.loaded, crossbow.range, crossbow.reload) == (12, 1, 80, 1)
    assert "Loot (1)" in skipped
    assert "Coins" in one.notes["Loot"]


def test_the_monster(samples):
    fight = Encounter(seed=1)
    roster = load_roster(samples / "foundry-monster.json", fight.rules)
    fight.run([*roster.commands, "add Hero hp=99"])
    one = fight.state.combatants["Bog Strangler"]
    assert (one.hp, set(one.armour.values()), one.hands) == (45, {4}, ())
    assert any("Death Roll (9d)" in line for line in roster.skipped)
    with pytest.raises(Refused):
        fight.do("Hero: disarm Bog")
    # Its sheet adds no body bonus, so the dice are all of the damage.
    hit = fight.do("Bog: attack Hero with=tendrils roll=9 vs=2 location=2 damage=14")
    assert (hit.harm[0].weapon, hit.harm[0].amount) == ("tendrils", 14)


def test_a_monster_strikes_with_its_best_weapon_by_default(samples):
    fight = Encounter(seed=1)
    fight.run([*load_roster(samples / "foundry-monster.json", fight.rules).commands, "add Hero"])
    assert fight.do("Bog: attack Hero").actions[0].weapon == "tendrils"


def test_an_old_export(gob):
    old = actor(weapon("Dirk", attackSkill="Small Blades", hands="1", type="Piercing"))
    old["system"] |= {
        "coreStats": {"stun": {"max": "6", "modifiers": [{"value": "2"}]}},
        "customStat": True,
        "derivedStats": {"hp": {"max": "40", "unmodifiedMax": 30, "current": "31"}},
        "skills": {"ref": {"SmallBlades": {"value": "5"}}},
    }
    old["data"] = old.pop("system")
    one, _skipped = gob(old)
    dirk = one.weapons["dirk"]
    assert (one.stun, one.hp, one.max_hp) == (8, 31, 40)
    assert (one.skills[dirk.skill], dirk.deals) == (5, "piercing")
    assert gob(old, rested=True)[0].hp == 40


def test_an_edit_is_read_where_current_foundry_saves_it(gob):
    sheet = actor(derivedStats={"hp": {"max": 30, "unmodifiedMax": 44, "value": 44}})
    sheet["system"]["stats"] |= {
        "ref": {"max": 6, "unmodifiedMax": 10},
        "dex": {"max": 7, "unmodifiedMax": 0},
        "body": {"max": 6, "unmodifiedMax": 10},
    }
    one, _skipped = gob(sheet)
    assert (one.ref, one.dex, one.max_hp, one.max_sta, one.stun) == (10, 7, 5 * 8, 5 * 8, 8)
    sheet["system"]["customStat"] = True
    assert gob(sheet)[0].max_hp == 44


def test_worn_armour_can_add_hit_points(gob):
    change = {"key": "system.derivedStats.hp.totalModifiers", "mode": 2, "value": "+7"}
    effects = {"effects": [{"name": "Hale", "transfer": True, "changes": [change]}]}
    for worn, hp in ((True, 37), (False, 30)):
        assert gob(actor(armour("Coat", equipped=worn) | effects, kind="character"))[0].hp == hp


@pytest.mark.parametrize("tick", [True, "checked"])
def test_the_older_system_spells_it_equiped(gob, tick):
    coat = armour("Coat", equipped=None, equiped=tick, torsoStopping=8)
    arms = [weapon("Maul", equipped=None), weapon("Mace", equipped=None, equiped=tick)]
    one, _skipped = gob(actor(coat, *arms, kind="character"))
    assert (one.armour["torso"], one.hands) == (8, ("mace",))


@pytest.mark.parametrize(
    ("system", "reason"),
    [
        ({"skills": {"dodge": {"value": 7}}}, "another fork.*skills.dodge"),
        ({"derivedStats": {"health": {"max": 50}}}, "another fork.*derivedStats.health"),
        ({"stats": {"ref": {"base": 7}}}, "another fork.*stats.ref"),
        ({"stats": {"ref": {"max": 7}}}, "another fork.*stats.dex"),
        ({"stats": {s: {"max": 0} for s in ("ref", "dex", "body", "spd", "will")}}, "all 0"),
    ],
)
def test_what_would_be_misread_is_refused_by_name(gob, imported, system, reason):
    with pytest.raises(UnreadableFile, match=f"Gob.*{reason}"):
        gob(actor(**system))
    here, skipped = imported(json.dumps([actor(**system), actor(name="Hob")]), "both.json")
    assert list(here) == ["Hob"]
    assert "Gob" in skipped


@pytest.mark.parametrize("name", ["Pistol", "Spear", "Shield", "Sling", "Fangs", "Пистолет"])
def test_a_weapon_takes_nothing_from_the_rules_one_of_its_name(gob, name):
    [own] = gob(actor(weapon(name)), rules="witcher")[0].weapons.values()
    assert (own.shots, own.reload, own.hands, own.missile, own.deals) == (0, 0, 1, 0, None)
    assert (own.reach, own.shield, own.firearm) == (False, False, False)


def test_the_heaviest_layer_counts_in_full_even_when_worn_thin(gob):
    plate = armour("Plate", type="Heavy", torsoStopping=2)
    shirt = armour("Shirt", type="Light", torsoStopping=9)
    stored = armour("Mail", type="Medium", torsoStopping=12, isStored=True)
    assert gob(actor(plate, shirt, stored))[0].armour["torso"] == 2 + 4


def test_pools_left_at_zero_dont_drop_them(gob):
    pools = {"hp": {"max": 20, "value": 0}, "sta": {"max": 0}}
    one, skipped = gob(actor(derivedStats=pools, customStat=True))
    assert (one.hp, one.sta, one.life, one.wits) == (20, 30, "alive", "clear")
    assert "hp 0" in skipped


@pytest.mark.parametrize("pool", ["hp", "sta"])
@pytest.mark.parametrize("score", [{"value": 0}, {"value": 0, "max": 0}, {"current": 0, "max": 30}])
def test_a_pool_that_is_filled_up_is_reported(gob, pool, score):
    one, skipped = gob(actor(derivedStats={"hp": {"max": 30, "value": 30}, pool: score}))
    assert getattr(one, pool) == 30 and f"{pool} 0" in skipped


def test_only_what_fits_is_in_hand(gob):
    shield = armour("Pavise", location="Shield", reliability=7)
    two = [weapon("Maul", hands="both"), weapon("Pike", hands="2")]
    assert gob(actor(*two, shield))[0].hands == ("maul",)
    one, _skipped = gob(actor(shield, weapon("Spare", equipped=False), weapon("Mace"), *two))
    assert (one.hands, one.weapons["pavise"].reliability) == (("mace", "pavise"), 7)
    assert gob(actor(weapon("Mace", equipped=False)))[0].hands == ("mace",)


def test_natural_weapons_need_no_hands(gob):
    beast = actor(
        weapon("Punch", "7d6", hands="both", equipped=False),
        weapon("Kick", "1d6+4", damageProperties={"isNonLethal": True}),
        weapon("Log", weight=9),
        weapon("Spit", attackSkill="archery", range="Body x2m"),
        category="Ogroid",
    )
    kit = gob(beast)[0].weapons
    assert {name: arm.hands for name, arm in kit.items()} == {"punch": 0, "log": 1, "spit": 0}
    assert (kit["spit"].shots, kit["spit"].reload, kit["spit"].range) == (1, 0, 12)


def test_a_characters_sheathed_sword_is_no_claw(gob):
    one, _skipped = gob(
        actor(weapon("Falchion", hands="none", cost=90, rateOfFire=1), kind="character")
    )
    assert (one.side, one.hands, one.weapons["falchion"].rate) == ("party", ("falchion",), None)


def test_reliability_of_zero_is_broken_only_beside_a_maximum(gob):
    items = [weapon("A", reliable=0, maxReliability=5), weapon("B", reliable=0, maxReliability=0)]
    one, _skipped = gob(actor(*items, kind="character"))
    assert (one.weapons["a"].broken, one.hands) == (True, ("b",))


def test_ammunition_goes_to_what_shoots_it(gob):
    stacks = {"Barbed Arrows": "7", "Bolts": 3, "Plain Ammo": "5", "Duds": "1d6"}
    one, skipped = gob(
        actor(
            weapon("Yew", attackSkill="Archery", usingAmmo=True),
            weapon("Latch", attackSkill="crossbow", usingAmmo=True),
            *(weapon(name, "", isAmmo=True, quantity=count) for name, count in stacks.items()),
        )
    )
    assert {name: arm.ammo for name, arm in one.weapons.items()} == {"yew": 10, "latch": 5}
    assert "Duds (1d6)" in skipped


@pytest.mark.parametrize(
    ("text", "dice"),
    [("2D6 + 1", "2d6+1"), ("1d6+-2", "1d6-2"), ("3d6[fire]", "3d6"), ("2к6", "2d6"), (4, "4")],
)
def test_damage_as_people_write_it(gob, text, dice):
    assert gob(actor(weapon("Mace", text)))[0].weapons["mace"].damage == dice


def test_layers_of_armour(gob):
    sheet = actor(
        armour("Shirt", type="Light", torsoStopping=4, torsoMaxStopping=5),
        armour("Mail", type="Heavy", location="Torso", torsoStopping="10", headStopping=9),
        armour("Hood", head={"stoppingPower": 2, "maxStoppingPower": 3}, encumb=1),
        armour("Loot", equipped=False, torsoStopping=30),
        armorUpper=1,
    )
    one, _skipped = gob(sheet)
    assert (one.armour["torso"], one.armour["left-arm"], one.armour["head"]) == (1 + 10 + 4, 1, 2)
    assert "Loot." in one.notes.values()
    assert one.effects["encumbered"].stats == "ref:-1,dex:-1"
    assert gob(sheet, rested=True)[0].armour["torso"] == 1 + 10 + 5


def test_all_else_is_listed_by_name(gob):
    sheet = actor(
        weapon("Sting", damageProperties={"effects": [{"name": "Venom"}]}, range="far"),
        {"name": "Fire Hex", "type": "spell"},
        resistances="Slashing, Bleeding and Stun",
        immunities="Fear",
    )
    one, skipped = gob(sheet | {"effects": [{"name": "Blessed"}]})
    assert ({*one.resists}, {*one.immune}) == ({"slashing", "bleeding"}, {"frightened"})
    for name in ("Sting (Venom)", "Fire Hex", "resists=stunned", "Blessed"):
        assert name in skipped
        assert name in one.notes["unplayed"]


def test_a_folder(tmp_path):
    (tmp_path / "inner").mkdir()
    files = {
        "a.json": actor(weapon("Mace")),
        "inner/b.JSON": [actor(weapon("Flail")), actor(name='"All", = #1')],
        "inner/_Folder.json": {"name": "Goblins", "type": "Actor"},
        "chest.json": {"name": "Chest", "type": "loot", "system": {}},
        "notes.txt": "",
        ".hidden.json": actor(name="Ghost"),
    }
    for name, content in files.items():
        (tmp_path / name).write_text(json.dumps(content))
    fight = Encounter()
    joined = enlist(fight, load_roster(tmp_path, fight.rules, side="goblins"))
    assert joined.names == ("Gob", "Gob1", '"All", = #1')
    assert [one.hands for one in fight.state.combatants.values()] == [("mace",), ("flail",), ()]
    for name in ("Chest", "notes.txt"):
        assert name in "".join(joined.skipped)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "isn't valid JSON"),
        pytest.param("[" * 200_000, "nested too deeply", id="nested"),
        ('{"name": "Elf", "system": {"abilities": {}}}', "Elf. It isn't a Witcher actor"),
    ],
)
def test_what_is_no_actor_is_refused(imported, text, message):
    with pytest.raises(UnreadableFile, match=message):
        imported(text, "gob.json")


def fields_of(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from fields_of(value[key])


ODD = [None, "", "0", "7", "-3", "N/A", 0, -1, 0.5, 1e99, float("nan"), True, [], {}, [None]]
ODD += ["2d10", "x" * 200, "ﷺ" * 30, "\ud800", "none", "Shield", "crossbow", "Bow", "---"]


@settings(max_examples=250)
@given(st.randoms(use_true_random=True), st.sampled_from(["standard", "witcher"]))
def test_whatever_its_fields_hold_an_actor_can_fight(random, rules):
    sheet = json.loads(GUARD.read_text())
    inner = [*fields_of(sheet["items"]), *list(fields_of(sheet["system"]))[1:], (sheet, "name")]
    for holder, key in random.sample(inner, 40):
        holder[key] = random.choice(ODD)
    fight = Encounter(rules, seed=1)
    roster = read_roster(json.dumps(sheet).encode(), "a.json", fight.rules, rested=True)
    [name] = enlist(fight, roster).names
    fight.do("add Dummy")
    held = [arm for arm in fight.state.combatants[name].in_hand if not arm.shield]
    verb = "punch" if not held else "shoot" if held[0].shots else "attack"
    assert fight.do(f'"{name}": {verb} Dummy').checks
