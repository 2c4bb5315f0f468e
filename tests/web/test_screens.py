"""What the pages show, and how they are kept up to date."""

import json
import re
from contextlib import ExitStack
from html import unescape

import pytest

from encounter import Encounter
from encounter.offers.filling import command_from
from encounter.offers.forms import form_for
from encounter.views.pages.picture import Tie, knots, lay_out
from encounter.views.players import Players
from encounter.web.gm import actions
from encounter.web.gm.amend_form import amend_dialog
from encounter.web.gm.screen import GmScreen, View
from encounter.web.gm.story import STORY_STEPS
from encounter.web.table.players_screen import PlayersScreen
from encounter.wording.language import speaking
from tests.legal_moves import legal_moves
from tests.playing import random_fight


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split()).replace(" ,", ",")


def buttons(html):
    """The words on each action's button that can be pressed, by its verb."""
    found = re.findall(r"data-do='([^']*)'[^>]*(?<! disabled)>(.*?)</button>", html, re.DOTALL)
    return {json.loads(fields)["verb"]: words(label) for fields, label in found}


def test_only_legal_actions_are_offered(table):
    offered = buttons(table.regions()["actions"])
    assert "grapple" in offered and not {"pin", "escape", "shoot", "stand"} & {*offered}
    table.shell.run("grapple Thug roll=7 vs=3\nnext")
    assert "escape" in buttons(table.regions()["actions"])


def test_a_button_shows_its_modifiers_before_the_roll(table):
    table.shell.do("set Thug posture=prone")
    shown = buttons(table.regions(target="Thug", strong="true", mod="+1:ledge")["actions"])
    assert "melee 14, strong blow -3, ledge +1 vs dodge 10, prone -2" in shown["attack"]
    assert "brawling 13, ledge +1 vs" in shown["grapple"]


def test_the_flow_runs_from_the_start_to_the_offer_to_end(serve):
    table = serve("add Hero side=party\nadd Thug\nadd Imp hidden")
    assert "start" in buttons(table.regions()["flow"])
    table.shell.run("start\nremove Thug")
    assert "end" not in buttons(table.regions()["actions"])
    table.shell.do("remove Imp")
    regions = table.regions()
    assert buttons(regions["actions"])["end"] == "End the fight"
    assert "Won by party" in words(regions["headline"])


def test_a_button_shows_its_chance(serve):
    table = serve("add Hero\nadd Thug")
    shown = buttons(table.regions(defence="none")["actions"])
    assert shown["grapple"] == "Grapple 50% brawling 5 vs difficulty 10"  # 6 or more on a d10


@pytest.mark.parametrize(
    ("power", "picked", "targets"),
    [
        ("healing=1d6", ["Thug"], None),
        ("healing=1d6", ["Thug", "Pal"], "Pal"),
        ('leaves="bonus=3 defence=-2"', ["Thug"], None),
        ('leaves="attack=-2"', ["Thug"], "Thug"),
        ('leaves="like=poisoned"', ["Thug"], "Thug"),
        ("damage=1d6 targets=2", ["Thug", "Pal"], "Thug\nPal"),
    ],
)
def test_a_gift_is_for_the_picked_allies_and_a_curse_for_anyone_picked(power, picked, targets):
    fight = Encounter()
    fight.run(f"add Hero side=party\nadd Pal side=party\nadd Thug\nteach Hero trick {power}")
    [button] = actions.panel(fight.state, fight.rules, "Hero", picked, ()).powers
    assert button.fields.get("targets") == targets and not button.refusal


def test_only_a_pool_that_can_boost_has_a_box():
    fight = Encounter()
    fight.run("add Hero pools=luck:3,gold:9\nadd Thug pools=luck:1,gold:2")
    panel = actions.panel(fight.state, fight.rules, "Hero", ["Thug"], ())
    boxes = {it.name for it in (*panel.options, *panel.more_options) if "boost" in it.name}
    assert boxes == {"boost:luck", "vs-boost:luck"}


@pytest.mark.parametrize(
    ("weapons", "options", "means", "details"),
    [
        ("weapons=sword,knife", {}, "sword", ["sword", "punch", "kick"]),
        ("weapons=sword,knife", {"with": "knife"}, "knife", ["knife", "punch", "kick"]),
        ("weapons=bow", {}, None, ["punch", "kick"]),
    ],
)
def test_a_charge_is_with_the_weapon_in_hand_or_unarmed(weapons, options, means, details):
    fight = Encounter()
    fight.run(f"add Hero {weapons}\nadd Thug" + "\nHero: draw knife" * bool(options))
    rare = actions.panel(fight.state, fight.rules, "Hero", ["Thug"], options.items()).rare
    charges = [it for it in rare if it.verb == "charge"]
    assert [it.detail for it in charges] == details
    assert [it.fields.get("with") for it in charges] == [means, *details[1:]]
    assert fight.do("Hero: charge Thug").weapon is None


