"""Telling an event in sentences, and a check with the reason for every modifier."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from encounter.wording import phrases
from encounter.wording.language import _, term

if TYPE_CHECKING:
    from encounter.events import Event
    from encounter.model.outcomes import Action, Check, Harm, Modifier, Planned, Remark


def sentences(event: "Event") -> list[str]:
    """What was done, then what came of it."""
    told = [contest(action) for action in event.actions if action.total is not None]
    if event.remarks:
        told += _remarks(event.remarks, phrases.OPENING)
    told += map(wound, event.harm)
    told += [_save(check) for check in event.checks if check.kind == "save"]
    for path, _old, _new, trigger in event.changes:
        if trigger in phrases.TRIGGERS and not _already_told(event, trigger):
            told.append(_(phrases.TRIGGERS[trigger], who=path[1]))
    if event.remarks:
        told += _remarks(event.remarks, phrases.CLOSING)
    if event.forced:
        told.append(_("(Forced by the GM.)"))
    return told or [event.command]


def _already_told(event: "Event", trigger: str) -> bool:
    return phrases.TOLD_BY.get(trigger) == event.type or event.type == "release"


def contest(action: "Action") -> str:
    lands, fails = phrases.CONTESTS.get(action.verb, phrases.UNKNOWN_CONTEST)
    weapon = weapon_name(action.weapon) if action.weapon else ""
    deed = _(lands if action.success else fails, who=action.actor, other=action.target, what=weapon)
    if action.success:
        return _("{deed}: {total} beats {bar}.", deed=deed, total=action.total, bar=action.bar)
    if (action.total or 0) > (action.bar or 0):
        return _("{deed}: a rival rolled as well or better.", deed=deed)
    return _("{deed}: {total} doesn't beat {bar}.", deed=deed, total=action.total, bar=action.bar)


def wound(harm: "Harm") -> str:
    notes = [term(harm.location)] if harm.location else []
    if harm.cause == "choke":
        notes.append(_("choking"))
    elif harm.cause == "effect" and harm.weapon:
        notes.append(harm.weapon)
    if harm.critical:
        notes.append(_("{severity} critical", severity=term(harm.critical)))
    if harm.absorbed:
        notes.append(_("armour stops {amount}", amount=harm.absorbed))
    loss = _(
        "{who} loses {amount} {pool}", who=harm.target, amount=harm.amount, pool=term(harm.pool)
    )
    return f"{loss} ({', '.join(notes)})." if notes else f"{loss}."


def _save(check: "Check") -> str:
    passed = check.rolled < check.total
    if check.skill == "death":
        sentence = _("{who} passes a death save.") if passed else _("{who} fails a death save.")
    else:
        sentence = _("{who} passes a stun save.") if passed else _("{who} fails a stun save.")
    return sentence.format(who=check.who)


def _remarks(remarks: "tuple[Remark, ...]", table: dict[str, str]) -> Iterator[str]:
    for kind, who, other, what, detail, number in remarks:
        if kind in table:
            words = term(detail) if detail and kind in phrases.WORDED_DETAIL else detail
            thing = weapon_name(what or "")
            yield _(table[kind], who=who, other=other, what=thing, detail=words, number=number or 0)


def weapon_name(name: str) -> str:
    """`dart-2` in the reader's language."""
    kind, dash, number = name.rpartition("-")
    return term(kind) + dash + number if number.isdigit() else term(name)


def label(modifier: "Modifier") -> str:
    """The reason for a modifier."""
    rule, _value, detail = modifier
    if rule not in phrases.MODIFIERS or (rule == "gm" and detail):
        return detail or rule
    return _(phrases.MODIFIERS[rule], detail=term(detail))


def breakdown(check: "Check | Planned") -> str:
    """`brawling 13, prone -2`: all that a check has before its dice."""
    parts = [f"{term('stun' if check.kind == 'save' else check.skill)} {check.base}"]
    parts += [f"{label(modifier)} {modifier.value:+d}" for modifier in check.modifiers]
    return ", ".join(parts)


def working(check: "Check") -> str:
    """`brawling 13, prone -2, d10 5 = 16`: how a check came to its total."""
    roll = f"{check.die.rstrip('!')} {check.rolled}"
    if len(check.dice) > 1:
        fudge = check.die.lower().endswith("f")
        faces = ["0+-"[face % 3] if fudge else str(face) for face in check.dice]
        roll += f" ({('' if fudge else ' ').join(faces)})"
    if check.kind == "save":
        sums = f"{breakdown(check)} = {check.total}"
        return _("{sums}; {roll}, which must be lower", sums=sums, roll=roll)
    sums = f"{breakdown(check)}, {roll} = {check.total}"
    if check.difficulty is None:
        return sums
    return _("{sums}; difficulty {difficulty}", sums=sums, difficulty=check.difficulty)
