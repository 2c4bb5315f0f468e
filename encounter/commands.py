"""Commands: one class for each verb, and the language that spells them."""

from encounter.grammar.command import VERBS as VERBS
from encounter.grammar.command import Command as Command
from encounter.grammar.command import Typed as Typed
from encounter.grammar.parser import parse as parse
from encounter.grammar.table import *  # noqa: F403 - every row of the table is a public name
