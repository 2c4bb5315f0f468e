"""The home page of a long campaign, and the table's speed while a forecast runs.

Real servers take turns, so that both sides of each ratio meet the same load.
"""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import httpx
from viewers import PAIRS, line_for, opened, update

from encounter import Encounter
from encounter.campaign.campaign import Campaign
from encounter.campaign.example import example_fight

FEW, MANY, VISITS = 10, 300, 40
VIEWERS, ROUNDS, ACTIONS = 8, 4, 15
SETUP = [  # tough enough to outlast the benchmark, and a forecast of it takes many seconds
    f"add Guard count={PAIRS} side=party hp=80 melee=5 weapons=sword",
    f"add Raider count={PAIRS} side=raiders hp=80 melee=5 weapons=axe",
    "start",
]


async def serve(stack, folder):
    command = [sys.executable, "-m", "encounter", "serve", folder, "--port", "0", "--no-browser"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    stack.enter_context(server)
    stack.callback(server.terminate)
    origin, _query, key = server.stdout.readline().split()[-1].partition("/?key=")
    client = httpx.AsyncClient(base_url=origin, params={"key": key}, trust_env=False, timeout=300)
    return await stack.enter_async_context(client)


async def timed(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


def report(times, aim):
    (base, low), (other, high) = ((name, statistics.median(it)) for name, it in times.items())
    print(f"{base}: median {low * 1000:.1f} ms; {other}: {high * 1000:.1f} ms")
    print(f"ratio: {high / low:.2f}x (the aim is at most {aim}x)")


async def home_page(stack, folder):
    clients, fight = {}, example_fight()
    for count in (FEW, MANY):
        campaign = Campaign(folder / str(count))
        for number in range(count):
            campaign.keep(fight.copy(), f"Fight {number}")
        client = clients[f"{count} fights"] = await serve(stack, campaign.folder.root)
        print(f"first visit with {count} fights: {await timed(client.get('/')):.2f} s")
        assert "Marta" in (await client.get("/")).text
    times = {name: [] for name in clients}
    for _visit in range(VISITS):
        for name, client in clients.items():
            times[name].append(await timed(client.get("/")))
    report(times, 3)


async def during_a_forecast(stack, folder):
    campaign, fight = Campaign(folder / "forecast"), Encounter(seed=1)
    fight.run(SETUP)
    campaign.put_on_table(campaign.keep(fight, "Battle"))
    client, pages = await serve(stack, campaign.folder.root), []
    for path in ("/events", *["/players/events"] * (VIEWERS - 1)):
        pages.append(await opened(stack, client, path))
    records = iter(range(len(SETUP), sys.maxsize))

    async def act():
        record = next(records)
        order = {"line": line_for(record), "expect": record}
        (await client.post("/do", json=order)).raise_for_status()
        await asyncio.gather(*map(update, pages))

    times = {"alone": [], "during a forecast": []}
    for _round in range(ROUNDS):
        times["alone"] += [await timed(act()) for _action in range(ACTIONS)]
        async with AsyncExitStack() as forecast:
            await opened(forecast, client, "/forecast")
            times["during a forecast"] += [await timed(act()) for _action in range(ACTIONS)]
        await asyncio.sleep(2)  # for the worker to finish the batch that it had begun
    report(times, 1.5)


async def main():
    with tempfile.TemporaryDirectory() as folder:
        for benchmark in (home_page, during_a_forecast):
            async with AsyncExitStack() as stack:
                await benchmark(stack, Path(folder))


if __name__ == "__main__":
    asyncio.run(main())
