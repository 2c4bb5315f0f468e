"""The machines decide: take any transition out of the table, and what needs it can't be done."""

import pytest

from encounter import Refused
from encounter.model.machines import MACHINE_OF, TRANSITIONS, leads_to, machine_named
from tests.rules.tabletop import CAST, GRAPPLE, HIT, MISS, START, Fight

PIN, CHOKE = f"Hero: pin {HIT}", f"Hero: choke {HIT}"
SHOOT = f"Archer: shoot Hero {MISS}"
CROSSBOW = "add Bolt side=gang weapons=crossbow", f"Bolt: shoot Hero {MISS}"
REVOLVER = "add Gun side=gang weapons=revolver", f"Gun: shoot Hero {MISS}"

# (trigger, source) -> a fight whose last line needs that transition
IN_TURNS = {
    ("fall", "standing"): [f"Hero: trip Thug {HIT}"],
    ("stand", "prone"): ["set Thug posture=prone", "Thug: stand"],
    ("grapple", "free"): [GRAPPLE],
    ("pin", "grappled"): [GRAPPLE, PIN],
    ("release", "grappled"): [GRAPPLE, "Hero: release"],
    ("release", "pinned"): [GRAPPLE, PIN, "Thug: escape roll=10,9 vs=2"],
    ("choke", "breathing"): [GRAPPLE, CHOKE],
    ("breathe", "choking"): [GRAPPLE, CHOKE, "Hero: release"],
    ("focus", "alert"): ["Hero: focus Thug"],
    ("focus", "ignoring"): ["Hero: ignore Pal", "Hero: focus Thug"],
    ("ignore", "alert"): ["Hero: ignore Pal"],
    ("ignore", "focused"): ["Hero: focus Thug", "Hero: ignore all"],
    ("resist", "focused"): ["Hero: focus Thug", "Hero: resist all"],
    ("resist", "ignoring"): ["Hero: ignore Pal", "Hero: resist Pal"],
    ("shoot", "ready"): [SHOOT],
    ("shoot", "reloading"): [*REVOLVER, START, "Gun: reload force", f"{REVOLVER[1]} force"],
    ("reload", "ready"): [SHOOT, "Archer: reload"],
    ("reload", "shooting"): [START, f"{SHOOT} force", "Archer: reload force"],
    ("refresh", "shooting"): [START, f"{SHOOT} force", "next", "next", "next"],
    ("refresh", "reloading"): [SHOOT, "Archer: reload", "Archer: move"],
    ("stun", "clear"): [GRAPPLE, f"Hero: throw {HIT} damage=1 save=9"],
    ("rally", "stunned"): ["set Thug wits=stunned", "Thug: save save=1"],
    ("faint", "clear"): ["set Thug sta=1", f"Hero: punch Thug {HIT} damage=6 location=3"],
    ("faint", "stunned"): ["set Thug wits=stunned", "damage Thug 25 nonlethal"],
    ("wake", "unconscious"): ["damage Thug 25 nonlethal", "heal Thug 25 sta", "Thug: save save=1"],
    ("collapse", "alive"): ["set Thug hp=1", f"Hero: attack Thug {HIT} location=3"],
    ("die", "alive"): ["set Thug life=dead"],
    ("die", "dying"): ["damage Thug 25", "Hero: attack Thug roll=9 location=3"],
    ("revive", "dying"): ["damage Thug 25", "heal Thug 5"],
    ("revive", "dead"): ["set Thug life=dead", "set Thug life=alive"],
    ("spend", "loaded"): [SHOOT],
    ("open", "loaded"): [*REVOLVER, "Gun: reload"],
    ("open", "empty"): [*CROSSBOW, "Bolt: reload"],
    ("fill", "empty"): [SHOOT, "Archer: reload"],
    ("fill", "reloading"): [*CROSSBOW, "Bolt: reload", "Bolt: reload"],
}

# `set` names a state, and takes any way to it that the table has left.
DETOURS = {("die", "alive"): [("collapse", "alive"), ("die", "dying")]}

HELD, DEAD = "set Thug held-by=Hero", "set Thug life=dead"
WINS, SHOT = "roll=+4 vs=-4", "Archer: shoot Hero roll=-4 vs=+4"
BOLT = "add Bolt side=gang weapons=crossbow", "Bolt: shoot Hero roll=-4 vs=+4"
GUN = "add Gun side=gang weapons=revolver", "Gun: shoot Hero roll=-4 vs=+4"

