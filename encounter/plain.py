"""An event as plain JSON values. It is the inner loop of every export, hence the plain loops."""

import time
from functools import lru_cache
from json import JSONEncoder
from typing import TYPE_CHECKING, Any

from encounter.model.outcomes import Modifier
from encounter.wording.language import language
from encounter.wording.narration import label, sentences

if TYPE_CHECKING:
    from encounter.events import Event

Plain = dict[str, Any]

_json = lru_cache(maxsize=1024, typed=True)(JSONEncoder(ensure_ascii=False).encode)


def as_dict(event: "Event") -> Plain:
    speech = language.get()
    actions, harm, checks, rolls, changes = [], [], [], [], []
    for verb, actor, target, success, weapon, defence, metres, total, bar in event.actions:
        actions.append(
            {
                "verb": verb,
                "actor": actor,
                "target": target,
                "success": success,
                "weapon": weapon,
                "defence": defence,
                "metres": metres,
                "total": total,
                "bar": bar,
            }
        )
    for source, target, pool, location, weapon, cause, critical, amount, absorbed in event.harm:
        harm.append(
            {
                "source": source,
                "target": target,
                "pool": pool,
                "location": location,
                "weapon": weapon,
                "cause": cause,
                "critical": critical,
                "amount": amount,
                "absorbed": absorbed,
            }
        )
    for (
        who,
        against,
        kind,
        skill,
        opposed,
        base,
        modifiers,
        difficulty,
        die,
        typed,
        total,
        dice,
    ) in event.checks:
        labelled = []
        for modifier in modifiers:
            labelled.append(_labelled(speech, modifier).copy())
        checks.append(
            {
                "who": who,
                "against": against,
                "kind": kind,
                "skill": skill,
                "opposed": opposed,
                "base": base,
                "modifiers": labelled,
                "difficulty": difficulty,
                "die": die,
                "typed": typed,
                "total": total,
                "dice": [*dice],
            }
        )
    for who, purpose, die, typed, dice in event.rolls:
        rolls.append({"who": who, "purpose": purpose, "die": die, "typed": typed, "dice": [*dice]})
    for path, old, new, trigger in event.changes:
        old = f"{old}" if type(old) is int else _json(old)
        new = f"{new}" if type(new) is int else _json(new)
        changes.append({"path": [*path], "old": old, "new": new, "trigger": trigger})
    return {
        "fight": event.fight,
        "id": event.id,
        "parent": event.parent,
        "step": event.step,
        "type": event.type,
        "time": iso_time(event.time),
        "round": event.round,
        "actor": event.actor,
        "target": event.target,
        "success": event.success,
        "metres": event.metres,
        "forced": event.forced,
        "declared": event.declared,
        "command": event.command,
        "text": " ".join(sentences(event)),
        "actions": actions,
        "harm": harm,
        "checks": checks,
        "rolls": rolls,
        "remarks": [remark._asdict() for remark in event.remarks] if event.remarks else [],
        "changes": changes,
    }


@lru_cache(maxsize=4096)
def _labelled(_speech: str, modifier: Modifier) -> Plain:
    return {"rule": modifier.rule, "value": modifier.value, "label": label(modifier)}


@lru_cache(maxsize=64)
def iso_time(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
