from pathlib import Path

import pytest

from encounter import Encounter
from encounter.rosters import enlist, read_roster


@pytest.fixture
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture
def imported():
    """Import content into a new fight. It gives the combatants, and all that was skipped."""

    def run(content, name="party.csv", rules="standard", **options):
        fight = Encounter(rules, seed=1)
        data = content.encode() if isinstance(content, str) else content
        joined = enlist(fight, read_roster(data, name, fight.rules, **options))
        return fight.state.combatants, "\n".join(joined.skipped)

    return run
