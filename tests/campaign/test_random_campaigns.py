"""Random campaigns beside a model: a hero's state is the sum of the deeds that still stand."""

import itertools
import random
import time
from collections import Counter
from typing import NamedTuple

import pytest

from encounter import Refused

FULL = 5000
NAMES = ["Ann", "Bor", "Cat", "Dan", "Eve", "Fay"]
CLOCKS = {"stopped": itertools.repeat(1.7e9), "backwards": itertools.count(1.7e9, -60)}


class Deed(NamedTuple):
    step: int
    hero: int
    kind: str  # "hp", "gold", "loot" or "death"
    amount: int


def line_for(kind, name, amount):
    return {
        "hp": f"damage {name} {amount}",
        "gold": f"spend {name} gold {amount}",
        "loot": f"give {name} loot{amount}x damage=1d6",
        "death": f"set {name} life=dead",
    }[kind]


def expected(deeds, hero):
    """The whole model."""
    own = [it for it in deeds if it.hero == hero]
    lost = Counter()
    for it in own:
        lost[it.kind] += it.amount
    loot = sorted(f"loot{it.amount}x" for it in own if it.kind == "loot")
    return "dead" if lost["death"] else FULL - lost["hp"], FULL - lost["gold"], loot


def found(one):
    loot = sorted(it.kind for it in one.weapons.values())
    return "dead" if one.life == "dead" else one.hp, one.pools["gold"], loot


def tagged(combatants):
    """The test knows each hero by a pool, which the campaign makes nothing of."""
    return {one.pools["tag"]: one for one in combatants.values() if "tag" in one.pools}


