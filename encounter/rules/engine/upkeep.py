"""B8, B12, W9, X3, X6: what time does to a combatant, once in each turn or round."""

from encounter.rules.engine.checks import roll_save
from encounter.rules.engine.damage import Wound
from encounter.rules.engine.harm import can_wake, come_round, death_save, regain_stamina, suffer
from encounter.rules.engine.scene import Fighter
from encounter.story.phrases import phrase
from encounter.wording.language import N_

_ENDS = N_("An effect on {who} ends: {detail}.")
EFFECT_ENDS = phrase("effect-ends", _ENDS, "all", closes=True, several=_ENDS)


def tick(fighter: Fighter) -> None:
    """Death saves, choking and effects. Their harm tells in the next `aftermath`."""
    if fighter.life == "dying" and not fighter.fallen:
        death_save(fighter)
    if fighter.fallen:
        return
    if fighter.breath == "choking":
        choke = Wound(fighter.scene.rules.brawling.choke, 0)
        suffer(fighter, choke, "choke", fighter.held_by, lethal=True)
    for name, effect in list(fighter.effects.items()):
        if effect.damage:
            suffer(fighter, Wound(effect.damage, 0), "effect", effect.by, lethal=True, weapon=name)
        if effect.rounds:
            fighter.put("effects", name, "rounds", value=effect.rounds - 1)


def needs_rest(fighter: Fighter) -> bool:
    """Is this turn spent on coming round?"""
    return fighter.wits != "clear" or fighter.winded


def rest(fighter: Fighter) -> None:
    """The unconscious and the winded regain stamina; whoever can, saves to come round."""
    if fighter.fallen:
        return
    if fighter.wits == "unconscious" or fighter.winded:
        regain_stamina(fighter, fighter.rec)
        fighter.set("winded", False)
    if (fighter.wits == "stunned" or can_wake(fighter)) and roll_save(fighter):
        come_round(fighter)


def expire_effects(fighter: Fighter) -> None:
    for name, effect in list(fighter.effects.items()):
        if effect.rounds == 0:
            end_effect(fighter, name)


def end_effect(fighter: Fighter, name: str) -> None:
    fighter.scene.erase(fighter.effects[name], ("combatants", fighter.name, "effects", name))
    fighter.say(EFFECT_ENDS, detail=name)
