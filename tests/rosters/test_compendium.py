"""The shapes that actors have in an unpacked compendium, and fighting straight after an import."""

import json

import pytest

from encounter import Encounter
from encounter.rosters import enlist, load_roster, read_roster

HIT = "roll=9 vs=2 location=2"


def item(name, kind="weapon", **system):
    return {"name": name, "type": kind, "system": {"quantity": "1", "weight": 1} | system}


def arm(name, damage, skill="melee", use="melee", **system):
    usual = {"damage": damage, "hands": "right", "equipped": True, "attackOptions": [use]}
    return item(name, **usual | {"meleeAttackSkill": skill, "rangedAttackSkill": skill} | system)


def limb(name, damage, **system):
    return arm(name, damage, hands="none", equipped=False, weight=0, **system)


def named(*names):
    return [{"id": "first", "name": name, "percentage": 0} for name in names]


def actor(name, category, *items, **system):
    """Body 9: a bonus of +4."""
    stats = {stat: {"max": 9, "value": 0} for stat in ("ref", "dex", "body", "spd", "will")}
    system = {"stats": stats, "category": category} | system
    return {"name": name, "type": "monster", "system": system, "items": list(items)}


def joined(sheet):
    fight = Encounter(seed=1)
    roster = read_roster(json.dumps(sheet).encode(), "actor.json", fight.rules)
    enlist(fight, roster, then="add Post hp=200 sta=200")
    return fight, "\n".join(roster.skipped)


def test_a_throwing_weapon_follows_the_one_switch_that_foundry_reads():
    switches = {"applyMeleeBonus": True, "applyRangedMeleeBonus": False, "isThrowable": True}
    spike = arm("Spike", "1d6", "athletics", "ranged", **switches)
    fight, _ = joined(actor("Gob", "Humanoid", spike, addMeleeBonus=True))
    assert fight.do(f"Gob: hurl Post {HIT} damage=3").harm[0].amount == 3 + 4


def test_a_monster_from_before_the_switch_has_no_body_bonus():
    fight, _ = joined(actor("Gob", "Beast", limb("Mandibles", "2d6")))
    assert fight.do(f"Gob: attack Post {HIT} damage=5").harm[0].amount == 5


def test_a_beast_fights_with_its_claws_and_carries_its_loot():
    loot = arm("Swallowed Sword", "4d6", equipped=False)
    fight, _ = joined(actor("Gob", "Necrophage", loot, limb("Claws", "2d6")))
    assert fight.do("Gob: attack Post").actions[0].weapon == "claws"
    assert "swallowed-sword" in fight.state.combatants["Gob"].weapons


def test_a_hoof_with_the_dice_of_a_kick_still_wounds():
    fight, _ = joined(actor("Mare", "Beast", limb("Kick", "1d6+4")))
    harm = fight.do(f"Mare: attack Post {HIT} damage=2").harm[0]
    assert (harm.pool, harm.amount) == ("hp", 6)


def test_an_older_weapon_is_non_lethal_by_name_alone():
    fight, _ = joined(actor("Gob", "Humanoid", arm("Sap", "1d6", effects=named("Non-Lethal"))))
    assert fight.do(f"Gob: attack Post {HIT} damage=2").harm[0].pool == "sta"


def test_long_reach_is_reach():
    pike = arm("Pike", "3d6", damageProperties={"effects": named("Long Reach")})
    fight, skipped = joined(actor("Gob", "Humanoid", pike))
    assert fight.state.combatants["Gob"].weapons["pike"].reach
    assert not skipped


def test_a_property_that_is_ticked_and_named_is_listed_once():
    properties = {"crushingForce": True, "effects": named("Crushing Force", "")}
    properties |= {"variableDamage": True, "defenseMultiplierCap": 5, "oilEffect": ""}
    _, skipped = joined(actor("Gob", "Beast", limb("Tail", "5d6", damageProperties=properties)))
    assert "properties: Tail (crushing); Tail (variableDamage)\n" in skipped


def test_what_ammunition_and_armour_do_besides_is_listed():
    bow = arm("Yew Bow", "3d6", "archery", "ranged", usingAmmo=True)
    barbs = item("Barbs", isAmmo=True, damageProperties={"effects": named("Snag")})
    helm = item("Pot", "armor", equipped=True, headStopping=9, effects=named("Muffled"))
    _, skipped = joined(actor("Gob", "Humanoid", bow, barbs, helm))
    assert "Barbs (Snag)" in skipped
    assert "Pot (Muffled)" in skipped


