"""Time Encounter beside `eventsourcing` on one fight: python tests/bench/peer.py [EVENTS] [SEED]

Needs the `bench` extra. The peer runs the fast set-up from its own examples: SQLite, frozen msgspec
events, an immutable aggregate, and (for seeking) a snapshot every 100 events. It stores each
event's command, dice and modifiers as we do, and its fold changes one field of one combatant,
which is no more than ours does. Our log is written a command at a time, as at a table. The rounds
are interleaved. The last line is JSON; in each ratio, higher is better for us.

    replay   every event folded, from file to final state (with snapshots the peer would skip this)
    read     every event as a plain dict, from the file
    table    every check as columns (step, who, kind, base, total), from the file
    seek     the state at a random step of an open fight
    command  ours parsed, rolled, decided and synced; the peer's only stored and synced
    size     bytes on disk
"""

import gc
import json
import random
import statistics
import sys
import tempfile
import time
import uuid
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from eventsourcing.application import Application
from eventsourcing.persistence import Mapper, StoredEvent
from eventsourcing.utils import get_topic, resolve_topic

from encounter import Encounter, tables

ID = uuid.UUID(int=1)
NAMES = [f"Fighter{letter}" for letter in "ABCDEFGH"]


class Check(msgspec.Struct, frozen=True):
    who: str
    kind: str
    dice: tuple[int, ...]
    base: int
    modifiers: tuple[tuple[str, int], ...]
    total: int


class Fighter(msgspec.Struct, frozen=True):
    hits: int = 0
    posture: str = "standing"


class Event(msgspec.Struct, frozen=True):
    originator_id: uuid.UUID
    originator_version: int
    timestamp: datetime


class Acted(Event, frozen=True):
    command: str
    target: str
    success: bool
    checks: tuple[Check, ...]


class Snapshot(Event, frozen=True):
    fighters: dict[str, Fighter]


class MsgspecMapper(Mapper):
    def to_stored_event(self, event):
        return StoredEvent(
            ID, event.originator_version, get_topic(type(event)), msgspec.msgpack.encode(event)
        )

    def to_domain_event(self, stored):
        return msgspec.msgpack.decode(stored.state, type=resolve_topic(stored.topic))


def project(fighters, events):
    for event in events:
        if type(event) is Snapshot:
            fighters = event.fighters
        else:
            old = fighters[event.target]
            fighters = {
                **fighters,
                event.target: msgspec.structs.replace(old, hits=old.hits + event.success),
            }
    return fighters


def peer(path, *, snapshots=False):
    env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    env["MAPPER_TOPIC"] = get_topic(MsgspecMapper)
    return Application(env | ({"IS_SNAPSHOTTING_ENABLED": "y"} if snapshots else {}))


def peer_state(app, version=None):
    return app.repository.get(ID, version=version, projector_func=project)


def peer_events(events):
    now = datetime.now(UTC)
    yield Snapshot(ID, 1, now, dict.fromkeys(NAMES, Fighter()))
    for version, event in enumerate((e.to_dict() for e in events), 2):
        checks = tuple(
            Check(
                c["who"],
                c["kind"],
                tuple(c["dice"]),
                c["base"],
                tuple((m["rule"], m["value"]) for m in c["modifiers"]),
                c["total"],
            )
            for c in event["checks"]
        )
        target = event["target"] if event["target"] in NAMES else NAMES[0]
        yield Acted(ID, version, now, event["command"], target, bool(event["success"]), checks)


def script(count, seed):
    """Mixed commands that are legal whatever the dice say."""
    pick = random.Random(seed)
    sheet = "melee=4 brawling=4 dodge=2 hp=900000 sta=900000 weapons=sword"
    lines = [f"add {name} side={'ab'[i % 2]} {sheet}" for i, name in enumerate(NAMES)]
    moves = [
        "attack {}",
        "attack {} strong",
        "attack {} aim=torso mod=+1:flank",
        "punch {}",
        "kick {}",
        "push {}",
    ]
    while len(lines) < count:
        i = pick.randrange(8)
        actor, target = NAMES[i], NAMES[(i + pick.choice((1, 3, 5, 7))) % 8]
        if pick.random() < 0.1:
            lines += [
                f"{actor}: focus {target}",
                f"{target}: punch {actor}",
                f"{actor}: resist all",
            ]
        else:
            lines.append(f"{actor}: {pick.choice(moves).format(target)}")
    return lines


