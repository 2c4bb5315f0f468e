"""Seeded random play: mostly legal commands of every verb, under any rules."""

import random
from itertools import pairwise

from encounter import Encounter, Refused
from encounter.commands import Carry, parse
from encounter.grammar.tokens import quote
from encounter.model.lasting import between, lasting_of
from encounter.model.machines import COMBATANT_MACHINES, STATES
from encounter.model.state import DEFENCES
from encounter.rules import preview
from encounter.rules.rulings.carrying import Parcel, parcels_json

NAMES = ("Marta", "Osip", "Thug", "Old Tom", "Геральт", "Scoia'tael", "Guard", "Brute")
SKILLS = ("brawling", "dodge", "melee", "athletics", "ranged", "physique")
CROWD = 8  # the most that random play adds

# verb -> how often it is tried
WEIGHTS = {
    **dict.fromkeys(("attack", "shoot", "pin", "choke", "throw", "escape", "reload"), 12),
    **dict.fromkeys(("next", "resolve", "grapple", "start"), 8),
    **dict.fromkeys(("punch", "kick", "charge", "push", "trip", "disarm", "hurl", "stand"), 4),
    **dict.fromkeys(("move", "draw", "pickup", "release", "cure", "reveal", "set", "heal"), 1.5),
    **dict.fromkeys(("run", "recover", "evade", "steady", "engage", "target", "defend"), 0.8),
    **dict.fromkeys(("focus", "ignore", "resist", "drop", "wait", "add", "damage"), 0.6),
    "effect": 2,
    **dict.fromkeys(("give", "remove", "check", "save", "note", "limit", "hide", "end"), 0.3),
    "describe": 0.3,
    "place": 3,
    "map": 0.3,
    **dict.fromkeys(("gather", "carry"), 0.8),
    **dict.fromkeys(("delay", "ready", "sheathe"), 1.5),
    **dict.fromkeys(("teach", "spend", "forget", "rest", "refit", "rename", "return"), 0.8),
    **dict.fromkeys(("use", "stabilise", "treat"), 12),
}
KINDS = ("fire", "slashing", "non-silver", "bleeding", "prone")
POWERS = (
    "feint skill=melee against=dodge takes=move leaves='defence=-2 until=user'",
    "butt skill=brawling against=dodge,block damage=1d6 rating=1 nonlethal inflicts=stunned:50",
    "gale against=physique difficulty=9 targets=any cost=sta:2 inflicts=prone,frozen:50",
    "pyre targets=2 takes=turn charges=1 damage=1d6 deals=fire location=all bane=beast:1d6",
    "balm targets=3 takes=free cost=luck:1-2 per-point healing=1d6 leaves='heal=1 rounds=1d6'",
    "bolt skill=athletics against=dodge damage=1d6 rating=1 area=line:10 location=torso aimable",
    "flare range=8 area=circle:2.5 inflicts=blinded:50",
)
EFFECTS = (
    *("bleeding", "poisoned", "burning", "blinded", "frozen", "blessed", "gash like=bleeding"),
    *("mending heal=2", "ward absorb=4", "rage bonus=2 stats=body:2,ref:-1", "oil bane=beast:2"),
    *("dazed skills=dodge:-2,melee:-1", "opening attack=2 uses=1", "scar defence=-1 lasting"),
    *("fever checks=-2 stats=spd:/2,stun:-1", "maimed hands=-1 days=2", "wall cover=5"),
    *("keen skills=dodge:1 trait", "brew toxicity=60", "cut treat=athletics:5 then=bleeding"),
)


def random_command(state, rules, rng, *, tries=12):
    """A line that makes an event. It is the first legal one of so many tries, or else the last."""
    able = [one for one in state.combatants.values() if one.life == "alive"]
    if len(able) < 2 or (len(able) < 4 and rng.random() < 0.5):
        dead = [name for name, one in state.combatants.items() if one.life != "alive"]
        if len(state.combatants) >= CROWD and dead:
            return f"remove {quote(rng.choice(dead))} reason=fallen"
        return _Dealer(state, rules, rng).add()
    is_astray = any(one.stray for one in state.combatants.values())
    for _try in range(tries):
        [verb] = rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
        verb = "stray" if is_astray and rng.random() < 0.5 else verb
        line = _Dealer(state, rules, rng).line(verb)
        try:
            preview(state, parse(line), rules)
        except Refused:
            continue
        break
    return line