class Evenings:
    def __init__(self, gm, seed):
        self.gm, self.random, self.numbers = gm, random.Random(seed), itertools.count(1)
        self.deeds = {"party": []}  # by log
        self.titles, self.deleted, self.made = {}, {}, set()

    def make_hero(self):
        tag = next(self.numbers)
        self.gm.on_party(f"add {self.random.choice(NAMES)} hp={FULL} pools=gold:{FULL},tag:{tag}")
        self.made.add(tag)

    def prepare(self):
        key, living = next(self.numbers), [*self.gm.campaign.party().living]
        invited = [it for it in living if self.random.random() < 0.8]
        self.gm.prepare(f"Fight {key}", f"add Thug side=gang hp={FULL}", party=invited)
        self.titles[key], self.deeds[key] = f"Fight {key}", []

    def some_fight(self, on_table=0.7):
        here = [key for key, it in self.titles.items() if self.is_on_table(it)]
        if here and self.random.random() < on_table:
            return here[0]
        return self.random.choice([*self.titles])

    def is_on_table(self, title):
        return self.gm.campaign.on_table == f"{title}.msgpack"

    def put_on_table(self):
        title = self.titles[self.some_fight(0)]
        here = tagged(self.gm.play(title))
        with self.gm.open(title) as fight:
            is_as_it_was = fight.state.ended or title in self.gm.pending
        for tag, one in () if is_as_it_was else here.items():
            assert found(one) == found(tagged(self.gm.heroes)[tag])

    def someone(self, combatants):
        return self.random.choice([it for it in tagged(combatants).items() if it[1].life != "dead"])

    def deed(self, combatants):
        tag, one = self.someone(combatants)
        kind = self.random.choices(["hp", "gold", "loot", "death"], [6, 4, 3, 1])[0]
        amount = next(self.numbers) if kind == "loot" else self.random.randint(1, 9)
        return line_for(kind, one.name, amount), (tag, kind, amount)

    def act(self):
        """On the table or, as the shell would, in any other fight."""
        key = self.some_fight()
        with self.gm.open(self.titles[key]) as fight:
            line, deed = self.deed(fight.state.combatants)
            self.deeds[key].append(Deed(fight.do(line).step, *deed))

    def act_on_party(self):
        line, deed = self.deed(self.gm.heroes)
        if self.random.random() < 0.3:
            with self.gm.campaign.archive.open_party_log() as log:
                log.do(line)
        else:
            self.gm.on_party(line)
        self.deeds["party"].append(Deed(0, *deed))

    def shuffle_the_cast(self):
        title, name = self.titles[self.some_fight()], self.random.choice(NAMES)
        who = self.someone(self.gm.shell(title))[1].name
        lines = [f"rename {who} {name}", f"set {who} side=gang", f"remove {who}", f"return {name}"]
        self.gm.shell(title, self.random.choice([*lines, f"add {name} side=gang", "start", "end"]))

    def rename_on_party(self):
        self.gm.on_party(
            f"rename {self.someone(self.gm.heroes)[1].name} {self.random.choice(NAMES)}"
        )

    def end(self):
        self.gm.shell(self.titles[self.some_fight(1)], "end")

    def undo(self):
        key = self.some_fight(0.4)
        with self.gm.open(self.titles[key]) as fight:
            fight.undo(self.random.randint(1, 3))
            self.deeds[key] = [it for it in self.deeds[key] if it.step <= fight.state.step]

    def amend(self):
        key, amount = self.some_fight(0.2), self.random.randint(1, 9)
        deed = self.random.choice([it for it in self.deeds[key] if it.kind in ("hp", "gold")])
        with self.gm.open(self.titles[key]) as fight:
            name = tagged(fight.at(deed.step).combatants)[deed.hero].name
            fight.amend(deed.step, line_for(deed.kind, name, amount))
        self.deeds[key][self.deeds[key].index(deed)] = deed._replace(amount=amount)

    def rename_fight(self):
        key, title = self.some_fight(0.5), f"Fight {next(self.numbers)}"
        self.gm.campaign.rename(f"{self.titles[key]}.msgpack", title)
        self.titles[key] = title

    def delete(self):
        key, before = self.some_fight(0.5), self.party()
        self.deleted[key] = self.gm.campaign.delete(f"{self.titles.pop(key)}.msgpack")
        assert self.party() == before

    def restore(self):
        for key, deleted in self.deleted.items():
            self.titles[key] = self.gm.campaign.folder.restore(deleted).removesuffix(".msgpack")
        self.deleted = {}

    def restart(self):
        self.gm.restart()

    def party(self):
        return {tag: found(one) for tag, one in tagged(self.gm.heroes).items()}

    def check(self):
        """With all that waits carried forward, the party is what the model says."""
        self.restore()
        while pending := [*self.gm.pending]:
            self.gm.settle(self.random.choice(pending))
        deeds = [it for log in self.deeds.values() for it in log]
        assert self.party() == {tag: expected(deeds, tag) for tag in self.made}

    def go_on(self):
        weights = {
            self.act: 12, self.put_on_table: 5, self.prepare: 2, self.shuffle_the_cast: 4,
            self.end: 3, self.undo: 3, self.amend: 3, self.act_on_party: 2, self.make_hero: 1,
            self.rename_on_party: 1, self.rename_fight: 1, self.delete: 1, self.restore: 1,
            self.restart: 1, self.party: 2, self.check: 2,
        }  # fmt: skip
        [move] = self.random.choices([*weights], [*weights.values()])
        try:
            move()
        except IndexError as error:
            assert "empty sequence" in str(error)  # there was no fight, hero or deed to choose
        except Refused:
            assert move not in (self.put_on_table, self.check, self.delete, self.party)


@pytest.mark.parametrize("clock", CLOCKS)
@pytest.mark.parametrize("seed", range(6))
def test_nothing_is_lost_or_counted_twice_and_the_dead_stay_dead(gm, monkeypatch, seed, clock):
    monkeypatch.setattr(time, "time", CLOCKS[clock].__next__)
    evenings = Evenings(gm, f"{seed} {clock}")
    gm.on_party(*(f"add {NAMES[n]} hp={FULL} pools=gold:{FULL},tag:{1000 + n}" for n in range(3)))
    evenings.made |= {1000, 1001, 1002}
    evenings.prepare()
    for _move in range(120):
        evenings.go_on()
    evenings.check()
