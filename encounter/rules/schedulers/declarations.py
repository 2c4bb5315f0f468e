"""S3: declaring an action, and what becomes of it from one round to the next."""

from encounter import limits
from encounter.errors import Refused
from encounter.grammar.command import Command
from encounter.grammar.kinds import Act
from encounter.grammar.parser import parse
from encounter.rules.engine import stages
from encounter.rules.engine.attempt import Contest, Move
from encounter.rules.engine.budget import Budget, no_extra_actions
from encounter.rules.engine.names import resolve_names
from encounter.rules.engine.planning import POINT_BLANK, plan_contest
from encounter.rules.engine.scene import Fighter, Scene
from encounter.story.event import Event
from encounter.story.phrases import phrase
from encounter.wording.language import N_, _

DECLARES = phrase("declares", N_("{who} declares an action: {what}."), "own side")
DECLARES_AT = phrase(
    "declares-at", N_("{who} declares an action against {other}: {what}."), "own side"
)
LAPSES = phrase("lapses", N_("{who}'s declared action is no longer possible: {what}."), "own side")


class _OneAction(Budget):
    def buy_extra(self, actor: Fighter) -> None:
        raise no_extra_actions()


BUDGET = _OneAction()


def declare(scene: Scene, command: Act[Event]) -> Move:
    """One action, or one melee attack and one ranged. Declaring makes the contact or aim."""
    move = stages.propose(scene, command, BUDGET)
    actor, slot = move.actor, command.slot
    for other, line in list(actor.declared.items()):
        both_in_melee = _is_melee(actor, command) and _is_melee(actor, parse(line, stored=True))
        if "other" in (slot, other) or slot == other or both_in_melee:
            actor.put("declared", other, value=None)
    stages.approach(move)
    if isinstance(move.test, Contest):
        plan_contest(move)  # refuses a defence that can't be used
        if move.test.blow and not scene.rules.damage.from_margin:  # or it would stop the round
            scene.dice.require_fit(actor.name, "damage", move.test.blow.dice)
    options = command.options | ({"target": move.target_name} if move.target_name else {})
    line = str(command.of(actor.name, options, command.typed))
    if len(line) > limits.TEXT:
        raise Refused("limit", _("A text has at most {most} characters.", most=limits.TEXT))
    actor.put("declared", slot, value=line)
    actor.say(DECLARES_AT if move.target_name else DECLARES, move.target_name, what=command.verb)
    scene.declared = True
    return move


def _is_melee(actor: Fighter, command: Command) -> bool:
    """O11: a point-blank shot is a melee attack."""
    point_blank = command.target in actor.contacts or command.options.get("range") == POINT_BLANK
    return point_blank or not (isinstance(command, Act) and command.slot == "ranged")


def standing(fighter: Fighter) -> list[Move]:
    """What they declared, so far as it is still legal."""
    moves = []
    for slot, line in list(fighter.declared.items()):
        command = parse(line, stored=True)
        if move := _still_legal(fighter, command):
            moves.append(move)
        else:
            fighter.put("declared", slot, value=None)
            fighter.say(LAPSES, what=command.verb)
    return moves


def _still_legal(fighter: Fighter, command: Command) -> Move | None:
    scene = fighter.scene
    if not isinstance(command, Act) or command.actor != fighter.name:
        return None
    try:
        return stages.propose(scene, resolve_names(scene.draft.base, command, exact=True), BUDGET)
    except Refused:
        return None


def keep_repeating(fighter: Fighter) -> None:
    """A plain attack repeats while it is legal and its contact or aim lasts."""
    for slot, line in list(fighter.declared.items()):
        command = parse(line, stored=True)
        aimed = slot == "ranged" and command.target == fighter.aim
        lasts = aimed or command.target in fighter.contacts
        repeats = isinstance(command, Act) and command.repeats and lasts
        again = repeats and _still_legal(fighter, command)
        fighter.put("declared", slot, value=command.line if again else None)
