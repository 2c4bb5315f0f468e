"""B9, S2: starting, advancing and ending the rounds, whichever scheduler runs them."""

from dataclasses import KW_ONLY
from typing import Annotated

from encounter.errors import Refused, try_this
from encounter.grammar.binding import ROUND_ROLLS
from encounter.grammar.fields import NONE, Die
from encounter.grammar.kinds import Free, Ruling
from encounter.grammar.params import option
from encounter.rules.engine.attempt import Attempt, rule
from encounter.rules.engine.scene import Scene
from encounter.rules.schedulers import scheduler_now, scheduler_of
from encounter.rules.schedulers.turns import TURN
from encounter.story.event import Done, Event
from encounter.story.phrases import phrase
from encounter.wording.language import N_, _


class Turned(Event):
    @property
    def turn(self) -> str | None:
        """Whose turn it began."""
        return self._remark(TURN).who


STARTED = phrase("started", N_("The fight begins."), "all")


class Started(Turned): ...


class Start(Ruling[Started]):
    help = N_("Start the rounds.")
    _: KW_ONLY
    initiative: Die = NONE
    save: Die = NONE


@rule(Start)
def start(scene: Scene, _command: Start) -> None:
    if scene.now.round:
        raise Refused("already", _("The rounds have already started."))
    fighters = [scene[one.name] for one in scene.everyone()]
    if all(fighter.fallen for fighter in fighters):
        raise Refused("no-one", _("There is no one to fight."), try_this(_("add Hero")))
    scene.set("ended", False)
    scene.set("outcome", None)
    scene.set("round", 1)
    scene.say(STARTED)
    for fighter in fighters:
        fighter.set("defended_in", 0)
    scheduler_of(scene.rules).begin(scene, fighters)


class TurnPassed(Turned): ...


class Next(Ruling[TurnPassed]):
    help = N_("End this turn and start the next.")
    _: KW_ONLY
    save: Die = NONE


@rule(Next)
def next_turn(scene: Scene, _command: Next) -> None:
    scheduler_now(scene.now, scene.rules).next_turn(scene)


class Resolved(Event): ...


class Resolve(Ruling[Resolved]):
    help = N_("Play the round that was declared.")
    also_rolls = ROUND_ROLLS
    _: KW_ONLY
    save: Die = NONE
    location: Die = NONE
    damage: Die = NONE
    fumble: Die = NONE
    shove: Die = NONE
    brace: Die = NONE
    scatter: Die = NONE
    direction: Die = NONE


@rule(Resolve)
def resolve(scene: Scene, _command: Resolve) -> None:
    scheduler_now(scene.now, scene.rules).resolve(scene)


WAITS = phrase("waits", N_("{who} waits."), "own side")


class Waited(Done): ...


class Wait(Free[Waited]):
    help = N_("Withdraw what you declared for this round.")


@rule(Wait)
def wait(move: Attempt[Wait]) -> None:
    scheduler_now(move.scene.now, move.rules).withdraw(move.actor)
    move.actor.say(WAITS)


ENDED = phrase("ended", N_("The fight ends."), "all")
ENDED_HOW = phrase("ended-how", N_("The fight ends: {detail}"), "all", vague=ENDED)


class Ended(Event):
    @property
    def outcome(self) -> str | None:
        return self._remark(ENDED_HOW).detail


class End(Ruling[Ended]):
    help = N_("Stop the rounds.")
    _: KW_ONLY
    outcome: Annotated[str | None, option("text", N_("how it ended"))] = None


@rule(End)
def end(scene: Scene, command: End) -> None:
    outcome = command.outcome or None
    scene.say(ENDED_HOW if outcome else ENDED, detail=outcome)
    scheduler_now(scene.now, scene.rules).finish(scene)
    scene.round = scene.now.round
    scene.set("round", 0)
    scene.set("ended", True)
    scene.set("outcome", outcome)
