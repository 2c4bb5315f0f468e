"""B12, P2, P3: inflicting effects, adding doses to them, counting their uses, and ending them."""

from collections.abc import Iterable, Mapping
from itertools import chain, count
from typing import Any

from encounter import limits
from encounter.grammar.parser import read_keys
from encounter.model.dice import dice
from encounter.model.facts import SHAPES, Value, facts_of
from encounter.model.gear import ActiveEffect
from encounter.model.lists import as_text
from encounter.model.machines import Trigger
from encounter.rulebook import Rules
from encounter.rules.engine import doses, open_doses
from encounter.rules.engine.names import pick
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.engine.weapons import pass_on
from encounter.rules.secrets import in_sight
from encounter.story.phrases import HIT, PARRIED, phrase
from encounter.wording.language import N_, _
from encounter.wording.spelling import fold

Facts = dict[str, Any]

_BEGINS = N_("{who} comes under an effect: {detail}.")
_BEGIN = N_("{who} come under an effect: {detail}.")
_ENDS = N_("An effect on {who} ends: {detail}.")
EFFECT = phrase("effect", _BEGINS, "all", several=_BEGIN, worded=True, follows=["use"])
AFFLICTED = phrase(
    "afflicted", _BEGINS, "all", closes=True, several=_BEGIN, worded=True, follows=[HIT]
)
EFFECT_ENDS = phrase("effect-ends", _ENDS, "all", closes=True, several=_ENDS, worded=True)
_WEAKENS = N_("An effect on {who} weakens: {detail}.")
WEAKENS = phrase("effect-weakens", _WEAKENS, "own side", closes=True, several=_WEAKENS, worded=True)
UNAFFECTED = phrase(
    "unaffected",
    N_("{who} is immune: {detail}."),
    "own side",
    closes=True,
    worded=True,
    follows=[HIT],
)
SOAKS = phrase(
    "soaks",
    N_("{number} is soaked before it reaches {who} ({detail})."),
    "own side",
    worded=True,
    follows=[HIT],
)
LETS_FALL = phrase(
    "lets-fall", N_("{who} can no longer hold the {what}."), "all", closes=True, follows=[HIT]
)
OVERDOSED = phrase("overdosed", N_("{who} has too much toxicity."), "own side", closes=True)
REMINDER = phrase("reminder", N_("For the GM: {detail}."), "gm", closes="all", follows=[HIT])
STAGGERED = phrase("staggered", N_("{who} is staggered."), "all", closes=True, follows=[PARRIED])

# P5: the states that can be inflicted, each with its state machine's trigger, if any.
STATES: dict[str, Trigger | None] = {
    "prone": "fall",
    "stunned": "stun",
    "unconscious": "faint",
    "staggered": None,
}
ROLES = ("user", "target")  # a power's effect may use these words in place of names
_ALWAYS_STATED = {"attack": 0, "defence": 0, "damage": 0}  # an effect needs a field to be stored


def design_facts(options: Mapping[str, Any], record: type) -> Facts:
    """Convert a command's options into the stored facts of an effect, a weapon or a power."""
    named = ((key.replace("-", "_"), value) for key, value in options.items())
    return {
        field: as_text(value) if isinstance(value, tuple) else value
        for field, value in named
        if field in SHAPES[record] and value != ()
    }


def effect_facts(rules: Rules, keys: str) -> Facts:
    options = read_keys("effect", keys)
    like = rules.conditions[condition_named(rules, options["like"])] if "like" in options else ""
    return design_facts({**read_keys("effect", like), **options}, ActiveEffect)


def condition_named(rules: Rules, word: str, *others: str) -> str:
    known = [*rules.conditions, *others]
    return pick(word, known, "no-condition", _("There is no condition '{name}'."))


def named_as_before(bearer: Fighter, name: str) -> str:
    return next((known for known in bearer.effects if fold(known) == fold(name)), name)


