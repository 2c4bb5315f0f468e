"""`play`: run a fight at a prompt."""

import sys

import click

from encounter.cli import complain, exit_status, explain
from encounter.cli.acting import open_or_begin
from encounter.cli.looking import print_board
from encounter.cli.options import LOG, RULES, SEED
from encounter.cli.replaying import print_lines


@click.command()
@LOG
@RULES
@SEED
def play(log: str, rules: str | None, seed: int | None) -> None:
    """Run a fight at a prompt, or from a pipe. Creates LOG if need be."""
    from encounter.prompt.conversation import Output
    from encounter.prompt.pipe import Pipe

    output = Output(print_lines, print_board, lambda error: complain(explain(error)))
    with open_or_begin(log, rules, seed) as fight:
        if fight.path is None:
            fight.save(log)
        if sys.stdin.isatty() and sys.stdout.isatty():
            from encounter.prompt.terminal import Terminal

            Terminal(fight, output).run()
        elif problem := Pipe(fight, output, sys.stdin.buffer).run():
            sys.exit(exit_status(problem))
