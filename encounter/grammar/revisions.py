"""The commands that move through the history. They make no event, and have no step."""

from dataclasses import KW_ONLY
from typing import Annotated, Self

from encounter.grammar.binding import Typed
from encounter.grammar.command import Command
from encounter.grammar.params import count, flag, option
from encounter.grammar.parser import parse, row_of, split_actor
from encounter.grammar.tokens import Item, Token, clean, group, source, tokenize
from encounter.wording.language import N_
from encounter.wording.spelling import keyword, matches

Distance = Annotated[
    int | str | None,
    option("distance", N_("steps, turn or round"), choices=("turn", "round"), least=1),
]


class Revision(Command):
    """A move through the history."""


class Undo(Revision):
    help = N_("Go back. Nothing is erased.")
    distance: Distance = None


class Redo(Revision):
    help = N_("Go forward again after an undo.")
    distance: Distance = None


class Amend(Revision):
    help = N_("Correct an earlier step, and play the later ones again with the same dice.")
    ends_in_text = True
    step: Annotated[int, count(N_("which step"), least=1)]
    change: Annotated[str | None, option("text", N_("options to merge, or a whole command"))] = None
    _: KW_ONLY
    drop: Annotated[bool, flag(N_("leave the step out"))] = False
    skip: Annotated[bool, flag(N_("leave out later steps that are no longer legal"))] = False

    @classmethod
    def read(cls, actor: str | None, tokens: list[Token], line: str, *, stored: bool) -> Self:
        """The change is kept as text: it can only be read against the command that it changes."""
        step, rest = tokens[:1], tokens[1:]
        flags: list[Token] = []
        for end in (0, -1, 0, -1):
            if rest and rest[end].kind == "bare" and rest[end].text.startswith("--"):
                flags.append(rest.pop(end))
        if len(rest) == 1 and rest[0].kind == "bare" and keyword(rest[0].text) == "drop":
            flags.append(rest.pop())
        words = [Item(token.text) for token in (*step, *flags)]
        change = [Item(source(line, rest), quoted=True)] if rest else []
        return cls.bind(actor, [*words[:1], *change, *words[1:]], [])

    def __str__(self) -> str:
        words = [self.verb, str(self.step), "--drop" * self.drop, "--skip" * self.skip, self.change]
        return " ".join(filter(None, [*words, *map(str, self.typed)]))


class Mark(Revision):
    help = N_("Name this point, to come back to it with switch.")
    name: Annotated[str, option("name", N_("what to call it"))]


class Switch(Revision):
    help = N_("Go to a branch by its number, or to a named point.")
    name: Annotated[str | int, option("name", N_("a branch's number or a point's name"))]


def amended(old: Command, change: str) -> Command:
    """`change` is a whole new command, or else words and options to merge into the old one."""
    actor, tokens = split_actor(tokenize(clean(change)))
    is_key = len(tokens) > 1 and tokens[1].is_sign("=")
    if actor is not None or (tokens and row_of(tokens[0]) and not is_key):
        new = parse(change)
        keeps_actor = new.has_actor and new.actor is None
        return new.of(old.actor, new.options, new.typed) if keeps_actor else new
    new = old.bind(None, *group(tokens), partial=True)
    kept = [die for die in old.typed if not any(_may_clash(die, other) for other in new.typed)]
    return old.of(old.actor, {**old.options, **new.options}, (*kept, *new.typed))


def _may_clash(old: Typed, new: Typed) -> bool:
    """Could these spell one roll? If they don't, the old one comes back from the record."""
    if old.who and new.who and not matches(new.who, [old.who]):
        return False
    named = bool(old.who or new.who)  # `Thug.roll` may be `roll` or `vs`
    return old.purpose == new.purpose or (named and {old.purpose, new.purpose} == {"roll", "vs"})
