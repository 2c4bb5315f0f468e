"""Where an item's text and its data differ, it is played as written or else reported."""

import json
from random import Random

import pytest

from encounter import Encounter, Refused
from encounter.analysis.tactics import best_use
from encounter.rosters import give_items, read_roster
from encounter.views.status import conditions
from encounter.web.gm.actions import panel
from tests.players.outputs import everything_shown
from tests.rosters.test_foundry import actor, armour, weapon
from tests.rosters.test_foundry_items import item, on_use, status


def spell(name, *statuses, **system):
    usual = {"stamina": 2, "defenseOptions": ["dodge"], "damageProperties": {"effects": statuses}}
    return item(name, "spell", **usual | system)


def bomb(name, *statuses, damage="0", **system):
    usual = {"cost": 9, "isThrowable": True, "range": "3m Radius", "attackSkill": "athletics"}
    return weapon(name, damage, damageProperties={"effects": statuses}, **usual | system)


def fight_with(*items, **system):
    fight = Encounter("witcher", seed=1)
    sheet = json.dumps(actor(*items, kind="character", **system)).encode()
    fight.run([*read_roster(sheet, "gob.json", fight.rules).commands, "add Post hp=99"])
    return fight


def gob(fight):
    return fight.state.combatants["Gob"]


def post(fight):
    return fight.state.combatants["Post"]


def unplayed(fight):
    return gob(fight).notes.get("unplayed", "")


@pytest.fixture
def give(tmp_path):
    def run(fight, document):
        (tmp_path / "item.json").write_text(json.dumps(document))
        return " ".join(give_items(fight, tmp_path / "item.json", to="Gob").skipped)

    return run


def test_a_condition_lasts_for_the_spells_duration():
    fight = fight_with(spell("Rime", status("Freeze", "freeze", 100), duration="1d8 Rounds"))
    assert "Not used" not in fight.do("Gob: use rime Post roll=9 vs=2 duration=3").text
    assert post(fight).effects["frozen"].rounds == 3


def test_a_length_in_an_effects_name():
    fight = fight_with(bomb("Flash", status("Blind (4 Rounds)")))
    assert "Not used: duration" in fight.do("Gob: use flash Post roll=9 vs=2 duration=3").text
    assert (post(fight).effects["blinded"].rounds, unplayed(fight)) == (4, "")


def test_those_whom_a_lasting_blaze_lights_burn_on():
    blaze = {"causeDamages": True, "damage": "2d6", "duration": "3 Rounds"}
    fight = fight_with(spell("Blaze", status("Fire", "fire", 60), **blaze))
    assert gob(fight).powers["blaze"].rounds is None


def test_rounds_need_something_inflicted():
    with pytest.raises(Refused, match="leaves="):
        fight_with().do("teach Gob ward rounds=3")


@pytest.mark.parametrize(
    "text",
    [
        "For each point spent, foes have a 15% chance of being knocked down.",
        "It has a 15% chance of leaving them prone. That rises by 15% for each point spent.",
    ],
)
@pytest.mark.parametrize(("roll", "posture"), [(45, "prone"), (46, "standing")])
def test_a_chance_for_each_point(text, roll, posture):
    fight = fight_with(spell("Gust", staminaIsVar=True, effect=text))
    fight.do(f"Gob: use gust Post spend=3 roll=9 vs=2 chance={roll}")
    assert (post(fight).posture, unplayed(fight)) == (posture, "")


def test_only_the_dice_rise_and_they_meet_the_torso():
    text = "It does 1d4 per STA point and has a 40% chance to ignite. It deals damage to the torso."
    dice = {"staminaIsVar": True, "causeDamages": True, "damage": "1d4/STA", "effect": text}
    power = gob(fight_with(spell("Spark", status("Fire"), **dice))).powers["spark"]
    assert (power.per_point, power.chance_per_point) == (True, False)
    assert (power.inflicts, power.location) == ("burning:40", "torso")


def test_a_cost_that_buys_time_leaves_the_dice_alone():
    dice = {"staminaIsVar": True, "causeDamages": True, "damage": "2d6", "duration": "2 Rounds/STA"}
    fight = fight_with(spell("Snare", **dice))
    assert not gob(fight).powers["snare"].per_point
    assert "Snare (what is spent, 2 Rounds/STA)" in unplayed(fight)


