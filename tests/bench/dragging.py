"""How long a drag takes to reach every page, beside a plain action in a fight with no map.

Two real servers run side by side and take turns, so that both meet the same load.
"""

import argparse
import asyncio
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

import httpx
from websockets.asyncio.client import connect

import encounter
from encounter import Encounter
from encounter.rosters.maps import import_map

PAIRS, WARM_UP, PHONES = 15, 5, 5
PICTURE = Path(encounter.__file__).parent / "campaign/example.webp"
SETUP = [
    f"add Guard count={PAIRS} side=party hp=100000 melee=5 weapons=sword",
    f"add Raider count={PAIRS} side=raiders hp=100000 melee=5 weapons=axe",
]


class Table:
    """A served log with eight pages: two of the GM's, a TV and five phones."""

    async def open(self, stack, log):
        command = [sys.executable, "-m", "encounter", "serve", log, "--port", "0"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        stack.enter_context(server)
        stack.callback(server.terminate)
        origin, _query, key = server.stdout.readline().decode().split()[-1].partition("/?key=")
        client = httpx.AsyncClient(base_url=origin, params={"key": key}, trust_env=False)
        self.client, self.fight = await stack.enter_async_context(client), Encounter.open(log)
        stack.enter_context(self.fight)
        paths = [f"/events?key={key}"] * 2 + ["/players/events"]
        for number in range(PHONES):
            dialog = await client.post("/seats", json={"grant": f"Guard{number + 1}"})
            paths.append("/seat/events" + re.search(r"\?key=[\w-]+", dialog.json()["html"])[0])
        sockets = (connect(origin.replace("http", "ws") + it, proxy=None) for it in paths)
        self.pages = [await stack.enter_async_context(it) for it in sockets]
        self.updates = await asyncio.gather(*map(update, self.pages))
        return self

    async def time(self, **order):
        """Seconds from the order until the last page has its update."""
        self.fight.refresh()
        order["expect"], began = self.fight.last_record, time.perf_counter()
        (await self.client.post("/do", json=order)).raise_for_status()
        self.updates = await asyncio.gather(*map(update, self.pages))
        return time.perf_counter() - began


async def update(page):
    while (message := await page.recv()) == "{}":  # a heartbeat
        pass
    return message


async def main(actions):
    async with AsyncExitStack() as stack:
        folder, tables = Path(stack.enter_context(tempfile.TemporaryDirectory())), []
        for name in ("plain", "mapped"):
            (folder / name).mkdir()
            with Encounter.create(log := folder / name / "log.msgpack", seed=1, script=SETUP) as it:
                if name == "mapped":
                    import_map(it, PICTURE, squares="28")
                it.do("start")
            tables.append(await Table().open(stack, log))
        (plain, mapped), times, addresses, sizes = tables, defaultdict(list), set(), []
        for number in range(WARM_UP + actions):
            pair = number % PAIRS + 1
            blow = {"line": f"Guard{pair}: attack Raider{pair} force"}
            times["an attack, with no map"].append(await plain.time(**blow))
            times["an attack, on the map"].append(await mapped.time(**blow))
            state = mapped.fight.state
            for kind, name, south in (("move", state.turn, 2), ("place", f"Raider{pair}", -1)):
                x, y, _z = state.combatants[name].place
                point = f"{x},{y + south}"
                fields = {"actor": name, "to": point, "target": name, "point": point}
                times[f"a drag that is a {kind}"].append(await mapped.time(verb=kind, **fields))
                addresses.update(re.findall(r"/map/\w+\.webp", "".join(mapped.updates)))
                sizes += map(len, mapped.updates)
            for table in tables:
                await table.time(verb="next")
        (address,) = addresses
        picture = await mapped.client.get(address)
    print(f"{2 * PAIRS} combatants, {len(mapped.pages)} pages, {actions} of each")
    medians = {kind: statistics.median(taken[WARM_UP:]) for kind, taken in times.items()}
    for kind, median in medians.items():
        print(f"{kind:<24}{median * 1000:6.1f} ms  {median / next(iter(medians.values())):.2f}x")
    print("The aim for a drag is at most 1.5x.")
    print(f"The largest update is {max(sizes) // 1000} KB, and names the picture by one address.")
    print(f"The picture is {len(picture.content) // 1000} KB: {picture.headers['cache-control']}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=40)
    asyncio.run(main(**vars(parser.parse_args())))
