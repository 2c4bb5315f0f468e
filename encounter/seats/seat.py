"""`Seat`: the one place that decides what a player may do and be told.

A command is first tried on a stand-in for the fight, which holds only what the players know. If the
true fight then refuses it, the reason is a secret, and isn't told.
"""

import time
from functools import partial
from typing import Self

from encounter.commands import Command, Delay, Next, parse
from encounter.errors import Refused
from encounter.fight import Fight
from encounter.grammar.kinds import Deed
from encounter.model.state import State
from encounter.offers.listing import STRAINING, Offer, offers
from encounter.rules.engine.names import Cast, resolve_names
from encounter.rules.rulings.rounds import DELAYS
from encounter.rules.schedulers import scheduler_now
from encounter.seats.choices import Choice, choice_of
from encounter.seats.permission import not_allowed, own_dice, require_players
from encounter.seats.refusals import (
    TooEarlyError,
    asking,
    for_a_player,
    not_your_turn,
    reason_withheld,
    require_fresh,
    require_same_die,
)
from encounter.seats.seat_view import SeatView
from encounter.seats.true_names import in_true_names
from encounter.story.parts import Remark
from encounter.story.phrases import phrase
from encounter.views.manual import rows_in
from encounter.views.players import SeenEvent, SeenState
from encounter.views.players.state_filter import bare_command
from encounter.views.players.wait_filter import is_noticed
from encounter.views.real_dice import read_answer
from encounter.wording.language import N_, _
from encounter.wording.spelling import same_side

ENDS_TURN = phrase("ends-turn", N_("{who} ends the turn."), "all")