@pytest.mark.parametrize(
    ("trait", "plain", "special", "listed"),
    [
        ("regeneration", 0, 3, "regeneration"),
        ("resistantNonMeteorite", False, True, "resists=non-meteorite"),
        ("statusEffectImmunities", [], ["fire", "daze"], "immune=burning,daze"),
        ("critWounds", [], [{"id": "a"}], "critWounds"),
        ("immunities", "None", "Frost", "immunities (Frost)"),
        (
            "damageTypeModification",
            {"ice": {"flat": 0, "multiplication": 1}},
            {"ice": {"flat": 0, "multiplication": 0}},
            "immune=ice",
        ),
    ],
)
def test_a_trait_is_listed_only_when_it_is_set(trait, plain, special, listed):
    assert not joined(actor("Gob", "Humanoid", **{trait: plain}))[1]
    assert listed in joined(actor("Gob", "Humanoid", **{trait: special}))[1]


def test_spit_marked_as_melee_is_shot():
    fight, _ = joined(actor("Gob", "Beast", limb("Gobbet", "2d6", range="9m")))
    spit = fight.state.combatants["Gob"].weapons["gobbet"]
    assert (spit.shots, spit.range, spit.skill) == (1, 9, "melee")
    assert fight.do(f"Gob: shoot Post {HIT} damage=5").harm[0].amount == 5


@pytest.mark.parametrize(
    "system",
    [
        {"range": "5m Cone"},
        {"range": "3m Radius"},
        {"range": "4-9m"},
        {"rollOnlyDmg": True},
        {"damageProperties": {"damageToAllLocations": True}},
        {"effects": named("All Targets")},
    ],
)
def test_what_is_no_single_rolled_blow_never_becomes_one(system):
    fight, skipped = joined(actor("Gob", "Beast", limb("Gust", "9d6", **system), limb("Nip", "1")))
    assert list(fight.state.combatants["Gob"].weapons) == ["nip"]
    assert "Special attacks and bombs: Gust" in skipped


def test_the_report_on_a_folder_starts_with_the_fight_and_names_loot_once(tmp_path):
    for number in range(40):
        loot = [item("Pelt", "component"), item(f"Bone {number}", "valuable")]
        sheet = actor(f"Gob-{number:02}", "Humanoid", *loot, resistantNonSilver=number < 7)
        (tmp_path / f"{number:02}.json").write_text(json.dumps(sheet))
    heading, traits, _rest, loot = load_roster(tmp_path, Encounter().rules).skipped
    assert "changes a fight" in heading
    assert traits.startswith("  Traits: resists=non-silver [Gob-00, Gob-01,")
    assert traits.endswith("Gob-05 +1]")
    assert (loot.count("Pelt"), loot.count("Bone")) == (1, 40)


@pytest.mark.parametrize("rules", ["standard", "witcher"])
def test_everyone_in_nested_folders_can_fight_at_once(tmp_path, rules):
    bow = arm("Hunter's Bow", "3d6", "archery", "ranged", usingAmmo=True, hands="both")
    quiver = item("Plain, Ammo", isAmmo=True, quantity="30", damage="")
    kinds = [
        ("Tit (Great) {}", "Beast", "attack", [limb("Beak", "1d6/2")]),
        ("O'Dun-{}", "Humanoid", "attack", [arm("Bill", "3d6", "Staff/Spear", equipped=False)]),
        ("Síle of {}", "Humanoid", "shoot", [bow, quiver]),
        ("Wisp, No. {}", "Specter", "punch", [item("Ability: Glow", "note")]),
    ]
    verbs = {}
    for number in range(150):
        name, category, verb, items = kinds[number % len(kinds)]
        name = name.format(number)
        folder = tmp_path / category / f"shelf-{number % 3}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "_Folder.json").write_text(json.dumps({"type": "Actor", "name": category}))
        (folder / f"{number}.json").write_text(json.dumps(actor(name, category, *items)))
        verbs[name] = verb
    fight = Encounter(rules, seed=1)
    assert set(enlist(fight, load_roster(tmp_path, fight.rules), then="add Post").names) == {*verbs}
    for name, verb in verbs.items():
        assert fight.do(f'"{name}": {verb} Post roll=9 vs=2').success
        fight.undo()
