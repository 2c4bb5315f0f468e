import pytest

from encounter import Encounter
from tests.campaign.gm import Gm


@pytest.fixture
def gm(tmp_path):
    return Gm(tmp_path / "fights")


@pytest.fixture
def campaign(gm):
    return gm.campaign


@pytest.fixture
def fought(campaign):
    """Put a fight that was played elsewhere into the folder, and give its file's name."""

    def keep(title, script, rules="standard"):
        fight = Encounter(rules, seed=1)
        fight.run(script)
        return campaign.keep(fight, title)

    return keep
