"""The GM's dialog of seats: a link and a QR code for each player's character."""

from collections.abc import Mapping
from ipaddress import ip_address
from typing import NamedTuple

import segno
from markupsafe import Markup

from encounter.model.state import State
from encounter.seats.keys import Grant, SeatKeys
from encounter.web import addresses
from encounter.web.templating import fragment
from encounter.wording.spelling import same_side


class Link(NamedTuple):
    """`name` is the one that its key is kept under. `mates` could join the seat."""

    name: str
    title: str
    address: str
    is_here: bool
    mates: list[str]

    @property
    def code(self) -> Markup:
        code = segno.make_qr(self.address, error="m")
        return Markup(code.svg_inline(omitsize=True, light="#fff", title=self.title))


def carry_out(keys: SeatKeys, state: State, side: str, order: Mapping[str, str]) -> None:
    """Everyone on the players' side has a seat, so one that is revoked gets a new key."""
    if "revoke" in order:
        keys.revoke(order["revoke"])
    if one := state.combatants.get(order.get("grant", "")):
        keys.grant(one.side, [one.name])
    if order.get("join") in state.combatants:
        keys.join(order["join"], order.get("show", ""))
    seated = {name for grant in keys.grants() for name in _present_names(grant, state)}
    party = (it.name for it in state.combatants.values() if same_side(it.side, side))
    keys.grant(side, [name for name in party if name not in seated])


def dialog(
    keys: SeatKeys, state: State, address: tuple[str, int], order: Mapping[str, str]
) -> Markup:
    """One code at a time, so that a player scans no one else's."""
    hosts, grants = addresses.reachable_at(address[0]), keys.grants()
    host = order["host"] if order.get("host") in hosts else hosts[0]
    links = [_link(grant, state, addresses.origin(host, address[1])) for grant in grants]
    links.sort(key=lambda link: not link.is_here)
    wanted = order.get("grant") or order.get("show")
    shown = next((link for link in links if link.name == wanted), links[0] if links else None)
    seated = {name for grant in grants for name in _present_names(grant, state)}
    others = [name for name in state.combatants if name not in seated]
    closed = [addresses.origin(it, address[1]) for it in addresses.on_the_network()]
    is_local = ip_address(address[0]).is_loopback
    network = hosts, host, closed if is_local else None
    return fragment("seats/gm_regions.html", "dialog", links, shown, others, *network)


def _present_names(grant: Grant, state: State) -> list[str]:
    return [it if it in state.combatants else state.renamed.get(it, it) for it in grant.names]


def _link(grant: Grant, state: State, origin: str) -> Link:
    names = _present_names(grant, state)
    side = [it.name for it in state.combatants.values() if same_side(it.side, grant.side)]
    is_here, mates = any(it in side for it in names), [it for it in side if it not in names]
    return Link(grant.names[0], ", ".join(names), f"{origin}/seat?key={grant.key}", is_here, mates)
