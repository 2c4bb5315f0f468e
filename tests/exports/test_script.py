"""An exported script gives the same fight again."""

import io

import pytest

from encounter import Encounter
from encounter.exports import script
from encounter.fight.script_rules import rules_of
from encounter.rulebook.loading import BUNDLED
from encounter.views.players import Players
from tests.playing import random_fight


def exported(fight, players=None):
    out = io.StringIO()
    script.write(fight, out, players)
    return out.getvalue()


def assert_plays_again(fight):
    text = exported(fight)
    again = Encounter(rules_of(text).data, seed=987)
    assert again.rules == fight.rules
    again.run(text)
    steps = range(fight.state.step + 1)
    assert again.state.step == fight.state.step
    assert [again.at(step) for step in steps] == [fight.at(step) for step in steps]
    assert all(roll.typed for event in again.events() for roll in event.rolls)


@pytest.mark.parametrize("rules", BUNDLED)
@pytest.mark.parametrize("seed", range(4))
def test_every_step_is_the_same_on_another_seed(rules, seed):
    assert_plays_again(random_fight(rules, seed, 150, undos=0.1))


@pytest.mark.parametrize("base", BUNDLED)
def test_house_rules_travel_in_the_script(base, tmp_path):
    house = tmp_path / "mine.toml"
    house.write_text(
        f'extends = "{base}"\n[check]\ndice = "3d6"\n[weapons.sword]\ndamage = "4d4"\n'
    )
    assert_plays_again(random_fight(house, 5, 120))


def test_awkward_names_declared_dice_and_latecomers():
    names = ['"Old ""Tom"" #1"', "all", "undo", "St.John", '"a=b, c: d"', "7", "Ёж"]
    for rules in BUNDLED:
        fight = Encounter(rules, seed=2)
        fight.run([*(f"add {name} hp=99 sta=99" for name in names), "start", "add Late count=2"])
        for actor, target in zip(names, [*names[1:], "Late1"], strict=True):
            quoted = [name if '"' in name else f'"{name}"' for name in (actor, target)]
            fight.do("{}: punch {} force roll=2".format(*quoted))
        fight.do("resolve" if rules == "simultaneous" else "next")
        assert_plays_again(fight)


def test_the_players_copy_is_all_comments():
    text = exported(random_fight(steps=30), Players())
    assert "joins the fight" in text
    assert Encounter().run(text) == []
