"""Simulated fights are fair, depend only on the seed, and can be replayed."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from encounter import Encounter, EncounterError, Refused
from encounter.analysis.simulation import Simulation
from encounter.analysis.simulation.forecast import interval, tally_of
from encounter.analysis.simulation.playout import Playout
from encounter.rulebook import BUNDLED

SKIRMISH = """
    add Hero side=party melee=3 armour=1 weapons=sword dice=table
    add Archer side=party ranged=2 weapons=bow,knife hidden
    add Axeman count=2 side=gang melee=2 weapons=axe
"""


def fight_of(script, rules="standard"):
    fight = Encounter(rules, seed=1)
    fight.run(script)
    return fight


def forecast_of(script, runs=10, rules="standard", **options):
    return Simulation(fight_of(script, rules), **options).run(runs, jobs=1)


@pytest.mark.parametrize("rules", BUNDLED)
def test_mirror_images_win_equally_often(rules, runs=150):
    sheets = ("weapons=sword", "weapons=crossbow,knife", "brawling=1")
    wins = {"red": 0, "blue": 0}
    for seed, sides in enumerate((("red", "blue"), ("blue", "red"))):
        script = [
            f"add {side}{n} side={side} hp=6 sta=6 {sheet}"
            for side in sides
            for n, sheet in enumerate(sheets)
        ]
        tactics = {"red2": "wrestler", "blue2": "wrestler"}
        forecast = forecast_of(script, runs, rules, seed=seed, tactics=tactics)
        wins = {side: won + forecast.tally.winners[side] for side, won in wins.items()}
    low, high = interval(wins["red"], sum(wins.values()))
    assert low < 0.5 < high and high - low < 0.15


@pytest.mark.rule("B1")
def test_a_duel_that_can_be_worked_out_on_paper():
    # Any shot that lands drops either. Both ignore the other, and hit on a 6 or more: one in two.
    # The first to shoot so wins 1/2 + 1/8 + 1/32 + ... = 2/3 of the time.
    script = [f"add {name} hp=1 ref={ref} weapons=pistol" for name, ref in (("A", 20), ("B", 1))]
    forecast = forecast_of([*script, "A: ignore all", "B: ignore all"], runs=1500)
    low, high = forecast.intervals["A"]
    assert low < 2 / 3 < high
    assert forecast.falls == {"A": forecast.wins["B"], "B": forecast.wins["A"]}
    assert forecast.mean_rounds == pytest.approx(4 / 3, abs=0.06)


@pytest.fixture(scope="module")
def skirmish():
    simulation = Simulation(fight_of(SKIRMISH), seed=5)
    return simulation, simulation.run(20, jobs=1).to_dict()


def test_the_result_is_the_same_on_two_workers(skirmish):
    simulation, alone = skirmish
    done = []
    assert simulation.run(20, jobs=2, progress=done.append).to_dict() == alone
    assert done == list(range(1, 21))
    assert not multiprocessing.active_children()


def test_the_result_is_the_same_on_threads_and_spawned_processes(skirmish):
    simulation, alone = skirmish
    spawning = multiprocessing.get_context("spawn")
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(2, spawning)):
        with executor:
            assert simulation.run(20, executor=executor).to_dict() == alone


def test_the_result_is_the_same_on_a_dask_cluster(skirmish):
    from distributed import Client, LocalCluster

    simulation, alone = skirmish
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    # Even with no dashboard the scheduler serves HTTP, by default on a fixed port.
    quiet = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local, **quiet) as cluster,
        Client(cluster) as client,
    ):
        assert simulation.run(20, executor=client.get_executor()).to_dict() == alone


def test_another_seed_gives_other_fights():
    assert forecast_of(SKIRMISH, 20, seed=6).tally != forecast_of(SKIRMISH, 20, seed=5).tally


def test_a_worker_that_dies_is_an_error_and_not_a_hang(skirmish):
    def kill_a_worker(done):
        if not killed:
            killed.append((set(multiprocessing.active_children()) - others).pop())
            killed[0].kill()

    killed, others = [], set(multiprocessing.active_children())
    with pytest.raises(EncounterError, match="worker process died"):
        skirmish[0].run(3000, jobs=2, progress=kill_a_worker)


@pytest.mark.parametrize("rules", BUNDLED)
def test_a_saved_run_is_the_run_that_was_counted(rules, log):
    fight = fight_of(SKIRMISH, rules)
    fight.run(["note lost", "undo", "add Thug side=gang", "remove Archer"])
    simulation = Simulation(fight, at=4, seed=9)
    for winner, run in simulation.run(30, jobs=1).tally.first_runs.items():
        playout = Playout(simulation.setup, run)
        commands = [str(command) for command in playout]
        with simulation.log_of(run) as played:
            played.save(log)
        with Encounter.open(log) as saved:
            assert saved.state == playout.state
            assert [event.command for event in saved.events(5)] == commands
        assert tally_of(simulation.setup, range(run, run + 1)).winners == {winner: 1}
        log.unlink()
    assert (fight.state.step, fight.state.combatants["Hero"].dice) == (5, "table")


@pytest.mark.parametrize("rules", BUNDLED)
def test_a_fight_that_cannot_end_is_cut_off_as_a_draw(rules):
    result = forecast_of("add A armour=9999\nadd B armour=9999", 3, rules, rounds=7).to_dict()
    assert result["wins"] == {"A": 0, "B": 0}
    assert (result["draws"], result["cut_off"], result["rounds"]["counts"]) == (1, 1, {"7": 3})


@pytest.mark.rule("S2")
def test_dropping_each_other_is_a_draw():
    script = "add A hp=1 ranged=9 weapons=pistol\nadd B hp=1 ranged=9 weapons=pistol"
    forecast = forecast_of(script, rules="simultaneous")
    assert (forecast.draws, forecast.tally.cut_off, forecast.mean_rounds) == (1, 0, 1)


@pytest.mark.rule("S3")
def test_what_was_declared_stands_for_the_first_round():
    fight = fight_of("add A weapons=sword\nadd B\nstart\nA: trip B", "simultaneous")
    rounds = [e for e in Simulation(fight).log_of(1).events() if e.type == "resolve"]
    assert [action.verb for action in rounds[0].actions if action.actor == "A"] == ["trip"]


def test_a_decided_fight_takes_no_rounds():
    forecast = forecast_of("add A\nadd B\ndamage B 99")
    assert (forecast.wins, forecast.mean_rounds) == ({"A": 1, "B": 0}, 0)
    assert forecast.falls == {"A": 0, "B": 1}


def test_an_ended_fight_starts_again():
    assert forecast_of("add A melee=30 weapons=sword\nadd B\nstart\nend").wins == {"A": 1, "B": 0}


@pytest.mark.parametrize(
    ("script", "options", "code"),
    [
        ("", {}, "one-side"),
        ("add A count=2", {}, "one-side"),
        (SKIRMISH, {"at": 99}, "no-step"),
        (SKIRMISH, {"runs": 0}, "limit"),
        (SKIRMISH, {"rounds": 10**9}, "limit"),
        (SKIRMISH, {"tactics": {"Nobody": "brawler"}}, "unknown-name"),
        (SKIRMISH, {"tactics": {"Hero": "coward"}}, "no-tactic"),
    ],
)
def test_refusals(script, options, code):
    with pytest.raises(Refused) as refusal:
        forecast_of(script, **options)
    assert refusal.value.code == code


def test_the_interval_is_wilsons():
    # Solving (p - seen)^2 = z^2 p (1 - p) / n, with z^2 = 3.8415.
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 100) == pytest.approx((0, 3.8415 / 103.8415), abs=1e-5)
    assert interval(100, 100)[1] == 1
