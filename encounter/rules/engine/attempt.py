"""One combatant's action in progress, and the shape of the rule that plays it.

An action's rule is a generator with one `yield`. Before it, the rule says what the action needs
and costs; it yields what must be won; after it, it is told whether it won, and applies the result.
So the same rule serves a turn, a simultaneous round, a declaration and a preview.
"""

from collections.abc import Callable, Generator
from typing import Any, NamedTuple, TypeVar

from encounter.commands import Command
from encounter.errors import Refused, try_this
from encounter.grammar.tokens import quote
from encounter.model.facts import DEFENCES
from encounter.model.state import Weapon
from encounter.rules.engine import budget
from encounter.rules.engine.damage import Blow
from encounter.rules.engine.harm import land_blow
from encounter.rules.engine.names import pick
from encounter.rules.engine.scene import Fighter, Scene
from encounter.story.parts import Modifier
from encounter.wording.language import _, term


class Contest(NamedTuple):
    """A check that an action must win. Of those with one `claim` in a round, one can (S5)."""

    skill: str
    met_by: tuple[str, ...] = DEFENCES
    blow: Blow | None = None
    modifiers: tuple[Modifier, ...] = ()
    weapon: Weapon | None = None
    missile: bool = False
    kind: str = "attack"
    claim: tuple[str, ...] | None = None


class Effort(NamedTuple):
    """An action with no check. `activity` is a trigger that holds for the whole round (S3)."""

    claim: tuple[str, ...] | None = None
    activity: str | None = None


Steps = Generator[Contest | Effort, bool, None]
Rule = TypeVar("Rule", bound=Callable[..., Any])

RULES: dict[type[Command], Callable[..., Any]] = {}


def rule(row: type[Command]) -> Callable[[Rule], Rule]:
    """Make a function the rule for one row of the table of commands."""

    def register(function: Rule) -> Rule:
        RULES[row] = function
        return function

    return register


class Attempt:
    """What a rule works with: who acts, on whom, with which options, and how it is going."""

    target: Fighter
    steps: Steps
    test: Contest | Effort
    at_range = False
    band: str | None = None
    extra = False  # paid for as an extra action (X3)
    defence: str | None = None
    margin = 0
    metres: int | None = None

    def __init__(self, scene: Scene, command: Command) -> None:
        self.scene, self.rules = scene, scene.rules
        self.command, self.options = command, command.options
        self.forced: bool = command.options.get("force", False)
        self.actor = scene[command.actor or ""]
        self.target_name = command.target
        if self.target_name:
            self.aim_at(self.target_name)

    def aim_at(self, name: str) -> None:
        if name == self.actor.name:
            raise Refused("self-target", _("No one can target themselves."))
        self.target_name, self.target = name, self.scene[name]

    @property
    def contest(self) -> Contest:
        assert isinstance(self.test, Contest)
        return self.test

    def refuse(self, code: str, message: str, *hints: str) -> Refused:
        """`message` may name `{who}`, `{other}` and `{verb}`, and each hint `{other}`."""
        other = self.target_name or ""
        text = message.format(who=self.actor.name, other=other, verb=term(self.command.verb))
        commands = [hint.replace("{other}", quote(other)) for hint in hints]
        return Refused(code, text, try_this(*commands) if commands else "")

    def require_able(self) -> None:
        """The helpless take no actions, but the pinned may try to escape (W8)."""
        actor = self.actor
        if not actor.helpless:
            return
        if actor.fallen or actor.wits != "clear":
            state = term(actor.life if actor.fallen else actor.wits)
            raise Refused("helpless", _("{who} can't act: {state}.", who=actor.name, state=state))
        if self.command.verb != "escape":
            raise self.refuse("helpless", _("{who} is pinned, and can only escape."), "escape")

    def spend_action(self, blows: int = 0) -> None:
        """`blows` is how many fast blows one action buys, when this is one of them."""
        self.extra = budget.spend_action(self.actor, self.options, blows)

    def spend_move(self) -> None:
        self.extra = budget.spend_move(self.actor, self.options)

    def spend_turn(self) -> None:
        budget.spend_turn(self.actor, self.options)

    def aimed_location(self) -> tuple[str | None, tuple[Modifier, ...]]:
        """B5: the location chosen with `aim=`, and what choosing it costs."""
        if "aim" not in self.options:
            return None, ()
        if not self.rules.damage.use_locations:
            raise Refused("not-in-rules", _("These rules have no hit locations."))
        name = location_named(self.scene, self.options["aim"])
        return name, (Modifier("aim", self.rules.locations[name].aim, name),)

    def hit(self) -> None:
        """Land the contest's blow."""
        assert self.contest.blow
        land_blow(self.actor, self.target, self.contest.blow, self.margin, self.command.verb)


def location_named(scene: Scene, word: str | int) -> str:
    """A location by its name, or by the roll that gives it."""
    known = scene.rules.locations
    name = scene.rules.location_at(word) if isinstance(word, int) else None
    return name or pick(str(word), known, "no-location", _("There is no location '{name}'."))
