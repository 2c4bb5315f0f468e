"""A folder and its seats' keys as release 0.2.0 left them. `party.json` is the party it showed."""

import json
import shutil
from pathlib import Path

import pytest

from encounter.seats.keys import SeatKeys
from tests.campaign.gm import Gm
from tests.web.serving import served_campaign

STORED = Path(__file__).parent / "stored"
MILL = "Mill： by night"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STORED / "folder", tmp_path / "fights")


def test_it_opens_with_the_same_party_and_its_fights_unchanged(folder):
    shown = json.loads((STORED / "party.json").read_text("utf-8"))
    with served_campaign(folder) as home:
        for path in ("/", "/party", "/prepare", "/table", "/statistics"):
            home.get(path).raise_for_status()
        party = home.api("GET", "party", home.key).json()
        tabled = [
            it["title"] for it in home.api("GET", "fights", home.key).json() if it["on_table"]
        ]
    assert party["combatants"].pop("Osip")["life"] == "dead"
    assert (party["combatants"].keys(), party["pending"]) == (shown.keys(), [])
    for name, one in party["combatants"].items():
        one |= {"weapons": sorted(one["weapons"]), "powers": sorted(one["powers"])}
        assert {key: one[key] for key in shown[name]} == shown[name]
    assert tabled == ["Mill: by night"]
    for file in (it for it in (STORED / "folder").iterdir() if it.is_file()):
        assert (folder / file.name).read_bytes() == file.read_bytes()


def test_its_fights_are_played_on_and_corrected(folder):
    gm = Gm(folder)
    before = gm.heroes["Martha"].hp
    gm.shell(MILL, "damage Martha 1")
    here = gm.play("Crypt, for later", "damage Martha 2")
    assert [*here] == ["Martha", "Doc", "Ghoul"]
    assert here["Martha"].hp == gm.heroes["Martha"].hp == before - 3
    gm.shell("Ford", "heal Marta 1")
    assert gm.pending == {"Ford": "Ford has changed: Martha +1 hp."}


def test_its_seats_links_still_work(folder):
    rows, keys = json.loads((STORED / "seats.json").read_text("utf-8")), SeatKeys(folder)
    keys.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    shutil.copy(STORED / "seats.json", keys.path)
    marta, _osip, doc = (key for key, _side, _names in rows)
    with served_campaign(folder) as home:
        assert home.api("GET", "state", marta).json()["seat"]["names"] == ["Martha"]
        home.api("POST", "fights", home.key, json={"title": "Next", "party": ["Martha", "Doc"]})
        for key, name in ((marta, "Martha"), (doc, "Doc")):
            assert home.api("GET", "state", key).json()["seat"]["names"] == [name]


def test_one_who_left_and_lost_their_name_to_a_newcomer_is_retired(gm, fought):
    fought("Ford", "add Ann side=party hp=30\nadd Bor side=party\nstart\nremove Bor\nadd Bor")
    fought("Mill", "add Ann side=party hp=30\nstart\nremove Ann\nadd Ann side=party hp=11")
    assert {it.name: it.hp for it in gm.heroes.values()} == {"Ann": 11}
    assert {*gm.campaign.party().log.state.removed} == {"Ann2", "Bor"}


def test_a_wound_that_was_stored_with_no_origin_is_corrected_at_its_present_stage(tmp_path):
    """Ann's leg was hurt at step 6 of One, and stabilised in Two, where her arm was hurt."""
    gm = Gm(shutil.copytree(STORED / "untraced", tmp_path / "fights"))
    assert [*gm.heroes["Ann"].effects] == ["simple-arm-wound", "simple-leg-wound-stabilised"]
    assert not gm.pending
    gm.shell("One", "amend 6 --drop")
    gm.settle("One")
    assert [*gm.heroes["Ann"].effects] == ["simple-arm-wound"]
