"""The report of an amend: what changed in the command, the later steps, and the final state."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from encounter.commands import Command, Undo
from encounter.errors import Refused
from encounter.events import Event
from encounter.grammar.translation import translated, translated_parts
from encounter.story.check_words import thrown, working
from encounter.story.parts import Roll
from encounter.wording.language import _, plural, term
from encounter.wording.spelling import shown

_WIDEST = 200


@attrs.frozen
class AmendedStep:
    """What an amend did to one step. If `after` is None it was left out, for `reason`.

    `new_rolls` are the dice that the step didn't have before.
    """

    before: Event
    after: Event | None
    reason: str = ""
    new_rolls: tuple[Roll, ...] = ()

    @property
    def notes(self) -> list[str]:
        """Notes on this step: why it was left out, checks that its text omits, and new dice."""
        notes = [self.reason] if self.reason else []
        if self.after and self.after.text == self.before.text:
            told = _("{new} (was {old})")
            earlier = [*self.before.checks]
            for new in self.after.checks:
                if not (old := next((it for it in earlier if it.who == new.who), None)):
                    continue
                earlier.remove(old)
                if (was := working(old)) != (now := working(new)):
                    notes.append(f"{new.who}: {told.format(new=now, old=was)}.")
        for roll in self.new_rolls:
            told = _("A new real die: {roll}.") if roll.typed else _("Rolled anew: {roll}.")
            notes.append(told.format(roll=f"{roll.who or _('GM')}, {thrown(roll)}"))
        return notes

    def lines(self) -> Iterator[str]:
        yield _("Step {step} was: {text}", step=self.before.step, text=self.before.text)
        if self.after is None:
            yield "  " + f"{_('Left out.')} {self.reason}".strip()
            return
        yield "  " + _("Now: {text}", text=self.after.text)
        yield from (f"  {note}" for note in self.notes)

    def to_dict(self) -> dict[str, Any]:
        after = self.after and self.after.to_dict()
        return {"before": self.before.to_dict(), "after": after, "reason": self.reason}


class Consequence(NamedTuple):
    """One difference that an amend made to a combatant's final state, such as their `hp`."""

    who: str
    fact: str
    old: int | str
    new: int | str

    @property
    def text(self) -> str:
        if isinstance(self.new, str):
            return _("{new} (was {old})", new=term(self.new), old=term(str(self.old)))
        return _("{new} (was {old})", new=f"{self.new} {term(self.fact)}", old=self.old)


@attrs.frozen
class Amendment:
    """An amend's report: the edit to the command (`changed`) and the steps that now differ.

    `renamed` maps combatants' old names to new. `undone` counts the steps that had been undone
    before the amend; they stay on the old branch, numbered `source`.
    """

    step: int
    replayed: int
    source: int
    changed: str
    differences: tuple[AmendedStep, ...]
    renamed: dict[str, str]
    consequences: tuple[Consequence, ...]
    undone: int

    @property
    def way_back(self) -> str:
        return str(Undo())

    @property
    def text(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield plural(
            "Amended step {step}, and played {count} later step again.",
            "Amended step {step}, and played {count} later steps again.",
            self.replayed,
            step=self.step,
        )
        yield self.changed
        if self.renamed:
            pairs = (_("{old} is {new}", old=old, new=new) for old, new in self.renamed.items())
            yield _("In the later steps, {names}.", names=", ".join(pairs))
        for difference in self.differences:
            yield from difference.lines()
        yield from self.closing_lines()
        yield _("To go back: {command}", command=translated(Undo()))

    def closing_lines(self) -> Iterator[str]:
        """The report's last lines: how each combatant ends up, and where undone steps went."""
        fates: dict[str, list[str]] = {}
        for consequence in self.consequences:
            fates.setdefault(consequence.who, []).append(consequence.text)
        for who, facts in fates.items():
            yield _("{who} now: {facts}.", who=who, facts=", ".join(facts))
        if not (self.differences or fates):
            yield _("Every step comes out as it did.")
        if self.undone:
            yield plural(
                "{count} undone step stays on branch {branch}, where redo no longer reaches it.",
                "{count} undone steps stay on branch {branch}, where redo no longer reaches them.",
                self.undone,
                branch=self.source,
            )

    def to_dict(self) -> dict[str, Any]:
        return {"type": "amend", **attrs.asdict(self, recurse=False)} | {
            "differences": [difference.to_dict() for difference in self.differences],
            "consequences": [consequence._asdict() for consequence in self.consequences],
            "way_back": self.way_back,
            "text": self.text,
        }


class IllegalSteps(Refused):
    """An amend would make later `steps` illegal. `skipping` is the same amend with `--skip`."""

    steps: tuple[AmendedStep, ...]
    skipping: Command

    @classmethod
    def of(cls, steps: list[AmendedStep], amend: Command) -> "IllegalSteps":
        skipping = amend.of(None, {**amend.options, "skip": True}, amend.typed)
        lines = []
        for step in steps:
            text = shown(step.before.text, _WIDEST)
            lines.append(_("Step {step}: {text}", step=step.before.step, text=text))
            lines.append("  " + _("No longer legal: {reason}", reason=step.reason))
        hint = plural(
            "Nothing was amended. To leave out {count} step: {command}",
            "Nothing was amended. To leave out {count} steps: {command}",
            len(steps),
            command=translated(skipping),
        )
        refusal = cls("illegal-steps", "\n".join(lines), hint)
        refusal.steps, refusal.skipping, refusal.step = tuple(steps), skipping, steps[0].before.step
        return refusal

    def __str__(self) -> str:
        text = f"{self.message}\n{self.hint}"
        return _("Line {line}: {problem}", line=self.line, problem=text) if self.line else text


def what_changed(old: Command, new: Command | None) -> str:
    was = shown(translated(old), _WIDEST)
    if new is None:
        return _("Dropped: {command}", command=was)
    if new.verb == old.verb == "map":  # the amend itself keeps a map's places
        old, new = (it.of(None, {**it.options, "places": "{}"}) for it in (old, new))
    if new.verb != old.verb:
        changes = [_("“{old}” is now “{new}”", old=was, new=shown(translated(new), _WIDEST))]
    else:
        changes = [*_changed_parts(old, new)]
    if not changes:
        return _("The command is as it was.")
    return _("Changed: {changes}.", changes="; ".join(changes))


def _changed_parts(old: Command, new: Command) -> Iterator[str]:
    before, after = translated_parts(old), translated_parts(new)
    for key, value in after.items():
        if key not in before:
            yield _("{what} is added", what=_part(key, value))
        elif value != before[key]:
            was, now = (shown(it or term("yes"), _WIDEST) for it in (before[key], value))
            yield _("{what} from {old} to {new}", what=key, old=was, new=now)
    for key, value in translated_parts(old.of(old.actor, old.options)).items():
        if key not in after:
            yield _("{what} is taken away", what=_part(key, value))


def _part(key: str, value: str) -> str:
    return shown(f"{key}={value}" if value else key, _WIDEST)
