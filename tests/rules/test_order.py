"""G3 to G6: changing who acts when."""

import random
from collections import Counter

import pytest

from encounter import Refused
from encounter.prompt.toolbar import queue
from encounter.views import status
from tests.rules.tabletop import HIT, MISS, Fight, check, rule

CAST = ("add Ana side=party", "add Bor side=party", "add Wolf count=3 side=pack")
START = "start Ana.initiative=10 Bor.initiative=8 Wolf*.initiative=3"  # totals 15, 13 and 8
WOLVES = ["Wolf1", "Wolf2", "Wolf3"]


@pytest.fixture(params=["standard", "witcher"])
def cast(request):
    return Fight(request.param, seed=1).given(*CAST)


@pytest.fixture
def fight(cast):
    return cast.given(START)


def rest_of_round(fight):
    """Those whose turns `next` starts, up to the next round."""
    names, this_round = [], fight.state.round
    while fight.do("next").round == this_round:
        names.append(fight.state.turn)
    return names


@rule("G3")
@pytest.mark.parametrize(
    ("change", "coming"),
    [
        ("set Wolf3 initiative=20", ["Wolf3", "Wolf1", "Wolf2"]),
        ("set Ana initiative=1", WOLVES),
        ("set Bor initiative=1", WOLVES),
        ("set Bor initiative=20", WOLVES),
        ("set Wolf* initiative=30", WOLVES),
        ("set Wolf3 ref=9", ["Wolf3", "Wolf1", "Wolf2"]),
    ],
)
def test_a_new_order_gains_and_loses_no_turn(fight, change, coming):
    fight.given("next", change)
    assert [part.split()[0] for part in queue(fight.state, fight.rules).split(" │ ")][1:4] == coming
    assert rest_of_round(fight) == coming
    assert [fight.state.turn, *rest_of_round(fight)] == list(fight.state.order)


@rule("G3")
def test_a_ref_that_wins_a_tie_too_late_still_has_its_turn(fight):
    fight.given("next", "next", "next", "set Wolf1 ref=1", "set Wolf3 ref=9")
    assert rest_of_round(fight) == ["Wolf3"]


@rule("G3")
@pytest.mark.parametrize("change", ["note quiet", "set Bor initiative=1", "set Bor initiative=30"])
def test_a_latecomer_waits_for_their_place(fight, change):
    fight.given("next", change, "add Early initiative=9", "add Late initiative=5")
    assert rest_of_round(fight) == ["Late", *WOLVES]


@rule("G3")
def test_leaving_and_returning_gains_no_turn(fight):
    fight.given("next", "next", "next", "remove Wolf1", "set Wolf2 initiative=20", "return Wolf1")
    assert status.still_to_act(fight.state, fight.rules) == ["Wolf3"]
    assert rest_of_round(fight) == ["Wolf3"]


@rule("G3")
def test_what_is_given_before_the_rounds_serves_one_start(cast):
    cast.given("add Cid dice=table initiative=7", "set Ana initiative=40", "set Cid ref=9")
    shown = [status.initiative_text(cast.state, cast[name]) for name in ("Ana", "Bor", "Cid")]
    assert shown == ["40", "", "[7]"]
    event = cast.do("start")
    assert (cast["Cid"].initiative, cast["Ana"].initiative, event.turn) == (16, 40, "Ana")
    assert check(event, "Cid").typed
    assert cast.given("end").refusal("start") == "need-dice"
    assert cast.given("start Cid.initiative=1")["Ana"].initiative <= 15


@rule("G3")
def test_a_die_on_start_outranks_what_was_kept(cast):
    cast.given("add Cid initiative=7", "set Ana initiative=40")
    cast.do("start Cid.initiative=2 Ana.initiative=3")
    assert (cast["Cid"].initiative, cast["Ana"].initiative) == (7, 8)


@rule("G3")
@pytest.mark.parametrize("faces", ["11", "3,4"])
def test_an_impossible_die_is_not_kept(cast, faces):
    assert cast.refusal(f"add Cid initiative={faces}") == "bad-dice"


@rule("G3")
def test_amending_a_kept_die_changes_the_start(cast):
    cast.given("add Cid initiative=7", "start").amend(4, "initiative=2")
    assert cast["Cid"].initiative == 7


