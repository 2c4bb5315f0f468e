"""`verify` and `repair`: checking a log, and saving what can be saved of a damaged one."""

import sys

import click

from encounter import integrity
from encounter.cli import DAMAGED
from encounter.cli.options import AS_JSON, LOG
from encounter.cli.printing import print_json


@click.command()
@LOG
@click.option("--rules", is_flag=True, help="Also decide each command again from its dice.")
@AS_JSON
def verify(log: str, rules: bool, as_json: bool) -> None:
    """Check every frame, and that every change on every branch follows on."""
    verdict = integrity.verify(log, rules=rules)
    _report(verdict, as_json)
    if verdict.disagreements:
        sys.exit(DAMAGED)


@click.command()
@LOG
@click.option("-o", "--output", metavar="NEW", required=True, help="The new log to write.")
@click.option(
    "--rules", metavar="NAME|FILE", default="standard", help="Used only if the log's own are lost."
)
@AS_JSON
def repair(log: str, output: str, rules: str, as_json: bool) -> None:
    """Save all that can be saved to a new log. LOG is left as it is."""
    _report(integrity.repair(log, output, rules), as_json)


def _report(result: integrity.Verdict | integrity.Repair, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        click.echo(result.text)
