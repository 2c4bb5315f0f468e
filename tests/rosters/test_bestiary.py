import pytest

from encounter import Encounter
from encounter.rulebook import load_rules
from encounter.rulebook.loading import BUNDLED

KINDS = list(load_rules().bestiary)


@pytest.mark.parametrize("rules", BUNDLED)
@pytest.mark.parametrize("kind", KINDS)
def test_each_ready_opponent_can_fight(rules, kind):
    fight = Encounter(rules, seed=1)
    fight.run(
        [f"add Foe from={kind}", "add Hero ref=0", "start Foe.initiative=9 Hero.initiative=1"]
    )
    foe = fight.state.combatants["Foe"]
    first = next(iter(foe.weapons.values()), None)
    verb = "punch" if first is None else "shoot" if first.shots else "attack"
    event = fight.do(f"Foe: {verb} Hero")
    if fight.rules.rounds.simultaneous:
        event = fight.do("resolve")
    assert [(action.actor, action.verb) for action in event.actions] == [("Foe", verb)]


def test_each_rules_file_has_its_own_scale():
    assert len(KINDS) >= 12
    for kind in KINDS:
        assert len({load_rules(rules).bestiary[kind] for rules in BUNDLED}) == len(BUNDLED)
    fight = Encounter("simultaneous")
    fight.run([f"add {kind} from={kind}" for kind in KINDS])
    levels = [level for one in fight.state.combatants.values() for level in one.skills.values()]
    assert max(levels) <= 4  # within reach of 4dF