def test_with_nothing_to_do_it_says_why(table):
    table.shell.do("trip Thug")
    assert "Hero has no action left" in words(table.regions()["actions"])
    assert "It is Hero's turn" in words(table.regions(actor="Thug")["actions"])
    assert "punch" in buttons(table.regions(actor="Thug", force="true")["actions"])


def test_cards_are_in_turn_order_and_the_past_can_be_looked_at(serve):
    table = serve("add A\nadd B\nstart A.initiative=1 B.initiative=9\ndamage A 7")
    assert re.findall(r"<h3>(\w)", table.regions()["cards"]) == ["B", "A"]
    assert "18 /25" in words(table.regions()["cards"])
    past = table.regions(at=2)
    assert re.findall(r"<h3>(\w)", past["cards"]) == ["A", "B"]
    assert "18 /25" not in words(past["cards"]) and table.state.step == 4


@pytest.mark.parametrize("view", [{"at": "999"}, {"at": "-1"}, {"at": "9" * 5000}, {"actor": "?"}])
def test_a_view_of_nothing_gives_the_present(table, view):
    assert table.regions(**view) == table.regions()


def test_the_picture_has_each_kind_of_tie():
    fight = Encounter(seed=1)
    fight.run(
        "add A\nadd B\nadd C\nadd D weapons=bow\nadd E\nadd F\nadd Alone\n"
        "A: grapple B roll=9 vs=2\nC: engage A\nD: target A\nA: ignore C\nE: engage F"
    )
    told = {("hold", "A", "B"), ("fight", "A", "C"), ("aim", "D", "A"), ("ignore", "A", "C")}
    drawn = [tie for knot in knots(fight.state) for tie in knot.ties]
    assert sorted(drawn) == sorted(Tie(*tie) for tie in (*told, ("fight", "E", "F")))
    groups = [{node.name for node in lay_out(knot).nodes} for knot in knots(fight.state)]
    assert groups == [{*"ABCD"}, {*"EF"}]


def test_a_tall_knot_is_drawn_in_short_pieces_with_each_tie_once():
    fight = Encounter(seed=1)
    fight.run(["add A count=25 side=party", "add B count=25"])
    pairs = {(f"A{a}", f"B{b}") for b in range(1, 26) for a in (1, b)}
    fight.run([f"{a}: engage {b} force" for a, b in sorted(pairs)])
    pictures = [lay_out(knot) for knot in knots(fight.state)]
    assert max(len(it.nodes) for it in pictures) == 1 + 10
    assert sorted(line.tie[1:] for it in pictures for line in it.strokes) == sorted(pairs)


def test_a_change_from_the_shell_reaches_both_pages(table, cli, log):
    with table.stream() as gm, table.stream("/players/events") as players:
        next(gm), next(players)
        cli("do", log, "trip Thug roll=7 vs=3")
        assert "Hero trips Thug" in next(gm)["story"]
        assert "Hero trips Thug" in next(players)["story"]


def test_an_update_is_rendered_once_and_holds_only_what_changed(table, monkeypatch):
    with ExitStack() as streams:
        viewers = [streams.enter_context(table.stream("/players/events")) for _ in range(5)]
        assert all("cards" in next(viewer) for viewer in viewers)
        renders, render = [], PlayersScreen.regions
        monkeypatch.setattr(PlayersScreen, "regions", lambda it: renders.append(it) or render(it))
        table.order(line="Hero: defend block")
        assert all({*next(viewer)} == {"latest", "story"} for viewer in viewers)
    assert len(renders) == 1


def test_the_story_is_a_window_on_a_long_fight(table):
    table.shell.run(["next"] * 200)
    story = table.regions()["story"]
    steps = [int(step) for step in re.findall(r'class="step">(\d+)', story)]
    assert steps == list(range(204, 204 - STORY_STEPS, -1))
    assert f'"upto": {204 - STORY_STEPS}' in story


def test_secret_steps_leave_the_players_story_as_it_was(table):
    before = table.client.get("/players").text
    table.shell.run(["note ambush"] * 2 * STORY_STEPS)
    assert "The fight begins" in before and table.client.get("/players").text == before


