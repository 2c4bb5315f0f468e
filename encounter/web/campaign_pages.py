"""The campaign's pages: its fights, preparing one, the bestiary and the statistics."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from starlette.datastructures import QueryParams

from encounter.campaign.bestiary import Bestiary, Catalogue
from encounter.campaign.campaign import Campaign
from encounter.campaign.preparing import prepare
from encounter.errors import EncounterError
from encounter.fight import Encounter
from encounter.views.pages.cards import Card, cards
from encounter.views.titles import title_of
from encounter.web.forms import number_in
from encounter.web.plan_form import after_press, plan_in, query_for
from encounter.web.templating import page
from encounter.wording.language import _
from encounter.wording.spelling import fold

T = TypeVar("T")

FIGHTS_A_PAGE, ENTRIES_A_PAGE = 12, 40
_CHARTED_FIGHTS = 20
_NO_ONE = Catalogue({}, [], [])


class Page(NamedTuple, Generic[T]):
    """One page of a long list. Pages count from 1."""

    items: Sequence[T]
    number: int
    last: int


def _page_of(items: Sequence[T], query: QueryParams, size: int) -> Page[T]:
    last = -(-len(items) // size) or 1
    number = min(number_in(query.get("page", "")) or 1, last)
    return Page(items[(number - 1) * size : number * size], number, last)


class CampaignPages:
    def __init__(self, campaign: Campaign, bestiary: Bestiary) -> None:
        self._campaign, self._bestiary = campaign, bestiary

    def home(self, query: QueryParams) -> str:
        campaign, search = self._campaign, query.get("search", "")
        chronicle, on_table = campaign.chronicle(), campaign.on_table
        fights = chronicle.fights[::-1]
        for word in fold(search).split():
            fights = [it for it in fights if word in it.words]
        return self._page(
            "home",
            chronicle=chronicle,
            current=next((it for it in chronicle.fights if it.file == on_table), None),
            fights=_page_of(fights, query, FIGHTS_A_PAGE),
            search=search,
            deleted={file: title_of(file) for file in campaign.deleted()},
        )

    def statistics(self, _query: QueryParams) -> str:
        chronicle = self._campaign.chronicle()
        lately = [(it, chronicle.party_tally(it)) for it in chronicle.played[-_CHARTED_FIGHTS:]]
        return self._page("statistics", chronicle=chronicle, lately=lately)

    def bestiary(self, query: QueryParams) -> str:
        rules, catalogue, problem = query.get("rules") or self._campaign.usual_rules(), _NO_ONE, ""
        try:
            catalogue = self._bestiary.catalogue(self._campaign.new_fight(rules))
        except (EncounterError, OSError) as error:
            problem = self._campaign.folder.unusable(rules, error).cause
        found = self._found(catalogue, query)
        return self._page("bestiary", rules=rules, catalogue=catalogue, problem=problem, **found)

    def preparing(self, query: QueryParams) -> str:
        campaign, catalogue, problem = self._campaign, _NO_ONE, ""
        line_up: list[Card] = []
        plan = plan_in(query, campaign)
        try:
            fight = campaign.new_fight(plan.rules)
            catalogue = self._bestiary.catalogue(fight)
            plan = after_press(plan, query, campaign, catalogue)
            prepare(fight, plan, campaign, catalogue)
            line_up = cards(fight.state, fight.rules)
        except (EncounterError, OSError) as error:
            problem = campaign.folder.unusable("", error).cause
        typed = QueryParams({key: query[key] for key in ("title", "search") if query.get(key)})
        return self._page(
            "prepare",
            plan=plan,
            plan_query=query_for(plan),
            typed_query=str(typed),
            title=query.get("title", ""),
            usual_title=self.usual_title(),
            party=campaign.chronicle().party,
            line_up=line_up,
            problem=problem,
            **self._found(catalogue, query),
        )

    def prepared(self, query: QueryParams) -> Encounter:
        plan = plan_in(query, self._campaign)
        fight = self._campaign.new_fight(plan.rules)
        prepare(fight, plan, self._campaign, self._bestiary.catalogue(fight))
        return fight

    def usual_title(self) -> str:
        return _("Fight {number}", number=len(self._campaign.chronicle().own) + 1)

    def _found(self, catalogue: Catalogue, query: QueryParams) -> dict[str, object]:
        search = query.get("search", "")
        entries = _page_of(catalogue.search(search), query, ENTRIES_A_PAGE)
        return {"search": search, "entries": entries}

    def _page(self, name: str, /, **values: object) -> str:
        return page(f"campaign/{name}.html", campaign=self._campaign, here=name, **values)
