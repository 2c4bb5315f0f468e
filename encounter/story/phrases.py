"""The sentences that narrate a fight. Each verb's module registers its own in these tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple

from encounter.story.parts import Remark
from encounter.verbs import ByVerb, import_all
from encounter.wording.language import N_, thing

Audience = Literal["all", "own side", "gm"]
# When a remark is narrated: False, before the damage; "its harm", with the damage;
# True, after the saves; "all", after everything else.
Closing = bool | Literal["its harm", "all"]
Wording = Callable[[Remark], tuple[str, str | None]]
Rewording = Callable[[Remark], str | None]

# Special values for `Phrase.follows`, which says after which action a remark is narrated.
HIT = "a hit"  # any successful action
BLOW = "a hit by its `other`"  # a hit on the remark's `who`, whose damage is secret
PARRIED = "a blow of theirs that was parried"
WOUNDS = "all their wounds"
NOTHING = "nothing: it is told before their action"


class Phrase(NamedTuple):
    """The sentence for a kind of `Remark`. Viewers outside `seen_by` get `vague`, if set."""

    kind: str
    sentence: str
    seen_by: Audience
    vague: "Phrase | None"
    closes: Closing
    several: str | None  # the sentence for several remarks that differ only in `who`
    words: Wording  # turns a remark's `what` and `detail` into the reader's words
    follows: Sequence[str]  # narrate it after an action with one of these verbs or defences
    instead: Rewording | None  # picks another sentence for special cases, such as an amount of 0


PHRASES: dict[str, Phrase] = {}


def phrase_for(kind: str) -> Phrase | None:
    """The phrase for a kind of remark, or None if only a later release knows that kind."""
    if kind not in PHRASES:
        import_all()
    return PHRASES.get(kind)


def phrase(
    kind: str,
    sentence: str,
    seen_by: Audience,
    *,
    vague: Phrase | None = None,
    closes: Closing = False,
    several: str | None = None,
    worded: bool | Wording = False,
    follows: Sequence[str] = (),
    instead: Rewording | None = None,
) -> Phrase:
    """Register the sentence for a kind of `Remark`. Logs store `kind`, so never rename it.

    Pass `worded` if the remark's `detail` is a game term to translate, and not a user's own text.
    """
    words = worded if callable(worded) else _with_a_word if worded else _with_own_text
    PHRASES[kind] = Phrase(kind, sentence, seen_by, vague, closes, several, words, follows, instead)
    return PHRASES[kind]


RETOLD: ContextVar[Mapping[str, str] | None] = ContextVar("retold", default=None)


@contextmanager
def retelling(sentences: Mapping[str, str]) -> Iterator[None]:
    """Swap narration sentences (usual -> replacement) inside this block, in this thread or task."""
    token = RETOLD.set(sentences)
    try:
        yield
    finally:
        RETOLD.reset(token)


def is_aside(remark: Remark) -> bool:
    """Whether a remark is a closing note to the GM, and so no part of what happened."""
    told = phrase_for(remark.kind)
    return bool(told and told.closes and told.seen_by == "gm")


def at_zero(sentence: str) -> Rewording:
    return lambda remark: None if remark.number else sentence


def _with_own_text(remark: Remark) -> tuple[str, str | None]:
    return thing(remark.what or ""), remark.detail


def _with_a_word(remark: Remark) -> tuple[str, str]:
    return thing(remark.what or ""), thing(remark.detail or "")


_LEFT_OUT = N_("Left out, as it doesn't apply to them: {who}.")
LEFT_OUT = phrase("left-out", _LEFT_OUT, "gm", closes=True, several=_LEFT_OUT)

UNUSED = phrase("unused", N_("Not used: {detail}."), "gm", closes=True)

# This remark is never shown. It stores someone's gender, which Russian sentences need.
GENDER = phrase("gender", "", "gm", closes=True)

# Each verb that takes a group, with the function that reads the group from its command line.
GROUPS: ByVerb[Callable[[str], tuple[str, ...]]] = ByVerb()

CONTESTS: ByVerb[tuple[str, str]] = ByVerb()  # verb -> (when it lands, when it doesn't)
UNKNOWN_CONTEST = (N_("{who} succeeds against {other}"), N_("{who} fails against {other}"))

# Verb -> a trigger that gets no sentence of its own, because the verb's sentence covers it.
TELLS: ByVerb[str] = ByVerb()

# (the kind of save, whether it passed) -> the state changes to narrate right after that save
SAVE_LEADS_TO = {
    ("stun", True): ("rally", "wake"),
    ("stun", False): ("stun",),
    ("death", False): ("die",),
}

TRIGGERS = {
    "fall": N_("{who} falls prone."),
    "stand": N_("{who} stands up."),
    "grapple": N_("{who} is held."),
    "pin": N_("{who} is pinned."),
    "release": N_("{who} is no longer held."),
    "choke": N_("{who} is choking."),
    "breathe": N_("{who} is no longer being choked."),
    "stun": N_("{who} is stunned."),
    "rally": N_("{who} is no longer stunned."),
    "faint": N_("{who} is knocked out."),
    "wake": N_("{who} wakes."),
    "collapse": N_("{who} is dying."),
    "die": N_("{who} dies."),
    "revive": N_("{who} revives."),
}

TRIGGERS_OF_SEVERAL = {
    "fall": N_("{who} fall prone."),
    "stand": N_("{who} stand up."),
    "stun": N_("{who} are stunned."),
    "rally": N_("{who} are no longer stunned."),
    "faint": N_("{who} are knocked out."),
    "wake": N_("{who} wake."),
    "collapse": N_("{who} are dying."),
    "die": N_("{who} die."),
    "revive": N_("{who} revive."),
}

MODIFIERS = {
    "strong": N_("strong blow"),
    "charge": N_("charge"),
    "take": N_("taking the weapon"),
    "aim": N_("aimed at {detail}"),
    "parry": N_("parry"),
    "staggered": N_("staggered"),
    "grappled": N_("grappled"),
    "prone": N_("prone"),
    "throw": N_("thrown"),
    "opponents": N_("{detail} opponents"),
    "missile": N_("against {detail}"),
    "distance": N_("{detail} range"),
    "two_weapons": N_("two weapons"),
    "outmatched": N_("weapon outmatched"),
    "accuracy": N_("accuracy"),
    "extra": N_("extra action"),
    "evade": N_("target evading"),
    "steady": N_("steady aim"),
    "wounded": N_("wounded"),
    "dying": N_("dying"),
    "death_save": N_("earlier death saves"),
    "boost": N_("{detail} spent"),
    "stun": N_("the stun's strength"),
    "gm": N_("GM's ruling"),
    "unknown": N_("cause unknown"),
}