@rule("G3")
def test_a_group_rolls_once_and_each_adds_their_ref(cast):
    cast.given("set Wolf3 ref=7", "set Wolf* dice=table", "add Wolf4 side=party")
    with pytest.raises(Refused) as refused:
        cast.do("start grouped")
    assert refused.value.need.who == "Wolf1"
    event = cast.do("start grouped Wolf2.initiative=4")
    assert [cast[name].initiative for name in WOLVES] == [9, 9, 11]
    assert {roll.who for roll in event.rolls} == {"Ana", "Bor", "Wolf2", "Wolf4"}


@rule("G4")
def test_a_delay_keeps_its_place_for_the_rest_of_the_fight(fight):
    fight.given("set Ana ref=9", "delay Wolf1")
    assert [fight.state.turn, *rest_of_round(fight)] == ["Bor", "Wolf1", "Ana", "Wolf2", "Wolf3"]
    fight.do("set Wolf1 ref=1")
    assert [fight.state.turn, *rest_of_round(fight)] == ["Bor", "Wolf1", "Ana", "Wolf2", "Wolf3"]


@rule("G4")
def test_a_delayed_turn_starts_once_and_ends_once(cast):
    cast.given("effect Ana cut damage=2 rounds=1", START, "delay Bor", "next", "delay Wolf1")
    cast.do("next")
    assert (cast.state.turn, cast["Ana"].hp, [*cast["Ana"].effects]) == ("Ana", 23, ["cut"])
    assert cast.state.move_left and cast.state.action_left
    assert not cast.given("next")["Ana"].effects


@rule("G4")
def test_whoever_is_stunned_while_delaying_loses_the_turn(fight):
    fight.given("delay Bor", "set Ana wits=stunned", "next save=10")
    assert (fight.state.turn, fight.state.action_left) == ("Ana", False)


@rule("G4")
def test_whoever_falls_while_delaying_starts_their_next_turn_afresh(fight):
    fight.given("effect Ana cut damage=2", "delay Bor", "set Ana life=dead", "next")
    fight.given("set Ana life=alive hp=20")
    assert rest_of_round(fight) == ["Wolf2", "Wolf3"]
    assert fight.given("next")["Ana"].hp == 18


@rule("G4")
@pytest.mark.parametrize(
    ("before", "line", "code"),
    [
        ("move", "delay Bor", "turn-spent"),
        (f"punch Bor {MISS}", "delay Bor", "turn-spent"),
        ("next", "delay Ana", "not-owed"),
        ("set Bor life=dead", "delay Bor", "not-owed"),
        ("note quiet", "delay Ana", "self-target"),
        ("note quiet", "Bor: delay Wolf1 force", "not-your-turn"),
    ],
)
def test_when_a_delay_is_refused(fight, before, line, code):
    assert fight.given(before).refusal(line) == code


@rule("G5")
def test_a_readied_action_is_one_action_out_of_turn(fight):
    assert fight.given("ready").refusal(f"trip Wolf1 {HIT}") == "turn-spent"
    fight.given("move", "next")
    assert fight.refusal("Ana: run") == fight.refusal("Ana: move extra") == "not-your-turn"
    assert fight.refusal("Ana: ready") == "already"
    fight.do(f"Ana: trip Wolf1 {HIT}")
    assert fight.refusal(f"Ana: trip Wolf2 {HIT}") == "not-your-turn"
    assert (fight.state.turn, fight.state.action_left, fight.state.move_left) == ("Bor", True, True)


@rule("G5")
def test_a_readied_action_buys_two_fast_blows_in_one_turn(fight):
    punch = f"Ana: punch Wolf1 {MISS}"
    fight.given("ready", "next", punch)
    assert fight.refusal("Ana: move") == "turn-spent"
    assert fight.given(punch).refusal(punch) == "not-your-turn"
    fight.undo()
    assert fight.given("next").refusal(punch) == "not-your-turn"


@rule("G5")
def test_a_readied_action_lasts_into_the_next_round_until_their_turn(fight):
    fight.given("next", "ready")
    rest_of_round(fight)
    assert fight.given("Bor: move force")["Bor"].readied
    assert fight.given("next", "next").refusal("Bor: move") == "not-your-turn"


