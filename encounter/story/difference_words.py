"""A difference between two sheets in a few words, such as "+5 hp, −4 luck, loses sword"."""

import json

from encounter.model.facts import Path
from encounter.model.lasting import LIFE, NAME, Difference
from encounter.story.parts import Remark
from encounter.wording.language import _, term, thing

Remarked = tuple[str, str, int | None]  # the kind of change, what changed, and by how much

_MOST_POINTS = 12
_FIRST = ("life", "name", "hp", "sta", "pools")


def points_of(difference: Difference) -> list[Remarked]:
    """Summarise a difference between sheets as (kind, what, amount) rows that a log can keep."""
    ranks = {field: rank for rank, field in enumerate(_FIRST)}
    paths = sorted(difference, key=lambda path: ranks.get(path[0], len(ranks)))
    points = list(dict.fromkeys(filter(None, (_point(path, difference) for path in paths))))
    return points[:_MOST_POINTS] + [("more", "", None)] * (len(points) > _MOST_POINTS)


def _point(path: Path, difference: Difference) -> Remarked | None:
    old, new = difference[path]
    if path in (LIFE, NAME):
        return path[0], str(new), None
    if len(path) == 3 and (came := difference.get((*path[:2], "name"))):
        return "gains" if came[1] else "loses", path[1], None
    if "worn" in path[::2]:  # wear is already told as a change of armour or reliability
        return None
    if path[2:] == ("origin",):
        return None
    word = path[-1].replace("_", "-")
    are_numbers = all(type(it) is int or it is None for it in (old, new))
    gain = int(new or 0) - int(old or 0) if are_numbers else None
    if path[2:] == ("hand",):
        return "in hand" if new else "put away", path[1], None
    if len(path) == 3:
        return word, path[1], gain
    if gain is None:
        return "changed", word, None
    return "armour" if path[0] == "armour" else "amount", word, gain


def points_told(points: list[Remarked]) -> str:
    return ", ".join(_told(*point) for point in points)


def _told(how: str, what: str, number: int | None) -> str:
    signed = f"{number or 0:+d}".replace("-", "\N{MINUS SIGN}")
    match how:
        case "life":
            return term(what)
        case "name":
            return _("now called {name}", name=what)
        case "gains":
            return _("gains: {what}", what=thing(what))
        case "loses":
            return _("loses: {what}", what=thing(what))
        case "in hand":
            return _("{what} in hand", what=thing(what))
        case "put away":
            return _("{what} put away", what=thing(what))
        case "changed":
            return _("a change of {what}", what=thing(what))
        case "amount":
            return f"{signed} {thing(what)}"
        case "more":
            return "…"
    change = _told("changed" if number is None else "amount", how, number)
    return f"{change} ({thing(what)})"


def as_detail(difference: Difference) -> str:
    return json.dumps(points_of(difference), ensure_ascii=False, separators=(",", ":"))


def from_detail(remark: Remark) -> tuple[str, str | None]:
    """The wording of a remark whose `detail` came from `as_detail`."""
    try:
        return "", points_told(json.loads(remark.detail or "[]"))
    except (ValueError, TypeError, AttributeError):
        return "", remark.detail
