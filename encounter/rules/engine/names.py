"""Finding who or what a user means by a word."""

from collections.abc import Collection
from typing import TypeVar

from encounter.errors import Code, Refused
from encounter.grammar.binding import Typed
from encounter.grammar.command import Command
from encounter.grammar.params import ALL
from encounter.grammar.translation import translated
from encounter.model.state import State
from encounter.wording.language import _
from encounter.wording.spelling import did_you_mean, matches, shown

C = TypeVar("C", bound=Command)


def pick(word: str, known: Collection[str], code: Code, missing: str) -> str:
    """The one name that the word spells or begins. `missing` is a message with a `{name}`."""
    if word in known:
        return word
    found = matches(word, known) or matches(word.replace(" ", "-"), known)
    if len(found) == 1:
        return found[0]
    if found:
        names = ", ".join(found[:10]) + ", …" * (len(found) > 10)
        message = _("'{name}' could be any of: {names}.", name=shown(word), names=names)
        raise Refused("ambiguous", message, _("Type more of it."))
    raise Refused(code, missing.replace("{name}", shown(word)), did_you_mean(word, known))


def resolve_names(state: State, command: C, *, exact: bool = False) -> C:
    """The command with its actor, and with every combatant by their full name.

    `exact` is for a command that was resolved before: a name that has gone must not find another.
    """
    here = state.combatants

    def full(word: str) -> str:
        if word in here or word == ALL:
            return word
        gone = exact or (matches(word, state.removed) and not matches(word, here))
        if gone:
            raise Refused("unknown-name", _("{who} isn't in the fight.", who=shown(word)))
        return pick(word, here, "unknown-name", _("No one here is called '{name}'."))

    actor = full(command.actor or _whose_turn(state, command)) if command.has_actor else None
    renamed = {}
    for param in command.naming:
        if (value := command.options.get(param.name)) is not None:
            name = tuple(dict.fromkeys(map(full, value))) if param.many else full(value)
            if name != value:
                renamed[param.name] = name
    dice = command.typed
    if dice and command.verb != "add":  # whose rollers aren't here yet
        # Keyed, because two spellings of one roller are now one.
        rolls = {(who and full(who), purpose): faces for who, purpose, faces in dice}
        dice = tuple(Typed(*key, faces) for key, faces in rolls.items())
    if actor == command.actor and not renamed and dice == command.typed:
        return command
    return command.of(actor, {**command.options, **renamed}, dice)


def _whose_turn(state: State, command: Command) -> str:
    if state.turn is None:
        example = f"{next(iter(state.combatants), _('Hero'))}: {translated(command)}"
        hint = _("Say who acts, as in: {example}", example=shown(example))
        raise Refused("no-actor", _("It is no one's turn."), hint)
    return state.turn
