"""The form for correcting a past step: its command's form, filled in, with the step's dice."""

from collections.abc import Iterator, Mapping

from encounter.commands import Act, Amend, Command, Typed, parse
from encounter.events import Added, Event
from encounter.facade import Encounter
from encounter.grammar.amend_change import amended
from encounter.grammar.translation import translated
from encounter.model.state import Combatant
from encounter.offers.fields import Field
from encounter.offers.filling import DIE, SEVERAL, command_from, row_for, skills_taken, texts_of
from encounter.offers.form_words import Layout, label, layout_of, title_of
from encounter.offers.forms import Form, form_for
from encounter.rulebook import Rules
from encounter.story.parts import Roll
from encounter.views.manual import rows_in
from encounter.views.status import armour_text
from encounter.web.table.map_handling import drawing
from encounter.web.templating import fragment
from encounter.wording.language import _, dice_term, term

_OF_AN_ACTION = ("actor", "target", "targets", "power", "to", "at", "with", "aim", "mod", "vs-mod")


def amend_dialog(fight: Encounter, step: int, given: Mapping[str, str]) -> str:
    """The dialog for correcting a step. `given` holds the form's fields, if it is being redrawn."""
    before, rules = fight.at(step - 1), fight.rules
    [event] = fight.events(step, step)
    old = parse(event.command, stored=True)
    texts = _taken_by_its_verb(given, rules) if "verb" in given else texts_of(old)
    has_form = not (old.is_internal or "typed" in given)
    if has_form:
        form = form_for(before, rules, texts, _layout(texts), keeps_all=True)
        form = _with_dice(form, event, old, texts)
    else:
        line = translated(command_from(texts, rules) if "verb" in given else old)
        form = form_for(before, rules, Amend(step, line))
    if has_form and isinstance(event, Added) and event.names:
        form = _with_sheet(form, event, fight.at(step).combatants[event.names[0]], given)
    if isinstance(old, Act) and has_form:
        form = _with_choice_of_action(form)
    marks = {"amending": str(step), "event": given.get("event", str(event.id))}
    form = form._replace(title=_("Amend step {step}", step=step), hidden=form.hidden | marks)
    point = next((it.name for it in form.fields if _holds_a_point(it, texts)), None)
    drawn = drawing(before, rules) if point else ""
    return fragment("amending.html", "form", form, event, has_form, point, drawn)


def edits_in_words(fight: Encounter, amend: Command) -> list[str]:
    """What an amend does to its step, in the labels and values of the step's form."""
    step, change = amend.options["step"], amend.options.get("change")
    if not change:
        return [_("Step {step} is left out.", step=step)]
    [event] = fight.events(step, step or 1)
    if amend.options.get("insert"):
        boxes = _boxes(fight, step, parse(change), event)
        boxes.pop("verb")
        return [f"{title}: {text}" for title, text in boxes.values()]
    old = parse(event.command, stored=True)
    was, now = (_boxes(fight, step - 1, it, event) for it in (old, amended(old, change)))
    for die in _dice_of(event, old, type(old)):  # a die left blank keeps its original roll
        was[die.name] = die.label, was.get(die.name, ("", die.if_blank))[1]
        now.setdefault(die.name, was[die.name])
    was.pop("places", None)  # the amend itself keeps a map's places
    now.pop("places", None)
    edits = []
    for name, (title, _text) in (now | was).items():
        before, after = (it[name][1] if name in it else _("none") for it in (was, now))
        if before != after:
            edits.append(f"{title}: {before} → {after}")
    return edits or [_("Nothing on the form was changed.")]


def order_in_words(fight: Encounter, command: Command) -> list[str]:
    """A command in the labels and values of its form."""
    return [f"{title}: {text}" for title, text in _boxes(fight, fight.state.step, command).values()]


def _boxes(
    fight: Encounter, step: int, command: Command, event: Event | None = None
) -> dict[str, tuple[str, str]]:
    """Map the name of each form field that `command` fills to its label and displayed value."""
    texts = texts_of(command)
    form = form_for(fight.at(step), fight.rules, texts, _layout(texts), keeps_all=True)
    form = _with_dice(form, event, command, texts) if event else form
    fields = {it.name: it for it in form.fields}
    boxes = {"verb": (_("Action"), title_of(texts.pop("verb")))}
    for name, text in texts.items():
        field = fields.get(name) or Field(name, label(name, command.verb))
        words = dict(field.offered + field.skills)
        if type(flag := command.options.get(name)) is bool:
            words[text] = term("yes" if flag else "no")
        values = (field.value or text).split(SEVERAL)
        boxes[name] = field.label, ", ".join(words.get(it, it) for it in values)
    return boxes


def _taken_by_its_verb(given: Mapping[str, str], rules: Rules) -> dict[str, str]:
    row = row_for(given["verb"])
    keys = ("verb", "actor", *row.keys, *skills_taken(row, rules))

    def is_taken(name: str) -> bool:
        purpose = name.removeprefix(DIE).rpartition(".")[2]
        return purpose in (*row.rolls, *row.also_rolls) if name.startswith(DIE) else name in keys

    return {name: text for name, text in given.items() if text.strip() and is_taken(name)}


