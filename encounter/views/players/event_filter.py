"""What the players can see of an event. Anything not explicitly copied here stays hidden."""

from collections.abc import Iterator
from itertools import groupby

import attrs

from encounter.commands import parse
from encounter.events import Checked, Drew, Event, Saved
from encounter.model.departed import guise_kept
from encounter.model.facts import Change
from encounter.rulebook import Rules
from encounter.rules.engine.areas import AIMS_AREA
from encounter.rules.engine.effects import AFFLICTED, EFFECT_ENDS
from encounter.rules.engine.harm import HEALS, MENDS
from encounter.rules.engine.open_doses import SEEN_TO_BEGIN, SEEN_TO_END
from encounter.rules.own_words import GUISES, GmWords
from encounter.rules.secrets import is_held_back
from encounter.story.parts import Action, Harm, Modifier, Remark, RolledCheck, without_working
from encounter.story.phrases import GROUPS, PHRASES, phrase_for
from encounter.views.players.felt import UNKNOWN, felt, is_secret
from encounter.views.players.knowledge import Knowledge, renames
from encounter.views.players.seen_event import (
    HARMED,
    HARMED_AT,
    KNOWN_AS,
    UNHARMED,
    SeenDeclaration,
    SeenEvent,
)
from encounter.views.players.state_filter import bare_command

_AIMING = ("roll", "shot")  # an area's check is rolled whether or not anyone is in it (M9)
_OF_AN_OPEN_DOSE = {SEEN_TO_BEGIN.kind: AFFLICTED.kind, SEEN_TO_END.kind: EFFECT_ENDS.kind}


def seen_of(event: Event, before: Knowledge, after: Knowledge, rules: Rules) -> SeenEvent:
    """Filter an event to what the players saw. `SeenEvent.between` later adds its state changes."""
    event = without_working(event)  # a roll's breakdown would reveal sheets and secret effects
    if after.state.map_hidden and event.type in ("map", "place"):
        event = attrs.evolve(event, remarks=())
    eyes = _Eyes(event, before, after, rules)
    event = _by_those_seen(event, eyes)
    actor, target = eyes.name(event.actor), eyes.name(event.target)
    is_whole = (bool(actor), bool(target)) == (bool(event.actor), bool(event.target))
    if not (event.actor or target) and event.type in GROUPS:
        members = [*filter(None, map(eyes.name, GROUPS[event.type](event.command)))]
        target = members[0] if len(members) == 1 else None
    is_own, verb = eyes.is_own(event.actor), event.type
    if verb == "return" and _was_never_shown(before, event.target):
        verb = "add"
    passes_turn = any(remark.kind == "turn" for remark in event.remarks)
    if (event.declared and not is_own) or not (actor if event.actor else is_whole):
        verb, target, is_whole = "next" if passes_turn else UNKNOWN, None, False
    actions = tuple(eyes.actions())
    success = event.success if is_whole else None
    if is_whole and event.actor in eyes.aimers:
        success = any(it.success for it in actions)
    rolled_for = {it.verb for it in eyes.as_if_no_one_hid() if it.total is not None}
    return (SeenDeclaration if event.declared and is_own else SeenEvent)(
        fight=event.fight,
        time=event.time,
        type=verb,
        command=bare_command(actor, verb, target),
        actor=actor,
        target=target,
        success=success,
        metres=event.metres if is_own else None,
        seat=eyes.name(event.seat) if eyes.is_own(event.seat) else None,
        rolls=tuple(
            roll._replace(who=eyes.name(roll.who) or "")
            for roll in event.rolls
            if eyes.is_own(roll.who) and (roll.who not in eyes.aimers or roll.purpose in _AIMING)
        ),
        checks=tuple(eyes.checks()),
        harm=tuple(eyes.harm()),
        actions=actions,
        remarks=tuple(eyes.remarks(is_quiet=verb == "resolve" and not actions)),
        changes=tuple(eyes.moves()),
        contested=frozenset(it.verb for it in actions if it.verb in rolled_for),
        passes_turn=passes_turn,
    )


def _was_never_shown(before: Knowledge, name: str | None) -> bool:
    """M9: was this combatant removed while a hidden map held them back?"""
    is_away = name in before.state.removed
    return is_away and is_held_back(guise_kept(before.state, name or ""), before.side)


def _by_those_seen(event: Event, eyes: "_Eyes") -> Event:
    """If the players see only one member of a group that acted, make that member the actor."""
    if event.actor or not isinstance(event, Checked | Saved | Drew):
        return event
    everyone = parse(event.command, stored=True).options.get("each", ())
    seen = [name for name in everyone if eyes.name(name)] or everyone[:1]
    if len(seen) != 1:
        return event
    deeds = (it.success for it in event.actions if it.actor == seen[0])
    success = next(deeds, None) if isinstance(event, Drew) else seen[0] not in event.failed
    return attrs.evolve(event, actor=seen[0], success=success)


