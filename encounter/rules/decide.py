"""The rules' entry point: a state and a command give an event and a new state, or a refusal."""

from typing import NamedTuple

from encounter.errors import Refused
from encounter.grammar.command import Command
from encounter.grammar.kinds import Act, Free, Ruling
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.rules.aliases import settle_aliases
from encounter.rules.engine.attempt import PLANS, RULES, AnyAttempt, Attempt
from encounter.rules.engine.effects import use_up
from encounter.rules.engine.groups import members_of, rule_on_each
from encounter.rules.engine.names import resolve_names
from encounter.rules.engine.planning import Plan
from encounter.rules.engine.rolling import Luck, Roller
from encounter.rules.engine.scene import Scene
from encounter.rules.engine.tolls import NO_TOLL, Toll
from encounter.rules.layout import settle_layout
from encounter.rules.schedulers import scheduler_now
from encounter.rules.secrets import with_warnings
from encounter.rules.unused import unused_remarks
from encounter.story.cast import with_genders
from encounter.story.event import Event
from encounter.story.parts import Action
from encounter.story.phrases import is_aside
from encounter.wording.language import _, term


class Stamp(NamedTuple):
    """The fields of an event that come from the log, since the rules can't know them."""

    fight: str = ""
    parent: int = 0
    time: int = 0
    seat: str | None = None


UNLOGGED = Stamp()


def play(
    state: State, command: Command, rules: Rules, luck: Luck, seat: str | None = None
) -> Scene:
    """Run a command's rule. The command must already have its combatants' full names."""
    if members_of(command):
        if isinstance(command, Act) and state.round:
            raise Refused("not-now", _("Once the rounds have started, each acts alone."))
        scene = rule_on_each(
            lambda: Scene(state, rules, Roller(luck, command.typed)), command, _run_rule
        )
    else:
        scene = Scene(state, rules, Roller(luck, command.typed))
        _run_rule(scene, command)
    _settle(scene, command, seat)
    scene.close()
    return scene


def play_in(scene: Scene, command: Command) -> None:
    """Run a command's rule in a fresh scene. For a command on a group, call `play` instead."""
    _run_rule(scene, command)
    _settle(scene, command)


def _run_rule(scene: Scene, command: Command) -> None:
    scheduler = scheduler_now(scene.draft.base, scene.rules)
    if isinstance(command, Act):
        scheduler.take(scene, command)
    elif isinstance(command, Free):
        move = Attempt(scene, command, scheduler.budget)
        if not command.while_helpless:
            move.require_able()
        RULES[type(command)](move)
        scene.actions.append(Action(command.verb, move.actor.name, move.target_name, None))
    elif isinstance(command, Ruling):
        RULES[type(command)](scene, command)
    else:
        raise Refused(
            "not-an-event", _("{verb} isn't a step of the fight.", verb=term(command.verb))
        )


def _settle(scene: Scene, command: Command, seat: str | None = None) -> None:
    if scene.used:
        use_up(scene)
    if scene.dice.typed:
        scene.dice.check_leftovers(scene.rules)
    if scene.is_told:
        if scene.draft.base.map_hidden or command.verb == "return":
            settle_layout(scene, command, is_from_a_seat=bool(seat))
        settle_aliases(scene, numbered="count" in command.options)


def decide(
    state: State, command: Command, rules: Rules, luck: Luck, stamp: Stamp = UNLOGGED
) -> tuple[Event, State]:
    """Play a command, and return its event and the state after it, or raise `Refused`."""
    command = resolve_names(state, command)
    scene = play(state, command, rules, luck, stamp.seat)
    if command.options.get("force") and _needs_no_force(scene, command, luck):
        scene.unused.append("force")
    scene.remarks += unused_remarks(scene, command)
    scene.remarks.sort(key=is_aside)
    named = command.target if isinstance(command.target, str) else None  # a group isn't one target
    target, success, metres = scene.subject or named or None, scene.success, None
    if "each" in command.options:
        success = None
    elif command.has_actor and scene.actions:
        action = scene.actions[0]
        target, success, metres = action.target, action.success, action.metres
        if len(scene.actions) > 1 or "at" in command.options:  # P6, M7: any hit is a success
            target, success = None, any(action.success for action in scene.actions)
    event = Event.class_for(command.verb, declared=scene.declared)(
        fight=stamp.fight,
        id=luck.record,
        parent=stamp.parent,
        step=state.step + 1,
        time=stamp.time,
        seat=stamp.seat,
        round=scene.round or scene.now.round,
        type=command.verb,
        command=str(command),
        actor=command.actor,
        target=target,
        success=success,
        metres=metres,
        forced=getattr(command, "force", False),
        rolls=tuple(scene.dice.rolls),
        checks=tuple(scene.checks),
        harm=tuple(scene.harm),
        actions=tuple(scene.actions),
        remarks=tuple(scene.remarks),
        changes=tuple(scene.changes),
    )
    after = scene.draft.freeze(state.step + 1)
    # Only these events can bring in text of the GM's, which might name someone hidden.
    if scene.remarks or not command.has_actor or "mod=" in event.command:
        event = with_warnings(event, state, after, rules)
    return with_genders(event, state.combatants, after.combatants), after


def _needs_no_force(forced: Scene, command: Command, luck: Luck) -> bool:
    """Whether a forced command would have done just the same without `force`."""
    options = {key: value for key, value in command.options.items() if key != "force"}
    plain = command.of(command.actor, options, command.typed)
    try:
        unforced = play(forced.draft.base, plain, forced.rules, luck)
    except Refused:
        return False
    return forced.declared or unforced.changes == forced.changes


class Preview(NamedTuple):
    """A legal command, worked out up to the point where dice would be rolled.

    `plan` is None if there is no check. `rivals` are actions after the same thing this round (S5).
    For a power, `parts` has an (attempt, plan) for each target, and `move` is the first attempt.
    """

    command: Command
    dice: Roller
    plan: Plan | None = None
    move: AnyAttempt | None = None
    rivals: tuple[Plan | None, ...] = ()
    parts: tuple[tuple[AnyAttempt, Plan | None], ...] = ()

    @property
    def toll(self) -> Toll:
        return self.move.toll if self.move else NO_TOLL


def preview(state: State, command: Command, rules: Rules) -> Preview:
    """Check a command and plan its contest without rolling, or raise `Refused`."""
    command = resolve_names(state, command)
    scene = Scene(state, rules, Roller(Luck(0, 0), command.typed))
    is_alone = "each" not in command.options
    if isinstance(command, Act) and is_alone:
        whole, plans, rivals = scheduler_now(state, rules).foresee(scene, command)
        parts = tuple((part, plans.get(part)) for part in whole.parts)
        move = whole.parts[0] if parts else whole
        return Preview(command, scene.dice, plans.get(move), move, rivals, parts)
    if type(command) in PLANS and is_alone:
        return Preview(command, scene.dice, PLANS[type(command)](scene, command))
    try:
        play(state, command, rules, Luck(0, 0))
    except Refused as refusal:
        if refusal.need is None:
            raise
    return Preview(command, scene.dice)