class Seat(SeatView):
    """One player's control of their combatants. It stops controlling any who changes sides."""

    @classmethod
    def of(cls, fight: Fight, *names: str) -> Self:
        state = fight.state
        own = [state.combatants[Cast(state.combatants, state).one(name)] for name in names]
        if not all(same_side(one.side, own[0].side) for one in own):
            raise not_allowed(_("A seat's combatants must be on one side."))
        return cls(fight, [one.name for one in own], own[0].side)

    def choices(self, target: str | None = None) -> list[Choice]:
        """The seat's legal commands: at everyone in sight, or only at one `target`."""
        with self._mutex:
            listed = (it for name in self.names for it in self.offers(name, target))
            return [it.answer for it in listed if it.answer] + [Choice(Next())] * bool(self.turn)

    def offers(self, name: str, target: str | None = None) -> list[Offer[Choice]]:
        """Every command of one of the seat's combatants, with the refusals of the illegal ones."""
        with self._mutex:
            seen, rules = self.stand_in(), self._fight.rules
            targets = [Cast(seen.combatants, seen).one(target)] if target else seen.order
            judge, others = partial(choice_of, seen, rules), [it for it in targets if it != name]
            return [*offers(seen, rules, name, judge, rows_in(Deed), others, remedies=STRAINING)]

    def preview(self, command: str | Command) -> Choice:
        """Check a command by what the players know, without writing or rolling anything."""
        command = parse(command) if isinstance(command, str) else command
        require_players(command)
        with self._mutex:
            seen = self.stand_in()
            actor = self._actor(command, seen)
            try:
                if isinstance(command, Next) and not self.turn:
                    scheduler_now(seen, self._fight.rules).require_turns()
                    raise not_your_turn(actor)
                whose = actor if command.has_actor else None
                command = resolve_names(seen, command.of(whose, command.options, command.typed))
                dice = own_dice(command, actor, {it: seen.combatants[it] for it in self.names})
                command = command.of(whose, command.options, dice)
                is_next = isinstance(command, Next)
                return Choice(command) if is_next else choice_of(seen, self._fight.rules, command)
            except Refused as refusal:
                raise for_a_player(refusal, actor) from None

    def do(self, command: str | Command, *, expect: str | None = None) -> SeenEvent:
        """Play a command. Return the event as the players see it, or refuse with no secrets."""
        with self._mutex:
            while True:
                self._fight.refresh()
                require_fresh(expect, self.expect)
                legal = self.preview(command).command
                true = in_true_names(legal, self.stand_in(), self._now().knowledge)
                self._require_no_roll_spoilt(true)
                if (turn := self.turn) and self.is_early:
                    raise TooEarlyError(turn, true, self.expect)
                if event := self._write(true, next(iter(self._own().values())).name, legal):
                    return event

    def roll(self, faces: str | int, *, expect: str | None = None) -> SeenEvent | None:
        """Submit the awaited roll. Return the event, or None if it is secret or needs more dice."""
        with self._mutex:
            self._fight.refresh()
            require_same_die(expect, self.expect)
            if not (waiting := self._to_roll()):
                raise Refused("stale", _("No die is wanted from you now."))
            command = waiting.command.with_dice(read_answer(waiting.need, str(faces)))
            try:
                done = self._fight.do_for(waiting.seat, command, expect=waiting.record)
            except Refused as refusal:
                if refusal.need:
                    return None
                raise reason_withheld(refusal, self.names[0], self._fight.state) from None
            return self._sighting(getattr(done, "id", 0))

    def call_off(self) -> None:
        """Withdraw the seat's waiting command, unless a die has been rolled for it."""
        if not self.can_call_off:
            raise not_allowed(_("You have no action that can still be called off."))
        self._fight.call_off(self._to_roll(), "player")

    def _write(self, command: Command, seat: str, legal: Command) -> SeenEvent | None:
        """Write a command to the fight. Return None if someone else wrote first."""
        actor, before = legal.actor or self.turn or "", self._watch.view
        try:
            done = self._fight.do_for(seat, command, expect=self._record)
        except Refused as refusal:
            if refusal.code == "stale":
                return None
            if refusal.need:
                raise asking(self.need, self.pause.wait) from None
            raise reason_withheld(refusal, actor, self._fight.state) from None
        seen = self._sighting(getattr(done, "id", 0))
        return seen if seen and not seen.passes_turn else self._receipt(legal, actor, before)

    def _receipt(self, command: Command, actor: str, before: SeenState) -> SeenEvent:
        """An event that confirms a command, leaving out whose turn is next, which may be secret."""
        kind = DELAYS.kind if isinstance(command, Delay) else ENDS_TURN.kind
        return SeenEvent(
            fight=self._fight.header.fight,
            id=before.step + 1,
            parent=before.step,
            step=before.step + 1,
            time=int(time.time()),
            round=before.round,
            type=command.verb,
            command=bare_command(command.actor, command.verb, command.target),
            actor=command.actor,
            target=command.target,
            seat=self.names[0] if self.names else None,
            remarks=(Remark(kind, actor, command.target),) * isinstance(command, Next | Delay),
        )

    def _sighting(self, record: int) -> SeenEvent | None:
        watch = self._watch
        seen = [event for event, _view in watch.news() if watch.moment.head == record]
        return seen[-1] if seen else None

    def _require_no_roll_spoilt(self, command: Command) -> None:
        """Refuse a command that would interrupt a roll which these players know is awaited."""
        known, mine = self._now().knowledge, self._to_roll()
        for waiting in self._fight.waits:
            is_mine = mine and mine.command == waiting.command and self.is_waiting
            if is_mine and (self.can_call_off or waiting.goes_on_in(command)):
                continue
            if is_noticed(waiting, known):
                raise asking(self.need, self.pause.wait, first=True)

    def _actor(self, command: Command, seen: State) -> str:
        names = self.names
        if not names:
            raise not_allowed(_("No one of yours is in this fight."))
        if command.actor:
            if (actor := Cast(seen.combatants, seen).one(command.actor)) not in names:
                raise not_allowed(_("{who} isn't yours to play.", who=actor))
            return actor
        if names[1:] and command.has_actor and not self.turn:
            hint = _("Choose from: {words}.", words=", ".join(names))
            raise Refused("no-actor", _("Say who acts."), hint)
        return self.turn or names[0]
