"""The pages in a real browser, used as a GM and a player would use them."""

import pytest

from encounter import Encounter
from tests.web.serving import served

expect = pytest.importorskip("playwright.sync_api").expect


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def card(page, name):
    return page.locator(f'.card[data-name="{name}"]')


def act(page, verb, **dice):
    for purpose, faces in dice.items():
        page.fill(f"#options [name={purpose}]", str(faces))
    page.click(f"[data-verb={verb}]")


def add(page, name, weapon=None, **fields):
    press(page, "Add a combatant")
    for key, value in {"name": name, **fields}.items():
        page.fill(f"#sheet [name={key}]", str(value))
    if weapon:
        page.click(f"#sheet [data-append=weapons][value={weapon}]")
    press(page, "Add", "#sheet")
    expect(card(page, name)).to_be_visible()


def type_line(page, line):
    page.fill("#command input", line)
    page.press("#command input", "Enter")


def test_a_fight_from_nothing_while_a_player_follows(serve, window):
    table = serve("")
    gm, player = window(table.gm), window(table.players)

    def both_show(text, *, shown=True):
        for page in (gm, player):
            check = expect(card(page, "Thug"))
            check.to_contain_text(text) if shown else check.not_to_contain_text(text)

    add(gm, "Hero", "sword", side="party", ref=20, brawling=5)
    add(gm, "Thug", side="gang", ref=6, dodge=4)
    press(gm, "Start the fight")
    expect(player.locator("h1")).to_have_text("Round 1: Hero's turn")

    expect(gm.locator("[data-verb=pin]")).to_have_count(0)
    act(gm, "grapple", roll=7, vs=3)
    both_show("grappled")
    expect(player.locator(".picture .tie.hold")).to_have_count(1)
    expect(gm.locator("#options [name=roll]")).to_have_value("")
    for name in ("Thug", "Hero"):
        press(gm, "Next turn")
        expect(gm.locator("#headline h1")).to_contain_text(name)
    expect(gm.locator("[data-verb=pin]")).to_contain_text("grappled -2")
    act(gm, "pin", roll=6, vs=5)
    both_show("pinned")
    gm.locator("#story summary").first.click()
    expect(gm.locator("#story .checks").first).to_contain_text("dodge 10, grappled -2, d10 5 = 13")

    press(gm, "Undo")
    both_show("pinned", shown=False)
    press(gm, "Redo")
    both_show("pinned")

    press(gm, "Amend step 7")
    gm.fill("#sheet [name=change]", "mod=-30")
    press(gm, "Amend", "#sheet")
    both_show("pinned", shown=False)
    expect(player.locator("#story")).to_contain_text("Hero fails to pin Thug")
    press(gm, "Branches")
    press(gm, "Go to its end")
    both_show("pinned")

    before = table.record
    gm.fill("#scrub", "3")
    expect(gm.locator("#actions")).to_contain_text("You are looking at step 3")
    expect(card(gm, "Thug")).not_to_contain_text("pinned")
    expect(card(player, "Thug")).to_contain_text("pinned")
    assert table.record == before
    press(gm, "Play on from here")
    both_show("pinned", shown=False)
    assert table.state.step == 3


def test_a_plain_attack_is_two_clicks_or_one_short_line(table, window):
    gm = window(table.gm)
    card(gm, "Brute").click()
    gm.click("[data-verb=attack]")
    expect(gm.locator("#timeline")).to_contain_text("Step 5 of 5")
    type_line(gm, "attack t")
    expect(gm.locator("#timeline")).to_contain_text("Step 6 of 6")
    assert table.commands[-2:] == ["Hero: attack Brute", "Hero: attack Thug"]


def test_a_slow_double_click_acts_once(table, window):
    gm = window(table.gm)
    for control, after in (("#flow .primary", "Step 5 of 5"), ("#undo", "Step 4 of 5")):
        gm.click(control)
        expect(gm.locator("#timeline")).to_contain_text(after)  # the page has already moved on
        gm.mouse.down(click_count=2)
        gm.mouse.up(click_count=2)
    type_line(gm, "note done")
    expect(gm.locator("#story")).to_contain_text("Note: done")
    assert table.record == 4 + 3


def test_an_amend_begun_before_another_change_is_refused(table, window):
    gm = window(table.gm)
    press(gm, "Amend step 3")
    gm.check("#sheet [name=drop]")
    table.shell.do("next")
    expect(gm.locator("#timeline")).to_contain_text("Step 5 of 5")
    press(gm, "Amend", "#sheet")
    expect(gm.locator("#notice")).to_contain_text("The fight has changed")
    assert "Brute" in table.state.combatants


def test_an_update_keeps_what_is_typed_and_what_is_open(table, window):
    gm = window(table.gm)
    gm.locator("#story summary").click()
    gm.fill("#options [name=mod]", "+2:ledge")
    expect(gm.locator("[data-verb=attack]")).to_contain_text("ledge +2")
    table.shell.do("damage Thug 3")
    expect(card(gm, "Thug")).to_contain_text("22/25")
    expect(gm.locator("#options [name=mod]")).to_be_focused()
    expect(gm.locator("#options [name=mod]")).to_have_value("+2:ledge")
    expect(gm.locator("#story .checks")).to_be_visible()


