import pytest

from encounter import Encounter
from encounter.campaign.campaign import Campaign


@pytest.fixture
def campaign(tmp_path):
    return Campaign(tmp_path / "fights")


@pytest.fixture
def fought(campaign):
    """Add a fight to the campaign, and give its file's name."""

    def keep(title, script, rules="standard"):
        fight = Encounter(rules, seed=1)
        fight.run(script)
        return campaign.keep(fight, title)

    return keep
