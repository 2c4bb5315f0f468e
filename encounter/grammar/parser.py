"""The command language: `[Actor:] verb [target] [word]... [key=value]...`."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from encounter.grammar.command import VERBS, Command, Typed
from encounter.grammar.table import Amend, Note
from encounter.grammar.tokens import Item, Token, clean, group, syntax, tokenize
from encounter.wording.language import _
from encounter.wording.spelling import did_you_mean, keyword, matches, shown

_BLANK = re.compile(r"[\s\ufeff\u200b]*(#.*)?", re.DOTALL)
_CACHED_LENGTH = 200


def parse(line: str) -> Command:
    """Read one command, or raise `Refused`."""
    return _parse_cached(line) if len(line) <= _CACHED_LENGTH else _parse(line)


def _parse(line: str) -> Command:
    line = clean(line)
    actor, tokens = _split_actor(tokenize(line))
    if not tokens:
        raise syntax(_("There is no command here."), _("Write one like: Hero: punch Thug"))
    row = _row(tokens[0])
    if row is None:
        raise syntax(_("There is no command '{verb}'.", verb=shown(tokens[0].text)), _hint(tokens))
    rest = tokens[1:]
    if row is Amend and rest:
        return _amend(line, actor, rest)
    if row is Note and len(rest) > 1:  # a note needs no quotes
        return Note.bind(actor, [Item(_source(line, rest), quoted=True)], [])
    return row.bind(actor, *group(rest))


_parse_cached = lru_cache(maxsize=4096)(_parse)


def script_lines(lines: str | Iterable[str | Command]) -> Iterator[tuple[int, str | Command]]:
    """Each command of a script with its line number, passing over blanks and comments."""
    numbered = enumerate(re.split(r"\r\n|\r|\n", lines) if isinstance(lines, str) else lines, 1)
    for number, line in numbered:
        if not (isinstance(line, str) and _BLANK.fullmatch(line)):
            yield number, line


def amended(old: Command, change: str) -> Command:
    """`change` is a whole new command, or else words and options to merge into the old one."""
    actor, tokens = _split_actor(tokenize(clean(change)))
    is_key = len(tokens) > 1 and tokens[1].is_sign("=")
    if actor is not None or (tokens and _row(tokens[0]) and not is_key):
        new = parse(change)
        keeps_actor = new.has_actor and new.actor is None
        return new.of(old.actor, new.options, new.dice) if keeps_actor else new
    new = old.bind(None, *group(tokens), partial=True)
    kept = tuple(die for die in old.dice if not any(_may_clash(die, other) for other in new.dice))
    return old.of(old.actor, {**old.options, **new.options}, kept + new.dice)


def _may_clash(old: Typed, new: Typed) -> bool:
    """Could these spell one roll? If they don't, the old one comes back from the record."""
    if old.who and new.who and not matches(new.who, [old.who]):
        return False
    named = bool(old.who or new.who)  # `Thug.roll` may be `roll` or `vs`
    return old.purpose == new.purpose or (named and {old.purpose, new.purpose} == {"roll", "vs"})


def _row(token: Token) -> type[Command] | None:
    return VERBS.get(keyword(token.text, VERBS)) if token.kind == "bare" else None


def _split_actor(tokens: list[Token]) -> tuple[str | None, list[Token]]:
    colon = next((at for at, token in enumerate(tokens) if token.is_sign("=:")), 0)
    if not colon or tokens[colon].text == "=":
        return None, tokens
    first, rest = _row(tokens[0]), tokens[colon + 1 :]
    # `Guard: punch` has an actor even if `guard` is a verb; `note he says: run` has none.
    if first and (not (rest and _row(rest[0])) or (first in (Note, Amend) and colon > 1)):
        return None, tokens
    return " ".join(token.text for token in tokens[:colon]).replace(" ,", ","), rest


def _hint(tokens: list[Token]) -> str:
    if len(tokens) > 1 and _row(tokens[1]):
        return _("Did you mean {word}?", word=f"{shown(tokens[0].text)}: {tokens[1].text}")
    return did_you_mean(tokens[0].text, VERBS) or _("`encounter help` lists the commands.")


def _amend(line: str, actor: str | None, tokens: list[Token]) -> Command:
    """The change is kept as text: it can only be read against the command that it changes."""
    step, *rest = tokens
    flags: list[Token] = []
    for end in (0, -1, 0, -1):
        if rest and rest[end].kind == "bare" and rest[end].text.startswith("--"):
            flags.append(rest.pop(end))
    if len(rest) == 1 and rest[0].kind == "bare" and keyword(rest[0].text) == "drop":
        flags.append(rest.pop())
    words = [Item(token.text) for token in (step, *flags)]
    change = [Item(_source(line, rest), quoted=True)] if rest else []
    return Amend.bind(actor, [words[0], *change, *words[1:]], [])


def _source(line: str, tokens: list[Token]) -> str:
    return line[tokens[0].start : tokens[-1].end].strip()
