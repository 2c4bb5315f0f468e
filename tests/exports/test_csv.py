"""CSV: its rows, and that users' text stays text in a spreadsheet."""

import csv
import io

import pytest

from encounter import Encounter
from encounter.commands import Add, Punch
from encounter.exports.csv import ActionRows


def table(lines, rules="standard", separator=","):
    fight, out = Encounter(rules, seed=1), io.StringIO()
    fight.run(lines)
    ActionRows(out, separator).write(fight.events())
    return out.getvalue()


def rows(text, **dialect):
    assert text[0] == "\ufeff"
    return list(csv.DictReader(io.StringIO(text[1:]), **dialect))


@pytest.mark.parametrize("separator", ",;")
def test_an_action_is_a_row_with_its_harm(separator):
    punch = "Ёж: punch Thug roll=8 vs=3 location=3 damage=4"
    [row] = rows(table(["add Ёж", "add Thug", punch], separator=separator), delimiter=separator)
    # Stats of 5 and no skill: 5 + 8 against 5 + 3. Body 5 adds nothing to a punch.
    expected = {"step": "3", "actor": "Ёж", "verb": "punch", "success": "true", "total": "13"}
    expected |= {"bar": "8", "damage": "4", "pool": "sta", "location": "torso", "weapon": ""}
    assert expected.items() <= row.items()


def test_a_round_has_a_row_for_each_action_with_its_own_text():
    declared = ["add A", "add B", "start", "A: punch B", "B: punch A"]
    won, lost = rows(table([*declared, "resolve A.melee=+2 B.melee=-1"], "simultaneous"))
    assert (won["actor"], won["step"], lost["step"]) == ("A", "6", "6")
    assert won["damage"] and not lost["damage"]
    assert lost["total"] == "-1"  # a number, though it starts as a formula does
    assert lost["text"] == "B fails to punch A: -1 doesn't beat 2."


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", "＝1", "x;=1+1", 'x; "=1'])
def test_no_cell_is_a_formula_whichever_separator_is_assumed(name):
    text = table([Add(name), Add("Thug"), Punch(name, "Thug"), Punch("Thug", name)])
    assert rows(text)[0]["actor"].replace("'", "") == name
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+@＝"))]
    assert not rows(text)[0]["text"].startswith("-")
