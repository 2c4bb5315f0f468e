"""An event as the players saw it, and the sentences that only they need."""

from collections.abc import Iterator
from typing import Any, Self

import attrs

from encounter.events import Event
from encounter.model.facts import Change
from encounter.model.frozen import altered
from encounter.story import narration
from encounter.story.cast import with_genders
from encounter.story.exchanges import Exchange
from encounter.story.parts import Remark
from encounter.story.phrases import BLOW, WOUNDS, phrase
from encounter.views.differences import differences
from encounter.views.players.seen import SeenState
from encounter.wording.language import N_, _, location_name, said_of

HARMED = phrase("harmed", N_("{who} takes harm."), "all", follows=[BLOW])
HARMED_AT = phrase(
    "harmed-at",
    N_("{who} takes harm ({detail})."),
    "all",
    worded=lambda it: ("", location_name(it.detail or "")),
    follows=[BLOW],
)
UNHARMED = phrase("unharmed", N_("{who} takes no harm."), "all", follows=[BLOW])
KNOWN_AS = phrase("known-as", N_("{other} is now known as {who}."), "all")
ALTERED = phrase("altered", N_("Something about {who} changes."), "all")
UPDATED = phrase("updated", N_("{who} is brought up to date."), "all")
ARMED = phrase("armed", N_("{who} has a weapon: {what}."), "all")
UNVEILED = phrase("map-appears", N_("The map is laid out."), "all")
STIRS = phrase("stirs", N_("Something changes."), "all")
HEALTH_NOW = phrase(
    "health",
    N_("{who} is now {detail}."),
    "all",
    closes=True,
    worded=lambda it: ("", said_of(_(it.detail or ""), it.who or "")),
    follows=[WOUNDS],
)

_OF_TIME = ("started", "round")
_JOINED = ("rolls", "checks", "harm", "actions", "remarks", "changes")


@attrs.frozen(slots=False, repr=False)
class SeenEvent(Event):
    """An event as the players saw it. `id`, `step` and `changes` refer to their view alone."""

    contested: frozenset[str] = frozenset()  # verbs that needed a roll, even if totals are hidden
    passes_turn: bool = False

    @property
    def exchanges(self) -> list[Exchange]:
        return narration.exchanges(self, self.contested)

    def to_dict(self) -> dict[str, Any]:
        plain = super().to_dict()
        del plain["contested"], plain["passes_turn"]
        return plain

    def then(self, later: "SeenEvent") -> Self:
        """Merge with a `later` event. If both begin a round, only the later round is narrated."""
        has_round = any(remark.kind == "round" for remark in later.remarks)
        earlier = self._without("round") if has_round else self
        parts = {name: getattr(earlier, name) + getattr(later, name) for name in _JOINED}
        return attrs.evolve(self, time=max(self.time, later.time), **parts)

    def timeless(self) -> Self:
        return self._without(*_OF_TIME)

    def only_time(self) -> Self:
        remarks = tuple(remark for remark in self.remarks if remark.kind in _OF_TIME)
        return attrs.evolve(self, rolls=(), checks=(), harm=(), remarks=remarks, changes=())

    def _without(self, *kinds: str) -> Self:
        return attrs.evolve(self, remarks=tuple(it for it in self.remarks if it.kind not in kinds))

    def between(self, before: SeenState, after: SeenState) -> Self | None:
        """Add the changes from `before` to `after`, and a step number. None if nothing was seen."""
        changes = _with_triggers(differences(before, after), self.changes)
        step = before.step + 1
        event = altered(
            self,
            id=step,
            parent=before.step,
            step=step,
            round=before.round if self.type in ("resolve", "end") else after.round,
            remarks=(*self.remarks, *_health(changes)),
            changes=changes,
        )
        if not (event.remarks or event.text):
            if not changes and before.order == after.order:
                return None
            event = attrs.evolve(event, remarks=tuple(dict.fromkeys(event._noticed())))
        return with_genders(event, before.combatants, after.combatants)

    def _noticed(self) -> Iterator[Remark]:
        """Narrate the visible changes of an event that would otherwise have no text."""
        if self.type == "map":  # M9: the GM has hidden or shown it
            is_shown = any(it.new for it in self.changes)
            yield Remark(UNVEILED.kind if is_shown else "unmapped")
            return
        for path, old, new, _trigger in self.changes:
            match path:
                case ("combatants", who, "weapons", what, _fact) if self.type == "give" and not old:
                    yield Remark(ARMED.kind, who, what=what)
                case ("contacts", one, other) if new:
                    who, whom = (other, one) if other == self.actor else (one, other)
                    yield Remark("engages", who, whom)
                case ("combatants", who, "aim") if new:
                    yield Remark("aims", who, str(new))
                case ("combatants", who, field, *_rest) if field != "aim_range":
                    yield Remark((UPDATED if self.type == "carry" else ALTERED).kind, who)
                case ("contacts" | "ground", *_rest):
                    yield Remark(STIRS.kind)
        if not any(change.path[0] in ("contacts", "combatants") for change in self.changes):
            yield Remark(STIRS.kind)


class SeenDeclaration(SeenEvent):
    declared = True


def _health(changes: tuple[Change, ...]) -> Iterator[Remark]:
    """A `Remark` for each change in a foe's visible health. `down` is narrated elsewhere."""
    for path, old, new, _trigger in changes:
        if path[0] == "combatants" and path[2:] == ("health",) and old and new and new != "down":
            yield Remark(HEALTH_NOW.kind, path[1], detail=str(new))


def _with_triggers(changes: list[Change], moves: tuple[Change, ...]) -> tuple[Change, ...]:
    """Copy each trigger in `moves` to the matching change, and put those changes last."""
    plain = {change.path: change for change in changes}
    moved = [
        plain.pop(path)._replace(trigger=move.trigger)
        for path, move in {move.path: move for move in moves}.items()
        if path in plain and plain[path].new == move.new
    ]
    return (*plain.values(), *moved)
