"""Giving exported items to someone who is already in the fight."""

import os
from typing import cast

import attrs

from encounter.commands import Command, Set
from encounter.events import Event
from encounter.fight import Encounter
from encounter.model.state import Combatant
from encounter.rosters.foundry.commands import gear_commands, sheet_options
from encounter.rosters.foundry.contents import Contents, Owner, Part, Topic
from encounter.rosters.foundry.documents import ITEMS, documents_in, is_item
from encounter.rosters.foundry.items import Kit
from encounter.rosters.foundry.loadout import share_out
from encounter.rosters.foundry.nodes import Node
from encounter.rosters.foundry.reports import report
from encounter.rosters.foundry.vocabulary import STATS
from encounter.rosters.roster import bad, located
from encounter.rulebook import Rules
from encounter.rules.engine.names import pick
from encounter.textfile import read_text
from encounter.wording.language import _


@attrs.frozen
class Gift:
    """The events that gave it, and the report on what the items held that couldn't be used."""

    events: tuple[Event, ...]
    skipped: tuple[str, ...]


def give_items(
    fight: Encounter, *paths: str | os.PathLike[str], to: str, expect: int | None = None
) -> Gift:
    """Give all the items in these files in one append, or none."""
    fight.refresh()
    here = fight.state.combatants
    taker = here[pick(to, here, "unknown-name", _("No one here is called '{name}'."))]
    files = [os.fspath(path) for path in paths]
    items, place = [item for file in files for item in _items_in(file)], ", ".join(files)
    if len(items) > ITEMS:
        raise bad(place, _("An actor has at most {most} items.", most=ITEMS))
    with located(place):
        found = contents_of_items(items, taker, fight.rules)
        commands = _commands(found, taker, fight.rules)
    skipped = tuple(report([(taker.name, found.omissions)]))
    if not commands:
        raise bad(place, "\n".join([_("There is nothing here to give."), *skipped]))
    return Gift(tuple(cast(list[Event], fight.run(commands, expect=expect))), skipped)


def _items_in(path: str) -> list[Node]:
    documents = documents_in(read_text(path), path)
    if others := [one.name for one in documents if not is_item(one)]:
        raise bad(path, _("'{name}' isn't an item of Foundry's Witcher system.", name=others[0]))
    return documents


def contents_of_items(items: list[Node], taker: Combatant, rules: Rules) -> Contents:
    """Weapons are carried, and armour is put on in place of what is there."""
    found = Contents()
    kit = Kit(items, Owner({stat: getattr(taker, stat, 0) for stat in STATS}), rules, found)
    kit.read(Node(), items)
    share_out(kit.ammunition, kit.arms, found, is_counted=False)
    found.weapons = [Part(item.name, options, Topic.WEAPON) for item, options in kit.arms]
    for key, amount in kit.derived.items():
        found.note(f"{key} {amount:+}", "", Topic.EFFECT)
    return found


def _commands(found: Contents, taker: Combatant, rules: Rules) -> list[Command]:
    sheet = {key: value for key, value in sheet_options(found, rules).items() if value}
    if "resists" in sheet:  # `set` replaces the list
        sheet["resists"] = [*taker.resists, *sheet["resists"]]
    changes = [Set(taker.name, **sheet)] if sheet else []
    return [*changes, *gear_commands(found, taker.name, rules)]
