"""Which of the GM's own words would give away someone whom the players don't know of.

That is settled once, from the fight as it stood when the words were typed. The GM is told then,
and the players' filter asks the same question as it passes that step, in a log of any age.
Words that were kept back in an earlier log arrive in a sheet's `untold`, and stay kept back.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

import attrs

from encounter.errors import Refused
from encounter.grammar.parser import parse
from encounter.model.departed import guise_kept
from encounter.model.state import KINDS, Combatant, State
from encounter.rulebook import Rules
from encounter.story.event import Event
from encounter.story.parts import Remark
from encounter.story.phrases import phrase
from encounter.wording.language import N_
from encounter.wording.spelling import fold, same_side

PARTY = "party"
KEPT_BACK = phrase(
    "kept-back",
    N_("The players aren't told “{detail}”, which would give someone away."),
    "gm",
    closes=True,
)

THINGS = ("weapon", "power", "trait")  # where one is kept back, this word stands for it
# Of a sheet, a weapon, a power or an effect: the fields that take any words at all.
TRAITS = (*KINDS, "pools", "skills", "deals", "made_of", "bane", "cures", "leaves", "cost")
GUISES = ("alias", "untold")  # the keys of `set` that say what the players are told

_LETTERS = re.compile(r"[^\W\d_]+")
_ENDING = re.compile(r"(?<=\w{4})[аеиоуыэюяьй]{1,2}$")  # Russian declines it: ведьма, ведьмы
_GIVES_AN_EFFECT = ("effect", "effect-changes", "afflicted")
_DESCRIBES = ("add", "set", "give", "teach", "effect")
_LONG = 4  # letters; a shorter name would begin too many other words


class Words(NamedTuple):
    """`kind` is one of `THINGS`, or `effect`, `side`, `label` or `remark`.

    A `bearer` narrows it to them.
    """

    kind: str
    text: str
    bearer: str | None = None


def in_sight(one: Combatant, side: str = PARTY) -> bool:
    """No one hides from their own side."""
    return not one.hidden or same_side(one.side, side)


def mentions(text: str, name: str, known: Collection[str] = ()) -> bool:
    """Is the name in the text, or a telling part of it that isn't a `known` word?

    `Old Tom` is in "Tom's curse", and `Wolf2` in "wolf bite" unless they know of another wolf.
    """
    text, whole = fold(text), fold(name)
    words = _LETTERS.findall(whole)
    parts = [word for word in words[:-1] if len(word) >= _LONG] + words[-1:]
    return any(_is_in(text, part) for part in (whole, *parts) if part not in known)


def name_words(name: str) -> set[str]:
    """What knowing this name makes `known`."""
    return {fold(name), *_LETTERS.findall(fold(name))}


def _is_in(text: str, word: str) -> bool:
    if word[-1].isdigit():
        ending = r"(?!\d)"
    elif len(word) >= _LONG:
        word, ending = _ENDING.sub("", word), ""
    else:
        ending = "s?" * (len(word) == _LONG - 1) + r"(?![^\W\d])"
    return word in text and bool(re.search(rf"(?<!\w){re.escape(word)}{ending}", text))


def settle(
    event: Event,
    before: State,
    after: State,
    rules: Rules,
    side: str = PARTY,
    kept: Collection[Words] = (),
    gone: Iterable[str] = (),
) -> dict[Words, bool]:
    """For the words typed in this event, whether they are kept back from the players of a side.

    `kept` were kept back earlier, and `gone` left the fight with their names untold.
    """
    typed = dict(_typed(event, after))
    if not typed:
        return {}
    everyone = (before.combatants | after.combatants).values()
    secret = [one.name for one in everyone if one.alias or not in_sight(one, side)] + [*gone]
    secret += [old for old, new in after.renamed.items() if new in secret]
    untold = {fold(text) for one in after.combatants.values() for text in one.untold} - {""}
    if not (secret or untold):
        return dict.fromkeys(typed, False)
    shown = [one.alias or one.name for one in everyone if in_sight(one, side)]
    known = {word for name in shown for word in name_words(name)}
    on_show = set(_on_show(before, lambda one: in_sight(one, side))).difference(kept)
    said = {words[:2] for words in on_show}

    def is_secret(words: Words, owner: Combatant | None) -> bool:
        if any(_is_in(fold(words.text), text) for text in untold):
            return True
        if words in on_show:
            return False
        if words.kind in THINGS and words in kept and owner and not in_sight(owner, side):
            return True  # giving it to the unseen doesn't tell it to anyone else
        # What is theirs is seen only once they are, so it can't give them away.
        own = owner.name if owner and (words.kind == "side" or not owner.alias) else None
        if owner and words.kind == "effect":
            by = after.combatants.get(owner.effects[words.text].by or "")
            if by and by is not owner and not in_sight(by, side):
                return True
        if _is_in_rules(rules, words.text):
            return False
        told = known | name_words(own) if own else known
        return words[:2] not in said and any(
            mentions(words.text, name, told) for name in secret if name != own
        )

    return {words: is_secret(words, owner) for words, owner in typed.items()}


def _is_in_rules(rules: Rules, word: str) -> bool:
    """A `fire-pot` is no sign of a Fire Elemental, but one that went missing would be."""
    tables = (rules.weapons, rules.powers, rules.conditions, rules.skills, rules.damage.kinds)
    return any(word in table for table in tables)


def _typed(event: Event, after: State) -> Iterator[tuple[Words, Combatant | None]]:
    """The GM's own words in an event, each with whoever it is on."""
    for kind, who, _other, what, detail, _number in event.remarks:
        one = after.combatants.get(who or "")
        if kind in ("joins", "joins-side") and one:
            if kind == "joins-side":
                yield Words("side", one.side), one
            yield from ((Words("weapon", it.kind), one) for it in one.weapons.values())
        elif kind == "given" and one and what and what in one.weapons:
            yield Words("weapon", one.weapons[what].kind), one
        elif kind == "learns" and what:
            yield Words("power", what), one
        elif kind in _GIVES_AN_EFFECT and one and detail and detail in one.effects:
            if not one.effects[detail].secret:
                yield Words("effect", detail, one.name), one
        elif (kind, what) == ("set", "side") and one:
            yield Words("side", one.side), one
        elif kind == "set" and detail and what not in (*GUISES, "held-by"):
            yield Words("remark", detail), one
        elif kind in ("ended-how", "removed-why") and detail:
            yield Words("remark", detail), None
    if event.type in _DESCRIBES:
        yield from _traits(event, after)
    yield from _marked(event, after)
    if "mod=" in event.command:
        yield from ((Words("label", label), None) for label in _labels(event.command))


