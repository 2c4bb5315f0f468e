"""What holds after any commands, undos, redos and reopenings, under any rules.

For a longer search: ENCOUNTER_EXAMPLES=300 pytest tests/test_properties.py
"""

import os
import random
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from encounter import Encounter, Refused
from encounter.commands import VERBS, Act, Resolve, Revision, parse
from encounter.integrity import verify
from encounter.model import draft
from encounter.rulebook import BUNDLED
from encounter.rules import Luck, decide
from tests.playing import random_command, random_fight, random_revision

EXAMPLES = int(os.environ.get("ENCOUNTER_EXAMPLES", "4"))
SEEDS = st.integers(0, 2**32)
UNSHRUNK = settings(phases=[Phase.generate])  # a smaller seed gives no smaller fight

MIXTURES = {
    "rounds-on-d10": 'extends = "standard"\nrounds.simultaneous = true',
    "witcher-at-once": 'extends = "witcher"\nrounds.simultaneous = true',
    "fudge-in-turns": 'extends = "simultaneous"\nrounds.simultaneous = false',
    "two-d6": 'extends = "witcher"\ncheck.dice = "2d6"\ncheck.save = "2d6"\nsheet.health = 1',
}


@pytest.fixture(params=[*BUNDLED, *MIXTURES])
def rules(request, tmp_path):
    if request.param in BUNDLED:
        return request.param
    path = tmp_path / f"{request.param}.toml"
    path.write_text(MIXTURES[request.param], "utf-8")
    return path


def weapons_in(state):
    carried = [weapon for one in state.combatants.values() for weapon in one.weapons.values()]
    return [*carried, *state.ground.values()]


def shots_in(state):
    return sum(weapon.loaded + weapon.ammo for weapon in weapons_in(state))


def assert_nothing_appears_or_vanishes(before, event, after):
    if event.type not in ("add", "give", "remove", "return", "carry"):
        kinds = [Counter(weapon.kind for weapon in weapons_in(one)) for one in (before, after)]
        assert kinds[0] == kinds[1]
        assert shots_in(before) - shots_in(after) == [a.verb for a in event.actions].count("shoot")


def assert_consistent(state, rules):
    everyone = state.combatants

    def fallen(one):
        return one.life == "dead" or (one.life == "dying" and not rules.wounds.death_saves)

    def out(one):
        return fallen(one) or one.wits == "unconscious"

    for name, one in everyone.items():
        assert (one.hold == "free") == (one.held_by is None)
        if holder := everyone.get(one.held_by):
            assert not fallen(holder) and holder.wits == "clear" and holder.hold != "pinned"
            assert list(holder.holds) == [name] and holder.held_by != name and not fallen(one)
            assert out(one) or holder.name in one.contacts
        assert one.breath == "breathing" or holder
        assert all(name in everyone[other].contacts for other in one.contacts)
        assert not out(one) or not (one.contacts or one.aim or one.aimed_by or one.declared)
        assert not out(one) or one.posture == "prone"
        assert one.focus is None or not out(everyone[one.focus])
        assert (one.attention == "alert") == (not one.ignores_all and not one.ignores)
        assert one.life == "dead" or (one.life == "dying") == (one.hp <= 0)
        assert one.sta >= 0 and one.free_hands >= 0 and min(one.armour.values()) >= 0
        assert min(one.pools.values(), default=0) >= 0
        assert all(0 <= it.charges <= it.max_charges for it in one.powers.values() if it.charges)
        assert all(it.absorb >= 0 and it.uses != 0 for it in one.effects.values())
        assert not any(weapon.place for weapon in one.weapons.values())
    for weapon in weapons_in(state):
        assert 0 <= weapon.loaded <= weapon.shots and weapon.ammo >= 0
        if weapon.shots:
            idle = "loaded" if weapon.loaded else "empty"
            assert weapon.state == ("reloading" if weapon.progress else idle)


