"""What a player's phone shows, as named regions of HTML. All of it comes through their `Seat`."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from encounter.commands import Act, Attack, Kick, Use, Wait
from encounter.model.state import Combatant
from encounter.offers.listing import Offer, likeliest_target
from encounter.rules.engine.distances import apart, is_beyond, longest_reach, told_as
from encounter.seats import Choice, Seat
from encounter.views import status
from encounter.views.layout import first_few
from encounter.views.players import AnyCombatant, SeenState
from encounter.views.waits import Pause
from encounter.web.phone.sheet import power_lines, sheet
from encounter.web.phone.side import TEMPLATE, SideScreen
from encounter.web.regions import Regions
from encounter.web.table.map_handling import Json, areas_of, gaits
from encounter.web.table.players_screen import gms_move
from encounter.web.templating import fragment
from encounter.wording.language import _, thing

# Refusals of actions that a player expects to find. These stay on the page, with the reason.
_EXPLAINED = ("too-far", "not-loaded", "no-ammo", "no-charges", "cannot-pay", "no-stamina")


class Look(NamedTuple):
    """The actor and the target that the player has picked. A blank one means the likeliest.

    `picked_at` is the seat's `expect` token at the pick. The pick lapses when that token changes.
    """

    actor: str = ""
    target: str = ""
    picked_at: str = ""


class Call(NamedTuple):
    """The player's status, such as "Your turn". `mood` is "act", "ready" (declared) or "wait"."""

    mood: str
    title: str
    detail: str = ""