@rule("G5")
def test_a_readied_escape_leaves_the_turn_its_own(fight):
    fight.given(f"Wolf1: grapple Ana {HIT} force", f"Wolf2: grapple Bor {HIT} force")
    fight.given("ready", "next", f"Ana: escape {HIT}", f"escape {HIT}")
    assert fight["Ana"].hold == fight["Bor"].hold == "free"


@rule("G6")
def test_the_surprised_have_no_turn_in_round_one(cast):
    cast.given("effect Ana cut damage=2", f"{START} surprised=Ana,Wolf2")
    assert cast.refusal("delay Wolf2") == "not-owed"
    cast.do("set Ana initiative=9")
    assert [cast.state.turn, *rest_of_round(cast)] == ["Bor", "Wolf1", "Wolf3"]
    assert cast["Ana"].hp == 25
    assert rest_of_round(cast) == ["Ana", *WOLVES]


@rule("G6")
def test_when_all_are_surprised_round_two_begins(cast):
    cast.do(f"{START} surprised=all")
    assert (cast.state.round, cast.state.turn) == (2, "Ana")


@rule("G6")
def test_the_surprised_declare_nothing_in_round_one():
    fight = Fight("simultaneous").given(*CAST, "start surprised=@pack")
    assert fight.refusal("Wolf1: punch Ana") == "surprised"
    fight.given("Wolf2: move force", "resolve", "Wolf1: punch Ana")
    assert fight["Wolf1"].declared


@pytest.mark.parametrize("line", ["Ana: delay Bor", "Ana: ready"])
def test_turns_can_be_moved_only_where_there_are_turns(cast, line):
    assert cast.refusal(line) == "not-started"
    assert Fight("simultaneous").given(*CAST, "start").refusal(line) == "not-in-rules"


@pytest.mark.parametrize("line", ["start grouped", "set Ana initiative=5"])
def test_simultaneous_rounds_have_no_initiative(line):
    assert Fight("simultaneous").given(*CAST).refusal(line) == "not-in-rules"


def meddle(fight, rng):
    """Any command that moves the turn, changes the order, or changes who is in it."""
    one, other = (rng.choice(fight.state.order) for _each in range(2))
    return rng.choice(
        [
            *["next"] * 7,
            *[f"delay {one}"] * 2,
            f"set {one} initiative={rng.randint(5, 9)}",
            f"set {one},{other} initiative={rng.randint(5, 9)}",
            f"set {one} ref={rng.randint(3, 6)}",
            f"add New count={rng.randint(1, 2)} initiative={rng.randint(1, 4)}",
            f"remove {one},{other}" if len(fight.state.order) > 5 else "next",
            f"return {rng.choice([one, *fight.state.removed][-3:])}",
            f"set {one} life=dead",
            *[f"set {one} life=alive hp=25"] * 2,
            "ready",
            f"{one}: move",
            "undo",
        ]
    )


@rule("G3")
@pytest.mark.parametrize("rules", ["standard", "witcher"])
@pytest.mark.parametrize("seed", range(6))
def test_however_the_order_changes_everyone_has_one_turn_a_round(rules, seed):
    rng, fight = random.Random(seed), Fight(rules, seed=seed).given(*CAST)
    began = fight.do("start surprised=Bor").step
    while fight.state.step < 500:
        line = meddle(fight, rng)
        try:
            fight.do("next" if line == "undo" and fight.state.step == began else line)
        except Refused:
            continue
    turns, present, rounds = Counter(), {*WOLVES, "Ana"}, 1
    for event in fight.events(began):
        state = fight.at(event.step)
        living = {name for name, one in state.combatants.items() if one.life == "alive"}
        if state.round > rounds:
            assert all(turns[name] == 1 for name in present & living), (event.step, turns)
            turns, present, rounds = Counter(), living, state.round
        present &= living
        turns.subtract([event.actor] * (event.type == "delay"))
        turns.update(remark.who for remark in event.remarks if remark.kind == "turn")
        assert max(turns.values()) <= 1, (event.step, turns)
        assert rounds > 1 or not turns["Bor"]
    assert rounds > 10
