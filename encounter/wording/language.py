"""The reader's language, and messages translated into it."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ru")
language: ContextVar[str] = ContextVar("language", default="en")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Render messages in this language, within this thread or task."""
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("encounter", Path(__file__).parent / "locale", [code], fallback=True)


def _(message: str, /, **values: object) -> str:
    """The message in the reader's language, with its `{placeholders}` filled in."""
    code = language.get()
    if code != "en":
        message = catalogue(code).gettext(message)
    return message.format_map(values) if values else message


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Like `_`, for a message whose form depends on `{count}`."""
    return catalogue(language.get()).ngettext(one, many, count).format(count=count, **values)


def N_(message: str) -> str:  # noqa: N802 - gettext's own name
    """Mark a message in a table for the catalogue; `_` translates it where it is shown."""
    return message


def term(word: str) -> str:
    """A word of the game (a verb, state, weapon, skill or location) in the reader's language."""
    code = language.get()
    return word if code == "en" else catalogue(code).pgettext("term", word)
