"""A campaign page's warnings: changes that await the GM, and what the next fight will lack."""

from collections.abc import Sequence

from markupsafe import Markup

from encounter.campaign.arrival import is_behind
from encounter.campaign.campaign import Campaign
from encounter.campaign.cautions import dropped_weapons, other_rules
from encounter.campaign.handover import Handover
from encounter.commands import Carry
from encounter.errors import EncounterError
from encounter.web.templating import fragment


def usual_cautions(campaign: Campaign, remarks: Sequence[str] = ()) -> Markup:
    """The warnings panel of a campaign page. If the party's log is unusable, it says only that."""
    try:
        party, chronicle, pending = campaign.update()
    except (EncounterError, OSError) as error:
        campaign.archive.chronicle()  # so that the page still lists the fights
        return _panel([], [], [], campaign.folder.unusable("", error).cause)
    dropped = dropped_weapons(party, chronicle, campaign.table_in(chronicle))
    return _panel(pending, [*dropped], remarks)


def table_cautions(campaign: Campaign) -> Markup:
    """The warnings panel of the fight on the table. After round 1 begins, advice is left out."""
    try:
        party, chronicle, pending = campaign.update()
        file = campaign.table_in(chronicle) or ""
        if not (fight := chronicle.by_file.get(file)) or fight.is_example:
            return Markup()
        with campaign.archive.open(file) as log:
            last = [it for it in log.events(log.state.step) if it.type == Carry.verb]
    except (EncounterError, OSError) as error:
        return _panel([], [], [], campaign.folder.unusable("", error).cause)
    key = chronicle.ids[fight]
    pending = [it for it in pending if not it.is_foreign or it.fight == key]
    behind = key if is_behind(Handover(party, key, fight)) else ""
    told = (it for it in last if it.remarks[1:])
    remarks = [it.text for it in told if any(one.kind == "from-party" for one in it.remarks)]
    if behind:
        remarks = []
    account = party.accounts.get(key)
    has_left = bool(account and account.has_left and not fight.ended)
    if fight.round or fight.ended or has_left:
        return _panel(pending, [], remarks, behind=behind, has_left=has_left)
    heroes = [it.sheet for it in fight.parts if it.member.hero and it.is_standing_by]
    remarks.append(other_rules(heroes, party.log.rules, fight.rules))
    return _panel(pending, [*dropped_weapons(party, chronicle, file)], remarks, behind=behind)


def _panel(
    pending: Sequence[object],
    dropped: Sequence[object],
    remarks: Sequence[str],
    problem: str = "",
    behind: str = "",
    *,
    has_left: bool = False,
) -> Markup:
    """The warnings panel. `behind` is the current fight's id if its heroes' sheets are outdated."""
    told = [*filter(None, remarks)]
    given = pending, dropped, told, problem, behind, has_left
    return fragment("campaign/cautions.html", "cautions", *given)
