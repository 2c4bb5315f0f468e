import pytest

pytest.register_assert_rewrite("tests.rules.tabletop")

from tests.rules.tabletop import CAST, Fight  # noqa: E402


@pytest.fixture
def fight():
    """The cast under the standard rules, before the rounds."""
    return Fight(seed=1).given(*CAST)
