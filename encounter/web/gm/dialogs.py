"""What the GM opens on demand: a command's form, the branches, a roster's form, the exports."""

from collections.abc import Mapping

from encounter.commands import Amend, Describe, Map, parse
from encounter.facade import Encounter
from encounter.grammar.translation import translated
from encounter.model.geometry import written
from encounter.offers.fields import sides
from encounter.offers.filling import row_for
from encounter.offers.form_words import LAYOUTS, Layout
from encounter.offers.forms import form_for
from encounter.views.branch_tree import limbs
from encounter.web.gm.orders import Reply
from encounter.web.http import number_in
from encounter.web.templating import fragment
from encounter.wording.language import _


def form(
    fight: Encounter, given: Mapping[str, str], layouts: Mapping[str, Layout] = LAYOUTS
) -> Reply:
    """The dialog of a command's form. An amend's form starts with the amended step's command."""
    row, step = row_for(given.get("verb", "")), number_in(given.get("step", ""))
    layout = layouts.get(row.verb) or Layout("")
    about, amended = [_(layout.about or row.help)], None
    for event in fight.events(step, step) if row is Amend and step is not None else ():
        given = {**given, "change": translated(parse(event.command, stored=True))}
        about, amended = [event.text, *about], event.id
    if row is Describe and (one := fight.state.combatants.get(given.get("target", ""))):
        given = {**given, "text": one.notes.get(given.get("topic", ""), "")}
    if row is Map:
        state = fight.state
        sizes = {"width": state.map_width_dm, "square": state.map_square_dm}
        if not state.map_picture:  # a picture's height follows from its width
            sizes["height"] = state.map_height_dm
        given = {key: written(size / 10) for key, size in sizes.items() if size} | {**given}
    filled = form_for(fight.state, fight.rules, given, layout)
    return {"dialog": fragment("dialogs.html", "form", filled, about, amended)}


def downloads(path: str = "export", file: str = "") -> Reply:
    return {"dialog": fragment("dialogs.html", "downloads", path, file)}


def roster(fight: Encounter) -> Reply:
    return {"dialog": fragment("dialogs.html", "roster", sides(fight.state))}


def branches(fight: Encounter) -> Reply:
    return {"dialog": fragment("dialogs.html", "branches", limbs(fight))}
