"""One action as a button: what it would do and how likely that is, or why it can't be done."""

from collections.abc import Mapping
from typing import NamedTuple

from encounter.analysis.odds import chance
from encounter.analysis.odds.percentages import percent
from encounter.analysis.odds.prospects import Prospect, prospects
from encounter.commands import VERBS
from encounter.errors import Refused
from encounter.model.gear import Power
from encounter.model.lists import labelled
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.rules import preview
from encounter.rules.actions.powers import is_welcome
from encounter.rules.decide import Preview
from encounter.rules.engine.planning import Plan
from encounter.rules.engine.pools import cost_range
from encounter.web.fields import SEVERAL
from encounter.web.form_words import spoken
from encounter.web.forms import command_from
from encounter.web.gear_words import effect_in_words
from encounter.wording.language import _, capital, plural, term


class Button(NamedTuple):
    """`fields` make the command, together with whatever options and dice the GM has filled in."""

    fields: dict[str, str]
    label: str
    help: str
    detail: str = ""
    refusal: Refused | None = None
    plan: Plan | None = None
    chance: str = ""
    outlook: tuple[tuple[str, str], ...] = ()  # whom it would reach, and what it would do to each
    spends: range = range(0)  # the points that the GM may choose among

    @property
    def verb(self) -> str:
        return self.fields["verb"]


class ButtonMaker(NamedTuple):
    """Makes the buttons of one actor, by putting each command to the rules."""

    state: State
    rules: Rules
    actor: str
    options: Mapping[str, str]

    def button(self, verb: str, detail: str = "", *, in_full: bool = False, **words: str) -> Button:
        row, fields = VERBS[verb], {"verb": verb, "actor": self.actor, **words}
        button = Button(fields, capital(term(verb)), _(row.help), detail)
        try:
            command = command_from(row, {**self.options, **fields}, self.rules)
            legal = preview(self.state, command, self.rules)
        except Refused as refusal:
            return button._replace(refusal=refusal)
        if legal.plan and legal.move and not detail:
            weapon, whom = legal.move.contest.weapon, legal.move.target_name
            detail = spoken(weapon.name) if weapon else "" if words else whom or ""
        return button._replace(
            detail=detail,
            plan=legal.plan,
            chance=_percent(chance(legal, self.rules)),
            outlook=self._outlook(legal) if in_full else (),
        )

    def power(self, power: Power, picked: tuple[str, ...]) -> Button:
        """A harmless one is for the allies among those picked or, with none, for its user."""
        everyone = self.state.combatants
        if is_welcome(power, self.rules):
            side = everyone[self.actor].side
            picked = tuple(name for name in picked if everyone[name].side == side)
        whom = {"targets": SEVERAL.join(picked)} if picked and power.targets != "self" else {}
        button = self.button(
            "use", _terms(power, self.rules), in_full=True, power=power.name, **whom
        )
        ranges = [cost_range(amount) for _pool, amount in labelled(power.cost)]
        spends = next((it for it in ranges if len(it) > 1), range(0))
        return button._replace(label=capital(spoken(power.name)), spends=spends)

    def _outlook(self, legal: Preview) -> tuple[tuple[str, str], ...]:
        try:
            each = prospects(legal, self.rules)
        except Refused:  # too many dice to count
            return ()
        return tuple((it.target, _expected(it, with_chance=len(each) > 1)) for it in each)


def _expected(it: Prospect, *, with_chance: bool) -> str:
    parts = [_percent(it.success)] * with_chance
    if it.pool:
        parts.append(f"≈{it.damage:.1f} {term(it.pool)}")
    if it.drop >= 0.005:
        parts.append(_("{chance} to drop", chance=_percent(it.drop)))
    if it.healing is not None:
        heals = _("heals ≈{amount:.1f}", amount=it.healing)
        parts.append(heals if it.healing else _("nothing to heal"))
    parts += [
        f"{spoken(name)} {_percent(share)}"
        for name, share in it.conditions.items()
        if 0 < share < 1
    ]
    return ", ".join(parts)


def _terms(power: Power, rules: Rules) -> str:
    parts = [f"{amount.replace('-', '–')} {term(pool)}" for pool, amount in labelled(power.cost)]
    if power.charges is not None:
        parts.append(_("{left} of {full} left", left=power.charges, full=power.max_charges))
    if power.targets == "any":
        parts.append(_("any number of targets"))
    elif power.targets not in ("self", "1"):
        parts.append(plural("up to {count} target", "up to {count} targets", int(power.targets)))
    if power.leaves:
        parts.append(effect_in_words(power.leaves, rules))
    return " · ".join(filter(None, parts))


def _percent(share: float | None) -> str:
    return "" if share is None else percent(share, places=0)
