"""`encounter replay`: a stretch, one combatant's part, stepping and the players' view."""

import re
import sys

import pytest

from encounter import Encounter

FIGHT = """
add Hero side=party brawling=5
add Thug side=gang hp=77
add Lurker side=gang hidden
start Hero.initiative=9 Thug.initiative=5 Lurker.initiative=1
grapple Thug roll=7 vs=3
note "the barman is a spy"
next
damage Hero 4
next
next
pin roll=6 vs=6
"""


@pytest.fixture
def replay(cli, log):
    Encounter.create(log, seed=1, script=FIGHT).close()
    return lambda *options, **more: cli("replay", log, *options, **more)


def steps(result):
    """A board's rows begin with a number too, but have health in them."""
    return [int(step) for step in re.findall(r"(?m)^ *([0-9]+)  \S(?!.*\d/\d)", result.stdout)]


def test_a_stretch_is_told_under_its_rounds_with_every_modifier(replay):
    assert replay("--from", 9).stdout.splitlines() == [
        "Round 1",
        "   9  Lurker's turn.",
        "Round 2",
        "  10  Round 2. Hero's turn.",
        "  11  Hero pins Thug: 16 beats 9.",
        "        Hero  brawling 10, d10 6 = 16",
        "        Thug  dodge 5, grappled -2, d10 6 = 9",
    ]


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ((), [*range(1, 12)]),
        (("--from", 4, "--to", 6), [4, 5, 6]),
        (("--from", 10, "--to", 99), [10, 11]),
        (("--to", 0), []),
        (("--who", "th"), [2, 4, 5, 7, 11]),
        (("--who", "Thug", "--from", 6), [7, 11]),
        (("--players",), [*range(1, 9)]),
        (("--players", "--from", 7, "--to", 99), [7, 8]),
    ],
)
def test_which_steps_are_told(replay, options, told):
    assert steps(replay(*options)) == told


def test_someone_who_has_left_still_has_a_part_and_undone_steps_do_not(replay, log):
    with Encounter.open(log) as fight:
        fight.run(["remove Lurker", "note undone", "undo"])
    assert steps(replay("--who", "Lurker")) == [3, 4, 9, 12]
    assert "no step 13; the last is 12" in replay("--from", 13, status=1).stderr


@pytest.mark.parametrize(
    "options",
    [("--from", 5, "--to", 4), ("--step", "--delay", 1), ("--delay", -1), ("--delay", "nan")],
)
def test_options_that_make_no_sense_are_bad_usage(replay, options):
    assert not replay(*options, status=2).stdout


def test_timed_playback_waits_between_steps(replay, monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    assert steps(replay("--to", 4, "--delay", 1.5)) == [1, 2, 3, 4]
    assert waits == [1.5] * 3


def test_stepping_goes_on_goes_back_shows_everyone_and_stops(replay):
    result = replay("--step", "--from", 7, input="s\n\nb\n\n\nq\n")
    assert steps(result) == [7, 8, 7, 8, 9]
    assert re.search(r"Hero +party +25/25", result.stdout)


def test_players_are_told_nothing_hidden_even_by_a_board_or_a_refusal(replay):
    shown = replay("--players", "--step", input="s\n\n" * 8).stdout
    shown += replay("--players", "--who", "Lur", status=1).stderr.replace("'Lur'", "")
    assert re.search(r"Thug +gang +unhurt", shown)
    assert not re.search("Lurker|barman|77|dodge", shown)
    assert "no step 9; the last is 8" in replay("--players", "--from", 9, status=1).stderr
    assert "dodge 5" in replay("--side", "gang").stdout
    assert "brawling" not in replay("--side", "gang").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_in_a_terminal_one_key_is_one_step(replay, log):
    pexpect = pytest.importorskip("pexpect")
    arguments = ["-m", "encounter", "replay", str(log), "--step"]
    with pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=60) as screen:
        for told, key in (("Hero joins", " "), ("Thug joins", "\x1b[D"), ("Hero joins", "q")):
            screen.expect_exact(told)
            screen.waitnoecho()
            screen.send(key)
        screen.expect(pexpect.EOF)
        assert ("Lurker" in screen.before, screen.wait()) == (False, 0)
