"""One row of a table, or one entry of a TOML file, as a recruit."""

import re
from collections.abc import Container, Iterable
from difflib import get_close_matches
from typing import Any

from encounter import limits
from encounter.commands import Add, Command, Give
from encounter.errors import Refused
from encounter.grammar.tokens import syntax
from encounter.rosters.headings import Heading, body_parts
from encounter.rosters.roster import Recruit, Roster, left_out, located
from encounter.rulebook import Rules
from encounter.rules.engine.names import pick
from encounter.wording.language import _, term
from encounter.wording.spelling import did_you_mean, fold, keyword, shown, weapon_word

_NOTHING = ("", "-", "--", "n/a")
_TICKS = {"x": "yes", "y": "yes", "1": "yes", "+": "yes", "n": "no", "0": "no"}
_WHOLE = re.compile(r"([+-]?[0-9]+)[.,]0{1,2}")
_NAMED_NUMBER = re.compile(r"(.*?)[ :=]*([+-]?[0-9]+)")
_SEVERAL = re.compile(r"(?P<kind>.+?)(?: ?[*×] ?| [xх] ?)(?P<count>[0-9]{1,9})")
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,9}) ?[*×xх]? (?P<kind>.+)")
_WITH_DICE = re.compile(r"(.+?) \(?([0-9]*[dкд][0-9]+(?: ?[+-] ?[0-9]+)?)\)?")
_QUOTED = re.compile('["“„«]([^"“”„«»]*)["”“»]')


def text_of(value: object) -> str:
    """A cell as it would be typed: no stray spaces, no quotes round it, and 8 for 8.0."""
    if isinstance(value, dict | list):
        raise syntax(_("A list or a table is out of place here."))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = " ".join(str(value).replace("\u200b", "").replace("\ufeff", "").split())
    return found[1].strip() if (found := _QUOTED.fullmatch(text)) else text


def is_empty(value: object) -> bool:
    return isinstance(value, str) and fold(text_of(value)) in _NOTHING


def _number(value: object) -> str:
    text = text_of(value)
    return found[1] if (found := _WHOLE.fullmatch(text)) else text


def _listed(value: object) -> list[Any]:
    items = re.split("[,;\n]", value) if isinstance(value, str) else value
    items = items if isinstance(items, list) else [items]
    if len(items) > limits.WEAPONS:
        raise Refused("limit", _("A list has at most {most} entries.", most=limits.WEAPONS))
    if any(isinstance(item, str) and len(item) > 2 * limits.NAME for item in items):
        raise Refused("limit", _("A name has 1 to {most} characters.", most=limits.NAME))
    return [item for item in items if not is_empty(item)]


def _named_numbers(value: object) -> Iterable[tuple[str, str]]:
    """`head: 2, torso 6`, a TOML table, or a bare number, whose name is empty."""
    if isinstance(value, dict):
        return [(name, _number(number)) for name, number in value.items()]
    texts = [_number(item) for item in _listed(_number(value) if type(value) is float else value)]
    if isinstance(value, str) and _WHOLE.fullmatch(text_of(value)):
        texts = [_number(value)]
    found = [(text, _NAMED_NUMBER.fullmatch(text)) for text in texts]
    return [(match[1], match[2]) if match else ("", text) for text, match in found]


def _word(text: str, among: Container[str]) -> str:
    return keyword(text.replace(" ", "-").replace("_", "-"), among)


def _weapon(text: str) -> str:
    return weapon_word(text.replace(" ", "-"))


