"""When a fight returns to steps that the party has had before, taking back what came between.

Reversing the fight's own changes would be wrong. Undoing a wound that has since healed gives
nothing, and so its redo must take nothing. A change that the GM left must not be taken back.
"""

from collections.abc import Sequence
from typing import NamedTuple

from encounter.campaign.accounts import Account, Share
from encounter.campaign.summary import Summary
from encounter.model.lasting import Difference, in_sum, reversed_


class Retraced(NamedTuple):
    share: Share  # the hero's share when the fight was last where it is now
    back: Difference  # takes back what the party has had from the fight since then


def retraced(updates: Sequence[Account], fight: Summary) -> dict[str, Retraced]:
    """By member, the update to go on from, if the fight is now nearest to an earlier one."""
    head = fight.line[-1] if fight.line else 0

    def nearness(place: int) -> tuple[int, bool, int]:
        return fight.fork_of(updates[place].head), updates[place].head == head, place

    after = max(range(len(updates)), key=nearness, default=0) + 1
    if not updates[after:]:
        return {}
    shares = {member: share for it in updates[:after] for member, share in it.shares.items()}
    since = [it.shares for it in reversed(updates[after:])]
    return {
        member: Retraced(
            share, in_sum(reversed_(it[member].applied) for it in since if member in it)
        )
        for member, share in shares.items()
        if not share.waiting
    }
