"""The `serve` command itself."""

import queue
import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest
from websockets.sync.client import connect

from encounter import Encounter
from encounter.web.guard import Guard


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_it_creates_the_log_listens_on_loopback_and_stops_with_viewers_connected(log):
    command = [sys.executable, "-m", "encounter", "serve", log, "--port", "0", "--rules", "witcher"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            gm, players = (server.stdout.readline().split()[-1] for _ in range(2))
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?key=[\w-]{24}", gm)
            with httpx.Client(trust_env=False, timeout=30) as client:
                assert client.get(gm).status_code == 200
                with connect(f"ws{players[4:]}/events", proxy=None) as viewer:
                    assert "cards" in viewer.recv()
                    server.send_signal(signal.SIGINT)
                    printed, complaints = server.communicate(timeout=30)
        finally:
            server.kill()
    assert (server.returncode, printed) == (0, "")
    assert complaints.count("\n") == 1 and gm[-24:] not in complaints
    assert Encounter.open(log).rules.name == "witcher"


def test_a_busy_port_is_named_and_leaves_no_log(cli, log):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("serve", log, "--port", port, status=2)
    assert result.stderr == f"Port {port} is in use. Choose another with --port.\n"
    assert not log.exists()


def test_a_file_that_is_no_log_is_left_alone(cli, log):
    log.write_text("my notes")
    assert "isn't an Encounter log" in cli("serve", log, "--port", 0, status=2).stderr
    assert log.read_text() == "my notes"


def test_on_a_network_it_answers_to_addresses_and_to_its_own_name():
    guard = Guard(None, "0.0.0.0")
    ours = ["192.168.1.20:8642", "[fd00::2]:8642", "localhost", socket.gethostname().lower()]
    assert all(map(guard.answers_to, ours))
    assert not any(map(guard.answers_to, ["evil.example:8642", "", "localhost@evil.example"]))


def test_each_server_has_its_own_key():
    assert Guard(None, "127.0.0.1").key != Guard(None, "127.0.0.1").key


@pytest.mark.parametrize(
    ("arguments", "folder"),
    [([], "fights"), (["road"], "road"), (["a.log"], None), (["road", "--seed", 1], None)],
)
def test_a_folder_is_opened_in_the_browser(cli, tmp_path, monkeypatch, arguments, folder):
    opened = queue.Queue()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("encounter.web.server.TableServer.run_until_stopped", lambda _self: None)
    gm = cli("serve", *arguments, "--port", 0).stdout.splitlines()[0].split()[-1]
    if folder:
        address = opened.get(timeout=30)
        assert (tmp_path / folder).is_dir() and address[:-24] == gm[:-24] and address != gm
    else:
        assert (tmp_path / arguments[0]).is_file() and opened.empty()


def test_a_logs_option_says_what_it_does_to_a_folders_name(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("encounter.web.server.TableServer.run_until_stopped", lambda _self: None)
    told = cli("serve", "camp", "--seed", 3, "--port", 0).stderr
    assert "Because of --seed, camp is the log of one fight" in told
    assert "Because" not in cli("serve", "a.log", "--seed", 3, "--port", 0).stderr
    (tmp_path / "road").mkdir()
    for option in (("--seed", 3), ("--rules", "witcher")):
        told = cli("serve", "road", *option, status=2).stderr
        assert f"{option[0]} is for the log of one fight, and road is a campaign's" in told
