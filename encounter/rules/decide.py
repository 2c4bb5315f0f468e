"""The one way in: a state and a command give an event and the next state, or a refusal."""

from typing import NamedTuple

from encounter.commands import Command
from encounter.errors import Refused
from encounter.events import Event
from encounter.grammar import table
from encounter.model.frozen import made_of
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.rules.actions import stances, strikes, wrestling  # noqa: F401
from encounter.rules.engine import stages as acting
from encounter.rules.engine.attempt import RULES, Attempt
from encounter.rules.engine.names import resolve_names
from encounter.rules.engine.planning import Plan
from encounter.rules.engine.rolling import Luck, Roller
from encounter.rules.engine.scene import Scene
from encounter.rules.rulings import rulings
from encounter.rules.schedulers import simultaneous
from encounter.story.parts import Action
from encounter.wording.language import _, term


class Stamp(NamedTuple):
    """What the log, and not the rules, knows about an event."""

    fight: str = ""
    parent: int = 0
    time: int = 0


UNLOGGED = Stamp()


def play(state: State, command: Command, rules: Rules, luck: Luck) -> Scene:
    """Run the rule for a command whose names are resolved."""
    scene = Scene(state, rules, Roller(luck, command.dice))
    if isinstance(command, table.Act):
        (simultaneous.declare if scene.declaring else acting.act)(scene, command)
    elif isinstance(command, table.Free):
        move = Attempt(scene, command)
        if not isinstance(command, table.Defend):
            move.require_able()
        RULES[type(command)](move)
        scene.actions.append(Action(command.verb, move.actor.name, move.target_name, None))
    elif isinstance(command, table.Ruling):
        RULES[type(command)](scene, command)
    else:
        raise Refused(
            "not-an-event", _("{verb} isn't a step of the fight.", verb=term(command.verb))
        )
    if scene.dice.typed:
        scene.dice.check_leftovers(rules)
    scene.close()
    return scene


def decide(
    state: State, command: Command, rules: Rules, luck: Luck, stamp: Stamp = UNLOGGED
) -> tuple[Event, State]:
    """The event, and the state that applying its changes gives."""
    command = resolve_names(state, command)
    scene = play(state, command, rules, luck)
    target, success, metres = command.target, scene.success, None
    if command.has_actor and scene.actions:
        action = scene.actions[0]
        target, success, metres = action.target, action.success, action.metres
    elif isinstance(command, table.Add) and command.options.get("count", 1) == 1:
        target = scene.remarks[0].who
    declared = isinstance(command, table.Act) and scene.declaring
    # A `resolve` belongs to the round that it plays, and an `end` to the one that it stops.
    closes_round = isinstance(command, table.Resolve | table.End)
    fields = {
        "fight": stamp.fight,
        "id": luck.record,
        "parent": stamp.parent,
        "step": state.step + 1,
        "time": stamp.time,
        "round": state.round if closes_round else scene.now.round,
        "type": command.verb,
        "command": str(command),
        "actor": command.actor,
        "target": target,
        "success": success,
        "metres": metres,
        "forced": command.options.get("force", False),
        "rolls": tuple(scene.dice.rolls),
        "checks": tuple(scene.checks),
        "harm": tuple(scene.harm),
        "actions": tuple(scene.actions),
        "remarks": tuple(scene.remarks),
        "changes": tuple(scene.changes),
    }
    event = made_of(Event.class_for(command.verb, declared=declared), fields)
    return event, scene.draft.freeze(state.step + 1)


class Preview(NamedTuple):
    """A legal command as far as its dice. `plan` is None where there is no check to show."""

    command: Command
    plan: Plan | None
    move: Attempt | None = None


def preview(state: State, command: Command, rules: Rules) -> Preview:
    """Check a command and plan its contest without rolling, or raise `Refused`."""
    command = resolve_names(state, command)
    scene = Scene(state, rules, Roller(Luck(0, 0), ()))
    if isinstance(command, table.Act):
        move, plan = (simultaneous.foresee if scene.declaring else acting.prepare)(scene, command)
        return Preview(command, plan, move)
    if isinstance(command, table.Check):
        return Preview(command, Plan(rulings.plan_skill_check(scene, command)))
    try:
        play(state, command, rules, Luck(0, 0))
    except Refused as refusal:
        if refusal.need is None:
            raise
    return Preview(command, None)
