"""The cast, and the words in which the tests of the rules tell their fights."""

from collections import Counter

import pytest

from encounter import Encounter, Refused

rule = pytest.mark.rule

CAST = (
    # melee 14, brawling 13, dodge 11, the rest 10; 30 hp and sta, rec and stun 6, body bonus +2
    "add Hero side=party ref=8 dex=7 body=7 spd=6 melee=6 brawling=5 dodge=3 athletics=3 ranged=3"
    " physique=3 weapons=sword,throwing-knife",
    # melee, brawling and dodge 10, athletics 5, physique 7; 25 hp and sta, rec and stun 5
    "add Thug side=gang ref=6 melee=4 brawling=4 dodge=4 physique=2 weapons=club",
    "add Pal side=gang ref=6 melee=4 brawling=4 dodge=4 physique=2 weapons=axe",
    # ranged 10, the rest 5
    "add Archer side=gang ranged=5 weapons=bow",
)
START = "start Hero.initiative=9 Thug.initiative=8 Pal.initiative=6 Archer.initiative=2"
ROUND = ("next",) * len(CAST)
HIT, MISS = "roll=9 vs=2", "roll=2 vs=9"
GRAPPLE = f"Hero: grapple Thug {HIT}"


class Fight(Encounter):
    def given(self, *lines):
        self.run(lines)
        return self

    def refusal(self, line):
        """The code with which this line is refused."""
        before = self.state
        with pytest.raises(Refused) as refused:
            self.do(line)
        assert self.state == before
        return refused.value.code

    def __getitem__(self, name):
        return self.state.combatants[name]


def checks(event, who, kind=None, against=None):
    return [
        one
        for one in event.checks
        if one.who == who and kind in (None, one.kind) and against in (None, one.against)
    ]


def check(event, who, kind=None, against=None):
    [only] = checks(event, who, kind, against)
    return only


def modifiers(event, who, kind=None, against=None):
    sums = Counter()
    for modifier in check(event, who, kind, against).modifiers:
        sums[modifier.rule] += modifier.value
    return dict(sums)


def is_one_sided(event):
    own = check(event, event.actor, "attack")
    return not own.opposed and not checks(event, event.target, "defence")


# Both have 5 in every stat, so no body bonus. Ana has 25 hp and sta, and Bor 60 hp.
PAIR = (
    "add Ana side=party melee=3 pools=luck:3",
    "add Bor side=gang hp=60",
    "give Ana blade drawn damage=2d6 rating=2 deals=slashing",
)
ANA_FIRST = "start Ana.initiative=9 Bor.initiative=2"
CUT = "Ana: attack Bor roll=5 vs=5 location=3 damage=5,5"  # wins by 3, for 10 to the torso


def pair(*lines, rules="standard"):
    return Fight(rules, seed=1).given(*PAIR, *lines)


def harm_of(event, who="Bor"):
    return sum(it.amount for it in event.harm if it.target == who)


def said(event):
    return [remark.kind for remark in event.remarks]
