"""The `events/` folder: its schema, its frozen samples, its two readers and its format page."""

import json
import os
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from encounter import DamagedLog, Encounter
from encounter.exports import feed
from encounter.exports.schema import record_schema, schema_text
from encounter.integrity import repair, verify
from encounter.model.facts import SHAPES, facts_of
from encounter.rulebook.loading import BUNDLED
from encounter.views.players import Players
from tests.log.forging import frames_of, items_of, with_header
from tests.playing import random_fight

EVENTS = Path(__file__).parents[2] / "events"
SAMPLES = [EVENTS / "samples" / f"{name}.msgpack" for name in (*BUNDLED, "branches", "powers")]
READER = runpy.run_path(str(EVENTS / "read_log.py"))
WORDING = ("text", "label")

each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)


def our_facts(log):
    with Encounter.open(log) as fight:
        return READER["nested"](dict(facts_of(fight.state)))


def cut_to(expected, found):
    """What was found, less any key that the frozen copy lacks and with its own wording."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {k: v if k in WORDING else cut_to(v, found[k]) for k, v in expected.items()}
    if isinstance(expected, list) and isinstance(found, list):
        return [cut_to(*pair) for pair in zip(expected, found, strict=True)]
    return found


def closed(schema):
    """The schema with no room for growth, so that a key that it lacks is noticed."""
    if isinstance(schema, dict):
        tight = {"additionalProperties": False} if "properties" in schema else {}
        return {key: closed(part) for key, part in schema.items()} | tight
    return schema


def test_the_schema_is_current():
    Draft202012Validator.check_schema(record_schema())
    message = "run: python -m encounter.exports.schema > events/event.schema.json"
    assert (EVENTS / "event.schema.json").read_text("utf-8") == schema_text(), message


@pytest.mark.parametrize("rules", BUNDLED)
def test_every_record_fits_the_schema(rules):
    validator = Draft202012Validator(closed(record_schema()))
    fight = random_fight(rules, 1, 70, undos=0.1)
    for options in ({"everything": True}, {"players": Players()}):
        for record in feed.export(fight, **options):
            validator.validate(record)
    record = next(feed.export(fight))
    assert validator.is_valid(record) and not validator.is_valid(record | {"step": "1"})


@each_sample
def test_a_frozen_log_still_reads_the_same(sample):
    lines = sample.with_suffix(".jsonl").read_bytes().splitlines()
    expected = [json.loads(line) for line in lines]
    with Encounter.open(sample) as fight:
        assert cut_to(expected, list(feed.export(fight, everything=True))) == expected
    assert our_facts(sample) == json.loads(sample.with_suffix(".facts.json").read_bytes())
    assert all(map(Draft202012Validator(record_schema()).is_valid, expected))


def test_the_format_page_names_every_fact_and_key():
    page = (EVENTS / "README.md").read_text("utf-8")
    words = [*record_schema()["properties"], *(key for shape in SHAPES.values() for key in shape)]
    assert [word for word in words if f"`{word}`" not in page] == []


@pytest.fixture(scope="module", params=["python", "node"])
def read(request, program, tmp_path_factory):
    """A log's facts by one of the two readers. It raises ValueError where the reader gives up."""
    if request.param == "python":
        return lambda log: READER["nested"](READER["fold"](log.read_bytes()))
    node, folder = program("node"), tmp_path_factory.mktemp("node")
    install = [program("npm"), "install", "--no-audit", "--prefix", folder, "@msgpack/msgpack@3"]
    installed = subprocess.run(install, capture_output=True, encoding="utf-8")
    if installed.returncode:
        give_up = pytest.fail if os.environ.get("ENCOUNTER_REQUIRE_TOOLS") else pytest.skip
        give_up(f"npm can't install @msgpack/msgpack: {installed.stderr}")
    reader = shutil.copy(EVENTS / "read_log.cjs", folder)

    def read(log):
        done = subprocess.run([node, reader, log], capture_output=True, encoding="utf-8")
        if done.returncode:
            raise ValueError(done.stderr)
        return json.loads(done.stdout)

    return read


@each_sample
def test_a_reader_reaches_our_state(read, sample):
    assert read(sample) == our_facts(sample)


@pytest.mark.parametrize("rules", BUNDLED)
def test_a_reader_reaches_our_state_after_random_play(read, rules, log):
    with random_fight(rules, 4, 120, undos=0.25) as fight:
        fight.save(log)
        fight.run(["add __proto__", "add constructor", "add Undone", "undo"])
    assert read(log) == our_facts(log)


def test_a_reader_reads_a_raised_log_and_refuses_a_later_version(read, log):
    shutil.copyfile(SAMPLES[0], log)
    with Encounter.open(log) as fight:
        fight.do("add Late")
    assert "Late" in read(log)["combatants"] and read(log) == our_facts(log)
    log.write_bytes(with_header(log.read_bytes(), version=3))
    with pytest.raises(ValueError, match="upgrade"):
        read(log)


def test_a_reader_can_be_taken_back_to_nothing(read, log):
    Encounter.create(log, script=["add Hero", "undo"]).close()
    assert read(log) == {}


def test_a_reader_tells_a_torn_tail_from_damage(read, log):
    with Encounter.create(log, script=["add Hero"]) as fight:
        before, end = our_facts(log), log.stat().st_size
        fight.do("damage Hero 3")
    whole = log.read_bytes()
    for torn in (whole[: end + 5], whole[:-1], whole[: end + 20] + bytes(500)):
        log.write_bytes(torn)
        assert read(log) == before
    for at in (end, end + 3, end + 13, len(whole) - 1):
        log.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        with pytest.raises(ValueError, match="damaged"):
            read(log)
        with pytest.raises(DamagedLog):
            Encounter.open(log)


def test_a_reader_passes_over_the_blanks_in_a_repaired_log(read, log):
    with Encounter.create(log, script=["add Hero"]) as fight:
        for line in ("add Lost", "undo", "add Thug", "damage Thug 3"):
            fight.do(line)
    header, first, _lost, *rest = frames_of(log.read_bytes())
    expected, saved = our_facts(log), log.with_name("saved.msgpack")
    log.write_bytes(b"".join([header, first, *rest]))
    repair(log, saved)
    items = [item for frame in frames_of(saved.read_bytes())[1:] for item in items_of(frame)]
    assert {"id": 2} in items and b"" in items[0]["terms"]
    assert read(saved) == expected


@each_sample
def test_a_frozen_log_can_be_given_places(sample, tmp_path):
    """Its rules have no `[map]`, so the defaults hold: a reach of 3 m, and the usual bands."""
    with Encounter.open(shutil.copy(sample, tmp_path)) as fight:
        fight.run(["end"] * bool(fight.state.round))
        fight.run(["add Ana melee=3 weapons=sword at=0,0", "add Bor hp=99 at=6,0"])
        fight.run(
            ["Ana: attack Bor", "place Bor 34,0", "give Ana gun drawn shots=1 range=40 damage=1"]
        )
        assert fight.state.combatants["Ana"].place == (4, 0, 0)
        modifiers = fight.do("Ana: shoot Bor").checks[0].modifiers
        assert [it.detail for it in modifiers if it.rule == "distance"] == ["long"]
        steps = fight.state.step
    assert verify(tmp_path / sample.name).events >= steps
