"""One input of a form, and how each kind of parameter is asked for."""

from collections.abc import Iterable
from typing import NamedTuple

from encounter.grammar.params import PEOPLE, Param
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.views.choices import values_for
from encounter.web.form_words import label, spoken
from encounter.web.gear_words import ready_power_in_words
from encounter.wording.language import _, term

SEVERAL = "\n"  # between the values of one field, since no name can hold it

_CLOSED = (*PEOPLE, "choice", "bestiary", "weapon", "effect", "location", "pool", "shape", "skill")
_AS_TYPED = (*PEOPLE, "rival", "name")


class Field(NamedTuple):
    """`offered` maps values to how they read. A name such as `armour:head` is one item of a key.

    `widget` is `flag`, `number`, `text`, `die`, `select`, `people` (to tick), `pick` (any text, or
    one of those offered), `list` (any number of them), `rival` or `hidden`.
    """

    name: str
    label: str
    widget: str = "number"
    value: str = ""
    offered: tuple[tuple[str, str], ...] = ()
    hint: str = ""
    required: bool = False
    least: int | None = None
    then: tuple[tuple[str, str], ...] = ()  # a rival's skills
    about: tuple[str, ...] = ()  # what each of those offered does


def sides(state: State) -> list[str]:
    known = [one.side for one in state.combatants.values()]
    return list(dict.fromkeys((term("party"), *known, _("foes"))))


def die_field(purpose: str) -> Field:
    return Field(purpose, label(purpose, "die"), "die")


def field_for(
    param: Param,
    state: State,
    rules: Rules,
    verb: str = "",
    actor: str | None = None,
    target: str | None = None,
) -> Field:
    words = values_for(state, rules, param, actor, target)
    about: tuple[str, ...] = ()
    if param.name == "side":
        words = sides(state)
    elif (verb, param.name) == ("effect", "name"):
        words = [term(name) for name in rules.conditions]
    elif (verb, param.name) == ("teach", "power"):
        words = [*rules.powers]
        about = tuple(ready_power_in_words(name, rules) for name in words)
    elif param.kind == "power" and verb == "forget":
        words = [*one.powers] if (one := state.combatants.get(target or "")) else []
    skills = values_for(state, rules, Param("", "skill", ""), None) * (param.kind == "rival")
    return Field(
        param.name,
        label(param.name, verb),
        _widget(param, verb, has_offers=bool(words)),
        offered=offers(words, as_typed=param.kind in _AS_TYPED),
        hint=_(param.help) if param.help else "",
        required=param.required or (verb, param.name) == ("add", "side"),
        least=param.least if param.least >= 0 else None,
        then=offers(skills),
        about=about,
    )


def offers(words: Iterable[str], *, as_typed: bool = False) -> tuple[tuple[str, str], ...]:
    return tuple((word, word if as_typed else spoken(word)) for word in words)


def _widget(param: Param, verb: str, *, has_offers: bool) -> str:
    if param.kind in ("flag", "number", "rival"):
        return param.kind
    if param.kind in PEOPLE and (param.many or param.grouped):
        return "people"
    if param.many:
        return "list" if has_offers else "text"
    if param.kind in _CLOSED or param.name == "like" or verb == "forget":
        return "select"
    return "pick" if has_offers and param.kind != "extent" else "text"
