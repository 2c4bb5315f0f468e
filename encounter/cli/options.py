"""Arguments, options and output that several subcommands share."""

import json
from collections.abc import Iterable
from typing import Any

import click

from encounter.session import Result
from encounter.views.story import tell

LOG = click.argument("log", type=click.Path(readable=False))
AS_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
RULES = click.option(
    "--rules", metavar="NAME|FILE", help="standard (the default), simultaneous, witcher or a file."
)
SEED = click.option(
    "--seed",
    type=click.IntRange(-(2**53), 2**53, min_open=True, max_open=True),
    metavar="N",
    help="Makes the rolled dice repeatable.",
)
AT = click.option("--at", type=click.IntRange(0), metavar="STEP", help="As it stood after a step.")


def print_json(plain: Any, indent: int | None = None) -> None:
    click.echo(json.dumps(plain, ensure_ascii=False, indent=indent))


def print_results(results: Iterable[Result], *, as_json: bool = False) -> None:
    for result in results:
        if as_json:
            print_json(result.to_dict())
        else:
            click.echo(tell(result))
