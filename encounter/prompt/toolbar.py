"""The two lines under the prompt: who comes next, and what the line so far would do."""

from itertools import islice

from encounter.commands import Command, Ruling, parse
from encounter.errors import Refused
from encounter.facade import Encounter
from encounter.model.state import State
from encounter.prompt import words
from encounter.prompt.unfinished import read_begun
from encounter.rulebook import Rules
from encounter.rules.schedulers import scheduler_now
from encounter.story.check_words import breakdown
from encounter.views import status
from encounter.wording.language import _

_MOST_LISTED = 20


def queue(state: State, rules: Rules) -> str:
    """The living in turn order, from the one whose turn it is."""
    everyone = (state.combatants[name] for name in scheduler_now(state, rules).queue(state))
    living = islice((one for one in everyone if one.life != "dead"), _MOST_LISTED)
    return " │ ".join(
        " ".join([one.name, f"{one.hp}/{one.max_hp}", *status.conditions(one)]) for one in living
    )


def hint(fight: Encounter, text: str) -> str:
    """The typed command's modifiers, or why it would be refused, or else how it is written."""
    word, rest = words.split(text)
    if word == "odds" and rest:
        text = rest
    elif word:
        return f"{words.usage(word)}  {_(words.WORDS[word].help)}"
    try:
        command = parse(text)
    except Refused:
        return _how_it_is_written(text)
    if not command.has_actor and not isinstance(command, Ruling):
        return _usage(command)
    try:
        plan = fight.preview(command).plan
    except Refused as refusal:
        return str(refusal)
    if plan is None:
        return _usage(command)
    sides = [f"{side.who}: {breakdown(side)}" for side in (plan.attack, plan.reply) if side]
    if plan.attack.difficulty is not None:
        sides.append(_("difficulty {difficulty}", difficulty=plan.attack.difficulty))
    return " │ ".join(sides)


def _how_it_is_written(text: str) -> str:
    for head in (text, text.rpartition(" ")[0]):
        try:
            command = read_begun(head).command
        except Refused:
            continue
        if command:
            return _usage(command)
    return _(words.KEYS)


def _usage(command: Command) -> str:
    return f"{command.usage()}  {_(command.help)}"