# The same, where the last line is declared and then resolved.
DECLARED = {
    ("fall", "standing"): [f"Hero: trip Thug {WINS}"],
    ("stand", "prone"): ["set Thug posture=prone", "Thug: stand"],
    ("grapple", "free"): [f"Hero: grapple Thug {WINS}"],
    ("pin", "grappled"): [HELD, f"Hero: pin {WINS}"],
    ("release", "grappled"): [HELD, f"Thug: escape {WINS}"],
    ("release", "pinned"): [HELD, "set Thug hold=pinned", f"Thug: escape {WINS}"],
    ("choke", "breathing"): [HELD, f"Hero: choke {WINS}"],
    ("breathe", "choking"): [HELD, "set Thug breath=choking", f"Thug: escape {WINS}"],
    ("shoot", "ready"): [SHOT],
    ("reload", "ready"): [SHOT, "Archer: reload"],
    ("refresh", "shooting"): [SHOT],
    ("refresh", "reloading"): [SHOT, "Archer: reload"],
    ("stun", "clear"): [HELD, "set Thug sta=99", f"Hero: throw {WINS} save=9"],
    ("rally", "stunned"): ["set Thug wits=stunned sta=99", "Hero: punch Thug roll=+4"],
    ("faint", "clear"): ["set Thug sta=1", f"Hero: punch Thug {WINS}"],
    ("collapse", "alive"): ["set Thug hp=1", f"Hero: attack Thug {WINS}"],
    ("die", "dying"): ["set Thug life=dying", "Hero: attack Thug roll=+4"],
    ("spend", "loaded"): [SHOT],
    ("open", "loaded"): [*GUN, "Gun: reload"],
    ("open", "empty"): [*BOLT, "Bolt: reload"],
    ("fill", "empty"): [SHOT, "Archer: reload"],
    ("fill", "reloading"): [*BOLT, "Bolt: reload", "Bolt: reload"],
}


@pytest.fixture
def rewrite(monkeypatch):
    def in_the_table(trigger, change):
        name = MACHINE_OF[trigger]
        rows = [change(row) if row.trigger == trigger else row for row in TRANSITIONS[name]]
        monkeypatch.setitem(TRANSITIONS, name, rows)
        forget()

    def forget():
        leads_to.cache_clear()
        machine_named.cache_clear()

    yield in_the_table
    forget()


@pytest.fixture
def take_out(rewrite):
    return lambda trigger, source: rewrite(
        trigger, lambda row: row._replace(source=[it for it in row.source if it != source])
    )


def transitions(event):
    return [(change.trigger, change.old) for change in event.changes if change.trigger]


def in_turns(*lines):
    return Fight(seed=1).given(*CAST, *lines)


def in_a_round(*lines):
    return Fight("simultaneous", seed=1).given(*CAST, *lines, "start")


def assert_refused(fight, line):
    written = fight.last_record
    assert fight.refusal(line) == "illegal-transition"
    assert fight.last_record == written


def test_every_transition_has_a_scenario():
    assert set(IN_TURNS) == {
        (row.trigger, it) for rows in TRANSITIONS.values() for row in rows for it in row.source
    }


@pytest.mark.parametrize("transition", IN_TURNS, ids="-".join)
def test_an_action_is_done_only_with_its_transition_in_the_table(transition, take_out):
    *before, line = IN_TURNS[transition]
    assert transition in transitions(in_turns(*before).do(line))

    fight = in_turns(*before)
    take_out(*transition)
    if transition in DETOURS:
        assert [it for it in transitions(fight.do(line)) if it[0] != "fall"] == DETOURS[transition]
    else:
        assert_refused(fight, line)


@pytest.mark.parametrize("transition", DECLARED, ids="-".join)
def test_a_declaration_is_played_only_with_its_transition_in_the_table(transition, take_out):
    *before, line = DECLARED[transition]
    assert transition in transitions(in_a_round(*before).given(line).do("resolve"))

    declared, undeclared = in_a_round(*before).given(line), in_a_round(*before)
    take_out(*transition)
    assert_never_done(declared, ["resolve"])
    assert_never_done(undeclared, [line, "resolve"])


def assert_never_done(fight, lines):
    """The declaration or the round is refused, or else the round is played without the action."""
    try:
        *_declared, resolved = fight.run(lines)
    except Refused as refusal:
        assert refusal.code == "illegal-transition"
    else:
        assert resolved.actions == ()
        assert transitions(resolved) == []


@pytest.mark.parametrize(
    ("trigger", "part", "lines", "field", "with_it", "without"),
    [
        ("stun", "after", [GRAPPLE, "set Hero wits=stunned"], "hold", "free", "grappled"),
        ("collapse", "conditions", ["damage Thug 1"], "posture", "standing", "prone"),
        (
            "faint",
            "unless",
            ["set Thug life=dead", "set Thug sta=0"],
            "wits",
            "clear",
            "unconscious",
        ),
    ],
)
def test_the_table_holds_the_guards_and_consequences(
    trigger, part, lines, field, with_it, without, rewrite
):
    assert getattr(in_turns(*lines)["Thug"], field) == with_it
    rewrite(trigger, lambda row: row._replace(**{part: ()}))
    assert getattr(in_turns(*lines)["Thug"], field) == without
