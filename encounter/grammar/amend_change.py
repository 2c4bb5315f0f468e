"""An amend's change, read against the command that it changes."""

from encounter.grammar.binding import Typed
from encounter.grammar.command import Command
from encounter.grammar.parser import parse, split_actor
from encounter.grammar.revisions import verb_of
from encounter.grammar.tokens import Item, Pair, clean, group, syntax, tokenize
from encounter.wording.language import _, term
from encounter.wording.spelling import fold, keyword, matches, shown

_TAKES_BACK = {"fast": "strong", "strong": "fast"}


def amended(old: Command, change: str) -> Command:
    """`change` is a whole new command, or else words and options to merge into the old one."""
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
    """On `damage Thug 5`, both a bare `7` and `damage=7` mean the amount."""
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
    """Or a mistyped `--drop` would be taken for a new name."""
    for word in words:
        is_dashed = not word.quoted and fold(word.text).startswith("-")
        if is_dashed and keyword(word.text, old.reserved).lstrip("-") not in old.reserved:
            message = _("{verb} doesn't take '{text}'.", verb=term("amend"), text=shown(word.text))
            raise syntax(message, _("`help {verb}` lists what it takes.", verb=term("amend")))


def _may_clash(old: Typed, new: Typed) -> bool:
    """Could these spell one roll? If they don't, the old one comes back from the record."""
    if old.who and new.who and not matches(new.who, [old.who]):
        return False
    named = bool(old.who or new.who)  # `Thug.roll` may be `roll` or `vs`
    return old.purpose == new.purpose or (named and {old.purpose, new.purpose} == {"roll", "vs"})
