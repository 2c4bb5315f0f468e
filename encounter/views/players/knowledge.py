"""What the players know at one step: who is in sight, by what name, and what is still secret.

It is computed from the previous step and one event, so later events can't change it.
"""

from collections.abc import Iterator, Mapping

import attrs

from encounter.events import Event
from encounter.log.history import START
from encounter.model.draft import apply
from encounter.model.frozen import EMPTY, altered
from encounter.model.gear import ActiveEffect
from encounter.model.state import Combatant, State
from encounter.rulebook import Rules
from encounter.rules.aliases import free_name
from encounter.rules.engine.open_doses import as_seen
from encounter.rules.layout import FLOW
from encounter.rules.own_words import THINGS, TRAITS, GmWords, seen_on
from encounter.rules.secrets import DISGUISE, is_shown, settle
from encounter.views.players.felt import felt
from encounter.views.players.unmarked import unmarked_after, with_unshown
from encounter.wording.mentions import mentions, name_words
from encounter.wording.spelling import same_side

_WORDED = frozenset((*DISGUISE, "weapons", "powers", "effects", *TRAITS))


@attrs.frozen(kw_only=True, slots=False)
class Knowledge:
    side: str
    state: State = START
    names: Mapping[str, str] = EMPTY  # true name -> shown name, of those in sight, oldest first
    kept: frozenset[GmWords] = frozenset()
    seen: frozenset[GmWords] = frozenset()  # GM-typed texts already shown, which stay shown
    gone: frozenset[str] = frozenset()  # those who left before players learnt their names
    dropped: Mapping[str, str] = EMPTY  # dropped weapon -> the hidden combatant who left it
    # Name -> the true initiative and the one that the players know, where the two differ.
    initiatives: Mapping[str, tuple[int | None, int | None]] = EMPTY
    outdated: frozenset[str] = frozenset()  # shown names that the GM changed behind a hidden map
    unmarked: frozenset[str] = frozenset()  # the `unshown` for whom the log doesn't say so
    logged: State | None = None  # `state` as the log has it, if there are any of those

    def is_own(self, name: str | None) -> bool:
        one = self.state.combatants.get(name or "")
        return one is not None and same_side(one.side, self.side)

    def shows_effect(self, bearer: str, name: str) -> bool:
        one = self.state.combatants.get(bearer)
        effect = one.effects.get(name) if one else None
        return (
            bool(effect and not effect.secret) and GmWords("effect", name, bearer) not in self.kept
        )

    def effects_of(self, one: Combatant) -> Iterator[ActiveEffect]:
        """The effects on `one` that the players know of, without any doses given in secret."""
        for name, effect in one.effects.items():
            shown = as_seen(effect) if effect.secret else effect
            if shown and GmWords("effect", name, one.name) not in self.kept:
                yield shown

    def knows_treatment(self, bearer: str, skill: str, bar: object) -> bool:
        """Whether the players know of a wound on the bearer that this check would treat."""
        one = self.state.combatants.get(bearer)
        return one is not None and any(it.treatment == (skill, bar) for it in self.effects_of(one))

    def words(self, kind: str, text: str | None) -> str | None:
        """Return text that the GM typed, such as a modifier's label, or None if it is secret."""
        return None if (kind, text, None) in self.kept else text

    def weapon(self, name: str) -> str:
        """The name of a weapon kind, power or pool or, if secret, a generic word like `power`."""
        return next((it for it in THINGS if (it, name, None) in self.kept), name)

    def side_of(self, one: Combatant) -> str:
        """The side shown for a combatant. A secret side is replaced by their shown name."""
        kept = {GmWords("side", one.side), GmWords("side", one.side, one.name)} & self.kept
        is_secret = (kept or _side_unmasks(one)) and not self.is_own(one.name)
        return self.names[one.name] if is_secret else one.side

    def initiative(self, one: Combatant) -> int | None:
        true, told = self.initiatives.get(one.name, (None, None))
        return told if one.initiative == true else one.initiative

    def after(self, event: Event, rules: Rules) -> "Knowledge":
        logged, renamed = apply(self.logged or self.state, event.changes), renames(event)
        unmarked = unmarked_after(event, logged, [renamed.get(it, it) for it in self.unmarked])
        state = with_unshown(logged, unmarked)
        outdated = self._outdated(event, state, renamed)
        names, gone = self._names(state, renamed, outdated), self.gone
        if state.removed is not self.state.removed:
            left = self.state.combatants.keys() & state.removed.keys()
            gone = gone.union(name for name in left if self.names.get(name) != name)
        if gone and names is not self.names:
            gone = gone.difference(names.values())
        now = altered(self, state=state, names=names, gone=gone, outdated=outdated)
        if unmarked or self.unmarked:
            now = altered(now, unmarked=unmarked, logged=logged if unmarked else None)
        kept = self._kept(event, now, renamed, rules)
        now = altered(now, kept=kept, dropped=self._dropped(event, now, renamed))
        if news := set(now._words_in_view(event, now.newly_shown(self))) - self.seen:
            now = altered(now, seen=self.seen | news)
        initiatives = self._initiatives(event, now, renamed, rules)
        return now if initiatives == now.initiatives else altered(now, initiatives=initiatives)

    def newly_shown(self, before: "Knowledge") -> list[str]:
        """M9: those whom a hidden map held back until now."""
        if self.names is before.names:
            return []
        were = (one for one in before.state.combatants.values() if one.unshown)
        return [it.name for it in were if it.name in self.names and it.name not in before.names]

    def _words_in_view(self, event: Event, shown: list[str]) -> Iterator[GmWords]:
        """The GM-typed names, as of weapons and powers, that this event may have just revealed."""
        paths = [change.path for change in event.changes]
        changed = {path[1] for path in paths if path[2:3] and path[2] in _WORDED}
        for name in changed.union(shown) & self.names.keys():
            for words in seen_on(self.state.combatants[name], self.side):
                if words not in self.kept and words._replace(bearer=name) not in self.kept:
                    yield words
        lying = (it for name, it in self.state.ground.items() if name not in self.dropped)
        used = (it.weapon for it in event.actions if it.verb == "use" and it.actor in self.names)
        things = {GmWords("weapon", it.kind) for it in lying} | {
            GmWords("power", it) for it in used if it
        }
        yield from things - self.kept

    def _initiatives(
        self, event: Event, now: "Knowledge", renamed: Mapping[str, str], rules: Rules
    ) -> Mapping[str, tuple[int | None, int | None]]:
        """Name -> (true initiative, the one players see) after the event, if the two differ."""
        totals = {renamed.get(name, name): pair for name, pair in self.initiatives.items()}
        for check in event.checks:
            if check.kind == "initiative":
                totals[check.who] = check.total, felt(check, self, now, rules).total
        for kind, who, other, what, *_rest in event.remarks:
            if kind == "delays" and who and (ahead := self.state.combatants.get(other or "")):
                told = self.initiative(ahead) if self.is_own(other) else None
                totals[who] = ahead.initiative, told
            elif (kind, what) == ("set", "initiative") and who:
                totals.pop(who, None)
        return {name: (true, told) for name, (true, told) in totals.items() if true != told}

    def _kept(
        self, event: Event, now: "Knowledge", renamed: Mapping[str, str], rules: Rules
    ) -> frozenset[GmWords]:
        """The GM-typed texts that are still secret after the event; the same set if unchanged."""
        kept = self.kept
        for old, new in renamed.items():
            if _side_unmasks(one := self.state.combatants[old]):
                kept |= {GmWords("side", one.side, old)}
            kept = frozenset(it._replace(bearer=new) if it.bearer == old else it for it in kept)
        settled = settle(event, self.state, now.state, rules, self.side, kept, now.gone, self.seen)
        if kept and now.names is not self.names:  # reveal a side named after someone in sight
            for one in (now.state.combatants[name] for name in now.names):
                side = GmWords("side", one.side)
                if side in kept and mentions(one.side, one.name) and not _side_unmasks(one):
                    settled[side] = False
        turned = {words for words, is_kept in settled.items() if is_kept != (words in kept)}
        return kept ^ turned if turned else kept

    def _dropped(
        self, event: Event, now: "Knowledge", renamed: Mapping[str, str]
    ) -> Mapping[str, str]:
        ground = now.state.ground
        laid = {what: renamed.get(who, who) for what, who in self.dropped.items()}
        for _kind, who, _other, what, *_rest in event.remarks:
            if who and what and what in ground and what not in self.state.ground:
                laid[what] = who
        if ground is not self.state.ground:  # M9: a hurled weapon lands by its target
            fresh = [ground[name] for name in ground.keys() - self.state.ground.keys()]
            for action in (it for it in event.actions if it.verb == "hurl" and it.target):
                one = now.state.combatants[action.target or ""]
                laid |= {it.name: one.name for it in fresh if one.place and it.place == one.place}
        return {what: who for what, who in laid.items() if what in ground and who not in now.names}

    def _outdated(self, event: Event, state: State, renamed: Mapping[str, str]) -> frozenset[str]:
        """M9: while the map is hidden, a foe keeps the name that was shown until play goes on."""
        if not state.map_hidden or event.type in (*FLOW, "reveal"):
            return frozenset()
        aliased = (it.path[1] for it in event.changes if it.path[2:] == ("alias",))
        changed = (it for it in (*renamed, *aliased) if it in self.names and not self.is_own(it))
        return self.outdated.union(map(self.names.__getitem__, changed))

    def _names(
        self, state: State, renamed: Mapping[str, str], outdated: frozenset[str]
    ) -> Mapping[str, str]:
        """The unique shown names of those in sight. If unchanged, the same mapping object."""
        was, now = self.state.combatants, state.combatants
        is_same_cast = was.keys() == now.keys() and outdated == self.outdated
        if is_same_cast and all(
            one is was[name] or _guise(one) == _guise(was[name]) for name, one in now.items()
        ):
            return self.names
        seen = {name: one for name, one in now.items() if is_shown(one, self.side)}
        names = {}
        for old, shown in self.names.items():
            if one := seen.get(renamed.get(old, old)):
                is_same = (one.alias or one.name) == (was[old].alias or old)
                is_kept = shown in outdated or (is_same and shown not in self.outdated)
                names[one.name] = shown if is_kept else ""
        taken = set(names.values())
        for name, one in seen.items():
            if not names.get(name):
                names[name] = free_name(one.alias or name, taken)
                taken.add(names[name])
        return self.names if [*names.items()] == [*self.names.items()] else names


def renames(event: Event) -> dict[str, str]:
    return {
        it.other: it.who for it in event.remarks if it.kind == "renamed" and it.other and it.who
    }


def _side_unmasks(one: Combatant) -> bool:
    """Would this combatant's side reveal the true name behind their alias?"""
    return bool(one.alias and mentions(one.side, one.name, name_words(one.alias)))


def _guise(one: Combatant) -> tuple[object, ...]:
    return one.hidden, one.unshown, one.alias, one.side
