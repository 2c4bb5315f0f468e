"""The schema and the bundled files as a later release might have them, for one test."""

import shutil
from typing import NamedTuple

from encounter.model.dice import Dice, dice
from encounter.model.frozen import FrozenMap
from encounter.rulebook import loading, schema


class Morale(NamedTuple):
    breaks: bool = False
    nerve: Dice = dice("2d6")


class Omen(NamedTuple):
    faces: tuple[int, ...]


def add_key(monkeypatch, shape, key, kind, default):
    """What writing `key: kind = default` at the end of the class would do."""
    fields = [*shape.__annotations__.items(), (key, kind)]
    defaults = shape._field_defaults | {key: default}
    grown = NamedTuple(shape.__name__, fields)
    grown.__new__.__defaults__ = tuple(defaults.values())
    monkeypatch.setattr(shape, "__new__", staticmethod(grown.__new__))
    monkeypatch.setitem(shape.__annotations__, key, kind)  # from Python 3.14, no plain attribute
    monkeypatch.setattr(shape, "_fields", grown._fields)
    monkeypatch.setattr(shape, "_field_defaults", defaults)
    monkeypatch.setattr(shape, key, getattr(grown, key), raising=False)


def grow_the_rules(monkeypatch, folder):
    """A key, a table and a table of entries are new. `witcher` uses them, and gains a weapon."""
    add_key(monkeypatch, schema.ModifierRules, "dazzled", int, 0)
    add_key(monkeypatch, schema.Rules, "morale", Morale, Morale())
    add_key(monkeypatch, schema.Rules, "omens", FrozenMap[Omen], FrozenMap(crow=Omen((1, 2))))
    bundled = shutil.copytree(loading.FOLDER, folder / "bundled")
    text = (bundled / "witcher.toml").read_text("utf-8")
    text = text.replace("[modifiers]", "[morale]\nbreaks = true\n[modifiers]\ndazzled = -3", 1)
    text = text.replace("[weapons]", '[weapons]\nladle = { damage = "1d6" }', 1)
    (bundled / "witcher.toml").write_text(text, "utf-8")
    monkeypatch.setattr(loading, "FOLDER", bundled)
