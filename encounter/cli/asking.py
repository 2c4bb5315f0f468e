"""Asking for a real die from a one-shot command."""

import sys

import click

from encounter.cli import complain
from encounter.commands import Typed
from encounter.errors import Need
from encounter.views import real_dice


def ask_at_terminal(need: Need) -> Typed | None:
    """Ask for a real die at the terminal. None if standard input isn't a terminal."""
    return real_dice.consult(need, _ask, complain) if sys.stdin.isatty() else None


def _ask(question: str) -> str:
    return str(click.prompt(question, prompt_suffix=" ", err=True))
