"""The home page of a long campaign, and the table's speed while a forecast runs.

Real servers take turns, so that both sides of each ratio meet the same load.
"""

import asyncio
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import httpx
from viewers import PAIRS, line_for, opened, update

from encounter import Encounter, Refused
from encounter.campaign.campaign import Campaign

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.campaign.gm import Gm

FEW, MANY, VISITS = 10, 300, 40
BLOWS = [f"Thug{n}: attack {name}" for n in (1, 2, 3) for name in ("Marta", "Osip", "Doc")]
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


def long_campaign(root, count):
    """Each fight is prepared from the party, put on the table, and played for some 40 steps."""
    gm, rng = Gm(root), random.Random(1)
    gm.on_party(*(f"add {name} hp=9000 weapons=sword" for name in ("Marta", "Osip", "Doc")))
    for number in range(count):
        gm.prepare(f"Fight {number}", "add Thug count=3 side=gang weapons=club")
        blows = [f"{rng.choice(BLOWS)} force" for _blow in range(30)]
        gm.play(f"Fight {number}")
        with gm.open(f"Fight {number}") as fight:
            for line in ("start", *blows, "end"):
                with suppress(Refused):
                    fight.do(line)
    return root


async def home_page(stack, folder):
    clients = {}
    for count in (FEW, MANY):
        root, began = long_campaign(folder / str(count), count), time.perf_counter()
        client = clients[f"{count} fights"] = await serve(stack, root)
        assert "Marta" in (await client.get("/")).text
        print(
            f"from the start to the first page, {count} fights: {time.perf_counter() - began:.2f} s"
        )
    for path in ("/", "/prepare"):
        for after in ("", "after a step at the table"):
            times = {name: [] for name in clients}
            for _visit in range(VISITS):
                for name, client in clients.items():
                    if after:
                        bearer = {"Authorization": f"Bearer {client.params['key']}"}
                        await client.post(
                            "/api/do", json={"command": "damage Doc 1"}, headers=bearer
                        )
                    times[name].append(await timed(client.get(path)))
            print(path, after)
            report(times, 2)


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
