"""The state machines, which decide what is legal in play and in a replay, and what follows."""

from functools import lru_cache
from types import SimpleNamespace
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

if TYPE_CHECKING:
    from transitions import Machine

Posture = Literal["standing", "prone"]
Hold = Literal["free", "grappled", "pinned"]
Breath = Literal["breathing", "choking"]
Attention = Literal["alert", "focused", "ignoring"]
Activity = Literal["ready", "shooting", "reloading"]
Wits = Literal["clear", "stunned", "unconscious"]
Life = Literal["alive", "dying", "dead"]
Load = Literal["loaded", "empty", "reloading"]

# fmt: off
Trigger = Literal[
    "fall", "stand", "grapple", "pin", "release", "choke", "breathe", "focus", "ignore", "resist",
    "shoot", "reload", "refresh", "stun", "rally", "faint", "wake", "collapse", "die", "revive",
    "spend", "open", "fill",
]
# fmt: on
Consequence = Literal[
    "falls", "stops choking", "lets go", "stops acting", "slips free", "disengages", "rejoins"
]

# Each machine starts in its first state.
STATES: dict[str, tuple[str, ...]] = {
    "posture": get_args(Posture),
    "hold": get_args(Hold),
    "breath": get_args(Breath),
    "attention": get_args(Attention),
    "activity": get_args(Activity),
    "wits": get_args(Wits),
    "life": get_args(Life),
    "weapon": get_args(Load),
}


class Transition(NamedTuple):
    """From any of `sources` to `goal`. In an `idle` state there is nothing left for it to do."""

    sources: str
    goal: str
    idle: str = ""


MACHINES: dict[str, dict[Trigger, Transition]] = {
    "posture": {
        "fall": Transition("standing", "prone", idle="prone"),
        "stand": Transition("prone", "standing", idle="standing"),
    },
    "hold": {
        "grapple": Transition("free", "grappled", idle="grappled pinned"),
        "pin": Transition("grappled", "pinned", idle="pinned"),
        "release": Transition("grappled pinned", "free", idle="free"),
    },
    "breath": {
        "choke": Transition("breathing", "choking", idle="choking"),
        "breathe": Transition("choking", "breathing", idle="breathing"),
    },
    "attention": {
        "focus": Transition("alert ignoring", "focused", idle="focused"),
        "ignore": Transition("alert focused", "ignoring", idle="ignoring"),
        "resist": Transition("focused ignoring", "alert", idle="alert"),
    },
    "activity": {
        "shoot": Transition("ready reloading", "shooting", idle="shooting"),
        "reload": Transition("ready shooting", "reloading", idle="reloading"),
        "refresh": Transition("shooting reloading", "ready", idle="ready"),
    },
    "wits": {
        "stun": Transition("clear", "stunned", idle="stunned unconscious"),
        "rally": Transition("stunned", "clear", idle="clear unconscious"),
        "faint": Transition("clear stunned", "unconscious", idle="unconscious"),
        "wake": Transition("unconscious", "clear"),
    },
    "life": {
        "collapse": Transition("alive", "dying", idle="dying dead"),
        "die": Transition("alive dying", "dead", idle="dead"),
        "revive": Transition("dying dead", "alive", idle="alive"),
    },
    "weapon": {
        "spend": Transition("loaded", "empty", idle="reloading"),
        "open": Transition("loaded empty", "reloading", idle="reloading"),
        "fill": Transition("empty reloading", "loaded", idle="loaded"),
    },
}

# W13: what one machine's move does to the others, and to those around.
CONSEQUENCES: dict[Trigger, tuple[Consequence, ...]] = {
    "release": ("stops choking",),
    "pin": ("lets go", "stops acting"),
    "stun": ("lets go", "stops acting"),
    "faint": ("falls", "lets go", "stops acting", "disengages"),
    "collapse": ("falls", "lets go", "stops acting", "slips free", "disengages"),
    "die": ("falls", "lets go", "stops acting", "slips free", "disengages"),
    "wake": ("rejoins",),
}
WHERE_THE_DYING_FIGHT_ON: dict[Trigger, tuple[Consequence, ...]] = {
    **CONSEQUENCES,
    "collapse": ("falls",),  # X6
}

MACHINE_OF = {trigger: name for name, triggers in MACHINES.items() for trigger in triggers}
COMBATANT_MACHINES = tuple(name for name in MACHINES if name != "weapon")


def build(name: str, model: object, initial: str | None = None) -> "Machine":
    """One row of the table as a `transitions.Machine` that drives `model`."""
    from transitions import Machine

    machine = Machine(model, list(STATES[name]), initial or STATES[name][0], auto_transitions=False)
    for trigger, (sources, goal, idle) in MACHINES[name].items():
        machine.add_transition(trigger, [*sources.split()], goal)
        machine.add_transition(trigger, [*idle.split()], None)
    return machine


@lru_cache(maxsize=1024)
def after(machine: str, state: str, trigger: str) -> str | None:
    """Where the trigger leads: the same state if it is idle there, and None if it is illegal.

    Frozen combatants can't be models, so each answer is worked out once on a scratch one.
    """
    model = SimpleNamespace()
    if trigger not in build(machine, model, state).get_triggers(state):
        return None
    model.trigger(trigger)
    return str(model.state)


def route(machine: str, start: str, goal: str) -> tuple[Trigger, ...] | None:
    """The fewest triggers that lead from one state to another, if any do."""
    routes: dict[str, tuple[Trigger, ...]] = {start: ()}
    reached = [start]
    for state in reached:
        for trigger in MACHINES[machine]:
            if (onward := after(machine, state, trigger)) and onward not in routes:
                routes[onward] = (*routes[state], trigger)
                reached.append(onward)
    return routes.get(goal)