WOUND_KEYS = ("treat", "days")


def is_wound(facts: Facts) -> bool:
    """K2: whether an effect is a wound: one that needs treatment, or days to heal."""
    return any(key in facts for key in WOUND_KEYS)


def name_wound(bearer: Fighter, name: str, facts: Facts) -> str:
    """The name for a new wound, numbered if the bearer already has one of that name.

    A secret wound gives up its name to a visible one, since a skipped number would reveal it.
    """
    secrets = [it for it in bearer.effects.values() if it.secret and not facts.get("secret")]
    chosen = first_free(name, bearer.effects.keys() - {it.name for it in secrets})
    for secret in (it for it in secrets if fold(it.name) == fold(chosen)):
        aside, at = first_free(name, bearer.effects), ("combatants", bearer.name, "effects")
        bearer.scene.erase(secret, (*at, secret.name))
        for path, value in facts_of(secret, (*at, aside)):
            bearer.scene.change(path, value)
    return chosen


def unnumbered(name: str) -> str:
    """A wound's name without the "-2" that marks a second of its kind."""
    return name.rstrip("-0123456789") or name


def first_free(name: str, taken: Iterable[str]) -> str:
    folded, stem = set(map(fold, taken)), name[: limits.NAME - 4]
    names = chain([name], (f"{stem}-{number}" for number in count(2)))
    return next(it for it in names if fold(it) not in folded)


def write_effect(bearer: Fighter, name: str, facts: Mapping[str, Value]) -> None:
    if name not in bearer.effects:
        facts = {**_ALWAYS_STATED, **facts}
    for field, value in facts.items():
        bearer.put("effects", name, field, value=value)
    bearer.scene.renewed.add((bearer.name, name))


def with_length_rolled(roller: Fighter | None, scene: Scene, facts: Facts) -> Facts:
    """The facts with `rounds` rolled, if it is dice. One roll serves all who get the effect."""
    if not isinstance(rounds := facts.get("rounds"), str):
        return facts
    return facts | {"rounds": max(scene.dice.once(roller, "duration", dice(rounds)), 1)}


def inflict(victim: Fighter, name: str, by: Fighter | None, **more: Value) -> None:
    """P5: give the victim a named condition of the rules, or a state such as prone."""
    if name in victim.immune:
        victim.say(UNAFFECTED, detail=name)
    elif name in victim.scene.rules.conditions:
        facts = effect_facts(victim.scene.rules, victim.scene.rules.conditions[name])
        lay_effect(victim, name, facts | more, by)
    elif name in STATES:
        put_in_state(victim, name)


def put_in_state(victim: Fighter, state: str) -> None:
    trigger = STATES[state]
    if trigger is None and state not in victim.immune:
        victim.set(state, True)
        victim.say(STAGGERED)
    elif not (trigger and victim.trigger(trigger, inflicted=True)):
        victim.say(UNAFFECTED, detail=state)


