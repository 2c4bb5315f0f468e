"""Setting a fight's new changes against earlier ones that the GM chose to leave.

If the GM undoes a blow and leaves that, the party still has the blow. Typing it again then only
brings the fight back into line, and the party must not take it a second time.
"""

from encounter.campaign.left_wounds import net_of_wounds
from encounter.campaign.wound_sums import summed
from encounter.fight.wound_origins import ORIGIN
from encounter.model.facts import Value
from encounter.model.lasting import NAME, Difference, Lasting, is_amount, number_in, reversed_
from encounter.rulebook import Rules


def net_of(
    left: Difference, fresh: Difference, sheet: Lasting, rules: Rules
) -> tuple[Difference, Difference]:
    """What `fresh` does besides reversing `left`, and how much of `left` still stands.

    `sheet` is the hero's sheet in the fight, after both.
    """
    if not left:
        return fresh, {}
    if NAME in fresh and None in left.get(NAME, ()):
        return summed([left, fresh]), {}
    fresh, left = net_of_wounds(left, fresh, sheet, rules)
    wholes = {path[:2] for path in left if path[2:] == NAME}
    things = (it for it in wholes if (*it, ORIGIN) not in left)
    regained = {it for it in things if fresh.get((*it, *NAME)) == left[*it, *NAME][::-1]}
    undone = {path: pair for path, pair in left.items() if path[:2] in regained}
    for path in left:
        if path in fresh and path[:2] not in wholes:
            undone[path] = _overlap(left[path], fresh[path]) if is_amount(path) else left[path]
    return summed([undone, fresh]), summed([left, reversed_(undone)])


def _overlap(left: tuple[Value, Value], fresh: tuple[Value, Value]) -> tuple[Value, Value]:
    """As much of the change to an amount that was `left` as the `fresh` one takes back."""
    old, new = map(number_in, left)
    back = new + number_in(fresh[1]) - number_in(fresh[0])
    start = sorted((old, back, new))[1]
    return left[0] if start == old else left[1] if start == new else start, left[1]
