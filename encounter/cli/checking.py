"""`verify` and `repair`: checking a log, and saving what can be saved of a damaged one."""

import click

from encounter import integrity
from encounter.cli import DAMAGED, complain, exiting_with
from encounter.cli.options import AS_JSON, ENCODING, LOG
from encounter.cli.printing import print_json
from encounter.fight.rules_source import rules_from
from encounter.wording.language import _


@click.command()
@LOG
@click.option("--rules", is_flag=True, help="Also decide each command again from its dice.")
@AS_JSON
def verify(log: str, rules: bool, as_json: bool) -> None:
    """Check every frame, and that every change on every branch follows on."""
    verdict = integrity.verify(log, rules=rules)
    with exiting_with(lambda: DAMAGED if verdict.disagreements else 0):
        _report(verdict, as_json)


@click.command()
@LOG
@click.option("-o", "--output", metavar="NEW", required=True, help="The new log to write.")
@click.option("--rules", metavar="NAME|FILE|LOG", help="Used only if the log's own are lost.")
@ENCODING
@AS_JSON
def repair(log: str, output: str, rules: str | None, encoding: str | None, as_json: bool) -> None:
    """Save all that can be saved to a new log. LOG is left as it is."""
    stand_in = rules_from(rules or "standard", encoding)
    repaired = integrity.repair(log, output, stand_in)
    if rules and rules_from(output) != stand_in:
        complain(_("--rules is not used: the log still has its own."))
    _report(repaired, as_json)


def _report(result: integrity.Verdict | integrity.Repair, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        click.echo(result.text)
