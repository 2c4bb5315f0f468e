"""Deciding which text typed by the GM would reveal a hidden or disguised combatant.

An example is a weapon called "Assassin's knife" while Assassin is hidden. Text is checked, and the
GM warned, when it is typed, and again if someone becomes secret before the players have seen it.
The players' filter repeats the check at the same step. Text withheld in an earlier log is listed
in the sheet's `untold` field, and stays withheld.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache

import attrs

from encounter.model.departed import guise_kept
from encounter.model.state import Combatant, State
from encounter.rulebook import Rules
from encounter.rules.own_words import (
    THINGS,
    GmWords,
    labels_in,
    open_effects,
    seen_on,
    typed_in,
    words_on,
)
from encounter.story.event import Event
from encounter.story.parts import Remark
from encounter.story.phrases import phrase
from encounter.wording.language import N_
from encounter.wording.mentions import is_in, mentions, name_words
from encounter.wording.spelling import fold, same_side

PARTY = "party"
KEPT_BACK = phrase(
    "kept-back",
    N_("The players aren't told “{detail}”, which would give someone away."),
    "gm",
    closes=True,
)

DISGUISE = frozenset(("seat", "hidden", "alias", "side"))  # the facts that decide who is secret


def in_sight(one: Combatant, side: str = PARTY) -> bool:
    """Whether a side's players can see a combatant. No one is hidden from their own side."""
    return not one.hidden or same_side(one.side, side)


def is_shown(one: Combatant, side: str = PARTY) -> bool:
    """Whether a combatant is on a side's screens: in sight, and not held back by a hidden map."""
    return not (one.hidden or one.unshown) or same_side(one.side, side)


def is_held_back(one: Combatant, side: str = PARTY) -> bool:
    """M9: whether a hidden map keeps a combatant from a side's players."""
    return one.unshown and not same_side(one.side, side)


def settle(
    event: Event,
    before: State,
    after: State,
    rules: Rules,
    side: str = PARTY,
    kept: Collection[GmWords] = (),
    gone: Iterable[str] = (),
    seen: Collection[GmWords] | None = None,
) -> dict[GmWords, bool]:
    """Map each text that the GM typed to whether it must be withheld from `side`'s players.

    `kept` is text already withheld. `gone` names those who left before the players learnt their
    names. `seen` is text that the players have seen; by default, whatever is now in sight.
    """
    typed = dict(typed_in(event, after))
    earlier = [it for it in _put_at_risk(event, before, after, side) if it[0] not in typed]
    if not (typed or earlier):
        return {}
    if earlier and seen is None:
        there = (one for one in before.combatants.values() if is_shown(one, side))
        seen = {words for one in there for words in seen_on(one, side)}
    never_met = _left_unshown(before, after, side)
    everyone = [
        it for it in (before.combatants | after.combatants).values() if it.name not in never_met
    ]
    secret = [one.name for one in everyone if one.alias or not in_sight(one, side)]
    secret += [*gone, *never_met]
    secret += [old for old, new in after.renamed.items() if new in secret]
    untold = {fold(text) for one in after.combatants.values() for text in one.untold} - {""}
    unshown = [it.name for it in after.combatants.values() if is_held_back(it, side)]
    if not (secret or untold or unshown):
        return dict.fromkeys(typed, False)
    shown = [one.alias or one.name for one in everyone if in_sight(one, side)]
    known = {word for name in shown for word in name_words(name)}
    on_screen = (one.alias or one.name for one in everyone if is_shown(one, side))
    met = {word for name in on_screen for word in name_words(name)} if unshown else known
    on_show = set(_on_show(before, lambda one: in_sight(one, side))).difference(kept)
    if seen is not None:  # text that is in sight may not have been shown to the players yet
        on_show = {words for words in on_show if words._replace(bearer=None) in seen}
    said = {words[:2] for words in on_show}

    def is_secret(words: GmWords, owner: Combatant | None) -> bool:
        if any(is_in(fold(words.text), text) for text in untold):
            return True
        if words in on_show:
            return False
        if words.kind in THINGS and words in kept and owner and not in_sight(owner, side):
            return True  # a withheld name stays withheld while its new owner is hidden
        own = owner.name if owner and _is_safe_on(owner, words) else None
        if owner and words.kind == "effect":
            by = after.combatants.get(owner.effects[words.text].by or "")
            if by and by is not owner and not in_sight(by, side):
                return True
        if _is_in_rules(rules, words.text):
            return False
        # M9: what is typed on the unshown themselves appears only when they do.
        if (not owner or is_shown(owner, side)) and any(
            mentions(words.text, it, met) for it in unshown
        ):
            return True
        told = known | name_words(own) if own else known
        return words[:2] not in said and any(
            mentions(words.text, name, told) for name in secret if name != own
        )

    unseen = (it for it in earlier if it[0]._replace(bearer=None) not in (seen or ()))
    settled = {words: True for words, owner in unseen if is_secret(words, owner)}
    return settled | {words: is_secret(words, owner) for words, owner in typed.items()}


