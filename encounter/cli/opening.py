"""Opening a log or beginning one, and settling which rules it has."""

import os
from collections.abc import Iterable
from pathlib import Path

from encounter.cli import complain
from encounter.errors import Refused, UnreadableFile
from encounter.facade import Encounter
from encounter.fight.rules_source import Data, rules_from
from encounter.fight.script_rules import rules_of
from encounter.log.file import is_log_file
from encounter.wording.language import _


def chosen_rules(
    rules: str | None,
    encoding: str | None,
    script: str = "",
    folder: Path = Path(),
    rosters: Iterable[str] = (),
) -> Data:
    """The rules to play by: from `--rules`, else the script, else the first log among rosters."""
    if rules is None:
        if named := rules_of(script, folder, encoding):
            return named.data
        return rules_from(next(filter(is_log_file, rosters), "standard"))
    data = rules_from(rules, encoding)
    try:
        named = rules_of(script, folder, encoding)
        is_overruled = named is not None and named.data != data
    except Refused:
        is_overruled = True
    if is_overruled:
        complain(_("The script's rules line is not used, as --rules names others."))
    return data


def open_or_begin(
    log: str,
    rules: str | None,
    seed: int | None,
    encoding: str | None = None,
    script: str = "",
    folder: Path = Path(),
    rosters: Iterable[str] = (),
) -> Encounter:
    """Open the log or, if it doesn't exist, begin a fight in memory to be saved there."""
    if not os.path.lexists(log):
        return Encounter(chosen_rules(rules, encoding, script, folder, rosters), seed)
    fight = Encounter.open(log)
    header = fight.header
    other_rules = rules and not header.began_with(chosen_rules(rules, encoding, script, folder))
    if other_rules or seed not in (None, header.seed):
        message = _("{file} already has its rules and seed. --rules and --seed are for a new log.")
        raise UnreadableFile(message.format(file=log))
    if rules is None and (named := rules_of(script, folder, encoding)):
        named.require(header)
    return fight