def lay_effect(victim: Fighter, name: str, facts: Facts, by: Fighter | None) -> None:
    """P3: inflict an effect. If the victim has it already, add this as a separate dose."""
    name = name_wound(victim, name, facts) if is_wound(facts) else named_as_before(victim, name)
    facts = with_length_rolled(by, victim.scene, facts)
    if "until" in facts:
        otherwise = victim if facts["until"] == "target" or by is None else by
        facts = facts | {"until": _now_called(victim.scene, facts["until"]) or otherwise.name}
    credit = _now_called(victim.scene, facts.get("by")) or (by and by.name)
    facts = facts | {"by": credit} if credit else facts
    dose, is_fresh, told = doses.dose_of(facts), True, AFFLICTED
    # K5: if an overdose caused this effect, replace it so that it can outlast the overdose.
    if (known := victim.effects.get(name)) and known.overdose:
        victim.scene.erase(known, ("combatants", victim.name, "effects", name))
    elif known:
        secrecy = _secrecy(victim.scene, known, facts)
        if secrecy and not _is_covert(victim.scene, facts):
            told = open_doses.SEEN_TO_BEGIN
        had = [doses.dose_of(vars(known)), *doses.waiting_in(known.later)]
        kept = {key: getattr(known, key) or value for key, value in facts.items()}
        if "toxicity" in facts:
            kept["toxicity"] = known.toxicity + facts["toxicity"]
        facts = kept | doses.as_facts([*had, dose, *doses.waiting_in(facts.get("later"))])
        facts |= secrecy | ({"by": credit} if credit else {})
        is_fresh = doses.leads(dose, facts) or (victim.name, name) in victim.scene.renewed
    write_effect(victim, name, facts)
    if not is_fresh:  # an older dose sets the duration, so the effect may expire in this event
        victim.scene.renewed.discard((victim.name, name))
    victim.say(told, detail=name)
    if note := facts.get("note"):
        victim.say(REMINDER, detail=note)
    set_in(victim, facts)


def _secrecy(scene: Scene, known: ActiveEffect, dose: Facts) -> Facts:
    """The fields that hide secret doses from players when `dose` is added to the effect `known`."""
    was_covert, is_covert = _is_covert(scene, vars(known)), _is_covert(scene, dose)
    if not (was_covert or is_covert):
        return {}
    shown = open_doses.doses_in(known) if was_covert else open_doses.open_part(vars(known))
    shown += [] if is_covert else open_doses.open_part(dose)
    return {"secret": True, "open_doses": open_doses.as_text(shown)} if shown else {}


def _is_covert(scene: Scene, facts: Mapping[str, Any]) -> bool:
    giver = _now_called(scene, facts.get("by"))
    return bool(facts.get("secret") or (giver and not in_sight(scene[giver])))


def set_in(bearer: Fighter, facts: Facts) -> None:
    """K1, K5: apply a new effect's immediate results: dropped weapons, death or an overdose."""

    def befall() -> None:
        while bearer.free_hands < 0:
            dropped = pass_on(bearer.scene, bearer.in_hand[-1].name, bearer, None)
            bearer.say(LETS_FALL, what=dropped.name)
        if facts.get("fatal"):
            bearer.trigger("die")

    if facts.get("hands") or facts.get("fatal"):
        befall() if bearer.scene.put_off is None else bearer.scene.put_off.append(befall)
    if "toxicity" in facts:
        _follow_toxicity(bearer)


def _follow_toxicity(bearer: Fighter) -> None:
    """K5: begin or end the overdose. The same condition from another cause is left alone."""
    safe, condition = bearer.scene.rules.limits.toxicity, bearer.scene.rules.limits.overdose
    if not 0 < safe < bearer.toxicity:
        for name in [it.name for it in bearer.effects.values() if it.overdose]:
            end_effect(bearer, name)
        return
    known = bearer.effects.get(condition)
    seen = (it for it in bearer.effects.values() if not _is_covert(bearer.scene, vars(it)))
    if sum(it.toxicity for it in seen) <= safe:  # the overdose is due to secret effects, so hide it
        if not known:
            inflict(bearer, condition, None, overdose=True, secret=True)
    elif not known or (known.overdose and known.secret):
        bearer.say(OVERDOSED)
        inflict(bearer, condition, None, overdose=True)


def _now_called(scene: Scene, name: str | None) -> str | None:
    state = scene.draft.base
    name = name if name in state.combatants else state.renamed.get(name or "")
    return name if name in state.combatants else None


def soak(bearer: Fighter, amount: int) -> None:
    for name, effect in list(bearer.effects.items()):
        if taken := min(amount, effect.absorb):
            amount -= taken
            bearer.say(SOAKS, detail=name, number=taken)
            count_down(bearer, name, "absorb", taken)
            bearer.scene.used[bearer.name, name] = taken == effect.absorb


