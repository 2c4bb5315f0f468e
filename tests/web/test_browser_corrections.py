"""Correcting the past on the GM's page, in a real browser."""

import pytest

from tests.test_amending_dice import ARMOURED

expect = pytest.importorskip("playwright.sync_api").expect


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def test_an_amend_asks_for_its_dice_and_for_leave_to_drop_a_step(serve, window):
    table = serve(ARMOURED + "next\nMarta: attack Thug roll=2 vs=9", "witcher")
    gm, before = window(table.gm), table.state
    press(gm, "Amend step 1")
    gm.fill("#sheet [name=change]", "armour=0")
    press(gm, "Amend", "#sheet")
    for bar, face in ((5, "4"), (4, "9")):
        expect(gm.locator("#ask")).to_contain_text(f"death save: roll under {bar}")
        press(gm, face, "#ask")
    expect(gm.locator("#ask")).to_contain_text("Step 10: Marta")
    assert table.state == before
    press(gm, "Amend, and leave them out")
    expect(gm.locator("#notice")).to_contain_text("Changed: armour from 6 to 0.")
    assert table.state.combatants["Marta"].life == "dead"

    expect(gm.locator("#timeline")).to_contain_text("Step 8 of 8")
    gm.click("#undo")
    expect(gm.locator("#timeline")).to_contain_text("Step 10 of 10")
    assert table.state == before
    expect(gm.locator("#redo")).to_be_enabled()
    press(gm, "Branches")
    expect(gm.locator("#sheet")).to_contain_text("Branch 2, which amends step 1 of branch 1")
