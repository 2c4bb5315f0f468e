"""P6: giving someone a power, from the rules or as the GM describes it."""

from typing import Annotated, Literal, get_args

import attrs

from encounter.grammar.converters import from_params, to_labelled, to_words
from encounter.grammar.fields import Labelled, Whom, Words
from encounter.grammar.kinds import Ruling
from encounter.grammar.params import count, flag, option
from encounter.model.gear import Takes
from encounter.model.lists import AREA_SHAPES
from encounter.rules.engine.attempt import rule
from encounter.rules.engine.design_checks import checked
from encounter.rules.engine.effects import effect_facts
from encounter.rules.engine.learning import (
    learn,
    power_facts,
    require_known_names,
    stock_facts,
    stock_power_named,
)
from encounter.rules.engine.names import lacking, pick
from encounter.rules.engine.scene import Scene
from encounter.rules.rulings.designs import Design
from encounter.rules.rulings.idle_keys import idle_in_power
from encounter.story.event import Ruled
from encounter.story.phrases import phrase
from encounter.wording.language import N_

LEARNS = phrase(
    "learns",
    N_("{who} gets a power: {what}."),
    "own side",
    several=N_("{who} each get a power: {what}."),
)
ALWAYS_WORKS = phrase(
    "always-works",
    N_("With no skill= or difficulty=, {what} always works, and no defence meets it."),
    "gm",
    closes=True,
)


REPLACES = phrase(
    "replaces", N_("It replaces the earlier {what}, and keeps none of its keys."), "gm", closes=True
)


class Taught(Ruled):
    @property
    def power(self) -> str:
        return self._remark(LEARNS).what or ""


@attrs.frozen(slots=False, kw_only=True, field_transformer=from_params)
class Teach(Design[Taught]):
    help = N_("Give someone a power: one from the rules, or a new one described here.")
    target: Whom = attrs.field(kw_only=False)
    power: Annotated[str, option("power", N_("its name"))] = attrs.field(kw_only=False)
    like: Annotated[str | None, option("power", N_("a power from the rules to start from"))] = None
    takes: Annotated[
        Takes | None, option("choice", N_("what it costs in time"), choices=get_args(Takes))
    ] = None
    targets: Annotated[
        int | Literal["self", "any"] | None,
        option("extent", N_("how many it reaches, self or any"), choices=("self", "any"), least=1),
    ] = None
    range: Annotated[int | None, count(N_("how many metres it reaches on the map"))] = None
    area: Annotated[
        str | None,
        option(
            "area",
            N_("its area, as circle:3, cube:4, cone:4, line:10 or burst:4"),
            choices=AREA_SHAPES,
            least=0,
        ),
    ] = None
    cost: Annotated[
        Labelled, option("cost", N_("what it costs, as sta:3 or sta:1-5"), many=True, least=0)
    ] = attrs.field(default=(), converter=to_labelled)
    charges: Annotated[int | None, count(N_("how many times it can be used"))] = None
    max_charges: Annotated[int | None, count(N_("its full charges, where they differ"))] = None
    difficulty: Annotated[
        int | None, option("number", N_("what its check must beat, or with no skill its total"))
    ] = None
    healing: Annotated[str | None, option("dice", N_("the hit points that it gives back"))] = None
    location: Annotated[str | int | None, option("location", N_("where it lands, or all"))] = None
    leaves: Annotated[
        str | None, option("text", N_("an effect on each target, such as attack=-2 rounds=3"))
    ] = None
    cures: Annotated[Words, option("kind", N_("the effects that it ends"), many=True)] = (
        attrs.field(default=(), converter=to_words)
    )
    per_point: Annotated[
        bool | None, flag(N_("its dice and absorb are multiplied by what was spent"))
    ] = None
    chance_per_point: Annotated[
        bool | None, flag(N_("its chances to inflict are multiplied by what was spent"))
    ] = None
    stun_step: Annotated[
        int | None, count(N_("each so many further points spent make its stun save 1 harder"))
    ] = None
    stun_holds: Annotated[
        bool | None, flag(N_("it stuns at once, and its stun= modifies the saves to recover"))
    ] = None
    aimable: Annotated[bool | None, flag(N_("its user may aim it at a location"))] = None
    per_margin: Annotated[
        int | None, count(N_("its damage dice are multiplied by the margin, up to this"))
    ] = None
    rounds: Annotated[
        int | str | None, option("amount", N_("how many of their turns it lasts"), least=1)
    ] = None


@rule(Teach)
def teach(scene: Scene, command: Teach) -> None:
    """Give the target a power: from the rules, as the command describes it, or `like=` another."""
    fighter, name = scene[command.target], command.power
    facts = power_facts(command.options)
    if facts.get("leaves"):
        left = checked(scene, effect_facts(scene.rules, facts["leaves"]))
        require_known_names(left, scene.draft.base.combatants)
    facts, had = checked(scene, facts), fighter.powers.get(name)
    only_counts = {"charges", "max_charges"}.issuperset(facts)
    if had and facts and only_counts and not command.like:
        facts = {key: it for key, it in vars(had).items() if key != "name"} | facts
    elif command.like or only_counts:
        known = stock_power_named(scene.rules, command.like or name)
        name, facts = name if command.like else known, stock_facts(scene.rules, known) | facts
    is_replaced = name in fighter.powers and not only_counts
    learn(fighter, name, facts)
    scene.unused += idle_in_power(fighter.powers[name])
    fighter.say(LEARNS, what=name)
    if is_replaced:
        fighter.say(REPLACES, what=name)
    if "against" in facts and not facts.keys() & {"skill", "difficulty"}:
        fighter.say(ALWAYS_WORKS, what=name)


FORGETS = phrase(
    "forgets",
    N_("{who} loses a power: {what}."),
    "own side",
    several=N_("{who} each lose a power: {what}."),
)


class Forgot(Ruled):
    @property
    def power(self) -> str:
        return self._remark(FORGETS).what or ""


@attrs.frozen(slots=False, field_transformer=from_params)
class Forget(Ruling[Forgot]):
    help = N_("Take a power away from someone.")
    target: Whom
    power: Annotated[str, option("power", N_("which power"))]


@rule(Forget)
def forget(scene: Scene, command: Forget) -> None:
    fighter = scene[command.target]
    name = pick(command.power, fighter.powers, "no-power", lacking(fighter.name))
    scene.erase(fighter.powers[name], ("combatants", fighter.name, "powers", name))
    fighter.say(FORGETS, what=name)
