"""`odds` and `simulate` at the command line."""

import json
import os
import signal
import subprocess
import sys

import pytest

from encounter import Encounter

SCRIPT = """
    add Hero side=party melee=3 weapons=sword
    add "[b]Thug" side=gang hp=10 sta=10
    start Hero.initiative=10 "[b]Thug".initiative=1
"""
LAUNCH = (
    "import multiprocessing as m; m.set_start_method({!r}); import encounter.cli as c; c.main()"
)
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty and fork")


@pytest.fixture(autouse=True)
def unchanged_fight(log):
    Encounter.create(log, seed=1, script=SCRIPT).close()
    before = log.read_bytes()
    yield
    assert log.read_bytes() == before


def test_odds(cli, log):
    line = "attack [b]Thug strong defence=none"
    found = json.loads(cli("odds", log, line, "--json").stdout)
    assert found["success"] == pytest.approx(0.5)  # 8 - 3 + d10 beats 10 on a 6 or more
    assert found["damage"] > 0
    assert found["checks"][0]["modifiers"] == [
        {"rule": "strong", "value": -3, "label": "strong blow"}
    ]
    assert cli("odds", log, *line.split()).stdout == found["text"] + "\n"


def test_odds_of_an_illegal_action(cli, log):
    assert "isn't holding" in cli("odds", log, "pin", status=1).stderr
    assert "No one here" in cli("odds", log, "Hero: punch [b]Thug", "--at", 1, status=1).stderr


def test_simulate_as_json(cli, log):
    result = cli("simulate", log, "--runs", 20, "--jobs", 1, "--tactic", "gang=wrestler", "--json")
    found = json.loads(result.stdout)
    assert (found["runs"], found["tactics"]) == (20, {"Hero": "duellist", "[b]Thug": "wrestler"})
    assert found["wins"]["party"] + found["wins"]["gang"] + found["draws"] == pytest.approx(1)
    assert not result.stderr


def test_simulate_draws_a_chart(cli, log):
    shown = cli("simulate", log, "--runs", 20, "--jobs", 1, "--at", 2, "--tactic", "brawler").stdout
    assert shown.startswith("20 runs from step 2, with seed 1.")
    assert all(part in shown for part in ("█", "[b]Thug", "party, brawler", "Rounds (mean"))


def test_a_run_is_saved_and_never_over_a_file(cli, log, tmp_path):
    saved, options = tmp_path / "run.msgpack", ("--runs", 3, "--jobs", 1, "--run", 2)
    cli("simulate", log, *options, "--save", saved)
    assert "Hero hits [b]Thug" in cli("replay", saved).stdout
    assert "already exists" in cli("simulate", log, *options, "--save", log, status=2).stderr
    assert "--save" in cli("simulate", log, *options, status=2).stderr


@on_unix
def test_spawned_workers_give_the_same_result_and_a_pipe_gets_no_progress(cli, log):
    arguments = ["simulate", str(log), "--runs", "20", "--seed", "4", "--json"]
    command = [sys.executable, "-c", LAUNCH.format("spawn"), *arguments, "--jobs", "2"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    assert (done.stdout, done.stderr) == (cli(*arguments, "--jobs", 1).stdout, "")


@on_unix
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_terminal_shows_progress_and_ctrl_c_stops_every_worker(log, method):
    import pexpect

    arguments = [
        "-c",
        LAUNCH.format(method),
        "simulate",
        str(log),
        "--runs",
        "1000000",
        "--jobs",
        "2",
    ]
    terminal = pexpect.spawn(sys.executable, arguments, env=os.environ | {"TERM": "xterm"})
    try:
        for _frame in range(4):  # by now workers have answered
            terminal.expect("Simulating", timeout=60)
        terminal.sendintr()
        terminal.expect(pexpect.EOF, timeout=60)
        assert b"Traceback" not in terminal.before
        assert terminal.wait() == 128 + signal.SIGINT
    finally:
        terminal.close(force=True)
