"""Amending: deciding a step and all after it again with the same dice, and saying what changed."""

from collections.abc import Callable, Iterator
from typing import Any

import attrs

from encounter.commands import Command, Next, parse
from encounter.errors import Refused
from encounter.events import Event
from encounter.grammar.revisions import amended
from encounter.grammar.translation import translated
from encounter.log.folding import travel
from encounter.log.history import History
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.rules.engine.names import resolve_names
from encounter.rules.engine.scene import has_fallen
from encounter.story.parts import Roll
from encounter.wording.language import _, plural

Happen = Callable[[Command, tuple[Roll, ...]], Event]


@attrs.frozen
class Difference:
    """What became of one step in an amend. With no `after` it was left out. `reason` says why."""

    before: Event
    after: Event | None
    reason: str = ""


@attrs.frozen
class Amendment:
    """The steps whose outcome an amend changed, and the command that goes back to the old line."""

    step: int
    replayed: int
    differences: tuple[Difference, ...]
    way_back: str

    @property
    def text(self) -> str:
        lines = [
            plural(
                "Amended step {step}, and played {count} later step again.",
                "Amended step {step}, and played {count} later steps again.",
                self.replayed,
                step=self.step,
            )
        ]
        for change in self.differences:
            step = change.before.step
            lines.append(_("Step {step} was: {text}", step=step, text=change.before.text))
            if change.after:
                lines.append("  " + _("Now: {text}", text=change.after.text))
                lines += [f"  {change.reason}"] * bool(change.reason)
            else:
                lines.append("  " + f"{_('Left out.')} {change.reason}".strip())
        if not self.differences:
            lines.append(_("No outcome changed."))
        way_back = translated(parse(self.way_back))
        return "\n".join([*lines, _("To go back: {command}", command=way_back)])

    def to_dict(self) -> dict[str, Any]:
        differences = [
            {
                "before": d.before.to_dict(),
                "after": d.after and d.after.to_dict(),
                "reason": d.reason,
            }
            for d in self.differences
        ]
        plain = {"type": "amend", "step": self.step, "replayed": self.replayed, "text": self.text}
        return plain | {"differences": differences, "way_back": self.way_back}


class Retelling:
    """Plays `old_line` again from where the history now stands, which is just before it."""

    def __init__(self, history: History, rules: Rules, happen: Happen, old_line: list[int]) -> None:
        self._history, self._rules, self._happen = history, rules, happen
        self._old_line, self._first = old_line, history.state.step + 1
        self._old_state = history.state

    def differences(self, amend: Command) -> Iterator[Difference]:
        for before in self._history.records.events(self._old_line, self._first):
            try:
                is_amended = before.step == self._first
                told = self._amended(before, amend) if is_amended else self._again(before)
            except Refused as refusal:
                told = _left_out(before, refusal, amend)
            if told.reason or told.after is None or _outcome(told.after) != _outcome(before):
                yield told

    def _amended(self, before: Event, amend: Command) -> Difference:
        if amend.options.get("drop"):
            return Difference(before, None)
        command = amended(parse(before.command, stored=True), amend.options["change"]).with_dice(
            *amend.typed
        )
        return Difference(before, self._happen(command, before.rolls))

    def _again(self, before: Event) -> Difference:
        command = resolve_names(self._history.state, parse(before.command, stored=True), exact=True)
        if isinstance(command, Next):
            return self._next_turn(before, command)
        return Difference(before, self._happen(command, before.rolls))

    def _next_turn(self, before: Event, command: Command) -> Difference:
        """B9 skips the fallen, so felling or saving someone would shift every later turn."""
        then, now = self._old_state_after(before.step - 1), self._history.state
        if then.turn and then.turn != now.turn and not self._has_turns(now, then.turn):
            return Difference(before, None, _("{who} no longer has this turn.", who=then.turn))
        after, spared = self._happen(command, before.rolls), []
        while (name := self._history.state.turn) and name not in spared:
            if name not in then.combatants or self._has_turns(then, name):
                break
            spared.append(name)
            after = self._happen(command, before.rolls)
        reason = _("A turn is passed for: {names}.", names=", ".join(spared)) if spared else ""
        return Difference(before, after, reason)

    def _has_turns(self, state: State, name: str) -> bool:
        return name in state.combatants and not has_fallen(state.combatants[name], self._rules)

    def _old_state_after(self, step: int) -> State:
        events = self._old_line[self._old_state.step + 1 - self._first : step + 1 - self._first]
        self._old_state = travel(self._history.records, self._old_state, (), events)
        return self._old_state


def _left_out(before: Event, refusal: Refused, amend: Command) -> Difference:
    """A later step that is no longer legal stops the amend, unless told to skip it."""
    is_later = before.step != amend.options["step"]
    if is_later and amend.options.get("skip"):
        return Difference(before, None, refusal.message)
    refusal.step = before.step
    if is_later:
        refusal.hint = _("Nothing was amended. Add --skip to leave such steps out.")
        refusal.need = None  # no die typed on the amend could reach that step
    raise refusal


def _outcome(event: Event) -> tuple[Any, ...]:
    """What came of an event, apart from where it stands in the log and what came before it."""
    triggers = [(change.path, change.trigger) for change in event.changes if change.trigger]
    return event.type, event.success, event.actions, event.harm, event.remarks, triggers
