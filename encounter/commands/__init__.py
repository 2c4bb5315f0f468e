"""Commands: one class for each verb, and the language that spells them."""

from encounter.commands.command import VERBS as VERBS
from encounter.commands.command import Command as Command
from encounter.commands.command import Typed as Typed
from encounter.commands.parser import parse as parse
from encounter.commands.table import *  # noqa: F403 - every row of the table is a public name
