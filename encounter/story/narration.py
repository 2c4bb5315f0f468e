"""Telling an event in sentences, and a check with the reason for every modifier."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from encounter.story import phrases
from encounter.story.parts import Action, Check, EventData, Harm, Modifier, Planned, Remark
from encounter.story.phrases import PHRASES
from encounter.wording.language import _, dice_term, term, terms

Blows = dict[tuple[str | None, str, str | None], list[Harm]]


def sentences(event: EventData) -> list[str]:
    """What was done, then what came of it."""
    told, remarks = [], tuple(it for it in event.remarks if it.kind != phrases.UNUSED.kind)
    blows, harm = _blows_apart(event) if len(event.actions) > 1 else ({}, event.harm)
    for action in event.actions:
        if action.total is not None and action.bar is not None:
            told.append(_contest(action, action.total, action.bar))
            told += map(_wound, blows.pop((action.actor, action.verb, action.target), ()))
    opening = _opening(remarks)
    is_group = _is_group(event)
    told += _remarks(_gathered(remarks[:opening]) if is_group else remarks[:opening])
    told += _wounds(harm) if is_group else map(_wound, harm)
    triggers = [(it.path[1], it.trigger) for it in event.changes if it.trigger in phrases.TRIGGERS]
    saves = [check for check in event.checks if check.kind == "save"]
    if triggers or saves:
        told += _consequences(event, triggers, saves)
    told += _remarks(_gathered(remarks[opening:]) if is_group else remarks[opening:])
    unused = [it for it in event.remarks if it.kind == phrases.UNUSED.kind]
    if event.forced and not any(it.what == "force" for it in unused):
        told.append(_("(Forced by the GM.)"))
    told = told or [event.command]
    if unused:
        words = [".".join(filter(None, [it.who, term(it.what or "")])) for it in unused]
        told.append(_(phrases.UNUSED.sentence, detail=", ".join(words)))
    return told


def _is_group(event: EventData) -> bool:
    return event.target is None and event.type in phrases.GROUPS


def _gathered(remarks: tuple[Remark, ...]) -> tuple[Remark, ...]:
    """Those that differ only in whom they are about, side by side."""
    alike: dict[Remark, list[Remark]] = {}
    for remark in remarks:
        alike.setdefault(remark._replace(who=None), []).append(remark)
    return tuple(remark for run in alike.values() for remark in run)


def _blows_apart(event: EventData) -> tuple[Blows, list[Harm]]:
    """A round's harm by the contest that dealt it, and the rest."""
    contests = (it for it in event.actions if it.total is not None)
    blows: Blows = {(it.actor, it.verb, it.target): [] for it in contests}
    rest: list[Harm] = []
    for harm in event.harm:
        blows.get((harm.source, harm.cause, harm.target), rest).append(harm)
    return blows, rest


def _opening(remarks: tuple[Remark, ...]) -> int:
    """Remarks are in the order that they happened. So many come before any harm or save."""
    for count in range(len(remarks), 0, -1):
        if (phrase := PHRASES.get(remarks[count - 1].kind)) and not phrase.closes:
            return count
    return 0


