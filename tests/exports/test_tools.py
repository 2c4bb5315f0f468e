"""The manual's queries, run by the real tools, agree with `stats`."""

import json
import re
import subprocess
from itertools import cycle, islice
from pathlib import Path
from unittest.mock import patch

import duckdb
import pandas as pd
import polars as pl
import pytest

from encounter import Encounter
from encounter.rulebook.loading import BUNDLED
from tests.playing import WEIGHTS, random_fight

MANUAL = (Path(__file__).parents[2] / "docs" / "exports.md").read_text("utf-8")
DUCKDB_SAMPLE = 20_480  # lines


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """The first has only nulls and empty lists, for longer than polars looks by default."""
    folder = tmp_path_factory.mktemp("logs")
    Encounter.create(folder / "0.msgpack", script=['note "Rain."'] * 150).close()
    for rules in BUNDLED:
        # JSON Lines keeps the name of the time, where `stats` follows a renaming.
        with patch.dict(WEIGHTS, rename=0), random_fight(rules, 2, 150, undos=0.1) as fight:
            fight.mark("the end")
            fight.save(folder / f"{rules}.msgpack")
    return sorted(folder.glob("*.msgpack"))


@pytest.fixture
def dealt(cli, logs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("export", *logs, "-o", "fights.jsonl")
    combatants = json.loads(cli("stats", *logs, "--json").stdout)["combatants"]
    dealt = {name: it["damage_dealt"] for name, it in combatants.items() if it["damage_dealt"]}
    assert len(dealt) > 2
    return dealt


@pytest.mark.parametrize("tool", ["duckdb", "pandas", "polars"])
def test_who_dealt_the_most_damage(tool, dealt):
    names = {}
    exec(re.search(rf"```python\n(import {tool}.*?)```", MANUAL, re.DOTALL)[1], names)
    answer = names[f"by_{tool}"]
    rows = answer.items() if tool == "pandas" else answer.rows() if tool == "polars" else answer
    rows = [(name, amount) for name, amount in rows if amount]
    assert dict(rows) == dealt
    assert rows[0][1] == max(dealt.values())


def test_jq_agrees(dealt, program):
    query = re.search(r"^jq -nc '(.*)' fights.jsonl", MANUAL, re.MULTILINE)[1]
    rows = json.loads(subprocess.check_output([program("jq"), "-nc", query, "fights.jsonl"]))
    assert {row["key"]: row["value"] for row in rows if row["value"]} == dealt


@pytest.mark.parametrize("options", [[], ["--all"], ["--players"]], ids=str)
def test_every_field_has_one_type(options, cli, logs, tmp_path):
    path = tmp_path / "fights.jsonl"
    cli("export", *logs, *options, "-o", path)
    lines = [json.loads(line) for line in path.read_bytes().splitlines()]
    types = {}

    def note(value, at):
        if value is not None:
            types.setdefault(at, set()).add(type(value))
        for key, part in value.items() if isinstance(value, dict) else ():
            note(part, (*at, key))
        for part in value if isinstance(value, list) else ():
            note(part, (*at, "[]"))

    note(lines, ())
    assert {at for at, found in types.items() if len(found) > 1} == set()
    shape = (len(lines), len(lines[0]))
    table = duckdb.read_json(str(path))
    assert table.shape == shape and "JSON" not in str(table.types)
    assert pd.read_json(path, lines=True).shape == shape
    assert pl.read_ndjson(path, infer_schema_length=None).shape == shape


def test_duckdb_needs_no_options_when_other_rules_come_after_the_lines_it_samples(
    cli, logs, tmp_path
):
    path = tmp_path / "fights.jsonl"
    _notes, simultaneous, standard, witcher = logs
    sampled = cli("export", standard).stdout_bytes.splitlines(keepends=True)
    later = cli("export", simultaneous, witcher).stdout_bytes.splitlines(keepends=True)
    lines = [*islice(cycle(sampled), DUCKDB_SAMPLE), *later]
    path.write_bytes(b"".join(lines))
    rows = duckdb.read_json(str(path)).fetchall()
    assert len(rows) == len(lines)
