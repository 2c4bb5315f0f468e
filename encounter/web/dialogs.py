"""What the GM opens on demand: a command's form, the branches, and the roster's form."""

from collections.abc import Mapping

from encounter.commands import table
from encounter.fight import Encounter
from encounter.views.tree import limbs
from encounter.web.forms import form_for, row_for, sides
from encounter.web.orders import Reply
from encounter.web.templating import fragment


def form(fight: Encounter, given: Mapping[str, str]) -> Reply:
    """An amend's form tells its step as it stands, and starts from that step's command."""
    row, step, about = row_for(given.get("verb", "")), given.get("step", ""), ""
    if row is table.Amend and step.isdecimal() and len(step) < 16:
        for event in fight.events(int(step), int(step)):
            given, about = {**given, "change": event.command}, event.text
    filled = form_for(row, fight.state, fight.rules, given)
    return {"dialog": fragment("dialogs.html", "form", filled, about)}


def roster(fight: Encounter) -> Reply:
    return {"dialog": fragment("dialogs.html", "roster", sides(fight.state))}


def branches(fight: Encounter) -> Reply:
    return {"dialog": fragment("dialogs.html", "branches", limbs(fight))}
