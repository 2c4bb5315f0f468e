"""`encounter.tables`: its rows, the libraries that take them, and their CSV."""

import csv
import io
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from encounter import DamagedLog, Encounter, LogUnavailable, TornTail, UnreadableFile, tables
from encounter.analysis.tables.columns import TABLES
from encounter.analysis.tables.stats import Stats
from encounter.cli import exporting
from encounter.commands import Add, Punch
from encounter.model.draft import Draft
from encounter.rulebook import BUNDLED
from tests.log import forging
from tests.playing import random_fight

STORED = Path(__file__).parents[1] / "log" / "stored"
CAST = ["add Hero side=party brawling=3", "add Thug side=gang"]
# Stats of 5: 5 + 3 + 8 - 1 against 5 + 3. Body 5 adds nothing to a punch, and gives 25 hp and sta.
PUNCH = "Hero: punch Thug mod=-1:dark roll=8 vs=3 location=3 damage=4"


def rows(table, *columns):
    return list(zip(*(table[column] for column in columns), strict=True))


def saved(log, *lines, rules="standard"):
    Encounter.create(log, rules, seed=1, script=lines).close()
    return log


def test_a_punch_in_each_table(log):
    t = tables(saved(log, *CAST, PUNCH))
    assert rows(t.events, "step", "type", "actor")[1:] == [(2, "add", None), (3, "punch", "Hero")]
    assert abs(t.events["time"][0] - datetime.now(UTC)).days < 1
    assert rows(t.actions, "step", "verb", "success", "total", "bar") == [(3, "punch", True, 15, 8)]
    assert rows(t.checks, "who", "base", "modifier", "rolled", "total", "dice", "modifiers") == [
        ("Hero", 8, -1, 8, 15, (8,), "dark -1"),
        ("Thug", 5, 0, 3, 8, (3,), ""),
    ]
    assert rows(t.harm, "source", "target", "pool", "amount") == [("Hero", "Thug", "sta", 4)]
    assert rows(t.health, "step", "who", "side", "hp", "sta") == [
        (1, "Hero", "party", 25, 25),
        (2, "Thug", "gang", 25, 25),
        (3, "Thug", "gang", 25, 21),
    ]
    assert rows(t.fights, "fight", "steps", "log") == [(t.events["fight"][0], 3, str(log))]


def test_only_the_fight_as_it_now_stands_counts(log):
    harm = ["damage Thug 1", "damage Thug 2", "undo", "damage Thug 3", "damage Thug 4"]
    saved(log, *CAST, *harm, "amend 3 damage Thug 5", "undo 1")
    t = tables(log)
    assert rows(t.harm, "step", "amount") == [(3, 5), (4, 3)]
    assert t.health["hp"][2:] == [20, 17]
    with Encounter.open(log) as fight:
        fight.switch(1)
    assert tables(log).harm["amount"] == [1, 2]


def test_a_renamed_combatant_has_one_name_though_another_takes_the_old_one(log):
    blows = [
        "damage Thug 1 by=Hero",
        "rename Thug Boss",
        "rename Hero Thug",
        "damage Thug 2 by=Boss",
    ]
    t = tables(saved(log, *CAST, *blows, "rename Boss Hero", "add Boss", "damage Boss 3"))
    assert rows(t.harm, "source", "target") == [("Thug", "Hero"), ("Hero", "Thug"), (None, "Boss")]
    assert rows(t.health, "who", "hp") == [
        *[("Thug", 25), ("Hero", 25), ("Hero", 24), ("Thug", 23), ("Boss", 25), ("Boss", 22)]
    ]
    assert t.events["command"][2] == "damage Thug 1 by=Hero"


def test_a_group_and_a_power_have_a_row_for_each_target(log):
    wolves = ["add Hero", "add Wolf count=2 side=pack", "teach Hero flame targets=any damage=3"]
    t = tables(saved(log, *wolves, "damage Wolf1,Wolf2 2", "Hero: use flame Wolf1 Wolf2"))
    assert t.events["target"][3:] == [None, None]
    assert rows(t.actions, "step", "target") == [(5, "Wolf1"), (5, "Wolf2")]
    assert rows(t.harm, "step", "target") == [(n, f"Wolf{it}") for n in (4, 5) for it in (1, 2)]
    assert t.health["hp"][3:5] == [23, 23]


