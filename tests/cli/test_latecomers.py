"""Someone with real dice who is imported in mid-fight rolls their own initiative."""

import os
import sys

import pytest

from encounter import Encounter
from encounter.web.gm import orders

LATE = "name,ref,dice\nOld Tom,6,table\n"


@pytest.fixture
def roster(log):
    Encounter.create(log, script=["add Thug", "start"]).close()
    log.with_name("late.csv").write_text(LATE)
    return log.with_name("late.csv")


def initiative(log):
    with Encounter.open(log) as fight:
        return fight.state.combatants["Old Tom"].initiative


def test_the_shell_needs_the_die_as_an_option(cli, log, roster):
    assert '--initiative "Old Tom=7"' in cli("import", log, roster, status=1).stderr
    cli("import", log, roster, "--initiative", "Old Tom=11", status=1)
    said = cli("import", log, roster, "--initiative", "old tom=4", "--initiative", "Bob=2").stderr
    assert initiative(log) == 10 and "not used for Bob" in said


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_is_asked(log, roster):
    import pexpect

    shell = pexpect.spawn(sys.executable, ["-m", "encounter", "import", str(log), str(roster)])
    for answer in ("11", "3"):
        shell.expect("Old Tom.*d10")
        shell.sendline(answer)
    shell.expect(pexpect.EOF)
    assert initiative(log) == 9


def test_the_prompt_asks(cli, log, roster):
    cli("play", log, input=f"import {roster} --encoding cp866\n8\n")
    assert initiative(log) == 14


def test_the_page_asks(log, roster):
    body = [("late.csv", LATE.encode())]
    with Encounter.open(log) as fight:
        assert "Old Tom" in orders.enrol(fight, {"expect": "2"}, body)["ask"]
        orders.enrol(fight, {"expect": "2", "faces": "5"}, body)
    assert initiative(log) == 11