class Table(RuleBasedStateMachine):
    """A fight in a log, beside the states that it has been seen to have."""

    def __init__(self, rules_file):
        super().__init__()
        self.rules_file = rules_file
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "fight.msgpack"
        self.fight = None

    @initialize(seed=SEEDS)
    def begin(self, seed):
        self.fight = Encounter.create(self.path, self.rules_file, seed)
        self.states = [self.fight.state]

    def teardown(self):
        if self.fight:
            self.fight.close()
        self.folder.cleanup()

    def attempt(self, line):
        before = self.fight.state, self.fight.last_record, self.path.stat().st_size
        try:
            return self.fight.do(line)
        except Refused:
            assert (self.fight.state, self.fight.last_record, self.path.stat().st_size) == before
            return None

    @rule(seed=SEEDS, tries=st.sampled_from([12, 12, 1]))
    def play(self, seed, tries):
        fight, rng = self.fight, random.Random(f"{seed} {self.fight.last_record}")
        for _command in range(20):
            before = fight.state
            if event := self.attempt(random_command(before, fight.rules, rng, tries=tries)):
                self.states[event.step :] = [fight.state]
                self.check_event(before, event, fight.state)

    def check_event(self, before, event, after):
        assert draft.apply(before, event.changes) == after
        command = parse(event.command)
        assert str(command) == event.command
        luck = Luck(0, event.id, event.rolls)  # another seed: the event holds all of its dice
        assert decide(before, command, self.fight.rules, luck)[0].changes == event.changes
        assert event.text != event.command  # which is what an event without a sentence says
        assert next(self.fight.events(event.step)) == event
        assert_nothing_appears_or_vanishes(before, event, after)
        assert_consistent(after, self.fight.rules)

    @rule(seed=SEEDS)
    def undo_or_redo(self, seed):
        self.attempt(random_revision(self.fight, random.Random(seed)))

    @rule()
    def reopen(self):
        self.fight.close()
        self.fight = Encounter.open(self.path)

    @invariant()
    def the_live_state_is_the_one_seen_and_the_one_replayed(self):
        state = self.fight.state
        assert state == self.states[state.step] and self.fight.last_step == len(self.states) - 1
        with Encounter.open(self.path) as replayed:
            assert replayed.state.to_dict() == state.to_dict()
            assert replayed.at(state.step // 2) == self.states[state.step // 2]


def test_any_fight_keeps_its_invariants(rules):
    limits = settings(UNSHRUNK, max_examples=EXAMPLES, stateful_step_count=30)
    run_state_machine_as_test(lambda: Table(rules), settings=limits)


def declare(state, rules, commands):
    """The state with those of the commands that are legal in this order, and which they were."""
    legal = []
    for command in commands:
        try:
            state = decide(state, command, rules, Luck(0, 0))[1]
        except Refused:
            continue
        legal.append(command)
    return state, legal


@pytest.mark.rule("S5")
@pytest.mark.parametrize("rules", ["simultaneous", "witcher-at-once"], indirect=True)
@settings(UNSHRUNK, max_examples=EXAMPLES * 5)
@given(seed=SEEDS)
def test_the_order_of_declaring_never_changes_a_round(rules, seed):
    rng, fight = random.Random(seed), random_fight(rules, seed, 60)
    for state in map(fight.at, range(10, 61, 10)):
        if not state.round:
            continue
        drawn = [parse(random_command(state, fight.rules, rng)) for _command in range(12)]
        declared = declare(state, fight.rules, [c for c in drawn if isinstance(c, Act)])[0]
        lines = [line for one in declared.combatants.values() for line in one.declared.values()]
        first, legal = declare(state, fight.rules, map(parse, lines))
        for _shuffle in range(4):
            second, accepted = declare(state, fight.rules, rng.sample(legal, len(legal)))
            standing = [[one.declared for one in s.combatants.values()] for s in (first, second)]
            if len(accepted) == len(legal) and standing[0] == standing[1]:
                (one, after_one), (other, after_other) = (
                    decide(s, Resolve(), fight.rules, Luck(seed, 1)) for s in (first, second)
                )
                assert (one.text, one.checks, after_one) == (other.text, other.checks, after_other)


def test_random_play_reaches_every_verb():
    fights = [random_fight(rules, seed, 600) for rules in BUNDLED for seed in (1, 2)]
    played = {event.type for fight in fights for event in fight.events()}
    assert played == {verb for verb, row in VERBS.items() if not issubclass(row, Revision)}


@pytest.mark.parametrize("rules", BUNDLED)
def test_random_play_has_conditions_and_powers_at_work(rules):
    events = [event for seed in range(12) for event in random_fight(rules, seed, 400).events()]
    said = {remark.kind for event in events for remark in event.remarks}
    assert said >= {"afflicted", "effect-ends", "soaks", "resisted", "spends-pool", "last-charge"}
    assert any(it.verb == "use" for event in events for it in event.actions[1:])
    assert {"use", "effect"} <= {harm.cause for event in events for harm in event.harm}


@pytest.mark.parametrize("rules", BUNDLED)
def test_random_play_uses_the_map_and_the_rules_decide_it_again_after_amends(rules, tmp_path):
    said = set()
    for seed in range(4):
        fight = random_fight(rules, seed, 250, undos=0.05)
        said |= {remark.kind for event in fight.events() for remark in event.remarks}
        for event in [it for it in fight.events() if it.type == "place"][-2:]:
            with suppress(Refused):
                fight.do(f"amend {event.step} --drop --skip")
        fight.save(log := tmp_path / f"{seed}.msgpack")
        assert verify(log, rules=True).disagreements == ()
    assert said >= {"placed", "closes-in", "area", "moves-far"}
