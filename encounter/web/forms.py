"""A form for any command, and the command that a filled form makes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from encounter.commands import VERBS, Act, Amend, Command, Free
from encounter.errors import Refused
from encounter.grammar.binding import ACTOR
from encounter.grammar.params import PEOPLE
from encounter.grammar.tokens import quote
from encounter.model.state import State
from encounter.rulebook import Rules
from encounter.rules.schedulers import scheduler_of
from encounter.views.choices import can_be_finished
from encounter.views.real_dice import faces_in
from encounter.web.fields import SEVERAL, Field, die_field, field_for
from encounter.web.form_words import Layout, label, layout_of, title_of
from encounter.wording.language import _, capital, thing
from encounter.wording.spelling import shown

DIE = "die:"  # begins the name of a die's field, which may be spelt like one of the keys

Section = tuple[str, list[Field]]


class Form(NamedTuple):
    """`follows` is the field whose value decides what the others offer."""

    verb: str
    title: str
    sections: list[Section]
    folded: list[Section]
    follows: str


def row_for(verb: str) -> type[Command]:
    if verb not in VERBS:
        raise Refused("syntax", _("There is no command '{verb}'.", verb=shown(verb)))
    return VERBS[verb]


def number_in(text: str) -> int | None:
    """A step's or a record's number, as a page sends it."""
    return int(text) if text.isdecimal() and len(text) < 16 else None


def form_for(
    row: type[Command],
    state: State,
    rules: Rules,
    given: Mapping[str, str],
    layout: Layout | None = None,
) -> Form:
    """`given` fills fields in."""
    layout = layout or layout_of(row.verb)
    fields = _fields(row, state, rules, given)
    for key in layout.without.split():
        fields.pop(key, None)
    later = () if rules.damage.from_margin else ("rating",)
    sections = [
        (
            title and _(title),
            [fields.pop(key) for key in keys.split() if key in fields.keys() - later],
        )
        for title, keys in layout.sections or (("", " ".join(fields)),)
    ]
    skills = [Field(name, capital(thing(name))) for name in _skills(row, rules)]
    folded = [(_("Skills"), skills), (_("More"), [*fields.values()])]
    if layout.shows_skills:
        sections.append(folded.pop(0))
    if row.verb == "start" and scheduler_of(rules).awaited(State(round=1), rules) is None:
        dice = [Field(f"{DIE}{name}.initiative", name, "die") for name in state.order]
        folded = [(_("Real dice for initiative"), dice)]
    per_target = any(param.kind in ("effect", "pool") for param in row.params)
    follows = "actor" if row.has_actor else "target" if per_target or row.verb == "forget" else ""
    title = _(layout.title) if layout.title else title_of(row.verb)
    return Form(row.verb, title, sections, [it for it in folded if it[1]], follows)


def _fields(
    row: type[Command], state: State, rules: Rules, given: Mapping[str, str]
) -> dict[str, Field]:
    actor = given.get("actor") if row.has_actor else None
    target = given.get("target", "").partition(SEVERAL)[0] or None
    fields = {}
    for param in (*[ACTOR.word()] * row.has_actor, *row.keys.values()):
        asker = None if param.name == "actor" else actor
        field = field_for(param, state, rules, row.verb, asker, target)
        if issubclass(row, Act | Free) and param.name == "target" and actor:
            tried = ((it, row.of(actor, {"target": it[0]})) for it in field.offered)
            legal = (it for it, command in tried if can_be_finished(state, rules, command))
            field = field._replace(offered=tuple(legal))
        if field.widget == "people":  # of many, those who are picked mustn't be out of sight
            picked = given.get(param.name, "").split(SEVERAL)
            offered = sorted(field.offered, key=lambda it: it[0] not in picked)
            field = field._replace(offered=tuple(offered))
        if param.name == "step":
            field = field._replace(widget="hidden")
        fields[param.name] = field._replace(value=given.get(param.name, ""))
    for purpose in row.rolls if row.verb != "start" else ():
        fields.setdefault(purpose, die_field(purpose)._replace(name=DIE + purpose))
    return fields


def command_from(row: type[Command], fields: Mapping[str, str], rules: Rules) -> Command:
    """Each value is bound to its own key, so that no text in one field can stand for another.

    Blank fields, and options that the row doesn't take, are passed over. A die never is.
    """
    given: dict[str, Any] = {}
    items: dict[str, list[tuple[str, str]]] = {}
    skills = _skills(row, rules)
    for name, value in fields.items():
        key, is_item, item = name.partition(":")
        if not value.strip():
            continue
        if name.startswith(DIE) or (name in row.rolls and name not in row.keys):
            die = name.removeprefix(DIE)
            _require_rolled(row, die.rpartition(".")[2])
            given[die] = ",".join(faces_in(value))
        elif key == "spend" and is_item:  # each power has a box of its own
            given |= {key: value} if item == fields.get("power") else {}
        elif is_item and key in row.keys:
            items.setdefault(key, []).append((item, value.strip()))
        elif name in row.keys or name in skills:
            given[name] = _value(row, name, value)
    given |= items
    if row is Amend and "drop" in given:  # its form starts with the step's own command
        given.pop("change", None)
    return row.from_keys(fields.get("actor") or None if row.has_actor else None, given)


def _require_rolled(row: type[Command], purpose: str) -> None:
    if purpose not in row.rolls:
        message = _("“{action}” has no use for the die in “{box}”.")
        text = message.format(action=title_of(row.verb), box=label(shown(purpose), "die"))
        raise Refused("not-for-this-verb", text, _("Clear that box, or choose another action."))


def _value(row: type[Command], key: str, text: str) -> object:
    param = row.keys.get(key)
    if param and param.kind == "rival":
        return text.split(SEVERAL) if text[0] != SEVERAL else None
    if param and param.kind in PEOPLE and SEVERAL in text:
        return text.split(SEVERAL)
    return _quoted_list(text) if param and param.many and param.kind not in PEOPLE else text.strip()


def _quoted_list(text: str) -> str:
    """In a field of its own, `+2:high ground` needs no quotes."""
    if '"' in text:
        return text.strip()
    items = (item.split(":", 1) for item in text.split(",") if item.strip())
    return ",".join(":".join(quote(word.strip()) for word in item) for item in items)


def _skills(row: type[Command], rules: Rules) -> list[str]:
    return [name for name in rules.skills if name not in row.keys] if row.takes_skills else []
