"""A Python function as a tactic."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from encounter import Encounter, Refused
from encounter.analysis.simulation import Simulation
from encounter.analysis.tactics import duellist
from encounter.analysis.targets import choose_target
from encounter.commands import Punch
from encounter.rulebook import BUNDLED


def boxer(state, rules, me, lots):
    target = choose_target(state, rules, me, lots)
    return target and Punch(me.name, target.name)


def simulation_with(tactic, rules="standard", **options):
    fight = Encounter(rules, seed=1)
    fight.run(["add Hero weapons=sword powers=red-tonic,fire-pot", "add Thug weapons=club"])
    return Simulation(fight, tactics={"Hero": tactic}, **options)


@pytest.mark.rule("B3")
@pytest.mark.parametrize("tactic", [boxer, lambda *_fight: "punch thug"])
@pytest.mark.parametrize(("rules", "blows"), [("standard", 2), ("witcher", 2), ("simultaneous", 1)])
def test_a_tactic_that_punches_gets_all_its_blows(tactic, rules, blows):
    fight = Encounter(rules, seed=1)
    fight.run(["add Hero", "add Thug sta=500"])
    run = Simulation(
        fight, tactics={"Hero": tactic, "Thug": lambda *_fight: None}, rounds=1
    ).log_of(1)
    assert [it.verb for event in run.events() for it in event.actions] == ["punch"] * blows


def test_the_result_is_the_same_on_spawned_workers():
    simulation = simulation_with(boxer)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        forecast = simulation.run(20, executor=pool)
    assert forecast == simulation.run(20, jobs=1) == simulation.run(20, jobs=2)
    assert forecast.to_dict()["tactics"] == {"Hero": "boxer", "Thug": "duellist"}


@pytest.mark.parametrize("rules", BUNDLED)
def test_a_function_may_fall_back_on_a_ready_tactic(rules):
    own, ready = (
        simulation_with(it, rules) for it in (lambda *fight: duellist(*fight), "duellist")
    )
    assert own.run(20, jobs=1).tally == ready.run(20, jobs=1).tally


def test_one_that_cannot_be_pickled_needs_threads_or_one_job():
    simulation = simulation_with(lambda *fight: boxer(*fight))
    with pytest.raises(Refused, match=r"<lambda> can't be sent.*top level.*jobs=1"):
        simulation.run(4, jobs=2)
    with ThreadPoolExecutor(2) as pool:
        assert simulation.run(4, executor=pool) == simulation.run(4, jobs=1)


@pytest.mark.parametrize(
    ("command", "problem"),
    [
        ("pin Thug", "chose 'pin Thug' for Hero in round 1"),
        ("damage Thug 99", "isn't something for Hero to do"),
        ("Thug: drop", "isn't something for Hero to do"),
        (7, "isn't something for Hero to do"),
        ("pnuch Thug", "punch"),
        ("use spark Thug", "never ends Hero's turn"),
    ],
)
def test_a_bad_choice_is_an_error_that_names_it(command, problem):
    fight = Encounter(seed=1)
    fight.run(["add Hero", "add Thug", "teach Hero spark takes=free"])
    with pytest.raises(Refused, match=problem) as refusal:
        Simulation(fight, tactics={"Hero": lambda *_fight: command}).run(1, jobs=1)
    assert refusal.value.code == "bad-tactic"
