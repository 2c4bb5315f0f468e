"""Play the case files in this folder through the public API.

A file holds cases, each starting at a "## title" line. Lines before the first start every case.

    rules NAME                    the rules file (before any command)
    COMMAND                       must be accepted; "undo" and "redo" call the API
    ! COMMAND                     must be understood but refused, and change nothing
    !! COMMAND                    the same, for any reason, a syntax error too
    ? Hero.hp=20 turn=Hero        a field of a combatant or the state, or one like event.success
    ? Hero defence A | prone=-2 | total=9
                                  the last event has this check (who, kind, perhaps against whom),
                                  with exactly these modifiers and these fields
    ? no Hero defence             it has no such check

After its lines, each case is reopened from disk, undone to the start and redone to the end.
"""

import json
from collections import Counter
from pathlib import Path

import pytest

from encounter import Encounter, Refused


def expect(actual, wanted, what):
    if actual != wanted:
        raise AssertionError(f"{what} is {actual!r}, not {wanted!r}")


def plain(value):
    return json.loads(json.dumps(value.to_dict()))


def pairs(text):
    for pair in text.split():
        key, _, raw = pair.partition("=")
        if raw.startswith("["):
            yield key, sorted(filter(None, raw[1:-1].split(",")))
            continue
        try:
            yield key, json.loads(raw)
        except ValueError:
            yield key, raw


def expect_fields(root, text):
    for path, wanted in pairs(text):
        value = root
        for part in path.split("."):
            value = value[int(part)] if isinstance(value, list) else value[part]
        expect(sorted(map(str, value)) if isinstance(value, list) else value, wanted, path)


def checks_of(event, who, kind, against=None):
    return [
        c
        for c in event["checks"]
        if (c["who"], c["kind"]) == (who, kind) and against in (None, c["against"])
    ]


def verify(line, state, event):
    if line.startswith("no "):
        expect(checks_of(event, *line.split()[1:]), [], "the list of such checks")
    elif "|" in line:
        selector, modifiers, fields = (line + "|").split("|")[:3]
        found = checks_of(event, *selector.split())
        expect(len(found), 1, "the number of such checks")
        sums = Counter()
        for modifier in found[0]["modifiers"]:
            sums[modifier["rule"]] += modifier["value"]
        expect(dict(sums), dict(pairs(modifiers)), "the set of modifiers")
        expect_fields(found[0], fields)
    else:
        expect_fields({**state, **state["combatants"], "event": event}, line)


def play_line(fight, line, event):
    if line.startswith("?"):
        verify(line[1:].strip(), plain(fight.state), event)
    elif line.startswith("!"):
        before = plain(fight.state)
        try:
            fight.do(line.lstrip("! "))
        except Refused as refusal:
            if refusal.code == "syntax" and not line.startswith("!!"):
                raise
            expect(plain(fight.state), before, "the state after a refusal")
        else:
            raise AssertionError("it was accepted")
    elif line in ("undo", "redo"):
        getattr(fight, line)()
    else:
        return plain(fight.do(line))
    return event


def play(lines, path):
    rules = next((line.split()[1] for line in lines if line.startswith("rules ")), "standard")
    with Encounter.create(path, rules=rules, seed=1) as fight:
        states, event = {0: plain(fight.state)}, None
        for line in lines:
            if line.startswith("rules "):
                continue
            try:
                event = play_line(fight, line, event)
            except Exception as error:
                raise AssertionError(f"at `{line}`: {type(error).__name__}: {error}") from error
            now = plain(fight.state)
            expect(
                now,
                states[now["step"]] if line in ("undo", "redo") else now,
                f"the state after {line}",
            )
            states[now["step"]] = now
        last = fight.state.to_dict()["step"]
    with Encounter.open(path) as fight:
        for step in range(last, 0, -1):
            expect(plain(fight.state), states[step], f"step {step}, reopened and undone to,")
            fight.undo()
        expect(plain(fight.state), states[0], "the start")
        for step in range(1, last + 1):
            fight.redo()
            expect(plain(fight.state), states[step], f"step {step}, redone to,")
        expect(plain(fight.at(last // 2)), states[last // 2], "the state in the middle")
        expect(
            [e.to_dict()["step"] for e in fight.events()],
            list(range(1, last + 1)),
            "the list of steps",
        )


def cases(file):
    def lines(text):
        return [
            line.strip() for line in text.splitlines() if line.strip() and not line.startswith("#")
        ]

    opening, *blocks = ("\n" + file.read_text(encoding="utf-8")).split("\n## ")
    for block in blocks:
        title, _, body = block.partition("\n")
        yield f"{file.name}: {title}", lines(opening) + lines(body)


CASES = [case for file in sorted(Path(__file__).parent.glob("*.txt")) for case in cases(file)]


@pytest.mark.parametrize("lines", [pytest.param(lines, id=title) for title, lines in CASES])
def test_case(lines, tmp_path):
    play(lines, tmp_path / "fight.msgpack")
