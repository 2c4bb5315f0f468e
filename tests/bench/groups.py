"""The time for each member of a group, which should not grow with the group."""

import time

from encounter import Encounter

RULINGS = (
    ("", "damage all 1"),
    ("", "damage all 100"),
    ("", "heal all 1"),
    ("", "set all side=new ref=7 posture=prone"),
    ("start", "set all initiative=3"),
    ("", "effect all cursed"),
    ("effect Wolf1* cursed", "cure all cursed"),
    ("", "give all axe"),
    ("", "hide all"),
    ("hide all", "reveal all"),
    ("", "start Wolf*.initiative=3"),
    ("start", "remove all"),
    ("remove all", "return all"),
)


def microseconds_each(before, line, size):
    fight = Encounter(seed=1)
    fight.run([f"add Wolf count={size} side=pack", before])
    began = time.process_time()
    assert fight.do(line).text
    return (time.process_time() - began) / size * 1e6


if __name__ == "__main__":
    print(f"{'microseconds each, among':40}{500:8}{4000:8}")
    for before, line in RULINGS:
        small, large = (microseconds_each(before, line, size) for size in (500, 4000))
        print(f"{line:40}{small:8.0f}{large:8.0f}")
