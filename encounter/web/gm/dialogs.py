"""What the GM opens on demand: a command's form, the branches, a roster's form."""

from collections.abc import Mapping

from encounter.commands import Describe, Map, Start
from encounter.facade import Encounter
from encounter.fight.ambush import caught_out
from encounter.model.geometry import written
from encounter.offers.fields import sides
from encounter.offers.filling import SEVERAL, row_for
from encounter.offers.form_words import Layout
from encounter.offers.forms import form_for
from encounter.views.branch_tree import limbs
from encounter.web.gm.amend_form import amend_dialog
from encounter.web.gm.orders import Reply
from encounter.web.gm.story import backwards
from encounter.web.http import number_in
from encounter.web.templating import fragment
from encounter.wording.language import N_, _


def form(fight: Encounter, given: Mapping[str, str], layouts: Mapping[str, Layout]) -> Reply:
    """The dialog with a command's form, or with the form to correct step `given["amending"]`."""
    if step := number_in(given.get("amending", "")):
        return {"dialog": amend_dialog(fight, step, given)}
    row = row_for(given.get("verb", ""))
    layout = layouts.get(row.verb) or Layout("")
    if row is Describe and (one := fight.state.combatants.get(given.get("target", ""))):
        given = {**given, "text": one.notes.get(given.get("topic", ""), "")}
    if row is Start and (failed := caught_out(backwards(fight, fight.state.step), fight.state)):
        given = {"surprised": SEVERAL.join(failed), **given}
        layout = layout._replace(about=N_("Those who failed the last check are ticked."))
    if row is Map:
        state = fight.state
        layout = layout._replace(hidden=f"{layout.hidden} hidden")  # the page has buttons for that
        sizes = {"width": state.map_width_dm}
        if not state.map_picture:  # with a picture, height and square size are derived from width
            sizes |= {"height": state.map_height_dm, "square": state.map_square_dm}
        given = {key: written(size / 10) for key, size in sizes.items() if size} | {**given}
    filled = form_for(fight.state, fight.rules, given, layout)
    return {"dialog": fragment("dialogs.html", "form", filled, _(layout.about or row.help))}


def roster(fight: Encounter) -> Reply:
    state = fight.state
    return {"dialog": fragment("dialogs.html", "roster", sides(state), state.order, True)}


def branches(fight: Encounter) -> Reply:
    return {"dialog": fragment("dialogs.html", "branches", limbs(fight))}
