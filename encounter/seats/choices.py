"""What a player can do now, with their own modifiers. Odds would tell the enemy's numbers."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from encounter.commands import VERBS, Command
from encounter.errors import Refused
from encounter.grammar.kinds import Deed
from encounter.grammar.params import ALL
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.rules import preview
from encounter.story.event_json import labelled
from encounter.story.parts import Planned

# A flag that is added where it alone stands in the way.
_WAYS_ROUND = {"turn-spent": "extra", "hands-full": "swap"}


class Choice(NamedTuple):
    """A legal command. `check` is the player's own side of it, before the dice."""

    command: Command
    check: Planned | None = None

    def to_dict(self) -> dict[str, Any]:
        command, check = self
        own = check and {
            "skill": check.skill,
            "base": check.base,
            "modifiers": labelled(check.modifiers),
            "bonus": check.bonus,
        }
        about = {"verb": command.verb, "actor": command.actor, "target": command.target}
        return {"command": str(command), **about, "check": own}


def choice_of(seen: State, rules: Rules, command: Command) -> Choice:
    legal = preview(seen, command, rules)
    plan = legal.plan
    return Choice(legal.command, plan.attack if plan and not plan.is_fixed else None)


def choices_for(
    seen: State, rules: Rules, actor: str, targets: Iterable[str], kind: type[Command] = Deed
) -> list[Choice]:
    """In the order of the table of commands."""
    others = [name for name in targets if name != actor]
    rows = (row for row in VERBS.values() if issubclass(row, kind))
    commands = (row.of(actor, it) for row in rows for it in _options(seen, row, actor, others))
    return [choice for command in commands if (choice := _if_legal(seen, rules, command))]


def _if_legal(seen: State, rules: Rules, command: Command) -> Choice | None:
    try:
        return choice_of(seen, rules, command)
    except Refused as refusal:
        flag = _WAYS_ROUND.get(refusal.code, "")
        if flag not in command.keys or flag in command.options:
            return None
        return _if_legal(seen, rules, command.of(command.actor, command.options | {flag: True}))


def _options(
    seen: State, row: type[Command], actor: str, others: list[str]
) -> Iterator[Mapping[str, object]]:
    """A verb's first word, with each value that is worth trying."""
    first, one = row.first_word, seen.combatants[actor]
    if first is None or (first.kind == "combatant" and not first.required):
        yield {}
    elif first.kind == "combatant":
        names = [*others, ALL] if "all" in first.choices else others
        yield from ({first.name: (name,) if first.many else name} for name in names)
    elif first.kind == "power":
        for power in one.powers:
            yield {first.name: power}
            yield from ({first.name: power, "targets": (name,)} for name in others)
    else:
        weapons = seen.ground if row.verb == "pickup" else one.weapons
        yield from ({first.name: word} for word in first.choices or weapons)
