"""Arguments and options that several subcommands share."""

import click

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
