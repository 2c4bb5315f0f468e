"""Python values that are empty, or of the wrong kind, given to a command's class."""

import pytest

from encounter import Refused
from encounter.commands import Add, Attack, Next
from encounter.views.manual import explain


def test_an_empty_list_of_numbers_is_no_value():
    assert Add("Ana", armour=[]) == Add("Ana")
    assert Attack("Ana", "Bor", roll=[], mod=[]) == Attack("Ana", "Bor")


@pytest.mark.parametrize(
    "make",
    [
        lambda: Add("Ana", levels=3),
        lambda: Next(named_dice=[1]),
        lambda: Next(named_dice={"save": 3}),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused(make):
    with pytest.raises(Refused) as refusal:
        make()
    assert refusal.value.code == "syntax"


def test_help_knows_a_verb_by_its_other_name():
    assert explain("cast") == explain("use")
