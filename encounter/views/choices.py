"""What can be done right now: the commands behind completions and buttons.

Nothing here knows a rule. Each candidate is put to the rules themselves, through `preview`.
"""

from collections.abc import Iterable
from string import digits

from encounter.commands import Command
from encounter.errors import Refused
from encounter.grammar.params import ALL, Param
from encounter.model.lists import listed
from encounter.model.state import DEFENCES, Combatant, State
from encounter.rulebook import Rules
from encounter.rules import Luck, preview
from encounter.rules.decide import Preview, play
from encounter.rules.engine.effects import STATES
from encounter.rules.engine.locations import EVERYWHERE
from encounter.rules.engine.names import resolve_names
from encounter.rules.engine.planning import POINT_BLANK
from encounter.rules.engine.stats import stats_in

# Stand-ins for values that can't be listed, so that the rest of a command can be tried.
_ANY_VALUE = {"number": 1, "amount": 1, "name": "…", "word": "…", "text": "…", "dice": "1"}
_UNFINISHED = ("syntax", "ambiguous", "need-dice")
UNLISTED = (*_ANY_VALUE, "modifier", "named-number", "named-dice", "named-word", "cost", "json")


def if_legal(state: State, rules: Rules, command: Command) -> Preview | None:
    try:
        return preview(state, command, rules)
    except Refused:
        return None


def with_value(state: State, command: Command, param: Param, value: object) -> Command:
    """The command with a parameter set or, where it takes several values, with one more."""
    if value == "all" and param.kind == "combatant" and value not in state.combatants:
        value = ALL
    if param.kind in ("rival", "chance"):
        value = value, ""
    if param.many:
        value = (*command.options.get(param.name, ()), value)
    return command.of(command.actor, {**command.options, param.name: value}, command.typed)


def can_be_finished(state: State, rules: Rules, begun: Command) -> bool:
    """Is there any legal command that begins like this one?"""
    lacking = next((p for p in begun.params if p.required and p.name not in begun.options), None)
    if lacking is None:
        try:  # not `preview`, which would plan a whole simultaneous round for each candidate
            play(state, resolve_names(state, begun), rules, Luck(0, 0))
        except Refused as refusal:  # a rule may want more said, as `set Hero` does
            return refusal.code in _UNFINISHED or _lacks_targets(begun, refusal)
        return True
    values: Iterable[object] = values_for(state, rules, lacking, begun.actor, begun.target)
    if lacking.kind in _ANY_VALUE:
        values = [_ANY_VALUE[lacking.kind]]
    longer = (with_value(state, begun, lacking, value) for value in values)
    return any(can_be_finished(state, rules, command) for command in longer)


def wants_targets(state: State, rules: Rules, begun: Command) -> bool:
    try:
        if "targets" in begun.keys:
            preview(state, begun, rules)
    except Refused as refusal:
        return _lacks_targets(begun, refusal)
    return False


def _lacks_targets(begun: Command, refusal: Refused) -> bool:
    return refusal.code == "no-target" and "targets" in begun.keys


def groups_in(state: State) -> dict[str, list[str]]:
    """G1: each side and numbered group that has several in it, and `all`, with their members."""
    groups: dict[str, list[str]] = {}
    for name, one in state.combatants.items():
        groups.setdefault(f"@{one.side}", []).append(name)
        if (stem := name.rstrip(digits)) != name and stem:
            groups.setdefault(f"{stem}*", []).append(name)
    groups["all"] = list(state.combatants)
    return {word: names for word, names in groups.items() if names[1:]}


def values_for(
    state: State, rules: Rules, param: Param, actor: str | None, target: str | None = None
) -> list[str]:
    """The values worth offering for a parameter. Empty where it takes a number or free text."""
    people = [one for name in (actor, target) if (one := state.combatants.get(name or ""))]
    by_kind = {
        "combatant": lambda: [name for name in state.order if name != actor],
        "absent": lambda: [*state.removed],
        "weapon": lambda: [*(name for one in people for name in one.weapons), *state.ground],
        "rival": lambda: [name for name in state.order if name != actor],
        "weapon-kind": lambda: [*rules.weapons],
        "bestiary": lambda: [*rules.bestiary],
        "location": lambda: _locations(rules, param, state.combatants.get(target or "")),
        "range": lambda: [POINT_BLANK, *rules.ranges],
        "skill": lambda: _skills(rules, people),
        "effect": lambda: [name for one in people for name in one.effects],
        "power": lambda: [*(name for one in people for name in one.powers), *rules.powers],
        "pool": lambda: [*(name for one in people for name in one.pools), "sta"],
        "condition": lambda: [*rules.conditions],
        "chance": lambda: [*rules.conditions, *STATES],
        "shape": lambda: [*rules.shapes, "none"] if rules.shapes else [],
        "kind": lambda: _kinds(state, rules, param, people),
    }
    offered = by_kind[param.kind]() if param.kind in by_kind else []
    return list(dict.fromkeys([*offered, *param.choices]))


def _skills(rules: Rules, people: list[Combatant]) -> list[str]:
    return [*rules.skills, *(name for one in people for name in one.skills), *stats_in(rules)]


def _locations(rules: Rules, param: Param, target: Combatant | None) -> list[str]:
    """Those of the target's shape. Harm may fall on them all, but a blow is aimed at one."""
    if not rules.damage.use_locations:
        return []
    places = rules.locations_of(target.shape if target else None)
    return [*places, *[EVERYWHERE] * (param.name != "aim")]


def _kinds(state: State, rules: Rules, param: Param, people: list[Combatant]) -> list[str]:
    """Any word can be a kind, so these are the ones that the rules or the fight already use."""
    if param.name == "against":
        return [*DEFENCES, *_skills(rules, people)]
    if param.name == "cures":
        return [*rules.conditions]
    everyone = state.combatants.values()
    means = [*rules.weapons.values(), *(it for one in everyone for it in one.weapons.values())]
    if param.name == "tags":
        banes = (tag for it in means for tag in listed(it.bane))
        return [*(tag for one in everyone for tag in one.tags), *banes]
    resisted = [kind for one in everyone for kind in one.resists if kind.startswith("non-")]
    substances = [kind for it in means for kind in listed(it.made_of)]
    substances += (kind.removeprefix("non-") for kind in resisted)
    dealt = [kind for it in means for kind in listed(it.deals)]
    if param.name == "made-of":
        return [*substances, *(kind for kind in rules.damage.kinds if kind not in dealt)]
    kinds = [kind for kind in (*dealt, *rules.damage.kinds) if kind not in substances]
    beside = {
        "resists": [f"non-{kind}" for kind in substances],
        "vulnerable": substances,
        "immune": [*rules.conditions, *STATES],
    }
    return [*kinds, *beside.get(param.name, ())]
