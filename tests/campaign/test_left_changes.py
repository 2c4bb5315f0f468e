"""What the GM leaves in an old fight is set against what that fight does next."""

import os
import random
from contextlib import suppress

import pytest

from encounter import Refused
from tests.campaign.test_circles import DEEDS, sheets

WOUND = "effect Ann simple-leg-wound"
TREAT = "Doc: treat Ann mod=+30 roll=5 force"


@pytest.fixture
def gm(gm):
    gm.campaign.set_rules("witcher")
    gm.on_party("add Ann hp=100 pools=luck:5", "add Doc hp=90 skills=firstaid:10")
    return gm


def undo_and_leave(gm, *lines):
    gm.play("Ford", "start", rules="witcher")
    for line in (*lines, "end"):
        gm.shell("Ford", line)
        gm.campaign.update()
    gm.on_party("give Doc spear", "damage Ann 1")
    gm.shell("Ford", f"undo {len(lines) + 1}")
    for title in gm.pending:
        gm.settle(title, carry=False)


@pytest.mark.parametrize(
    ("then", "offered", "hp"),
    [
        (["damage Ann 10", "damage Ann 5", "end"], "", 84),
        (["redo 3"], "", 84),
        (["damage Ann 7"], "", 84),
        (["damage Ann 7", "damage Ann 12"], "Ford has changed: Ann \N{MINUS SIGN}4 hp.", 80),
        (["damage Ann 19", "undo"], "Ford has changed: Ann +15 hp.", 99),
        (["redo"], "", 84),
        (["redo 3", "amend 5 4"], "Ford has changed: Ann +6 hp.", 90),
        (["damage Ann 15", "end", "amend 5 --drop"], "Ford has changed: Ann +15 hp.", 99),
        (["damage Ann 10", "damage Ann 7", "amend 5 4"], "Ford has changed: Ann +4 hp.", 88),
    ],
)
def test_only_harm_beyond_what_the_party_has_had_is_offered(gm, then, offered, hp):
    undo_and_leave(gm, "damage Ann 10", "damage Ann 5")
    for line in then:
        gm.shell("Ford", line)
        assert gm.heroes["Ann"].hp == 84
    assert gm.pending.get("Ford", "") == offered
    assert sheets(gm)["Ann"][0] == hp


def test_what_is_left_still_counts_after_something_else_is_carried(gm):
    undo_and_leave(gm, "damage Ann 10")
    gm.shell("Ford", "damage Ann 4", "give Ann axe")
    gm.settle("Ford")
    gm.restart()
    gm.shell("Ford", "damage Ann 8")
    assert sheets(gm)["Ann"][:3] == (87, "alive", ["axe"])


def test_catching_up_with_the_party_keeps_what_was_left(gm):
    undo_and_leave(gm, "damage Ann 10", WOUND)
    ann = gm.play("Ford")["Ann"]
    assert (ann.hp, ann.effects) == (99, {})
    gm.shell("Ford", "damage Ann 10", WOUND, "end")
    assert not gm.pending and sheets(gm)["Ann"] == (89, "alive", [], ["simple-leg-wound"])


def test_an_earlier_wound_is_corrected_away_after_another_was_left_and_typed_again(gm):
    gm.play("Ford", "start", WOUND, WOUND, "end", rules="witcher")
    gm.on_party("Doc: treat Ann simple-leg-wound mod=+30 roll=5")
    gm.shell("Ford", "undo 2")
    gm.settle("Ford", carry=False)
    for line in (WOUND, "end"):
        gm.shell("Ford", line)
        assert not gm.pending
    gm.shell("Ford", "amend 5 --drop")
    assert sheets(gm)["Ann"][3] == ["simple-leg-wound"]


