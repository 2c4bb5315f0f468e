"""Which rules a fight gets: from `--rules`, a script's rules line or an earlier log."""

import subprocess
import sys

import pytest

from encounter import Encounter, Refused

HOUSE = 'extends = "witcher"\nname = "Наш стол"\n[modifiers]\nprone = -7\n'


@pytest.fixture(params=["run", "play"])
def script(request, cli, log):
    """Give a script to one of the subcommands that take one."""
    words = ["run", log, "-"] if request.param == "run" else ["play", log]
    return lambda text, *options, status=0: cli(*words, *options, input=text, status=status)


@pytest.fixture
def earlier(tmp_path):
    path = tmp_path / "earlier.msgpack"
    Encounter.create(path, "witcher", script="add Geralt").close()
    return path


def rules_of(log):
    with Encounter.open(log) as fight:
        return fight.rules


@pytest.mark.parametrize(
    "line",
    [
        "# rules: witcher",
        "  #Rules = Witcher.  # as last time",
        "\ufeff## rules:\xa0“witcher”",
        "# правила: ведьмак",
        "# rules: witcher\n# rules: WITCHER",
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_rules_line_is_obeyed(script, log, line, end):
    script(f"{line}{end}add Hero{end}")
    assert rules_of(log).name == "witcher"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("# rules: wticher", "Line 1: There are no rules called 'wticher'"),
        ("# rules: lost.toml", "no such file"),
        ("# rules: no killing", "only a remark"),
        ("# rules: witcher\n# rules: standard", "Line 2: Line 1 has already named other rules."),
        ("# rules: below", "#|: extends"),
    ],
)
def test_a_rules_line_that_cannot_be_obeyed_leaves_no_log(script, log, line, message):
    assert message in script(f"{line}\nadd Hero\n", status=1).stderr
    assert not log.exists()


def test_a_rules_file_is_found_beside_the_script_in_its_own_code_page(cli, log, tmp_path):
    (tmp_path / "my table.toml").write_text(HOUSE, "cp866")
    (tmp_path / "a.fight").write_text("# rules: my table.toml\nadd Ёж\n", "cp866")
    assert cli("run", log, tmp_path / "a.fight", "--encoding", "cp866").stderr == ""
    assert (rules_of(log).name, rules_of(log).modifiers.prone) == ("Наш стол", -7)
    assert "Ёж" in cli("show", log).stdout


def test_a_script_for_other_rules_than_its_logs_is_refused_whole(script, cli, log):
    cli("new", log)
    said = script("add Hero\n# rules: witcher\n", status=1).stderr
    assert said.startswith("Line 2: The script is for the witcher rules, and this fight has the st")
    assert Encounter.open(log).last_record == 0
    script("# rules: standard\nadd Hero\n")


def test_the_option_overrules_the_script_and_says_so(script, log):
    assert "not used" in script("# rules: witcher\nadd Hero\n", "--rules", "standard").stderr
    assert rules_of(log).name == "standard"


@pytest.mark.parametrize("carried", [False, True])
def test_a_live_pipe_obeys_the_line_and_stops_at_one_that_conflicts(log, carried):
    def play(text):
        command = [sys.executable, "-m", "encounter", "play", str(log)]
        return subprocess.run(command, input=text.encode(), capture_output=True).returncode

    below = '# rules: below\nadd Hero\n#|extends = "witcher"\n#|name = "witcher"\n'
    assert play(below if carried else "\n# rules: witcher\nadd Hero\n") == 0
    assert play("# rules: simultaneous\nadd Thug\n") == 1
    with Encounter.open(log) as fight:
        assert (fight.rules.name, list(fight.state.combatants)) == ("witcher", ["Hero"])


@pytest.mark.parametrize("form", [str, str.splitlines])
def test_python_obeys_or_refuses_it_too(log, form):
    text = form("# rules: witcher\nadd Hero")
    with pytest.raises(Refused, match="Line 1: The script is for the witcher rules"):
        Encounter().run(text)
    with pytest.raises(Refused, match="witcher rules"):
        Encounter.create(log, "standard", script=text)
    with Encounter.create(log, script=text) as fight:
        assert (fight.rules.name, fight.state.step) == ("witcher", 1)


@pytest.mark.parametrize("option", ["--roster", "--rules"])
def test_an_earlier_log_gives_its_rules(cli, log, earlier, option):
    assert cli("new", log, option, earlier).stderr == ""
    assert rules_of(log) == rules_of(earlier) == Encounter(earlier).rules


def test_a_roster_from_other_rules_is_remarked_on(cli, log, earlier):
    said = cli("new", log, "--roster", earlier, "--rules", "simultaneous").stderr
    assert "for the witcher rules, and are kept under the simultaneous" in said


def test_a_guessed_code_page_is_told_for_every_kind_of_file(cli, log, tmp_path):
    files = {"a.toml": HOUSE, "a.csv": "Имя\nМарта\nОсип", "a.fight": "add Геральт\nadd Лютик"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "cp1251")
    rules, roster, script = (tmp_path / name for name in files)
    said = cli("run", log, script, "--rules", rules, "--roster", roster).stderr
    assert said.count("was read as Windows-1251") == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("new --rules witcher --rules standard", "--rules is given twice"),
        ("export -o a.md --output b.md", "--output is given twice"),
        ("new --encoding cp1251", "needs a file"),
        ("export --force", "needs a file"),
        ("run - --initiative A=1", "needs a --roster"),
        ("simulate --tactic brawler --tactic wrestler", "two tactics"),
    ],
)
def test_an_option_that_would_be_dropped_is_refused(cli, log, words, message):
    verb, *options = words.split()
    assert message in cli(verb, log, *options, status=2).stderr


def test_repair_says_when_it_has_no_use_for_rules(cli, log, earlier):
    assert "not used" in cli("repair", earlier, "-o", log, "--rules", "standard").stderr
