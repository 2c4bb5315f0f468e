"""K2: following each wound through its stages, so that a correction reaches the right one.

A wound's name changes when it is treated, and a later wound may take the old name. So each
wound is given an `origin`, an id that stays the same from stage to stage.
"""

import hashlib
from collections import Counter
from collections.abc import Mapping

from encounter.events import Event
from encounter.grammar.tokens import split_first_word
from encounter.model.gear import ActiveEffect
from encounter.model.lasting import Lasting
from encounter.model.state import Combatant
from encounter.rules.engine.effects import WOUND_KEYS, unnumbered
from encounter.rules.engine.wounds import EASES
from encounter.rules.rulings.carrying import is_an_edit
from encounter.wording.spelling import fold

ORIGIN = "origin"
UNTRACED = "?"  # begins the origin of a wound that was carried over before wounds had origins
_OF_A_WOUND = (*WOUND_KEYS, "secret", ORIGIN)  # changes that may begin, end or rename one


def wounded_in(event: Event) -> set[str]:
    """Those whose wounds the event may have begun, ended, treated or renamed."""
    paths = (it.path for it in event.changes if it.path[2:3] == ("effects",))
    return {it[1] for it in paths if it[0] == "combatants" and it[4] in _OF_A_WOUND}


class Origins:
    """The origins of one combatant's wounds in one log. `salt` keeps them apart from others'."""

    def __init__(self, salt: str) -> None:
        self._salt = salt
        self._wounds: dict[str, ActiveEffect] = {}
        self.by_name: dict[str, str] = {}
        self._begun = Counter[str]()

    def follow(self, event: Event, after: Combatant, moment: int) -> None:
        """Note what an event did to the wounds. `moment` is alike in each of its tellings."""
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
                origins[name] = self.by_name[found.name]
        origins |= {it.name: self.by_name[it.name] for it in unclaimed if it.name not in origins}
        mark = UNTRACED * (not is_an_edit(event))
        self.by_name = {
            name: wound.origin or origins.get(name) or mark + self._new(name, moment)
            for name, wound in are.items()
        }

    def _new(self, name: str, event: int) -> str:
        moment = f"{unnumbered(name)} {event}"
        self._begun[moment] += 1
        text = f"{self._salt} {moment} {self._begun[moment]}"
        return hashlib.blake2s(text.encode(), digest_size=6).hexdigest()

    def noted_on(self, sheet: Lasting) -> Lasting:
        borne = (name for name in self.by_name if ("effects", name, "name") in sheet)
        return {("effects", name, ORIGIN): self.by_name[name] for name in borne} | sheet


def _became(
    old: ActiveEffect, new: ActiveEffect, now: Mapping[str, ActiveEffect], *, is_treated: bool
) -> bool:
    """Is `new` the next stage of `old`, or a secret wound that gave up its name to another?"""
    if is_treated:
        stage = split_first_word(old.then or "")[0].strip('"')
        return fold(unnumbered(stage)) == fold(unnumbered(new.name))
    is_displaced = old.secret and old.name in now and not now[old.name].secret
    return is_displaced and new.secret and unnumbered(old.name) == unnumbered(new.name)
