"""Reading numbers out of an item's description, and listing those that couldn't be used."""

import re
from collections.abc import Iterable, Iterator

from encounter.rosters.foundry.contents import Options, spelt
from encounter.rosters.foundry.nodes import Node
from encounter.rosters.foundry.vocabulary import our_condition
from encounter.wording.language import _
from encounter.wording.spelling import fold

FIELDS = ("effect", "sideEffect", "liftRequirement", "description")
OF_THE_MAP = ("range", "area")  # options ignored when matching a description's numbers
_NO_STRENGTH = ("rounds", "toxicity")
_CONDITIONS = {
    "prone": r"prone|knock(?:ed)?[- ](?:down|to the ground)",
    "staggered": "stagger",
    "burning": "on fire|ignit",
    "bleeding": "bleed",
    "poisoned": "poison",
    "frozen": "freez|frozen",
    "blinded": "blind",
}
_CHANCE = re.compile(r"([0-9]{1,3})% chance([^.%]{0,120})")
_PER_POINT = r"(?:per|each|every) (?:[0-9]+ )?(?:additional )?(?:sta|stamina|points?)\b"
_NO_DICE = "[^.0-9]{0,80}"  # text with no full stop or digit, so a match can't span other dice
_RISING = re.compile(rf"%{_NO_DICE}{_PER_POINT}|(?:^|\. )for {_PER_POINT}{_NO_DICE}[0-9]+%")
_STUN_AT = re.compile(r"stun save at (?:a )?([-+][0-9]{1,2})\b")
_STUN_HOLDS = re.compile(r"until [^.]{0,40}stun save at")
_STUN_STEP = re.compile(
    r"(?:each|every) (?:([1-9]) )?(?:additional )?points? [^.]{0,80}"
    r"stun save [^.]{0,20}harder by 1\b"
)
_TORSO = re.compile(r"damage to (?:the|their) (?:\S{1,20} )?torso")
_AIMED = re.compile(r"point.blank[^.]{0,40} can be aimed")
_NUMBER = re.compile(
    r"\b[0-9]{1,3}[dкдkw][0-9]{1,3}|\b[0-9]{1,3} ?%|\b(?:dc|сл):? ?[0-9]{1,3}"
    r"|(?<![\w-])[-+][0-9]{1,3}\b|\b[0-9]{1,3} (?:rounds|раунд\w*)"
)
_OF_A_FIGHT = re.compile(
    r"attack|damage|defen|reposition|dodg|armou?r|parr|strik|stun|wound|\b(?:round|turn|action|hp)|health|leap"
    r"|toxicity|decoction|vigor|dimeritium|immun|poisoning|\bspell"
    r"|токсичн|атак|урон|защит|брон|удар|раунд|действи"
)
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_AMOUNT = re.compile(r"[0-9]+d[0-9]+|[0-9]+")
_CONDITIONAL = re.compile(
    r"\b(?:if|unless|when(?:ever)?|once|next|in any round|against other)\b"
    rf"|\bfor (?!{_PER_POINT})(?:each|every)\b"
)
_DENIAL = re.compile(r"\b(?:do|does) ?n[o']t (?:regen|heal|gain|get|apply|work)")
_HEALS = re.compile(r"([0-9]{1,3}) (?:hp|health|hit points?)\b")
_LABEL = re.compile(r"(\w+) \(([0-9]{1,3}) ?%\)")
_FACTOR = re.compile("quarter|halve|double|triple")


