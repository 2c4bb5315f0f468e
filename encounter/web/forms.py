"""A form for any row of the table of commands, and the command that a filled form makes."""

from collections.abc import Mapping
from typing import NamedTuple

from encounter.commands import VERBS, Amend, Command
from encounter.errors import Refused
from encounter.grammar.binding import ACTOR
from encounter.grammar.params import Param
from encounter.grammar.tokens import quote
from encounter.model.state import STATS, State
from encounter.rulebook import Rules
from encounter.views.choices import values_for
from encounter.views.real_dice import faces_in
from encounter.wording.language import _, term
from encounter.wording.spelling import shown

_CLOSED_KINDS = ("combatant", "absent", "choice", "bestiary", "weapon", "effect", "location")
_SHORT_FORM = 8  # a longer one shows its words and these, and folds the rest away
_UP_FRONT = (
    *("side", "from", "count", "like", "dice", *STATS, "hp", "sta", "posture", "wits", "life"),
    *("armour", "weapons", "damage", "with", "aim", "range", "mod"),
    *("strong", "force", "drawn", "hidden"),
)


class Field(NamedTuple):
    """`widget` is `flag`, `select`, `number`, `list` (of the offered values) or `text`."""

    param: Param
    widget: str
    offered: list[str]
    value: str = ""
    placeholder: str = ""

    @property
    def up_front(self) -> bool:
        return self.param.place == "word" or self.param.name in _UP_FRONT

    @property
    def rank(self) -> tuple[bool, int]:
        """Words come first and flags last; between them, those that are up front."""
        name, place = self.param.name, self.param.place
        at = _UP_FRONT.index(name) if name in _UP_FRONT else len(_UP_FRONT)
        return place == "flag", -1 if place == "word" else at


class Form(NamedTuple):
    row: type[Command]
    main: list[Field]
    skills: list[Field]
    more: list[Field]
    rolls: tuple[str, ...]

    @property
    def follows_target(self) -> bool:
        """Does it show the target's own sheet or effects, and so go out of date with another?"""
        return self.row.takes_skills or any(param.kind == "effect" for param in self.row.params)


def row_for(verb: str) -> type[Command]:
    if verb not in VERBS:
        raise Refused("syntax", _("There is no command '{verb}'.", verb=shown(verb)))
    return VERBS[verb]


def number_in(text: str) -> int | None:
    """A step's or a record's number, as a page sends it."""
    return int(text) if text.isdecimal() and len(text) < 16 else None


def sides(state: State) -> list[str]:
    return list(dict.fromkeys((term("party"), *(one.side for one in state.combatants.values()))))


def field_for(
    param: Param, state: State, rules: Rules, actor: str | None, target: str | None
) -> Field:
    offered = values_for(state, rules, param, actor, target)
    if param.name == "side":
        offered = sides(state)
    if param.kind in ("flag", "number"):
        return Field(param, param.kind, [])
    if param.kind in _CLOSED_KINDS and not (param.many and param.place == "key"):
        return Field(param, "select", offered)
    return Field(param, "list" if param.many and offered else "text", offered)


def form_for(row: type[Command], state: State, rules: Rules, given: Mapping[str, str]) -> Form:
    """`given` fills fields in. A form that edits a sheet shows what is on it as placeholders."""
    target = given.get("target")
    one = state.combatants.get(target or "") if row.takes_skills and "target" in row.keys else None
    sheet = {**one.to_dict(), **one.skills} if one else {}

    def field(param: Param) -> Field:
        now = sheet.get(param.name.replace("-", "_"))
        value = given.get(param.name, "") if param.place == "word" else ""
        placeholder = str(now) if isinstance(now, int | str) else ""
        return field_for(param, state, rules, None, target)._replace(
            value=value, placeholder=placeholder
        )

    actor = [ACTOR.word()] if row.has_actor else []
    fields = sorted(map(field, (*actor, *row.params)), key=lambda it: it.rank)
    main = [it for it in fields if it.up_front or len(fields) <= _SHORT_FORM]
    skills = [field(Param(name, "number", "")) for name in _skills(row, rules)]
    more = [it for it in fields if it not in main]
    return Form(row, main, skills, more, row.rolls if row.has_actor else ())


def command_from(row: type[Command], fields: Mapping[str, str], rules: Rules) -> Command:
    """Each value is bound to its own key, so that no text in one field can stand for another.

    Blank fields, and those that the row doesn't take, are passed over.
    """
    keys = (*row.keys, *row.rolls, *_skills(row, rules))
    given = {key: value for key in keys if (value := fields.get(key, "").strip())}
    for param in row.params:
        if param.many and param.kind != "combatant" and param.name in given:
            given[param.name] = _quoted_list(given[param.name])
    for purpose in given.keys() & row.rolls - row.keys.keys():
        given[purpose] = ",".join(faces_in(given[purpose]))
    if row is Amend and "drop" in given:  # its form starts with the step's own command
        given.pop("change", None)
    return row(actor=fields.get("actor") or None if row.has_actor else None, **given)


def _quoted_list(text: str) -> str:
    """In a field of its own, `+2:high ground` needs no quotes."""
    if '"' in text:
        return text
    items = (item.split(":", 1) for item in text.split(",") if item.strip())
    return ",".join(":".join(quote(word.strip()) for word in item) for item in items)


def _skills(row: type[Command], rules: Rules) -> list[str]:
    return [name for name in rules.skills if name not in row.keys] if row.takes_skills else []