class Entry:
    """A sheet in the making. Whatever can't be meant in any one way raises `Refused`."""

    def __init__(self, place: str, rules: Rules) -> None:
        self.place, self.rules = place, rules
        self.options: dict[str, Any] = {}
        self.armour: dict[str, str] = {}
        self.skills: dict[str, str] = {}
        self.kit: dict[str, list[str]] = {"weapons": [], "hands": []}
        self.described: list[dict[str, Any]] = []
        self.skipped: list[str] = []

    def take(self, heading: Heading, value: object) -> None:
        key = heading.key
        if key == "armour":
            for name, points in _named_numbers(value):
                self._take_armour(heading.part, name, points)
        elif key == "skills":
            pairs = [(heading.part[0], _number(value))] if heading.part else _named_numbers(value)
            self.skills |= {_word(name, self.rules.skills): level for name, level in pairs}
        elif key in self.kit:
            self._take_weapons(key, value)
        elif key == "resists":
            self.options[key] = [text_of(kind) for kind in _listed(value)] or None
        elif key == "hidden":
            self.options[key] = _TICKS.get(fold(text_of(value)), text_of(value))
        elif key in ("hp", "sta") and isinstance(value, str) and value.count("/") == 1:
            self.options[key], self.options[f"max-{key}"] = map(_number, value.split("/"))
        else:
            is_number = Add.keys[key].kind == "number"
            self.options[key] = _number(value) if is_number else text_of(value)

    def _take_armour(self, locations: tuple[str, ...], name: str, points: str) -> None:
        parts = body_parts(self.rules)
        if name and not locations:
            missing = _("There is no location '{name}'.")
            locations = parts[pick(_word(name, parts), parts, "no-location", missing)]
        for location in locations or [""]:
            if self.armour.setdefault(location, points) != points:
                raise syntax(_("{key} is given twice.", key=term("armour")))

    def _take_weapons(self, key: str, value: object) -> None:
        if isinstance(value, dict):
            value = [
                {"name": name, **(fields if isinstance(fields, dict) else {"damage": fields})}
                for name, fields in value.items()
            ]
        for item in _listed(value):
            if isinstance(item, dict):
                self.described.append(
                    {keyword(field, Give.keys | {"name": 0}): item[field] for field in item}
                )
            else:
                self._take_weapon(key, fold(text_of(item)).strip('"“”«»'))

    def _take_weapon(self, key: str, text: str) -> None:
        count = 1
        if found := _SEVERAL.fullmatch(text) or _COUNT_FIRST.fullmatch(text):
            text, count = found["kind"], int(found["count"])
        if key == "weapons" and (found := _WITH_DICE.fullmatch(text)):
            self.described.append({"name": found[1], "damage": found[2], "count": count})
        elif key == "hands" or _weapon(text) == "none":
            self.kit[key].append(_weapon(text) + (f"*{count}" if count != 1 else ""))
        elif kind := self._stock(text):
            self.kit[key].append(kind + (f"*{count}" if count != 1 else ""))

    def _stock(self, text: str) -> str | None:
        """Whole words only: in a file, a `cross` is not short for a crossbow."""
        word, stock = _weapon(text), self.rules.weapons
        for kind in (word, word.removesuffix("s"), word.replace("-", "")):
            if kind in stock:
                return kind
        hint = _("Give its damage, as in: {example}", example=f"{shown(text)} 2d6")
        if get_close_matches(word, stock, cutoff=0.75):
            hint = did_you_mean(word, stock)
        reason = f"{_('The rules have no such weapon.')} {hint}"
        self.skipped.append(left_out(self.place, [text], reason))
        return None

    def _gear(self, name: str) -> list[Command]:
        """Weapons that the rules lack. With nothing else to hold, the first is in hand."""
        held = self.kit["hands"]
        gear: list[Command] = []
        draw_first = not held and not self.kit["weapons"]
        for fields in self.described:
            kind = _weapon(text_of(fields.pop("name", "")))
            if unknown := [key for key in fields if key not in _WEAPON_KEYS]:
                problem = _("{verb} has no {key}=.", verb=term("give"), key=shown(unknown[0]))
                raise syntax(problem, did_you_mean(unknown[0], _WEAPON_KEYS))
            if kind in held or (draw_first and fields.get("hands") != 0):
                fields.setdefault("drawn", True)
                draw_first = False
            if kind in held:
                held.remove(kind)
                held += ["none"] * (not held)
            if "ammo" in self.options and fields.get("shots"):
                fields.setdefault("ammo", self.options["ammo"])
            gear.append(Give(name, kind, **fields))
        if not held and any(command.options.get("drawn") for command in gear):
            held.append("none")
        return gear

    def finish(self, rested: bool) -> Roster:
        options = self.options
        if "name" not in options:
            raise syntax(_("There is no name here."))
        name = options.pop("name")
        if options.get("count") == "0":
            return Roster((), (left_out(self.place, [name], _("The count is 0.")),))
        if options.get("count") == "1":  # the usual filler, not a wish to have a twin numbered
            del options["count"]
        for pool in ("hp", "sta") if rested else ():
            if f"max-{pool}" in options:
                options.pop(pool, None)
        gear = self._gear(name)
        armour = [(location, self.armour[location]) for location in sorted(self.armour)]
        all_over = Add(name, armour=self.armour.get("")).options.get("armour", ())
        add = Add(
            name,
            armour={location: points for location, points in armour if location} or None,
            skills=self.skills or None,
            weapons=self.kit["weapons"] or None,
            hands=self.kit["hands"] or None,
            **options,
        )
        if all_over:
            add = add.of(None, {**add.options, "armour": all_over + add.options.get("armour", ())})
        return Roster((Recruit(self.place, add, tuple(gear)),), tuple(self.skipped))


_WEAPON_KEYS = [key for key, param in Give.keys.items() if param.place != "word"]


def read_entry(
    cells: Iterable[tuple[Heading, object]], place: str, rules: Rules, rested: bool
) -> Roster:
    entry = Entry(place, rules)
    with located(place):
        for heading, value in cells:
            if not is_empty(value):
                entry.take(heading, value)
        return entry.finish(rested)
