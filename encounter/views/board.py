"""A state as a table for the terminal. All text goes in as `Text`, so none is read as markup."""

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from encounter.rulebook import Rules
from encounter.views import status
from encounter.views.players import AnyCombatant, AnyState, Stranger, health_word
from encounter.wording.language import _, capital, term


def board(state: AnyState, rules: Rules) -> RenderableType:
    title = Text(status.headline(state), "bold")
    if state.turn:
        title.append(f"  {status.turn_left(state)}", "not bold")
    title.append("  " + _("(step {step})", step=state.step), "dim not bold")
    if not state.combatants:
        return Group(title, Text(_("No one is here yet. Try: add Hero side=party")))
    table = plain_table()
    table.add_column("", no_wrap=True)
    totals = {name: status.initiative_text(state, one) for name, one in state.combatants.items()}
    if has_totals := any(totals.values()):
        table.add_column(Text(_("Init")), justify="right", no_wrap=True)
    for heading in (_("Name"), _("Side")):
        table.add_column(Text(heading), overflow="fold")
    for heading in (term("hp"), term("sta"), _("Arm")):
        table.add_column(Text(capital(heading)), justify="right", no_wrap=True)
    for heading in (_("Weapons"), _("State")):
        table.add_column(Text(heading), overflow="fold")
    for name in state.order:
        one = state.combatants[name]
        place = status.whereabouts(state, rules, one)
        marker, *cells = _row(one, place, has_turn=name == state.turn)
        table.add_row(marker, *[Text(totals[name])] * has_totals, *cells)
    notes = [
        (_("Yet to declare"), status.yet_to_declare(state, rules)),
        (_("Still to act"), status.still_to_act(state, rules)),
        (_("On the ground"), status.on_the_ground(state)),
        (_("Left the fight"), status.who_left(state)),
    ]
    below = [Text(f"{what}: {', '.join(it)}") for what, it in notes if it]
    if offer := status.offer_to_end(state, rules):
        below.append(Text(offer, "bold"))
    return Group(title, table, *below)


def plain_table() -> Table:
    return Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)


def _row(one: AnyCombatant, place: str, *, has_turn: bool) -> list[Text]:
    weapons = [Text(weapon) for weapon in status.ready_weapons(one)]
    if carried := status.carried_weapons(one):
        weapons.append(Text(f"({', '.join(carried)})", "dim"))
    conditions = ", ".join(status.conditions(one))
    lines = [Text(conditions, "yellow")] if conditions else []
    lines += map(Text, status.relations(one))
    lines += [Text(place, "dim")] if place else []
    lines += [Text(_("declared: {what}", what=it), "cyan") for it in status.declarations(one)]
    return [
        Text(">" if has_turn else "", "bold"),
        Text(one.name, "bold" if has_turn else "dim" if one.life == "dead" else ""),
        Text(one.side),
        *_numbers(one),
        Text("\n").join(weapons),
        Text("\n").join(lines),
    ]


def _numbers(one: AnyCombatant) -> list[Text]:
    if isinstance(one, Stranger):
        return [Text(health_word(one)), Text(), Text()]
    return [_pool(one.hp, one.max_hp), _pool(one.sta, one.max_sta), Text(status.armour_text(one))]


def _pool(now: int, full: int) -> Text:
    colour = "red" if now * 4 <= full else "yellow" if now * 2 <= full else ""
    return Text(f"{now}/{full}", colour)
