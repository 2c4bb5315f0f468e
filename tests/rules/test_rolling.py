"""Dice: typed, asked for, or rolled from the seed."""

from collections import Counter

import pytest

from encounter import Encounter, Refused
from encounter.model.dice import dice
from encounter.rules.engine.rolling import Luck, Roller
from tests.rules.tabletop import CAST, HIT, MISS, Fight, check

SCRIPT = [*CAST, "set Thug hp=999 sta=999", *["Hero: punch Thug"] * 20]


def rolled(fight):
    return [event.rolls for event in fight.events() if event.rolls]


def test_the_same_script_and_seed_give_the_same_dice():
    first, again, other = (rolled(Fight(seed=seed).given(*SCRIPT)) for seed in (7, 7, 8))
    assert first == again != other


def test_separate_commands_roll_what_one_script_would_and_do_not_repeat(cli, log):
    cli("new", log, "--seed", 7)
    for line in SCRIPT:
        cli("do", log, line)
    with Encounter.open(log) as fight:
        assert rolled(fight) == rolled(Fight(seed=7).given(*SCRIPT))
        assert len(set(rolled(fight))) > 15


def test_undoing_never_repeats_a_sequence(fight):
    rolls = set()
    for _retry in range(10):
        rolls.add(fight.do("Hero: punch Thug").rolls)
        fight.undo()
    assert len(rolls) > 7


def test_typing_one_die_changes_no_other():
    plain, typed = (
        Fight(seed=3).given(*CAST).do(f"Hero: punch Thug mod=+50 {roll}").rolls
        for roll in ("", "roll=5")
    )
    assert plain[1:] == typed[1:] and len(plain) == 4


def many(notation, count=6000):
    roller, die = Fight().given("add One")["One"], dice(notation)
    return [Roller(Luck(1, record), ()).roll(roller, "roll", die).faces for record in range(count)]


def chi_square(outcomes, kinds):
    seen, expected = Counter(outcomes), len(outcomes) / kinds
    assert len(seen) == kinds
    return sum((count - expected) ** 2 / expected for count in seen.values())


# A fair die passes these bounds 999 times in 1,000.
@pytest.mark.parametrize(
    ("notation", "kinds", "bound"), [("d10", 10, 27.9), ("2d6", 36, 66.6), ("4dF", 81, 124.8)]
)
def test_every_combination_of_faces_is_as_likely(notation, kinds, bound):
    assert chi_square(many(notation), kinds) < bound


def test_one_roll_says_nothing_of_the_next():
    rolls = many("d6", 12_000)
    assert chi_square(list(zip(rolls[::2], rolls[1::2], strict=True)), 36) < 66.6


def test_an_exploding_die_goes_on_after_a_first_one_and_every_ten():
    rolls = many("d10!")
    assert all(len(faces) > 1 for faces in rolls if faces[0] in (1, 10))
    assert all(faces[-1] != 10 and set(faces[1:-1]) <= {10} for faces in rolls)
    assert chi_square([faces[1] for faces in rolls if len(faces) > 1], 10) < 27.9


@pytest.mark.parametrize(
    "typed",
    [
        *("roll=0", "roll=11", "roll=4,4", "roll=10,4,4", "roll=1,1,5", "roll=++0-"),
        *(f"{HIT} {die}" for die in ("damage=13", "damage=1", "damage=7,1", "damage=1,1,1")),
        *(f"{MISS} {die}" for die in ("damage=13", "location=11", "location=3,4", "save=0")),
        "defence=none vs=11",
    ],
)
def test_impossible_dice_are_refused_needed_or_not(fight, typed):
    assert fight.refusal(f"Hero: attack Thug {typed}") == "bad-dice"


def test_damage_is_typed_as_faces_or_as_their_sum(fight):
    for typed in ("3,4", "7"):
        assert fight.do(f"Hero: attack Thug {HIT} location=3 damage={typed}").harm[0].amount == 11


def test_a_roll_that_is_only_begun_is_rolled_on(fight):
    faces = check(fight.do("Hero: trip Thug roll=10"), "Hero").dice
    assert faces[0] == 10 and len(faces) > 1


def test_real_dice_are_asked_for_one_at_a_time(fight):
    fight.given("set Hero dice=table")
    line, asked = "Hero: attack Thug vs=2", []
    for answer in ("roll=10", ",3", " location=3", " damage=2,2"):
        with pytest.raises(Refused) as refused:
            fight.do(line)
        asked.append((refused.value.code, *refused.value.need[:2], refused.value.need.faces))
        line += f" {answer}" if answer.startswith("roll") else answer
    assert [need[2:] for need in asked] == [
        ("roll", ()),
        ("roll", (10,)),
        ("location", ()),
        ("damage", ()),
    ]
    assert {need[:2] for need in asked} == {("need-dice", "Hero")}
    assert fight.do(line).harm[0].amount == 8