def race(ours, theirs, rounds=5):
    """How many times faster we are: the median over interleaved rounds."""

    def seconds(job):
        gc.collect()
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return round(statistics.median(seconds(theirs) / seconds(ours) for _ in range(rounds)), 2)


def fill(folder, lines, seed):
    with Encounter.create(folder / "ours.msgpack", seed=seed) as fight:
        for line in lines:
            fight.do(line)
        events = list(peer_events(fight.events()))
    for name, snapshots in (("plain.db", False), ("snapshots.db", True)):
        app = peer(folder / name, snapshots=snapshots)
        app.save(*events)
        fighters = None
        for end in range(100, len(events), 100) if snapshots else ():
            fighters = project(fighters, events[end - 100 : end])
            app.snapshots.put([Snapshot(ID, end, events[0].timestamp, fighters)])
        app.close()
    return events[:1100]


def measure(folder, count, seed):
    lines, log = script(count, seed), folder / "ours.msgpack"
    first_events = fill(folder, lines, seed)
    ratios = {"size": round((folder / "plain.db").stat().st_size / log.stat().st_size, 2)}

    def our_replay():
        with Encounter.open(log) as fight:
            assert fight.state.combatants[NAMES[0]].sta < 900000

    def peer_replay():
        app = peer(folder / "plain.db")
        assert peer_state(app)[NAMES[0]].hits
        app.close()

    def our_read():
        with Encounter.open(log) as fight:
            assert sum(len(event.to_dict()) for event in fight.events())

    def peer_read():
        app = peer(folder / "plain.db")
        assert sum(len(msgspec.to_builtins(event)) for event in app.events.get(ID))
        app.close()

    def our_table():
        checks = tables([log]).checks
        return [list(checks[key]) for key in ("step", "who", "kind", "base", "total")]

    def peer_table():
        app = peer(folder / "plain.db")
        acted = (event for event in app.events.get(ID) if type(event) is Acted)
        rows = [
            (event.originator_version - 1, check.who, check.kind, check.base, check.total)
            for event in acted
            for check in event.checks
        ]
        app.close()
        return [list(column) for column in zip(*rows, strict=True)]

    assert our_table() == peer_table()
    ratios["table"] = race(our_table, peer_table)
    ratios["replay"] = race(our_replay, peer_replay)
    ratios["read"] = race(our_read, peer_read, rounds=3)

    pick, app = random.Random(seed), peer(folder / "snapshots.db", snapshots=True)
    with Encounter.open(log) as fight:

        def seek(state_at):
            return lambda: [state_at(pick.randrange(10, count)) for _ in range(300)]

        ratios["seek"] = race(
            seek(lambda step: fight.at(step).combatants[NAMES[0]].hp),
            seek(lambda v: peer_state(app, v)),
        )
    app.close()

    # Ours parses, rolls, applies the rules and syncs; the peer only stores a finished event.
    app, commands, finished = peer(folder / "live.db"), iter(lines), iter(first_events)
    with Encounter.create(folder / "live.msgpack", seed=seed) as fight:
        ratios["command"] = race(
            lambda: [fight.do(next(commands)) for _ in range(200)],
            lambda: [app.save(next(finished)) for _ in range(200)],
        )
    app.close()
    return ratios


if __name__ == "__main__":
    count = max(1100, int(sys.argv[1])) if len(sys.argv) > 1 else 20_000
    with tempfile.TemporaryDirectory() as scratch:
        print(
            json.dumps(measure(Path(scratch), count, int(sys.argv[2]) if len(sys.argv) > 2 else 1))
        )
