"""What the GM can do on the map: who is moved and who is placed, and whom an area would catch."""

from markupsafe import Markup

from encounter.commands import Place
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.rules.decide import preview
from encounter.web.gm.actions import Panel
from encounter.web.table.map_handling import gaits
from encounter.web.templating import fragment
from encounter.wording.language import _


def handling(state: State, rules: Rules, panel: Panel) -> Markup:
    """A drag moves whoever has the turn or, in a round with no turns, whoever is declaring."""
    mover = state.combatants.get(state.turn or panel.actor) if state.round else None
    moving = {}
    if mover and mover.place:
        moving[mover.name] = gaits(mover, rules, lambda it: preview(state, it, rules))
    placing = {"order": {"verb": Place.verb}, "key": "point", "label": _("Place"), "limit": None}
    moment = str((state.step, panel.actor))
    told = {"targets": panel.picked, "gaits": moving, "placing": placing, "moment": moment}
    unplaced = [name for name, one in state.combatants.items() if one.x_dm is None]
    return fragment("map_stage.html", "handling", told) + fragment(
        "map_stage.html", "unplaced", unplaced
    )
