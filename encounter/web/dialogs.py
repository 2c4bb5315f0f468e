"""What the GM opens on demand: a command's form, the branches, a roster's form, the exports."""

from collections.abc import Mapping

from encounter.commands import Add, Amend, parse
from encounter.fight import Encounter
from encounter.grammar.translation import translated
from encounter.views.tree import limbs
from encounter.web.forms import form_for, number_in, row_for, sides
from encounter.web.orders import Reply
from encounter.web.templating import fragment
from encounter.wording.language import N_, _

# In place of help that was written for the command line.
_ON_A_FORM = {
    Add: N_(
        "Only the name is needed. Put the players' characters on the side party, "
        "and set Dice to table for those who roll real dice."
    ),
    Amend: N_(
        "Correct the command, or add to it, as mod=+2. "
        "The later steps are played again with the same dice."
    ),
}


def form(fight: Encounter, given: Mapping[str, str]) -> Reply:
    """An amend's form tells its step as it stands, and starts from that step's command."""
    row, step = row_for(given.get("verb", "")), number_in(given.get("step", ""))
    about = [_(_ON_A_FORM.get(row, row.help))]
    if row is Amend and step is not None:
        for event in fight.events(step, step):
            given, about = (
                {**given, "change": translated(parse(event.command, stored=True))},
                [event.text, *about],
            )
    filled = form_for(row, fight.state, fight.rules, given)
    return {"dialog": fragment("dialogs.html", "form", filled, about)}


def downloads(path: str = "export", file: str = "") -> Reply:
    return {"dialog": fragment("dialogs.html", "downloads", path, file)}


def roster(fight: Encounter) -> Reply:
    return {"dialog": fragment("dialogs.html", "roster", sides(fight.state))}


def branches(fight: Encounter) -> Reply:
    return {"dialog": fragment("dialogs.html", "branches", limbs(fight))}
