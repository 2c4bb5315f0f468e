"""The campaign as JSON, for the GM's key alone: see `events/openapi.yaml`."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.requests import Request
from starlette.routing import BaseRoute, Route

from encounter import limits
from encounter.campaign.party import Party
from encounter.campaign.preparing import invite
from encounter.commands import parse
from encounter.errors import Refused
from encounter.facade import Encounter
from encounter.seats.keys import Sitter
from encounter.seats.permission import not_allowed
from encounter.web import http
from encounter.web.campaign.desk import CampaignDesk
from encounter.web.table.gm_seat import GmSeat
from encounter.wording.language import _

Plain = dict[str, Any]

_EXAMPLES = {str: '"..."', bool: "true", list: '["..."]'}


class CampaignApi:
    def __init__(self, desk: CampaignDesk) -> None:
        self._desk, self._campaign = desk, desk.campaign

    def routes(self) -> list[BaseRoute]:
        return [
            self._get("party", self.party),
            self._post("party/do", self.do, command=str, expect=str | None),
            self._post("party/settle", self.settle, fight=str, carry=bool, same_people=bool | None),
            self._post("party/gather", self.gather, fight=str),
            self._get("fights", self.fights),
            self._post(
                "fights",
                self.create,
                title=str,
                party=list,
                rules=str | None,
                later=bool | None,
                script=list | None,
            ),
            self._post("fights/rename", self.rename, id=str, title=str),
            self._post("fights/delete", self.delete, id=str),
            self._post("fights/restore", self.restore, deleted=str),
            self._post("table", self.put_on_table, id=str),
            self._get("seats", self.seats),
        ]

    def _get(self, path: str, read: Callable[[], object]) -> Route:
        async def reply(request: Request) -> object:
            _require_gm(request)
            return await self._desk.work(read)

        return http.json_route(f"/api/{path}", reply)

    def _post(self, path: str, write: Callable[[Plain], Awaitable[object]], **keys: Any) -> Route:
        async def reply(request: Request) -> object:
            _require_gm(request)
            return await write(_checked(await http.body(request, limits.GM_REQUEST), keys))

        return http.json_route(f"/api/{path}", reply, "POST")

    def party(self) -> Plain:
        party, _chronicle, pending = self._campaign.update()
        waiting = [{"fight": it.fight, "text": it.text} for it in pending]
        return party.log.state.to_dict() | {"pending": waiting, "expect": GmSeat(party.log).expect}

    async def do(self, body: Plain) -> Plain:
        def do(party: Party) -> Plain:
            gm = GmSeat(party.log)
            result = gm.do(party.adapted(parse(body["command"])), expect=body.get("expect"))
            return dict(result.to_dict(), expect=gm.expect)

        await self._desk.work(self._campaign.adopt_own_rules)
        return await self._desk.on_party(do)

    async def settle(self, body: Plain) -> Plain:
        how = {"carry": body["carry"], "are_namesakes_ours": bool(body.get("same_people"))}
        await self._desk.settle(body["fight"], **how)
        return await self._desk.work(self.party)

    async def gather(self, body: Plain) -> Plain:
        await self._desk.work(lambda: self._campaign.gather(body["fight"]))
        return await self._desk.work(self.party)

    def fights(self) -> list[Plain]:
        return [*self._entries().values()]

    def _entries(self) -> dict[str, Plain]:
        """The JSON entry of each fight, keyed by its file."""
        chronicle = self._campaign.archive.chronicle()
        on_table = self._campaign.table_in(chronicle)
        return {
            it.file: {"id": chronicle.ids[it], "title": it.title, "on_table": it.file == on_table}
            for it in chronicle.fights
        }

    async def _listed(self, file: str) -> Plain:
        return (await self._desk.work(self._entries)).get(file, {})

    async def _file_of(self, key: str) -> str:
        return await self._desk.work(lambda: self._campaign.fight(key).file)

    async def create(self, body: Plain) -> Plain:
        def make() -> Encounter:
            fight = self._campaign.archive.new_fight(body.get("rules") or campaign.usual_rules())
            invite(fight, campaign.party(), tuple(body["party"]))
            fight.run(body.get("script") or ())
            return fight

        campaign, later = self._campaign, bool(body.get("later"))
        return await self._listed(await self._desk.create(make, body["title"], later=later))

    async def put_on_table(self, body: Plain) -> Plain:
        await self._desk.put_on_table(file := await self._file_of(body["id"]))
        return await self._listed(file)

    async def rename(self, body: Plain) -> Plain:
        file = await self._file_of(body["id"])
        return await self._listed(await self._desk.rename(file, body["title"]))

    async def delete(self, body: Plain) -> Plain:
        return {"deleted": await self._desk.delete(await self._file_of(body["id"]))}

    async def restore(self, body: Plain) -> Plain:
        return await self._listed(await self._desk.restore(body["deleted"]))

    def seats(self) -> dict[str, str]:
        """Each living hero's seat key, by name. A hero with no seat is given one."""
        keys, living = self._desk.table.keys, self._campaign.party().living
        keys.grant(self._campaign.party_side, (Sitter(*it) for it in living.items()))
        by_hero = {one.hero: it.key for it in keys.grants() for one in it.sitters}
        return {name: by_hero[hero] for name, hero in living.items()}


def _require_gm(request: Request) -> None:
    if not request.state.is_gm:
        raise not_allowed(_("That needs the GM's key."))


def _checked(body: bytes, keys: dict[str, Any]) -> Plain:
    """Parse a JSON object, refusing unknown `keys`, wrong types and lists of anything but text."""
    try:
        given = json.loads(body)
        json.dumps(given, ensure_ascii=False).encode()  # half a surrogate pair is no text
    except (ValueError, RecursionError):
        given = None
    if isinstance(given, dict) and given.keys() <= keys.keys():
        items = (item for it in given.values() if isinstance(it, list) for item in it)
        are_typed = all(isinstance(given.get(key), kind) for key, kind in keys.items())
        if are_typed and all(isinstance(item, str) for item in items):
            return given
    needed = ", ".join(f'"{key}": {_EXAMPLES[it]}' for key, it in keys.items() if it in _EXAMPLES)
    optional = ", ".join(key for key, it in keys.items() if it not in _EXAMPLES)
    hint = _("It may also have: {keys}.", keys=optional) if optional else ""
    raise Refused("syntax", _("The body must be JSON like {body}.", body=f"{{{needed}}}"), hint)