def _consequences(
    event: EventData, triggers: list[tuple[str, str]], saves: list[Check]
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
    if _is_group(event):
        return [*_moves_together(left), *after_saves]
    return [*(_(phrases.TRIGGERS[trigger], who=who) for who, trigger in left), *after_saves]


def _moves_together(triggers: Iterable[tuple[str, str]]) -> Iterator[str]:
    moved: dict[str, list[str]] = {}
    for who, trigger in triggers:
        moved.setdefault(trigger, []).append(who)
    for trigger, names in moved.items():
        if names[1:] and trigger in phrases.TRIGGERS_OF_SEVERAL:
            yield _(phrases.TRIGGERS_OF_SEVERAL[trigger], who=", ".join(names))
        else:
            yield from (_(phrases.TRIGGERS[trigger], who=who) for who in names)


def _implied(event: EventData, triggers: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Triggers that another sentence has told, or that a later one undid."""
    for action in event.actions:
        if action.success is not False and action.verb in phrases.TELLS:
            whom = action.actor if action.verb == "escape" else action.target
            yield whom or "", phrases.TELLS[action.verb]
    gone = {remark.who for remark in event.remarks if remark.kind in ("removed", "removed-why")}
    for who, trigger in triggers:
        if trigger in ("stun", "faint"):
            yield who, "rally"
        elif trigger in ("collapse", "die") or who in gone:
            yield from ((who, "release"), (who, "breathe"))


def _contest(action: Action, total: int, bar: int) -> str:
    lands, fails = phrases.CONTESTS.get(action.verb, phrases.UNKNOWN_CONTEST)
    who, other, what = action.actor, action.target, weapon_name(action.weapon or "")
    deed = _(lands if action.success else fails, who=who, other=other, what=what)
    if action.success:
        return _("{deed}: {total} beats {bar}.", deed=deed, total=total, bar=bar)
    if total > bar:
        return _("{deed}: a rival rolled as well or better.", deed=deed)
    return _("{deed}: {total} doesn't beat {bar}.", deed=deed, total=total, bar=bar)


def _wounds(harm: Iterable[Harm]) -> Iterator[str]:
    alike: dict[Harm, list[str]] = {}
    for one in harm:
        alike.setdefault(one._replace(target=""), []).append(one.target)
    for one, names in alike.items():
        yield _wound(one._replace(target=", ".join(names)), several=len(names) > 1)


def _wound(harm: Harm, *, several: bool = False) -> str:
    notes = [term(harm.location)] if harm.location else []
    if harm.location == "all":
        notes = [_("all over")]
    if harm.cause == "choke":
        notes.append(_("choking"))
    elif harm.cause == "unknown":  # to the players
        notes.append(_("cause unknown"))
    elif harm.cause == "effect" and harm.weapon:
        notes.append(term(harm.weapon))
    if harm.critical:
        notes.append(_("{severity} critical", severity=term(harm.critical)))
    if harm.absorbed:
        notes.append(_("armour stops {amount}", amount=harm.absorbed))
    pool = term(harm.pool)
    loses = _("{who} each lose {amount} {pool}") if several else _("{who} loses {amount} {pool}")
    loss = loses.format(who=harm.target, amount=harm.amount, pool=pool)
    return f"{loss} ({', '.join(notes)})." if notes else f"{loss}."


def _save(check: Check, *, passed: bool) -> str:
    if check.skill == "death":
        sentence = _("{who} passes a death save.") if passed else _("{who} fails a death save.")
    else:
        sentence = _("{who} passes a stun save.") if passed else _("{who} fails a stun save.")
    return sentence.format(who=check.who)


def _remarks(remarks: tuple[Remark, ...]) -> Iterator[str]:
    """One of a kind that only a later release can tell is passed over."""
    for (kind, other, what, detail, number), run in groupby(remarks, lambda it: (it[0], *it[2:])):
        if phrase := PHRASES.get(kind):
            if detail and phrase.worded and what not in ("side", "held-by"):
                detail = terms(detail)
            names, sentence = [remark.who for remark in run], phrase.sentence
            if phrase.several and len(names) > 1:
                names, sentence = [", ".join(filter(None, names))], phrase.several
            thing = weapon_name(what or "")
            for who in names:
                yield _(
                    sentence, who=who, other=other, what=thing, detail=detail, number=number or 0
                )


def weapon_name(name: str) -> str:
    """`dart-2` in the reader's language."""
    kind, dash, number = name.rpartition("-")
    return term(kind) + dash + number if number.isdigit() else term(name)


def label(modifier: Modifier) -> str:
    """The reason for a modifier."""
    rule, _value, detail = modifier
    if rule not in phrases.MODIFIERS or (rule == "gm" and detail):
        return term(detail) if rule == "effect" else detail or rule
    return _(phrases.MODIFIERS[rule], detail=term(detail))


def breakdown(check: Check | Planned) -> str:
    """`brawling 13, prone -2`: all that a check has before its dice."""
    parts = [f"{term('stun' if check.kind == 'save' else check.skill)} {check.base}"]
    parts += [f"{label(modifier)} {modifier.value:+d}" for modifier in check.modifiers]
    return ", ".join(parts)


def working(check: Check) -> str:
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


def with_difficulty(sums: str, check: Check | Planned) -> str:
    if check.difficulty is None:
        return sums
    return _("{sums}; difficulty {difficulty}", sums=sums, difficulty=check.difficulty)
