"""Wounds go with the party from fight to fight, and heal between them."""

import os
import random

import pytest

from tests.campaign.gm import Gm

CRITICAL = "Thug: punch Ann mod=+7 roll=5 vs=5 wound=1,2 damage=1 save=1"


@pytest.mark.parametrize("party_rules", ["witcher", "standard"])
def test_a_wound_is_treated_and_healed_across_fights(tmp_path, party_rules):
    gm = Gm(tmp_path)
    if party_rules == "witcher":
        gm.campaign.set_rules("witcher")
    gm.on_party("add Ann", "add Doc skills=firstaid:10")
    gm.play("One", CRITICAL, "end", rules="witcher")
    assert [*gm.heroes["Ann"].effects] == ["simple-leg-wound"]
    gm.on_party(*["Doc: treat Ann mod=+30"] * 2, "rest Ann days=1")
    ann = gm.play("Two", "rest Ann days=1", "end", rules="witcher")["Ann"]
    assert ann.effects["simple-leg-wound-treated"].days_rested == 2
    assert not gm.play("Three", "rest Ann days=1", rules="witcher")["Ann"].effects  # 8 less body 5


def test_cover_stays_in_its_fight(tmp_path):
    gm = Gm(tmp_path)
    gm.on_party("add Ann")
    gm.play("One", "effect Ann cover", "effect Ann bleeding", "end")
    assert [*gm.heroes["Ann"].effects] == ["bleeding"]


def treated_after_its_fight(tmp_path, treatments, change):
    gm = Gm(tmp_path)
    gm.campaign.set_rules("witcher")
    gm.on_party("add Ann", "add Doc skills=firstaid:10")
    gm.play("One", CRITICAL, rules="witcher")
    with gm.open("One") as fight:
        step = fight.state.step
    gm.shell("One", "end")
    gm.play("Two", *treatments, "end", rules="witcher")
    gm.shell("One", f"amend {step} {change}")
    return gm


TREAT = "Doc: treat Ann mod=+30"


@pytest.mark.parametrize(("times", "stage"), [(1, "stabilised"), (2, "treated")])
@pytest.mark.parametrize(("change", "left"), [("mod=+1", []), ("wound=2,2", ["simple-arm-wound"])])
def test_an_amended_wound_goes_at_the_stage_it_has_reached(tmp_path, times, stage, change, left):
    gm = treated_after_its_fight(tmp_path, [TREAT] * times, change)
    assert f"loses: simple leg wound {stage}" in gm.pending["One"].replace("-", " ")
    gm.settle("One")
    assert ([*gm.heroes["Ann"].effects], gm.pending) == (left, {})


def test_a_change_to_what_is_gone_is_said_not_to_be_carried(tmp_path):
    gm = treated_after_its_fight(tmp_path, [TREAT, TREAT, "rest Ann days=9"], "mod=+1")
    assert gm.pending["One"].endswith("its change can't be carried: simple leg wound.")
    assert "loses" not in gm.pending["One"]


def test_an_older_wound_of_the_same_kind_stays(tmp_path):
    gm = Gm(tmp_path)
    gm.campaign.set_rules("witcher")
    gm.on_party("add Ann", "effect Ann simple-leg-wound-stabilised")
    gm.play("One", "effect Ann simple-leg-wound", "end", rules="witcher")
    gm.play("Two", "cure Ann simple-leg-wound", "end", rules="witcher")
    gm.shell("One", "undo", "undo", "undo")
    gm.settle("One")
    assert [*gm.heroes["Ann"].effects] == ["simple-leg-wound-stabilised"]


LEG = "simple-leg-wound"
HURT, STABILISED, TREATED = f"effect Ann {LEG}", f"{LEG}-stabilised", f"{LEG}-treated"


def treat(stage):
    return f"Doc: treat Ann {stage} mod=+30"


def corrected(tmp_path, first, later, correction, where="fight"):
    """Ann's wounds, once the fight that played `first` is corrected after `later`."""
    gm = Gm(tmp_path)
    gm.campaign.set_rules("witcher")
    gm.on_party("add Ann", "add Doc skills=firstaid:10")
    gm.play("One", *first, "end", rules="witcher")
    if where == "party":
        gm.on_party(*later)
    else:
        gm.play("Two", *later, "end", rules="witcher")
    gm.shell("One", correction)
    if gm.pending:
        gm.settle("One")
    assert not gm.pending
    return sorted(it.rstrip("-2") for it in gm.heroes["Ann"].effects)


@pytest.mark.parametrize("where", ["fight", "party"])
@pytest.mark.parametrize(
    ("later", "left"),
    [
        ([treat(LEG), HURT], [LEG]),
        ([HURT, treat(f"{LEG}-2")], [STABILISED]),
        ([HURT, treat(LEG)], [LEG]),
        ([HURT, treat(f"{LEG}-2"), treat(LEG), treat(f"{STABILISED}-2")], [STABILISED]),
        ([HURT, treat(f"{LEG}-2"), treat(LEG), treat(STABILISED)], [TREATED]),
        ([treat(LEG), treat(STABILISED), "rest Ann days=9", HURT], [LEG]),
    ],
)
def test_of_two_wounds_of_one_kind_the_corrected_one_goes(tmp_path, later, left, where):
    assert corrected(tmp_path, [HURT], later, "amend 4 --drop", where) == left


def test_a_wound_that_a_correction_adds_is_a_second_wound(tmp_path):
    assert corrected(tmp_path, ["damage Ann 1"], [HURT], f"amend 4 {HURT}") == [LEG, LEG]


