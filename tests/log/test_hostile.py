"""A stranger's log, with checksums that hold: a clear error, or harmless text."""

import io
import json
import random
import tracemalloc
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgpack
import pytest
from rich.console import Console

from encounter import DamagedLog, Encounter, LogUnavailable, Refused, UnreadableFile, limits
from encounter.integrity import repair, verify
from encounter.views import story
from encounter.views.board import board
from encounter.views.branch_tree import tree
from encounter.wording.spelling import UNSAFE
from tests.log import forging
from tests.log.forging import END, frame, frame_of, with_event, with_header
from tests.log.samples import sample
from tests.playing import random_fight

pytestmark = pytest.mark.usefixtures("no_waiting")

HERO = ("combatants", "Hero")
ODD = (
    *(None, True, False, 0, 1, -1, 2, 7, 99, 2**53, 2**64 - 1, -(2**63), 1.0, float("nan")),
    *("", "x", "Marta", "fall", "save", "d0", "[/b]", "{0.__class__}", "\x1b[2J", "9" * 5000),
    *(b"", b"\x94", [], [[]], ["round"], [0, 0], {}, {"id": 1}, msgpack.ExtType(1, b"")),
)


@cache
def played(rules):
    with TemporaryDirectory() as folder:
        fight = random_fight(rules, seed=3, steps=25, undos=0.15)
        fight.run(["mark here", "undo"])
        fight.save(Path(folder, "log"))
        return Path(folder, "log").read_bytes()


def mutated(value, rng):
    """The value with one part of it, at any depth, replaced, dropped or repeated."""
    if isinstance(value, bytes) and value and rng.random() < 0.95:
        return forging.packed(mutated(forging.unpacked(value), rng))
    if not (isinstance(value, list | dict) and value) or rng.random() < 0.03:
        return rng.choice(ODD)
    changed = value.copy()
    keys = list(value) if isinstance(value, dict) else range(len(value))
    [key] = rng.choices(keys, [len(repr(value[key])) ** 0.5 for key in keys])
    if (luck := rng.random()) < 0.04:
        del changed[key]
    elif luck < 0.08 and isinstance(value, list):
        changed.insert(key, value[key])
    else:
        changed[key] = mutated(value[key], rng)
    return changed


def hostile_log(rules, rng):
    frames = forging.frames_of(played(rules))
    at = rng.randrange(1, len(frames)) if rng.random() < 0.9 else 0
    items = mutated(forging.items_of(frames[at]), rng)
    frames[at] = frame(forging.packed(items) + END)
    return b"".join(frames)


def shown(fight):
    console = Console(file=io.StringIO(), width=200)
    console.print(board(fight.state, fight.rules))
    return console.file.getvalue()


def use_in_every_way(path):
    """Yield all that a user would be shown, errors included."""
    try:
        fight = Encounter.open(path)
    except (DamagedLog, UnreadableFile) as error:
        yield str(error)
        return
    for use in (
        lambda: json.dumps([fight.state.to_dict(), fight.at(3).to_dict()], allow_nan=False),
        lambda: json.dumps([record.to_dict() for record in fight.records()], allow_nan=False),
        lambda: "".join(line.text for line in story.replay(fight.events())),
        lambda: tree(fight),
        lambda: verify(path, rules=True).text,
        *(lambda line=line: fight.do(line).text for line in ("next", "resolve", "undo turn")),
        lambda: fight.amend(fight.state.step - 3, drop=True, skip=True).text,
        lambda: fight.undo(fight.state.step).text,
        lambda: fight.switch("here").text,
    ):
        try:
            yield use()
        except (DamagedLog, LogUnavailable, Refused) as error:
            yield str(error)
    fight.close()


def is_sound(path):
    try:
        verify(path)
    except DamagedLog:
        return False
    return True


def survives(path, saved):
    saved.unlink(missing_ok=True)
    with suppress(UnreadableFile):
        report = repair(path, saved)
        assert report.events == verify(saved).events
        assert is_sound(path) != bool(report.lost or report.mended)
    for text in use_in_every_way(path):
        assert not UNSAFE.search(text.replace("\n", ""))


@pytest.mark.parametrize("rules", ["standard", "simultaneous", "witcher"])
def test_any_part_of_a_log_made_odd(log, rules):
    rng = random.Random(rules)
    for _case in range(40):
        forging.put(log, hostile_log(rules, rng))
        survives(log, log.with_name("saved"))


def nested(depth):
    return b"\x91" * depth + b"\x90"


BOMBS = {
    "a huge array": b"\xdd\xff\xff\xff\xff",
    "a huge map": b"\xdf\xff\xff\xff\xff",
    "a huge string": b"\xdb\x7f\xff\xff\xff",
    "a long array": b"\xdd" + (10**6).to_bytes(4) + b"\x90" * 10**6,
    "long arrays, nested": (b"\xdc" + (limits.LIST - 1).to_bytes(2)) * 1000 + bytes(limits.LIST),
    "deep nesting": nested(100_000),
}


