import os
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from encounter.cli import encounter

pytest.register_assert_rewrite("tests.rules.tabletop")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _english():
    """Whatever the developer's locale, the program speaks English until a test says otherwise."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
            patch.delenv(name, raising=False)
        patch.setenv("LANG", "C.UTF-8")
        yield


@pytest.fixture(autouse=True, scope="session")
def _keys_elsewhere(tmp_path_factory):
    """No test reads or writes the seats' keys in the developer's home folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ENCOUNTER_KEYS", str(tmp_path_factory.mktemp("keys") / "seats"))
        yield


@pytest.fixture
def log(tmp_path):
    """A path for a log that doesn't exist yet."""
    return tmp_path / "fight.msgpack"


@pytest.fixture
def cli():
    """Run the `encounter` command in this process, and check its exit status."""

    def run(*arguments, status=0, **options):
        words = [str(argument) for argument in arguments]
        result = CliRunner().invoke(encounter, words, catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(scope="session")
def program():
    """Find an outside program. Without it a test skips, or fails where tools are required."""

    def find(*names):
        if found := next(filter(None, map(shutil.which, names)), None):
            return found
        give_up = pytest.fail if os.environ.get("ENCOUNTER_REQUIRE_TOOLS") else pytest.skip
        return give_up(f"{names[0]} is not installed")

    return find
