"""The form for any command: its fields in their sections, blank or filled in."""

from collections.abc import Mapping
from typing import NamedTuple

from encounter.commands import Act, Command, Free
from encounter.grammar.binding import ACTOR
from encounter.model.state import State
from encounter.offers.fields import Field, die_field, field_for, with_labels
from encounter.offers.filling import DIE, SEVERAL, row_for, skills_taken, texts_of
from encounter.offers.form_words import Layout, layout_of, title_of
from encounter.offers.legality import can_be_finished
from encounter.offers.values import begin, groups_in
from encounter.rulebook import Rules
from encounter.rules.schedulers import scheduler_of
from encounter.wording.language import _, capital, thing

Section = tuple[str, list[Field]]


class Form(NamedTuple):
    """A command's form. The page redraws it when a field that is named in `follows` changes."""

    title: str
    hidden: dict[str, str]
    sections: list[Section]
    folded: list[Section]
    follows: str

    @property
    def fields(self) -> list[Field]:
        return [field for _title, fields in (*self.sections, *self.folded) for field in fields]


def form_for(
    state: State,
    rules: Rules,
    given: Command | Mapping[str, str],
    layout: Layout | None = None,
    *,
    keeps_all: bool = False,
) -> Form:
    """Build a form, filled in from a command or from field values such as `{"verb": "heal"}`.

    For a command, or with `keeps_all`, values that have no field are kept as hidden inputs,
    so that submitting the form unchanged loses nothing.
    """
    texts = texts_of(given) if isinstance(given, Command) else given
    row = row_for(texts.get("verb", ""))
    layout = layout or layout_of(row.verb)
    unshown = ["verb", *layout.hidden.split()]
    fields = _fields(state, rules, row, texts, unshown)
    skills = [_filled(Field(it, capital(thing(it))), texts) for it in skills_taken(row, rules)]
    hidden = {key: text for key, text in texts.items() if key.removeprefix(DIE) in unshown}
    if keeps_all or isinstance(given, Command):
        fields = {key: _offering_its_value(field) for key, field in fields.items()}
        if "side" in fields:  # an `add` that is being corrected may have given none
            fields["side"] = fields["side"]._replace(required=False)
        shown = {field.name for field in (*fields.values(), *skills)}
        hidden = {key: text for key, text in texts.items() if key not in shown}
    later = () if rules.damage.from_margin else ("rating",)
    sections = [
        (title and _(title), [fields.pop(it) for it in keys.split() if it in fields.keys() - later])
        for title, keys in layout.sections or (("", " ".join(fields)),)
    ]
    for _title, section in sections if row.verb == "add" and "stats" not in texts else ():
        if "will" in (names := [it.name for it in section]):
            added = (Field(f"stats:{it}", capital(thing(it))) for it in rules.stats)
            at = names.index("will") + 1
            section[at:at] = (_filled(it, texts) for it in added)
    more = _("Real dice for initiative") if row.verb == "start" else _("More")
    folded = [(_("Skills"), skills), (more, [*fields.values()])]
    if layout.shows_skills:
        sections.append(folded.pop(0))
    per_target = row.verb == "forget" or any(it.kind in ("effect", "pool") for it in row.params)
    follows = "actor" if row.has_actor else "target" if per_target else ""
    title = _(layout.title) if layout.title else title_of(row.verb)
    return Form(title, hidden, sections, [it for it in folded if it[1]], follows)


def _fields(
    state: State, rules: Rules, row: type[Command], texts: Mapping[str, str], unshown: list[str]
) -> dict[str, Field]:
    """A form's fields, keyed by the names that a `Layout` uses for them."""
    named = texts.get("target") or texts.get("targets", "")
    begun = begin(row, texts.get("actor"), named.partition(SEVERAL)[0])
    fields = {}
    if row.has_actor and "actor" not in unshown:
        fields["actor"] = field_for(state, rules, row.of(None, {}), ACTOR._replace(required=True))
        if "each" in row.keys:
            fields["actor"] = _with_groups(fields["actor"], state, is_needed="each" not in texts)
    for key, param in row.keys.items():
        if key not in unshown:
            fields[key] = field_for(state, rules, begun, param)
    if "actor" in fields and "target" in fields and fields["target"].label == fields["actor"].label:
        fields["target"] = fields["target"]._replace(label=_("Target"))
    if issubclass(row, Act | Free) and begun.actor and (whom := fields.get("target")):
        tried = ((it, begin(row, begun.actor, it[0])) for it in whom.offered)
        legal = (it for it, command in tried if can_be_finished(state, rules, command))
        fields["target"] = whom._replace(offered=tuple(legal))
    if row.verb != "start":
        fields |= {it: die_field(it) for it in row.rolls if it not in unshown}
    elif scheduler_of(rules).awaited(State(round=1), rules) is None:
        dice = (Field(f"{DIE}{name}.initiative", name, "die") for name in state.order)
        fields |= {die.name: die for die in dice}
    return {key: _filled(field, texts) for key, field in fields.items()}


def _with_groups(who: Field, state: State, *, is_needed: bool) -> Field:
    def called(word: str) -> str:
        return _("Everyone") if word == "all" else _("Each of: {group}", group=word.strip("@"))

    groups = ((word, called(word)) for word in groups_in(state))
    return who._replace(offered=(*who.offered, *groups), required=is_needed)


def _filled(field: Field, texts: Mapping[str, str]) -> Field:
    value, offered = texts.get(field.name, ""), field.offered
    if field.widget == "people":
        value = value or (offered[0][0] if field.required and len(offered) == 1 else "")
        places = {name: at for at, name in enumerate(value.split(SEVERAL))}
        offered = tuple(sorted(offered, key=lambda it: places.get(it[0], len(places))))
    return field._replace(value=value, offered=offered)


def _offering_its_value(field: Field) -> Field:
    """The field, with its current value added to its closed list of choices if missing."""
    if field.widget == "flag" and field.value == "no":
        return field._replace(widget="select", offered=with_labels(("yes", "no")))
    held = field.value.split(SEVERAL)[: 1 if field.widget == "rival" else None]
    lacking = [it for it in held if it and it not in dict(field.offered)]
    if field.widget not in ("select", "people", "rival"):
        return field
    blank = [("", "–")] if field.widget == "select" and field.value and not field.required else []
    offered = (*blank, *with_labels(lacking, as_typed=True), *field.offered)
    return _filled(field._replace(offered=offered), {field.name: field.value})
