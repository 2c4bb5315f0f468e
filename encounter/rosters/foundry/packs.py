"""Foundry's own databases, which can't be read. The refusal says how to get at what they hold."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePath

from encounter.rosters.roster import bad
from encounter.wording.language import _

# Up to Foundry 10 a pack is one NeDB file. From 11 it is a folder of LevelDB's files.
_OF_A_PACK = re.compile(r"(?i:.+\.l?db)|[0-9]{6,}\.log|MANIFEST-[0-9]+|CURRENT|LOCK|LOG(?:\.old)?")


def is_pack_file(name: str) -> bool:
    return bool(_OF_A_PACK.fullmatch(PurePath(name).name)) and not name.endswith("Thumbs.db")


def pack_advice() -> str:
    return _(
        "It is a Foundry pack, which only Foundry reads. Import its entries into a world and "
        "choose Export Data on each, or unpack it with Foundry's command: fvtt package unpack"
    )


def refuse_pack(path: str) -> None:
    names: Iterable[Path] = Path(path).iterdir() if Path(path).is_dir() else [Path(path)]
    if any(is_pack_file(one.name) for one in names):
        raise bad(path, pack_advice())
