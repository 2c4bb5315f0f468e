"""Completion offers what the rules allow now, and nothing else."""

import random

import pytest

from encounter import Encounter
from encounter.commands import VERBS, Act
from encounter.prompt import toolbar
from encounter.prompt.completion import suggestions
from encounter.wording.language import speaking, term
from tests.playing import play_on

CAST = """
add Hero side=party brawling=5 weapons=sword,dart,bow
add Thug side=gang weapons=club
add "Old Tom" side=gang
"""
START = 'start Hero.initiative=9 Thug.initiative=5 "Old Tom".initiative=1'


def fight_after(*lines, rules="standard"):
    fight = Encounter(rules, seed=1)
    fight.run([*CAST.splitlines(), *lines])
    return fight


def offered(fight, text):
    return [offer.text for offer in suggestions(fight, text)]


def completed(fight, text):
    return [text[: len(text) - it.replaces] + it.text for it in suggestions(fight, text)]


def test_verbs_follow_the_fight():
    assert {"start", "add", "Hero: ", "undo"} <= {*offered(fight_after(), "")}
    assert not {"punch", "next", "resolve", "redo", "cure", "reveal"} & {
        *offered(fight_after(), "")
    }
    fight = fight_after(START)
    assert offered(fight, "p") == ["punch", "push", "place"]
    assert offered(fight, "st") == ["story"]
    fight.do("grapple Thug roll=9 vs=2")
    assert offered(fight, "p") == ["place"]
    fight.run(["next", "next", "next"])
    assert offered(fight, "P") == ["punch", "push", "pin", "place"]
    fight.run(["pin roll=9 vs=2", "next"])
    assert offered(fight, "Thug: ") == ["escape", "defend", "check", "save"]


def test_out_of_turn_only_what_is_free_is_offered():
    words = offered(fight_after(START), "Thug: ")
    assert {"engage", "drop", "check"} <= {*words}
    assert not any(issubclass(VERBS[word], Act) for word in words)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("old t", ['"Old Tom": ']),
        ("Old Tom: en", ["Old Tom: engage"]),
        ("Hero:gra", ["Hero: grapple"]),
        ("punch ", ["punch Thug", 'punch "Old Tom"']),
        ("punch o", ['punch "Old Tom"']),
        ('punch "Old T', ['punch "Old Tom"']),
        ("disarm ", ["disarm Thug"]),
        ("disarm Thug weapon=", ["disarm Thug weapon=club"]),
        ("attack Thug with=", ["attack Thug with=sword"]),
        ("draw ", ["draw bow", "draw dart", "draw force", "draw swap"]),
        ("attack Thug aim=l", ["attack Thug aim=left-arm", "attack Thug aim=left-leg"]),
        (
            "grapple Thug defence=",
            [f"grapple Thug defence={d}" for d in ("dodge", "reposition", "none")],
        ),
        ("attack Thug s", ["attack Thug strong", "attack Thug save="]),
        ("attack Thug strong st", []),
        ("attack Thug e", []),
        ("attack Thug ro", ["attack Thug roll="]),
        (
            "ignore Thug ",
            ['ignore Thug "Old Tom"', "ignore Thug all", "ignore Thug @gang", "ignore Thug force"],
        ),
        ("add Osip weapons=sword,cr", ["add Osip weapons=sword,crossbow"]),
        ("add Osip side=g", ["add Osip side=gang"]),
        ("add Osip bra", ["add Osip brawling="]),
        ("set Thug wits=s", ["set Thug wits=stunned"]),
        ("next Thug.", ["next Thug.save="]),
        ("undo t", ["undo turn"]),
        ("help pi", ["help pin", "help pickup"]),
        ("odds gr", ["odds grapple"]),
        ("odds grapple T", ["odds grapple Thug"]),
        ("Nobody: ", []),
        ("punch Thug # ", []),
    ],
)
def test_what_goes_on_from_a_line(text, lines):
    assert completed(fight_after(START), text) == lines


def test_the_rules_file_decides_which_keys_there_are():
    assert offered(fight_after(START, rules="witcher"), "attack Thug e") == ["extra"]
    assert offered(fight_after("start", rules="simultaneous"), "Hero: attack Thug ai") == []


