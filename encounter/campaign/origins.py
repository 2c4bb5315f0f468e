"""K2: following each wound through its stages, so that a correction reaches the right one.

A wound's name changes when it is treated, and a later wound may take the old name. So in a
campaign each wound has an `origin`, an id that stays the same from stage to stage.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping

from encounter.events import Event
from encounter.grammar.tokens import split_first_word
from encounter.model.gear import ActiveEffect
from encounter.model.lasting import Lasting
from encounter.model.state import Combatant
from encounter.rules.engine.effects import unnumbered
from encounter.rules.engine.wounds import EASES
from encounter.wording.spelling import fold

ORIGIN = "origin"


class Origins:
    """The origins of one combatant's wounds in one log. `salt` keeps them apart from others'."""

    def __init__(self, salt: str) -> None:
        self._salt = salt
        self._wounds: dict[str, ActiveEffect] = {}
        self._by_name: dict[str, str] = {}
        self._begun = Counter[str]()

    def follow(self, event: Event, after: Combatant, first_telling: Callable[[int], int]) -> None:
        """Note the wounds that an event began, ended, treated or renamed."""
        were = self._wounds
        are = self._wounds = {name: it for name, it in after.effects.items() if it.treat or it.days}
        eased = {it.detail for it in event.remarks if (it.kind, it.who) == (EASES.kind, after.name)}
        unclaimed = sorted(were.values(), key=lambda it: it.name in are)
        origins = {}
        for name, wound in are.items():
            is_treated = name in eased
            earlier = (it for it in unclaimed if _became(it, wound, are, is_treated=is_treated))
            if found := next(earlier, None):
                unclaimed.remove(found)
                origins[name] = self._by_name[found.name]
        origins |= {it.name: self._by_name[it.name] for it in unclaimed if it.name not in origins}
        self._by_name = {
            name: wound.origin or origins.get(name) or self._new(name, first_telling(event.id))
            for name, wound in are.items()
        }

    def _new(self, name: str, event: int) -> str:
        moment = f"{unnumbered(name)} {event}"
        self._begun[moment] += 1
        text = f"{self._salt} {moment} {self._begun[moment]}"
        return hashlib.blake2s(text.encode(), digest_size=6).hexdigest()

    def noted_on(self, sheet: Lasting) -> Lasting:
        borne = (name for name in self._by_name if ("effects", name, "name") in sheet)
        return {("effects", name, ORIGIN): self._by_name[name] for name in borne} | sheet


def _became(
    old: ActiveEffect, new: ActiveEffect, now: Mapping[str, ActiveEffect], *, is_treated: bool
) -> bool:
    """Is `new` the next stage of `old`, or a secret wound that gave up its name to another?"""
    if is_treated:
        stage = split_first_word(old.then or "")[0].strip('"')
        return fold(unnumbered(stage)) == fold(unnumbered(new.name))
    is_displaced = old.secret and old.name in now and not now[old.name].secret
    return is_displaced and new.secret and unnumbered(old.name) == unnumbered(new.name)
