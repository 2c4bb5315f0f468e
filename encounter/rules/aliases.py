"""G9: aliases, the names that players know combatants by. Each is unique and reveals nothing."""

from collections.abc import Container, Iterator
from itertools import chain, count
from string import digits

from encounter.model.departed import guise_kept
from encounter.model.state import Combatant, State
from encounter.rules.engine.scene import Fighter, Scene
from encounter.rules.secrets import DISGUISE, is_shown
from encounter.story.phrases import phrase
from encounter.wording.language import N_
from encounter.wording.mentions import mentions, name_words
from encounter.wording.spelling import fold

ALIASED = phrase("aliased", N_("The players know {who} as {detail}."), "gm", closes=True)
TELLING_NAME = phrase(
    "telling-name",
    N_("The players see the name “{detail}”, which may give away {other}."),
    "gm",
    closes=True,
)

_OF_A_NAME = DISGUISE | {"unshown"}
_BEFORE_A_NUMBER = " -_#№"


def settle_aliases(scene: Scene, *, numbered: bool) -> None:
    """Choose the name that players see for each combatant who came into sight or changed alias."""
    if _OF_A_NAME.isdisjoint(scene.draft.touched):
        return
    changed = list(_changed(scene))
    fresh = [
        one
        for one, was in changed
        if is_shown(one) and not (was and is_shown(was) and was.alias == one.alias)
    ]
    if fresh:
        unmet = [
            one
            for one, was in changed
            if is_shown(one) and not one.alias and (not _is_met(was) if was else numbered)
        ]
        _name(scene, fresh, unmet)
        _doubt_names(scene, fresh)
    for one, was in changed:
        if was and is_shown(was) != is_shown(one):
            one.put("was_seen", value=is_shown(was) or None)


def _changed(scene: Scene) -> Iterator[tuple[Fighter, Combatant | None]]:
    paths = [change.path for change in scene.changes]
    for name in dict.fromkeys(
        it[1] for it in paths if it[0] == "combatants" and it[2] in _OF_A_NAME
    ):
        if scene[name].seat:
            yield scene[name], _as_before(scene.draft.base, name)


def _as_before(state: State, name: str) -> Combatant | None:
    """A combatant before the event. None for one who joins, or who returns and was met before."""
    if name in state.removed and not _is_met(guise := guise_kept(state, name)):
        return guise
    return state.combatants.get(name)


def _name(scene: Scene, fresh: list[Fighter], unmet: list[Fighter]) -> None:
    """Give each of `fresh` a unique name to show players. `unmet` are those never seen before."""
    names = {one.name for one in fresh}
    others = [one for one in scene.everyone() if one.seat and one.name not in names]
    taken = {one.alias or one.name for one in others if is_shown(one)}
    groups: dict[str, list[str]] = {}
    for one in unmet:
        if one.name[-1] in digits and (group := _group(one.name)):
            groups.setdefault(group, []).append(one.name)
    wanted: dict[str, str] = {}
    for group, members in groups.items():
        wanted |= _renumbered(scene, group, members)
    last: dict[str, str] = {}
    for one in fresh:
        name = wanted.get(one.name) or one.alias or one.name
        shown = last[name] = free_name(last.get(name, name), taken)
        taken.add(shown)
        one.set("alias", None if shown == one.name else shown)
        if one.alias:
            one.say(ALIASED, detail=one.alias)


def _doubt_names(scene: Scene, fresh: list[Fighter]) -> None:
    """Warn the GM when a newly shown name contains the name of a secret combatant."""
    were = scene.draft.base.combatants.values()
    secret = [one for one in were if one.alias or not is_shown(one)]
    if not secret:
        return
    known = {word for one in were if is_shown(one) for word in name_words(one.alias or one.name)}
    names = {one.name for one in fresh}
    for group, one in {_group(one.alias or one.name): one for one in reversed(fresh)}.items():
        shown = one.alias or one.name
        others = (it.name for it in secret if _group(it.alias or it.name) != group)
        named = (it for it in others if it not in names and mentions(shown, it, known))
        if other := next((it for it in named if scene[it].seat), None):
            one.say(TELLING_NAME, other, detail=shown)


def alias_of_group(state: State, name: str) -> str | None:
    """The alias that a numbered group shares, if the players know no member's true name."""
    group = _group(name)
    gone = (guise_kept(state, it) for it in state.removed if _group(it) == group)
    here = (one for one in state.combatants.values() if _group(one.name) == group)
    aliases = [one.alias or one.name for one in (*here, *gone)]
    return aliases[0] if aliases and group not in map(_group, aliases) else None


def _renumbered(scene: Scene, group: str, members: list[str]) -> dict[str, str]:
    """Renumber newcomers so that no gap reveals a secret member: Thug3 may be shown as Thug2."""
    were = scene.draft.base
    gone = (guise_kept(were, name) for name in were.removed if _group(name) == group)
    newcomers = set(members)
    others = [one for one in (*were.combatants.values(), *gone) if one.name not in newcomers]
    if not any(_group(one.name) == group and (one.alias or not _is_met(one)) for one in others):
        return {}
    met = (one.alias or one.name for one in others if _is_met(one))
    numbers = (int(it[len(it.rstrip(digits)) :] or 1) for it in met if _group(it) == group)
    first, stem = max(numbers, default=-1) + 1, members[0].rstrip(digits)
    if not (first or members[1:]):
        return {members[0]: stem.rstrip(_BEFORE_A_NUMBER)}
    return {name: f"{stem}{number}" for number, name in enumerate(members, first or 1)}


def is_disguised(one: Combatant) -> bool:
    """Whether someone has an alias other than a new number, which only hides a gap."""
    return bool(one.alias and _stem(one.alias) != _stem(one.name))


def _stem(name: str) -> str:
    return name.rstrip(digits).rstrip(_BEFORE_A_NUMBER)


def _group(name: str) -> str:
    return fold(_stem(name))


def _is_met(one: Combatant) -> bool:
    return one.was_seen or is_shown(one)


def free_name(wanted: str, taken: Container[str], mark: str = "") -> str:
    stem = wanted.rstrip(digits)
    numbers = count(int(wanted[len(stem) :] or 1) + 1)
    numbered = (f"{stem.removesuffix(mark)}{mark}{number}" for number in numbers)
    return next(name for name in chain([wanted], numbered) if name not in taken)
