"""What the players have seen stays seen, and what they haven't changes nothing that they see."""

import json
import os
import random
import re
import shutil
from contextlib import suppress
from typing import NamedTuple

import attrs
import pytest
from starlette.responses import Response

from encounter import Encounter, Refused
from encounter.errors import Stakes
from encounter.exports import feed
from encounter.exports.retelling import Retelling
from encounter.grammar.tokens import quote
from encounter.integrity.command_with_dice import command_with_dice
from encounter.rosters import Roster, enlist, load_roster
from encounter.rulebook.loading import BUNDLED
from encounter.rules.engine.rolling import as_typed
from encounter.seats import Seat
from encounter.views import real_dice
from encounter.views.players.knowledge import Knowledge
from encounter.web.api.operations import operation
from encounter.web.table.players_screen import PlayersScreen
from tests.campaign.gm import Gm
from tests.players.outputs import PLAYERS, anonymous, assert_alike, evening, outputs, over_http
from tests.playing import random_command, random_fight

# No word of a random fight names them, and only they begin with Z.
UNSEEN = ("Zed", "Zinaida", "Zmey")
STEPS = 60
# A seat on a side that has no secrets, and one whose side hides some while its own is away.
SEATS = {"Envoy": "guild", "Away": "shades"}
SEEDS = int(os.environ.get("ENCOUNTER_EXAMPLES", 2))
# Herald goes first anyway, so the secret effect changes only a total.
_HERALD = "add Herald side=party ref=40"
PLAIN_SEQUEL = (_HERALD, "add Hood", "add Imp hidden side=imps", "reveal Imp")
WOVEN_SEQUEL = (
    *(_HERALD, "effect Herald haste stats=ref:3 secret", "add Zorro alias=Hood"),
    *("add Imp count=3 hidden side=imps", "reveal Imp2"),
)
# With a secret to choose from, these would be other commands.
_CHOOSES_FOR_ITSELF = re.compile(r".*: pickup( force)?|cure (\S+|\".*\")")
_CLOCK = re.compile(r"(?<=Called off at )\d\d:\d\d")


class SeatSight(NamedTuple):
    is_ahead: bool
    turn: tuple
    state: object


class Audience:
    """A live page, a live feed and other sides' seats, each followed from the fight's start."""

    def __init__(self, fight):
        self.fight, self._screen = fight, PlayersScreen(fight, PLAYERS)
        self._feed = feed.start(fight, players=PLAYERS)
        self._seats = [Seat(fight, [name], side, can_wait=True) for name, side in SEATS.items()]
        self.watch = PLAYERS.watch(fight)

    def look(self):
        records = json.dumps(list(self._feed.news()), ensure_ascii=False)
        self.watch.catch_up()
        views = [*map(self._waits, [*self._seats, *self._players()])]
        page = {name: _CLOCK.sub("", it) for name, it in self._screen.regions().items()}
        return page, anonymous(records, self.fight), views, [*map(self._seen_by, self._seats)]

    def _seen_by(self, seat):
        state, expect = seat.state, anonymous(seat.expect, self.fight)
        turn = state.step, state.round, state.turn, seat.turn, expect, seat.side, seat.names
        return SeatSight(state is not seat._watch.view, turn, state)

    def _players(self):
        party = [it.name for it in self.fight.state.combatants.values() if it.side == "party"]
        return [Seat(self.fight, party, "party")] if party and self.fight.waits else []

    def _waits(self, seat):
        """What the feed's `need` event and the seat's banner are made of."""
        told = seat.pause.to_dict() | {"need": real_dice.as_json(seat.need)}
        told["expect"] = seat.need and seat.expect
        return _CLOCK.sub("", anonymous(json.dumps(told), self.fight))