def test_nothing_left_is_zero_and_a_return_is_a_row(log):
    t = tables(saved(log, *CAST, "set Thug sta=0", "remove Thug", "return Thug"))
    assert rows(t.health, "step", "sta")[2:] == [(3, 0), (5, 0)]


@pytest.fixture(params=[*BUNDLED, *sorted(STORED.glob("*.msgpack"))], ids=lambda it: str(it)[-16:])
def long_fight(request, log):
    """Random play under each rules file, and the logs of format 1."""
    if request.param in BUNDLED:
        with random_fight(request.param, seed=5, steps=300, undos=0.05) as fight:
            fight.save(log)
    else:
        shutil.copy(request.param, log)
    with Encounter.open(log) as fight:
        yield fight


def test_the_tables_agree_with_the_events_the_states_and_the_statistics(long_fight):
    t, events = tables(long_fight.path), list(long_fight.events())
    assert t.events["text"] == [event.text for event in events]
    for name in ("actions", "checks", "harm"):
        table, parts = getattr(t, name), [(e, it) for e in events for it in getattr(e, name)]
        assert rows(table, "step", "round") == [(event.step, event.round) for event, _it in parts]
        for field in {*parts[0][1]._fields} - {"who", "against", "actor", "source", "target"}:
            assert field in ("modifiers", "terms") or table[field] == [
                getattr(it, field) for _e, it in parts
            ]
    for kind, *terms, total in rows(t.checks, "kind", "base", "modifier", "rolled", "total"):
        assert kind == "save" or total in (sum(terms), max(sum(terms), 0))  # B1
    last = {who: facts for who, *facts in rows(t.health, "who", "side", "hp", "sta", "life")}
    for one in long_fight.state.combatants.values():
        assert last[one.name] == [one.side, one.hp, one.sta, one.life]
    stats = Stats()
    stats.add(events)
    for name, tally in stats.combatants.items():
        taken = sum(it for target, it in rows(t.harm, "target", "amount") if target == name)
        assert taken == tally.damage_taken
    assert all(getattr(tables(long_fight), name) == getattr(t, name) for name in TABLES)


@pytest.mark.parametrize(
    ("library", "frame"), [("pandas", "DataFrame"), ("polars", "DataFrame"), ("pyarrow", "table")]
)
def test_each_library_takes_each_table(library, frame, log):
    frame = getattr(pytest.importorskip(library), frame)
    for t in (tables([saved(log, *CAST, PUNCH), STORED]), tables([]), tables(Encounter())):
        for name in (*TABLES, "fights"):
            table = getattr(t, name)
            assert frame(table).shape == (len(table["fight"]), len(table))


def test_no_state_is_folded_and_no_table_is_read_until_it_is_asked_for(log, monkeypatch):
    t = tables(saved(log, *CAST, PUNCH, "place Hero 1,1"))
    monkeypatch.delattr(Draft, "put")
    assert all(getattr(t, name)["step"] for name in TABLES)
    t = tables(log)
    log.write_bytes(b"not a log at all")
    with pytest.raises(UnreadableFile, match=log.name):
        assert t.harm


def test_tables_that_are_read_later_end_at_the_same_step(log):
    t = tables(saved(log, *CAST, PUNCH))
    assert t.events["step"] == [1, 2, 3]
    with Encounter.open(log) as fight:
        fight.run(["undo", "damage Thug 9", "damage Thug 9"])
    assert t.harm["amount"] == [4]
    log.unlink()
    saved(log, *CAST, PUNCH)
    with pytest.raises(LogUnavailable, match="replaced"):
        assert t.checks


def test_what_macos_leaves_beside_a_log_is_no_fight(log):
    Encounter.create(log, script="add Ada").close()
    log.with_name(f"._{log.name}").write_bytes(b"\0\5\26\7")
    assert len(tables(log.parent).events["step"]) == 1


