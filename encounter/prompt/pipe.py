"""The prompt without a terminal: commands, and the dice that they ask for, a line at a time."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import BinaryIO

from encounter import limits
from encounter.errors import DamagedLog, EncounterError, Refused, UnreadableFile
from encounter.fight import Encounter
from encounter.grammar.parser import script_lines
from encounter.prompt import words
from encounter.prompt.conversation import Conversation, Output
from encounter.textfile import decode
from encounter.wording.language import _


class Pipe:
    def __init__(self, fight: Encounter, output: Output, stream: BinaryIO) -> None:
        self._talk = Conversation(fight, output, self._ask)
        self._lines = (
            (number, str(line).strip()) for number, line in script_lines(_lines_of(stream))
        )
        self._unused: tuple[int, str] | None = None

    def run(self) -> Exception | None:
        """Go on past whatever is refused, as a prompt does, and give the last such problem."""
        talk, problem = self._talk, None
        talk.tell_standing()
        with suppress(words.Quit):
            while numbered := self._next():
                try:
                    words.obey(talk, numbered[1], talk.told)
                except (DamagedLog, BrokenPipeError):
                    raise
                except (EncounterError, OSError) as error:
                    if isinstance(error, Refused):
                        error.line = numbered[0]
                    talk.output.problem(problem := error)
                talk.tell_standing()
        return problem

    def _next(self) -> tuple[int, str] | None:
        numbered, self._unused = self._unused, None
        return numbered or next(self._lines, None)

    def _ask(self, question: str) -> str | None:
        """A script that gives no dice goes on to its next command, which must not be swallowed."""
        self._talk.say(question, "standing")
        numbered = self._next()
        if numbered is None or words.is_known(numbered[1]):
            self._unused = numbered
            return None
        return numbered[1]


def _is_file(stream: BinaryIO) -> bool:
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except io.UnsupportedOperation:  # it is in memory
        return True


def _lines_of(stream: BinaryIO) -> Iterator[str]:
    """A file is read like any script. A live pipe can't be read ahead, so it is UTF-8."""
    if _is_file(stream):
        yield from io.StringIO(decode(stream.read(limits.TEXT_FILE + 1), "stdin"), newline=None)
        return
    text = io.TextIOWrapper(stream, "utf-8-sig")
    try:
        for line in iter(partial(text.readline, limits.LINE + 2), ""):
            if len(line) > limits.LINE + 1:
                raise UnreadableFile(_("A line has at most {most} characters.", most=limits.LINE))
            yield line
    except UnicodeDecodeError:
        raise UnreadableFile(_("{file} isn't text. Save it as UTF-8.", file="stdin")) from None
