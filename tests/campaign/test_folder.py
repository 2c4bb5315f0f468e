"""No name leads out of the folder, nothing is written over, and a bad file stops nothing else."""

import os
import sys

import pytest

from encounter import Encounter, EncounterError, Refused
from encounter.campaign.campaign import Campaign

posix = pytest.mark.skipif(sys.platform == "win32", reason="it makes links and pipes")


def titles(campaign):
    return sorted(fight.title for fight in campaign.chronicle().fights)


@pytest.mark.parametrize("title", ['Day 1: "the/ford"?', "../up", ".hidden", "CON", "Бой 2.5"])
def test_any_title_is_a_file_that_every_system_allows(campaign, fought, title):
    file = fought(title, "add Ada")
    assert titles(campaign) == [title] and (campaign.folder.root / file).is_file()
    assert not {*file} & {*'<>:"/\\|?*'} and not file.startswith((".", "CON"))


@pytest.mark.parametrize("title", ["", " \n", "x" * 81])
def test_a_title_has_a_length(fought, title):
    with pytest.raises(Refused, match="1 to 80 characters"):
        fought(title, "add Ada")


def test_nothing_is_written_over(campaign, fought):
    first, second = fought("Ford", "add Ada"), fought("Ford", "add Bor")
    with pytest.raises(Refused, match="already a file"):
        campaign.rename(second, "Ford")
    deleted = [campaign.delete(first), campaign.delete(fought("Ford", "add Cy"))]
    fought("Ford", "add Di")
    for file in deleted:
        campaign.folder.restore(file)
    fights = campaign.chronicle().fights
    assert sorted(it.parts[0].name for it in fights) == ["Ada", "Bor", "Cy", "Di"]
    assert campaign.deleted() == []


def test_the_table_follows_a_rename_and_outlasts_the_program(campaign, fought):
    campaign.put_on_table(file := fought("Ford", "add Ada"))
    renamed = campaign.rename(file, "Bridge")
    assert list(Campaign(campaign.folder.root).open_table().state.combatants) == ["Ada"]
    campaign.delete(renamed)
    assert campaign.open_table() is None


@posix
def test_each_bad_file_is_listed_with_its_cause(campaign, fought, log):
    root = campaign.folder.root
    data = bytearray((root / fought("Sound", "add Ada\nadd Bor")).read_bytes())
    data[100] ^= 1
    (root / "damaged.msgpack").write_bytes(data)
    (root / "notes.txt").write_text("notes")
    (root / os.fsdecode(b"\xff.msgpack")).write_bytes(b"")
    os.mkfifo(root / "pipe")
    Encounter.create(log).close()
    (root / "link.msgpack").symlink_to(log)
    causes = dict(campaign.chronicle().unusable)
    assert titles(campaign) == ["Sound"] and str(root) not in str(causes)
    assert "damaged" in causes["damaged.msgpack"] and "is a link" in causes["link.msgpack"]
    assert "isn't an Encounter log" in causes["notes.txt"] and "ordinary" in causes["pipe"]
    assert "isn't text" in causes["?.msgpack"]


@posix
def test_no_name_leads_outside(campaign, fought, log):
    Encounter.create(log).close()
    root, before = campaign.folder.root, log.read_bytes()
    for name in ("door", "deleted"):
        (root / name).symlink_to(log.parent)
    (root / "link").symlink_to(log)
    names = [
        f"../{log.name}",
        str(log),
        f"door/{log.name}",
        f"deleted/{log.name}",
        "link",
        "",
        "\0",
    ]
    for name in names:
        for use in (campaign.open, campaign.delete, campaign.put_on_table, campaign.folder.restore):
            with pytest.raises(EncounterError):
                use(name)
    with pytest.raises(EncounterError, match="is a link"):
        campaign.delete(fought("Ford", "add Ada"))
    assert log.read_bytes() == before and campaign.deleted() == []
    assert {it.name for it in log.parent.iterdir()} <= {"fights", log.name, f"{log.name}.lock"}
