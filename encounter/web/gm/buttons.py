"""One action as a button: what it would do and how likely that is, or why it can't be done."""

from collections.abc import Sequence
from typing import NamedTuple

from encounter.analysis.odds import chance
from encounter.analysis.odds.percentages import percent
from encounter.analysis.odds.prospects import Prospect, prospects
from encounter.commands import Charge, Treat, Use
from encounter.errors import Refused
from encounter.model.gear import Power
from encounter.model.state import State
from encounter.offers.filling import texts_of
from encounter.offers.form_words import spoken
from encounter.offers.gear_words import effect_in_words, in_words
from encounter.offers.listing import Offer
from encounter.offers.values import spendable
from encounter.rulebook import Rules
from encounter.rules.actions.powers import note_on
from encounter.rules.decide import Preview
from encounter.rules.engine.planning import Plan
from encounter.rules.engine.tolls import vigor_warning
from encounter.web.table.map_handling import Json, aim, wants_a_point
from encounter.wording.language import _, capital, name_after_verb, object_of, plural, term

RARE = ("charge", "push", "trip", "disarm")  # these buttons are folded away, and show no odds


class Button(NamedTuple):
    """An action's button. `fields`, with the GM's options and dice, make its command."""

    fields: dict[str, str]
    label: str
    help: str
    detail: str
    refusal: Refused | None
    plan: Plan | None
    chance: str
    outlook: tuple[tuple[str, str], ...]  # each target, and the expected result for that target
    spends: range  # the amounts that the GM may choose to spend on a power
    aim: Json | None = None  # the area that the button lets the GM aim on the map
    closes_in: bool = False  # the action spends the move on getting within reach

    @property
    def verb(self) -> str:
        return self.fields["verb"]


def button(state: State, rules: Rules, offer: Offer[Preview], *, is_tile: bool = False) -> Button:
    """The button for an action. A large one (`is_tile`) shows the likely result and the weapon."""
    command, legal, refusal = offer
    fields, spends, hint = texts_of(command), range(0), _(command.help)
    label = _("Swap to") if "swap" in fields else capital(term(command.verb))
    word = fields.get(command.first_word.name, "") if command.first_word else ""
    detail = name_after_verb(word) if word in state.combatants else object_of(label, spoken(word))
    detail = "" if is_tile else detail
    if isinstance(command, Use):
        user = state.combatants[fields["actor"]]
        power, area = user.powers[command.power], aim(user, command, rules)
        label, spends = capital(spoken(power.name)), spendable(power)
        hint = note_on(user, power) or hint
        warning = legal.toll.warning if legal and not area else ""
        warning = warning or vigor_warning(user, power, rules, state.round)
        paid_for = (legal and legal.move and not area and legal.move.test.power) or power
        detail = " · ".join(filter(None, [_terms(paid_for, rules, is_aimed=bool(area)), warning]))
        if area:
            refusal = None if refusal and wants_a_point(refusal) else refusal
            return Button(fields, label, hint, detail, refusal, None, "", (), spends, area)
    elif isinstance(command, Treat):
        detail = f"{command.target}: {spoken(command.name or '')}"
    elif legal and legal.plan and legal.move and not detail:
        weapon, whom = legal.move.contest.weapon, legal.move.target_name
        detail = spoken(weapon.name) if weapon else "" if word else name_after_verb(whom or "")
        if isinstance(command, Charge):
            detail = detail or term(command.with_)
    closes_in = bool(legal and legal.move and legal.move.closing and command.verb != "charge")
    plan, odds = (legal.plan, _percent(chance(legal, rules))) if legal else (None, "")
    each = _prospects(legal, rules) if legal and is_tile and command.verb not in RARE else ()
    outlook = tuple((it.target, _expected(it, with_chance=len(each) > 1)) for it in each)
    words = label, hint, detail
    return Button(fields, *words, refusal, plan, odds, outlook, spends, closes_in=closes_in)


def odds_by_target(legal: Preview, rules: Rules) -> dict[str, tuple[str, str]]:
    """Map each target to (short, long) odds. Short is the chance or, if certain, the damage."""
    odds = {}
    for it in _prospects(legal, rules):
        is_unsure = it.success not in (None, 1)
        brief = _percent(it.success) if is_unsure else _damage(it)
        odds[it.target] = brief, _expected(it, with_chance=is_unsure)
    return odds


def _prospects(legal: Preview, rules: Rules) -> Sequence[Prospect]:
    try:
        return prospects(legal, rules)
    except Refused:  # too many dice to count
        return ()


def _damage(it: Prospect) -> str:
    return f"≈{it.damage:.1f} {term(it.pool)}" if it.pool else ""


def _expected(it: Prospect, *, with_chance: bool) -> str:
    parts = [*[_percent(it.success)] * with_chance, _damage(it)]
    if it.drop >= 0.005:
        parts.append(_("{chance} to drop", chance=_percent(it.drop)))
    if it.healing is not None:
        heals = _("heals ≈{amount:.1f}", amount=it.healing)
        parts.append(heals if it.healing else _("nothing to heal"))
    parts += [
        f"{spoken(name)} {_percent(share)}" for name, share in it.in_brief.items() if 0 < share < 1
    ]
    return ", ".join(filter(None, parts))


def _terms(power: Power, rules: Rules, *, is_aimed: bool) -> str:
    parts = [f"{cost} {term(cost.pool)}" for cost in power.costs]
    if power.charges is not None:
        parts.append(_("{left} of {full} left", left=power.charges, full=power.max_charges))
    if is_aimed or power.targets == "any":
        parts.append(_("any number of targets"))
    elif power.targets not in ("self", "1"):
        parts.append(plural("up to {count} target", "up to {count} targets", int(power.targets)))
    more = Power(
        stun=power.stun, stun_holds=power.stun_holds, cures=power.cures, aimable=power.aimable
    )
    parts.append(in_words(more, rules))
    if power.leaves:
        parts.append(effect_in_words(power.leaves, rules))
    return " · ".join(filter(None, parts))


def _percent(share: float | None) -> str:
    return "" if share is None else percent(share, places=0)
