"""What a notebook shows: a short repr, and HTML in which users' text stays text."""

from xml.etree import ElementTree

import pytest

from encounter import Encounter, tables
from encounter.analysis.simulation import Simulation
from encounter.commands import Add, Punch

NAME = "<b>Tom & $x$"


@pytest.fixture(scope="module")
def shown():
    fight = Encounter(seed=1)
    fight.run([Add(NAME, side=NAME), Add("Thug"), "set Thug posture=prone"])
    event = fight.do(Punch(NAME, "Thug", roll=2, vs=9))
    forecast = Simulation(fight, seed=1).run(3, jobs=1)
    return [fight, fight.state, event, forecast, tables(fight).checks, tables(fight)]


def test_each_repr_is_one_short_line(shown):
    fight, state, event, *_rest = shown
    assert all(len(repr(it)) < 200 and "\n" not in repr(it) for it in shown)
    assert repr(fight) == "<Encounter in memory: step 4, 2 combatants>"
    assert repr(state.combatants["Thug"]) == "<Combatant Thug (Thug): 25/25 hp, 25/25 sta, prone>"
    assert repr(event).startswith("<Punched at step 4: ")


def test_each_is_a_table_in_which_a_name_is_text(shown):
    pages = [ElementTree.fromstring(it._repr_html_()) for it in shown]
    assert all(
        {it.tag for it in page.iter()} <= {"table", "caption", "tr", "th", "td"} for page in pages
    )
    assert all(NAME in [cell.text for cell in page.iter("td")] for page in pages[:-1])
