"""The campaign through JSON."""

import pytest

from tests.web.serving import served_campaign


@pytest.fixture
def api(home):
    def call(path, **body):
        answer = home.api("POST" if body else "GET", path, home.key, json=body or None)
        assert answer.status_code == 200, answer.text
        return answer.json()

    call("party/do", command="add Doc hp=30 pools=luck:5")
    return call


def play(api, *commands):
    for command in commands:
        api("do", command=command)


def test_an_old_fight_is_corrected_and_carried_forward(api):
    ford = api("fights", title="Ford", party=["doc"], script=["add Thug"])
    mill = api("fights", title="Mill", party=["Doc"], later=True)
    assert api("fights") == [ford, mill] and (ford["on_table"], mill["on_table"]) == (True, False)
    play(api, "damage Doc 8", "start", "end")
    api("table", id=mill["id"])
    play(api, "damage Doc 3")
    assert api("state")["combatants"]["Doc"]["hp"] == 19
    api("table", id=api("fights/rename", id=ford["id"], title="Weir")["id"])
    play(api, "amend 3 damage Doc 3")
    party = api("party")
    assert party["pending"] == [{"fight": ford["id"], "text": "Weir has changed: Doc +5 hp."}]
    assert party["combatants"]["Doc"]["hp"] == 19
    assert api("party/settle", fight=ford["id"], carry=True)["combatants"]["Doc"]["hp"] == 24
    assert api("fights/restore", **api("fights/delete", id=ford["id"]))["id"] == ford["id"]
    assert (api("party")["pending"], api("party")["combatants"]["Doc"]["hp"]) == ([], 24)


def test_a_key_follows_its_hero_and_never_goes_to_a_namesake(api, home):
    def names(key):
        return home.api("GET", "state", key).json()["seat"]["names"]

    key = api("seats")["Doc"]
    api("party/do", command="rename Doc Eve")
    api("party/do", command="add Doc")
    keys = api("seats")
    assert keys["Eve"] == key != keys["Doc"]
    api("fights", title="Ford", party=["Doc"], script=["add Eve side=party"])
    assert (names(key), names(keys["Doc"])) == ([], ["Doc"])
    api("fights", title="Mill", party=["Doc", "Eve"])
    assert (names(key), names(keys["Doc"])) == (["Eve"], ["Doc"])


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("party/do", {"command": "start"}, "not-allowed"),
        ("party/do", {"command": "add Doc"}, "name-taken"),
        ("party/do", {"command": "heal Doc 1", "expect": "old"}, "stale"),
        ("party/do", {"line": "undo"}, "syntax"),
        ("party/settle", {"fight": "nothing", "carry": True}, "unknown-name"),
        ("party/settle", {"fight": "nothing", "carry": "yes"}, "syntax"),
        ("fights", {"title": "A", "party": ["Nobody"]}, "unknown-name"),
        ("fights", {"title": "A", "party": "Doc"}, "syntax"),
        ("fights", {"title": "A", "party": [1]}, "syntax"),
        ("fights", {"title": "A" * 81, "party": []}, "bad-name"),
        ("fights", {"title": "A", "party": [], "rules": "../x.toml"}, "unknown-name"),
        ("fights", {"title": "A", "party": [], "script": ["heal Nobody 1"]}, "unknown-name"),
        ("table", {"id": "../party/party.msgpack"}, "unknown-name"),
        ("table", [], "syntax"),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(api, home, path, body, code):
    def files():
        return {it: it.read_bytes() for it in home.folder.rglob("*") if it.is_file()}

    before, answer = files(), home.api("POST", path, home.key, json=body).json()
    assert answer["code"] == code and answer["message"] and files() == before


def test_only_the_gms_key_opens_it(api, home):
    for key, status in ((api("seats")["Doc"], 403), (None, 401)):
        for method, path in (("GET", "party"), ("GET", "seats"), ("POST", "table")):
            assert home.api(method, path, key).status_code == status


def test_the_gms_key_can_be_fixed(tmp_path, monkeypatch):
    monkeypatch.setenv("ENCOUNTER_GM_KEY", "kept-from-one-start-to-the-next")
    with served_campaign(tmp_path) as home:
        assert home.api("GET", "fights", "kept-from-one-start-to-the-next").json() == []
