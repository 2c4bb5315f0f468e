"""Refusals as a player gets them."""

from encounter.commands import Command
from encounter.errors import Need, Refused, stale
from encounter.model.state import State
from encounter.rules.engine.rolling import need_dice
from encounter.views.waits import Wait
from encounter.wording.language import _, term

_GM_HINTS = ("not-started", "not-in-rules")
_NO_SECRETS = ("bad-dice", "stale")
_OF_THE_MAP = ("too-far", "no-destination", "no-place")


class TooEarlyError(Exception):
    """A seat's command must wait for a hidden turn to end. The player must never be told so."""

    def __init__(self, who: str, command: Command, expect: str) -> None:
        self.who, self.command, self.expect = who, command, expect


def for_a_player(refusal: Refused, actor: str) -> Refused:
    """Reword a refusal for a player, without the advice that only a GM could take."""
    if refusal.code == "not-your-turn":
        return not_your_turn(actor)
    is_gms = refusal.code in _GM_HINTS or any(it in refusal.hint for it in ("force", term("force")))
    return Refused(refusal.code, refusal.message, "" if is_gms else refusal.hint)


def reason_withheld(refusal: Refused, actor: str, state: State) -> Refused:
    """Replace a refusal with a vague one, since it may reveal a secret, unless its code is safe."""
    if refusal.code in _NO_SECRETS:
        return for_a_player(refusal, actor)
    message = _("That can't be done now.")
    if state.map_hidden and state.map_size and refusal.code in _OF_THE_MAP:
        message = _("That needs the map, which isn't shown yet.")
    return Refused("not-now", message, _("Ask the GM."))


def not_your_turn(actor: str) -> Refused:
    """A refusal that doesn't say whose turn it is, since that one may be hidden."""
    return Refused("not-your-turn", _("It isn't {who}'s turn.", who=actor))


def asking(need: Need | None, wait: Wait | None, *, first: bool = False) -> Refused:
    """A refusal that asks the player to roll `need` or, without one, says who else must roll.

    `first` means that the player's command was dropped, because another command's die comes first.
    """
    if need:
        refusal: Refused = need_dice(need, _("Roll that first.") if first else "")
    else:
        hint = _("Yours wasn't taken: send it again after the roll.")
        if wait and wait.occasion.verb == "resolve":
            hint = _("Yours wasn't taken: this round is being played as it was declared.")
        message = _("An action is waiting for someone else to roll.")
        refusal = Refused("waiting", f"{wait.title}." if wait else message, hint * first)
    refusal.is_kept = not first
    return refusal


def require_fresh(expect: str | None, now: str) -> None:
    """Refuse if the token `expect` differs from `now`, ignoring the die's id after any `+`."""
    if expect is not None and expect.partition("+")[0] != now.partition("+")[0]:
        raise stale()


def require_same_die(expect: str | None, now: str) -> None:
    """Refuse a roll whose `expect` token is for a die other than the one now wanted."""
    if expect is not None and _question_in(expect) != _question_in(now):
        raise Refused("stale", _("That die is no longer wanted, so it wasn't used."))


def _question_in(token: str) -> tuple[str, str]:
    return token.partition(".")[0], token.partition("+")[2]
