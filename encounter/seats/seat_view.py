"""The read-only half of `Seat`: the fight as one player sees it, and any die they must roll."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from encounter.errors import Need
from encounter.fight import Fight
from encounter.fight.waits import Waiting
from encounter.model.frozen import EMPTY, altered
from encounter.model.state import Combatant, State
from encounter.rules.secrets import PARTY
from encounter.seats.stand_in import stand_in
from encounter.views.players import Players, SeenEvent, SeenState, Watch
from encounter.views.players.wait_filter import seen_pause
from encounter.views.players.watch import Moment
from encounter.views.waits import Pause
from encounter.wording.spelling import same_side

ONLOOKERS = ""  # the side of a viewer who has no combatants


class SeatView:
    """The fight as a seat's side sees it. With no combatant on that side, it sees as `ONLOOKERS`.

    A seat of the side `public` always keeps its view. `watch_of` returns a side's shared `Watch`.
    A seat that `can_wait` is given its turn while a hidden one before it is still being played.
    """

    def __init__(
        self,
        fight: Fight,
        names: Sequence[str],
        side: str,
        watch_of: Callable[[str], Watch] | None = None,
        public: str = PARTY,
        *,
        can_wait: bool = False,
    ) -> None:
        self._can_wait = can_wait
        self._fight, self._names, self._side, self._public = fight, tuple(names), side, public
        self._watch_of = watch_of or cache(lambda side: Players(side).watch(fight))
        self._mutex = threading.RLock()
        self._record = -1
        self._seen: tuple[SeenState | None, str | None, State] = None, None, State()

    @property
    def side(self) -> str:
        """The side whose view the seat now gets, or `ONLOOKERS`."""
        is_there = any(same_side(it.side, self._side) for it in self._present(self._fight.state))
        return self._side if is_there or same_side(self._side, self._public) else ONLOOKERS

    @property
    def _watch(self) -> Watch:
        return self._watch_of(self.side)

    @property
    def state(self) -> SeenState:
        """The view that the seat's phone shows, which skips a hidden turn after the seat's own."""
        with self._mutex:
            self._now()
            return self._watch.on_screen

    def events(self) -> Iterator[SeenEvent]:
        return Players(self.side).events(self._fight)

    @property
    def names(self) -> tuple[str, ...]:
        """The seat's combatants who are in the fight, by the names that the players know."""
        return tuple(self._own())

    @property
    def turn(self) -> str | None:
        """The seat's combatant whose turn it is, if any."""
        return turn if (turn := self._turn_shown()) in self.names else None

    @property
    def is_early(self) -> bool:
        """Whether the seat has been given its turn before a hidden one is over. It is a secret."""
        return bool(self._now().held and self.turn)

    @property
    def pause(self) -> Pause:
        """Which command awaits whose real die, or was just cancelled, as far as the seat knows."""
        return seen_pause(self._fight, self._now(), self._true_names())

    @property
    def need(self) -> Need | None:
        """The real die that the seat must roll now, if any, described without secrets."""
        wait = self.pause.wait if self._to_roll() else None
        return wait and wait.need

    @property
    def is_waiting(self) -> bool:
        """Whether the seat's own command is waiting for anyone's real die."""
        return any(it.seat in self._true_names() for it in self._fight.waits)

    def _to_roll(self) -> Waiting | None:
        waits = reversed(self._fight.waits)
        return next((it for it in waits if it.need.who in self._true_names()), None)

    def _true_names(self) -> list[str]:
        return [one.name for one in self._own().values()]

    @property
    def expect(self) -> str:
        """A token that changes when the seat acts, is asked for a die, or the turn moves on.

        An undo doesn't restore the old token, or a delayed request could be played by mistake.
        Other players' commands leave the token as it is.
        """
        now, need = self._shown(), self.need
        acted = max((now.acted.get(name, 0) for name in self.names), default=0)
        place = [None, *self.names].index
        parts = [self._fight.header.fight, now.view.round, place(self.turn), acted]
        known_as = {*self._names, *(one.name for one in self._own().values())}
        if undone := self._fight.times_taken_back(known_as):
            parts.append(undone)
        die = ""
        if need and (waiting := self._to_roll()):
            asked = self._fight.times_asked(waiting.need.who)
            die = f"+{asked}.{place(need.who)}.{need.purpose}.{len(need.faces)}"
        return ".".join(map(str, parts)) + die

    @property
    def can_call_off(self) -> bool:
        waiting = self._to_roll()
        return bool(waiting and waiting.seat in self._true_names() and not waiting.command.typed)

    def _now(self) -> Moment:
        with self._mutex:
            while self._record != (record := self._fight.last_record):
                self._watch.catch_up()
                self._record = record
            return self._watch.moment

    def _shown(self) -> Moment:
        with self._mutex:
            now = self._now()
            return self._watch.ahead if self._can_wait else now

    def _own(self) -> dict[str, Combatant]:
        """The seat's true combatants, by the names that the players know them by."""
        known = self._now().knowledge
        own = (one for one in self._present(known.state) if known.is_own(one.name))
        return {known.names[one.name]: one for one in own}

    def _present(self, state: State) -> Iterator[Combatant]:
        names = (it if it in state.combatants else state.renamed.get(it, it) for it in self._names)
        return (state.combatants[name] for name in names if name in state.combatants)

    def _turn_shown(self) -> str | None:
        now = self._shown()
        return None if now.held else now.view.turn

    def stand_in(self) -> State:
        """The state that the seat's commands are tried on, made only of what its side knows."""
        turn, view = self._turn_shown(), self._watch.on_screen
        if view is not self._seen[0] or turn != self._seen[1]:
            own, names = self._own(), self._now().knowledge.names
            if turn and self.is_early:
                own[turn] = altered(own[turn], freely_used=EMPTY)
            self._seen = view, turn, stand_in(view, turn, own, names)
        return self._seen[2]
