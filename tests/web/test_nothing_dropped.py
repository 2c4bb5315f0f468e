"""What the GM types or presses is kept, or refused where they are looking."""

from tests.campaign.gm import Gm
from tests.web.conftest import BRAWL
from tests.web.test_browser import card

MAGE = BRAWL.replace("start", "teach Hero ember-fan\nadd Osip side=party\nstart")
MAGE = MAGE.replace("sword,knife", "sword,knife hands=sword,knife").rstrip() + " Osip.initiative=1"
TYPED = {"mod": "+2", "die:roll": "7", "spend:ember-fan": "3"}


def typed(gm):
    return {name: gm.value(f"[name='{name}']") for name in TYPED}


def test_ticking_a_friend_drops_the_foe_that_the_page_chose(serve, open_window):
    table = serve(MAGE)
    gm = open_window(table.gm)
    gm.press("Among the targets: Osip")
    gm.shows("→ Osip", "#rulings")
    gm.press("dead", "#conditions")
    gm.shows("dead", card("Osip"))
    assert table.commands[-1] == "set Osip life=dead"


def test_options_stay_until_an_action_uses_them(serve, open_window):
    table = serve(MAGE)
    gm = open_window(table.gm)
    gm.fill("#actions", **TYPED)
    gm.choose("[name=with]", "knife")
    gm.press("Target: Brute")
    gm.press("prone", "#conditions")
    gm.shows("prone", card("Brute"))
    assert typed(gm) == TYPED
    gm.click("[data-verb=attack]")
    gm.shows("Step 8 of 8")
    assert table.commands[-1] == "Hero: attack Brute mod=+2 with=knife roll=7"
    assert typed(gm) == {"mod": "", "die:roll": "", "spend:ember-fan": "3"}
    assert gm.value("[name=with]") == "knife"

    gm.fill("#options", mod="-1")
    gm.press("Next turn")
    gm.shows("Not used, and cleared: Modifier", "#options")
    gm.find("body:not(.behind) #options:not([data-actor=Hero])")
    assert (gm.value("[name=mod]"), gm.value("[name=with]")) == ("", "")
    gm.press("Act as: Hero")
    gm.find("body:not(.behind) #options[data-actor=Hero]")
    assert gm.value("[name=with]") == "knife"


def test_a_press_before_the_page_has_caught_up_waits_or_is_refused(table, open_window):
    gm = open_window(table.gm)
    gm.find("body:not(.behind)")
    at_once = "for (const it of arguments) document.querySelector(it).click()"
    gm.run(at_once, "[data-pick=Brute]", "[data-verb=punch]")
    gm.shows("Step 5 of 5")
    assert table.commands[-1] == "Hero: punch Brute"
    gm.find("body:not(.behind)")
    watch = "new MutationObserver((it) => said.push(...it.flatMap((one) => [...one.addedNodes])))"
    gm.run(f"window.said = []; {watch}.observe(notice, {{childList: true}})")
    gm.run(at_once, "#flow .primary", "#flow .primary")
    gm.shows("Step 6 of 6")
    assert "That was not done" in gm.run("return said.map((it) => it.data).join()")


def test_a_sheets_edits_outlast_a_rename_and_a_wound(table, open_window):
    gm = open_window(table.gm)
    gm.press("Sheet: Thug")
    gm.fill("#person", ref=9, hp=20)
    gm.press("Rename…")
    gm.fill("#sheet", name="Tom")
    gm.press("Rename", "#sheet")
    gm.shows("Tom", "#person h1")
    table.shell.do("damage Tom 1")
    gm.shows("Step 6 of 6")
    gm.press("Save the changes")
    gm.shows("Step 7 of 7")
    assert table.commands[-1] == "set Tom ref=9 hp=20"


def test_a_wrong_field_is_pointed_at_even_if_blank_or_folded_away(table, open_window):
    gm = open_window(table.gm)
    gm.press("Sheet: Hero")
    gm.press("Untrained skills")
    gm.fill("#person", **{"skills:athletics": "\b"})
    gm.press("Untrained skills")
    gm.press("Save the changes")
    gm.find("#person [name='skills:athletics']:invalid:focus")


def test_a_sheet_says_that_a_weapon_goes_on_the_ground(table, open_window):
    gm = open_window(table.gm)
    gm.press("Sheet: Hero")
    gm.press("Drop on the ground: Sword")
    gm.shows("On the ground: sword", "#cards")


def test_the_only_one_who_can_come_back_is_ticked(table, open_window):
    table.shell.do("remove Brute")
    gm = open_window(table.gm)
    gm.press("Bring back…")
    gm.press("Bring back", "#sheet")
    gm.find(card("Brute"))


