"""One model of a form serves every command."""

import pytest

from encounter.commands import parse
from encounter.offers.filling import command_from
from encounter.offers.forms import form_for
from encounter.rulebook import BUNDLED
from tests.playing import random_fight


@pytest.mark.parametrize("rules", BUNDLED)
def test_a_form_that_is_filled_in_from_a_command_gives_that_command_back(rules):
    fight = random_fight(rules, seed=5, steps=200)
    for event in fight.events():
        command = parse(event.command)
        form = form_for(fight.at(event.step - 1), fight.rules, command)
        sent = form.hidden | {field.name: field.value for field in form.fields}
        assert command_from(sent, fight.rules) == command, event.command
