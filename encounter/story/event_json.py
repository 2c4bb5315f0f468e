"""An event as plain JSON values. It is the inner loop of every export, hence the plain loops."""

import time
from functools import lru_cache
from json import JSONEncoder
from typing import TYPE_CHECKING, Any

from encounter.story.narration import label
from encounter.story.parts import Modifier
from encounter.wording.language import language

if TYPE_CHECKING:
    from encounter.events import Event

Plain = dict[str, Any]

_NOT_CHECKS = frozenset(["location", "damage", "fumble", "scatter", "direction"])
_json = lru_cache(maxsize=1024, typed=True)(JSONEncoder(ensure_ascii=False).encode)


# fmt: off
def as_dict(event: "Event") -> Plain:
    plain, speech = event.__dict__.copy(), language.get()
    actions, harm, checks, rolls, remarks, changes = [], [], [], [], [], []
    for verb, actor, target, success, weapon, defence, metres, total, bar in plain["actions"]:
        actions.append({
            "verb": verb, "actor": actor, "target": target, "success": success, "weapon": weapon,
            "defence": defence, "metres": metres, "total": total, "bar": bar,
        })
    for source, target, pool, location, weapon, cause, critical, amount, absorbed in plain["harm"]:
        harm.append({
            "source": source, "target": target, "pool": pool, "location": location,
            "weapon": weapon, "cause": cause, "critical": critical, "amount": amount,
            "absorbed": absorbed,
        })
    for check in plain["checks"]:
        who, against, kind, skill, opposed, base, given, difficulty, die, typed, total, dice = check
        modifiers = []
        for modifier in _labelled(speech, given) if given else ():
            modifiers.append(modifier.copy())
        checks.append({
            "who": who, "against": against, "kind": kind, "skill": skill, "opposed": opposed,
            "base": base, "modifiers": modifiers, "difficulty": difficulty, "die": die,
            "typed": typed, "total": total, "dice": [*dice],
        })
    for roll in plain["rolls"]:
        if roll[1] in _NOT_CHECKS:
            who, purpose, die, typed, dice = roll
            rolls.append({
                "who": who, "purpose": purpose, "die": die, "typed": typed, "dice": [*dice],
            })
    for kind, who, other, what, detail, number in plain["remarks"]:
        remarks.append({
            "kind": kind, "who": who, "other": other, "what": what, "detail": detail,
            "number": number,
        })
    for path, old, new, trigger in plain["changes"]:
        old = "null" if old is None else f"{old}" if type(old) is int else _json(old)
        new = "null" if new is None else f"{new}" if type(new) is int else _json(new)
        changes.append({"path": [*path], "old": old, "new": new, "trigger": trigger})
    plain["actions"], plain["harm"], plain["checks"] = actions, harm, checks
    plain["rolls"], plain["remarks"], plain["changes"] = rolls, remarks, changes
    plain["time"] = iso_time(plain["time"])
    plain["declared"], plain["text"] = event.declared, event.text
    return plain
# fmt: on


def labelled(modifiers: tuple[Modifier, ...]) -> list[Plain]:
    return [{"rule": one.rule, "value": one.value, "label": label(one)} for one in modifiers]


@lru_cache(maxsize=4096)
def _labelled(_speech: str, modifiers: tuple[Modifier, ...]) -> list[Plain]:
    return labelled(modifiers)


@lru_cache(maxsize=64)
def iso_time(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
