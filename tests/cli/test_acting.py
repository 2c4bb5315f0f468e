import json

import pytest

from encounter import Encounter

SCRIPT = "add Hero\nadd Thug\nstart Hero.initiative=9 Thug.initiative=2\npunch Thug\nnext\n"


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "scuffle.fight"
    path.write_text(SCRIPT)
    return path


def test_new_keeps_its_rules_and_seed_and_never_overwrites(cli, log):
    cli("new", log, "--rules", "witcher", "--seed", 7)
    assert "never overwritten" in cli("new", log, status=2).stderr
    fight = Encounter.open(log)
    assert (fight.rules.name, fight.header.seed) == ("witcher", 7)


def test_new_in_a_missing_folder_names_the_log(cli, log):
    inside = log / "inside.msgpack"
    assert cli("new", inside, status=2).stderr.startswith(f"{inside}: ")


def test_do_carries_out_all_of_its_commands_or_none(cli, log):
    cli("new", log)
    lines = cli("do", log, "add Hero", "add Thug", "--json").stdout.splitlines()
    assert [json.loads(line)["step"] for line in lines] == [1, 2]
    before = log.read_bytes()
    refused = cli("do", log, "damage Hero 1", "Hero: grapel Thug", status=1)
    assert refused.stdout == ""
    assert refused.stderr == "Line 2: There is no command 'grapel'. Did you mean grapple?\n"
    assert "in quotes" in cli("do", log, "add", "Brute", status=1).stderr
    assert log.read_bytes() == before


def test_do_never_makes_a_log(cli, log):
    assert "no such file" in cli("do", log, "add Hero", status=2).stderr
    assert not list(log.parent.iterdir())


def test_the_same_script_and_seed_tell_the_same_fight(cli, log, script):
    told = cli("run", log, script, "--seed", 1).stdout
    assert "Hero's turn" in told
    assert cli("run", log.with_name("piped"), "-", "--seed", 1, input=SCRIPT).stdout == told


def test_run_goes_on_in_a_log_but_wont_change_its_seed(cli, log, script):
    cli("new", log, "--seed", 1)
    cli("run", log, script, "--seed", 2, status=2)
    cli("run", log, script, "--seed", 1, "--rules", "standard")
    assert Encounter.open(log).state.step == 5


def test_a_bad_script_leaves_no_log(cli, log, script):
    script.write_text(SCRIPT + "\npin\n")
    assert cli("run", log, script, status=1).stderr.startswith("Line 7: ")
    assert not log.exists()


def test_undo_and_redo_tell_what_they_pass(cli, log, script):
    cli("run", log, script)
    assert cli("undo", log, 2).stdout.count("Undone: ") == 2
    assert cli("redo", log, "turn").stdout.count("Redone: ") == 2
    assert "nothing to redo" in cli("redo", log, status=1).stderr
    cli("undo", log, "sideways", status=2)
    assert Encounter.open(log).state.turn == "Thug"


@pytest.mark.parametrize("words", [["do", "add Hero"], ["undo"], ["show"], ["replay"], ["verify"]])
def test_a_file_that_is_no_log_is_left_alone(cli, script, words):
    assert "isn't an Encounter log" in cli(words[0], script, *words[1:], status=2).stderr
    assert script.read_text() == SCRIPT
    assert list(script.parent.iterdir()) == [script]
    cli(words[0], script.parent, *words[1:], status=2)


@pytest.mark.parametrize(
    ("comments", "options", "name"),
    [
        ("# rules: witcher", [], "witcher"),
        ("#Rules: Witcher ", [], "witcher"),
        ("# rules: witcher", ["--rules", "simultaneous"], "simultaneous"),
        ("# the rules: witcher ones next time", [], "standard"),
        ('# rules: below\r\n#|extends = "witcher"\r\n#|name = "ours"', [], "ours"),
    ],
)
def test_a_new_log_takes_the_rules_that_its_script_names(cli, log, script, comments, options, name):
    script.write_bytes(f"{comments}\r\nadd Hero\r\n".encode())
    cli("run", log, script, *options)
    assert Encounter.open(log).rules.name == name


def test_run_says_when_a_script_has_nothing_to_play(cli, log, script):
    script.write_text("# to be written\n")
    ran = cli("run", log, script)
    assert (ran.stdout, ran.stderr) == ("", "The script has no commands, so nothing was played.\n")
