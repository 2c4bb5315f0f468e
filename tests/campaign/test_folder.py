"""No name leads out of the folder, nothing is written over, and a bad file stops nothing else."""

import os
import sys

import pytest

from encounter import Encounter, EncounterError, Refused
from encounter.campaign.campaign import Campaign

posix = pytest.mark.skipif(sys.platform == "win32", reason="it makes links and pipes")


def titles(campaign):
    return sorted(fight.title for fight in campaign.archive.chronicle().fights)


@pytest.mark.parametrize("title", ['Day 1: "the/ford"?', "../up", ".hidden", "CON", "Бой 2.5"])
def test_any_title_is_a_file_that_every_system_allows(campaign, fought, title):
    file = fought(title, "add Ada")
    assert titles(campaign) == [title] and (campaign.folder.root / file).is_file()
    assert not {*file} & {*'<>:"/\\|?*'} and not file.startswith((".", "CON"))


@pytest.mark.parametrize("title", ["COM¹", "lpt³", "CONIN$", "conout$", "nul .5", "aux.b", "COM0"])
def test_no_file_is_named_as_a_device_of_windows(campaign, fought, title):
    assert not fought(title, "add Ada").startswith(title) and titles(campaign) == [title]


def test_a_rename_may_change_only_the_letter_case(campaign, fought, monkeypatch):
    file, realpath = fought("ambush", "add Ada"), os.path.realpath
    with monkeypatch.context() as windows:  # which answers with the name as it is on the disk
        windows.setattr(os.path, "realpath", lambda it: realpath(it).replace("Ambush", "ambush"))
        campaign.folder.rename(file, "Ambush.msgpack")
    assert titles(campaign) == ["Ambush"]


def test_no_two_files_differ_only_in_letter_case(campaign, fought):
    fought("Ford", "add Ada")
    with pytest.raises(Refused, match="already a file"):
        campaign.rename(fought("ford", "add Bor"), "FORD")
    assert titles(campaign) == ["Ford", "ford 2"]


@posix
def test_what_other_programs_leave_in_a_folder_is_passed_over(campaign):
    clutter = ["desktop.ini", "Desktop.ini", "Icon\r", "Thumbs.db", ".DS_Store", "._wolf.csv"]
    clutter += ["wolf.csv:Zone.Identifier", "wolf.csv~", "~$wolf.xlsx", "wolf.csv.crdownload"]
    (campaign.folder.root / "bestiary").mkdir()
    for folder in ("", "bestiary"):
        for name in (*clutter, "Icon", "wolf.csv"):
            (campaign.folder.root / folder / name).touch()
        listed = {it.name.rpartition("/")[2] for it in campaign.folder.listing(folder)}
        assert listed == {"Icon", "wolf.csv"}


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
    fights = campaign.archive.chronicle().fights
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
    causes = dict(campaign.archive.chronicle().unusable)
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
        for use in (
            campaign.archive.open,
            campaign.delete,
            campaign.put_on_table,
            campaign.folder.restore,
        ):
            with pytest.raises(EncounterError):
                use(name)
    with pytest.raises(EncounterError, match="is a link"):
        campaign.delete(fought("Ford", "add Ada"))
    assert log.read_bytes() == before and campaign.deleted() == []
    assert {it.name for it in log.parent.iterdir()} <= {"fights", log.name, f"{log.name}.lock"}
