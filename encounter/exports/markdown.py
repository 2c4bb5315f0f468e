"""A recap for Obsidian or Discord: the story by round, and then everyone's fate."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from encounter.events import Event
from encounter.fight import Encounter
from encounter.log.history import START
from encounter.views import status
from encounter.views.players import AnyState, Players, Stranger, health_word
from encounter.views.story import retold, round_title
from encounter.wording.language import _, term
from encounter.wording.spelling import UNSAFE

_BOOKKEEPING = {
    *("started", "round", "turn", "turn-lost", "quiet", "given", "set", "limit", "limit-all"),
    *("declares", "declares-at", "waits", "lapses", "defends", "spends"),
    *("altered", "stirs", "kept-back", "aliased"),
}
_ARRIVALS = {"joins", "joins-side"}  # news in mid-fight, and bookkeeping before it
# Markdown's own marks, then Obsidian's (tags, maths, comments, highlights), then a bullet.
_MARKS = re.compile(r"[\\`*_\[\]<>|~&#$%=^]|^[-+]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def write(fight: Encounter, out: TextIO, players: Players | None = None) -> None:
    """The players' copy doesn't take its title from the file, whose name may spoil something."""
    named = Path(fight.path).stem if fight.path and not players else _("The fight")
    out.write(f"# {escape(named)}\n")
    if not players:
        warning = escape(_("The GM's copy: it hides nothing"))
        out.write(f"\n**{warning}**\n")
    walk = players.walk(fight) if players else ((event, fight.state) for event in fight.events())
    state: AnyState = START
    heading, started, under_way = None, False, False
    for event, state in walk:  # noqa: B007 - the last state gives the fates
        started = started or bool(event.round)
        under_way = under_way or started or bool(event.actions)
        if told := _story(event, _BOOKKEEPING if under_way else _BOOKKEEPING | _ARRIVALS):
            title = round_title(event.round, started=started)
            if title != heading:
                out.write(f"\n## {title}\n\n")
                heading = title
            out.write(f"- {escape(told)}\n")
    if fates := list(_fates(state)):
        out.write(f"\n## {_('Fates')}\n\n")
        out.writelines(f"- **{escape(name)}**: {escape(fate)}\n" for name, fate in fates)


def _story(event: Event, dull: set[str]) -> str:
    remarks = tuple(remark for remark in event.remarks if remark.kind not in dull)
    return retold(event, remarks=remarks, forced=False)


def _fates(state: AnyState) -> Iterator[tuple[str, str]]:
    for name, one in state.combatants.items():
        if isinstance(one, Stranger):
            health = health_word(one)
        else:
            health = f"{one.hp}/{one.max_hp} {term('hp')}"
        words = [term("dead")] if one.life == "dead" else [health, *status.conditions(one)]
        yield name, ", ".join(words)
    for name, why in state.removed.items():
        left = _("left the fight")
        yield name, left if why == "removed" else f"{left} ({term(why)})"


def escape(text: str) -> str:
    """Text that stays text. An unseen space after `@` keeps Discord from calling anyone."""
    plain = _MARKS.sub(r"\\\g<0>", UNSAFE.sub("\ufffd", text))
    return _NUMBERED.sub(r"\1\\\2", plain).replace("@", "@\u200b")
