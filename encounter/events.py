"""Events: one immutable class for each thing that can happen, named in the past tense."""

import builtins
import time as clock
from functools import lru_cache
from json import dumps
from typing import Any, ClassVar

import attrs

from encounter.model.facts import Change, Value
from encounter.model.outcomes import Action, Check, Harm, Modifier, Remark, Roll
from encounter.wording import narration
from encounter.wording.language import language

EVENTS: dict[str, type["Event"]] = {}


@attrs.frozen(slots=False)
class Event:
    """One whole action: the command, its dice and checks, and the changes that it caused.

    An event of a kind that this release doesn't know is a plain `Event`.
    """

    verb: ClassVar[str]

    fight: str
    id: int
    parent: int
    step: int
    time: int  # seconds since 1970, UTC
    round: int
    type: str
    command: str
    actor: str | None
    target: str | None
    success: bool | None
    metres: int | None
    forced: bool
    rolls: tuple[Roll, ...]
    checks: tuple[Check, ...]
    harm: tuple[Harm, ...]
    actions: tuple[Action, ...]
    remarks: tuple[Remark, ...]
    changes: tuple[Change, ...]

    def __init_subclass__(cls, verb: str | None = None) -> None:
        if verb:
            cls.verb, EVENTS[verb] = verb, cls

    @staticmethod
    def class_for(verb: str, *, declared: bool) -> "builtins.type[Event]":
        return Declared if declared else EVENTS.get(verb, Event)

    @property
    def declared(self) -> bool:
        return isinstance(self, Declared)

    @property
    def text(self) -> str:
        """What happened, in the reader's language."""
        return " ".join(narration.sentences(self))

    def to_dict(self) -> dict[str, Any]:
        speech = language.get()
        return {
            "fight": self.fight,
            "id": self.id,
            "parent": self.parent,
            "step": self.step,
            "type": self.type,
            "time": iso_time(self.time),
            "round": self.round,
            "actor": self.actor,
            "target": self.target,
            "success": self.success,
            "metres": self.metres,
            "forced": self.forced,
            "declared": self.declared,
            "command": self.command,
            "text": self.text,
            "actions": [_action(*action) for action in self.actions],
            "harm": [_harm(*harm) for harm in self.harm],
            "checks": [_check(speech, *check) for check in self.checks],
            "rolls": [
                {"who": who, "purpose": purpose, "die": die, "typed": typed, "dice": [*faces]}
                for who, purpose, die, typed, faces in self.rolls
            ],
            "remarks": [remark._asdict() for remark in self.remarks],
            "changes": [
                {"path": [*path], "old": _json(old), "new": _json(new), "trigger": trigger}
                for path, old, new, trigger in self.changes
            ],
        }


def _action(*fields: Any) -> dict[str, Any]:
    return dict(zip(Action._fields, fields, strict=True))


def _harm(*fields: Any) -> dict[str, Any]:
    return dict(zip(Harm._fields, fields, strict=True))


def _check(speech: str, *fields: Any) -> dict[str, Any]:
    plain = dict(zip(Check._fields, fields, strict=True))
    plain["dice"] = [*plain["dice"]]
    plain["modifiers"] = [_modifier(speech, modifier).copy() for modifier in plain["modifiers"]]
    return plain


@lru_cache(maxsize=4096)
def _modifier(_speech: str, modifier: Modifier) -> dict[str, Any]:
    return {"rule": modifier.rule, "value": modifier.value, "label": narration.label(modifier)}


def _json(value: Value) -> str:
    return str(value) if type(value) is int else dumps(value, ensure_ascii=False)


@lru_cache(maxsize=64)
def iso_time(seconds: int) -> str:
    return clock.strftime("%Y-%m-%dT%H:%M:%SZ", clock.gmtime(seconds))


class Declared(Event):
    """An action declared for a simultaneous round. Its `type` is that action's verb."""


# fmt: off
class Attacked(Event, verb="attack"): ...
class Punched(Event, verb="punch"): ...
class Kicked(Event, verb="kick"): ...
class Charged(Event, verb="charge"): ...
class Pushed(Event, verb="push"): ...
class Tripped(Event, verb="trip"): ...
class Disarmed(Event, verb="disarm"): ...
class Grappled(Event, verb="grapple"): ...
class Pinned(Event, verb="pin"): ...
class Choked(Event, verb="choke"): ...
class Threw(Event, verb="throw"): ...
class Escaped(Event, verb="escape"): ...
class Shot(Event, verb="shoot"): ...
class Hurled(Event, verb="hurl"): ...
class Reloaded(Event, verb="reload"): ...
class Moved(Event, verb="move"): ...
class Ran(Event, verb="run"): ...
class Stood(Event, verb="stand"): ...
class Drew(Event, verb="draw"): ...
class PickedUp(Event, verb="pickup"): ...
class Recovered(Event, verb="recover"): ...
class Evaded(Event, verb="evade"): ...
class Steadied(Event, verb="steady"): ...
class Engaged(Event, verb="engage"): ...
class Targeted(Event, verb="target"): ...
class Focused(Event, verb="focus"): ...
class Ignored(Event, verb="ignore"): ...
class Resisted(Event, verb="resist"): ...
class DefenceChosen(Event, verb="defend"): ...
class Released(Event, verb="release"): ...
class Dropped(Event, verb="drop"): ...
class Waited(Event, verb="wait"): ...
class Added(Event, verb="add"): ...
class Gave(Event, verb="give"): ...
class Removed(Event, verb="remove"): ...
class Started(Event, verb="start"): ...
class TurnPassed(Event, verb="next"): ...
class Resolved(Event, verb="resolve"): ...
class Ended(Event, verb="end"): ...
class Damaged(Event, verb="damage"): ...
class Healed(Event, verb="heal"): ...
class Adjusted(Event, verb="set"): ...
class Affected(Event, verb="effect"): ...
class Cured(Event, verb="cure"): ...
class Checked(Event, verb="check"): ...
class Saved(Event, verb="save"): ...
class Limited(Event, verb="limit"): ...
class Hid(Event, verb="hide"): ...
class Revealed(Event, verb="reveal"): ...
class Noted(Event, verb="note"): ...
# fmt: on