class _Eyes:
    """Filters one event's parts. Anyone in sight before or after the event may be named."""

    def __init__(self, event: Event, before: Knowledge, after: Knowledge, rules: Rules) -> None:
        self._event, self._before, self._after, self._rules = event, before, after, rules
        # M9: combatant -> the area power that they used. Its rolls could reveal hidden targets.
        self.aimers = {it.who: it.what for it in event.remarks if it.kind == AIMS_AREA.kind}

    def name(self, name: str | None) -> str | None:
        return self._after.names.get(name or "") or self._before.names.get(name or "")

    def is_own(self, name: str | None) -> bool:
        return (self._after if name in self._after.names else self._before).is_own(name)

    def _is_secret(self, bearer: str | None, effect: str | None) -> bool:
        return is_secret(bearer, effect, self._before, self._after)

    def _weapon(self, owner: str | None, name: str | None) -> str | None:
        """A weapon's kind, such as `dart`. The name `dart-3` would reveal two more darts."""
        if name is None:
            return None
        for state in (self._after.state, self._before.state):
            one = state.combatants.get(owner or "")
            if weapon := (one and one.weapons.get(name)) or state.ground.get(name):
                return self._after.weapon(weapon.kind)
        return self._after.weapon(name)

    def moves(self) -> Iterator[Change]:
        for change in self._event.changes:
            table, *rest = change.path
            if change.trigger and table == "combatants" and (name := self.name(rest[0])):
                yield change._replace(path=(table, name, *rest[1:]))

    def checks(self) -> Iterator[RolledCheck]:
        for check in self._event.checks:
            if self.is_own(check.who) and not self._is_only_for_the_unseen(check):
                told = self._felt(check)
                yield told._replace(
                    who=self.name(check.who) or "",
                    against=self.name(check.against),
                    modifiers=tuple(map(self._modifier, told.modifiers)),
                    difficulty=None if self._treats_a_secret(check) else told.difficulty,
                )

    def _treats_a_secret(self, check: RolledCheck) -> bool:
        """Whether this check treats a secret wound, which its difficulty would give away."""
        if check.kind != "skill" or not check.against:
            return False
        deeds = (it[:3] for it in self._event.actions)
        is_known = self._before.knows_treatment(check.against, check.skill, check.difficulty)
        return ("treat", check.who, check.against) in deeds and not is_known

    def _is_only_for_the_unseen(self, check: RolledCheck) -> bool:
        """Whether this check for an area power was made only against targets out of sight."""
        if check.who not in self.aimers or check.against or check.kind not in ("attack", "skill"):
            return False
        theirs = (it for it in self._event.actions if it.actor == check.who)
        made = ((it.total, bool(it.defence)) for it in theirs if self.name(it.target))
        return (check.total, check.opposed) not in made

    def _felt(self, check: RolledCheck) -> RolledCheck:
        return felt(check, self._before, self._after, self._rules)

    def _modifier(self, modifier: Modifier) -> Modifier:
        if modifier.rule == "gm":
            return modifier._replace(detail=self._after.words("label", modifier.detail) or "")
        return modifier._replace(detail=self._after.weapon(modifier.detail))

    def harm(self) -> Iterator[Harm]:
        for harm in self._event.harm:
            if self.is_own(harm.target):
                yield self._harm(harm)

    def _harm(self, harm: Harm) -> Harm:
        seen = harm._replace(source=self.name(harm.source), target=self.name(harm.target) or "")
        if harm.cause != "effect":
            return seen._replace(weapon=self._weapon(harm.source, harm.weapon))
        bearer = self._before.state.combatants.get(harm.target)
        known = (it.name for it in self._before.effects_of(bearer) if it.damage) if bearer else ()
        if self._is_secret(harm.target, harm.weapon) and harm.weapon not in known:
            return seen._replace(source=None, weapon=None, cause=UNKNOWN)
        return seen

    def actions(self) -> Iterator[Action]:
        for action in self.as_if_no_one_hid():
            actor, target = self.name(action.actor), self.name(action.target)
            if actor and (target or not action.target or action.total is not None):
                total, bar = self._totals(action)
                yield Action(
                    *(action.verb, actor, target, action.success),
                    weapon=self._weapon(action.actor, action.weapon),
                    defence=action.defence if target else None,
                    metres=action.metres if self.is_own(action.actor) else None,
                    total=total,
                    bar=bar,
                )

    def as_if_no_one_hid(self) -> Iterator[Action]:
        """M9: the event's actions, omitting an area power's actions against hidden targets."""
        for actor, (*actions,) in groupby(self._event.actions, key=lambda action: action.actor):
            if actor not in self.aimers:
                yield from actions
            elif in_sight := [it for it in actions if self.name(it.target)]:
                yield from in_sight
            else:
                yield Action(actions[0].verb, actor, None, True, self.aimers[actor])

    def _totals(self, action: Action) -> tuple[int | None, int | None]:
        """An action's total and the total to beat, or Nones if they would reveal a foe's skill."""
        total, bar = action.total, action.bar
        if total is None or bar is None or not all(map(self.is_own, action[1:3])):
            return None, None
        if any(self._treats_a_secret(it) for it in self._event.checks if it.who == action.actor):
            return None, None
        told = {(it.who, it.against, it.total): self._felt(it).total for it in self._event.checks}
        sums = (
            told.get((action.actor, action.target, total), total),
            told.get((action.target or "", action.actor, bar), bar),
        )
        return sums if (sums[0] > sums[1]) == (total > bar) else (None, None)

    def remarks(self, *, is_quiet: bool) -> Iterator[Remark]:
        """The event's `Remark`s, filtered for the players. `is_quiet`: no one in sight acted."""
        told = [Remark("quiet")] * is_quiet + [*self._new_names()]
        told += (Remark("joins", self.name(it)) for it in self._after.newly_shown(self._before))
        told += filter(None, map(self._remark, self._event.remarks))
        opening = len(told)
        while opening and PHRASES[told[opening - 1].kind].closes:
            opening -= 1
        yield from told[:opening]
        for harm in map(self._harm, (it for it in self._event.harm if not self.is_own(it.target))):
            if harm.target:
                is_tick = harm.cause == "effect"
                source, detail = (None, harm.weapon) if is_tick else (harm.source, harm.location)
                how = (HARMED_AT if detail else HARMED) if harm.amount else UNHARMED
                yield Remark(how.kind, harm.target, source, detail=detail)
        yield from told[opening:]

    def _new_names(self) -> Iterator[Remark]:
        if self._after.names is not self._before.names:
            renamed = renames(self._event)
            for name, old in self._before.names.items():
                if (new := self._after.names.get(renamed.get(name, name), old)) != old:
                    yield Remark(KNOWN_AS.kind, new, old)

    def _remark(self, remark: Remark) -> Remark | None:
        kind, who, other, what, detail, number = remark
        phrase, names = phrase_for(kind), (self.name(who), self.name(other))
        if phrase is None or kind in ("quiet", "renamed") or (kind == "set" and what in GUISES):
            return None  # the players get their own version of these remarks
        if (who and not names[0]) or (other and not names[1]):
            return None
        if kind == "returns" and _was_never_shown(self._before, who):
            return Remark("joins", names[0])
        if kind == AIMS_AREA.kind and self._after.state.map_hidden:
            return None  # M9: the remark would reveal a point on the hidden map
        if kind == MENDS.kind and not self._knows_cure(who, detail):
            return self._remark(Remark(HEALS.kind, who, number=number))
        if kind in _OF_AN_OPEN_DOSE:
            is_kept = GmWords("effect", detail or "", who) in self._after.kept
            return None if is_kept else Remark(_OF_AN_OPEN_DOSE[kind], names[0], detail=detail)
        if self._is_secret(who, detail) or self._is_secret(who, what):
            return None
        if phrase.seen_by == "own side" and self._after.words("power", what) != what:
            return None  # the remark names a power that the players don't know of
        may_hear = phrase.seen_by == "all" or (phrase.seen_by == "own side" and self.is_own(who))
        words = self._detail(remark)
        if may_hear and (words or not detail):
            return Remark(kind, *names, self._weapon(who, what), words, number)
        return Remark(phrase.vague.kind, names[0]) if phrase.vague else None

    def _knows_cure(self, who: str | None, cure: str | None) -> bool:
        """Do the players know of this healing effect or power, and see whoever used it?"""
        users = (it.actor for it in self._event.actions if it.weapon == cure)
        is_told = self._after.words("power", cure) and not self._is_secret(who, cure)
        return bool(is_told) and all(map(self.name, users))

    def _detail(self, remark: Remark) -> str | None:
        if remark.kind == "joins-side":
            one = self._after.state.combatants[remark.who or ""]
            return one.side if self._after.side_of(one) == one.side else None
        if remark.what == "held-by":
            return self.name(remark.detail)
        return self._after.words("remark", remark.detail)
