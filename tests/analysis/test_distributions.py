"""The shortcuts for wide dice give what icepool's own arithmetic gives."""

import pytest
from icepool import Die, d

from encounter.analysis.odds.distributions import CUT_OFF, difference, values_of
from encounter.model.dice import dice


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("2d6+2", 2 @ d(6) + 2),
        ("1d6/2", Die([1, 2, 3])),
        ("7", Die([7])),
        ("d100", d(100)),
        ("12d6-3", 12 @ d(6) - 3),
        ("40d2", 40 @ d(2)),
        ("30dF", 30 @ Die([-1, 0, 1])),
    ],
)
def test_sums_are_exact(notation, expected):
    assert values_of(dice(notation)).equals(expected, simplify=True)


def test_dice_with_too_many_ways_to_fall_are_barely_rounded():
    rounded, exact = values_of(dice("40d6")), 40 @ d(6)
    assert sum(abs(rounded.probability(n) - exact.probability(n)) for n in exact) < 1e-15


@pytest.mark.parametrize("sides", [3, 10, 100])
def test_an_exploding_die_is_cut_off_within_the_stated_bound(sides):
    again = d(sides).explode(depth=40 if sides < 100 else 8)
    deep = Die([-again, *range(2, sides), again + sides])
    cut = values_of(dice(f"d{sides}!"))
    misplaced = sum(max(deep.probability(n) - cut.probability(n), 0) for n in deep)
    assert 0 < misplaced <= 1 / CUT_OFF


def test_a_difference_of_wide_dice_is_exact():
    one, other = values_of(dice("d10!")), 3 @ d(12) * 2 - 70
    assert difference(one, other).equals(one - other)
