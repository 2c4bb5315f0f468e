"""What the GM's page shows, as named regions of HTML. None of it grows with the fight's length."""

from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import ClassVar, NamedTuple, Self

from markupsafe import Markup

from encounter.facade import Encounter
from encounter.model.state import State
from encounter.offers.filling import SEVERAL
from encounter.offers.form_words import LAYOUTS, Layout
from encounter.views import status
from encounter.views.pages import render_picture
from encounter.views.pages.cards import cards
from encounter.web.gm import actions
from encounter.web.gm.pointing import handling
from encounter.web.gm.rulings import rulings
from encounter.web.gm.sheet import sheet_of
from encounter.web.gm.story import GmStory, StoryFilter, backwards
from encounter.web.http import number_in
from encounter.web.regions import Regions
from encounter.web.table.map_handling import drawing
from encounter.web.templating import fragment
from encounter.wording.language import _

_FURTHEST_BACK = 300  # steps searched for someone's last target


_gm, _panel = partial(fragment, "gm_regions.html"), partial(fragment, "gm_actions.html")


class View(NamedTuple):
    """What one of the GM's tabs has chosen to look at. It changes nothing in the fight."""

    at: int | None = None
    actor: str | None = None
    picked: tuple[str, ...] = ()
    options: tuple[tuple[str, str], ...] = ()
    sheet: str = ""
    reading: StoryFilter = StoryFilter()
    guess: str = ""  # the default target, frozen once the GM starts filling in an action

    @classmethod
    def of(cls, query: Mapping[str, str]) -> Self:
        at, round_, upto = (number_in(query.get(key, "")) for key in ("at", "round", "upto"))
        options = (it for it in query.items() if it[0].partition(":")[0] in actions.OPTIONS)
        return cls(
            at,
            query.get("actor"),
            tuple(query.get("target", "").split(SEVERAL)) if query.get("target") else (),
            tuple(options),
            query.get("sheet", ""),
            StoryFilter(query.get("find", "").strip(), query.get("only", ""), round_, upto),
            query.get("guess", ""),
        )


class GmScreen:
    layouts: ClassVar[Mapping[str, Layout]] = LAYOUTS
    has_rounds: ClassVar[bool] = True

    def __init__(self, fight: Encounter) -> None:
        self._fight, self._story = fight, GmStory(fight, has_rounds=self.has_rounds)

    def regions(self, view: View, trouble: str) -> Regions:
        fight = self._fight
        now, last = fight.state, fight.last_step
        state = now if view.at is None else fight.at(min(view.at, last))
        return {
            "trouble": Markup.escape(trouble),
            **self._board(view, state, present=state.step == now.step),
            "person": self._sheet(state, view.sheet, present=state.step == now.step),
            "reading": self._story.tools(state),
            "story": self._story.page(state.step, view.reading),
            "timeline": _gm("timeline", state.step, now, last, fight.last_record),
        }

    def _board(self, view: View, state: State, *, present: bool) -> Regions:
        fight = self._fight
        now, rules = fight.state, fight.rules
        lately = islice(backwards(fight, now.step), _FURTHEST_BACK)
        choice = (view.actor, view.picked, view.options, lately, view.guess)
        panel = actions.panel(now, rules, *choice) if present else None
        ways, verdict = (fight.can_undo, fight.can_redo), status.verdict(state, rules)
        drawn = drawing(state, rules)
        groups = _panel("groups", panel) if panel else Markup()
        if panel and now.map_hidden and not drawn:  # a map's own tools would say that it is hidden
            groups = fragment("map_stage.html", "lacking", [], True) + groups
        return {
            "headline": _gm("headline", state, verdict, status.yet_to_declare(state, rules)),
            "flow": _gm("flow", actions.flow(now, rules) if present else [], now.ended, *ways),
            "cards": _gm(
                "board", cards(state, rules), state, panel, present, "cover" in rules.conditions
            ),
            "groups": groups,
            "rulings": _panel("rulings", rulings(now, rules, panel.picked), panel)
            if panel
            else Markup(),
            "picture": Markup() if drawn else render_picture(state),
            "map": drawn,
            "handling": handling(now, rules, panel) if drawn and panel else Markup(),
            "actions": _panel("actions", panel, now, verdict or actions.all_down(now))
            if present
            else _gm("elsewhen", state.step, now.step),
        }

    def _sheet(self, state: State, opened: str, *, present: bool) -> Markup:
        """The HTML of the sheet of the combatant named `opened`, even if since renamed."""
        name = opened if opened in state.combatants else state.renamed.get(opened, "")
        if name not in state.combatants:
            return Markup()
        sheet = sheet_of(state, self._fight.rules, name)
        leaving = _(self.layouts["remove"].title)
        return fragment("gm_sheet.html", "sheet", sheet, opened, present, leaving, self.has_rounds)
