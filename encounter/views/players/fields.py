"""Who may see which field of the state. One that isn't listed never reaches the players."""

from typing import Any, NamedTuple

from encounter.model.gear import Effect, Power, Weapon
from encounter.model.machines import COMBATANT_MACHINES
from encounter.model.state import STATS, Combatant, State

_HARMFUL = (
    *("damage", "rating", "nonlethal", "skill", "accuracy", "deals", "made_of", "bane", "inflicts"),
    *("penetration", "wear", "bypass", "bypass_worn", "crushing", "stun", "against"),
)
RELATIONS = ("heeds", "ignores", "contacts", "aimed_by", "holds")


class Audiences(NamedTuple):
    """`anyone` and `own_side` are copied as they are, so none may hold a name or the GM's words.

    Those that do are `reworded` by `state_filter`. What anyone sees is a field in `seen` too.
    """

    anyone: tuple[str, ...] = ()
    own_side: tuple[str, ...] = ()
    reworded: tuple[str, ...] = ()
    gm: tuple[str, ...] = ()


FIELDS: dict[type, Audiences] = {
    State: Audiences(
        anyone=("round", "ended", "limit", "move_left", "action_left"),
        own_side=("blows_left", "extra_left", "extra_blows", "escape_used"),  # in their own turn
        reworded=("step", "turn", "outcome", "winner", "combatants", "ground", "removed"),
        gm=("reached", "departed", "renamed"),
    ),
    Combatant: Audiences(
        anyone=(
            *(*COMBATANT_MACHINES, "shape"),
            *("staggered", "evading", "ignores_all", "surprised", "readied"),
        ),
        own_side=(
            *(*STATS, "skills", "hp", "max_hp", "sta", "max_sta", "rec", "stun", "run", "rate"),
            *("resists", "armour", "natural", "hidden", "dice", "habit", "limit"),
            *("stats", "skill_stats", "pools", "threshold", "tags", "vulnerable", "immune", "worn"),
            *("stance_used", "defended_in", "steady", "winded", "death_saves"),
            *("mook", "delayed", "readied_blows"),
        ),
        reworded=(
            *("name", "gender", "seat", "side", "weapons", "powers", "effects", "declared"),
            *("held_by", "aim", "aim_range", "initiative", *RELATIONS),
        ),
        gm=(
            *("hero", "alias", "was_seen", "untold", "notes", "tentative", "ranges", "freely_used"),
            *("initiative_die", "initiative_kept", "tiebreak", "passed_in"),
        ),
    ),
    Weapon: Audiences(
        anyone=("hands", "hand", "rank", "state"),
        own_side=(
            *(*_HARMFUL, "missile", "shots", "reload", "firearm", "shield", "reach", "strong"),
            *("flat", "range", "reliability", "worn", "rate", "loaded", "ammo", "progress"),
        ),
        reworded=("name", "kind"),
    ),
    Power: Audiences(
        own_side=(
            *(*_HARMFUL, "name", "takes", "targets", "cost", "charges", "max_charges"),
            *("difficulty", "healing", "location", "leaves", "cures", "per_point"),
            *("chance_per_point", "rounds"),
        ),
    ),
    Effect: Audiences(
        anyone=("name",),  # an effect whose name is kept back is left out whole
        own_side=(
            *("attack", "defence", "damage", "rounds", "heal", "stats", "skills", "bonus", "bane"),
            *("absorb", "uses", "then", "lasting", "deals", "location", "bypass"),
        ),
        reworded=("by", "until"),
        gm=("secret",),
    ),
}


def copied(record: State | Combatant | Weapon | Power | Effect, *, own: bool) -> dict[str, Any]:
    """The fields that pass as they are."""
    audiences = FIELDS[type(record)]
    names = audiences.anyone + audiences.own_side if own else audiences.anyone
    return {name: getattr(record, name) for name in names}
