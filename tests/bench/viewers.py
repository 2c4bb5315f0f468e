"""How long an action takes to reach every page, early in a fight and late in it.

Two real servers run side by side and take turns, so that both meet the same load.
"""

import argparse
import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import httpx
from websockets.asyncio.client import connect

from encounter import Encounter

PAIRS, GM_TABS, WARM_UP = 15, 2, 5
SETUP = [
    f"add Guard count={PAIRS} side=party hp=100000 melee=5 weapons=sword",
    f"add Raider count={PAIRS} side=raiders hp=100000 melee=5 weapons=axe",
    "start",
]


def line_for(step):
    """Blows and passing turns, which leave all thirty standing."""
    pair = step // 3 % PAIRS + 1
    blows = (f"Guard{pair}: attack Raider{pair} force", f"Raider{pair}: attack Guard{pair} force")
    return (*blows, "next")[step % 3]


async def seat(stack, log, viewers):
    """Serve a log to so many viewers. Gives a function that times one action, in seconds."""
    command = [sys.executable, "-m", "encounter", "serve", log, "--port", "0"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    stack.enter_context(server)
    stack.callback(server.terminate)
    origin, _query, key = server.stdout.readline().split()[-1].partition("/?key=")
    client = httpx.AsyncClient(base_url=origin, trust_env=False, timeout=60)
    await stack.enter_async_context(client)
    pages = []
    for number in range(viewers):
        path = f"/events?key={key}" if number < GM_TABS else "/players/events"
        pages.append(await opened(stack, client, path))

    async def act(record):
        order = {"line": line_for(record), "expect": record}
        began = time.perf_counter()
        (await client.post(f"/do?key={key}", json=order)).raise_for_status()
        await asyncio.gather(*map(update, pages))
        return time.perf_counter() - began

    return act


async def opened(stack, client, path):
    """A page's socket, once its first update has come."""
    address = client.base_url.join(path).copy_with(scheme="ws").copy_merge_params(client.params)
    page = await stack.enter_async_context(connect(str(address), proxy=None, max_queue=None))
    await update(page)
    return page


async def update(page):
    while await page.recv() == "{}":  # a heartbeat
        pass


async def main(late, viewers, actions):
    async with AsyncExitStack() as stack:
        folder, tables = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        for steps in (100, late):
            log = folder / f"{steps}.msgpack"
            script = [*SETUP, *map(line_for, range(len(SETUP), steps))]
            Encounter.create(log, seed=1, script=script).close()
            tables[steps] = await seat(stack, log, viewers)
        times = {steps: [] for steps in tables}
        for number in range(WARM_UP + actions):
            for steps, act in tables.items():
                times[steps].append(await act(steps + number))
    print(f"{2 * PAIRS} combatants, {viewers} viewers, {actions} actions")
    medians = {steps: statistics.median(taken[WARM_UP:]) for steps, taken in times.items()}
    for steps, median in medians.items():
        worst = max(times[steps][WARM_UP:])
        print(f"step {steps:>6}: median {median * 1000:.1f} ms, worst {worst * 1000:.1f} ms")
    print(f"late / early: {medians[late] / medians[100]:.2f}x (the aim is at most 1.5x)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--late", type=int, default=10_000, help="the later step")
    parser.add_argument("--viewers", type=int, default=20)
    parser.add_argument("--actions", type=int, default=60)
    asyncio.run(main(**vars(parser.parse_args())))
