"""The players following a fight: which events they see, and how they keep up with undos."""

from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import islice
from typing import NamedTuple

import attrs

from encounter.events import Event
from encounter.fight import Fight
from encounter.model.frozen import EMPTY, FrozenMap, altered
from encounter.model.state import Combatant
from encounter.rulebook import Rules
from encounter.rules.engine.scene import has_fallen
from encounter.rules.schedulers.order import owed
from encounter.story.parts import Remark
from encounter.views.differences import differences
from encounter.views.players.event_filter import seen_of
from encounter.views.players.knowledge import Knowledge
from encounter.views.players.seen import SeenState, Stranger
from encounter.views.players.seen_event import SeenEvent
from encounter.views.players.state_filter import view_after

RECENT = 30
_SPACING, _MOST_SAVED = 32, 48
_CLOCK = (
    *("round", "turn", "ended", "outcome", "winner", "move_left", "action_left"),
    *("blows_left", "extra_left", "extra_blows", "escape_used"),
)
_REFRESHED = {"activity": "ready", "staggered": False, "evading": False, "stance_used": False}


class Sighting(NamedTuple):
    event: SeenEvent
    view: SeenState


class Moment(NamedTuple):
    """Everything that the players' filter remembers after the event whose id is `head`.

    During a hidden combatant's turn, the turn-change event waits in `held`. The players' `view`
    then keeps the previous round and turn, while `in_sight` keeps up with the fight.
    """

    knowledge: Knowledge
    head: int = 0
    in_sight: SeenState = SeenState()
    view: SeenState = SeenState()
    held: SeenEvent | None = None
    recent: tuple[Sighting, ...] = ()
    acted: Mapping[str, int] = EMPTY  # name -> the step in which they were last seen to act
    last_seen: Knowledge | None = None  # `knowledge` as of the last event that the players saw
    paused: Sighting | None = None  # `held` and `in_sight` as they were when the wait began

    def after(self, event: Event, rules: Rules) -> "tuple[Moment, list[Sighting]]":
        known = self.knowledge.after(event, rules)
        in_sight = view_after(event, self.knowledge, known, self.in_sight, rules)
        seen, held = seen_of(event, self.knowledge, known, rules), self.held
        is_offstage = known.state.turn is not None and in_sight.turn is None
        due: list[tuple[SeenEvent, SeenState]] = []
        if seen.passes_turn:
            held = held.then(seen) if held else seen
            if not is_offstage:
                due, held = [(held, in_sight)], None
        elif held is None:
            due = [(seen, in_sight)]
        elif in_sight.turn:  # a hidden combatant appears in their own turn
            due = [(held, self.in_sight)] * bool(held.text) + [(seen, in_sight)]
            held = None
        elif not is_offstage:
            due, held = [(seen.then(held.timeless()), in_sight)], None
        elif seen.text or differences(self.in_sight, in_sight):
            earlier = held.timeless()
            due = [(earlier, _stopped(self.in_sight, self.view))] * bool(earlier.text)
            due += [(seen if due else seen.then(earlier), _stopped(in_sight, self.view))]
            held = held.only_time()
        view, sightings = self.view, []
        for part, state in due:
            if told := part.between(view, state):
                view = altered(state, step=told.step)
                sightings.append(Sighting(told, view))
        recent = (*self.recent, *sightings)[-RECENT:]
        acted = reduce(_with_actor, sightings, self.acted)
        last_seen = known if sightings else self.last_seen
        is_waiting_on = held and self.held and not due
        paused = self.paused if is_waiting_on else Sighting(held, in_sight) if held else None
        moment = Moment(known, event.id, in_sight, view, held, recent, acted, last_seen, paused)
        return moment, sightings

    def skipping_to(self, round_: int, name: str, rules: Rules) -> "Moment":
        """The moment as it would look if the hidden turn were over, and `name`'s had begun."""
        if not self.paused:
            return self
        view = _at_turn(altered(self.paused.view, step=self.view.step + 1), round_, name, rules)
        rounds = [Remark("round", number=round_)] * (round_ > self.paused.view.round)
        event = self.paused.event.then(SeenEvent(remarks=(*rounds, Remark("turn", name))))
        sighting = Sighting(event.between(self.view, view) or event, view)
        recent, acted = (*self.recent, sighting), _with_actor(self.acted, sighting)
        return self._replace(view=view, held=None, recent=recent, acted=acted)


def _with_actor(acted: Mapping[str, int], sighting: Sighting) -> Mapping[str, int]:
    told, view = sighting
    if told.type == "start":  # a restart reuses round numbers
        return dict.fromkeys(view.combatants, told.step)
    if told.actor and isinstance(view.combatants.get(told.actor), Combatant):
        return {**acted, told.actor: told.step}
    return acted


