"""Putting results on standard output: as words, as JSON, or drawn by rich."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from encounter.fight.session import Result
from encounter.views.story import tell

if TYPE_CHECKING:
    from rich.console import RenderableType

_WIDTH_OFF_SCREEN = 200  # a file or a pipe has no edge to wrap at


def print_json(plain: Any, indent: int | None = None) -> None:
    import json

    click.echo(json.dumps(plain, ensure_ascii=False, indent=indent))


def print_results(results: Iterable[Result], *, as_json: bool = False) -> None:
    for result in results:
        if as_json:
            print_json(result.to_dict())
        else:
            click.echo(tell(result))


def print_drawn(drawing: "RenderableType") -> None:
    from rich.console import Console

    class Printer(Console):
        def on_broken_pipe(self) -> None:  # rich would exit with 1, which here means a refusal
            raise BrokenPipeError

    console = Printer()
    if not console.is_terminal:
        console.width = _WIDTH_OFF_SCREEN
    console.print(drawing)
