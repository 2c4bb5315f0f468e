"""The pictures that a script's `map` rulings name by their ids."""

import re
from contextlib import suppress
from pathlib import Path

from encounter import limits
from encounter.fight.writer import Fight
from encounter.log.pictures import picture_id


def keep_pictures_of(fight: Fight, script: str, folder: Path) -> None:
    """Store those that lie in this folder as WebP files, whatever they are called."""
    if wanted := set(re.findall(r"=\"?([0-9a-f]{20})\b", script)):
        for path in sorted(folder.glob("*.webp")):
            with suppress(OSError):
                is_small = path.is_file() and path.stat().st_size <= limits.TEXT_FILE
                if is_small and picture_id(webp := path.read_bytes()) in wanted:
                    fight.keep_picture(webp)
