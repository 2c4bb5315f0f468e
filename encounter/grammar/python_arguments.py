"""A command's Python arguments as the words and pairs of a line, to be read like any other."""

from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any

from encounter.grammar.binding import Row
from encounter.grammar.params import ALL, Param
from encounter.grammar.tokens import Item, Pair, clean, group, syntax, tokenize
from encounter.story.parts import Modifier
from encounter.wording.language import _
from encounter.wording.spelling import shown


def as_typed(
    row: Row, words: tuple[Any, ...], keys: dict[str, Any]
) -> tuple[str | None, list[Item], list[Pair]]:
    """The actor, the words and the pairs. None, or nothing, stands for what isn't given."""
    actor = keys.pop("actor", None)
    if row.has_actor and words and actor is None:
        actor, words = words[0], words[1:]
    while words and words[-1] is None:
        words = words[:-1]
    items = [
        Item(_text(one), quoted=one != "all", joined=at > 0)
        for word in words
        for at, one in enumerate(word if isinstance(word, list | tuple) else [word])
    ]
    pairs = [_pair(row, key, value) for key, value in _spread(keys) if value not in (None, (), {})]
    return None if actor is None else _text(actor), items, pairs


def _text(value: object) -> str:
    """Anything has a `str`, but that of a set or of None is no one's name."""
    if isinstance(value, bool) or not isinstance(value, str | Real):
        message = _("{value} can't stand for a word of a command.")
        raise syntax(message.format(value=shown(repr(value))))
    return clean(str(value))


def _spread(keys: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Two fields hold keys of their own: skills, and dice that name their rollers."""
    for key, value in keys.items():
        if key not in ("levels", "named_dice"):
            yield key, value
        elif isinstance(value, Mapping):
            yield from value.items()
        else:
            yield from ((f"{who}.{purpose}", faces) for who, purpose, faces in value)


def _pair(row: Row, key: str, value: object) -> Pair:
    roller, _dot, key = key.rstrip("_").rpartition(".")
    param = row.keys.get(key.replace("_", "-"))
    if param and param.kind == "rival":
        parts = value.split(":", 1) if isinstance(value, str) else value
        return Pair(roller or None, key, [_item(param, (*parts, "")[:2])])  # type: ignore[misc]
    if isinstance(value, str) and (not param or (param.many and param.kind != "combatant")):
        return Pair(roller or None, key, _items_in(key, value))
    values = value.items() if isinstance(value, Mapping) else [value]
    if isinstance(value, list | tuple) and not isinstance(value, Modifier):
        values = list(value)
    return Pair(roller or None, key, [_item(param, one) for one in values or ["none"]])


def _item(param: Param | None, value: object) -> Item:
    if isinstance(value, Modifier):
        return Item(str(value.value), clean(value.detail))
    if isinstance(value, tuple) and len(value) == 2:
        parts = [_text(part) for part in value if part not in ("", None)]
        return Item(*parts[:1] or [""], *parts[1:])  # type: ignore[arg-type]
    if isinstance(value, bool) and param and param.kind == "flag":
        return Item(str(value))
    return Item("all" if value == ALL and param and param.kind == "combatant" else _text(value))


def _items_in(key: str, value: str) -> list[Item]:
    words, pairs = group(tokenize(clean(f"{key}={value}")))
    if words or len(pairs) != 1:
        raise syntax(_("{key} takes one value.", key=shown(key)), _("Put text in quotes."))
    return pairs[0].items