def test_an_ability_tells_of_the_power_of_its_name():
    text = "They take 3d6 damage to the torso, and are at -2 unless they make a DC:14 check."
    fight = fight_with(bomb("Roar", damage="3d6"), item("Ability: Roar", "note", description=text))
    assert gob(fight).powers["roar"].location == "torso"
    assert unplayed(fight) == "Numbers only in the text: Roar (-2, DC:14)."


@pytest.mark.parametrize(
    ("name", "nature", "hp"),
    [
        ("Ember Pot", "immune=fire", 99),
        ("Ember Pot", "resists=non-silver", 89),
        ("Ember Pot", "resists=elemental", 94),
        ("Lightning Pot", "immune=fire", 89),
    ],
)
def test_what_is_elemental_and_sets_alight_is_fire(name, nature, hp):
    fight = fight_with(bomb(name, status("Fire", "fire", 100), damage="3d6", type="Elemental"))
    fight.do(f"set Post {nature}")
    fight.do(f"Gob: use {name.split()[0]} Post roll=9 vs=2 location=2 damage=10")
    assert post(fight).hp == hp


def test_a_known_power_keeps_its_numbers(give):
    fight = fight_with(bomb("Pot", status("Fire", "fire", 20), quantity=2))
    assert "already has" not in give(fight, bomb("Pot", status("Fire", "fire", 20)))
    assert "already has pot" in give(fight, bomb("Pot", status("Fire", "fire", 70)))
    pot = gob(fight).powers["pot"]
    assert (pot.inflicts, pot.charges) == ("burning:20", 4)


def test_what_is_played_isnt_left_to_the_gm():
    brave = on_use("skills.will.courage.activeEffectModifiers", "2", system={}, transfer=True)
    labels = [status("+2 Courage"), status("+1 Stealth")]
    coat = armour("Coat", effects=labels) | {"effects": [brave]}
    staff = weapon("Rod", effects=[status("Focus (3)")])
    assert unplayed(fight_with(coat, staff, focus1={"value": 3})) == "Effects: Coat (+1 Stealth)."
    assert "Rod (Focus (3))" in unplayed(fight_with(staff))


def test_a_weakness_comes_before_a_sense():
    notes = [
        item("Keen Nose", "note", description="It smells far."),
        item("Vulnerable Eye", "note"),
    ]
    expected = "Traits: Vulnerable Eye. Senses and other abilities: Keen Nose."
    assert unplayed(fight_with(*notes)) == expected


def test_a_potion_that_cant_be_played_is_listed_once_and_leaves_its_name(give):
    def potion(name):
        more = on_use("derivedStats.hp.totalModifiers", "8", name=name)
        return item(name, "alchemical", more, type="potion")

    fight = fight_with(potion("Ox"))
    for name in ("Elk", "Ox"):
        give(fight, potion(name))
    assert unplayed(fight) == "Effects: Ox (hp +8); Elk (hp +8)."
    fight.do("Gob: use ox")
    assert "ox" in gob(fight).effects


def test_a_harmless_spell_with_no_defence_needs_no_target():
    fight = fight_with(spell("Blink", defence="None", range="9m"))
    assert fight.do("Gob: use blink roll=5").targets == ("Gob",)


def test_tactics_leave_a_wards_sequel_alone():
    ward = {"range": "Self", "createsShield": True, "shield": "4"}
    fight = fight_with(spell("Ward", status("Bleed", "bleed"), **ward))
    sequel = [gob(fight).powers["ward-effect"]]
    assert not best_use(fight.state, fight.rules, gob(fight), Random(1), sequel, for_action=False)


def test_the_dead_come_under_no_effect_in_the_story():
    fight = fight_with(bomb("Pot", status("Fire", "fire", 100), damage="3d6"))
    fight.do("set Post hp=1")
    text = fight.do("Gob: use pot Post roll=9 vs=2 location=2 damage=10 save=10").text
    assert "Post dies." in text
    assert "burning" not in text