def random_revision(fight, rng):
    """An undo or a redo. Whatever is done after an undo starts a branch."""
    if fight.state.step < fight.last_step and rng.random() < 0.6:
        return rng.choice(("redo", "redo 2", "redo turn"))
    return rng.choice(("undo", "undo", "undo 3", "undo turn"))


def play_on(fight, rng, steps, *, undos=0.0):
    """Play until the fight is at this step. `undos` is the share of commands that undo or redo."""
    while fight.state.step < steps:
        revise = rng.random() < undos
        line = (
            random_revision(fight, rng) if revise else random_command(fight.state, fight.rules, rng)
        )
        try:
            fight.do(line)
        except Refused:
            continue
    return fight


def random_fight(rules="standard", seed=1, steps=100, *, undos=0.0):
    """A fight in memory, the same for the same arguments. `fight.save(path)` makes it a log."""
    return play_on(Encounter(rules=rules, seed=seed), random.Random(seed), steps, undos=undos)


class _Dealer:
    """Makes up one command. A method named after a verb gives the whole line for it."""

    def __init__(self, state, rules, rng):
        self.state, self.rules, self.rng = state, rules, rng
        everyone = list(state.combatants.values())
        if everyone:
            in_turn = state.turn and rng.random() < 0.85
            self.actor = state.combatants[state.turn] if in_turn else rng.choice(everyone)
            others = [one for one in everyone if one is not self.actor] or everyone
            near = [one for one in others if one.name in self.actor.contacts]
            self.other = rng.choice(near if near and rng.random() < 0.6 else others)
            self.who, self.whom = quote(self.actor.name), quote(self.other.name)

    def line(self, verb):
        if verb in ("next", "resolve"):
            return verb
        if deal := getattr(self, verb, None) or getattr(self, f"{verb}_", None):
            return " ".join(deal().split())
        return " ".join(filter(None, [f"{self.who}: {verb}", *self.words(verb)]))

    def maybe(self, chance, *words):
        return self.rng.choice(words) if words and self.rng.random() < chance else ""

    def group(self, chance=0.25):
        several = (f"{self.who},{self.whom}", f"@{self.other.side}", "all")
        return self.maybe(chance, *several) or self.whom

    def words(self, verb):
        maybe, rules = self.maybe, self.rules
        force = maybe(0.04, "force")
        if verb in ("ignore", "resist"):
            return [maybe(0.3, "all") or self.whom, force]
        if verb == "stabilise":
            dying = [one.name for one in self.state.combatants.values() if one.life == "dying"]
            return [maybe(1, *map(quote, dying)) or self.whom, force]
        if verb in ("engage", "focus", "delay"):
            return [self.whom, force]
        if verb == "target":
            return [self.whom, self.range()]
        if verb == "defend":
            return [self.rng.choice(DEFENCES)]
        if verb in ("move", "run"):
            if self.actor.place:
                return [f"to={maybe(0.4, self.whom) or self.point(self.actor.place)}", force]
            return [maybe(0.5, "metres=3", "metres=12"), force]
        if verb in ("draw", "drop", "reload", "sheathe"):
            swap = maybe(0.4, "swap") if verb == "draw" else ""
            return [maybe(0.5, *map(quote, self.actor.weapons)), swap, force]
        if verb == "pickup":
            return [maybe(0.5, *map(quote, self.state.ground)), force]
        if verb in ("stand", "recover", "evade", "steady", "release", "wait", "ready"):
            return [force]
        if verb == "check":
            return [
                self.rng.choice(SKILLS),
                maybe(0.6, "difficulty=14", f"against={self.whom}:dodge"),
            ]
        if verb == "save":
            return [maybe(0.5, "mod=-1")]
        extra = maybe(0.15 * rules.stamina.extra_actions, "extra")
        change = maybe(0.15, "mod=+2:cover", "vs-mod=-1", "boost=luck:2")
        return [*self.contest(verb), force, extra, change]

    def contest(self, verb):
        maybe, rules = self.maybe, self.rules
        if verb in ("pin", "choke", "throw", "escape"):
            return []
        words = [self.whom, maybe(0.2, *(f"defence={name}" for name in (*DEFENCES, "none")))]
        if verb in ("attack", "punch", "kick"):
            words.append(maybe(0.25, "strong"))
        if verb in ("attack", "charge", "shoot", "hurl"):
            words.append(maybe(0.25, *(f"with={quote(name)}" for name in self.actor.weapons)))
        if verb in ("attack", "punch", "kick", "shoot") and rules.damage.use_locations:
            places = rules.locations_of(self.other.shape)
            words.append(maybe(0.1, *(f"aim={name}" for name in places)))
        if verb in ("shoot", "hurl"):
            words.append(self.range())
        if verb == "disarm":
            words.append(maybe(0.4, "take"))
        die = rules.check.dice
        if rules.fumbles and die.explodes and (slip := maybe(0.25, "roll", "roll", "vs")):
            return [*words, f"{slip}=1,{maybe(0.4, *'6789') or 10}"]
        return [*words, maybe(0.15, f"roll={(die.number * (die.low + die.high) + 1) // 2}")]

    def range(self):
        return self.maybe(0.4, *(f"range={name}" for name in ("point-blank", *self.rules.ranges)))

    def point(self, near=None):
        x, y, _z = near or (6, 6, 0)
        east, south = (round(it + self.rng.uniform(-5, 5), self.rng.randint(0, 1)) for it in (x, y))
        return f"{east},{south}{self.maybe(0.05, ',2.5')}"

    def place(self):
        return f"place {self.group(0.15)} {self.maybe(0.1, 'none') or self.point()}"

    def map(self):
        return f"map {self.maybe(0.5, 'none', 'width=20 height=14')}"

    def add(self):
        rng, best = self.rng, 6 if self.rules.check.add_stat else 3
        everyone = self.state.combatants.values()
        free = [name for name in NAMES if name not in self.state.combatants]
        name = quote(rng.choice(free)) if free else "Recruit count=1"
        weapons = rng.choices(list(self.rules.weapons), k=rng.randint(0, 3))
        words = [
            f"add {name} side={rng.choice(('party', 'gang'))}",
            *(f"{stat}={rng.randint(4, 9)}" for stat in ("ref", "dex", "body")),
            *(f"{skill}={rng.randint(0, best)}" for skill in rng.sample(SKILLS, 4)),
            f"weapons={','.join(weapons)}" if weapons else "",
            self.maybe(0.3 * (len(weapons) > 1), f"hands={','.join(weapons[:2])}"),
            self.maybe(0.3, "armour=2", "armour=head:1,torso:4"),
            self.maybe(0.2, "ammo=1"),
            self.maybe(0.08, "hidden"),
            self.maybe(0.1, "mook"),
            self.maybe(0.4, "vigor=1"),
            self.maybe(0.1, "size=3", "size=0.5"),
            self.maybe(0.7 * any(one.place for one in everyone), f"at={self.point()}"),
            self.maybe(0.6, "pools=luck:3"),
            self.maybe(0.6, *(f"powers={a},{b}" for a, b in pairwise(self.rules.powers))),
            self.maybe(0.3, *(f"{key}={rng.choice(KINDS)}" for key in ("resists", "immune"))),
            self.maybe(0.3, "tags=beast", "vulnerable=fire"),
            self.maybe(0.2, *(f"shape={name}" for name in self.rules.shapes)),
            self.maybe(0.1 * (not self.rules.rounds.simultaneous), "initiative=4"),
        ]
        crowded = len(self.state.combatants) >= CROWD
        return self.remove() if crowded else " ".join(filter(None, words))

    def give(self):
        plain = ("knife drawn", "bow", "claws hands=0 damage=1d6 rate=3")
        special = (
            *("shield reliability=1 drawn", "moon like=sword made-of=silver bane=non-silver:1d6"),
            *("sting hands=0 damage=2d6 inflicts=poisoned:50,prone:25 bypass", "axe wear=1d6"),
            "spike like=knife penetration=2 drawn",
        )
        return f"give {self.whom} {self.rng.choice((*plain, *special))}"

    def teach(self):
        power = self.rng.choice((*POWERS, *POWERS, *self.rules.powers)).replace("'", '"')
        return f"teach {self.group()} {power}"

    def use(self):
        power = self.maybe(1, *self.actor.powers) or "zap"
        targets = self.maybe(0.8, self.group(0.5))
        if self.actor.place and power in self.actor.powers and self.actor.powers[power].area:
            spot = self.maybe(0.5, self.whom) or self.point(self.actor.place)
            targets = self.maybe(0.8, f"at={spot}") or targets
        more = self.maybe(0.3, "spend=2", "aim=head" if power == "bolt" else "boost=luck:1")
        return f"{self.who}: use {power} {targets} {more}"

    def treat(self):
        everyone = self.state.combatants.values()
        wounds = [
            (one.name, it.name) for one in everyone for it in one.effects.values() if it.treat
        ]
        whom, wound = map(quote, self.rng.choice(wounds or [(self.other.name, "nothing")]))
        return f"{self.who}: treat {whom} {self.maybe(0.7, wound)} {self.maybe(0.5, 'mod=+9')}"

    def stray(self):
        return f"stray {self.rng.choice((self.who, self.whom))}"

    def forget(self):
        return f"forget {self.whom} {self.maybe(1, *self.other.powers) or 'zap'}"

    def spend(self):
        return f"spend {self.group()} {self.rng.choice(('luck', 'sta'))} {self.rng.randint(1, 3)}"

    def rest(self):
        return f"rest {self.group()} days={self.rng.randint(0, 2)}"

    def refit(self):
        return f"refit {self.group()}"

    def gather(self):
        return f"gather {self.whom} {self.maybe(1, *map(quote, self.state.ground)) or 'nothing'}"

    def carry(self):
        """What befell the actor elsewhere is whatever tells the other's sheet from theirs."""
        own, others = lasting_of(self.actor), lasting_of(self.other)
        kept = {path: it for path, it in others.items() if path[0] in ("hp", "weapons", "pools")}
        sheet = {path: it for path, it in own.items() if path[0] != "weapons"} | kept
        hero = self.actor.hero or f"hero-{self.rng.randrange(10**6)}"
        return str(
            Carry(
                "party", heroes=parcels_json([Parcel(hero, self.actor.name, between(own, sheet))])
            )
        )

    def rename(self):
        return f"rename {self.whom} {quote(self.rng.choice(NAMES))}"

    def return_(self):
        return f"return {self.maybe(1, *map(quote, self.state.removed)) or 'Nobody'}"

    def remove(self):
        return f"remove {self.rng.choice((self.who, self.whom))} {self.maybe(0.5, 'reason=fled')}"

    def start(self):
        return f"start {self.maybe(0.3, 'grouped')} {self.maybe(0.3, f'surprised={self.whom}')}"

    def end(self):
        return "end " + self.maybe(0.5, 'outcome="The watch arrives."')

    def damage(self):
        kinds = ("nonlethal", "location=torso", f"by={self.who}", "deals=fire location=all")
        amount = self.maybe(0.3, "1d6+1") or self.rng.randint(1, 20)
        return f"damage {self.group()} {amount} {self.maybe(0.6, *kinds)}"

    def heal(self):
        amount = self.maybe(0.3, "2d6") or self.rng.randint(1, 25)
        return f"heal {self.group()} {amount} {self.maybe(0.4, 'sta')}"

    def set(self):
        machine = self.rng.choice(COMBATANT_MACHINES)
        state = f"{machine}={self.rng.choice(STATES[machine])}"
        number = f"{self.rng.choice(('hp', 'sta', 'ref', 'melee'))}={self.rng.randint(0, 9)}"
        others = (f"held-by={self.who}", f"initiative={self.rng.randint(5, 18)}")
        change = self.rng.choice((state, state, number, f"{state} {number}", *others))
        return f"set {self.whom} {change}"

    def effect(self):
        terms, by = self.rng.choice(EFFECTS), self.maybe(0.3, f"by={self.who}")
        lasts = self.maybe(0.8, "rounds=1", "rounds=3", f"until={self.who}")
        return f"effect {self.group()} {terms} {lasts} {by}"

    def cure(self):
        return f"cure {self.whom} {self.maybe(0.8, *self.other.effects)}"

    def limit(self):
        return f"limit {self.maybe(0.5, 'all') or self.whom} {self.rng.randint(1, 5)}"

    def hide(self):
        return f"hide {self.whom}"

    def reveal(self):
        return f"reveal {self.whom}"

    def describe(self):
        return f"describe {self.whom} Habits {self.maybe(0.3, 'erase') or quote('It sulks.')}"

    def note(self):
        return 'note "The lamp gutters."'
