"""The pages' WebSockets: they are guarded as requests are, and any number of pages stay live."""

import json
import threading
from contextlib import ExitStack
from socket import create_connection

import pytest
from starlette.routing import WebSocketRoute
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from encounter import Encounter, limits
from encounter.campaign.campaign import Campaign
from encounter.web.gm import orders
from tests.web.conftest import BRAWL
from tests.web.serving import served, served_campaign
from tests.web.windows import NETWORK_NAME, eventually

PLAN = "rules=standard&party=Hero&entry=raider&name=Raider&number=1&side=foes"
WHOSE_TURN = ".card.has-turn, #cast .turn, .call h1"
PUBLIC = {"/players/events", "/api/feed"}


def status(table, path, **how):
    """101 if the socket opens."""
    try:
        with table.socket(path, **how) as socket:
            return socket.response.status_code
    except InvalidStatus as refusal:
        return refusal.response.status_code


def test_every_socket_but_the_players_needs_its_key(home):
    paths = {it.path for it in home.server.app.routes if isinstance(it, WebSocketRoute)}
    assert {"/events", "/forecast", "/seat/events", "/seats/events"} <= paths
    for path in paths:
        for query in ({}, {"key": home.key[:-1]}):
            assert status(home, path, **query) == (101 if path in PUBLIC else 403)


def test_a_socket_for_another_host_name_is_refused(table):
    address = table.client.base_url
    with (
        create_connection((address.host, address.port)) as connection,
        pytest.raises(InvalidStatus, match="403"),
        connect(f"ws://other.example/events?key={table.key}", sock=connection),
    ):
        pass


def test_a_seats_key_opens_none_of_the_gms_sockets(table):
    key = table.seat("Hero")
    opened = [status(table, it, key=key) for it in ("/seat/events", "/events", "/seats/events")]
    assert opened == [101, 403, 403]


def test_another_origin_opens_only_the_players_sockets_and_only_if_allowed(log):
    Encounter.create(log, script=BRAWL).close()
    guest, stranger = "http://overlay.example", "http://other.example"
    with served(log, origins=[guest]) as table:
        for path in (*PUBLIC, "/events"):
            opened = [status(table, path, origin=it, key=table.key) for it in (guest, stranger)]
            assert opened == [101 if path in PUBLIC else 403, 403]


@pytest.mark.parametrize("path", sorted(PUBLIC))
def test_a_device_has_only_so_many_sockets_until_it_closes_one(table, path, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_REQUESTS", 3)
    with ExitStack() as sockets:
        first, *_others = (sockets.enter_context(table.socket(path)) for _ in range(3))
        assert status(table, path) == 429
        assert status(table, "/events", key=table.key) == 101
        first.close()

        def opens():
            assert status(table, path) == 101

        eventually(opens)


def test_a_page_of_an_earlier_fight_is_refused(table):
    assert status(table, "/events", key=table.key, sitting="earlier") == 409


@pytest.mark.parametrize("is_gm", [True, False])
def test_the_feeds_socket_has_the_records_of_its_stream(serve, is_gm):
    table = serve(BRAWL + "add Sniper hidden initiative=1")
    headers = {"Authorization": f"Bearer {table.key}"} if is_gm else {}
    lines = table.api("GET", "feed?follow=false", headers=headers).text.splitlines()
    with table.socket("/api/feed", headers=headers, follow="false") as socket:
        records = [*filter(None, map(json.loads, socket))]
    assert records == [json.loads(it[6:]) for it in lines if it.startswith("data: ")]
    assert "Hero" in str(records) and ("Sniper" in str(records)) == is_gm


def test_many_tabs_and_windows_of_one_browser_stay_live(tmp_path, elsewhere, open_window):
    campaign, fight = Campaign(tmp_path), Encounter(seed=1)
    fight.run(BRAWL)
    campaign.put_on_table(campaign.keep(fight, "Brawl"))
    with served_campaign(tmp_path, origins=[elsewhere]) as home:
        origin = f"http://{NETWORK_NAME}:{home.client.base_url.port}"
        paths = [f"/table?key={home.key}", "/players", f"/seat?key={home.seat('Hero')}"]
        addresses = [*(origin + it for it in paths), f"{elsewhere}/overlay.html?server={origin}"]
        pages = [open_window(it, "laptop", kind) for kind in ("window", "tab") for it in addresses]
        gm, _players, phone, _overlay, other_gm, *_others = pages
        pages += [open_window(it) for it in addresses[:2]]
        plan = open_window(f"{origin}/prepare?{PLAN}&key={home.key}")
        plan.shows("simulated fight", "#forecast")
        assert not gm.run("return isSecureContext")
        gm.press("Chance to win")
        gm.shows("simulated fight", "#forecast")
        phone.click("#closing button")
        for page in pages:
            page.shows("Thug", WHOSE_TURN)
        other_gm.press("Next turn")
        for page in pages:
            page.shows("Brute", WHOSE_TURN)
            assert not page.text("#lost, #slow")


def test_an_action_that_hangs_says_so(table, open_window, monkeypatch):
    gm, free, carry_out = open_window(table.gm), threading.Event(), orders.follow_order
    monkeypatch.setattr(orders, "follow_order", lambda *it: free.wait(30) and carry_out(*it))
    gm.press("Next turn")
    gm.shows("Still waiting for the server", "#slow")
    free.set()
    gm.shows("Thug", ".card.has-turn")
    gm.lacks("Still waiting for the server", "#slow")