def test_one_move_in_the_order_is_one_step(serve, open_window):
    table = serve("add A count=4\nstart A*.initiative=5")  # no total is free between them
    gm = open_window(table.gm)
    gm.press("Move in the order: A2")
    gm.type("\ue015")  # the down arrow
    gm.shows("Step 3 of 3")
    assert table.state.order == ("A1", "A3", "A2", "A4")
    gm.press("Undo")
    gm.shows("Step 2 of 3")
    assert table.state.order == ("A1", "A2", "A3", "A4")


def test_a_banner_follows_what_is_done_in_another_window(home, open_window):
    shell = Gm(home.folder)
    shell.on_party("add Ann")
    shell.play("Ford", "damage Ann 7", "start", "end")
    shell.play("Mill", "damage Ann 2", "start", "end")
    gm, fights, party = open_window(home.gm), open_window(home.gm), open_window(home.page("/party"))
    gm.press("Open: Ford")
    gm.fill("#command", line="amend 3 3\n")
    for window in (gm, fights, party):
        window.shows("Ford has changed")
    fights.press("Leave it: Ford")
    for window in (gm, fights, party):
        window.lacks("Ford has changed")


def test_a_blow_that_is_left_and_typed_again_does_not_shrink_a_later_correction(home, open_window):
    shell = Gm(home.folder)
    shell.on_party("add Ann hp=40")
    shell.play("Ford", "start", "damage Ann 10", "damage Ann 6", "end")
    shell.play("Mill", "heal Ann 1", "start", "end")
    gm = open_window(home.gm)
    gm.press("Open: Ford")
    gm.fill("#command", line="undo 2\n")
    gm.press("Leave it: Ford")
    gm.shows("it counts once", "#cautions")
    gm.fill("#command", line="damage Ann 6\n")
    gm.lacks("it counts once", "#cautions")
    gm.fill("#command", line="amend 4 --drop\n")
    gm.shows("Ford has changed: Ann +10 hp", "#cautions")


RAID = """
add Marta side=party weapons=sword
add Bor side=party weapons=axe
add Raider count=2 side=gang weapons=club
start
"""


def chosen(gm, step):
    gm.shows(f"Step {step} of {step}", "body:not(.behind) #timeline")
    return [gm.value(f"#actions [name={it}]") for it in ("actor", "target", "mod")]


def test_a_players_declaration_leaves_the_gms_choices_alone(serve, open_window):
    table = serve(RAID, "simultaneous")
    gm = open_window(table.gm)
    gm.choose("body:not(.behind) [name=actor]", "Raider2")
    gm.choose("body:not(.behind) [name=target]", "Bor")
    gm.fill("#options", mod="+2")
    gm.press("Strong", "#options")
    table.shell.seat("Marta").do("attack Raider1")
    assert chosen(gm, 5) == ["Raider2", "Bor", "+2"]
    gm.click("[data-verb=attack]")
    assert chosen(gm, 6)[::2] == ["Bor", ""]  # the GM's own declaration moves on
    assert table.commands[-1] == "Raider2: attack Bor strong mod=+2"


def test_the_pair_that_the_page_guessed_stays_once_an_option_is_typed(serve, open_window):
    table = serve(RAID, "simultaneous")
    gm = open_window(table.gm)
    gm.fill("#options", mod="+2")
    assert chosen(gm, 4) == ["Marta", "Raider1", "+2"]
    table.shell.run(["Raider2: engage Marta", "Marta: wait"])
    assert chosen(gm, 6) == ["Marta", "Raider1", "+2"]
    table.shell.do("remove Marta")
    assert chosen(gm, 7)[::2] == ["Bor", ""]


def test_an_action_that_is_prepared_ahead_is_kept_for_its_turn(table, open_window):
    gm = open_window(table.gm)
    gm.press("Act as: Thug")
    gm.press("Target: Brute")
    gm.fill("#options", mod="+2")
    table.shell.seat("Hero").do("next")
    assert chosen(gm, 5) == ["Thug", "Brute", "+2"]
    table.shell.do("next")
    assert chosen(gm, 6) == ["Brute", "Hero", ""]


def test_a_ready_made_sheet_gives_its_name_unless_one_is_typed(table, open_window):
    gm = open_window(table.gm)
    gm.press("Add a combatant")
    gm.choose("#sheet [name=from]", "watchman")
    assert gm.value("#sheet [name=name]") == "Watchman"
    gm.fill("#sheet", name="Tom")
    gm.choose("#sheet [name=from]", "hound")
    assert gm.value("#sheet [name=name]") == "Tom"
