"""The values that a command's parameter could take in this fight, whether legal or not."""

from collections.abc import Callable
from string import digits

from encounter.commands import Command
from encounter.grammar.params import ALL, Param
from encounter.grammar.readers import read_value
from encounter.grammar.tokens import Item
from encounter.model.gear import Power
from encounter.model.state import DEFENCES, Combatant, State
from encounter.rulebook import Rules
from encounter.rules.engine.effects import STATES
from encounter.rules.engine.locations import EVERYWHERE
from encounter.rules.engine.planning import POINT_BLANK
from encounter.rules.engine.stats import stats_in
from encounter.rules.engine.wounds import everyday_conditions, treatable


def begin(row: type[Command], actor: str | None, target: str | None) -> Command:
    """An unfinished command, with only its actor and its target, if its verb takes them."""
    keys = {"target": target, "targets": (target,)} if target else {}
    aimed = {key: value for key, value in keys.items() if key in row.keys}
    return row.of(actor if row.has_actor else None, aimed)


def with_value(state: State, command: Command, param: Param, value: object) -> Command:
    """A copy of `command` with `param` set to `value`. If `param` is a list, append `value`."""
    if value == "all" and param.kind == "combatant" and value not in state.combatants:
        value = ALL
    if param.kind == "spot" and isinstance(value, str) and value not in state.combatants:
        value = read_value(param, [Item(value)])
    if param.kind in ("rival", "chance"):
        value = value, ""
    if param.many:
        value = (*command.options.get(param.name, ()), value)
    return command.of(command.actor, {**command.options, param.name: value}, command.typed)


def spendable(power: Power) -> range:
    """The points that a power's user may choose to spend. It is empty if the cost is fixed."""
    return next((cost.points for cost in power.costs if cost.points[1:]), range(0))


def groups_in(state: State) -> dict[str, list[str]]:
    """The members of each group of two or more, such as `all`, `@party` or `Wolf*` (rule G1)."""
    groups: dict[str, list[str]] = {}
    for name, one in state.combatants.items():
        groups.setdefault(f"@{one.side}", []).append(name)
        if (stem := name.rstrip(digits)) != name and stem:
            groups.setdefault(f"{stem}*", []).append(name)
    groups["all"] = list(state.combatants)
    return {word: names for word, names in groups.items() if names[1:]}


def values_for(state: State, rules: Rules, begun: Command, param: Param) -> list[str]:
    """The values to offer for a parameter of a command. A number or free text has none."""
    whom = begun.target or next(iter(begun.options.get("targets", ())), None)
    actor, target = (state.combatants.get(name or "") for name in (begun.actor, whom))
    people = [one for one in (actor, target) if one]
    excluded = begun.target if param.name == "held-by" else begun.actor
    excluded = None if getattr(begun, "works_on_oneself", False) else excluded
    by_kind: dict[str, Callable[[], list[str]]] = {
        "combatant": lambda: [name for name in state.order if name != excluded],
        "rival": lambda: by_kind["combatant"](),
        "spot": lambda: _placed(state, begun, actor),
        "absent": lambda: [*state.removed],
        "weapon": lambda: _weapons(state, begun.verb, target if begun.verb == "disarm" else actor),
        "weapon-kind": lambda: [*rules.weapons],
        "bestiary": lambda: [*rules.bestiary],
        "location": lambda: _locations(rules, begun.verb, param, target),
        "range": lambda: [POINT_BLANK, *rules.ranges],
        "skill": lambda: _skills(rules, people),
        "effect": lambda: _effects(begun.verb, people),
        "power": lambda: _powers(rules, begun.verb, people),
        "pool": lambda: [*(name for one in people for name in one.pools), "sta"],
        "condition": lambda: [*rules.conditions],
        "chance": lambda: [*rules.conditions, *STATES],
        "shape": lambda: [*rules.shapes, "none"] if rules.shapes else [],
        "kind": lambda: _kinds(state, rules, param, people),
    }
    offered = by_kind[param.kind]() if param.kind in by_kind else []
    choices = () if param.kind == "area" else param.choices  # a shape alone isn't a valid area
    return list(dict.fromkeys([*offered, *choices]))


def _placed(state: State, begun: Command, actor: Combatant | None) -> list[str]:
    """Places to move to or aim at: the names of others on the map, and the actor's own point."""
    if not (actor and actor.place):
        return []
    others = (state.combatants[name] for name in state.order if name != begun.actor)
    return [*(one.name for one in others if one.place), str(actor.place)]


def _weapons(state: State, verb: str, owner: Combatant | None) -> list[str]:
    return [*(state.ground if verb == "pickup" else owner.weapons if owner else ())]


def _effects(verb: str, people: list[Combatant]) -> list[str]:
    if verb == "treat":
        return treatable(people[-1]) if people else []
    return [name for one in people for name in one.effects]


def _powers(rules: Rules, verb: str, people: list[Combatant]) -> list[str]:
    known = [name for one in people for name in one.powers]
    return known if verb in ("use", "forget") else [*known, *rules.powers]


def _skills(rules: Rules, people: list[Combatant]) -> list[str]:
    return [*rules.skills, *(name for one in people for name in one.skills), *stats_in(rules)]


def _locations(rules: Rules, verb: str, param: Param, target: Combatant | None) -> list[str]:
    if not rules.damage.use_locations:
        return []
    # An area that is aimed at a point may catch a creature of any shape.
    shapes = [target.shape] if target else [None, *(rules.shapes if verb == "use" else ())]
    places = dict.fromkeys(name for shape in shapes for name in rules.locations_of(shape))
    return [*places, *[EVERYWHERE] * (param.name != "aim")]


def _kinds(state: State, rules: Rules, param: Param, people: list[Combatant]) -> list[str]:
    """Suggestions for a free-text option, such as `resists=`: words the rules or fight now use."""
    if param.name == "against":
        return [*DEFENCES, *_skills(rules, people)]
    if param.name == "cures":
        return [*rules.conditions]
    everyone = state.combatants.values()
    means = [*rules.weapons.values(), *(it for one in everyone for it in one.weapons.values())]
    if param.name == "tags":
        banes = (bane.tag for it in means for bane in it.banes)
        return [*(tag for one in everyone for tag in one.tags), *banes]
    resisted = [kind for one in everyone for kind in one.resists if kind.startswith("non-")]
    substances = [kind for it in means for kind in it.substances]
    substances += (kind.removeprefix("non-") for kind in resisted)
    dealt = [kind for it in means for kind in it.damage_types]
    if param.name == "made-of":
        return [*substances, *(kind for kind in rules.damage.kinds if kind not in dealt)]
    kinds = [kind for kind in (*dealt, *rules.damage.kinds) if kind not in substances]
    beside = {
        "resists": [f"non-{kind}" for kind in substances],
        "vulnerable": substances,
        "immune": [*everyday_conditions(rules), *STATES],
    }
    return [*kinds, *beside.get(param.name, ())]
