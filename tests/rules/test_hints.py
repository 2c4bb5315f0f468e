"""A hint, if it is followed, does nothing that wasn't asked."""

import pytest

from encounter import Refused
from tests.rules.tabletop import GRAPPLE, START


@pytest.mark.parametrize(
    ("before", "line", "hint"),
    [
        ([GRAPPLE], "Thug: move", "Try: escape"),
        ([GRAPPLE, START], "Thug: move force", "Try: Thug: escape"),
        ([START], "pin Thug", "Try: grapple Thug"),
        (
            [START, "give Hero axe"],
            "attack Thug with=throwing",
            "Try: draw throwing-knife | punch Thug",
        ),
        (["Archer: shoot Hero"], "Archer: shoot Hero", "Try: reload bow"),
        ([START], "set Thug attention=focused", "Try: Thug: focus NAME"),
        ([], "set Thug hp=+5", "To add to it, use heal."),
        ([], "add Orc x3", "A value needs its key, as in count=3. Write it as: add NAME"),
        (
            [],
            "remove Pal fled",
            "A value needs its key, as in reason=fled. Write it as: remove TARGET",
        ),
        ([], "set Thug", "Try: set Thug KEY=VALUE"),
        ([], "start initiative=4", "Try: start NAME.initiative=4"),
        ([], "amend 1", "Try: amend 1 KEY=VALUE | amend 1 --drop"),
        (
            [],
            "punch Thug mod=+2:" + "x" * 70,
            "Say who acts, as in: NAME: punch Thug mod=+2:" + "x" * 70,
        ),
    ],
)
def test_a_hint_keeps_the_actor_and_the_weapon_and_invents_no_value(fight, before, line, hint):
    with pytest.raises(Refused) as refused:
        fight.given(*before).do(line)
    assert refused.value.hint == hint