def test_simultaneous_rounds_with_real_dice(serve, window):
    table = serve("add Hero side=party dice=table weapons=sword\nadd Thug\nstart", "simultaneous")
    gm = window(table.gm)
    expect(gm.locator("#declaring button")).to_have_text(["Hero", "Thug"])
    press(gm, "Thug", "#declaring")
    act(gm, "punch")
    expect(gm.locator("#declaring button")).to_have_text(["Hero"])
    act(gm, "attack")
    expect(gm.locator("#declaring")).to_contain_text("Everyone has declared")
    press(gm, "Resolve the round")
    expect(gm.locator("#ask h1")).to_have_text("Hero rolls 4dF")
    press(gm, "+3", "#ask")
    expect(gm.locator("#headline h1")).to_have_text("Round 2")
    assert table.commands[-3:] == ["Thug: punch Hero", "Hero: attack Thug", "resolve Hero.melee=3"]


def test_the_keyboard_is_enough(table, window):
    gm = window(table.gm)
    for keys, after in (("n", "5 of 5"), ("Control+z", "4 of 5"), ("Control+Shift+Z", "5 of 5")):
        expect(gm.locator(".behind")).to_have_count(0)
        gm.keyboard.press(keys)
        expect(gm.locator("#timeline")).to_contain_text(after)
    gm.keyboard.type("/next\nnext\npin Thug\n")
    expect(gm.locator("#notice")).to_contain_text("grapple Thug")
    expect(gm.locator("#command input")).to_have_value("pin Thug")
    for key in ("Escape", "a", "Tab", "Enter"):
        gm.keyboard.press(key)
    expect(gm.locator("#timeline")).to_contain_text("8 of 8")
    assert table.commands[-1] == "Hero: punch Thug"


def test_a_roster_is_uploaded_and_its_names_stay_text(serve, window, tmp_path):
    name = "<img src=x onerror=alert(1)> & 'co'"
    roster = tmp_path / "party.csv"
    roster.write_text(f"name,side\n{name},party\nAda,party\n")
    table = serve("")
    gm, player = window(table.gm), window(table.players)
    press(gm, "Import a roster")
    gm.set_input_files("#sheet [type=file]", roster)
    press(gm, "Import", "#sheet")
    expect(gm.locator("#notice")).to_contain_text(f"Added 2 combatants: {name}, Ada")
    for page in (gm, player):
        expect(page.locator(".card h3")).to_have_text([name, "Ada"])
        expect(page.locator("img[src=x]")).to_have_count(0)


def test_the_players_replay_is_saved_from_the_page_and_plays_offline(table, window, tmp_path):
    table.shell.run("add Sniper hidden\ntrip Thug roll=7 vs=3")
    gm = window(table.gm)
    press(gm, "Export")
    with gm.expect_download() as saving:
        gm.get_by_role("button", name="Save the replay").first.click()
    assert table.key not in saving.value.url
    saving.value.save_as(file := tmp_path / saving.value.suggested_filename)
    assert "Sniper" not in file.read_text(encoding="utf-8")
    replay = window(file.as_uri(), offline=True)
    replay.keyboard.press("End")
    expect(replay.locator("#told")).to_contain_text("Hero trips Thug")


def test_a_lost_connection_is_shown_and_mends(table, window):
    gm = window(table.gm)
    gm.context.set_offline(True)
    expect(gm.locator("#lost")).to_be_visible()
    table.shell.do("next")
    gm.context.set_offline(False)
    expect(gm.locator("#lost")).to_be_hidden()
    expect(gm.locator("#headline h1")).to_contain_text("Thug")


def test_after_a_restart_the_players_carry_on_and_the_gm_is_told(log, window):
    Encounter.create(log, script="add Hero side=party").close()
    with served(log) as table:
        gm, player = window(table.gm), window(table.players)
    expect(player.locator("#lost")).to_be_visible()
    with served(log, port=table.client.base_url.port) as table:
        table.shell.do("add Thug")
        expect(card(player, "Thug")).to_be_visible()
        expect(player.locator("#lost")).to_be_hidden()
        expect(gm.locator("#restarted")).to_be_visible()


def test_both_pages_fit_a_phone_in_dark_and_light(table, window):
    table.shell.run([f"add {'W' * 80} side=party", f"Hero: engage {'W' * 80}"])
    for address in (table.gm, table.players):
        page = window(address, viewport={"width": 360, "height": 700}, color_scheme="dark")
        assert page.evaluate("() => document.documentElement.scrollWidth") == 360
        expect(page.locator("body")).to_have_css("background-color", "rgb(18, 20, 25)")
        press(page, "Dark or light")
        expect(page.locator("body")).to_have_css("background-color", "rgb(243, 241, 236)")
