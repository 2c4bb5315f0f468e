"""B10, W12: moving, standing, resting, and handling weapons."""

from encounter.errors import Refused
from encounter.grammar import table
from encounter.rules.engine.attempt import Attempt, Effort, Steps, rule
from encounter.rules.engine.harm import regain_stamina
from encounter.rules.engine.relations import leave_melee, let_go
from encounter.rules.engine.weapons import can_take_in_hand, choose, named, pass_on, take_in_hand
from encounter.wording.language import _


@rule(table.Move)
def walk(move: Attempt) -> Steps:
    """B10: up to spd metres. It ends their contacts, and any hold that they have (W13)."""
    move.spend_move()
    yield from _travel(move, move.actor.spd, "moves")


@rule(table.Run)
def run(move: Attempt) -> Steps:
    move.spend_turn()
    yield from _travel(move, move.actor.run, "runs")


def _travel(move: Attempt, farthest: int, remark: str) -> Steps:
    require_mobile(move)
    move.metres = distance_within(move, farthest)
    yield Effort()
    move.actor.say(remark if move.metres is None else f"{remark}-far", number=move.metres)
    let_go(move.actor)
    leave_melee(move.actor)


def require_mobile(move: Attempt) -> None:
    """W6, W12."""
    if move.actor.held_by:
        raise move.refuse("held", _("{who} can't {verb} while held."), "escape")
    if move.actor.posture == "prone":
        raise move.refuse("prone", _("{who} can't {verb} while prone."), "stand")


def distance_within(move: Attempt, farthest: int) -> int | None:
    metres: int | None = move.options.get("metres")
    if metres is not None and metres > farthest:
        message = _("{who} can cover {metres} m at most.", who=move.actor.name, metres=farthest)
        raise Refused("too-far", message)
    return metres


@rule(table.Stand)
def stand(move: Attempt) -> Steps:
    """W12: standing takes the move."""
    if move.actor.posture == "standing":
        raise move.refuse("already", _("{who} is already standing."))
    move.spend_move()
    yield Effort()
    move.actor.fire("stand")


@rule(table.Recover)
def recover(move: Attempt) -> Steps:
    move.spend_turn()
    yield Effort()
    regain_stamina(move.actor, move.actor.rec)


@rule(table.Evade)
def evade(move: Attempt) -> Steps:
    """X3: until their next turn, melee attackers are hindered and defences are free."""
    if not move.rules.stamina.evade:
        raise move.refuse("not-in-rules", _("These rules have no {verb}."))
    move.spend_turn()
    yield Effort()
    move.actor.set("evading", True)
    move.actor.say("evades")


@rule(table.Draw)
def draw(move: Attempt) -> Steps:
    move.spend_action()
    actor, word = move.actor, move.options.get("weapon")
    carried = [w for w in actor.weapons.values() if w.hands and not (w.hand or w.broken)]
    weapon = choose(actor, word, [w for w in carried if can_take_in_hand(actor, w)])
    if weapon is None:
        if choose(actor, word, carried):
            raise move.refuse("hands-full", _("{who} has too few hands free."), "drop")
        raise move.refuse("no-weapon", _("{who} has no such weapon to draw."))
    yield Effort()
    take_in_hand(actor, weapon.name)
    actor.say("draws", what=weapon.name)


@rule(table.Pickup)
def pickup(move: Attempt) -> Steps:
    """B10: into a hand if there is room, or else carried."""
    move.spend_action()
    ground = move.scene.now.ground
    if not ground:
        raise Refused("no-weapon", _("There is nothing on the ground."))
    word = move.options.get("weapon") or next(iter(ground))
    name = named(ground, word, _("There is no '{name}' on the ground."))[0].name
    if (yield Effort(claim=("ground", name))):
        move.actor.say("picks-up", what=pass_on(move.scene, name, None, move.actor).name)
    else:
        move.actor.say("misses-pickup", what=name)


@rule(table.Drop)
def drop(move: Attempt) -> None:
    actor = move.actor
    loose = [*actor.in_hand, *(w for w in actor.weapons.values() if w.hands)]
    word = move.options.get("weapon")
    weapon = choose(actor, word, loose if word else actor.in_hand)
    if weapon is None:
        raise move.refuse("no-weapon", _("{who} has no such weapon to drop."))
    actor.say("drops", what=pass_on(move.scene, weapon.name, actor, None).name)
