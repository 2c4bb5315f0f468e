"""`play`: run a fight at a prompt."""

import os
import sys

import click

from encounter.cli import complain_of, exit_status
from encounter.cli.looking import print_board
from encounter.cli.opening import open_or_begin
from encounter.cli.options import ENCODING, LOG, RULES, SEED
from encounter.cli.replaying import print_lines


@click.command()
@LOG
@RULES
@SEED
@ENCODING
def play(log: str, rules: str | None, seed: int | None, encoding: str | None) -> None:
    """Run a fight at a prompt, or from a pipe. Creates LOG if need be."""
    from encounter.prompt.conversation import Output
    from encounter.prompt.pipe import Pipe, PipedScript

    output = Output(print_lines, print_board, complain_of)
    script = PipedScript(sys.stdin.buffer, encoding)
    is_typed, may_wait = sys.stdin.isatty(), bool(rules) or not os.path.lexists(log)
    opening = "" if is_typed else script.opening(wait=may_wait)
    with open_or_begin(log, rules, seed, encoding, opening) as fight:
        if fight.path is None:
            fight.save(log)
        if is_typed and sys.stdout.isatty():
            from encounter.prompt.terminal import Terminal

            Terminal(fight, output).run()
        elif problem := Pipe(fight, output, script.lines()).run():
            sys.exit(exit_status(problem))
