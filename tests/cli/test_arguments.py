"""What Windows' shells leave to the program: wildcards and `~` in paths, and nowhere else."""

import json
import os
import subprocess
import sys
from pathlib import Path

from encounter import Encounter

ROOT = Path(__file__).parents[2]


def test_a_command_is_taken_as_typed_and_only_a_path_is_expanded(tmp_path):
    home = dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path))

    def run(*words):
        command = [sys.executable, "-m", "encounter", *words]
        env = os.environ | home | {"PYTHONPATH": str(ROOT)}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, input=b"")
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    Encounter.create(tmp_path / "Wolves.msgpack", script="add Wolf count=2").close()
    note = "pays $$5 at $HOME or %USERPROFILE%, 10%% off"
    assert note in run("do", os.path.join("~", "Wolves.msgpack"), f"note {note}")
    assert "each lose 3" in run("do", "Wolves.msgpack", "damage Wol* 3")
    assert "each lose 4" in run("amend", "Wolves.msgpack", "3", "damage", "Wol*", "4") + run(
        "replay", "Wolves.msgpack"
    )


def test_wildcards_name_logs_and_rosters(cli, tmp_path):
    (folder := tmp_path / "act [1]").mkdir()
    for name in "ab":
        Encounter.create(folder / f"{name}.msgpack", script="add Hero").close()
        (folder / f"{name}.csv").write_text(f"name\nMister {name}\n")
    assert json.loads(cli("stats", folder / "*.msgpack", "--json").stdout)["fights"] == 2
    assert "Mister b" in cli("import", folder / "a.msgpack", folder / "?.csv").stdout
    assert "Mister b" in cli("new", folder / "c.msgpack", "--roster", folder / "*.csv").stdout
    assert "*.none" in cli("export", folder / "*.none", status=2).stderr


def test_a_folder_is_not_a_log(cli, tmp_path):
    assert "isn't an Encounter log" in cli("show", tmp_path, status=2).stderr
