"""What may be typed next. The words come from the table of commands, and the rules sift them."""

import re
from collections.abc import Iterable, Iterator
from types import UnionType
from typing import NamedTuple

from encounter.commands import (
    VERBS,
    Act,
    Amend,
    Check,
    Command,
    Free,
    Redo,
    Revision,
    Ruling,
    Switch,
    Undo,
    parse,
)
from encounter.errors import Refused
from encounter.fight import Encounter
from encounter.grammar.params import Param
from encounter.grammar.tokens import Token, clean, group, quote, tokenize
from encounter.model.state import Combatant, State
from encounter.prompt import words
from encounter.rulebook import Rules
from encounter.rules.engine.names import resolve_names
from encounter.story.narration import weapon_name
from encounter.views import choices, status
from encounter.wording.language import _, term
from encounter.wording.spelling import fold, keyword, shown

_LAST_WORD = re.compile(r'(?<![^\s=:,"])[^\s=:,"]*\Z')
_AMEND = re.compile(r"\s*(\S+)\s+([0-9]{1,9})\s(.*)")
_RECENT_STEPS = 30


class Offer(NamedTuple):
    """`text` takes the place of the last `replaces` characters."""

    text: str
    replaces: int
    meaning: str = ""


class Begun(NamedTuple):
    """A line as far as its last whole word. `key` is one whose value is being typed."""

    actor: str | None
    command: Command | None
    key: str | None


def offers(fight: Encounter, text: str) -> Iterator[Offer]:
    """All that could legally go on from this text, best first."""
    try:
        yield from _offers(fight, text)
    except Refused:
        return  # nothing can mend what is already typed


def _offers(fight: Encounter, text: str) -> Iterator[Offer]:
    word, rest = words.split(text)
    if word and (rest or text[-1].isspace()):
        if word == "odds":
            yield from Menu(fight.state, fight.rules, rest).offers(Act | Check)
        elif word == "help":
            menu = Menu(fight.state, fight.rules, rest)
            yield from menu.matching({verb: _(row.help) for verb, row in VERBS.items()}, "")
            yield from menu.matching(_own_words(), "")
        return
    if (amend := _AMEND.fullmatch(text)) and keyword(amend[1]) == Amend.verb:
        yield from _corrections(fight, int(amend[2]), amend[3])
        return
    menu = Menu(fight.state, fight.rules, text)
    if menu.head.strip():
        yield from _places_in_history(fight, menu)
        yield from menu.offers(Act | Free | Ruling)
        return
    yield from menu.offers(Act | Free | Ruling)
    yield from menu.matching({row.verb: _(row.help) for row in _open_revisions(fight)})
    yield from menu.matching(_own_words())


def read_begun(head: str) -> Begun:
    tokens, actor = tokenize(clean(head)), None
    sign = next((at for at, token in enumerate(tokens) if token.is_sign("=:")), 0)
    if sign and tokens[sign].text == ":":
        actor, tokens = " ".join(token.text for token in tokens[:sign]), tokens[sign + 1 :]
    row = VERBS.get(keyword(tokens[0].text, VERBS)) if tokens else None
    if row is None:
        return Begun(None if tokens else actor, None, None)
    rest, key = _without_open_key(row, tokens[1:])
    return Begun(actor, row.bind(actor, *group(rest), partial=True), key)


def _ends_in_comment(head: str) -> bool:
    tokens = tokenize(head) if "#" in head else None
    return tokens is not None and "#" in head[tokens[-1].end if tokens else 0 :]


def _without_open_key(row: type[Command], tokens: list[Token]) -> tuple[list[Token], str | None]:
    if tokens[1:] and tokens[-1].is_sign("="):
        return tokens[:-2], keyword(tokens[-2].text, row.keys)
    signs = [at for at, token in enumerate(tokens) if token.is_sign("=")]
    if tokens and not signs and tokens[-1].is_sign(",") and row.takes_groups:
        return tokens[:-1], "target"
    if signs and tokens[-1].is_sign(","):
        return tokens[:-1], keyword(tokens[signs[-1] - 1].text, row.keys)
    return tokens, None


