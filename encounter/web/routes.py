"""The server's addresses, put together. `guard.py` has already decided who may ask for each."""

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect
from starlette.routing import BaseRoute, Route

from encounter.errors import EncounterError
from encounter.facade import Encounter
from encounter.web import http
from encounter.web.api.campaign import CampaignApi
from encounter.web.api.routes import Api
from encounter.web.assets import asset
from encounter.web.campaign.routes import CampaignRoutes
from encounter.web.gm.routes import TableRoutes
from encounter.web.phone.routes import SeatRoutes
from encounter.web.table import Table
from encounter.web.table.forecasting import Forecaster


def application(
    table: Table, forecaster: Forecaster, campaign: CampaignRoutes | None, address: tuple[str, int]
) -> Starlette:
    """The web application for a campaign or, if `campaign` is None, for the table's one log."""
    log = table.live.fight.path or ""
    routes: list[BaseRoute] = [Route("/static/{name:path}", asset)]
    if campaign:
        routes += TableRoutes(table, forecaster, campaign.desk.reopen, campaign.cautions).routes()
        routes += [*campaign.routes(), *CampaignApi(campaign.desk).routes()]
    else:
        routes += TableRoutes(table, forecaster, lambda: Encounter.open(log), None).routes()
    routes += [*SeatRoutes(table, address).routes(), *Api(table).routes()]
    failures = (EncounterError, OSError, ClientDisconnect)
    return Starlette(routes=routes, exception_handlers=dict.fromkeys(failures, http.refusal))
