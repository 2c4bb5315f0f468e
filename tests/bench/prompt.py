"""Completion and the HTML replay, on small and large fights. --large tries ten times as much."""

import io
import random
import sys
import time

from encounter import Encounter, Refused
from encounter.exports import html
from encounter.prompt import toolbar
from encounter.prompt.completion import suggestions
from encounter.views.players import Players


def battle(rules, crowd, steps):
    fight, rng = Encounter(rules, seed=1), random.Random(1)
    sheet = f"count={crowd // 2} hp=5000 sta=5000 weapons=sword,dart*2"
    fight.run([f"add Guard side=party {sheet}", f"add Raider side=gang {sheet}", "start"])
    while fight.state.step < steps:
        actor = fight.state.turn or rng.choice(fight.state.order)
        enemy = "Raider" if actor.startswith("Guard") else "Guard"
        try:
            fight.do(f"{actor}: attack {enemy}{rng.randint(1, crowd // 2)}")
        except Refused:
            fight.do("next" if fight.state.turn else "resolve")
    return fight


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def slowest_keystroke(fight):
    def keystroke(text):
        return list(suggestions(fight, text)), toolbar.hint(fight, text)

    line = f"{fight.state.turn or 'Guard1'}: attack Raider1 aim=head"
    return max(seconds(keystroke, line[:end]) for end in range(len(line) + 1))


def main(scale):
    for rules in ("standard", "simultaneous"):
        for crowd in (4, 30, 30 * scale)[: 2 + (scale > 1)]:
            worst = slowest_keystroke(battle(rules, crowd, 3 * crowd))
            print(f"{rules}, {crowd} combatants: slowest keystroke {worst * 1000:.0f} ms")
    for players in (None, Players()):
        costs = []
        for steps in (100 * scale, 1000 * scale):
            fight, page = battle("standard", 30, steps), io.StringIO()
            took = seconds(html.write, fight, page, players)
            costs.append((took / steps, len(page.getvalue().encode()) / steps))
            audience = "players" if players else "GM"
            print(f"{audience}, {steps} steps: {took:.2f} s, {costs[-1][1]:.0f} bytes a step")
        (time_short, size_short), (time_long, size_long) = costs
        ratios = f"time {time_long / time_short:.2f}, size {size_long / size_short:.2f}"
        print(f"  each step, long fight over short: {ratios}")


if __name__ == "__main__":
    main(10 if "--large" in sys.argv else 1)