@pytest.mark.parametrize("bomb", BOMBS)
@pytest.mark.parametrize("place", ["header", "frame", "changes", "story"])
def test_made_up_counts_claim_little_memory(log, bomb, place):
    data, blob = sample().data, BOMBS[bomb]
    forged = {
        "header": frame(b"\x82" + forging.packed(["format", "encounter-log", "x"]) + blob + END),
        "frame": data + frame(blob + END),
        "changes": data + frame_of([10, 9, blob, b""]),
        "story": data + frame_of([10, 9, b"", blob]),
    }
    log.write_bytes(forged[place])
    tracemalloc.start()
    try:
        with pytest.raises((DamagedLog, UnreadableFile)):
            list(Encounter.open(log).events())
        assert tracemalloc.get_traced_memory()[1] < 300 * 2**20
    finally:
        tracemalloc.stop()


def test_a_deep_term_that_nothing_cites_is_harmless(log):
    log.write_bytes(sample().data + frame_of({"terms": [nested(900)]}))
    with Encounter.open(log) as fight:
        fight.do("add Late")
        fight.save(log.with_name("copy"))
    assert Encounter.open(log.with_name("copy")).state == fight.state


@pytest.mark.parametrize(
    "change",
    [
        ((*HERO, "side"), "party", "\x1b]0;title\x07"),
        (("combatants", "\x1b[2J", "seat"), None, 3),
        ((*HERO, "side"), "party", 7),
        ((*HERO, "steady"), None, 2**60),
        ((*HERO, "steady"), None, 1.5),
        ((*HERO, "life"), "alive", "dead"),
        ((*HERO, "life"), "dying", "dead", "die"),
        ((*HERO, "life"), "alive", 7, "die"),
        ((*HERO, "breath"), "breathing", "choking", "choke"),
        ((*HERO, "side"), "gang", "ghosts"),
        ((*HERO, "steady"), 1, 2),
        ((*HERO, "life"), "alive", "dead", "stand"),
        ((*HERO, "aim"), None, "Nobody"),
        ((*HERO, "held_by"), None, "Thug"),
        (("turn",), None, "Nobody"),
    ],
)
def test_an_impossible_fact_is_damage(log, change):
    log.write_bytes(with_event(sample().data, change))
    with pytest.raises(DamagedLog, match="record 10") as caught:
        Encounter.open(log)
    assert "\x1b" not in str(caught.value)


@pytest.mark.parametrize(
    "path", [lambda n: (*HERO, "skills", f"s{n}"), lambda n: ("combatants", f"Rat{n}", "seat")]
)
def test_a_state_past_the_limits_is_damage(log, path):
    changes = [(path(number), None, number + 3) for number in range(limits.COMBATANTS + 1)]
    log.write_bytes(with_event(sample().data, *changes))
    with pytest.raises(DamagedLog, match=r"too many|more than"):
        Encounter.open(log)


def test_markup_in_a_name_is_only_text(log):
    log.write_bytes(with_event(sample().data, (("combatants", "[/b]{0}", "seat"), None, 3)))
    assert "[/b]{0}" in shown(Encounter.open(log))


def test_a_declaration_that_is_no_command_never_stops_the_fight(log):
    log.write_bytes(with_event(sample().data, ((*HERO, "declared", "other"), None, "levitate =")))
    with Encounter.open(log) as fight:
        with suppress(Refused):
            shown(fight)
        assert fight.state.to_dict()["combatants"]["Hero"]["declared"] == {"other": "levitate ="}
        fight.undo()
        assert "Hero" in shown(fight)


@pytest.mark.parametrize(
    ("changes", "command"),
    [
        ([((*HERO, "weapons", "ghost", "hand"), None, 2)], "Hero: drop ghost"),
        ([((*HERO, "weapons", "ghost", "damage"), None, "lots")], "give Hero x damage=lots"),
        ([((*HERO, "aim"), None, "Thug"), ((*HERO, "aim_range"), None, "far")], "Hero: hurl Thug"),
        ([((*HERO, "weapons", "sword", "ammo"), None, -5)], "Hero: reload sword"),
        ([((*HERO, "ignores", "Nobody"), None, True)], "Hero: resist all"),
        ([((*HERO, "armour", "tail"), None, -(2**52))], "damage Hero 1 location=3"),
    ],
)
def test_a_state_that_no_rule_makes_never_crashes_a_rule(log, changes, command):
    log.write_bytes(with_event(sample().data, *changes))
    with Encounter.open(log) as fight:
        for attempt in (fight.preview, fight.do):
            with suppress(Refused):
                attempt(command)
        assert Encounter.open(log).state == fight.state
        assert "Hero" in shown(fight)


def test_a_crash_in_a_rule_is_a_refusal_only_where_a_file_could_be_to_blame(log, monkeypatch):
    log.write_bytes(sample().data)
    monkeypatch.setattr("encounter.fight.session.decide", lambda *_arguments: {}["far"])
    with pytest.raises(Refused, match="verify --rules") as caught:
        Encounter.open(log).do("add Late")
    assert caught.value.code == "unplayable"
    with pytest.raises(KeyError):
        Encounter().do("add Late")


@pytest.mark.parametrize("rules", [None, [], {"check": 3}, {"check": {"dice": "\x1b[2J"}}])
def test_unusable_rules_are_damage_but_the_fight_can_still_be_read(log, rules):
    log.write_bytes(with_header(sample().data, rules=rules))
    fight = Encounter.open(log)
    assert fight.state == sample().states[-1]
    with pytest.raises(DamagedLog, match="rules are unusable") as caught:
        fight.do("add Late")
    assert "\x1b" not in str(caught.value)
