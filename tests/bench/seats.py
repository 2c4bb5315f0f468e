"""How long an action takes to reach every page: 20 viewers alone, and with 8 phones as well.

Two real servers run side by side and take turns, so that both meet the same load.
"""

import argparse
import asyncio
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import httpx
from viewers import opened, update

from encounter import Encounter

PAIRS, GM_TABS, WARM_UP = 8, 2, 8
SETUP = [
    f"add Guard count={PAIRS} side=party hp=100000 sta=100000 melee=5 weapons=sword",
    f"add Raider count={PAIRS} side=raiders hp=100000 sta=100000 melee=5 weapons=axe",
    "start",
]


def line_for(number, rules):
    """Each of these shows on every page, and in each phone's story."""
    pair = number // 3 % PAIRS + 1
    blow, onward = ("attack", "next") if rules != "simultaneous" else ("kick", "resolve")
    lines = (f"Guard{pair}: {blow} Raider{pair} force", f"damage Guard{pair} 1", onward)
    return lines[number % 3]


async def table(stack, log, viewers, seats):
    """Serve a log to so many pages. Gives a function that times one action, in seconds."""
    command = [sys.executable, "-m", "encounter", "serve", log, "--port", "0"]
    environment = os.environ | {"ENCOUNTER_KEYS": str(log.parent / "keys")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    server = stack.enter_context(subprocess.Popen(command, env=environment, **pipes))
    stack.callback(server.terminate)
    origin, _query, key = server.stdout.readline().split()[-1].partition("/?key=")
    client = httpx.AsyncClient(base_url=origin, trust_env=False, timeout=60)
    await stack.enter_async_context(client)

    paths = [f"/events?key={key}"] * GM_TABS + ["/players/events"] * (viewers - GM_TABS)
    for number in range(1, seats + 1):
        dialog = await client.post(f"/seats?key={key}", json={"show": f"Guard{number}"})
        paths.append("/seat/events?key=" + re.search(r"seat\?key=([\w-]+)", dialog.text)[1])
    pages = [await opened(stack, client, path) for path in paths]
    for _tab in range(GM_TABS):  # each also follows who is ready, which seldom changes
        await opened(stack, client, f"/seats/events?key={key}")

    async def act(line):
        began, bearer = time.perf_counter(), {"Authorization": f"Bearer {key}"}
        (await client.post("/api/do", json={"command": line}, headers=bearer)).raise_for_status()
        await asyncio.gather(*map(update, pages))
        return time.perf_counter() - began

    return act


async def compare(rules, viewers, seats, actions):
    async with AsyncExitStack() as stack:
        folder, tables = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        for phones in (0, seats):
            log = folder / f"{phones}.msgpack"
            Encounter.create(log, rules, 1, SETUP).close()
            tables[phones] = await table(stack, log, viewers, phones)
        times = {phones: [] for phones in tables}
        for number in range(WARM_UP + actions):
            for phones, act in tables.items():
                times[phones].append(await act(line_for(number, rules)))
                await asyncio.sleep(0.02)  # so that neither is timed while the other still works
    for average in (statistics.median, statistics.mean):
        alone, both = (average(taken[WARM_UP:]) * 1000 for taken in times.values())
        told = f"{alone:.1f} ms alone, {both:.1f} ms with phones: {both / alone:.2f}x"
        print(f"{rules}, {average.__name__}: {told}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--viewers", type=int, default=20)
    parser.add_argument("--seats", type=int, default=PAIRS)
    parser.add_argument("--actions", type=int, default=90)
    print(f"{2 * PAIRS} combatants; the aim is at most 2x")
    for rules in ("standard", "simultaneous"):
        asyncio.run(compare(rules, **vars(parser.parse_args())))
