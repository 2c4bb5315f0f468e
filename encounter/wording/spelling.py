"""Matching words as people type them, and keeping control codes out of their text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from encounter.wording.language import _

# Control codes, line breaks, direction overrides and lone surrogates: none can be shown safely.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_SAME = str.maketrans("\u2019\u2018\u02bc`\u0451\u2212\u2010\u2011\u2013\u2014", "''''\u0435-----")


@lru_cache(maxsize=16_384)
def fold(word: str) -> str:
    """The form in which two spellings of one word are equal."""
    return unicodedata.normalize("NFKC", word).casefold().translate(_SAME)


def keyword(word: str) -> str:
    """A verb, key or game word as the engine knows it."""
    return fold(word)


def matches(word: str, names: Iterable[str]) -> list[str]:
    """The name spelt this way or, failing that, all those that begin so."""
    wanted = fold(word)
    begun = [name for name in names if fold(name).startswith(wanted)]
    return [name for name in begun if fold(name) == wanted] or begun


def shown(text: str, longest: int = 60) -> str:
    """Untrusted text, made short and harmless enough to quote in a message."""
    return UNSAFE.sub("\ufffd", text if len(text) <= longest else text[:longest] + "…")


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint with the nearest known word, or else with the choices if they are few."""
    from difflib import get_close_matches

    spellings = {fold(name): name for name in known}
    if nearest := get_close_matches(fold(word[:100]), spellings, n=1):
        return _("Did you mean {word}?", word=spellings[nearest[0]])
    if 0 < len(spellings) <= 20:
        return _("Choose from: {words}.", words=", ".join(spellings.values()))
    return ""
