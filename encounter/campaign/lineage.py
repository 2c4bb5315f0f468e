"""Following each person through a log, across renames, departures and reused names."""

import hashlib
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice

import attrs

from encounter.campaign.wound_sums import with_whole_wounds
from encounter.commands import Carry, Return, parse
from encounter.events import Event
from encounter.facade import Encounter
from encounter.fight.wound_origins import Origins, wounded_in
from encounter.model.lasting import (
    Difference,
    Lasting,
    between,
    hero_called,
    lasting_in,
    lasting_of,
    patched,
    uncapped,
)
from encounter.model.state import Combatant
from encounter.rules.own_words import GmWords
from encounter.rules.rulings.carrying import is_an_edit, unpacked
from encounter.rules.secrets import PARTY
from encounter.views.players.carrying import marked
from encounter.views.players.knowledge import Knowledge, renames

_SIGNS_OF_SECRETS = ("hidden", "alias", "untold")


@attrs.define(eq=False)
class Member:
    """One combatant in one log, who keeps the same `Member` through any renames.

    The campaign updates a hero with `carry` steps. A "sitting" is the period between two of those,
    so it holds only the changes that this log itself made. Being added is a sitting of its own.
    """

    id: str  # their hero id, or else a hash of the log's id and their name
    name: str
    first_name: str
    joined: int  # the number of the log record that added them to the fight
    wounds: Origins
    hero: str | None = None  # the hero id on their sheet, if it has one
    came_as_hero: bool = False  # they had that id when they joined
    touched: int = 0  # the last step that changed them
    is_edited: bool = False  # this log's own commands, or a roster, have changed them
    died: int = 0  # the step at which they last became dead, or 0
    has_died_here: bool = False  # the death wasn't brought by a `carry` step
    sides: set[str] = attrs.Factory(set)  # every side that they have been on
    most_ammo: dict[str, int] = attrs.Factory(dict)
    past_sittings: list[Difference] = attrs.Factory(list)
    sat_down: Lasting = attrs.Factory(dict)  # their sheet when their current sitting began
    left_as: tuple[Combatant, Lasting] | None = None
    is_excused: bool = False  # a `carry` step took them out of the fight, as dead or retired