@pytest.mark.parametrize("then", ["undo", TREAT])
def test_a_wound_that_was_left_in_the_fight_never_reaches_the_party(gm, then):
    undo_and_leave(gm, "damage Ann 10")
    gm.shell("Ford", WOUND)
    gm.settle("Ford", carry=False)
    gm.shell("Ford", then)
    assert then == TREAT or not gm.pending
    assert sheets(gm)["Ann"][3] == []


def test_a_wound_that_is_typed_again_is_the_one_that_the_party_has(gm):
    undo_and_leave(gm, WOUND, TREAT)
    for line in (WOUND, TREAT):
        gm.shell("Ford", line)
        assert len(sheets(gm)["Ann"][3]) == 1
    gm.shell("Ford", "cure Ann simple-leg-wound-stabilised")
    assert sheets(gm)["Ann"][3] == []


@pytest.mark.parametrize(
    "lines",
    [
        [WOUND, TREAT],
        [WOUND, TREAT, TREAT, "damage Ann 8"],
        ["damage Ann 10", "heal Ann 3", "give Ann axe"],
    ],
)
@pytest.mark.parametrize("is_redone", [True, False])
def test_a_step_that_overshoots_on_the_way_back_does_no_harm(gm, lines, is_redone):
    undo_and_leave(gm, *lines)
    before = sheets(gm)
    for line in (*lines, "end"):
        gm.shell("Ford", "redo 1" if is_redone else line)
        gm.campaign.update()
    assert not gm.pending and sheets(gm) == before


@pytest.mark.parametrize("lines", [[WOUND, TREAT], [WOUND, TREAT, WOUND], [WOUND, WOUND, TREAT]])
def test_wounds_that_are_typed_again_ask_nothing_and_keep_their_later_treatment(gm, lines):
    lines = [it.replace("Ann mod", "Ann simple-leg-wound mod") for it in lines]
    undo_and_leave(gm, *lines)
    gm.on_party("Doc: treat Ann simple-leg-wound-stabilised mod=+30 roll=5")
    before = sheets(gm)
    for line in (*lines, "end"):
        gm.shell("Ford", line)
        assert not gm.pending and sheets(gm) == before
    gm.shell("Ford", "amend 5 --drop --skip")
    assert sheets(gm)["Ann"][3] == ["simple-leg-wound"] * (lines.count(WOUND) - 1)


def test_a_hero_whose_joining_is_undone_left_and_typed_again_is_as_they_were(gm):
    lines = ["add Bor side=party hp=40 weapons=spear", "damage Bor 4"]
    undo_and_leave(gm, *lines)
    gm.shell("Ford", *lines, "damage Bor 3")
    assert sheets(gm)["Bor"] == (33, "alive", ["spear"], [])


@pytest.mark.parametrize("seed", range(int(os.environ.get("ENCOUNTER_EXAMPLES", 8))))
def test_leaving_an_undo_and_typing_the_same_steps_changes_nothing(gm, seed):
    rng, lines, deeds = random.Random(seed), [], (*DEEDS, WOUND, TREAT)
    gm.prepare("Trial", "start", rules="witcher")
    with gm.open("Trial") as stored:
        trial = stored.copy(seed=1)
    for _deed in range(rng.randint(2, 7)):
        with suppress(Refused):
            line = rng.choice(deeds).format(who="Ann", points=rng.randint(1, 9))
            trial.do(line)
            lines.append(line)
    (gm.root / "Trial.msgpack").unlink()
    undo_and_leave(gm, *lines)
    gm.on_party("damage Ann 30")  # so that no healing that is carried on the way is capped
    with suppress(Refused):
        gm.on_party(rng.choice((TREAT, "rest Ann days=1", "note Later")))
    before, is_redone = sheets(gm), rng.random() < 0.3
    carries = rng.random() < 0.5
    for line in (*lines, "end"):
        gm.shell("Ford", "redo 1" if is_redone else line)
        if rng.random() < 0.7 and gm.pending and rng.random() < 0.4:
            gm.settle("Ford", carry=carries)
    assert sheets(gm) == before
