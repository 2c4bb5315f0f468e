"""Importing a roster on the GM's page."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def test_each_latecomer_with_real_dice_is_asked_for_their_initiative(serve, window, tmp_path):
    roster = tmp_path / "late.csv"
    roster.write_text("name,ref,dice\nЁж,6,table\nAda,3,table\n", "cp866")
    table = serve("add Thug\nstart")
    gm = window(table.gm)
    gm.get_by_role("button", name="Import a roster").click()
    gm.set_input_files("#sheet [type=file]", roster)
    gm.fill("#sheet [name=encoding]", "cp866")
    gm.locator("#sheet").get_by_role("button", name="Import", exact=True).click()
    for name, face in (("Ёж", 4), ("Ada", 9)):
        expect(gm.locator("#ask")).to_contain_text(name)
        gm.click(f'#ask [data-face="{face}"]')
    expect(gm.locator("#notice")).to_contain_text("Added 2 combatants: Ёж, Ada")
    table.shell.refresh()
    assert [table.shell.state.combatants[name].initiative for name in ("Ёж", "Ada")] == [10, 12]