def _is_safe_on(owner: Combatant, words: GmWords) -> bool:
    """Whether text may include its owner's true name: yes if they have no alias, or it's a side."""
    return words.kind == "side" or not owner.alias


def _left_unshown(before: State, after: State, side: str) -> list[str]:
    """M9: those whom the event removed while a hidden map held them back."""
    left = (before.combatants[it] for it in after.removed if it in before.combatants)
    return [one.name for one in left if is_held_back(one, side)]


def _put_at_risk(
    event: Event, before: State, after: State, side: str
) -> Iterator[tuple[GmWords, Combatant | None]]:
    """Older text to recheck: it names someone newly secret, or its owner is back in the fight."""
    paths = (change.path for change in event.changes if change.path[0] == "combatants")
    touched = {path[1] for path in paths if path[2] in DISGUISE}
    if not touched:
        return
    changed = touched & after.combatants.keys()
    people = map(after.combatants.__getitem__, changed)
    fresh = {one.name for one in people if one.alias or not in_sight(one, side)}
    fresh.update(_left_unshown(before, after, side))
    fresh |= {old for old, new in after.renamed.items() if new in fresh}
    back = changed & before.removed.keys()
    back = {name for name in back if not same_side(after.combatants[name].side, side)}
    if not (fresh or back):
        return
    named_in = cache(lambda text: [name for name in fresh if mentions(text, name)])
    lying = (GmWords("weapon", weapon.kind) for weapon in after.ground.values())
    yield from ((words, None) for words in lying if named_in(words.text))
    for one in after.combatants.values():
        labels = (GmWords("label", it) for line in one.declared.values() for it in labels_in(line))
        is_new = one.name not in before.combatants and one.name not in after.renamed.values()
        if one.name in back or not is_new:  # skip combatants whom this event added
            for words in (*words_on(one), *open_effects(one), *labels):
                named = named_in(words.text)
                own = name_words(one.name) if named and _is_safe_on(one, words) else ()
                if one.name in back or any(mentions(words.text, name, own) for name in named):
                    yield words, one


def _is_in_rules(rules: Rules, word: str) -> bool:
    """Whether a word is from the rules, and so is no secret even if it resembles a name."""
    tables = (rules.weapons, rules.powers, rules.conditions, rules.skills, rules.damage.kinds)
    return any(word in table for table in tables)


def _on_show(state: State, is_seen: Callable[[Combatant], bool]) -> Iterator[GmWords]:
    for one in filter(is_seen, state.combatants.values()):
        if not one.alias:
            yield GmWords("side", one.side)
        yield from (GmWords("weapon", weapon.kind) for weapon in one.in_hand)
        yield from open_effects(one)


def with_warnings(event: Event, before: State, after: State, rules: Rules) -> Event:
    left = (guise_kept(before, name) for name in before.removed)
    gone = (one.name for one in left if one.alias or not is_shown(one))
    settled = settle(event, before, after, rules, gone=gone)
    secret = [words for words, is_kept in settled.items() if is_kept]
    remarks = [Remark(KEPT_BACK.kind, it.bearer, what=it.kind, detail=it.text) for it in secret]
    return attrs.evolve(event, remarks=(*event.remarks, *remarks)) if remarks else event
