"""While the GM plays a hidden turn, the next player has theirs, and notices nothing but delay."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from encounter import Encounter
from encounter.seats import Seat
from tests.web.serving import served
from tests.web.windows import PATIENCE, eventually

CAST = """
add Ann side=party initiative=9 hp=50
add Bor side=party initiative=5 hp=50 weapons=crossbow
add Thug initiative=1 hp=50
"""
LURKER = "add Lurk hidden initiative=7\n"
WAITING = "Bor is waiting"


@pytest.fixture
def table(serve):
    return serve(CAST + LURKER + "start\nnext")


def gm_does(table, command):
    return table.api("POST", "do", table.key, json={"command": command})


def gm_is_told(table, is_waiting=True):
    def look():
        with table.stream("/seats/events", key=table.key) as updates:
            assert (WAITING in next(updates)["seats-die"]) == is_waiting

    eventually(look)


@pytest.fixture
def sent(table):
    """The answer to come, to a punch that Bor sent during the hidden turn."""
    key = table.seat("Bor")
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(table.api, "POST", "do", key, json={"command": "punch Thug"})
        gm_is_told(table)
        assert table.commands[-1] == "next"
        yield lambda: answer.result(PATIENCE)


def test_the_command_is_played_when_the_last_hidden_turn_ends(table, sent):
    for line in ("Lurk: move", "add Skulk hidden initiative=6", "next"):
        gm_does(table, line)
    assert table.state.turn == "Skulk"
    gm_does(table, "next")
    assert sent().status_code == 200 and "Thug" in sent().json()["text"]
    assert table.commands[-2:] == ["next", "Bor: punch Thug"]
    gm_is_told(table, is_waiting=False)


@pytest.mark.parametrize("line", ["Lurk: punch Ann", "undo", "end", "remove Bor"])
def test_the_command_is_dropped_if_the_players_see_the_turn_go_elsewhere(table, sent, line):
    gm_does(table, line)
    assert sent().json()["code"] == "stale"
    assert "Bor: punch Thug" not in table.commands


def test_a_die_that_opens_the_turn_is_asked_for_first(serve):
    table = serve(f"{CAST}{LURKER}damage Bor 51 save=1\nset Bor dice=table\nstart\nnext", "witcher")
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(table.api, "POST", "do", table.seat("Bor"), json={"command": "next"})
        gm_is_told(table)
        gm_does(table, "next")
        assert answer.result(PATIENCE).json()["need"]["purpose"] == "save"
    assert table.state.turn == "Lurk"


def test_the_command_of_a_link_that_is_revoked_meanwhile_is_dropped(table, sent):
    table.client.post("/seats", params={"key": table.key}, json={"revoke": "Bor"})
    assert sent().json()["code"] == "stale"


def test_the_command_of_a_player_who_gave_up_is_dropped(table):
    with pytest.raises(httpx.TimeoutException):
        table.api("POST", "do", table.seat("Bor"), json={"command": "punch Thug"}, timeout=0.5)
    gm_is_told(table, is_waiting=False)
    gm_does(table, "next")
    assert table.commands[-1] == "next"


@pytest.mark.parametrize(
    "lines",
    [
        ["next"],
        ["Ann: delay Thug"],
        ["Bor: evade force", "next"],
        ["Bor: shoot Thug roll=5 vs=9 force", "next"],
    ],
)
def test_a_seat_is_told_what_it_would_be_with_no_one_hidden(lines):
    def told(*lurker):
        fight = Encounter("witcher", seed=1)
        fight.run([*CAST.split("\n"), *lurker, "start", *lines])
        seat = Seat(fight, ["Ann", "Bor"], "party", can_wait=True)
        return seat.turn, seat.state, seat.choices(), seat.expect.partition(".")[2]

    assert told(LURKER) == told() and told()[0] == "Bor"


def test_nothing_is_shown_early_that_the_hidden_turn_could_prevent():
    fight = Encounter(seed=1)
    fight.run([*CAST.split("\n"), LURKER, "effect Bor bleeding", "start", "next"])
    seat = Seat(fight, ["Bor"], "party", can_wait=True)
    assert (seat.turn, seat.state.combatants["Bor"].hp) == ("Bor", 50)
    fight.do("next")
    assert seat.state.combatants["Bor"].hp == 48


def test_closing_a_form_does_not_withdraw_the_end_of_a_turn(table, open_window):
    phone = open_window(f"{table.client.base_url}/seat?key={table.seat('Bor')}", "phone")
    phone.press("End turn")
    gm_is_told(table)
    phone.click('button[data-line^="Bor: kick Thug"]')
    phone.press("Cancel")
    gm_does(table, "next")
    phone.shows("Thug's turn", "#call")


def test_a_phone_plays_its_turn_without_being_told_to_wait(log, open_window):
    Encounter.create(log, "standard", 1, CAST + LURKER + "start\nnext").close()
    with served(log) as table:
        gm = open_window(table.gm)
        phone = open_window(f"{table.client.base_url}/seat?key={table.seat('Bor')}", "phone")
        phone.shows("Your turn", "#call")
        phone.click('button[data-line^="Bor: kick Thug"]')
        phone.press("Do it")
        gm.shows("Bor: kick Thug", "#seats-die")
        phone.press("Cancel")
        gm.lacks("is waiting", "#seats-die")
        phone.click('button[data-line^="Bor: shoot Thug"]')
        phone.press("Do it")
        gm.shows(
            "Bor is waiting for this hidden turn to end, and has sent: Bor: shoot", "#seats-die"
        )
        gm_does(table, "next")
        phone.shows("Thug", "#latest .entry:last-child")
        gm.lacks("is waiting", "#seats-die")
        assert table.commands[-1].startswith("Bor: shoot Thug")
