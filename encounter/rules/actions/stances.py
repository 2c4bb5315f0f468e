"""O2 to O5, B7: the free choices of whom to fight, whom to ignore and how to defend."""

from encounter.grammar import table
from encounter.grammar.params import ALL
from encounter.rules.actions.missiles import band_for
from encounter.rules.engine.attempt import Attempt, rule
from encounter.rules.engine.budget import spend_stance
from encounter.rules.engine.planning import POINT_BLANK
from encounter.rules.engine.relations import attend, make_contact, regard, take_aim, withdraw
from encounter.rules.engine.weapons import at_the_ready, hurlable
from encounter.wording.language import _


@rule(table.Engage)
def engage(move: Attempt) -> None:
    """O2."""
    _require_in_the_fight(move)
    make_contact(move.actor, move.target, forced=move.forced)
    move.actor.say("engages", move.target.name)


@rule(table.Target)
def target(move: Attempt) -> None:
    """O2, O10."""
    _require_in_the_fight(move)
    actor = move.actor
    missiles = [weapon for weapon in at_the_ready(actor) if weapon.shots] + hurlable(actor)
    band = band_for(move, next(iter(missiles), None))
    if band == POINT_BLANK:
        make_contact(actor, move.target, forced=move.forced)
    if actor.aim not in (None, move.target.name) and actor.aim not in actor.contacts:
        withdraw(actor, at=actor.aim)  # S3: a shot needs its aim
    take_aim(actor, move.target.name, None if band == POINT_BLANK else band)
    actor.say("aims", move.target.name)


@rule(table.Focus)
def focus(move: Attempt) -> None:
    """O3: everyone else is ignored, newcomers too."""
    _require_in_the_fight(move)
    spend_stance(move.actor, move.options)
    attend(move.actor, ignore_all=True, but=move.target.name)
    move.actor.say("focuses", move.target.name)


@rule(table.Ignore)
def ignore(move: Attempt) -> None:
    """O4."""
    _change_regard(move, "ignores", ignore=True)


@rule(table.Resist)
def resist(move: Attempt) -> None:
    """O4."""
    _change_regard(move, "resists", ignore=False)


def _change_regard(move: Attempt, remark: str, *, ignore: bool) -> None:
    actor, enemies = move.actor, move.options["enemies"]
    spend_stance(actor, move.options)
    if ALL in enemies:
        attend(actor, ignore_all=ignore)
        actor.say(f"{remark}-all")
        return
    for name in reversed(enemies):  # the first is left as the event's target
        move.aim_at(name)
    for name in enemies:
        regard(actor, name, ignore=ignore)
        actor.say(remark, name)


@rule(table.Defend)
def defend(move: Attempt) -> None:
    """B7: a habit, which falls back to a dodge where it can't be used."""
    move.actor.set("habit", move.options["defence"])
    move.actor.say("defends", what=move.options["defence"])


def _require_in_the_fight(move: Attempt) -> None:
    if move.target.out:
        raise move.refuse("target-out", _("{other} is out of the fight."))