def count_down(bearer: Fighter, name: str, key: str, amount: int = 1) -> None:
    effect = bearer.effects[name]
    if left := getattr(effect, key):
        bearer.put("effects", name, key, value=left - amount)
    if effect.later:
        bearer.put("effects", name, "later", value=doses.run_down(effect, key, amount))
    if effect.open_doses:
        open_doses.count_down(bearer, name, key, amount)


def lasts_for(bearer: Fighter, name: str, roll: str) -> bool:
    """S4: reserve one of an effect's limited uses for `roll`. False if none is left."""
    uses = bearer.effects[name].uses
    served = bearer.scene.served.setdefault((bearer.name, name), set())
    if uses is None or len(served) < uses:
        served.add(roll)
    return roll in served


def use_up(scene: Scene) -> None:
    """Deduct this event's uses from each effect that changed a check or blow; end spent ones."""
    for (who, name), is_spent in scene.used.items():
        bearer = scene[who]
        if effect := bearer.effects.get(name):
            rolls = max(len(scene.served.get((who, name), ())), 1)
            uses = 0 if (who, name) in scene.renewed else rolls
            is_over = (is_spent and not effect.absorb) or (effect.uses and effect.uses <= uses)
            if uses and (effect.later or effect.open_doses or not is_over):
                count_down(bearer, name, "uses", uses)
            if is_over:
                _run_out(bearer, name)


def end_effects_until(scene: Scene, whose: str | None) -> None:
    """End the effects that last until the turn of `whose`, or of anyone who has left the fight."""
    here = scene.draft.base.combatants
    if scene.waiting is None:
        scene.waiting = {}
        for one in here.values():
            for name, effect in one.effects.items() if one.effects else ():
                ends = (effect.until, *(it.get("until") for it in open_doses.doses_in(effect)))
                for until in filter(None, ends):
                    turn = until if until in here else None
                    scene.waiting.setdefault(turn, []).append((one.name, name))
    if not scene.waiting:
        return

    def is_due(until: str | None) -> bool:
        return bool(until) and (until == whose or until not in here)

    due = (*scene.waiting.pop(whose, ()), *scene.waiting.pop(None, ()))
    for who, name in dict.fromkeys(due):
        if name in scene[who].effects and (who, name) not in scene.renewed:
            open_doses.end_those(scene[who], name, lambda dose: is_due(dose.get("until")))
            if is_due(scene[who].effects[name].until):
                _run_out(scene[who], name)


def expire_effects(fighter: Fighter) -> None:
    """End the fighter's effects that have no rounds left, except any begun in this very event."""
    for name, effect in list(fighter.effects.items()) if fighter.effects else ():
        if effect.open_doses:
            open_doses.end_those(fighter, name, lambda dose: dose.get("rounds") == 0)
        if effect.rounds == 0 and (fighter.name, name) not in fighter.scene.renewed:
            _run_out(fighter, name)


def _run_out(fighter: Fighter, name: str) -> None:
    if not (effect := fighter.effects.get(name)):
        return
    if waiting := doses.waiting_in(effect.later):
        for field, value in doses.as_facts(waiting).items():
            fighter.put("effects", name, field, value=value)
        fighter.say(WEAKENS, detail=name)
    else:
        is_covering = name == fighter.scene.rules.limits.overdose and not effect.overdose
        end_effect(fighter, name)
        if is_covering:
            _follow_toxicity(fighter)


def end_effect(fighter: Fighter, name: str) -> None:
    if name not in fighter.effects:
        return
    was_toxic = fighter.effects[name].toxicity
    open_doses.keep(fighter, name, [])
    fighter.scene.erase(fighter.effects[name], ("combatants", fighter.name, "effects", name))
    fighter.say(EFFECT_ENDS, detail=name)
    if was_toxic and fighter.toxicity <= fighter.scene.rules.limits.toxicity:
        _follow_toxicity(fighter)
