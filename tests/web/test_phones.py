"""A GM and three phones, one with real dice, through an undo, an amend and a restart."""

import pytest
from selenium.webdriver import Keys

from encounter import Encounter
from encounter.web.guard import Guard
from tests.web.serving import served

CAST = """
add Marta side=party ref=8 melee=6 dodge=4 hp=40 weapons=sword dice=table pools=luck:3
add Bor side=party ref=6 melee=4 hp=40 weapons=axe
add Cid side=party ref=5 hp=40
add Duke alias=Stranger side=gang hp=7717 ref=5 melee=4 brawling=0 weapons=club,crossbow hands=club
add Sniper hidden side=gang weapons=bow
teach Cid potion healing=3 charges=2
effect Bor hex secret attack=-1
note "The bridge is trapped."
damage Cid 5
"""
ORDER = (
    "Marta.initiative=10 Bor.initiative=9 Cid.initiative=8 Sniper.initiative=6 Duke.initiative=4"
)
SECRETS = ("Duke", "Sniper", "7717", "crossbow", "hex", "trapped", "At stake")


@pytest.fixture
def traffic(monkeypatch):
    """All that the server sends to anyone without the GM's key, but for its scripts and styles."""
    sent, guarded = [], Guard.__call__

    async def listening(guard, scope, receive, send):
        async def noting(message):
            texts = f"{message.get('headers', '')}{message.get('text', '')}"
            sent.append(texts.encode() + message.get("body", b""))
            await send(message)

        is_gms = guard.key in str([scope["query_string"], scope["headers"]])
        await guarded(
            guard, scope, receive, send if is_gms or "static" in scope["path"] else noting
        )

    monkeypatch.setattr(Guard, "__call__", listening)
    yield
    everything = b"".join(sent).decode()
    assert "Stranger" in everything
    assert [secret for secret in SECRETS if secret in everything] == []


def sit_down(table, open_window):
    """Each player opens the link that the GM shows them."""
    gm, phones = open_window(table.gm), []
    gm.press("Seats")
    for name in ("Marta", "Bor", "Cid"):
        gm.press(name, "#seats")
        gm.shows(f"plays {name}", "#seats")
        gm.find("#seats svg path")
        link = gm.find("#seats a").get_attribute("href")
        # By another name, as one browser keeps only six connections to a server.
        phones.append(open_window(link.replace("127.0.0.1", "localhost"), "phone"))
    gm.press("Close", "#seats")
    return gm, *phones


def act(phone, command):
    phone.click(f'button[data-line^="{command}"]')
    phone.press("Do it")


def order(gm, table, line):
    gm.find(f'#scrub[data-record="{table.record}"]')  # or it would be refused as stale
    gm.click("#command input")
    gm.find("#command input").send_keys(line, Keys.ENTER)


def test_in_turns(log, open_window, traffic):
    Encounter.create(log, "standard", 1, f"{CAST}start {ORDER}").close()
    with served(log) as table:
        gm, marta, bor, cid = sit_down(table, open_window)
        marta.shows("Your turn", "#call")
        bor.shows("Marta's turn", "#call")
        marta.click('button[data-line="Marta: trip Stranger"]')
        marta.click('option[value="luck:2"]')
        marta.shows("→ +10", "#working")  # ref 8, no brawling, and 2 of luck
        marta.press("Do it")
        marta.press("9", "#die")
        cid.shows("Marta trips Stranger", "#latest")
        marta.press("End turn")
        act(bor, "Bor: attack Stranger")
        bor.shows("Stranger", "#latest .entry:last-child")
        bor.press("End turn")
        act(cid, "Cid: use potion")
        cid.shows("38/40", "#own")
        cid.press("End turn")
        cid.lacks("Your turn")
        assert table.state.turn == "Sniper"

        order(gm, table, "next")
        marta.shows("Stranger's turn", "#call")
        for roller, dialog in ((marta, "#die"), (gm, "#ask")):
            order(gm, table, "Duke: trip Marta force roll=5")
            marta.shows("Marta rolls d10: defence (dodge)", "#die")
            roller.press("9", dialog)
            marta.shows("Stranger fails to trip Marta", "#latest")
            gm.lacks("Marta rolls", "#ask, #seats-die")
            gm.shows("fails to trip", "#story")
            order(gm, table, "undo")
            gm.lacks("fails to trip", "#story")
            marta.lacks("fails to trip", "#latest")
        order(gm, table, "amend 9 damage Cid 9")
        cid.shows("34/40", "#own")
        seats = [event.seat for event in Encounter.open(log).events(11)]
        assert seats == ["Marta", "Marta", "Bor", "Bor", "Cid", "Cid", None]
        port = table.client.base_url.port

    marta.shows("The connection is lost")
    with served(log, port=port) as table:
        table.shell.do("next")
        marta.press("End turn")
        bor.shows("Your turn", "#call")
        table.client.post("/seats", params={"key": table.key}, json={"revoke": "Bor"})
        bor.shows("This link opens no seat")


def test_in_simultaneous_rounds(log, open_window, traffic):
    Encounter.create(log, "simultaneous", 1, f"{CAST}start").close()
    with served(log) as table:
        gm, marta, bor, cid = sit_down(table, open_window)
        bor.click('button[data-line="Bor: attack Stranger"]')  # and he takes his time
        act(marta, "Marta: attack Stranger")
        marta.shows("You are ready", "#call")
        table.shell.do("Duke: kick Cid")
        gm.shows("Marta", "#seats-ready .ready")
        gm.lacks("Bor", "#seats-ready .ready")
        bor.press("Do it")
        cid.press("Do nothing this round")
        gm.shows("Cid", "#seats-ready .ready")
        assert table.state.combatants["Bor"].declared
        marta.lacks("kick Cid")
        order(gm, table, "undo")
        cid.shows("Declare your action", "#call")
        order(gm, table, "amend 9 damage Cid 9")
        cid.shows("31/40", "#own")
        port = table.client.base_url.port

    with served(log, port=port) as table:
        gm.go(table.gm)
        order(gm, table, "resolve")
        marta.shows("Marta rolls 4dF: attack (melee)", "#die")
        marta.press("+2", "#die")
        bor.shows("Marta", "#latest .entry:last-child")
        gm.shows("Round 2", "#headline")
        gm.lacks("Marta rolls", "#ask, #seats-die")
        [roll] = [it for it in [*Encounter.open(log).events()][-1].rolls if it.typed]
        assert (roll.who, sum(roll.faces)) == ("Marta", 2)


def test_where_a_power_can_be_aimed_follows_the_target(log, open_window):
    cast = "add Ana side=party\nadd Hound shape=beast\nadd Thug\n"
    cast += "teach Ana dart skill=will damage=1d6 aimable\nset Ana initiative=99\nstart"
    Encounter.create(log, "witcher", 1, cast).close()
    with served(log) as table:
        phone = open_window(f"{table.client.base_url}/seat?key={table.seat('Ana')}", "phone")
        phone.click('button[data-line^="Ana: use dart"]')
        for target, part in (("Hound", "right-limb"), ("Thug", "right-arm")):
            phone.click(f'#action input[value="{target}"]')
            phone.click(f'#action option[value="{part}"]')
        phone.press("Do it")
        phone.shows("Thug", "#latest .entry:last-child")
        assert table.commands[-1] == "Ana: use dart Thug aim=right-arm"
