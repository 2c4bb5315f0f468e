from contextlib import ExitStack

import pytest

from encounter import Encounter
from tests.web.serving import served

BRAWL = """
add Hero side=party ref=8 body=7 melee=6 brawling=5 dodge=5 weapons=sword,knife
add Thug side=gang ref=6 brawling=3 dodge=4 weapons=club
add Brute side=gang ref=5 dodge=2
start Hero.initiative=9 Thug.initiative=5 Brute.initiative=2
"""


@pytest.fixture
def serve(log):
    """Serve a new fight that begins with a script."""
    with ExitStack() as running:

        def start(script=BRAWL, rules="standard", side="party"):
            Encounter.create(log, rules, 1, script).close()
            return running.enter_context(served(log, side))

        yield start


@pytest.fixture
def table(serve):
    return serve()


@pytest.fixture
def window(browser):
    """Open an address in a new window. A script's error, or anything the CSP blocks, fails."""
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_window(address, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", note)
        page.goto(address)
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert not faults
