"""The feed: a reader who applies every record's changes always has the fight as it stands."""

import json
import random
from contextlib import suppress

import pytest

from encounter import Encounter, Refused
from encounter.exports import feed
from encounter.model.facts import facts_of
from encounter.rulebook.loading import BUNDLED
from encounter.views.players import Players
from tests.players.outputs import facts_in
from tests.playing import random_command, random_fight, random_revision

OPENING = ["add Hero side=party", "add Thug", "damage Hero 1", "damage Hero 2"]


class Reader:
    """Follows in both ways that a tool might: by the changes, and by the ids."""

    def __init__(self):
        self.facts, self.parents, self.head = {}, {0: None}, 0

    def take(self, record):
        assert record["parent"] == self.head
        for change in record["changes"]:
            path = tuple(change["path"])
            assert self.facts.pop(path, None) == json.loads(change["old"])
            if change["new"] != "null":
                self.facts[path] = json.loads(change["new"])
        if record.get("head") is None:
            self.parents[record["id"]] = self.head
        self.head = record["id"] if record.get("head") is None else record["head"]
        assert self.head in self.parents


def following(fight, *writes, **options):
    """The records of a feed, in one list for what was there and one for each later write."""
    batches, waiting = [[]], list(writes)

    def until():
        if not waiting:
            return True
        fight.run(waiting.pop(0))
        batches.append([])
        return False

    for record in feed.follow(fight, until=until, **options):
        batches[-1].append(record)
    return batches


def outline(records):
    return [(record["type"], record["step"]) for record in records]


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(feed, "POLL_SECONDS", 0)


@pytest.fixture
def fight():
    fight = Encounter(seed=1)
    fight.run(OPENING)
    return fight


def test_an_export_is_the_events_that_stand(fight):
    fight.undo()
    assert list(feed.export(fight)) == [event.to_dict() for event in fight.events()]


def test_everything_adds_the_undone_and_the_moves_with_the_same_keys(fight):
    fight.run(["undo", "mark here", "heal Hero 1"])
    records = list(feed.export(fight, everything=True))
    assert [record["id"] for record in records if record["undone"]] == [4]
    assert outline(records[4:]) == [("undo", 3), ("mark", 3), ("heal", 4)]
    assert (records[4]["head"], records[4]["tip"], records[5]["name"]) == (3, 4, "here")
    assert len({tuple(record) for record in records}) == 1


def test_an_undo_carries_its_net_change(fight):
    _opening, [undo] = following(fight, "undo 2")
    hp = {"path": ["combatants", "Hero", "hp"], "old": "22", "new": "25", "trigger": None}
    assert (undo["type"], undo["parent"], undo["head"], undo["changes"]) == ("undo", 4, 2, [hp])


def test_events_undone_before_the_reader_came_are_sent_when_they_are_reached(fight):
    fight.run(["undo 2", "heal Hero 1"])
    _opening, switched = following(fight, "switch 1")
    assert outline(switched) == [("switch", 2), ("damage", 3), ("damage", 4), ("switch", 4)]


def test_players_hear_nothing_of_secrets_or_of_undoing_them(fight):
    secrets = ('note "Psst"', "undo", "mark Psst", "add Psst hidden", "add Oops\nundo")
    _opening, *quiet, undone = following(fight, *secrets, "undo 2", players=Players())
    assert quiet == [[]] * len(secrets)
    assert outline(undone) == [("undo", 3)]


def test_players_hear_nothing_of_a_secret_being_corrected(fight):
    fight.run(["add Psst hidden", "damage Psst 1", "heal Hero 1"])
    _opening, *quiet = following(fight, "amend 6 --drop", "undo", "redo", players=Players())
    assert quiet == [[]] * 3


def test_the_players_records_are_numbered_as_they_are_sent(fight):
    lines = ("note hush", "undo 2", "heal Hero 1")
    records = [it for batch in following(fight, *lines, players=Players()) for it in batch]
    assert [(it["id"], it["parent"], it["step"]) for it in records[3:]] == [
        (4, 3, 4), (5, 4, 3), (6, 3, 4)
    ]  # fmt: skip


def test_it_follows_another_writer(log):
    with Encounter.create(log, script=OPENING) as writer, Encounter.open(log) as reader:
        records = feed.follow(reader)
        assert [next(records)["step"] for _line in OPENING] == [1, 2, 3, 4]
        writer.undo()
        assert next(records)["type"] == "undo"


@pytest.mark.parametrize("rules", BUNDLED)
@pytest.mark.parametrize("options", [{}, {"everything": True}, {"players": Players()}], ids=str)
def test_a_reader_stays_true_through_random_revisions(rules, options):
    fight, rng, reader = random_fight(rules, 3, 30, undos=0.3), random.Random(3), Reader()
    kinds, turns = set(), iter(range(60))

    def check_and_write():
        if players := options.get("players"):
            assert reader.facts == facts_in(players.state(fight))
        else:
            assert reader.facts == dict(facts_of(fight.state))
        for _write in range(rng.randint(1, 3)):
            lines = [
                random_revision(fight, rng),
                f"switch {rng.randint(1, len(fight.branches()))}",
                f"amend {max(fight.state.step - 2, 1)} --drop --skip",
                *[random_command(fight.state, fight.rules, rng)] * 3,
            ]
            with suppress(Refused):
                kinds.add(fight.do(rng.choice(lines)).to_dict()["type"])
        return next(turns, None) is None

    for record in feed.follow(fight, until=check_and_write, **options):
        reader.take(record)
    assert {"undo", "switch", "amend"} <= kinds
