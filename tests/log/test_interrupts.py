"""Ctrl-C at any line of the log's code leaves no lock held, and the command whole or not at all."""

import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from encounter import Encounter, Refused, limits
from encounter.integrity import verify
from encounter.log import journal
from tests.log.forging import put, with_header
from tests.log.samples import offset_of, sample

FOLDER = str(Path(journal.__file__).parent)


def interrupts(job, place):
    """Raise at the first visit of the nth line that the job runs. False if it has no more."""
    seen = set()

    def trace(frame, event, _argument):
        if not frame.f_code.co_filename.startswith(FOLDER):
            return None
        if "__del__" in (frame.f_code.co_name, frame.f_back.f_code.co_name):  # of an earlier fight
            return None
        if event == "line":
            seen.add((frame.f_code, frame.f_lineno, frame.f_back.f_code, frame.f_back.f_lineno))
            if len(seen) > place:
                raise KeyboardInterrupt
        return trace

    tracing = sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(Refused):
            job()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(tracing)
    return False


@pytest.mark.filterwarnings("ignore::ResourceWarning")
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize(
    ("script", "records"),
    [(["switch 1", "undo", "add Late"], 3), (["add Late", "mark late", "damage Nobody 1"], 0)],
    ids=["done", "refused"],
)
def test_at_every_line(log, monkeypatch, script, records):
    monkeypatch.setattr(limits, "LOCK_SECONDS", 0)
    monkeypatch.setattr("os.fdatasync", lambda _handle: None, raising=False)
    data = with_header(sample().data, version=1)
    for place in count():
        put(log, data[: offset_of(9)])
        with Encounter.open(log) as fight:
            with log.open("ab") as file:
                file.write(sample().frames[9])  # for the interrupted call to catch up with
            if not interrupts(lambda fight=fight: fight.run(script), place):
                break
            with Encounter.open(log) as other:
                assert other.last_record in (9, 9 + records), place
                assert fight.state in (*sample().states[8:], other.state), place
                other.do("mark free")
            fight.run(["add Next", "add Late count=1"])
            again = Encounter.open(log)
            assert (fight.state, fight.branches()) == (again.state, again.branches()), place
            assert [*fight.events()] == [*again.events()], place
    assert place > 200
    assert verify(log).records == 9 + records