def test_those_yet_to_declare_come_first():
    fight = fight_after("start", "Hero: punch Thug", rules="simultaneous")
    actors = [word for word in offered(fight, "") if word.endswith(": ")]
    assert actors == ["Thug: ", '"Old Tom": ', "Hero: "]


def test_revisions_offer_steps_points_and_what_the_step_could_have_had():
    fight = fight_after(START, "attack Thug roll=2 vs=9", "mark here", "next")
    newest = next(suggestions(fight, "amend "))
    assert (newest.text, newest.meaning) == ("6 ", "Thug's turn.")
    assert offered(fight, "amend 5 st") == ["strong"]
    assert offered(fight, "amend 5 with=") == ["sword"]
    assert offered(fight, "amend 5 --d") == ["--drop"]
    assert offered(fight, "switch ") == ["here", "1"]


def test_russian_is_completed_in_russian():
    fight = fight_after(START)
    with speaking("ru"):
        assert completed(fight, "захв") == ["захват"]
        assert completed(fight, "удар-н") == ["удар-ногой"]
        assert completed(fight, "удар-ногой T") == ["удар-ногой Thug"]
        assert completed(fight, "атака Thug чем=") == ["атака Thug чем=меч"]
        assert completed(fight, "gra") == ["grapple"]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("rules", ["standard", "simultaneous", "witcher"])
def test_following_the_offers_always_makes_a_legal_action(rules, language):
    rng, fight, tried = random.Random(1), Encounter(rules, seed=1), 0
    with speaking(language):
        for _moment in range(25):
            play_on(fight, rng, 4)
            actors = [line for line in completed(fight, "") if line.endswith(": ")]
            for line in completed(fight, rng.choice(actors)):
                for _word in range(3):
                    longer = completed(fight, line if line.endswith("=") else f"{line} ")
                    longer = [it for it in longer if not it.endswith("=") or completed(fight, it)]
                    line = rng.choice(longer or [line])
                line = rng.choice(completed(fight, line)) if line.endswith("=") else line
                swaps = [it for it in completed(fight, f"{line} ") if it.endswith(term("swap"))]
                line = swaps[0] if swaps else line  # a `draw` may still need it
                assert fight.preview(line), line
                tried += 1
    assert tried > 100


def test_no_half_typed_line_breaks_completion_or_the_toolbar():
    fight = fight_after(START, "punch Thug")
    lines = [
        '"Old Tom": attack Hero mod=+2:cover,-1 "Old Tom".roll=10,4 force # why',
        "amend 5 --skip Hero: kick «Old Tom» strong",
        "add X armour=head:2,torso:6 skills=riding:4 weapons=dart*3, hands=none",
        "odds odds show : = , \x1b[2J \ufeff",
        "give Hero whip damage=1d6 like=sword",
        "note he says: run",
    ]
    for line in lines:
        for end in range(len(line) + 1):
            assert all(0 <= offer.replaces <= end for offer in suggestions(fight, line[:end]))
            assert "\x1b" not in toolbar.hint(fight, line[:end])


def test_the_toolbar_gives_the_modifiers_the_obstacle_or_the_usage():
    fight = fight_after(START, "set Thug posture=prone")
    assert toolbar.hint(fight, "kick Thug strong") == (
        "Hero: brawling 10, strong blow -3 │ Thug: dodge 5, prone -2"
    )
    assert toolbar.hint(fight, "pin Thug").startswith("Hero can't pin Thug without holding them.")
    assert toolbar.hint(fight, "damage Th").startswith("damage TARGET AMOUNT")
    fight.do("next")
    assert (
        toolbar.queue(fight.state, fight.rules) == "Thug 25/25 prone │ Old Tom 25/25 │ Hero 25/25"
    )


def test_a_move_and_an_area_are_completed_with_those_on_the_map():
    fight = fight_after("place Hero 0,0", "place Thug 6,0", "teach Hero fire-pot", START)
    assert offered(fight, "move ") == ["to="]
    assert offered(fight, "move to=") == ["Thug", "0,0"]
    assert "at=" in offered(fight, "use fire-pot ")
    assert offered(fight, "use fire-pot at=T") == ["Thug"]
    assert "to=" not in offered(fight_after(START), "move ")