class Menu:
    """The offers for one text in one state. `earlier` is a command that the text corrects."""

    def __init__(self, state: State, rules: Rules, text: str, earlier: Command | None = None):
        self.state, self.rules, self.text, self.earlier = state, rules, text, earlier
        last = _LAST_WORD.search(text)
        start = text.rindex('"') if text.count('"') % 2 else last.start() if last else len(text)
        self.head, self.stub = text[:start], text[start:]
        self._wanted = fold(self.stub.lstrip('"'))

    def offers(self, kinds: type | UnionType) -> Iterator[Offer]:
        if _ends_in_comment(self.head):
            return
        actor, command, key = read_begun(self.head)
        rows = [row for row in VERBS.values() if issubclass(row, kinds)]
        if command is None and actor is not None:
            yield from self._verbs([row for row in rows if row.has_actor], actor)
        elif command is None:
            yield from self._verbs(rows, None) if not self.head.strip() else ()
            yield from self._actors()
        elif isinstance(command, kinds):
            yield from self._arguments(command, key)

    def matching(self, meanings: dict[str, str], ending: str = "") -> Iterator[Offer]:
        """Those of the game's words that begin as typed, in the reader's language."""
        for word, meaning in meanings.items():
            spelt = weapon_name(word).replace(" ", "-")  # so that it is one word to complete
            if found := next(filter(self._begins, (spelt, word)), None):
                yield Offer(quote(found) + ending, len(self.stub), meaning)

    def _begins(self, word: str) -> bool:
        return fold(word).startswith(self._wanted)

    def _is_open(self, command: Command) -> bool:
        return choices.can_be_finished(self.state, self.rules, command)

    def _verbs(self, rows: Iterable[type[Command]], actor: str | None) -> Iterator[Offer]:
        for row in rows:
            for offer in self.matching({row.verb: _(row.help)}):
                if row.has_actor and not (actor or self.state.turn):
                    continue
                if self._is_open(resolve_names(self.state, row.of(actor, {}))):
                    yield offer._replace(text=" " * self.head.endswith(":") + offer.text)

    def _actors(self) -> Iterator[Offer]:
        """An actor needs no quotes, so the whole text may be the beginning of one."""
        typed = self.text.lstrip()
        waiting = set(status.yet_to_declare(self.state, self.rules))
        for name in sorted(self.state.order, key=lambda name: name not in waiting):
            one = self.state.combatants[name]
            if one.life != "dead" and fold(name).startswith(fold(typed.lstrip('"'))):
                yield Offer(
                    f"{quote(name, always=keyword(name) in VERBS)}: ", len(typed), _at_a_glance(one)
                )

    def _arguments(self, typed: Command, key: str | None) -> Iterator[Offer]:
        command = typed
        if self.earlier:
            command = typed.of(self.earlier.actor, {**self.earlier.options, **typed.options})
        command = resolve_names(self.state, command)
        if key is not None:
            yield from self._values(command, command.keys[key]) if key in command.keys else ()
            return
        places = [param for param in command.params if param.place == "word"]
        place = next((p for p in places if p.many or p.name not in command.options), None)
        if place:
            yield from self._values(command, place)
        if not (place and place.name not in command.options and self._needs(command, place)):
            yield from self._options(command, typed)

    def _needs(self, command: Command, word: Param) -> bool:
        """A harmful power has to have a target, though the grammar lets others do without."""
        return word.required or choices.wants_targets(self.state, self.rules, command)

    def _values(self, command: Command, param: Param) -> Iterator[Offer]:
        state = self.state
        if param.name == "side":
            sides = dict.fromkeys(one.side for one in state.combatants.values() if one.side)
            yield from (Offer(quote(s), len(self.stub)) for s in sides if self._begins(s))
        given = command.options.get(param.name, ()) if param.many else ()
        given = command.members if isinstance(command, Ruling) and param.grouped else given
        for value in choices.values_for(state, self.rules, param, command.actor, command.target):
            if param.kind in ("combatant", "rival") and value in state.combatants:
                name = quote(value, always=keyword(value) in ("all", *command.keys))
                offer = Offer(name, len(self.stub), _at_a_glance(state.combatants[value]))
                found = [offer] if self._begins(value) and value not in given else []
            elif param.kind == "absent":
                offer = Offer(quote(value), len(self.stub), term(state.removed[value]))
                found = [offer] if self._begins(value) and value not in given else []
            else:
                found = list(self.matching({value: ""}))
            if found and self._is_open(choices.with_value(state, command, param, value)):
                yield from found
        if param.kind == "combatant" and (param.many or param.grouped):
            for word, offer in self._groups():
                is_new = word not in param.choices and not (given and word == "all")
                if is_new and self._is_open(choices.with_value(state, command, param, word)):
                    yield offer

    def _groups(self) -> Iterator[tuple[str, Offer]]:
        for word, names in choices.groups_in(self.state).items():
            if self._begins(spelt := term(word)):
                yield word, Offer(quote(spelt), len(self.stub), shown(", ".join(names)))

    def _options(self, command: Command, typed: Command) -> Iterator[Offer]:
        """Flags and keys that haven't been typed, then the dice that may be."""
        is_open = self._is_open(command)
        for param in command.keys.values():
            if param.place != "word" and param.name not in typed.options:
                for offer in self.matching(
                    {param.name: _(param.help)}, "=" * (param.place == "key")
                ):
                    if self._is_useful(command, param, is_open=is_open):
                        yield offer
        if not is_open:
            return
        if command.takes_skills:
            skills = [skill for skill in self.rules.skills if skill not in typed.options]
            yield from self.matching(dict.fromkeys(skills, _("a skill")), "=")
        rolled = {die.purpose for die in typed.typed if die.who is None}
        if command.has_actor or command.first_word:
            purposes = [purpose for purpose in command.rolls if purpose not in rolled]
            yield from self.matching(dict.fromkeys(purposes, _("real dice")), "=")
        elif self.stub:  # anyone may roll in it, so a die names its roller
            for name in (*self.state.order, *map(term, choices.groups_in(self.state))):
                for purpose in map(term, command.rolls):
                    if self._begins(f"{name}.{purpose}"):
                        yield Offer(f"{quote(name)}.{purpose}=", len(self.stub), _("real dice"))

    def _is_useful(self, command: Command, param: Param, *, is_open: bool) -> bool:
        if param.kind in choices.UNLISTED:
            return is_open
        listed = choices.values_for(self.state, self.rules, param, command.actor, command.target)
        values: Iterable[object] = [True] if param.kind == "flag" else listed
        return any(self._is_open(choices.with_value(self.state, command, param, v)) for v in values)


