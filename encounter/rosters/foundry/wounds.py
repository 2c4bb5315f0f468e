"""A `criticalWound` item, as an effect that lasts until it is cured."""

from encounter.rosters.foundry.changes import changes_of
from encounter.rosters.foundry.contents import Contents, Options, Owner, Topic
from encounter.rosters.foundry.effects import add_effect, options_of
from encounter.rosters.foundry.nodes import Node
from encounter.rosters.foundry.prose import unplayed_sentences
from encounter.rosters.foundry.vocabulary import field_name, our_condition

_TOLD = ("criticalLevel", "location", "treatment")


def read_wound(item: Node, owner: Owner, found: Contents) -> None:
    """Read a critical wound. Its bleeding is a separate effect, so stopping that leaves the wound.

    Such an effect's length is ignored: Foundry gives it one round only to show an icon.
    """
    add_effect(item.name, {"lasting": True}, found)
    found.wounds.add(item.name)
    played: list[Options] = []
    for effect in item["effects"].members():
        if effect["disabled"]:
            continue
        options = options_of(effect, owner, found, changes_of(effect), item.name)
        played.append(dict(options))
        status = options.pop("like", "")
        if our_condition(Node(status)):
            tick: Options = {key: options.pop(key) for key in ("damage", "deals") if key in options}
            add_effect(status, {"like": status, **tick}, found)
        elif status:
            found.omit(Topic.WOUND, f"{item.name} ({status})")
        add_effect(item.name, options, found)
    text = item.system.taken()["description"].prose  # its other fields are about healing it
    told = (f"{field_name(key)}: {item.system[key].text}." for key in _TOLD if item.system[key])
    found.note(item.name, " ".join([*told, text]).strip())
    if rest := unplayed_sentences(text, played):
        found.omit(Topic.WOUND, f"{item.name} ({' '.join(rest).removesuffix('.')})")