def _stopped(view: SeenState, clock: SeenState) -> SeenState:
    """`view`, with the round and the turn taken from `clock`."""
    facts = {name: getattr(clock, name) for name in _CLOCK}
    if clock.turn not in view.combatants:
        facts["turn"] = None
    return attrs.evolve(view, **facts)


def _at_turn(view: SeenState, round_: int, name: str, rules: Rules) -> SeenState:
    """`view` as at the start of `name`'s turn in `round_`, before any effects have ticked."""
    one = view.combatants[name]
    can_act = one.wits == "clear" and not (isinstance(one, Combatant) and one.winded)
    fresh = SeenState(round=round_, turn=name, move_left=can_act, action_left=can_act)
    if isinstance(one, Combatant):
        extra = can_act and rules.stamina.extra_actions
        fresh = altered(fresh, extra_left=extra, blows_left=0, extra_blows=0, escape_used=False)
    one = altered(one, **{key: it for key, it in _REFRESHED.items() if hasattr(one, key)})
    view = altered(view, combatants=FrozenMap({**view.combatants, name: one}))
    return _stopped(view, fresh)


class Watch:
    """Keeps the players' view of a fight up to date, reading only the new events."""

    def __init__(self, fight: Fight, side: str) -> None:
        self._fight = fight
        self._now = Moment(Knowledge(side=side))
        self._saved = [self._now]
        self._ahead: tuple[Moment, Moment] = self._now, self._now

    @property
    def moment(self) -> Moment:
        """The filter's current state. It holds secrets, such as true names: don't show it."""
        return self._now

    @property
    def view(self) -> SeenState:
        return self._now.view

    @property
    def recent(self) -> tuple[Sighting, ...]:
        """The last events for the pages, which end with the one that led to `on_screen`."""
        return self.ahead.recent

    @property
    def on_screen(self) -> SeenState:
        """The players' view as the pages draw it."""
        return self.ahead.view

    @property
    def ahead(self) -> Moment:
        """`moment`, moved on past a hidden turn if staying in it would give someone away.

        That is a hidden turn which opens the fight, follows a player's or follows a departure.
        """
        if self._ahead[0] is not (now := self._now):
            coming = self._is_skipping and next(self._to_come(), None)
            self._ahead = now, now.skipping_to(*coming, self._fight.rules) if coming else now
        return self._ahead[1]

    @property
    def next_to_act(self) -> str | None:
        """The combatant in sight whose turn follows the one that is `on_screen`."""
        coming = islice(self._to_come(), self._is_skipping, None)
        return next((name for _round, name in coming), None)

    @property
    def _is_skipping(self) -> bool:
        last = self._now.in_sight.combatants.get(self.view.turn or "")
        return bool(self._now.held) and not isinstance(last, Stranger)

    def _to_come(self) -> Iterator[tuple[int, str]]:
        """The next turns of those in sight, each with its round."""
        known = self._now.knowledge if self._is_skipping else self._now.last_seen
        if not (known and (self.view.turn or self._is_skipping)):
            return
        state, rules = known.state, self._fight.rules
        this_round = (name for name in owed(state) if not state.combatants[name].surprised)
        for round_, names in enumerate((this_round, state.order, state.order), state.round):
            for name in names:
                if name in known.names and not has_fallen(state.combatants[name], rules):
                    yield round_, known.names[name]

    def catch_up(self) -> None:
        for _sighting in self.news():
            pass

    def news(self) -> Iterator[Sighting]:
        """Rewind `view` past any undone steps, and yield each event that the players saw since.

        After an undo, some events may be yielded a second time.
        """
        fight = self._fight
        while True:  # retry if another thread writes to the fight meanwhile
            record = fight.last_record
            while not self._stands(self._now):
                self._now = self._saved.pop() if len(self._saved) > 1 else self._saved[0]
            events = fight.events(self._now.knowledge.state.step + 1)
            if record == fight.last_record:
                return self._follow(events)

    def _stands(self, moment: Moment) -> bool:
        step = moment.knowledge.state.step
        return not step or any(
            event.id == moment.head for event in islice(self._fight.events(step), 1)
        )

    def _follow(self, events: Iterator[Event]) -> Iterator[Sighting]:
        saved, rules = self._saved, self._fight.rules
        for event in events:
            if event.step > saved[-1].knowledge.state.step + _SPACING:
                saved.append(self._now)
                if len(saved) > _MOST_SAVED:  # thin out the older saved moments
                    del saved[1 : _MOST_SAVED // 2 : 2]
            self._now, sightings = self._now.after(event, rules)
            yield from sightings