class Phone:
    """Renders one open phone page, redoing a region only when its values change."""

    def __init__(self, seat: Seat, side: SideScreen, look: Look) -> None:
        self._seat, self._side, self._look = seat, side, look
        self._kept: dict[str, tuple[object, Markup]] = {}

    def regions(self) -> Regions:
        seat, side, view = self._seat, self._side, self._side.keep_up()
        names, turn, need, pause = seat.names, seat.turn, seat.need, seat.pause
        undeclared = [it for it in names if it in side.undeclared]
        coming = side.watch.next_to_act
        picked = self._look.actor if self._look.picked_at == seat.expect else None
        due = (need and need.who, picked, turn, view.turn, *undeclared, coming, *names)
        me = view.combatants.get(actor := next((it for it in due if it and it in names), ""))
        is_busy = bool(need or seat.is_waiting)
        holding_back = Wait(actor) if actor in undeclared and not is_busy else None
        parts = {
            "call": (self._call(view, me, undeclared, pause), seat.expect, me, coming),
            "own": (side.cards.get(actor), names),
            "die": (pause, need, seat.expect, seat.can_call_off),
            "closing": (bool(turn) and not is_busy, holding_back),
        }
        regions = {name: self._render(name, given) for name, given in parts.items()}
        regions["sheet"] = self._keep("sheet", me, lambda: sheet(me, side.rules))
        if is_busy or not isinstance(me, Combatant):
            idle = dict.fromkeys(("targets", "moves", "handling"), Markup())
            return regions | idle | side.regions
        target = self._target(view, me)
        regions["targets"] = side.targets(me.name, target)
        grounds = _grounds(view, me, target, turn)
        regions["moves"] = self._keep("moves", grounds, lambda: self._moves(me.name, target))
        regions["handling"] = self._keep("handling", grounds, lambda: self._handling(me, target))
        return regions | side.regions

    def _render(self, macro: str, given: tuple[object, ...]) -> Markup:
        return self._keep(macro, given, lambda: fragment(TEMPLATE, macro, *given))

    def _keep(self, name: str, grounds: object, render: Callable[[], Markup]) -> Markup:
        if name not in self._kept or self._kept[name][0] != grounds:
            self._kept[name] = grounds, render()
        return self._kept[name][1]

    def _call(
        self, view: SeenState, me: AnyCombatant | None, undeclared: list[str], pause: Pause
    ) -> Call:
        seat, standing, others = self._seat, status.headline(view), self._side.undeclared
        if seat.need:
            return Call("act", _("Your roll"), standing)
        if pause.wait:
            return Call("wait", pause.wait.title, str(pause.wait.occasion) or standing)
        if me is None:
            return Call("wait", _("No one of yours is in this fight."), standing)
        if seat.turn:
            title = _("Your turn: {who}", who=seat.turn) if seat.names[1:] else _("Your turn")
            return Call("act", title, status.turn_left(view))
        if undeclared:
            due = me.name if me.name in undeclared else undeclared[0]
            title = _("Declare for {who}", who=due) if seat.names[1:] else _("Declare your action")
            return Call("act", title, standing)
        awaited = f"{_('Yet to declare')}: {first_few(others, 3)}" if others else ""
        awaited = awaited or gms_move(view, others)
        if view.round and status.declarations(me):
            return Call(
                "ready", _("You are ready"), f"{awaited}. {_('You can still change your mind.')}"
            )
        return Call("wait", standing, awaited)

    def _target(self, view: SeenState, me: Combatant) -> str | None:
        if self._look.target in view.combatants and self._look.target != me.name:
            return self._look.target
        lately = (event for event, _view in reversed(self._side.watch.recent))
        return likeliest_target(view, me, lately)

    def _handling(self, me: Combatant, target: str | None) -> Markup:
        """Data for the map's script, which lets a player drag only their own character."""
        if not me.place:
            return Markup()
        ways = self._gaits(me)
        told = {"targets": [target], "gaits": {me.name: ways}}
        return fragment("map_stage.html", "handling", told)

    def _moves(self, actor: str, target: str | None) -> Markup:
        offered = self._seat.offers(actor, target)
        own = [it.answer for it in offered if it.answer]
        powers = {it.command.power: it for it in reversed(own) if isinstance(it.command, Use)}
        everyone, rules = self._seat.stand_in().combatants, self._side.rules
        me, foe = everyone[actor], everyone.get(target or "")
        aims = areas_of(me, rules, self._seat.preview)
        powers = {name: it for name, it in powers.items() if name not in aims}
        ways = self._gaits(me)
        can_go = any("refusal" not in it for it in ways)
        deeds = [it for it in own if not isinstance(it.command, Use)]
        acts = [it for it in deeds if isinstance(it.command, Act)]
        groups: tuple[list[Choice], ...] = (
            [it for it in acts if it.check],
            [*reversed(powers.values())],
            [it for it in acts if not it.check],
            [it for it in deeds if not isinstance(it.command, Act)],
        )
        shown = self._seat.state.combatants[actor]
        assert isinstance(shown, Combatant)
        can_strike = any(isinstance(it.command, Attack | Kick) for it in acts)
        gap = apart(rules, me, foe) if foe and can_strike else None
        closing = gap and is_beyond(gap, longest_reach(rules, me)) and (target, told_as(gap))
        told = {name: power_lines(it, rules) for name, it in shown.powers.items()}
        barred = _barred(offered, {*aims, *powers})
        return fragment(
            TEMPLATE, "moves", actor, told, *groups, [*aims.values()], can_go, closing, barred
        )

    def _gaits(self, me: Combatant) -> list[Json]:
        seat = self._seat
        return gaits(seat.state, me, self._side.rules, seat.preview) if me.place else []


def _barred(offered: list[Offer[Choice]], usable: set[str]) -> dict[str, list[str]]:
    """Each reason why something can't be done, with the names of the actions that it stops."""
    legal = usable | {it.command.verb for it in offered if it.answer}
    reasons: dict[str, list[str]] = {}
    for command, _answer, refusal in offered:
        name = command.power if isinstance(command, Use) else command.verb
        if refusal and refusal.code in _EXPLAINED and name not in legal:
            legal.add(name)
            reasons.setdefault(refusal.message, []).append(thing(name))
    return reasons


def _grounds(view: SeenState, me: Combatant, target: str | None, turn: str | None) -> object:
    """The facts that a player's list of actions depends on, as a key for caching that list."""
    if turn:
        return me.name, target, view
    near = (*me.contacts, *me.aimed_by, *filter(None, [target]))
    return me, [view.combatants[it] for it in near], view.round, view.limit, view.ground
