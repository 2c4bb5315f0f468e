"""Telling an event in sentences, and a check with the reason for every modifier."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from encounter.wording import phrases
from encounter.wording.language import _, language, term

if TYPE_CHECKING:
    from encounter.events import Event
    from encounter.model.outcomes import Check, Modifier, Planned, Remark


def sentences(event: "Event") -> list[str]:
    """What was done, then what came of it."""
    told, speech = [], language.get()
    for verb, actor, target, success, weapon, _defence, _metres, total, bar in event.actions:
        if total is not None and bar is not None:
            told.append(
                _contest(speech, verb, actor, target, weapon, success, total > bar).format(
                    total, bar
                )
            )
    for remark in event.remarks:
        if remark.kind in phrases.OPENING:
            told.append(_remark(speech, remark))
    for harm in event.harm:
        told.append(_wound(speech, harm[1:7], harm.absorbed).format(harm.amount))
    for check in event.checks:
        if check.kind == "save":
            told.append(_save(check))
    for path, _old, _new, trigger in event.changes:
        if trigger and trigger in phrases.TRIGGERS and not _already_told(event, trigger):
            told.append(_(phrases.TRIGGERS[trigger], who=path[1]))
    for remark in event.remarks:
        if remark.kind in phrases.CLOSING:
            told.append(_remark(speech, remark))
    if event.forced:
        told.append(_("(Forced by the GM.)"))
    return told or [event.command]


def _already_told(event: "Event", trigger: str) -> bool:
    return phrases.TOLD_BY.get(trigger) == event.type or event.type == "release"


@lru_cache(maxsize=4096)
def _contest(
    _speech: str, verb: str, who: str, other: str | None, weapon: str | None, won: bool, beat: bool
) -> str:
    """The sentence with gaps for its two totals, since all the rest of it recurs."""
    lands, fails = phrases.CONTESTS.get(verb, phrases.UNKNOWN_CONTEST)
    deed = _literal(
        _(lands if won else fails, who=who, other=other, what=weapon_name(weapon or ""))
    )
    if won:
        return _("{deed}: {total} beats {bar}.", deed=deed, total="{0}", bar="{1}")
    if beat:
        return _("{deed}: a rival rolled as well or better.", deed=deed)
    return _("{deed}: {total} doesn't beat {bar}.", deed=deed, total="{0}", bar="{1}")


@lru_cache(maxsize=4096)
def _wound(_speech: str, harm: tuple[Any, ...], absorbed: int) -> str:
    """The sentence with a gap for its amount."""
    target, pool, location, weapon, cause, critical = harm
    notes = [term(location)] if location else []
    if cause == "choke":
        notes.append(_("choking"))
    elif cause == "effect" and weapon:
        notes.append(weapon)
    if critical:
        notes.append(_("{severity} critical", severity=term(critical)))
    if absorbed:
        notes.append(_("armour stops {amount}", amount=absorbed))
    who, pool = _literal(target), _literal(term(pool))
    loss = _("{who} loses {amount} {pool}", who=who, amount="{0}", pool=pool)
    return f"{loss} ({_literal(', '.join(notes))})." if notes else f"{loss}."


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _save(check: "Check") -> str:
    passed = check.rolled < check.total
    if check.skill == "death":
        sentence = _("{who} passes a death save.") if passed else _("{who} fails a death save.")
    else:
        sentence = _("{who} passes a stun save.") if passed else _("{who} fails a stun save.")
    return sentence.format(who=check.who)


@lru_cache(maxsize=4096)
def _remark(_speech: str, remark: "Remark") -> str:
    kind, who, other, what, detail, number = remark
    phrase = phrases.OPENING.get(kind) or phrases.CLOSING[kind]
    words = term(detail) if detail and kind in phrases.WORDED_DETAIL else detail
    thing = weapon_name(what or "")
    return _(phrase, who=who, other=other, what=thing, detail=words, number=number or 0)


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
