"""G9: the names that the players know people by. No two share one, and none hints at another."""

from collections.abc import Container, Iterable, Iterator
from itertools import chain, count
from string import digits

from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.secrets import in_sight
from encounter.story.phrases import phrase
from encounter.wording.language import N_
from encounter.wording.spelling import fold

ALIASED = phrase("aliased", N_("The players know {who} as {detail}."), "gm", closes=True)

_GUISE = frozenset(("seat", "hidden", "alias", "side"))


def settle_aliases(scene: Scene, *, numbered: bool) -> None:
    """Name whoever has just come into sight or changed alias. `count=` has `numbered` them."""
    if _GUISE.isdisjoint(scene.draft.touched):
        return
    fresh = list(_fresh(scene))
    if not fresh:
        return
    names = {one.name for one in fresh}
    others = [one for one in scene.everyone() if one.seat and one.name not in names]
    taken = {one.alias or one.name for one in others if in_sight(one)}
    untold = [one.name for one in others if one.alias or not in_sight(one)]
    wanted = [one.alias or one.name for one in fresh]
    if numbered and not fresh[0].alias and _numbers(stem := _stem(fresh[0].name), untold):
        first = max(_numbers(stem, (*taken, *scene.now.removed)), default=-1) + 1
        numbers = range(first or 1, (first or 1) + len(fresh))
        wanted = [f"{stem}{number}" for number in numbers] if first or fresh[1:] else [stem]
    last: dict[str, str] = {}  # so that a crowd under one alias isn't counted anew for each
    for one, name in zip(fresh, wanted, strict=True):
        shown = last[name] = free_name(last.get(name, name), taken)
        taken.add(shown)
        one.set("alias", None if shown == one.name else shown)
        if one.alias:
            one.say(ALIASED, detail=one.alias)


def _fresh(scene: Scene) -> Iterator[Fighter]:
    paths = [change.path for change in scene.changes]
    for name in dict.fromkeys(it[1] for it in paths if it[0] == "combatants" and it[2] in _GUISE):
        one, was = scene[name], scene.draft.base.combatants.get(name)
        if one.seat and in_sight(one) and not (was and in_sight(was) and was.alias == one.alias):
            yield one


def _stem(name: str) -> str:
    return name.rstrip(digits)


def _numbers(stem: str, names: Iterable[str]) -> list[int]:
    """Of those in this numbered group. One with no number is 0."""
    kin = (name for name in names if fold(_stem(name)) == fold(stem))
    return [int(name[len(_stem(name)) :] or 0) for name in kin]


def free_name(wanted: str, taken: Container[str], mark: str = "") -> str:
    """That name, or else the first free one with a higher number."""
    stem = wanted.rstrip(digits)
    numbers = count(int(wanted[len(stem) :] or 1) + 1)
    numbered = (f"{stem.removesuffix(mark)}{mark}{number}" for number in numbers)
    return next(name for name in chain([wanted], numbered) if name not in taken)
