"""`Campaign`: the fights in a folder, the rules that they may use, and which is on the table."""

import os
from pathlib import Path, PurePath

from encounter.campaign.chronicle import Chronicle
from encounter.campaign.folder import DELETED, Folder, Listed, Unusable, legible, no_such_file
from encounter.campaign.summary import Summary, summarise
from encounter.errors import EncounterError
from encounter.fight import Encounter
from encounter.rulebook.loading import BUNDLED
from encounter.views.titles import file_stem
from encounter.wording.language import term
from encounter.wording.spelling import keyword

OWN_RULES = "rules.toml"
_ON_TABLE = ".table"
_LONGEST_NAME = 1024


class Campaign:
    """It keeps nothing that the folder doesn't hold. Use it from one thread at a time."""

    def __init__(self, root: str | os.PathLike[str], side: str = "party") -> None:
        self.folder, self._side = Folder(root), side
        self._read: dict[Listed, Summary | Unusable] = {}
        self._chronicle = Chronicle((), (), self.is_party)

    @property
    def title(self) -> str:
        return legible(self.folder.root.name)

    @property
    def place(self) -> str:
        return legible(str(self.folder.root))

    @property
    def party_side(self) -> str:
        return term("party") if self.is_party("party") else self._side

    def is_party(self, side: str) -> bool:
        return keyword(side) == keyword(self._side)

    def chronicle(self) -> Chronicle:
        """Only the files that have changed since the last call are read."""
        files = {it for it in self.folder.listing() if it.name != OWN_RULES}
        if files != self._read.keys():
            in_order = sorted(files, key=lambda it: (it.changed, it.name))
            self._read = {it: self._read.get(it) or self._summarise(it) for it in in_order}
            found = self._read.values()
            fights = sorted((it for it in found if isinstance(it, Summary)), key=lambda it: it.date)
            unusable = sorted(it for it in found if isinstance(it, Unusable))
            self._chronicle = Chronicle(fights, unusable, self.is_party)
        return self._chronicle

    def _summarise(self, file: Listed) -> Summary | Unusable:
        try:
            with self.open(file.name) as fight:
                return summarise(fight, file.name, file.changed / 1e9)
        except (EncounterError, OSError) as error:
            return self.folder.unusable(file.name, error)

    def open(self, file: str) -> Encounter:
        return Encounter.open(self.log(file))

    def log(self, file: str) -> Path:
        """The path of a fight, which is a file at the top of the folder."""
        if "/" in file:
            raise no_such_file(file)
        return self.folder.file(file)

    def keep(self, fight: Encounter, title: str) -> str:
        """Save a fight that is in memory, and give its file's name."""
        with fight:
            return self.folder.create(f"{file_stem(title)}.msgpack", fight.save)

    def rename(self, file: str, title: str) -> str:
        self.open(file).close()
        renamed, was_on_table = file_stem(title) + PurePath(file).suffix, file == self.on_table
        self.folder.rename(file, renamed)
        if was_on_table:
            self._name_table(renamed)
        return renamed

    def delete(self, file: str) -> str:
        """A fight or a roster. Gives the name by which to restore it."""
        deleted = self.folder.delete(file)
        if file == self.on_table:
            self._name_table("")
        return deleted

    def deleted(self) -> list[str]:
        return sorted(legible(it.name) for it in self.folder.listing(DELETED) if "/" in it.name)

    @property
    def on_table(self) -> str | None:
        """The file of the fight that the players are shown."""
        try:
            with self.folder.file(_ON_TABLE).open(encoding="utf-8", errors="replace") as note:
                return note.read(_LONGEST_NAME) or None
        except (EncounterError, OSError):
            return None

    def put_on_table(self, file: str) -> None:
        self.open(file).close()
        self._name_table(file)

    def open_table(self) -> Encounter | None:
        return self.open(file) if (file := self.on_table) else None

    def _name_table(self, file: str) -> None:
        draft = self.folder.root / f"{_ON_TABLE}-{os.urandom(6).hex()}"
        draft.write_text(file, encoding="utf-8")
        draft.replace(self.folder.root / _ON_TABLE)

    def rules_on_offer(self) -> list[str]:
        own = [OWN_RULES] if os.path.lexists(self.folder.root / OWN_RULES) else []
        return [*own, *BUNDLED]

    def usual_rules(self) -> str:
        """The folder's own, or else those of the latest fight."""
        offered, fights = self.rules_on_offer(), self.chronicle().own
        if OWN_RULES not in offered and fights and fights[-1].rules in offered:
            return fights[-1].rules
        return offered[0]

    def new_fight(self, rules: str) -> Encounter:
        """An empty one in memory, under one of the rules on offer."""
        if rules not in self.rules_on_offer():
            raise no_such_file(rules)
        return Encounter(self.folder.file(rules) if rules == OWN_RULES else rules)
