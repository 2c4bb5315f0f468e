"""The `Encounter` facade, in memory and on disk."""

import pickle
import random

import pytest

from encounter import Encounter, Refused, limits
from encounter.commands import Add, Grapple
from encounter.model.draft import apply
from tests.log.forging import frames_of
from tests.playing import random_fight


def test_each_call_is_one_frame_and_survives_a_restart(log):
    with Encounter.create(log, seed=1) as fight:
        fight.run("add Hero\nadd Thug\n# nothing\nHero: punch Thug")
        fight.run(["", "# only a comment"])
        fight.amend(1, "ref=9")
        fight.undo()
    assert len(frames_of(log.read_bytes())) == 4
    with Encounter.open(log) as again:
        assert (again.state, again.branches()) == (fight.state, fight.branches())
        assert list(again.records()) == list(fight.records())
        assert again.redo().step == 3


def test_a_script_with_a_bad_line_writes_nothing(log):
    with pytest.raises(Refused, match="Line 3: "):
        Encounter.create(log, script="add Hero\r\n\r\nHero: fly")
    assert not list(log.parent.iterdir())
    with Encounter.create(log) as fight:
        empty = log.read_bytes()
        with pytest.raises(Refused, match="Line 2: "):
            fight.run(["add Hero", "add Hero"])
        assert (log.read_bytes(), fight.state.step) == (empty, 0)
        fight.do("add Thug")
    assert list(Encounter.open(log).state.combatants) == ["Thug"]


def test_an_interrupted_script_is_taken_back(log):
    def lines():
        yield "add Hero"
        raise KeyboardInterrupt

    with Encounter.create(log) as fight:
        with pytest.raises(KeyboardInterrupt):
            fight.run(lines())
        assert fight.do("add Thug").id == 1
    assert Encounter.open(log).state == fight.state


def test_commands_are_text_or_objects():
    fight = Encounter()
    fight.run([Add("Hero"), "add Thug"])
    assert fight.do(Grapple("her", "THUG", roll=7)).command == "Hero: grapple Thug roll=7"


def test_any_step_can_be_seen_without_moving():
    fight = random_fight(steps=200, undos=0.1)
    states = [fight.at(0)]
    for event in fight.events():
        states.append(apply(states[-1], event.changes))
    fight.undo(70)
    for step in random.Random(1).sample(range(201), 201):
        assert fight.at(step) == states[step]
    assert fight.state == states[130]
    fight.run(["note on"] * 70)
    assert fight.at(160).combatants == states[130].combatants
    for step in (-1, 201):
        with pytest.raises(Refused, match="no step"):
            fight.at(step)


def test_dice_follow_the_seed_and_never_repeat_after_an_undo_or_a_restart(log):
    def throws(seed):
        log.unlink(missing_ok=True)
        Encounter.create(log, seed=seed, script="add Hero")
        for _throw in range(12):
            with Encounter.open(log) as fight:
                yield fight.do("Hero: check athletics").rolls[0].faces
                fight.undo()

    first = list(throws(1))
    assert first == list(throws(1)) != list(throws(2))
    assert len(set(first)) > 3


def test_a_copy_is_its_own_fight(log):
    fight = random_fight(steps=40, undos=0.2)
    copy = fight.copy(25)
    assert copy.state == fight.at(25)
    assert copy.header.fight != fight.header.fight
    copy.do("add Late")
    copy.save(log)
    assert Encounter.open(log).state == copy.state
    assert fight.state.step == 40


def test_moments_reach_other_branches():
    fight = Encounter()
    fight.run(["add Hero", "undo", "add Thug"])
    assert [(e.id, [*state.combatants]) for e, state in fight.moments([1, 3])] == [
        (1, ["Hero"]),
        (3, ["Thug"]),
    ]
    with pytest.raises(Refused):
        list(fight.moments([2]))


def test_a_state_can_be_sent_but_a_fight_cannot():
    fight = random_fight(steps=20)
    assert pickle.loads(pickle.dumps(fight.state)) == fight.state
    with pytest.raises(TypeError):
        pickle.dumps(fight)


@pytest.mark.parametrize(
    "command",
    [
        f"add Rat count={limits.COMBATANTS}",
        "add Rat count=1000000000",
        f"add Rat weapons=knife*{limits.WEAPONS + 1}",
        f"add {'x' * (limits.NAME + 1)}",
        f"give Hero club damage={limits.DICE + 1}d6",
        f"give Hero club damage=1d{limits.SIDES + 1}",
        "give Hero " + "\ufdfa" * 9 + " damage=1d6",  # each folds into 18 letters
        f"damage Hero {limits.NUMBER + 1}",
        f"note {'x' * (limits.TEXT + 1)}",
        "note " + "x" * limits.LINE,
        "note a" + "\u0301\u0323" * 200_000,
        "Hero: check ref roll=" + ",".join(["10"] * (limits.DICE + 1)),
        "Hero: check ref " + "mod=1 " * (limits.MODIFIERS + 1),
    ],
    ids=lambda command: ascii(command[:30]),
)
def test_past_a_limit_is_refused(command):
    fight = Encounter()
    fight.do("add Hero")
    with pytest.raises(Refused) as caught:
        fight.do(command)
    assert caught.value.code == "limit"
    assert len(str(caught.value)) < 200


def test_a_declaration_too_long_to_keep_is_refused():
    fight = Encounter("simultaneous")
    fight.run(["add Hero", "add Thug", "start"])
    mods = ",".join([f"+1:{'x' * limits.NAME}"] * limits.MODIFIERS)
    with pytest.raises(Refused) as caught:
        fight.do(f"Hero: punch Thug mod={mods} vs-mod={mods}")
    assert caught.value.code == "limit"


def test_an_event_that_couldnt_be_read_back_is_never_written(log, monkeypatch):
    with Encounter.create(log, script="add Rat count=30") as fight:
        monkeypatch.setattr(limits, "LIST", 20)
        with pytest.raises(Refused, match="more than one event can hold"):
            fight.do("start")
        assert fight.last_record == 1
