"""Writing what the players weren't told onto the sheets, so that it holds in another log."""

from collections.abc import Collection
from typing import TYPE_CHECKING

import attrs

from encounter.model.frozen import FrozenMap
from encounter.model.state import Combatant, State
from encounter.rules.own_words import GmWords, words_on
from encounter.rules.secrets import PARTY
from encounter.views.players.knowledge import Knowledge

if TYPE_CHECKING:
    from encounter.fight import Fight


def with_secrets(fight: "Fight") -> State:
    """The fight's state, with sheets that can be copied to another log and give nothing away."""
    known = knowledge_of(fight)
    sheets = ((name, marked(one, known.kept)) for name, one in known.state.combatants.items())
    return attrs.evolve(known.state, combatants=FrozenMap(sheets))


def knowledge_of(fight: "Fight") -> Knowledge:
    known = Knowledge(side=PARTY)
    for event in fight.events():
        known = known.after(event, fight.rules)
    return known


def marked(one: Combatant, kept: Collection[GmWords]) -> Combatant:
    """A sheet with its secrets marked: `kept` effects as `secret`, other words as `untold`."""
    untold = {
        words.text
        for words in words_on(one)
        if words in kept or words._replace(bearer=one.name) in kept
    }
    effects = FrozenMap(
        (name, attrs.evolve(it, secret=True) if GmWords("effect", name, one.name) in kept else it)
        for name, it in one.effects.items()
    )
    table = FrozenMap((text, True) for text in sorted(untold))
    return attrs.evolve(one, effects=effects, untold=table)