class Weaver:
    """Plays a plain fight, and its twin with secrets woven in that touch no one."""

    def __init__(self, rules, seed):
        self.plain, self.woven = Encounter(rules, seed=seed), Encounter(rules, seed=seed + 1)
        self.rng, self._rolled = random.Random(seed), Encounter(rules, seed=seed)
        self._audiences = Audience(self.plain), Audience(self.woven)
        for fight in (self.plain, self.woven, self._rolled):
            fight.do("add Envoy side=guild")
        self._steps = [1]  # the twin's step at each step of the plain fight
        self.hidden_turns = self.waits = 0
        self._pauses = random.Random(seed)
        self._ahead = None  # the twin's page and turn, while it is ahead of a hidden turn
        self._early = {}  # likewise, what each of its seats saw

    def look(self):
        plain, woven = (audience.look() for audience in self._audiences)
        assert plain[1] == woven[1]
        assert plain[2] == woven[2]
        for name, *sights in zip(SEATS, plain[3], woven[3], strict=True):
            self._compare_seats(name, *sights)
        watch = self._audiences[1].watch
        turn = watch.on_screen.round, watch.on_screen.turn, watch.next_to_act
        own = self._audiences[0].watch  # the plain fight may hide someone too
        if watch.on_screen is watch.view or own.on_screen is not own.view:
            assert plain[0] == woven[0]
            assert self._ahead is None or self._ahead[1][:2] == turn[:2]
            self._ahead = None
        else:
            self._ahead = self._ahead or (woven[0], turn)
            assert self._ahead == (woven[0], turn)

    def _compare_seats(self, name, plain, woven):
        """A seat that is ahead of a hidden turn sees nothing change, and has the turn to come."""
        if woven.is_ahead and not plain.is_ahead:
            assert self._early.setdefault(name, woven) == woven
        else:
            assert plain == woven
            assert self._early.pop(name, woven).turn == plain.turn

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
        self.wait_for_a_die_of(event)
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

    def wait_for_a_die_of(self, event):
        """Begin the step with a real die missing. A secret comes, and the step is called off."""
        moves_turn = any(it.kind == "turn" for it in event.remarks)  # perhaps to one of the unseen
        if moves_turn or not event.rolls:
            return
        given = self._pauses.randrange(len(event.rolls))
        roller = event.rolls[given].who
        if event.rolls[given].typed or roller not in self.plain.state.combatants:
            return
        fights = self.plain, self.woven
        starts = [fight.state.step for fight in fights]
        others = [it for at, it in enumerate(event.rolls) if at < given or it.who != roller]
        for fight in fights:
            fight.do(f"set {quote(roller)} dice=table")
            with pytest.raises(Refused, match="rolls real dice"):
                fight.do(command_with_dice(attrs.evolve(event, rolls=tuple(others))))
        self.waits += 1
        self.look()
        self.woven.run([f"effect {quote(roller)} portent secret", f"note {UNSEEN[0]}"])
        self.look()
        for fight in fights:
            fight.call_off()
        self.look()
        for fight, start in zip(fights, starts, strict=True):
            fight.undo(fight.state.step - start)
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
            sheet = f"side={side} ref={rng.randint(1, 14)} weapons=bow hands=none"
            return f"add {who} hidden {sheet} {rng.choice(('', f'at={self._point()}'))}"
        anyone = quote(rng.choice(list(state.combatants)))
        return rng.choice(
            (
                *(f"{who}: {deed} force" for deed in ("move", "evade", "recover", "drop")),
                f"place {who} {self._point()}",
                f"{who}: run to={self._point()} force",
                f"{who}: move to={anyone} force",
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
                f"effect {anyone} splinter secret days=3 treat=athletics:2 then=blinded",
                f"effect {anyone} tincture secret toxicity=40 rounds=1",
                f"effect {who} gash treat=athletics:2 toxicity=150 hands=-2",
                f"{who}: treat {who} force" if not self.woven.rules.rounds.simultaneous else "",
                f'effect {anyone} "{who}\'s mark"',
                f"effect {anyone} watched by={who} rounds=1",
                f"remove {who} reason=fled" if state.turn != who else f"note {who}",
                'note "Behind the arras."',
            )
        )

    def _point(self):
        return f"{self.rng.randint(2, 10)},{self.rng.randint(2, 10)}"

    def undo(self):
        distance = min(self.rng.randint(1, 3), self.plain.state.step - 1)
        if distance:
            del self._steps[-distance:]
            self.plain.undo(distance)
            self._rolled.undo(distance)
            self.woven.undo(self.woven.state.step - self._steps[-1])
            self.look()

    def play_until(self, step):
        while self.plain.state.step < step:
            self.weave()
            self.undo() if self.rng.random() < 0.08 else self.play()

    def compare(self, folder):
        """The logs' names differ too, as a title may hold a secret."""
        assert_alike(self.plain, self.woven)
        logs = folder / "Inn.msgpack", folder / "Zed strikes.msgpack"
        plain, woven = map(over_http, (self.plain, self.woven), logs, (SEATS, SEATS))
        for what, lines in plain.items():
            assert lines == woven[what], what
        for log in logs:
            with Encounter.open(log) as fight:
                fight.run(["end"] * bool(fight.state.round) + ["add Page side=party"])
        with Encounter.open(logs[1]) as fight:
            fight.run(["add Zeno hidden", "teach Page Zeno-bolt damage=1", "remove Zeno"])
        for carry in (by_roster, by_campaign):
            plain, woven = map(next_fight, map(carry, logs), (PLAIN_SEQUEL, WOVEN_SEQUEL))
            assert_alike(plain, woven)
        assert evening(self.plain, plain) == evening(self.woven, woven)