@pytest.mark.parametrize(
    ("mod", "change", "later", "left"),
    [
        ("-30", "+30", [HURT], [LEG, STABILISED]),
        ("-30", "+30", [treat(LEG), treat(STABILISED), HURT], [LEG, TREATED]),
        ("+30", "-30", [HURT], [LEG, LEG]),
    ],
)
def test_a_corrected_treatment_reaches_its_own_wound(tmp_path, mod, change, later, left):
    first = [HURT, f"Doc: treat Ann mod={mod} roll=5"]
    assert corrected(tmp_path, first, later, f"amend 5 mod={change}") == left


@pytest.mark.parametrize("seed", range(int(os.environ.get("ENCOUNTER_EXAMPLES", 4))))
def test_the_other_wounds_keep_their_stages_when_one_is_corrected_away(tmp_path, seed):
    """Each fight ends with a blow. The model follows each wound's name, as a GM would."""
    rng, gm = random.Random(seed), Gm(tmp_path)
    gm.campaign.set_rules("witcher")
    gm.on_party("add Ann", "add Doc skills=firstaid:10")
    names, stages, blows = {}, {}, {}

    def play(title, wound):
        before = {*gm.shell(title)["Ann"].effects}
        after = gm.shell(title, treat(names[wound]) if wound in names else HURT)["Ann"].effects
        [names[wound]], stages[wound] = after.keys() - before, stages.get(wound, -1) + 1
        if rng.random() < 0.3:
            gm.campaign.update()

    for title in ("One", "Two", "Three", "Four"):
        gm.play(title, rules="witcher")
        for _move in range(rng.randint(0, 4)):
            play(title, rng.choice([len(names), *(it for it in names if stages[it] < 2)]))
        play(title, title)
        with gm.open(title) as fight:
            blows[title] = fight.state.step
        gm.shell(title, "end")
    for title in rng.sample([*blows], 3):
        gm.shell(title, f"amend {blows[title]} --drop")
        if gm.pending:
            gm.settle(title)
        del names[title]
        assert sorted(gm.heroes["Ann"].effects) == sorted(names.values())


@pytest.mark.parametrize(
    ("later", "step", "left"),
    [
        ([treat(f"{LEG}-2")], 4, [STABILISED]),
        ([treat(f"{LEG}-2")], 5, [LEG]),
        ([treat(LEG)], 4, [LEG]),
        ([treat(LEG)], 5, [STABILISED]),
    ],
)
@pytest.mark.parametrize("change", ["--drop", "damage Ann 1"])
def test_of_two_wounds_in_one_fight_the_corrected_one_goes(tmp_path, later, step, left, change):
    assert corrected(tmp_path, [HURT, HURT], later, f"amend {step} {change}") == left


@pytest.mark.parametrize(
    "correction", ["amend 3 hp=9", "amend 0 --insert note Rain", "amend 3 --insert add Rat"]
)
def test_an_amend_that_leaves_a_wound_alone_keeps_its_treatment(tmp_path, correction):
    assert corrected(tmp_path, [HURT, HURT], [treat(LEG)], correction) == [LEG, STABILISED]


@pytest.mark.parametrize(
    ("mod", "change", "left"), [("+30", "-30", STABILISED), ("-30", "+30", TREATED)]
)
def test_a_later_treatment_still_counts_after_an_earlier_is_corrected(tmp_path, mod, change, left):
    first = [HURT, f"Doc: treat Ann mod={mod} roll=5"]
    assert corrected(tmp_path, first, [TREAT], f"amend 5 mod={change}") == [left]


@pytest.mark.parametrize(
    ("later", "left"), [([TREAT], [STABILISED]), ([TREAT, TREAT, "rest Ann days=9"], [])]
)
def test_undoing_a_correction_brings_a_wound_back_as_it_had_become(tmp_path, later, left):
    assert corrected(tmp_path, [HURT], later, "amend 4 --drop") == []
    gm = Gm(tmp_path)
    gm.shell("One", "undo")
    if gm.pending:
        gm.settle("One")
    assert [*gm.heroes["Ann"].effects] == left


@pytest.mark.parametrize("later", [[f"cure Ann {LEG}"], [treat(LEG)]])
def test_correcting_away_the_first_of_two_wounds_leaves_the_second(tmp_path, later):
    assert corrected(tmp_path, [HURT, HURT], later, "amend 4 --drop") == [LEG]


def test_a_wound_that_is_undone_and_typed_again_keeps_its_treatment(tmp_path):
    assert corrected(tmp_path, [HURT], [TREAT], "note Rain") == [STABILISED]
    gm = Gm(tmp_path)
    gm.shell("One", "undo 4", HURT, "damage Ann 1", "end")
    assert gm.pending == {"One": "One has changed: Ann −1 hp."}
    gm.settle("One")
    assert [*gm.heroes["Ann"].effects] == [STABILISED]
    gm.shell("One", "amend 4 --drop")
    assert gm.pending == {"One": "One has changed: Ann loses: simple leg wound stabilised."}


@pytest.mark.parametrize(
    ("treated", "dropped", "left"),
    [
        (f"{LEG}-2", 4, [STABILISED]),
        (LEG, 4, [LEG]),
        (LEG, 5, [STABILISED]),
        (f"{LEG}-2", 5, [LEG]),
    ],
)
def test_a_treatment_stays_with_its_wound_when_another_is_dropped(tmp_path, treated, dropped, left):
    first = [HURT, HURT, treat(treated)]
    assert corrected(tmp_path, first, ["damage Ann 1"], f"amend {dropped} --drop --skip") == left
