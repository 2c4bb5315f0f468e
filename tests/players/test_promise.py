"""What the players have seen stays seen, and what they haven't changes nothing that they see."""

import json
import random
import re
from contextlib import suppress

import pytest

from encounter import Encounter, Refused
from encounter.exports import feed
from encounter.grammar.tokens import quote
from encounter.integrity.command_with_dice import command_with_dice
from encounter.rulebook.loading import BUNDLED
from encounter.rules.engine.rolling import as_typed
from encounter.web.players_screen import PlayersScreen
from tests.players.outputs import PLAYERS, anonymous, assert_alike, outputs
from tests.playing import random_command, random_fight

# No word of a random fight names them, and only they begin with Z.
UNSEEN = ("Zed", "Zinaida", "Zmey")
STEPS = 60
# With a secret to choose from, these would be other commands.
_CHOOSES_FOR_ITSELF = re.compile(r".*: pickup( force)?|cure (\S+|\".*\")")


class Audience:
    """A live page and a live feed, each followed from the fight's start."""

    def __init__(self, fight):
        self.fight, self._screen = fight, PlayersScreen(fight, PLAYERS)
        self._feed = feed.start(fight, players=PLAYERS)

    def look(self):
        records = json.dumps(list(self._feed.news()), ensure_ascii=False)
        return self._screen.regions(), anonymous(records, self.fight)


class Weaver:
    """Plays a plain fight, and its twin with secrets woven in that touch no one."""

    def __init__(self, rules, seed):
        self.plain, self.woven = Encounter(rules, seed=seed), Encounter(rules, seed=seed + 1)
        self.rng, self._rolled = random.Random(seed), Encounter(rules, seed=seed)
        self._audiences = Audience(self.plain), Audience(self.woven)
        self._steps = [0]  # the twin's step at each step of the plain fight
        self.hidden_turns = 0

    def look(self):
        plain, woven = (audience.look() for audience in self._audiences)
        assert plain[1] == woven[1]
        assert plain[0] == woven[0]

    def play(self):
        """Rolled dice depend on the record's number, so both are given the same ones typed."""
        try:
            event = self._rolled.do(random_command(self.plain.state, self.plain.rules, self.rng))
        except Refused:
            return
        state = self._rolled.state
        is_last_out = self.plain.state.turn and event.type == "remove" and not state.turn
        if is_last_out or _CHOOSES_FOR_ITSELF.fullmatch(event.command):
            self._rolled.undo()
            return
        line = command_with_dice(event)
        saves = [str(it) for it in as_typed(event.rolls) if it.purpose == "save"]
        self.woven.do(line)
        while (self.woven.state.turn or "").startswith("Z"):
            self.hidden_turns += 1
            self.look()
            self.weave()
            self.woven.do(" ".join(["next", *saves]))
        self.plain.do(line)
        self._steps.append(self.woven.state.step)
        self.look()

    def weave(self):
        for _secret in range(self.rng.randint(0, 3)):
            with suppress(Refused):
                self.woven.do(self._secret())
                self.look()
                if self.rng.random() < 0.2:
                    self.woven.undo()
                    self.look()

    def _secret(self):
        rng, state = self.rng, self.woven.state
        who, other = rng.sample(UNSEEN, 2)
        if who not in state.combatants:
            side = rng.choice(("gang", "shades", who))
            return f"add {who} hidden side={side} ref={rng.randint(1, 14)} weapons=bow hands=none"
        anyone = quote(rng.choice(list(state.combatants)))
        return rng.choice(
            (
                *(f"{who}: {deed} force" for deed in ("move", "evade", "recover", "drop")),
                f"{who}: check dodge",
                f"{who}: target {anyone} force",
                f"{who}: focus {other} force",
                f"damage {who} 2",
                f"set {who} ref={rng.randint(1, 14)}" if not state.round else f"heal {who} 2",
                f"give {who} zither like=knife drawn",
                f"effect {who} venom damage=1 rounds=1",
                f'teach {who} gaze takes=free targets=any leaves="rounds=2"',
                f"{who}: use gaze {anyone} force"
                if not self.woven.rules.rounds.simultaneous
                else "",
                f'teach {anyone} "{who}-bolt" damage=1',
                f"describe {anyone} Past text",
                f"effect {anyone} omen secret rounds=2",
                f'effect {anyone} "{who}\'s mark"',
                f"effect {anyone} watched by={who} rounds=1",
                f"remove {who} reason=fled" if state.turn != who else f"note {who}",
                'note "Behind the arras."',
            )
        )

    def undo(self):
        distance = min(self.rng.randint(1, 3), self.plain.state.step)
        if distance:
            del self._steps[-distance:]
            self.plain.undo(distance)
            self._rolled.undo(distance)
            self.woven.undo(self.woven.state.step - self._steps[-1])
            self.look()


@pytest.mark.parametrize("rules", BUNDLED)
@pytest.mark.parametrize("seed", range(2))
def test_what_they_have_not_seen_changes_nothing_that_they_see(rules, seed):
    weaver = Weaver(rules, seed)
    while weaver.plain.state.step < STEPS:
        weaver.weave()
        weaver.undo() if weaver.rng.random() < 0.08 else weaver.play()
    assert_alike(weaver.plain, weaver.woven)
    assert weaver.woven.state.step > 1.5 * STEPS
    assert weaver.hidden_turns or weaver.plain.rules.rounds.simultaneous


@pytest.mark.parametrize("rules", BUNDLED)
def test_what_they_have_seen_stays_seen(rules):
    fight = random_fight(rules, 5, 80)
    whole = outputs(fight)
    for _cut in range(4):
        fight.undo(17)
        earlier = outputs(fight)
        for name in ("states", "terminal", "jsonl", "csv", "script"):
            assert whole[name].startswith(earlier[name]), name