def by_campaign(log):
    """The party goes on, through its own log and a prepared fight."""
    folder = log.with_suffix("")
    folder.mkdir()
    shutil.copy(log, folder)
    gm = Gm(folder)
    gm.prepare("Next")
    gm.campaign.put_on_table("Next.msgpack")
    with gm.open("Next") as fight:
        assert "Page" in fight.state.combatants
        return fight.copy(seed=1)


def by_roster(log):
    """Those in sight go on."""
    with Encounter.open(log) as last:
        fight = Encounter(last.rules.name, seed=1)
    recruits = load_roster(log, fight.rules).recruits
    enlist(fight, Roster(tuple(it for it in recruits if it.name not in UNSEEN)))
    return fight


def next_fight(fight, script):
    """Dice depend on a record's number, so initiative is typed."""
    fight.run(script)
    dice = (f"{quote(name)}.initiative=5" for name in fight.state.combatants)
    fight.do("start" if fight.rules.rounds.simultaneous else " ".join(["start", *dice]))
    return fight


@pytest.mark.parametrize("rules", BUNDLED)
@pytest.mark.parametrize("seed", range(SEEDS))
def test_what_they_have_not_seen_changes_nothing_that_they_see(rules, seed, tmp_path):
    weaver = Weaver(rules, seed)
    weaver.play_until(STEPS)
    weaver.compare(tmp_path)
    assert weaver.woven.state.step > 1.5 * STEPS and weaver.waits
    assert weaver.hidden_turns or weaver.plain.rules.rounds.simultaneous


@operation("GET state", "State", "anyone")
async def _state_with_a_header(api, _request):
    return Response(headers={"etag": str(api._table.live.fight.last_record)})


LEAKS = {
    "file name": ("encounter.web.gm.downloads.players_name", lambda it, *_to: str(it.state.order)),
    "title": (
        "encounter.web.gm.downloads._TEXTS",
        dict.fromkeys(("md", "full"), lambda fight, out, _players: out.write(fight.path)),
    ),
    "recap": (
        "encounter.exports.recap.Retelling",
        lambda fight, _players: Retelling(fight),
    ),
    "header": (
        "encounter.web.api.playing.PlayingApi.get_state",
        _state_with_a_header,
    ),
    "wait": (
        "encounter.views.players.wait_filter._stakes",
        lambda waiting, *_given: Stakes(goal=str(waiting.state.step)),
    ),
    "next fight": ("encounter.views.players.carrying.words_on", lambda _one: ()),
    "initiative": (f"{Knowledge.__module__}.Knowledge.initiative", lambda _it, one: one.initiative),
    "numbering": ("encounter.rules.aliases._renumbered", lambda *_given: {}),
    "seat": ("encounter.seats.seat_view.SeatView.side", property(lambda seat: seat._side)),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_the_property_catches_a_planted_leak(leak, monkeypatch, tmp_path):
    """In a fight that passes the test above."""
    monkeypatch.setattr(*LEAKS[leak])
    weaver = Weaver("standard", 0)
    with pytest.raises(AssertionError):
        weaver.play_until(STEPS)
        weaver.compare(tmp_path)


@pytest.mark.parametrize("rules", BUNDLED)
def test_what_they_have_seen_stays_seen(rules):
    fight = random_fight(rules, 5, 80)
    whole = outputs(fight)
    for _cut in range(4):
        fight.undo(17)
        earlier = outputs(fight)
        for name in ("states", "terminal", "jsonl", "csv", "script"):
            assert whole[name].startswith(earlier[name]), name
