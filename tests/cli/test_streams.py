"""The program among closed streams, full disks and Ctrl-C."""

import os
import subprocess
import sys

import pytest

from encounter import Encounter

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell and signals")
PROGRAM = [sys.executable, "-m", "encounter"]


def shell(log, line):
    command = ["sh", "-c", f'"$0" -m encounter {line}', sys.executable, str(log)]
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)


def with_no_reader(*words, **options):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as out:
        command = [*PROGRAM, *map(str, words)]
        return subprocess.run(command, stdout=out, stderr=subprocess.PIPE, text=True, **options)


@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_command_is_done_with_its_streams_closed(log, closed):
    Encounter.create(log).close()
    done = shell(log, f'do "$1" "add Hero" {closed}')
    assert (done.returncode, done.stderr) == (0, "")
    assert list(Encounter.open(log).state.combatants) == ["Hero"]


def test_a_closed_input_is_an_empty_one(log):
    done = shell(log, 'play "$1" <&-')
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("words", ["--help", "rules"])
def test_a_full_disk_is_one_line(log, words):
    done = shell(log, f"{words} >/dev/full")
    assert (done.returncode, done.stderr) == (2, "No space left on device.\n")


def test_play_does_not_claim_success_for_lines_that_it_never_reached(log):
    done = with_no_reader("play", log, input="note a\n" * 300)
    assert done.returncode == 2 and done.stderr.startswith("The output was closed")


def test_run_has_done_everything_before_it_prints(log):
    assert with_no_reader("run", log, "-", input="note a\n" * 300).returncode == 0
    assert Encounter.open(log).state.step == 300


@pytest.mark.parametrize("verb", ["export", "stats"])
def test_a_failure_outlasts_the_reader(log, verb):
    Encounter.create(log, script="add Hero").close()
    assert with_no_reader(verb, log.with_name("missing"), log, "--lang=en").returncode == 2


@pytest.mark.parametrize("module", ["click", "encounter.errors", "encounter.fight", "msgpack"])
def test_ctrl_c_during_start_up_is_quiet(log, module):
    code = f"""
import runpy, signal, sys
sys.addaudithook(
    lambda event, args: event == "import" and args[0] == {module!r} and signal.raise_signal(2)
)
signal.signal(2, signal.default_int_handler)
runpy.run_module("encounter", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", code, "new", log], capture_output=True)
    assert (done.returncode, done.stderr, log.exists()) == (130, b"", False)


def test_ctrl_c_that_python_would_swallow_still_ends_the_program(log):
    code = """
import runpy, sys
class Late:
    def __del__(self): raise KeyboardInterrupt
sys.addaudithook(lambda event, args: event == "import" and args[0] == "click" and Late())
runpy.run_module("encounter", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", code, "new", log], capture_output=True)
    assert (done.returncode, done.stderr, log.exists()) == (130, b"", False)
