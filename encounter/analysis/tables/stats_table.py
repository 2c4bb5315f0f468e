"""Statistics as a table for the terminal. Names go in as `Text`, so none is read as markup."""

from rich.console import Group, RenderableType
from rich.text import Text

from encounter.analysis.tables.stats import Score, Stats
from encounter.views.board import plain_table
from encounter.wording.language import _, plural

_NAME_KEPT_WHOLE = 10


def table(stats: Stats) -> RenderableType:
    fights = plural("{count} fight", "{count} fights", stats.fights)
    title = Text(f"{fights}, {plural('{count} step', '{count} steps', stats.events)}", "bold")
    if not stats.combatants:
        return title
    rows = plain_table()
    longest = min(max(map(len, stats.combatants)), _NAME_KEPT_WHOLE)
    rows.add_column(Text(_("Name")), overflow="fold", min_width=longest)
    figures = {name: _figures(tally) for name, tally in stats.combatants.items()}
    headings = [it for it in _figures(Score()) if any(row[it] != "-" for row in figures.values())]
    for heading in headings:  # on a narrow screen a heading folds, and no figure is cut
        widest = max(len(row[heading]) for row in figures.values())
        rows.add_column(Text(heading), justify="right", overflow="fold", min_width=widest)
    for name, row in figures.items():
        rows.add_row(Text(name), *(row[heading] for heading in headings))
    key = _("Luck is how far the average roll was from the dice's mean, in their favour.")
    return Group(title, rows, Text(key, "dim"))


def _figures(tally: Score) -> dict[str, str]:
    return {
        _("Dealt"): str(tally.damage_dealt),
        _("Taken"): str(tally.damage_taken),
        _("Healed"): str(tally.healing_received or "-"),
        _("Hits"): _out_of(tally.hits, tally.attacks),
        _("Hit rate"): "-" if tally.hit_rate is None else f"{tally.hit_rate:.0%}",
        _("Powers"): str(tally.powers_used or "-"),
        _("Holds"): _out_of(tally.holds_won, tally.holds_tried),
        _("Escapes"): _out_of(tally.holds_escaped, tally.escapes_tried),
        _("Luck"): "-" if tally.luck is None else f"{tally.luck:+z.1f}",
        _("Rolls"): str(tally.rolls),
    }


def _out_of(won: int, tried: int) -> str:
    return f"{won}/{tried}" if tried else "-"
