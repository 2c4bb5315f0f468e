import pytest

from encounter.log import file


@pytest.fixture
def no_waiting(monkeypatch):
    """Where nothing is writing, a second look at a tail needn't wait."""
    monkeypatch.setattr(file, "_SECONDS_BETWEEN_LOOKS", 0)
