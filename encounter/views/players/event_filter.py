"""What the players can see of an event. A part that isn't listed here is left out."""

from collections.abc import Iterator
from typing import Any

from encounter.commands import VERBS
from encounter.events import Event
from encounter.grammar.tokens import quote
from encounter.model.facts import Change
from encounter.model.frozen import made_of
from encounter.model.state import State
from encounter.story import narration, phrases
from encounter.story.parts import Action, Check, Harm, Remark
from encounter.views.differences import differences
from encounter.views.players.state_filter import Sight
from encounter.wording.language import N_, _, term

_AS_IT_WAS = ("fight", "id", "parent", "step", "time", "round", "type", "declared")
_SENTENCES = {
    "harmed": N_("{who} takes harm."),
    "harmed-at": N_("{who} takes harm ({detail})."),
    "unharmed": N_("{who} takes no harm."),
}


class Witnessed(Event):
    """An event as the players saw it. Its `changes` lead from one of their views to the next."""

    contested: set[str]  # the verbs that were rolled for, whether or not the totals are shown

    @property
    def text(self) -> str:
        return " ".join(self.sentences())

    def to_dict(self) -> dict[str, Any]:
        plain = super().to_dict()
        del plain["contested"]
        return plain

    def sentences(self) -> Iterator[str]:
        for action in self.actions:
            if action.total is None and action.verb in self.contested:
                yield _without_totals(action)
        for remark in self.remarks:
            if remark.kind in _SENTENCES:
                yield _(_SENTENCES[remark.kind], who=remark.who, detail=term(remark.detail or ""))
        # With no command to fall back on, an event with nothing more to tell says nothing.
        yield from filter(None, narration.sentences(made_of(Event, vars(self) | {"command": ""})))
        for remark in self.remarks:
            if remark.kind == "health":
                yield _("{who} is now {detail}.", who=remark.who, detail=_(remark.detail or ""))


def _without_totals(action: Action) -> str:
    lands, fails = phrases.CONTESTS.get(action.verb, phrases.UNKNOWN_CONTEST)
    other, weapon = action.target or _("someone"), narration.weapon_name(action.weapon or "weapon")
    return _(lands if action.success else fails, who=action.actor, other=other, what=weapon) + "."


def witnessed(event: Event, before: Sight, after: Sight, shown: State) -> Witnessed | None:
    """The event, if there is anything to tell. `shown` is the view that the players last had."""
    witness = _Witness(before, after)
    actor, target = witness.name(event.actor), witness.name(event.target)
    if event.declared and not witness.knows(actor):
        return None
    in_sight = (actor, target) == (event.actor, event.target)
    changes = _with_triggers(differences(shown, after.view), event.changes)
    actions = tuple(witness.actions(event))
    rolled_for = {action.verb for action in event.actions if action.total is not None}
    fields = {key: getattr(event, key) for key in _AS_IT_WAS} | {
        "command": _bare_command(actor, event.type, target),
        "actor": actor,
        "target": target,
        "success": event.success if in_sight else None,
        "metres": event.metres if witness.knows(actor) else None,
        "forced": False,
        "rolls": tuple(roll for roll in event.rolls if in_sight and witness.knows(roll.who)),
        "checks": tuple(witness.checks(event)),
        "harm": tuple(witness.harm(event)),
        "actions": actions,
        "contested": rolled_for.intersection(action.verb for action in actions),
        "remarks": (*witness.remarks(event), *_health_remarks(changes)),
        "changes": changes,
    }
    seen = made_of(Witnessed, fields)
    return seen if any(seen.sentences()) else None


def _bare_command(actor: str | None, verb: str, target: str | None) -> str:
    deed = f"{verb} {quote(target)}" if target else verb
    return f"{quote(actor, always=actor.lower() in VERBS)}: {deed}" if actor else deed


class _Witness:
    """Someone who was in sight at either end of an event may be named in it."""

    def __init__(self, before: Sight, after: Sight) -> None:
        self._before, self._after = before, after

    def name(self, name: str | None) -> str | None:
        return name if name in self._after.seen or name in self._before.seen else None

    def knows(self, name: str | None) -> bool:
        one = self._after.seen.get(name or "") or self._before.seen.get(name or "")
        return one is not None and self._after.knows(one)

    def checks(self, event: Event) -> Iterator[Check]:
        words = self._after.words
        for check in event.checks:
            if self.knows(check.who) and self.name(check.against) == check.against:
                modifiers = [m._replace(detail=words(m.detail) or "") for m in check.modifiers]
                yield check._replace(modifiers=tuple(modifiers))

    def harm(self, event: Event) -> Iterator[Harm]:
        for harm in event.harm:
            if self.knows(harm.target):
                source, weapon = self.name(harm.source), self._after.words(harm.weapon)
                yield harm._replace(source=source, weapon=weapon)

    def actions(self, event: Event) -> Iterator[Action]:
        """Another side's total, roll after roll, would give its base away."""
        for action in event.actions:
            if not self.name(action.actor):
                continue
            own, target = self.knows(action.actor), self.name(action.target)
            if own and (action.target is None or self.knows(target)):
                yield action
            elif target == action.target or action.total is not None:
                weapon = self._after.words(action.weapon)
                how = (action.defence if target else None, action.metres if own else None)
                yield Action(action.verb, action.actor, target, action.success, weapon, *how)

    def remarks(self, event: Event) -> Iterator[Remark]:
        for harm in event.harm:
            if self.name(harm.target) and not self.knows(harm.target):
                kind = ("harmed-at" if harm.location else "harmed") if harm.amount else "unharmed"
                yield Remark(kind, harm.target, self.name(harm.source), detail=harm.location)
        words = self._after.words
        for remark in event.remarks:
            kind, who, other, what, detail, _number = remark
            if (self.name(who), self.name(other)) != (who, other):
                continue
            if (phrase := phrases.PHRASES.get(kind)) is None:
                continue
            allowed = phrase.seen_by == "all" or (phrase.seen_by == "own side" and self.knows(who))
            if allowed and (words(what), words(detail)) == (what, detail):
                yield remark
            elif phrase.vague:
                yield Remark(phrase.vague.kind, who)


def _health_remarks(changes: tuple[Change, ...]) -> Iterator[Remark]:
    """Going down is told by the triggers that come with it."""
    for path, old, new, _trigger in changes:
        if path[0] == "combatants" and path[2:] == ("health",) and old and new and new != "down":
            yield Remark("health", path[1], detail=str(new))


def _with_triggers(changes: list[Change], whole: tuple[Change, ...]) -> tuple[Change, ...]:
    """Each with the trigger that last moved it, and those in the order that they fired."""
    fired = {change.path: change for change in whole if change.trigger}
    if not fired:
        return tuple(changes)
    plain = {change.path: change for change in changes}
    moved = [
        plain.pop(path)._replace(trigger=change.trigger)
        for path, change in fired.items()
        if path in plain and plain[path].new == change.new
    ]
    return (*plain.values(), *moved)
