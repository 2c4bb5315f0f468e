"""The exact odds of one action, from the checks that play would plan and its damage code."""

from typing import Any

import attrs

from encounter.analysis.blows import amounts_of
from encounter.analysis.contests import margins
from encounter.analysis.distributions import values_of
from encounter.analysis.shares import percent
from encounter.analysis.unattended import with_dice_rolled
from encounter.commands import Command, Save, parse
from encounter.errors import Refused, try_this
from encounter.grammar.translation import translated
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.rules import Luck, preview
from encounter.rules.decide import Preview, play
from encounter.rules.engine.damage import drops
from encounter.story import narration
from encounter.story.event_json import labelled
from encounter.story.parts import Planned
from encounter.views.layout import columns
from encounter.wording.language import _, term

_PLACES = 13  # a sum of many floats misses 1 by a little, and a certain drop should say so


@attrs.frozen
class Odds:
    """`damage` is the mean over hits and misses, and `drop` the chance that it empties `pool`."""

    command: str
    actor: str | None
    target: str | None
    success: float
    checks: tuple[Planned, ...] = ()
    damage: float = 0.0
    drop: float = 0.0
    pool: str | None = None

    @property
    def text(self) -> str:
        command = translated(parse(self.command))
        if not self.checks and self.success:
            return _("{command}: certain, with nothing to roll.", command=command)
        success = percent(self.success)
        lines = [_("{command}: {chance} to succeed.", command=command, chance=success)]
        lines += columns([(check.who, _sums(check)) for check in self.checks])
        if self.pool:
            harm = _("Expected damage: {amount} {pool}. Chance to drop {who}: {chance}.")
            amount, pool, drop = f"{self.damage:.1f}", term(self.pool), percent(self.drop)
            lines.append(harm.format(amount=amount, pool=pool, who=self.target, chance=drop))
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        checks = [_plain(check) for check in self.checks]
        return attrs.asdict(self, recurse=False) | {"checks": checks, "text": self.text}


def _sums(check: Planned) -> str:
    sums = narration.breakdown(check) + f" = {check.bonus}" * bool(check.modifiers)
    return narration.with_difficulty(sums, check)


def _plain(check: Planned) -> dict[str, Any]:
    return check._asdict() | {"modifiers": labelled(check.modifiers)}


def odds(state: State, command: str | Command, rules: Rules) -> Odds:
    """Raises `Refused` where play would. Dice typed in the command count as already rolled."""
    previewed = preview(state, parse(command) if isinstance(command, str) else command, rules)
    command, plan, move = previewed.command, previewed.plan, previewed.move
    if command.typed:  # which play would refuse if they can't come up
        play(with_dice_rolled(state), command, rules, Luck(0, 0))
    if isinstance(command, Save):
        return _save(state, previewed, rules)
    if not command.has_actor:
        message = _("{verb} has no odds: no one attempts it.", verb=term(command.verb))
        raise Refused("no-odds", message, try_this("encounter simulate"))
    won = margins(previewed, rules)
    checks = tuple(filter(None, (plan.attack, plan.reply))) if plan else ()
    target = move.target_name if move else command.target
    found = Odds(str(command), command.actor, target, won.success, checks)
    if plan and move and (blow := move.contest.blow):
        damage = drop = 0.0
        for amount, share in amounts_of(move, plan, blow, won).items():
            damage += amount * share
            drop += share * drops(move.target, amount, lethal=blow.lethal)
        pool = "hp" if blow.lethal else "sta"
        found = attrs.evolve(found, damage=damage, drop=round(drop, _PLACES), pool=pool)
    return found


def chance(previewed: Preview, rules: Rules) -> float | None:
    """Only the chance of success, and quickly. None where there is no check, or none in reach."""
    if previewed.plan is None:
        return None
    try:
        return margins(previewed, rules).success
    except Refused:
        return None


def _save(state: State, previewed: Preview, rules: Rules) -> Odds:
    """B8. A save has no plan apart from its roll, so one is rolled and its dice are set aside."""
    command = previewed.command
    check = play(with_dice_rolled(state), command, rules, Luck(0, 0)).checks[0]
    planned = Planned._make(check[: len(Planned._fields)])
    dice, known = rules.check.save, check.dice if check.typed else ()
    success = float(values_of(dice, known).probability("<", planned.bonus))
    return Odds(str(command), command.actor, None, success, (planned,))
