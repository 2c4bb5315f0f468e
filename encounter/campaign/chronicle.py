"""A campaign's fights in the order played, and the characters who pass from one to the next.

A character is anyone on the players' side. They are known by the name that they last had, until
they die. Anyone else is a new person in each fight.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import attrs

from encounter.analysis.stats import Tally, added_up
from encounter.campaign.folder import Unusable
from encounter.campaign.summary import Part, Summary
from encounter.model.state import Combatant
from encounter.wording.spelling import fold


class Appearance(NamedTuple):
    fight: Summary
    part: Part


@attrs.frozen(eq=False, slots=False)
class Character:
    appearances: list[Appearance] = attrs.Factory(list)

    @property
    def last_fight(self) -> Summary:
        return self.appearances[-1].fight

    @property
    def sheet(self) -> Combatant:
        return self.appearances[-1].part.sheet

    @property
    def name(self) -> str:
        return self.sheet.name

    @cached_property
    def former_names(self) -> list[str]:
        names = dict.fromkeys(it.part.first_name for it in self.appearances)
        return [name for name in names if fold(name) != fold(self.name)]

    @cached_property
    def tally(self) -> Tally:
        return added_up(it.part.tally for it in self.appearances)


@attrs.frozen(eq=False, slots=False)
class Chronicle:
    """`fights` run from the oldest. It stays the same object while the folder stays the same."""

    fights: Sequence[Summary]
    unusable: Sequence[Unusable]
    is_party: Callable[[str], bool]

    @cached_property
    def own(self) -> list[Summary]:
        """The example is listed with the fights, and counts for nothing."""
        return [fight for fight in self.fights if not fight.is_example]

    @cached_property
    def played(self) -> list[Summary]:
        return [fight for fight in self.own if fight.played]

    @property
    def victories(self) -> int:
        return sum(self.is_party(fight.winner) for fight in self.played if fight.winner)

    @cached_property
    def characters(self) -> list[Character]:
        """Whoever has dealt the most damage comes first."""
        return sorted(self._followed(self.played), key=lambda it: -it.tally.damage_dealt)

    @cached_property
    def party(self) -> list[Character]:
        """The living, the latest to fight first. Fights in waiting count until one is played."""
        living = [it for it in self._followed(self.played or self.own) if it.sheet.life != "dead"]
        place = {fight: number for number, fight in enumerate(self.fights)}
        by_name: dict[str, Character] = {}
        for one in sorted(living, key=lambda it: -place[it.last_fight]):
            by_name.setdefault(fold(one.name), one)
        return list(by_name.values())

    @cached_property
    def opponents(self) -> list[Appearance]:
        """Whoever dealt the most damage comes first."""
        found = (Appearance(fight, part) for fight in self.played for part in fight.parts)
        others = (it for it in found if not self.is_party(it.part.sheet.side))
        return sorted(others, key=lambda it: -it.part.tally.damage_dealt)

    def party_tally(self, fight: Summary) -> Tally:
        return added_up(part.tally for part in fight.parts if self.is_party(part.sheet.side))

    def _followed(self, fights: Sequence[Summary]) -> list[Character]:
        everyone: list[Character] = []
        living: dict[str, Character] = {}
        for fight in fights:
            parts = [part for part in fight.parts if self.is_party(part.sheet.side)]
            met = [(living.pop(fold(part.first_name), Character()), part) for part in parts]
            for character, part in met:
                if not character.appearances:
                    everyone.append(character)
                character.appearances.append(Appearance(fight, part))
                if part.sheet.life != "dead":
                    living[fold(part.name)] = character
        return everyone