def test_a_damaged_or_missing_log_is_named(log, tmp_path):
    data = saved(log, *CAST, PUNCH).read_bytes()
    (spoilt := tmp_path / "spoilt.msgpack").write_bytes(forging.flipped(data, len(data) * 8 - 40))
    with pytest.raises(DamagedLog, match=r"spoilt\.msgpack: The log is damaged") as caught:
        assert tables(tmp_path).checks
    assert caught.value.file == str(spoilt)
    with pytest.raises(FileNotFoundError, match="nowhere"):
        tables([log, "nowhere.msgpack"])
    spoilt.write_bytes(data + data[:9])
    with pytest.warns(TornTail, match="spoilt"):
        assert tables(spoilt).harm["amount"] == [4]


@pytest.mark.parametrize("check", [(0, 1.5, 3), (10**6, 1, 3), (0,), {"a": 1}, "text"])
def test_a_malformed_story_is_damage_to_its_record(log, check):
    story = forging.packed([(0, 0, 0, "", (), (check,), (), (), ())])
    log.write_bytes(saved(log, *CAST).read_bytes() + forging.frame_of((3, 2, b"", story)))
    with pytest.raises(DamagedLog, match="record 3"):
        assert tables(log).checks


def exported(cli, *words):
    return list(csv.DictReader(io.StringIO(cli("export", *words).stdout.removeprefix("\ufeff"))))


def test_export_writes_each_table_and_may_replace_it(cli, log, tmp_path):
    saved(log, *CAST, PUNCH.replace("roll=8", "roll=10,2"), "place Hero 1,1")
    assert tuple(TABLES) == exporting.TABLES
    for name, table in TABLES.items():
        assert tuple(exported(cli, log, "--table", name)[0]) == table.columns
        cli("export", log, log, "--table", name, "-o", tmp_path / "out.csv")
    first, second = exported(cli, log, "--table", "checks")
    assert (first["dice"], first["modifier"], first["typed"]) == ("10 2", "-1", "true")
    assert second["dice"] == "3"
    assert datetime.fromisoformat(exported(cli, log, "--table", "events")[0]["time"]).tzinfo
    assert "csv" in cli("export", log, "--table", "harm", "-o", tmp_path / "x.md", status=2).output


@pytest.mark.parametrize("table", TABLES)
def test_names_stay_text_in_a_spreadsheet(cli, log, table):
    saved(log, Add("=1+1", at=(1, 1)), Add("@A1"), Punch("=1+1", "@A1", roll=9, vs=2))
    cells = [cell for row in exported(cli, log, "--table", table) for cell in row.values()]
    assert "'=1+1" in cells and not [cell for cell in cells if cell.startswith(("=", "@"))]


def test_the_players_have_a_word_for_a_stranger_and_nothing_of_the_hidden(cli, log):
    saved(log, *CAST, "add Spy hidden", "damage Spy 1", "damage Thug 13", "damage Hero 25")
    health = exported(cli, log, "--table", "health", "--players")
    assert [(row["who"], row["hp"], row["health"]) for row in health] == [
        *[("Hero", "25", "unhurt"), ("Thug", "", "unhurt")],
        *[("Thug", "", "badly hurt"), ("Hero", "0", "down")],
    ]
    assert [row["amount"] for row in exported(cli, log, "--table", "harm", "--players")] == ["25"]


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("standard", ["Rat1: ignore Ana", "Ana: use fire-pot Rat* roll=2"]),
        ("simultaneous", ["start", "Rat1: punch Ana", "Rat2: punch Ana", "resolve"]),
    ],
)
def test_a_roll_that_serves_several_checks_is_new_in_one(rules, lines):
    fight = Encounter(rules, seed=1)
    fight.run(["add Ana powers=fire-pot", "add Rat count=3", *lines])
    checks = tables(fight).checks
    anas = [new for who, new in zip(checks["who"], checks["new_roll"], strict=True) if who == "Ana"]
    assert len(anas) > 1 and anas.count(True) == 1
