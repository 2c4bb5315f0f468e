"""A player's sheet and powers, in plain words."""

from functools import partial
from typing import Any

from markupsafe import Markup

from encounter.model.gear import Power
from encounter.model.sparse import stated
from encounter.model.state import STATS, Combatant
from encounter.offers.form_words import label
from encounter.offers.gear_words import effect_in_words, in_words
from encounter.rulebook import Rules
from encounter.views.players import AnyCombatant
from encounter.views.sheet import parts_of
from encounter.web.templating import fragment
from encounter.wording.language import _, capital, plural, weapon_label

_WHAT_IT_DOES = (
    *("damage", "healing", "inflicts", "cures", "stun"),
    *("per_point", "stun_step", "stun_holds", "aimable", "per_margin"),
)


def sheet(me: AnyCombatant | None, rules: Rules) -> Markup:
    if not isinstance(me, Combatant):
        return Markup()
    stats = {stat: getattr(me, stat) for stat in STATS} | me.stats
    derived = {key: getattr(me, key) for key in ("run", "rec", "stun")}
    derived |= {key: it for key in ("vigor", "toxicity") if (it := getattr(me, key))}
    numbers = {
        "": {label(key): number for key, number in (stats | derived).items()},
        "skills": {label(skill, "skill"): level for skill, level in me.skills.items() if level},
        "armour": {label(where): it for where, it in me.armour.items() if any(me.armour.values())},
    }
    parts = parts_of(me, partial(in_words, rules=rules, bearer=me), weapon_label)
    return fragment("seats/phone_regions.html", "sheet", me, numbers, parts)


def power_lines(power: Power, rules: Rules) -> tuple[str, str]:
    """What a power does, without how it is aimed or rolled, and what it costs."""
    facts: dict[str, Any] = {key: it for key, it in stated(power).items() if key in _WHAT_IT_DOES}
    lasting = power.leaves and effect_in_words(power.leaves, rules)
    does = " · ".join(filter(None, [lasting, in_words(Power(power.name, **facts), rules)]))
    return capital(does), _cost_of(power)


def _cost_of(power: Power) -> str:
    costs = ", ".join(f"{label(it.pool).lower()} {it}" for it in power.costs)
    told = [_("Costs {what}", what=costs)] if costs else []
    if power.charges is not None:
        told.append(plural("{count} use left", "{count} uses left", power.charges))
    return " · ".join(told) or _("Costs nothing")