class Lineage:
    """Tracks who is who in a log. It reads only new events, or all again after an undo."""

    def __init__(self, fight: Encounter) -> None:
        self._fight = fight
        self._record = -1
        self.recast = 0  # counts the events in which any name joins or leaves the fight
        self._begin()

    def _begin(self) -> None:
        self.members: list[Member] = []
        self.by_name: dict[str, Member] = {}  # everyone who is in the fight or may return
        self.dropped: dict[str, tuple[Member, str]] = {}  # weapon's name -> its holder and kind
        self._step = self._head = 0
        self._uses = Counter[str]()
        self._known = Knowledge(side=PARTY) if self._has_secrets() else None

    def _has_secrets(self) -> bool:
        line = self._fight.line()
        return any(map(line.may_mention, _SIGNS_OF_SECRETS))

    def _is_on_line(self) -> bool:
        """Are all the events read so far still part of the fight, with none undone?"""
        last = islice(self._fight.events(self._step), 1)
        return not self._step or [event.id for event in last] == [self._head]

    def news(self) -> Iterator[Event]:
        """Process and yield each event not yet read. After an undo, start again from step 1."""
        if not self._is_on_line() or (self._known is None and self._has_secrets()):
            self._begin()
        self._ancestry = self._fight.ancestry()
        for event in self._fight.events(self._step + 1):
            self._take_in(event)
            self._step, self._head = event.step, event.id
            yield event

    def member_called(self, name: str) -> Member:
        if self._record != self._fight.last_record:
            self._record = self._fight.last_record
            deque(self.news(), maxlen=0)
        return self.by_name[name]

    def combatant(self, member: Member) -> Combatant:
        if member.left_as:
            return member.left_as[0]
        return self._fight.at(self._step).combatants[member.name]

    def sheet(self, member: Member) -> Lasting:
        return member.left_as[1] if member.left_as else self._told(member, self.combatant(member))

    def sittings(self, member: Member) -> tuple[Difference, ...]:
        return (*member.past_sittings, with_whole_wounds(member.sat_down, self.sheet(member)))

    def _told(self, member: Member, one: Combatant) -> Lasting:
        """The part of a sheet that outlasts a fight, with the GM's secrets marked as secret."""
        kept: Iterable[GmWords] = self._known.kept if self._known else ()
        return member.wounds.noted_on(lasting_of(marked(one, frozenset(kept)) if kept else one))

    def _take_in(self, event: Event) -> None:
        renamed, is_carried = renames(event), event.type == Carry.verb
        paths, seats = (change.path for change in event.changes), _seats(event)
        touched = dict.fromkeys(it[1] for it in paths if it[0] in ("combatants", "departed"))
        sent = self._sent_again(event) if is_carried else {}
        touched |= dict.fromkeys(sent)
        self.recast += bool(seats)
        moved = {*renamed, *renamed.values()}
        earlier = {name: self.by_name[name] for name in touched if name in self.by_name}
        for name, member in earlier.items():
            if is_carried:
                member.past_sittings.append(self.sittings(member)[-1])
            elif seats.get(name) is False and name not in moved:
                member.left_as = self.combatant(member), self.sheet(member)
        if self._known:
            self._known = self._known.after(event, self._fight.rules)
        for member in [self.by_name.pop(old) for old in renamed]:
            member.name = renamed[member.name]
        self.by_name |= {member.name: member for member in earlier.values()}
        newcomers = set()
        for name in (name for name, is_seated in seats.items() if is_seated):
            if event.type == Return.verb:
                self.by_name[name].left_as, self.by_name[name].is_excused = None, False
            elif name not in renamed.values():
                newcomers.add(self._welcome(name, event))
        self._note_changes(event)
        self._follow_wounds(event)
        is_edit = is_an_edit(event)
        for member in [self.by_name[name] for name in touched if name in self.by_name]:
            member.touched = event.step
            member.is_edited |= is_edit
            if is_carried:
                self._begin_sitting(member, event.step)
                member.sat_down = member.sat_down | sent.get(member.name, {})
            elif member in newcomers:
                self._begin_sitting(member, event.step)
                member.past_sittings.append(between({}, member.sat_down))

    def _sent_again(self, carry: Event) -> dict[str, Lasting]:
        """By hero, the amounts that a catch-up would give after an amend, if nothing capped them.

        If the amend takes away harm that the party had healed, that healing is wasted in the fight.
        Counting the waste as the fight's own doing keeps the party from healing twice.
        """
        if self._ancestry.first_telling(carry.id) == carry.id:
            return {}
        options = parse(carry.command, stored=True).options
        parcels = unpacked(options.get("heroes", "[]")) if options["cause"] == "party" else ()
        changes = {it.hero: it.difference for it in parcels}
        return {
            name: uncapped(self.sheet(member), changes[hero])
            for name, member in self.by_name.items()
            if (hero := member.hero or member.id) in changes and not member.left_as
        }

    def _welcome(self, name: str, event: Event) -> Member:
        ids = (it.new for it in event.changes if it.path == ("combatants", name, "hero"))
        given = next(ids, None)
        self._uses[name] += 1
        own = f"{self._fight.header.fight} {name} {self._uses[name]}".encode()
        identity = given or hashlib.blake2s(own, digest_size=6).hexdigest()
        member = Member(
            str(identity), name, name, event.id, Origins(own.decode()), came_as_hero=bool(given)
        )
        self.by_name[name] = member
        self.members.append(member)
        return member

    def _note_changes(self, event: Event) -> None:
        last_holder = None
        for path, _old, new, _trigger in event.changes:
            match path:
                case ("combatants", name, *fact) if member := self.by_name.get(name):
                    _note_fact(member, fact, new, event)
                    last_holder = member if fact[0] == "weapons" else last_holder
                case ("ground", weapon, "kind") if new and last_holder:
                    self.dropped[weapon] = last_holder, str(new)
                case ("ground", weapon, "kind") if weapon in self.dropped:
                    self._take_up(weapon, self.by_name.get(event.actor or ""))

    def _follow_wounds(self, event: Event) -> None:
        for name in wounded_in(event):
            if one := self._fight.at(event.step).combatants.get(name):
                self.by_name[name].wounds.follow(event, one, self._ancestry.first_telling(event.id))

    def _take_up(self, weapon: str, taker: Member | None) -> None:
        """Someone who picks up an ally's weapon in place of their own leaves theirs to the ally."""
        owner, kind = self.dropped.pop(weapon)
        own = next((name for name, it in self.dropped.items() if it == (taker, kind)), None)
        if own and taker and taker.sides & owner.sides:
            self.dropped[own] = owner, kind

    def _begin_sitting(self, member: Member, step: int) -> None:
        now, name = self._fight.at(step), member.name
        if name in now.combatants:
            member.sat_down = self._told(member, now.combatants[name])
            return
        before = self._fight.at(step - 1)
        if member.left_as:
            brought = between(lasting_in(before, name), lasting_in(now, name))
            member.left_as = member.left_as[0], patched(member.left_as[1], brought)
        else:
            sheet = member.wounds.noted_on(lasting_in(now, name))
            member.left_as = before.combatants.get(name, Combatant(name)), sheet
            member.is_excused = True
        member.sat_down, member.hero = member.left_as[1], hero_called(now, name) or member.hero
        if name not in now.removed:
            del self.by_name[name]


def _note_fact(member: Member, fact: list[str], value: object, event: Event) -> None:
    match fact, value:
        case ["hero"], str(hero):
            member.hero = hero
        case ["side"], str(side):
            member.sides.add(side)
        case ["life"], "dead":
            member.died, member.has_died_here = event.step, event.type != Carry.verb
        case ["weapons", weapon, "ammo"], int(ammo):
            member.most_ammo[weapon] = max(ammo, member.most_ammo.get(weapon, 0))


def _seats(event: Event) -> dict[str, bool]:
    """Each name that joins the fight in this event (True), or leaves it (False)."""
    seats = (it for it in event.changes if it.path[0] == "combatants" and it.path[2:] == ("seat",))
    return {it.path[1]: it.new is not None for it in seats}