def test_the_likeliest_target_is_the_last_one(table):
    for name in ("Thug", "Brute", "Thug"):
        table.shell.do(f"punch {name} force roll=2 vs=9")
        assert f'value="{name}" selected' in table.regions()["actions"]


def test_a_replaced_log_is_told_to_the_gm_alone(table, log):
    log.write_bytes(b"")
    assert log.name in table.regions()["trouble"]
    assert log.name not in table.client.get("/players").text


def test_the_pages_speak_the_language_of_the_process(serve):
    with speaking("ru"):
        table = serve()
    for answer in (table.get("/"), table.get("/players"), table.client.get("/")):
        assert '<html lang="ru">' in answer.text


@pytest.mark.parametrize("rules", ["standard", "simultaneous", "witcher"])
def test_every_moment_of_a_random_fight_has_its_pages_and_its_legal_buttons(rules):
    fight = random_fight(rules, steps=60)
    gm, players = GmScreen(fight), PlayersScreen(fight, Players())
    while fight.state.step > 4:
        state = fight.state
        regions = gm.regions(View(sheet=state.order[state.step % len(state.order)]), "")
        assert regions["cards"].count("<h3>") == len(state.combatants) and regions["person"]
        seen = [one for one in state.combatants.values() if not one.hidden or one.side == "party"]
        assert players.regions()["cards"].count("<h3>") == len(seen)
        panel = actions.panel(state, fight.rules, None, (), ())
        rows = (panel.likely, panel.powers, panel.turn, panel.pressing, panel.rare, panel.others)
        offered = [it for row in (*rows, [panel.delay]) for it in row if it and not it.refusal]
        for it in offered:
            assert fight.preview(command_from(it.fields, fight.rules))
        legal = [it.command for it in legal_moves(state, fight.rules, panel.actor)]
        aimed = ((it.verb, it.target or it.options.get("targets", [None])[0]) for it in legal)
        wanted = {verb for verb, target in aimed if target in (None, panel.target)}
        assert wanted <= {it.verb for it in offered}
        fight.undo(4)


def test_the_gms_cards_say_what_the_players_know_of_a_hidden_maps_foes():
    fight = Encounter()
    gm = GmScreen(fight)

    def notes():
        cards = gm.regions(View(), "")["cards"].split("<h3>")[1:]
        return [re.findall(r'condition">(.*?)<', card) for card in cards]

    fight.run(["add Ana side=party", "add Thug", "start Ana.initiative=10 Thug.initiative=9"])
    fight.run(["map square=2 hidden", "add Wolf count=3 initiative=1"])
    assert notes() == [[], [], *[["not shown yet"]] * 3]
    fight.run(["hide Wolf2", "map hidden=no"])
    assert notes() == [[], [], [], ["hidden"], ["known as Wolf2"]]


def test_both_pages_say_what_a_hidden_map_holds_back():
    fight = Encounter()
    gm, players = GmScreen(fight), PlayersScreen(fight, Players())
    fight.run(["add Ana side=party", "map hidden", "add Wolf"])
    assert "Show it to them" in gm.regions(View(), "")["groups"]  # though there is no map yet
    fight.do("map hidden=no")
    assert "Show it to them" not in gm.regions(View(), "")["groups"]
    assert "Wolf joins the fight." in words(players.regions()["story"])


def test_a_cures_button_says_what_it_cures():
    fight = Encounter()
    fight.run(["add Ana", "teach Ana honey cures=bleeding"])
    [button] = actions.panel(fight.state, fight.rules, "Ana", [], ()).powers
    assert button.detail == "cures bleeding"


def test_only_a_real_disguise_has_a_button_to_reveal_it():
    fight = Encounter()
    fight.run(["add Wolf count=2 hidden", "reveal Wolf2", "add Duke alias=Hood"])
    cards = GmScreen(fight).regions(View(), "")["cards"]
    assert re.findall(r"Reveal: (\w+)", cards) == ["Wolf1", "Duke"]


def test_a_powers_form_offers_the_locations_of_its_target():
    fight = Encounter("witcher")
    fight.run(["add Ana", "add Hound shape=beast", "teach Ana dart skill=will damage=1d6 aimable"])
    texts = {"verb": "use", "actor": "Ana", "power": "dart", "targets": "Hound"}
    [aim] = (it for it in form_for(fight.state, fight.rules, texts).fields if it.name == "aim")
    assert "tail" in dict(aim.offered)


def test_an_add_with_no_side_can_be_corrected_without_giving_one():
    fight = Encounter()
    fight.do("add Wolf count=3")
    [box] = re.findall(r'<input[^>]*name="side"[^>]*>', amend_dialog(fight, 1, {}))
    assert "required" not in box
