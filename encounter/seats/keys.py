"""The keys to a folder's seats. They are kept with the user, so a copy of the folder holds none."""

import hashlib
import json
import os
import secrets
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from encounter.errors import UnreadableFile
from encounter.wording.language import _


class Grant(NamedTuple):
    """What one key opens: these combatants, by their true names, while they are on this side."""

    key: str
    side: str
    names: tuple[str, ...]


class SeatKeys:
    """The file is read each time, so a key that one server revokes is revoked for all."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        home = os.environ.get("ENCOUNTER_KEYS") or user_state_path("encounter", False) / "seats"
        digest = hashlib.sha256(os.fsencode(Path(folder).resolve())).hexdigest()
        self.path = Path(home, f"{digest[:32]}.json")

    def grants(self) -> list[Grant]:
        try:
            rows = json.loads(self.path.read_bytes())
            return [Grant(str(key), str(side), tuple(map(str, names))) for key, side, names in rows]
        except FileNotFoundError:
            return []
        except (ValueError, TypeError):
            message = _("The seats' keys in {file} are damaged. Delete it to make new ones.")
            raise UnreadableFile(message.format(file=self.path)) from None

    def find(self, key: str) -> Grant | None:
        given = key.encode(errors="replace")
        found = (it for it in self.grants() if secrets.compare_digest(given, it.key.encode()))
        return next(found, None)

    def grant(self, side: str, names: Iterable[str]) -> None:
        """A seat for each of them who has none."""
        grants = self.grants()
        seated = {name for it in grants for name in it.names}
        new = [Grant(secrets.token_urlsafe(18), side, (it,)) for it in names if it not in seated]
        if new:
            self._keep([*grants, *new])

    def join(self, name: str, to: str) -> None:
        """Give a combatant to the seat that has another, and take them from any other seat."""
        grants = [
            it._replace(names=tuple(n for n in it.names if n != name)) for it in self.grants()
        ]
        self._keep(it._replace(names=(*it.names, name)) if to in it.names else it for it in grants)

    def revoke(self, name: str) -> None:
        self._keep(it for it in self.grants() if name not in it.names)

    def rename(self, renamed: Mapping[str, str]) -> None:
        grants = self.grants()
        if any(name in renamed for it in grants for name in it.names):
            self._keep(
                it._replace(names=tuple(renamed.get(n, n) for n in it.names)) for it in grants
            )

    def _keep(self, grants: Iterable[Grant]) -> None:
        """A temporary file is the user's alone from its first byte."""
        text = json.dumps([it for it in grants if it.names])
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=self.path.parent, delete=False) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(file.name, self.path)
