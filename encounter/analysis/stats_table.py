"""Statistics as a table for the terminal. Names go in as `Text`, so none is read as markup."""

from rich.console import Group, RenderableType
from rich.text import Text

from encounter.analysis.stats import Stats, Tally
from encounter.views.board import plain_table
from encounter.wording.language import _, plural


def table(stats: Stats) -> RenderableType:
    fights = plural("{count} fight", "{count} fights", stats.fights)
    title = Text(f"{fights}, {plural('{count} step', '{count} steps', stats.events)}", "bold")
    if not stats.combatants:
        return title
    rows = plain_table()
    rows.add_column(Text(_("Name")), overflow="fold")
    headings = (_("Dealt"), _("Taken"), _("Hits"), _("Hit rate"), _("Holds"), _("Escapes"))
    for heading in (*headings, _("Luck"), _("Rolls")):
        rows.add_column(Text(heading), justify="right", no_wrap=True)
    for name, tally in stats.combatants.items():
        rows.add_row(Text(name), *_figures(tally))
    key = _("Luck is how far the average roll was from the dice's mean, in their favour.")
    return Group(title, rows, Text(key, "dim"))


def _figures(tally: Tally) -> list[str]:
    return [
        str(tally.damage_dealt),
        str(tally.damage_taken),
        _out_of(tally.hits, tally.attacks),
        "-" if tally.hit_rate is None else f"{tally.hit_rate:.0%}",
        _out_of(tally.holds_won, tally.holds_tried),
        _out_of(tally.holds_escaped, tally.escapes_tried),
        "-" if tally.luck is None else f"{tally.luck:+z.1f}",
        str(tally.rolls),
    ]


def _out_of(won: int, tried: int) -> str:
    return f"{won}/{tried}" if tried else "-"
