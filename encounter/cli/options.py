"""Arguments and options that several subcommands share."""

import os

import click

from encounter.textfile import checked_encoding


def with_wildcards(_context: object, _param: object, names: tuple[str, ...]) -> tuple[str, ...]:
    """Expand `*.msgpack`, which Windows' shells don't. A name that matches nothing is kept."""
    found: list[str] = []
    for name in names:
        is_pattern = not os.path.lexists(name) and ("*" in name or "?" in name)
        found += (_matching(name) if is_pattern else ()) or [name]
    return tuple(found)


def _matching(pattern: str) -> list[str]:
    from glob import glob

    return sorted(glob(pattern.replace("[", "[[]")))  # brackets are common in names


LOG = click.argument("log", type=click.Path(readable=False))
AS_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
RULES = click.option(
    "--rules",
    metavar="NAME|FILE|LOG",
    help="standard (the default), simultaneous, witcher, a file, or an earlier log.",
)
ENCODING = click.option(
    "--encoding",
    metavar="NAME",
    callback=lambda _context, _option, name: name and checked_encoding(name),
    help="The code page of text files that aren't Unicode, such as cp1251.",
)
SEED = click.option(
    "--seed",
    type=click.IntRange(-(2**53), 2**53, min_open=True, max_open=True),
    metavar="N",
    help="Makes the rolled dice repeatable.",
)
AT = click.option("--at", type=click.IntRange(0), metavar="STEP", help="As it stood after a step.")
