"""B11: the GM's own notes."""

from typing import Annotated, Self

from encounter.grammar.kinds import Ruling
from encounter.grammar.params import option
from encounter.grammar.tokens import Item, Token
from encounter.rules.engine.attempt import rule
from encounter.rules.engine.scene import Scene
from encounter.story.event import Event
from encounter.story.phrases import phrase
from encounter.wording.language import N_

NOTE = phrase("note", N_("Note: {detail}"), "gm")


class Noted(Event):
    @property
    def note(self) -> str:
        return self._remark(NOTE).detail or ""


class Note(Ruling[Noted]):
    help = N_("Write something down. Players never see it.")
    ends_in_text = True
    text: Annotated[str, option("text", N_("what to write"))]

    @classmethod
    def read(cls, actor: str | None, tokens: list[Token], line: str, *, stored: bool) -> Self:
        """All the rest of the line, or else one quoted text, which a comment may follow."""
        text = line[tokens[0].start :] if tokens else "".join(line.partition("#")[1:])
        if len(tokens) == 1 and tokens[0].kind == "quoted":
            text = tokens[0].text
        elif not text:
            return super().read(actor, tokens, line, stored=stored)
        return cls.bind(actor, [Item(text, quoted=True)], [])


@rule(Note)
def note(scene: Scene, command: Note) -> None:
    scene.say(NOTE, detail=command.text)
