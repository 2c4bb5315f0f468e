"""Everyone who can be brought into a fight: the ready opponents, and the folder's rosters."""

from collections.abc import Iterable
from functools import cached_property, partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

import attrs

from encounter.campaign.campaign import Campaign
from encounter.campaign.folder import Listed, Unusable
from encounter.campaign.sheets import as_toml, recruits_from
from encounter.commands import Add
from encounter.errors import EncounterError, UnreadableFile
from encounter.fight import Encounter
from encounter.log.disk import create_whole
from encounter.model.state import Combatant
from encounter.rosters import Roster, enlist, load_roster, read_roster
from encounter.rosters.roster import Recruit
from encounter.views.titles import file_stem, fitted_stem
from encounter.wording.language import capital, term
from encounter.wording.spelling import fold

CHARACTERS, OPPONENTS = "characters", "bestiary"


@attrs.frozen(eq=False, slots=False)
class Entry:
    """`file` is None for a ready opponent. `id` stays the same while that file does."""

    id: str
    file: str | None
    recruit: Recruit
    _empty: Encounter

    @property
    def name(self) -> str:
        return self.recruit.name

    @cached_property
    def sheet(self) -> Combatant | str:
        """As they would come to a fight, or why they can't."""
        fight = self._empty.copy()
        try:
            enlist(fight, Roster((self.recruit.with_options(count=1),)))
        except EncounterError as error:
            return str(error)
        return next(iter(fight.state.combatants.values()))


class Shelf(NamedTuple):
    """One roster, with a line for each thing in it that couldn't be used."""

    file: str
    entries: list[Entry]
    skipped: tuple[str, ...]


class Catalogue(NamedTuple):
    entries: dict[str, Entry]
    shelves: list[Shelf]
    unusable: list[Unusable]

    def search(self, text: str) -> list[Entry]:
        """Those who have every word in their name or in their file's."""
        words = fold(text).split()
        labels = ((it, fold(f"{it.name} {it.file or it.id}")) for it in self.entries.values())
        return [entry for entry, label in labels if all(word in label for word in words)]


class Bestiary:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._folder = campaign, campaign.folder
        self._rules: object = None
        self._ready: list[Entry] = []
        self._read: dict[Listed, Shelf | Unusable] = {}

    def catalogue(self, empty: Encounter) -> Catalogue:
        """Under the rules of an empty fight. A file is read again only when it or they change."""
        empty = empty.copy()
        if self._rules != (rules := empty.header.rules_data()):
            self._rules, self._ready, self._read = rules, _ready_ones(empty), {}
        files = [it for top in (CHARACTERS, OPPONENTS) for it in sorted(self._folder.listing(top))]
        self._read = {it: self._read.get(it) or self._shelf(it.name, empty) for it in files}
        shelves = [it for it in self._read.values() if isinstance(it, Shelf)]
        entries = [*(entry for shelf in shelves for entry in shelf.entries), *self._ready]
        unusable = [it for it in self._read.values() if isinstance(it, Unusable)]
        return Catalogue({it.id: it for it in entries}, shelves, unusable)

    def _shelf(self, file: str, empty: Encounter) -> Shelf | Unusable:
        try:
            roster = load_roster(path := self._folder.file(file), empty.rules)
        except (EncounterError, OSError) as error:
            return self._folder.unusable(file, error)
        entries = [
            Entry(f"{file}#{number}", file, _placed(recruit, path, file), empty)
            for number, recruit in enumerate(roster.recruits)
        ]
        return Shelf(file, entries, tuple(it.replace(str(path), file) for it in roster.skipped))

    def upload(self, files: Iterable[tuple[str, bytes]], empty: Encounter) -> Roster:
        """Keep all of these files as they are or, if one can't be read, none. Gives who came."""
        read = [(name, data, read_roster(data, name, empty.rules)) for name, data in files]
        named = [(self._name_for(name, roster), data) for name, data, roster in read]
        for file, data in named:
            if not self._holds(file, data):
                self._folder.create(file, partial(_write, data))
        return Roster.joined(roster for _name, _data, roster in read)

    def save(self, fight: Encounter, who: str, name: str) -> str:
        """Keep a combatant's sheet, healed and refitted, under a name. Gives its file."""
        (recruit,) = recruits_from(fight, [who], fight.rules, fresh=True)
        data = as_toml(recruit, name).encode()
        file = f"{self._folder_for([recruit])}/{file_stem(name)}.toml"
        read_roster(data, file, fight.rules)
        return file if self._holds(file, data) else self._folder.create(file, partial(_write, data))

    def _name_for(self, upload: str, roster: Roster) -> str:
        name = PurePosixPath(PureWindowsPath(upload).name)
        suffix = name.suffix if name.suffix[1:].isalnum() and len(name.suffix) < 9 else ""
        return f"{self._folder_for(roster.recruits)}/{fitted_stem(name.stem)}{suffix}"

    def _folder_for(self, recruits: Iterable[Recruit]) -> str:
        sides = (it.add.options.get("side", "") for it in recruits)
        return CHARACTERS if all(map(self._campaign.is_party, sides)) else OPPONENTS

    def _holds(self, file: str, data: bytes) -> bool:
        try:
            path = self._folder.path(file)
        except UnreadableFile:
            return False
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _ready_ones(empty: Encounter) -> list[Entry]:
    adds = {
        kind: Add.of(None, {"name": capital(term(kind)), "from": kind})
        for kind in empty.rules.bestiary
    }
    return [Entry(kind, None, Recruit(term(kind), add), empty) for kind, add in adds.items()]


def _placed(recruit: Recruit, path: Path, file: str) -> Recruit:
    return attrs.evolve(recruit, place=recruit.place.replace(str(path), file))


def _write(data: bytes, path: Path) -> None:
    create_whole(str(path), data, like=None)
