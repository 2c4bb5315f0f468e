"""What the Party page shows. It is a GM's page with sheets and a story, and no rounds."""

from collections.abc import Mapping
from typing import ClassVar

from encounter.campaign.party_words import PARTY_WORDS
from encounter.model.state import State
from encounter.offers.form_words import LAYOUTS, Layout
from encounter.story.phrases import retelling
from encounter.views.pages.cards import cards
from encounter.web.gm.screen import GmScreen, View
from encounter.web.regions import Regions
from encounter.web.templating import fragment
from encounter.wording.language import N_


class PartyScreen(GmScreen):
    has_rounds = False
    layouts: ClassVar[Mapping[str, Layout]] = LAYOUTS | {
        "add": Layout(
            N_("Make a hero"),
            N_("A name is enough. Blank hit points and stamina follow from the stats."),
            (
                ("", "name from dice"),
                (N_("Their numbers"), "ref dex body spd will hp sta armour"),
                ("", "weapons powers pools"),
            ),
            hidden="identity side count hidden mook initiative",
            shows_skills=True,
        ),
        "remove": Layout(
            N_("Retire"),
            N_("They come to no more fights, until you bring them back."),
            hidden="reason save",
        ),
        "return": Layout(N_("Bring back"), N_("They return as they left."), hidden="initiative"),
    }

    def regions(self, view: View, trouble: str) -> Regions:
        with retelling(PARTY_WORDS):
            return super().regions(view, trouble)

    def _board(self, view: View, state: State, *, present: bool) -> Regions:
        fight = self._fight
        everyone, ways = cards(state, fight.rules), (fight.can_undo, fight.can_redo)
        return {
            "flow": fragment("gm_regions.html", "flow", [], False, *ways),
            "cards": fragment("campaign/party_regions.html", "heroes", everyone, state, present),
        }
