"""M9 holds in a log that doesn't record whom its hidden map held back."""

import shutil
from pathlib import Path

from encounter import Encounter
from encounter.views.players import Players


def test_foes_appear_only_when_play_goes_on(log):
    """Behind the map, Dragon came and went, and Wyrm came and was renamed. Then Ann was hurt."""
    shutil.copy(Path(__file__).parent / "stored" / "unmarked.msgpack", log)
    with Encounter.open(log) as fight:
        walked = [*Players().walk(fight)]
    assert [sorted(state.combatants) for _event, state in walked] == [
        ["Ann"],
        ["Ann"],
        ["Ann", "Drake"],
    ]
    told = str([event.to_dict() for event, _state in walked])
    assert "Dragon" not in told and "Wyrm" not in told