def test_two_ticks_are_resisted_in_one_sentence():
    fight = fight_with()
    fight.run(
        ["set Post resists=bleeding,poisoned", "effect Post bleeding", "effect Post poisoned"]
    )
    told = [fight.do(line).text for line in ("start", "next")]
    assert " ".join(told).count("Post resists it.") == 1


def test_a_save_that_hardens_with_the_cost_is_read_from_the_text():
    text = "They need a Stun save at -2. For every 3 points more, the stun save is harder by 1."
    daze = spell("Daze", {"statusEffect": "stun"}, staminaIsVar=True, effect=text)
    fight = fight_with(daze)
    power = gob(fight).powers["daze"]
    assert (power.stun, power.stun_step, unplayed(fight)) == (-2, 3, "")


def test_damage_by_the_margin_keeps_its_cap():
    switches = {"defenseDifferenceMultiplier": True, "defenseMultiplierCap": 8}
    hail = spell("Hail", causeDamages=True, damage="1d6", damageProperties=switches)
    fight = fight_with(hail)
    assert (gob(fight).powers["hail"].per_margin, unplayed(fight)) == (8, "")


@pytest.mark.parametrize(("times", "harm"), [(3, 24), (0.25, 2), (1.5, 12), (0, 0)])
def test_a_multiplier_is_played_as_it_is_and_outranks_the_free_text(times, harm):
    table = {"fire": {"multiplication": times}}
    fight = fight_with(damageTypeModification=table, susceptibilities="Fire")
    before = gob(fight).hp
    fight.do("damage Gob 8 deals=fire")
    assert (before - gob(fight).hp, unplayed(fight)) == (harm, "")


def test_a_potion_keeps_its_toxicity_even_if_the_rest_is_only_words():
    brew = item("Brew", "alchemical", type="potion", toxicity="75%", time="4 Rounds", quantity=2)
    fight = fight_with(brew)
    assert "Brew (only in words)" in unplayed(fight)
    fight.do("Gob: use brew")
    assert (gob(fight).toxicity, gob(fight).effects["brew"].rounds) == (75, 4)
    fight.do("Gob: use brew")
    assert "poisoned" in gob(fight).effects


@pytest.mark.parametrize(
    ("field", "words", "is_told"),
    [
        ("duration", "Active (2 STA)", True),
        ("duration", "Endurance Roll Ends", True),
        ("duration", "3 Rounds", False),
        ("duration", "1 Hour", False),
        ("range", "2m/STA", True),
    ],
)
def test_an_upkeep_a_duration_or_a_range_that_is_not_played_is_reported(field, words, is_told):
    mist = spell("Mist", {"statusEffect": "poison", "percentage": 50}, **{field: words})
    assert (words in unplayed(fight_with(mist))) == is_told


@pytest.mark.parametrize(
    ("text", "holds"),
    [("They reel until they pass a stun save at -2.", True), ("Roll a stun save at -2.", False)],
)
def test_a_stun_holds_if_its_text_says_until(text, holds):
    daze = gob(fight_with(spell("Daze", {"name": "Stun"}, effect=text))).powers["daze"]
    assert (daze.stun, daze.stun_holds) == (-2, holds)


def tonic(text):
    healing = {"effects": [{"name": "Healing", "statusEffect": "healing"}]}
    return item("Tonic", "alchemical", type="potion", effect=text, consumeProperties=healing)


@pytest.mark.parametrize(
    "proviso", ["If you ran, you do not regenerate", "You get 3 HP for each foe in sight"]
)
def test_a_condition_on_an_effect_is_named(proviso):
    fight = fight_with(tonic(f"It mends you. {proviso}. If shaken, it foams."))
    assert gob(fight).powers["tonic"].leaves == "heal=3"
    assert f"Tonic (played without this condition: {proviso.lower()})" in unplayed(fight)
    assert "foams" not in unplayed(fight)


