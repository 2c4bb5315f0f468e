"""Strict mypy accepts the manual's Python as it stands, and catches a tool author's slips."""

import os
import re
import subprocess
import sys
from collections import defaultdict

import pytest

from tests.test_docs import BLOCK, PAGES, ROOT

OPENING = """\
from typing import assert_type

import attrs

from encounter import Amendment, Encounter, HeadMove, Refused
from encounter.commands import Add, Amend, Attack, Drop, Grapple, Reload, Set, Trip, Undo
from encounter.events import Added, Declared, Dropped, Grappled, Reloaded

fight = Encounter()
hero = fight.state.combatants["Hero"]
event = next(fight.events())
refusal = Refused("held", "")
"""

# A line that is right, the same line with a slip in it, and mypy's name for that slip.
SLIPS = {
    "misspelt option": ('Grapple("A", "B", roll=7)', 'Grapple("A", "B", rol=7)', "call-arg"),
    "wrong type": ('Add("A", ref=7)', 'Add("A", ref="high")', "arg-type"),
    "wrong type of die": ('Trip("A", "B", roll=[10, 4])', 'Trip("A", "B", roll=1.5)', "arg-type"),
    "misspelt option in evolve": (
        'attrs.evolve(Trip("A", "B"), roll=7)',
        'attrs.evolve(Trip("A", "B"), rol=7)',
        "call-arg",
    ),
    "missing target": ('Grapple("A", "B")', 'Grapple("A")', "call-arg"),
    "another verb's option": (
        'Attack("A", "B", strong=True)',
        'Grapple("A", "B", strong=True)',
        "call-arg",
    ),
    "another verb's die": ('Attack("A", "B", damage=4)', 'Trip("A", "B", damage=4)', "call-arg"),
    "misspelt state": ('hero.posture == "prone"', 'hero.posture == "pron"', "comparison-overlap"),
    "misspelt state to set": ('Set("A", hold="free")', 'Set("A", hold="fre")', "arg-type"),
    "misspelt defence": (
        'Trip("A", "B", defence="parry")',
        'Trip("A", "B", defence="pary")',
        "arg-type",
    ),
    "misspelt code": ('refusal.code == "held"', 'refusal.code == "hled"', "comparison-overlap"),
    "misspelt kind of check": (
        'event.checks[0].kind == "defence"',
        'event.checks[0].kind == "defense"',
        "comparison-overlap",
    ),
    "another event's attribute": (
        'fight.do(Drop("A")).weapon',
        'fight.do(Add("A")).weapon',
        "attr-defined",
    ),
}

RESULTS = """\
assert_type(fight.do(Add("A")), Added)
assert_type(fight.do(Drop("A")), Dropped)
assert_type(fight.do(Grapple("A", "B")), Grappled | Declared[str])
x: str = fight.do(Grapple("A", "B")).target
command = Grapple("A", "B", roll=7)
assert_type(attrs.evolve(command), Grapple)
assert_type(attrs.evolve(command, roll="10,4").roll, tuple[int, ...])
assert_type(fight.do(Reload("A")), Reloaded | Declared)
assert_type(fight.do(Undo()), HeadMove)
assert_type(fight.do(Amend(2, drop=True)), Amendment)
if isinstance(event, Grappled):
    assert_type(event.target, str)
    assert_type(event.success, bool)
"""

# The examples of other libraries' calls are theirs to type.
SETTINGS = """\
[mypy]
strict = true
[mypy-msgpack.*,duckdb.*,pandas.*,polars.*,pyarrow.*]
ignore_missing_imports = true
follow_imports = skip
"""


def examples():
    """A page's blocks share one namespace, but each titled block is a file."""
    files = defaultdict(str)
    for page in PAGES:
        for language, title, text in BLOCK.findall(page.read_text("utf-8")):
            if language == "python":
                files[re.sub(r"\W", "_", f"{page.relative_to(ROOT)}_{title}")] += text
    return files


EXAMPLES = examples()


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    """What one run of mypy finds in each file, as (line, code, message)."""
    folder = tmp_path_factory.mktemp("typing")
    files = EXAMPLES | {
        "right": OPENING + "".join(f"{right}\n" for right, _wrong, _code in SLIPS.values()),
        "wrong": OPENING + "".join(f"{wrong}\n" for _right, wrong, _code in SLIPS.values()),
        "results": OPENING + RESULTS,
    }
    for name, text in files.items():
        (folder / f"{name}.py").write_text(text, "utf-8")
    (folder / "mypy.ini").write_text(SETTINGS)
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "--cache-dir", ROOT / ".mypy_cache" / "manual", "."],
        cwd=folder,
        env=os.environ | {"MYPYPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
    )
    assert "(checked " in done.stdout, done.stdout + done.stderr
    found = defaultdict(list)
    pattern = r"^(.+)\.py:(\d+): error: (.*)  \[([\w-]+)\]$"
    for name, line, message, code in re.findall(pattern, done.stdout, re.MULTILINE):
        found[name].append((int(line), code, message))
    return found


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_manual_needs_no_casts(errors, name):
    assert errors[name] == []
    assert not re.search(r"\bcast\(|type: *ignore|\bAny\b", EXAMPLES[name])


def test_do_returns_the_commands_own_event(errors):
    assert errors["results"] == []


def test_the_lines_without_their_slips_pass(errors):
    assert errors["right"] == []


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_caught(errors, slip):
    its_line = OPENING.count("\n") + list(SLIPS).index(slip) + 1
    assert [code for line, code, _message in errors["wrong"] if line == its_line] == [
        SLIPS[slip][2]
    ]
