"""Help for the command language, drawn from the table of commands."""

from encounter.commands import VERBS, Act, Command, Free, Revision, Ruling
from encounter.grammar.params import Param
from encounter.grammar.parser import SYNONYMS
from encounter.rules.engine.names import pick
from encounter.views.layout import columns
from encounter.wording.language import N_, _, term
from encounter.wording.spelling import keyword

GROUPS = {
    Act: N_("Actions"),
    Free: N_("Free, at any time"),
    Ruling: N_("The GM"),
    Revision: N_("History"),
}


def rows_in(group: type[Command]) -> list[type[Command]]:
    return [row for row in VERBS.values() if issubclass(row, group) and not row.is_internal]


def overview() -> str:
    lines = [_("[Actor:] verb [target] [word]... [key=value]...    help VERB explains one.")]
    for group, title in GROUPS.items():
        lines += ["", _(title)]
        lines += columns([(term(row.verb), _(row.help)) for row in rows_in(group)])
    return "\n".join(lines)


def explain(verb: str) -> str:
    word = keyword(verb, VERBS)
    row = VERBS[pick(SYNONYMS.get(word, word), VERBS, "syntax", _("There is no command '{name}'."))]
    lines = [row.usage(), _(row.help)]
    lines += columns([(spelling(param), meaning(param)) for param in row.params])
    if row.rolls:
        keys = " ".join(f"{term(purpose)}=" for purpose in row.rolls)
        lines.append(_("Real dice: {keys}", keys=keys))
    return "\n".join(lines)


def spelling(param: Param) -> str:
    name = term(param.name)
    return {"word": name.upper(), "flag": name, "key": f"{name}="}[param.place]


def meaning(param: Param) -> str:
    if param.kind != "choice":
        return _(param.help)
    return f"{_(param.help)}: {', '.join(map(term, param.choices))}"