def _traits(event: Event, after: State) -> Iterator[tuple[Words, Combatant | None]]:
    """A table's new key, or a field's text."""
    for path, old, new, _trigger in event.changes:
        if path[0] != "combatants" or new is None:
            continue
        if len(path) == 4 and path[2] in TRAITS and old is None:
            yield Words("trait", path[3]), after.combatants.get(path[1])
        elif len(path) == 5 and path[4] in TRAITS:
            yield Words("trait", str(new)), after.combatants.get(path[1])


def _marked(event: Event, after: State) -> Iterator[tuple[Words, Combatant | None]]:
    """The words that an event puts into a sheet's `untold`, or takes out of it."""
    for path, *_values in event.changes:
        if path[2:3] == ("untold",) and (one := after.combatants.get(path[1])):
            yield from ((it, one) for it in words_on(one) if fold(it.text) == fold(path[3]))


def words_on(one: Combatant) -> Iterator[Words]:
    """All the GM's own words on a sheet, except for the names of its effects."""
    yield Words("side", one.side)
    yield from (Words("weapon", weapon.kind) for weapon in one.weapons.values())
    yield from (Words("power", name) for name in one.powers)
    for record in (one, *one.weapons.values(), *one.powers.values(), *one.effects.values()):
        for field in TRAITS:
            value = getattr(record, field, None) or ()
            yield from (Words("trait", it) for it in ([value] if isinstance(value, str) else value))


def _labels(line: str) -> Iterable[str]:
    """From the command, since a declared action has no check until its round is played."""
    try:
        options = parse(line, stored=True).options
    except Refused:  # a later release's
        return ()
    return [it.detail for key in ("mod", "vs-mod") for it in options.get(key, ()) if it.detail]


def _on_show(state: State, is_seen: Callable[[Combatant], bool]) -> Iterator[Words]:
    for one in filter(is_seen, state.combatants.values()):
        if not one.alias:
            yield Words("side", one.side)
        yield from (Words("weapon", weapon.kind) for weapon in one.in_hand)
        for name, effect in one.effects.items():
            if not effect.secret:
                yield Words("effect", name, one.name)


def with_warnings(event: Event, before: State, after: State, rules: Rules) -> Event:
    """The event, with a remark for the GM on each of their words that is kept back."""
    left = (guise_kept(before, name) for name in before.removed)
    gone = (one.name for one in left if one.alias or not in_sight(one))
    settled = settle(event, before, after, rules, gone=gone)
    secret = [words for words, is_kept in settled.items() if is_kept]
    remarks = [Remark(KEPT_BACK.kind, it.bearer, what=it.kind, detail=it.text) for it in secret]
    return attrs.evolve(event, remarks=(*event.remarks, *remarks)) if remarks else event
