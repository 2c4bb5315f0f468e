"""Telling an event in sentences, and a check with the reason for every modifier."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import repeat
from typing import TYPE_CHECKING, Any

from encounter.story import phrases
from encounter.wording.language import _, dice_term, language, term, terms

if TYPE_CHECKING:
    from encounter.events import Event
    from encounter.story.parts import Check, Harm, Modifier, Planned, Remark

Blows = dict[tuple[str | None, str], "list[Harm]"]

_FIRST, _SECOND = "\x01", "\x02"  # gaps for numbers; no name can hold a control code


def sentences(event: "Event") -> list[str]:
    """What was done, then what came of it."""
    told, speech, remarks = [], language.get(), event.remarks
    actions = event.actions
    blows, harm = _blows_apart(event) if len(actions) > 1 else (None, event.harm)
    for verb, actor, target, success, weapon, _defence, _metres, total, bar in actions:
        if total is not None and bar is not None:
            sentence = _contest(speech, verb, actor, target, weapon, success, total > bar)
            told.append(sentence.replace(_FIRST, f"{total}").replace(_SECOND, f"{bar}"))
            if blows:
                told += [_harm(speech, blow) for blow in blows.pop((actor, verb), ())]
    opening = _opening(remarks) if remarks else 0
    if opening:
        first = remarks[:opening]
        told += _remarks(speech, _together(first) if event.type == "add" else first)
    for wound in harm:
        told.append(_harm(speech, wound))
    triggers = []
    for change in event.changes:
        if change.trigger and change.trigger in phrases.TRIGGERS:
            triggers.append((change.path[1], change.trigger))
    saves = []
    for check in event.checks:
        if check.kind == "save":
            saves.append(check)
    if triggers or saves:
        told += _consequences(event, triggers, saves)
    if remarks:
        told += _remarks(speech, remarks[opening:])
    if event.forced:
        told.append(_("(Forced by the GM.)"))
    return told or [event.command]


def _blows_apart(event: "Event") -> tuple[Blows, "list[Harm]"]:
    """A round's harm by the contest that dealt it, and the rest."""
    blows: Blows = {(act.actor, act.verb): [] for act in event.actions if act.total is not None}
    rest: list[Harm] = []
    for harm in event.harm:
        blows.get((harm.source, harm.cause), rest).append(harm)
    return blows, rest


def _opening(remarks: "tuple[Remark, ...]") -> int:
    """Remarks are in the order that they happened. So many come before any harm or save."""
    count = len(remarks)
    while count and remarks[count - 1].kind not in phrases.OPENING:
        count -= 1
    return count


def _together(remarks: "tuple[Remark, ...]") -> "tuple[Remark, ...]":
    """Those who are added with one `count=` join in one sentence."""
    kind = remarks[0].kind
    if len(remarks) < 2 or kind not in phrases.JOIN or any(it.kind != kind for it in remarks):
        return remarks
    names = ", ".join(remark.who or "" for remark in remarks)
    return (remarks[0]._replace(kind=phrases.JOIN[kind], who=names),)


def _consequences(
    event: "Event", triggers: list[tuple[str, str]], saves: "list[Check]"
) -> list[str]:
    """How the machines moved, and then each save with what it led to."""
    left = dict.fromkeys(triggers)
    for who, trigger in _implied(event, triggers):
        left.pop((who, trigger), None)
    after_saves = []
    for save in saves:
        passed = save.rolled < save.total
        after_saves.append(_save(save, passed=passed))
        for trigger in phrases.SAVE_LEADS_TO.get((save.skill, passed), ()):
            if (save.who, trigger) in left:
                del left[save.who, trigger]
                after_saves.append(_(phrases.TRIGGERS[trigger], who=save.who))
    return [*(_(phrases.TRIGGERS[trigger], who=who) for who, trigger in left), *after_saves]


def _implied(event: "Event", triggers: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Triggers that another sentence has told, or that a later one undid."""
    for action in event.actions:
        if action.success is not False and action.verb in phrases.TELLS:
            whom = action.actor if action.verb == "escape" else action.target
            yield whom or "", phrases.TELLS[action.verb]
    for who, trigger in triggers:
        if trigger in ("stun", "faint"):
            yield who, "rally"
        elif trigger in ("collapse", "die") or (event.type, event.target) == ("remove", who):
            yield from ((who, "release"), (who, "breathe"))


def _harm(speech: str, harm: "Harm") -> str:
    return _wound(speech, harm[1:7], harm.absorbed).replace(_FIRST, f"{harm.amount}")


def _remarks(speech: str, remarks: "tuple[Remark, ...]") -> Iterable[str]:
    return filter(None, map(_remark, repeat(speech), remarks))


@lru_cache(maxsize=1024)
def _contest(
    _speech: str, verb: str, who: str, other: str | None, weapon: str | None, won: bool, beat: bool
) -> str:
    """The sentence with gaps for its two totals, since all the rest of it recurs."""
    lands, fails = phrases.CONTESTS.get(verb, phrases.UNKNOWN_CONTEST)
    deed = _(lands if won else fails, who=who, other=other, what=weapon_name(weapon or ""))
    if won:
        return _("{deed}: {total} beats {bar}.", deed=deed, total=_FIRST, bar=_SECOND)
    if beat:
        return _("{deed}: a rival rolled as well or better.", deed=deed)
    return _("{deed}: {total} doesn't beat {bar}.", deed=deed, total=_FIRST, bar=_SECOND)


@lru_cache(maxsize=1024)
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
    loss = _("{who} loses {amount} {pool}", who=target, amount=_FIRST, pool=term(pool))
    return f"{loss} ({', '.join(notes)})." if notes else f"{loss}."


def _save(check: "Check", *, passed: bool) -> str:
    if check.skill == "death":
        sentence = _("{who} passes a death save.") if passed else _("{who} fails a death save.")
    else:
        sentence = _("{who} passes a stun save.") if passed else _("{who} fails a stun save.")
    return sentence.format(who=check.who)


@lru_cache(maxsize=1024)
def _remark(_speech: str, remark: "Remark") -> str:
    kind, who, other, what, detail, number = remark
    phrase = phrases.OPENING.get(kind) or phrases.CLOSING.get(kind)
    if phrase is None:  # of a kind that only a later release can tell
        return ""
    is_worded = kind in phrases.WORDED_DETAIL and what not in ("side", "held-by")
    words = terms(detail) if detail and is_worded else detail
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
    roll = f"{dice_term(check.die.rstrip('!'))} {check.rolled}"
    if len(check.dice) > 1:
        fudge = check.die.lower().endswith("f")
        faces = ["0+-"[face % 3] if fudge else str(face) for face in check.dice]
        roll += f" ({('' if fudge else ' ').join(faces)})"
    if check.kind == "save":
        sums = f"{breakdown(check)} = {check.total}"
        return _("{sums}; {roll}, which must be lower", sums=sums, roll=roll)
    return with_difficulty(f"{breakdown(check)}, {roll} = {check.total}", check)


def with_difficulty(sums: str, check: "Check | Planned") -> str:
    if check.difficulty is None:
        return sums
    return _("{sums}; difficulty {difficulty}", sums=sums, difficulty=check.difficulty)
