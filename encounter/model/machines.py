"""The state machines: the only statement of which transitions are legal, live and in replay."""

from functools import cache, lru_cache
from types import SimpleNamespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from transitions import Machine

# machine -> (its states, the first being the start; trigger -> (from any of these, to this))
MACHINES: dict[str, tuple[str, dict[str, tuple[str, str]]]] = {
    "posture": (
        "standing prone",
        {"fall": ("standing", "prone"), "stand": ("prone", "standing")},
    ),
    "hold": (
        "free grappled pinned",
        {
            "grapple": ("free", "grappled"),
            "pin": ("grappled", "pinned"),
            "release": ("grappled pinned", "free"),
        },
    ),
    "breath": (
        "breathing choking",
        {"choke": ("breathing", "choking"), "breathe": ("choking", "breathing")},
    ),
    "attention": (
        "alert focused ignoring",
        {
            "focus": ("alert ignoring", "focused"),
            "ignore": ("alert focused", "ignoring"),
            "resist": ("focused ignoring", "alert"),
        },
    ),
    "activity": (
        "ready shooting reloading",
        {
            "shoot": ("ready reloading", "shooting"),
            "reload": ("ready shooting", "reloading"),
            "refresh": ("shooting reloading", "ready"),
        },
    ),
    "wits": (
        "clear stunned unconscious",
        {
            "stun": ("clear", "stunned"),
            "rally": ("stunned", "clear"),
            "faint": ("clear stunned", "unconscious"),
            "wake": ("unconscious", "clear"),
        },
    ),
    "life": (
        "alive dying dead",
        {
            "collapse": ("alive", "dying"),
            "die": ("alive dying", "dead"),
            "revive": ("dying dead", "alive"),
        },
    ),
    "weapon": (
        "loaded empty reloading",
        {
            "spend": ("loaded", "empty"),
            "open": ("loaded empty", "reloading"),
            "fill": ("empty reloading", "loaded"),
        },
    ),
}

STATES = {name: tuple(states.split()) for name, (states, _triggers) in MACHINES.items()}
MACHINE_OF = {trigger: name for name, (_states, moves) in MACHINES.items() for trigger in moves}
COMBATANT_MACHINES = tuple(name for name in MACHINES if name != "weapon")


def build(name: str, model: object, initial: str | None = None) -> "Machine":
    """One row of the table as a `transitions.Machine` that drives `model`."""
    from transitions import Machine

    return Machine(
        model=model,
        states=list(STATES[name]),
        initial=initial or STATES[name][0],
        transitions=[
            {"trigger": trigger, "source": sources.split(), "dest": dest}
            for trigger, (sources, dest) in MACHINES[name][1].items()
        ],
        auto_transitions=False,
    )


@lru_cache(maxsize=1024)
def after(machine: str, state: str, trigger: str) -> str | None:
    """Where the trigger leads, or None if it is illegal there.

    Frozen combatants can't be models, so each answer is worked out once on a scratch one.
    """
    model = SimpleNamespace()
    if trigger not in build(machine, model, state).get_triggers(state):
        return None
    model.trigger(trigger)
    return str(model.state)


@cache
def route(machine: str, start: str, goal: str) -> tuple[str, ...]:
    """The fewest triggers that lead from one state to another."""
    routes: list[tuple[str, tuple[str, ...]]] = [(start, ())]
    while routes[0][0] != goal:
        state, triggers = routes.pop(0)
        for trigger in MACHINES[machine][1]:
            if reached := after(machine, state, trigger):
                routes.append((reached, (*triggers, trigger)))
    return routes[0][1]