def _holds_a_point(field: Field, texts: Mapping[str, str]) -> bool:
    param = row_for(texts["verb"]).keys.get(field.name)
    return bool(param and param.kind in ("spot", "point") and field.value)


def _layout(texts: Mapping[str, str]) -> Layout:
    """The verb's usual form layout, with every option that the step used shown unfolded."""
    row = row_for(texts["verb"])
    usual = layout_of(row.verb)
    sections = usual.sections
    if not sections:
        words = [key for key, param in row.keys.items() if param.place == "word"]
        sections = (("", " ".join(dict.fromkeys(["actor", *words, *_OF_AN_ACTION]))),)
    used = [key for key in texts if key in row.keys]
    hidden = " ".join(key for key in usual.hidden.split() if key in row.keys)
    return usual._replace(sections=(*sections, ("", " ".join(used))), hidden=hidden)


def _with_dice(form: Form, event: Event, old: Command, texts: Mapping[str, str]) -> Form:
    """The form with a section for the step's dice. Those that were typed are filled in."""
    boxes = {it.name: it for it in _dice_of(event, old, row_for(texts["verb"]))}
    for name in (it for it in texts if it.startswith(DIE) and it not in boxes):
        who, _dot, purpose = name.removeprefix(DIE).rpartition(".")
        boxes[name] = Field(name, f"{who} {label(purpose, 'die')}".strip(), "die")
    dice = [it._replace(value=texts.get(it.name, "")) for it in boxes.values()]
    sections, folded = (
        [(title, [it for it in fields if it.name not in boxes]) for title, fields in part]
        for part in (form.sections, form.folded)
    )
    return form._replace(
        hidden={key: text for key, text in form.hidden.items() if key not in boxes},
        sections=[it for it in (*sections, (_("Its dice"), dice)) if it[1]],
        folded=[it for it in folded if it[1]],
    )


def _dice_of(event: Event, old: Command, row: type[Command]) -> Iterator[Field]:
    def whose(roll: Roll) -> tuple[str, str]:
        return roll.who, roll.purpose

    unclaimed = [*old.typed]
    for who, purpose in dict.fromkeys(map(whose, event.rolls)):
        rolls = [it for it in event.rolls if whose(it) == (who, purpose)]
        die = next((it for it in unclaimed if _gave(it, rolls[0], event)), None)
        unclaimed = [it for it in unclaimed if it is not die]
        roller, key = die[:2] if die else (who, purpose)
        if key in (*row.rolls, *row.also_rolls):
            name = DIE + (f"{roller}.{key}" if roller else key)
            title = f"{who or _('GM')}: {term(purpose)} {dice_term(rolls[0].dice.rstrip('!'))}"
            faces = ",".join(str(face) for it in rolls for face in it.faces)
            hint = _("Left blank, it stays as it was rolled.")
            yield Field(name, title, "die", hint=hint, if_blank=faces)


def _gave(die: Typed, roll: Roll, event: Event) -> bool:
    """Whether `roll` took its value from `die`, a real die typed in the event's command."""
    is_the_actors = roll.who == event.actor
    purpose = "roll" if die.purpose == "vs" and not is_the_actors else die.purpose
    if die.who is None and die.purpose == "roll" and event.actor and not is_the_actors:
        return False
    return roll.typed and purpose == roll.purpose and die.who in (None, roll.who)


def _with_sheet(form: Form, event: Added, one: Combatant, given: Mapping[str, str]) -> Form:
    """An `add` form whose blank fields show the values that the new combatant actually got."""
    facts = {key.replace("_", "-"): it for key, it in one.to_dict().items()} | {**one.skills}
    got = {key: str(it) for key, it in facts.items() if type(it) is int}
    got |= {"armour": armour_text(one) or "0", "weapons": ", ".join(map(term, one.weapons))}
    sections, folded = (
        [
            (title, [it._replace(if_blank=got.get(it.name, it.if_blank)) for it in fields])
            for title, fields in part
        ]
        for part in (form.sections, form.folded)
    )
    if event.names[1:]:
        each = [("", _("all of them")), *((it, _("only {name}", name=it)) for it in event.names)]
        only = Field("only", _("Correct"), "select", given.get("only", ""), tuple(each))
        sections[0][1].insert(0, only)
    return form._replace(sections=sections, folded=folded)


def _with_choice_of_action(form: Form) -> Form:
    hidden, ((title, first), *rest) = dict(form.hidden), form.sections
    verbs = tuple((row.verb, title_of(row.verb)) for row in rows_in(Act))
    action = Field("verb", _("Action"), "select", hidden.pop("verb"), verbs, required=True)
    sections = [(title, [first[0], action, *first[1:]]), *rest]
    return form._replace(hidden=hidden, sections=sections, follows="actor verb")