class Prose:
    """An item's description, searched for rules. `more` is extra text from its owner's notes."""

    def __init__(self, item: Node, more: str = "") -> None:
        self.text = fold(" ".join([*(item.system[key].prose for key in FIELDS), more])).strip()

    def chances(self) -> dict[str, int]:
        """The chances of conditions that the text gives, as in `a 30% chance of being prone`."""
        return {
            condition: int(chance)
            for chance, what in reversed(_CHANCE.findall(self.text))
            for condition, words in _CONDITIONS.items()
            if re.search(words, what) and int(chance)
        }

    def labelled_chances(self) -> dict[str | None, int]:
        """The chances of conditions that the text gives as a label, as in `Fire (25%)`."""
        return {our_condition(Node(what)): int(it) for what, it in _LABEL.findall(self.text)}

    def contradicts_healing(self, amount: int) -> bool:
        return bool(told := _HEALS.findall(self.text)) and str(amount) not in told

    def provisos(self, leaves: Options) -> Iterator[str]:
        """The sentences that say when the effect `leaves` applies or doesn't, as with an `if`."""
        numbers = (spelt(key, it) for key, it in leaves.items() if key not in _NO_STRENGTH)
        played = {*_AMOUNT.findall(" ".join(numbers))}
        for one in _SENTENCE_END.split(self.text):
            is_about_it = played & {*re.findall(r"\w+", one)} or _DENIAL.search(one)
            if is_about_it and _CONDITIONAL.search(one):
                yield one.removesuffix(".")

    @property
    def chances_rise(self) -> bool:
        """Whether the text says that a percentage chance rises with each stamina point spent."""
        return bool(_RISING.search(self.text))

    @property
    def is_per_point(self) -> bool:
        return bool(re.search(_PER_POINT, self.text))

    @property
    def picks_one(self) -> bool:
        """Whether the text says that only the nearest target in the radius is struck."""
        return bool(re.search("against the (?:closest|nearest)", self.text))

    def stun_save(self) -> Options:
        """The options `stun` (the save's modifier), `stun_step` and `stun_holds`."""
        keys = {"stun": _STUN_AT.search(self.text), "stun_step": _STUN_STEP.search(self.text)}
        holds = {"stun_holds": bool(_STUN_HOLDS.search(self.text))}
        return {key: int(found[1] or 1) for key, found in keys.items() if found} | holds

    @property
    def hits_torso(self) -> bool:
        return bool(_TORSO.search(self.text))

    @property
    def is_aimed_up_close(self) -> bool:
        return bool(_AIMED.search(self.text))

    def unplayed(self, options: Options) -> Iterator[str]:
        """The numbers in the text (dice, chances, durations...) that `options` doesn't include."""
        keys = {**options, **options.get("leaves", {})}
        cost = str(keys.pop("cost", {}).get("sta"))
        typed = " ".join(
            spelt(key, value) for key, value in keys.items() if key not in ("leaves", *OF_THE_MAP)
        )
        played = {*re.findall(r"[0-9]+d[0-9]+|-?[0-9]+", typed)}
        for number in dict.fromkeys(_NUMBER.findall(self.text)):
            if "d".join(re.findall("-?[0-9]+", number)) not in played:
                yield number.replace("dc", "DC")
        grows = any(map(options.get, ("per_point", "chance_per_point", "stun_step")))
        if "-" in cost and not grows:
            yield _("what is spent")


def unplayed_sentences(text: str, played: Iterable[Options]) -> list[str]:
    """The sentences of `text` whose rule isn't covered by the imported options, `played`.

    A sentence is covered if the options have all of its numbers, change what it halves or doubles,
    or give the condition that it names. No option covers an `if` or a `when`.
    """
    typed = ""
    for options in played:
        keys = {**options, **options.get("leaves", {}), **dict.fromkeys(("leaves", *OF_THE_MAP))}
        typed += "".join(f" {spelt(key, value)}" for key, value in keys.items() if value)
    changed = re.findall(r"(\w+):|(\w+) multiplication", typed)
    conditions = [words for name, words in _CONDITIONS.items() if f"like={name}" in typed]

    def repeats(sentence: str) -> bool:
        if _CONDITIONAL.search(sentence):
            return False
        if amounts := _AMOUNT.findall(sentence):
            return {*amounts} <= {*_AMOUNT.findall(typed)}
        if _FACTOR.search(sentence):
            return any(re.search(rf"\b{one or other}\b", sentence) for one, other in changed)
        return any(re.search(words, sentence) for words in conditions)

    return [one for one in _SENTENCE_END.split(text) if one and not repeats(fold(one))]


def is_about_fighting(text: str) -> bool:
    """Whether a text bears on a fight. An empty text is assumed to."""
    return not text or bool(_OF_A_FIGHT.search(fold(text)))
