"""Applying the change typed in an `amend` to the command that it corrects."""

from encounter.grammar.binding import Typed
from encounter.grammar.command import Command
from encounter.grammar.parser import parse, split_actor
from encounter.grammar.revisions import verb_of
from encounter.grammar.tokens import Item, Pair, clean, group, syntax, tokenize
from encounter.wording.language import _, term
from encounter.wording.spelling import fold, keyword, matches, shown

_TAKES_BACK = {"fast": "strong", "strong": "fast"}


def amended(old: Command, change: str) -> Command:
    """The corrected command. `change` is a whole new command, or options to merge into `old`."""
    actor, tokens = split_actor(tokenize(clean(change)))
    if actor is not None or verb_of(tokens):
        new = parse(change)
        keeps_actor = new.has_actor and new.actor is None
        return new.of(old.actor, new.options, new.typed) if keeps_actor else new
    words, pairs = _with_amount(old, *group(tokens))
    _refuse_stray_flags(old, words)
    new = old.bind(None, words, pairs, partial=True)
    options = {
        key: value
        for key, value in old.options.items()
        if not new.options.get(_TAKES_BACK.get(key, ""))
    }
    kept = [die for die in old.typed if not any(_may_clash(die, other) for other in new.typed)]
    return old.of(old.actor, {**options, **new.options}, (*kept, *new.typed))


def _with_amount(
    old: Command, words: list[Item], pairs: list[Pair]
) -> tuple[list[Item], list[Pair]]:
    """In an amend of `damage Thug 5`, read a bare `7` or `damage=7` as the new amount."""
    placed = (param.name for param in old.params if param.place == "word")
    amount = next((name for name in placed if type(old.options.get(name)) is int), None)
    if amount is None:
        return words, pairs
    pairs = [
        pair._replace(key=amount)
        if pair.roller is None and keyword(pair.key, [old.verb]) == old.verb
        else pair
        for pair in pairs
    ]
    if words and words[0].text.isdecimal() and not words[0].quoted:
        return words[1:], [*pairs, Pair(None, amount, words[:1])]
    return words, pairs


def _refuse_stray_flags(old: Command, words: list[Item]) -> None:
    """Refuse an unknown dashed word, so that a mistyped `--drop` isn't taken for a name."""
    for word in words:
        is_dashed = not word.quoted and fold(word.text).startswith("-")
        if is_dashed and keyword(word.text, old.reserved).lstrip("-") not in old.reserved:
            message = _("{verb} doesn't take '{text}'.", verb=term("amend"), text=shown(word.text))
            raise syntax(message, _("`help {verb}` lists what it takes.", verb=term("amend")))


def _may_clash(old: Typed, new: Typed) -> bool:
    """Whether two typed dice might be for the same roll, so the new must replace the old."""
    if old.who and new.who and not matches(new.who, [old.who]):
        return False
    named = bool(old.who or new.who)
    return old.purpose == new.purpose or (named and {old.purpose, new.purpose} == {"roll", "vs"})