def test_a_number_that_the_text_contradicts_isnt_played():
    fight = fight_with(tonic("You get 1 HP for each foe in sight."))
    assert "heal" not in gob(fight).powers["tonic"].leaves
    assert "Tonic (only in words)" in unplayed(fight)
    pot = bomb("Pot", {"name": "Fire", "percentage": 9}, damage="1d6", description="Fire (40%)")
    assert gob(fight_with(pot)).powers["pot"].inflicts == "burning:40"


def test_an_ability_about_toxicity_is_filed_as_changing_a_fight():
    gut = item("Lead Gut", "note", description="They bear a tenth more toxicity.")
    assert "Abilities told in words: Lead Gut" in unplayed(fight_with(gut))


def with_blast_bolts(**system):
    launcher = weapon("Arbalest", "2d6", cost=9, usingAmmo=True, attackSkill="crossbow", **system)
    label = {"name": "3d6 to all targets in 1m"}
    bolts = weapon("Boom Bolt", "", isAmmo=True, quantity=2, damageProperties={"effects": [label]})
    return fight_with(launcher, bolts, bomb("Pot", damage="3d6"))


def test_cover_stops_blast_ammunition_but_no_bomb():
    fight = with_blast_bolts()
    fight.do("effect Post wall cover=10")
    dice = "mod=+20 roll=5 vs=5 location=3 damage=4,4,4"
    assert fight.do(f"Gob: use boom-bolt Post {dice}").harm[0].amount == 12 - 10
    assert fight.do(f"Gob: use pot Post {dice}").harm[0].amount == 12
    assert gob(fight).powers["boom-bolt"].area == "circle:1"
    assert "Boom Bolt (played as a power, with no weapon in hand" in unplayed(fight)


def test_what_is_thrown_shot_or_applied_has_a_range():
    shots = with_blast_bolts(range="30m")
    throw = gob(shots).body * 2 * 2  # the extreme band ends at twice the weapon's range
    assert [gob(shots).powers[it].range for it in ("boom-bolt", "pot")] == [30 * 2, throw]
    assert gob(with_blast_bolts()).powers["boom-bolt"].range == 100 * 2
    flask = item("Flask", "alchemical", effect="Throw it up to BODYx2m.")
    powers = gob(fight_with(flask, item("Salve", "alchemical"), tonic(""))).powers
    assert [powers[it].range for it in ("flask", "salve", "tonic")] == [throw, 3, None]


def test_a_potion_that_clears_toxicity_ends_every_toxic_effect():
    fight = fight_with(item("Purge", "alchemical", type="potion", effect="It clears toxicity."))
    fight.run([f"effect Gob {it}" for it in ("a toxicity=60", "b toxicity=60", "bleeding")])
    assert "toxicity 120" in conditions(gob(fight))
    fight.do("Gob: use purge")
    assert conditions(gob(fight)) == ["bleeding"]


def test_a_power_that_is_only_words_reminds_the_gm_alone():
    fight = fight_with(item("Moth's Brew", "alchemical", type="potion", effect="You see in fog."))
    assert "help='You see in fog.'" in str(panel(fight.state, fight.rules, "Gob", (), ()))
    assert "For the GM: You see in fog." in fight.do("Gob: use moth's-brew").text
    assert "fog" not in str(everything_shown(fight))


def test_a_weakness_that_is_played_says_so():
    note = item("Vulnerability: Fire", "note", description="It dreads a torch.")
    told = unplayed(fight_with(note, susceptibilities="Fire"))
    assert told == "Traits: Vulnerability: Fire (its double damage is played)."


@pytest.mark.parametrize(
    ("text", "is_aimable"),
    [
        ("A dart of ice.", True),
        ("It does its damage to the torso.", False),
        ("It does its damage to the torso. At point blank it can be aimed.", True),
    ],
)
def test_a_spell_can_be_aimed_unless_its_text_fixes_the_location(text, is_aimable):
    dart = spell("Dart", causeDamages=True, damage="2d6", effect=text)
    assert gob(fight_with(dart)).powers["dart"].aimable == is_aimable


def test_a_potion_that_neutralises_poison_cures_it():
    fight = fight_with(item("Purge", "alchemical", type="potion", effect="It neutralizes poisons."))
    fight.run(["effect Gob poisoned", "Gob: use purge"])
    assert not gob(fight).effects.get("poisoned")
