import pickle

import pytest

from encounter import Encounter
from encounter.model.draft import apply
from encounter.model.facts import Change, Inconsistent, facts_of


@pytest.fixture
def fight():
    fight = Encounter(seed=1)
    fight.run("add Hero weapons=sword\nadd Thug\nadd Cook\nHero: grapple Thug roll=9 vs=2")
    return fight


def test_states_and_events_are_immutable_all_the_way_down(fight):
    hero, event = fight.state.combatants["Hero"], next(fight.events())
    for record, field in [
        (fight.state, "round"),
        (hero, "hp"),
        (hero.weapons["sword"], "hand"),
        (event, "step"),
    ]:
        with pytest.raises(AttributeError):
            setattr(record, field, 9)
    for table in (fight.state.combatants, hero.armour, hero.weapons, hero.skills):
        with pytest.raises(TypeError):
            table["new"] = 1
        with pytest.raises(TypeError):
            table.clear()


def test_changing_a_dict_changes_nothing_else(fight):
    event = fight.do("Thug: punch Hero roll=2 vs=9")
    event.to_dict()["checks"][0]["modifiers"][0]["value"] = 99
    fight.state.to_dict()["combatants"]["Hero"]["armour"]["head"] = 99
    assert event.to_dict()["checks"][0]["modifiers"][0]["value"] == -2
    assert fight.state.combatants["Hero"].armour["head"] == 0


def test_what_did_not_change_is_shared(fight):
    before = fight.state
    fight.do("damage Hero 1")
    assert fight.state.combatants["Cook"] is before.combatants["Cook"]
    assert (before.combatants["Hero"].hp, fight.state.combatants["Hero"].hp) == (25, 24)


def test_states_events_and_rules_pickle(fight):
    for value in (fight.state, [*fight.events()], fight.rules):
        assert pickle.loads(pickle.dumps(value)) == value


def test_a_relation_is_one_fact(fight):
    about_both = [
        (path, value) for path, value in facts_of(fight.state) if {"Hero", "Thug"} <= {*path, value}
    ]
    assert sorted(about_both) == [
        (("combatants", "Thug", "held_by"), "Hero"),
        (("contacts", "Hero", "Thug"), True),
    ]
    assert fight.state.combatants["Hero"].holding == "Thug"


def test_undoing_a_removal_keeps_the_order_of_adding(fight):
    fight.do("remove Hero")
    fight.undo()
    assert list(fight.state.combatants) == ["Hero", "Thug", "Cook"]


@pytest.mark.parametrize(
    "change",
    [
        Change(("combatants", "Hero", "hp"), 24, 20),
        Change(("combatants", "Hero", "hp"), 25, "many"),
        Change(("combatants", "Cook", "wits"), "clear", "stunned", "faint"),
        Change(("combatants", "Cook", "wits"), "clear", "stunned"),
        Change(("combatants", "Nobody", "hp"), None, 5),
        Change(("turn",), None, "Nobody"),
    ],
)
def test_a_change_that_does_not_fit_is_rejected(fight, change):
    with pytest.raises(Inconsistent):
        apply(fight.state, [change])


def test_a_path_never_becomes_an_attribute(fight):
    after = apply(fight.state, [Change(("combatants", "Hero", "__class__"), None, "x")])
    assert after.combatants == fight.state.combatants
