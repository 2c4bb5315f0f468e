"""What a real die is for, what it must beat, and what hangs on it."""

from encounter.errors import Stakes
from encounter.rules.engine.damage import Blow
from encounter.rules.engine.scene import Fighter
from encounter.story.check_words import breakdown
from encounter.story.parts import Planned
from encounter.wording.language import _, dice_term, term, thing


def of_check(own: Planned, beat: int | Planned | None = None, stake: str = "") -> Stakes:
    """The stakes of a check. `beat` is a total, or the other side's check if not yet rolled."""
    if isinstance(beat, Planned):
        goal = _("beat the roll of {who} ({sums})", who=beat.who, sums=breakdown(beat))
    elif beat is not None:
        goal = _("roll {least} or more to beat {bar}", least=beat + 1 - own.bonus, bar=beat)
    else:
        goal = _("roll high")
    return Stakes(_about(own), goal, stake)


def of_reply(own: Planned, total: int, stake: str) -> Stakes:
    """B1: the stakes of a defender's check, which has only to tie `total`."""
    goal = _("roll {least} or more to match {bar}", least=total - own.bonus, bar=total)
    return Stakes(_about(own), goal, stake)


def _about(own: Planned) -> str:
    if own.against:
        return _(
            "{who} against {other} ({sums})", who=own.who, other=own.against, sums=breakdown(own)
        )
    return f"{own.who} ({breakdown(own)})"


def at_stake(verb: str, actor: Fighter, target: Fighter, blow: Blow | None) -> str:
    deed = f"{actor.name}: {term(verb)} {target.name}"
    if blow is None:
        return _("At stake: {deed}.", deed=deed)
    if blow.dice:
        deed += f" ({dice_term(blow.dice.text)})"
    return f"{_('At stake: {deed}.', deed=deed)} {_health(target, lethal=blow.lethal)}"


def of_save(save: Planned, fighter: Fighter) -> Stakes:
    goal = _("roll under {bar}", bar=save.bonus)
    if save.skill == "death":
        about, stake = _("{who}'s death save"), _("If it fails, {who} dies.")
    elif fighter.wits == "clear":
        about, stake = _("{who}'s stun save"), _("If it fails, {who} is stunned.")
    else:
        about, stake = _("{who}'s stun save"), _("If it fails, {who} doesn't come round.")
    return Stakes(about.format(who=save.who), goal, stake.format(who=save.who))


def of_chance(victim: Fighter, condition: str, chance: int) -> Stakes:
    about = _("{who}'s chance to be spared ({what})", who=victim.name, what=thing(condition))
    return Stakes(about, _("roll over {bar}", bar=chance))


def of_initiative(own: Planned) -> Stakes:
    about = _("{who}'s initiative ({sums})", who=own.who, sums=breakdown(own))
    return Stakes(about, _("roll high"), _("The highest goes first."))


def of_location(attacker: Fighter, target: Fighter) -> Stakes:
    return Stakes(_("Where {who}'s blow lands on {other}", who=attacker.name, other=target.name))


def of_damage(target: Fighter, location: str, *, lethal: bool) -> Stakes:
    about = _("Damage to {who} ({location})", who=target.name, location=thing(location))
    armour = target.armour.get(location)
    goal = _("the armour stops {amount}", amount=armour) if armour else ""
    return Stakes(about, goal, _health(target, lethal=lethal))


def _health(target: Fighter, *, lethal: bool) -> str:
    left, pool = (target.hp, "hp") if lethal else (target.sta, "sta")
    return _("{who} has {amount} {pool}.", who=target.name, amount=left, pool=term(pool))
