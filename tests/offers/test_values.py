"""What is legal now, as completions and buttons are told it."""

import pytest

from encounter import Encounter
from encounter.commands import VERBS
from encounter.offers.legality import can_be_finished
from encounter.offers.values import begin, values_for
from tests.legal_moves import legal_moves


@pytest.fixture
def fight():
    fight = Encounter(seed=1)
    fight.run(["add Hero", "add Thug", "add Osip", "Hero: grapple Thug roll=9 vs=2"])
    return fight


def test_a_hold_opens_and_closes_moves(fight):
    def moves(actor):
        return {str(move.command) for move in legal_moves(fight.state, fight.rules, actor)}

    assert {"Hero: pin Thug", "Hero: release Thug", "Hero: ignore all"} <= moves("Hero")
    assert not {"Hero: pin Osip", "Hero: grapple Osip", "Hero: escape Thug"} & moves("Hero")
    assert "Thug: escape Hero" in moves("Thug")
    assert "Thug: move" not in moves("Thug")


@pytest.mark.parametrize(
    ("verb", "actor", "is_open"),
    [
        *((verb, None, True) for verb in ("add", "damage", "set", "give", "effect", "start")),
        *((verb, None, False) for verb in ("next", "end", "cure", "reveal")),
        ("pin", "Hero", True),
        ("pin", "Osip", False),
        ("disarm", "Osip", False),
    ],
)
def test_a_bare_verb_is_open_if_any_way_of_finishing_it_is_legal(fight, verb, actor, is_open):
    assert can_be_finished(fight.state, fight.rules, VERBS[verb].of(actor, {})) == is_open


HUNT = """
add Ana pools=luck:3 powers=ember-fan,red-tonic
give Ana edge like=sword made-of=silver
add Wolf shape=beast tags=cursed pools=rage:2
"""


@pytest.mark.parametrize(
    ("verb", "key", "offered", "not_offered"),
    [
        ("attack", "aim", "tail", "all"),
        ("damage", "location", "all", "left-arm"),
        ("use", "power", "red-tonic", "sword"),
        ("spend", "pool", "rage", "luck"),
        ("effect", "like", "burning", "prone"),
        ("give", "inflicts", "prone", "fire"),
        ("give", "made-of", "silver", "slashing"),
        ("give", "deals", "fire", "silver"),
        ("set", "resists", "non-silver", "bleeding"),
        ("set", "tags", "cursed", "fire"),
        ("set", "shape", "beast", "head"),
        ("teach", "against", "will", "fire"),
        ("teach", "targets", "any", "Wolf"),
    ],
)
def test_each_kind_of_option_has_its_own_values(verb, key, offered, not_offered):
    fight = Encounter(rules="witcher")
    fight.run(HUNT)
    row = VERBS[verb]
    values = values_for(fight.state, fight.rules, begin(row, "Ana", "Wolf"), row.keys[key])
    assert offered in values and not_offered not in values


def test_a_power_is_a_legal_move_on_whomever_it_can_reach():
    fight = Encounter(rules="witcher")
    fight.run(HUNT)
    moves = {str(it.command) for it in legal_moves(fight.state, fight.rules, "Ana")}
    assert {"Ana: use ember-fan Wolf", "Ana: use red-tonic"} <= moves
    begun = VERBS["use"].of("Ana", {"power": "ember-fan"})
    assert can_be_finished(fight.state, fight.rules, begun)
