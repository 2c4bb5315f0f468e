"""X10: stabilising the dying."""

import attrs

from encounter.grammar.converters import from_params, to_modifiers
from encounter.grammar.fields import Mod, Whom
from encounter.grammar.kinds import Rolled
from encounter.rules.engine.attempt import Attempt, Contest, Steps, rule
from encounter.rules.engine.closing import reach_for
from encounter.story.event import Contested
from encounter.wording.language import N_, _


class Stabilised(Contested): ...


@attrs.frozen(slots=False, kw_only=True, field_transformer=from_params)
class Stabilise(Rolled[Stabilised]):
    help = N_("Give first aid to someone who is dying.")
    told = N_("{who} stabilises {other}"), N_("{who} fails to stabilise {other}")
    target: Whom = attrs.field(kw_only=False)
    mod: Mod = attrs.field(default=(), converter=to_modifiers)


@rule(Stabilise)
def stabilise(move: Attempt[Stabilise]) -> Steps:
    """X10: a check that beats the target's hit points below 0 brings them back to 1."""
    skill, target = move.rules.wounds.first_aid, move.target
    if skill is None:
        raise move.refuse("not-in-rules", _("These rules have no {verb}."))
    move.spend_action()
    move.require_can(target, "revive", _("{other} isn't dying."), code="not-dying")
    reach_for(move, target)
    move.mod, move.difficulty = move.command.mod, -target.hp
    if (yield Contest(skill, met_by=(), kind="skill")):
        target.set("hp", max(target.hp, 1))
        target.trigger("revive")
