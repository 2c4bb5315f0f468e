import pytest

from tests.rules.tabletop import CAST, Fight


@pytest.fixture
def fight():
    """The cast under the standard rules, before the rounds."""
    return Fight(seed=1).given(*CAST)
