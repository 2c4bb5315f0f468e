"""The action in docs/code.md reaches every part of the product, with no other edit.

It is loaded in another process, as a verb once entered would be there for every later test.
"""

import json
import os
import subprocess
import sys

import attrs
import pytest

from encounter.grammar.converters import from_params
from encounter.grammar.kinds import Assault
from tests.test_docs import BLOCK, ROOT

TOUR = """
import json
from click.testing import CliRunner

from encounter import Encounter
import taunt
from encounter.analysis.odds import odds
from encounter.cli import encounter
from encounter.prompt.completion import suggestions
from tests.web.serving import served

CAST = ["add Hero side=party will=8", "add Thug side=gang ref=5 dodge=1"]
seen = {}


def shell(*words):
    return CliRunner().invoke(encounter, words, catch_exceptions=False).output


with Encounter.create("fight.msgpack") as fight:
    fight.run([*CAST, "start Hero.initiative=9 Thug.initiative=1"])
    seen["verbs"] = [offer.text for offer in suggestions(fight, "tau")]
    seen["targets"] = [offer.text for offer in suggestions(fight, "taunt T")]
    lines = [f"taunt Thug roll={face} vs=5" for face in (3, 4)]
    seen["odds"] = [odds(fight.state, line, fight.rules).success for line in lines]
seen["help"] = shell("help", "taunt")

with served("fight.msgpack") as table:
    seen["buttons"] = table.get("/").text
    seen["form"] = table.get("/form", verb="taunt", actor="Hero").json()["dialog"]
    key = table.seat("Hero")
    seen["phone"] = table.client.get("/seat", params={"key": key}).text
    seen["api"] = [it["command"] for it in table.api("GET", "choices", key).json()]
    table.shell.do("taunt Thug roll=9 vs=2")
    seen["gm"], seen["players"] = table.get("/").text, table.client.get("/players").text
seen["replay"] = shell("export", "fight.msgpack", "--format", "html", "--players")

together = Encounter("simultaneous")
together.run([*CAST, "start", "Hero: taunt Thug roll=0 vs=0"])
resolved = together.do("resolve")
seen["round"] = resolved.text
print(json.dumps(seen))
"""


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("taunt")
    blocks = BLOCK.findall((ROOT / "docs" / "code.md").read_text("utf-8"))
    [example] = [text for _language, title, text in blocks if title == "taunt.py"]
    (folder / "taunt.py").write_text(example, "utf-8")
    done = subprocess.run(
        [sys.executable, "-c", TOUR],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_prompt_completes_and_explains_it(seen):
    assert (seen["verbs"], seen["targets"]) == (["taunt"], ["Thug"])
    assert "Jeer at someone" in seen["help"]


def test_the_gm_has_a_button_and_a_form_for_it(seen):
    assert 'data-verb="taunt"' in seen["buttons"]
    assert 'name="quick"' in seen["form"]


def test_a_phone_and_a_bot_are_offered_it(seen):
    assert "Taunt" in seen["phone"]
    assert "Hero: taunt Thug" in seen["api"]


@pytest.mark.parametrize("place", ["gm", "players", "replay", "round"])
def test_it_is_told_with_its_remark(seen, place):
    assert "Hero taunts Thug" in seen[place]
    assert "Thug is rattled." in seen[place]


def test_its_odds_are_those_of_its_contest(seen):
    # Will 8 has to beat dodge 6 and a 5.
    assert seen["odds"] == [0, 1]


def test_a_field_that_no_line_could_give_is_an_error():
    with pytest.raises(TypeError, match=r"Jeer\.cruel needs Annotated"):

        @attrs.frozen(slots=False, field_transformer=from_params)
        class Jeer(Assault):
            cruel: bool = False
