"""When a fight returns to steps that the party has had before, taking back what came between.

Reversing the fight's own changes would be wrong. Undoing a wound that has since healed gives
nothing, and so its redo must take nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

from encounter.campaign.accounts import Account, Share
from encounter.campaign.summary import Summary
from encounter.campaign.wound_sums import summed
from encounter.model.lasting import Difference, reversed_


class Retraced(NamedTuple):
    share: Share  # the hero's share when the fight was last where it is now
    back: Difference  # takes back what the party has had from the fight since then


def retraced(updates: Sequence[Account], member: str, fight: Summary) -> Retraced | None:
    """The update for a member to go on from, if the fight is now nearest to an earlier one.

    It is never earlier than the last change to what the GM has left, since that isn't taken back.
    """
    head = fight.line[-1] if fight.line else 0
    nearest, later = (-1, False), list[Share]()
    share: Share | None = None
    latest: Share | None = None
    for update in updates:
        new = update.shares.get(member)
        is_settled_anew = new and latest and new.left != latest.left
        latest = new or latest
        nearness = fight.fork_of(update.head), update.head == head
        if nearness >= nearest or is_settled_anew:
            nearest, share, later = nearness, latest, []
        elif new:
            later.append(new)
    if not (share and later):
        return None
    return Retraced(share, summed(reversed_(it.applied) for it in reversed(later)))