def _at_a_glance(one: Combatant) -> str:
    health = f"{one.hp}/{one.max_hp} {term('hp')}"
    return ", ".join(filter(None, [one.side, health, *status.conditions(one)]))


def _own_words() -> dict[str, str]:
    return {word: _(row.help) for word, row in words.WORDS.items()}


def _open_revisions(fight: Encounter) -> list[type[Command]]:
    step = fight.state.step
    closed = {
        Undo: not fight.can_undo,
        Amend: not step,
        Redo: not fight.can_redo,
        Switch: fight.last_record == step,
    }
    return [r for r in VERBS.values() if issubclass(r, Revision) and not closed.get(r)]


def _places_in_history(fight: Encounter, menu: Menu) -> Iterator[Offer]:
    """The first word of a revision: a distance, a step, a branch or a named point."""
    row = VERBS.get(keyword(menu.head.strip()))
    if row is None or row not in _open_revisions(fight):
        return
    if row is Amend:
        recent = list(fight.events(fight.state.step - _RECENT_STEPS + 1))
        yield from menu.matching({str(event.step): event.text for event in reversed(recent)}, " ")
    elif row is Switch:
        yield from menu.matching(dict.fromkeys(fight.marks(), ""))
        yield from menu.matching({str(branch.number): "" for branch in fight.branches()})
    else:
        yield from menu.matching(dict.fromkeys(row.params[0].choices, ""))


def _corrections(fight: Encounter, step: int, text: str) -> Iterator[Offer]:
    """What that step could have been given, as the fight then stood."""
    if not 0 < step <= fight.state.step:
        return
    earlier = parse(next(fight.events(step, step)).command, stored=True)
    menu = Menu(fight.at(step - 1), fight.rules, f"{earlier.verb} {text}", earlier)
    yield from menu.offers(Command)
    flags = {f"--{p.name}": _(p.help) for p in Amend.params if p.place == "flag"}
    if not menu.head.endswith(("=", ",")):
        yield from menu.matching(flags)
