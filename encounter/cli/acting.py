"""`new`, `do`, `run`, `undo` and `redo`: making a log and playing in it."""

import sys
from pathlib import Path

import click

from encounter import limits
from encounter.cli import complain
from encounter.cli.opening import chosen_rules, open_or_begin
from encounter.cli.options import AS_JSON, ENCODING, LOG, RULES, SEED
from encounter.cli.printing import print_results
from encounter.cli.rosters import INITIATIVE, RESTED, ROSTERS, SIDE, announce, bring_in
from encounter.commands import parse
from encounter.errors import Refused
from encounter.fight import Encounter
from encounter.fight.script_rules import without_rules
from encounter.textfile import decode, read_text
from encounter.views.status import headline, offer_to_end
from encounter.views.story import passage
from encounter.wording.language import _, term

_DISTANCE = click.argument("distance", metavar="[N|turn|round]", default="")


@click.command()
@LOG
@RULES
@SEED
@ROSTERS
@SIDE
@RESTED
@ENCODING
def new(
    log: str,
    rules: str | None,
    seed: int | None,
    files: tuple[str, ...],
    side: str | None,
    rested: bool,
    encoding: str | None,
) -> None:
    """Start a new log. It never overwrites a file."""
    _require_roster(files, side, rested)
    if encoding and not (files or rules):
        raise click.UsageError(_("--encoding needs a file to read: a --roster or --rules."))
    with Encounter(chosen_rules(rules, encoding, rosters=files), seed) as fight:
        joined = bring_in(fight, files, side, rested, encoding) if files else None
        fight.save(log)
        click.echo(
            _("Created {file} with the {rules} rules.", file=log, rules=term(fight.rules.name))
        )
    if joined:
        announce(joined)


def _require_roster(files: tuple[str, ...], side: str | None, rested: bool) -> None:
    if (side or rested) and not files:
        raise click.UsageError(_("--side and --rested need a --roster."))


@click.command()
@LOG
@click.argument("commands", nargs=-1, required=True)
@AS_JSON
def do(log: str, commands: tuple[str, ...], as_json: bool) -> None:
    """Carry out commands, each in its own quotes: all of them, or none."""
    with Encounter.open(log) as fight:
        try:
            results = [fight.do(commands[0])] if len(commands) == 1 else fight.run(commands)
        except Refused as refusal:
            if refusal.code == "syntax" and commands[1:] and " " not in "".join(commands):
                refusal.hint = _("Put each whole command in quotes.")
            raise
    print_results(results, as_json=as_json)
    _offer_to_end(fight, as_json=as_json)


def _offer_to_end(fight: Encounter, *, as_json: bool) -> None:
    if not as_json and (offer := offer_to_end(fight.state, fight.rules)):
        click.echo(offer)


@click.command()
@LOG
@click.argument("script", type=click.Path(allow_dash=True))
@RULES
@SEED
@ROSTERS
@SIDE
@RESTED
@INITIATIVE
@ENCODING
@AS_JSON
def run(
    log: str,
    script: str,
    rules: str | None,
    seed: int | None,
    files: tuple[str, ...],
    side: str | None,
    rested: bool,
    initiative: tuple[str, ...],
    encoding: str | None,
    as_json: bool,
) -> None:
    """Play a script (- for standard input), all or nothing. Creates LOG if need be."""
    _require_roster(files, side, rested)
    if initiative and not files:
        raise click.UsageError(_("--initiative needs a --roster."))
    if script == "-":
        text = decode(sys.stdin.buffer.read(limits.TEXT_FILE + 1), "stdin", encoding=encoding)
    else:
        text = read_text(script, encoding=encoding)
    with open_or_begin(log, rules, seed, encoding, text, Path(script).parent, files) as fight:
        text, joined = without_rules(text), None
        if files:
            joined = bring_in(fight, files, side, rested, encoding, initiative, then=text)
        results = joined.played if joined else fight.run(text)
        if fight.path is None:
            fight.save(log)
    if joined:
        announce(joined, as_json=as_json)
    elif not results:
        complain(_("The script has no commands, so nothing was played."))
    print_results(results, as_json=as_json)
    _offer_to_end(fight, as_json=as_json)


@click.command()
@LOG
@_DISTANCE
def undo(log: str, distance: str) -> None:
    """Take back the last thing done, or N steps, or the turn or round so far."""
    _travel(log, "undo", distance)


@click.command()
@LOG
@_DISTANCE
def redo(log: str, distance: str) -> None:
    """Go forward again after an undo."""
    _travel(log, "redo", distance)


def _travel(log: str, verb: str, distance: str) -> None:
    try:
        command = parse(f"{verb} {distance}")
    except Refused as refusal:
        raise click.BadParameter(str(refusal)) from None
    with Encounter.open(log) as fight:
        start = fight.state.step
        moved = fight.do(command)
        for line in passage(fight, start, [moved]):
            click.echo(line)
        click.echo(f"{moved.text} {headline(fight.state)}.")
