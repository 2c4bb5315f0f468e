"""The words of the game in a language other than English, as its `words.toml` lists them."""

from functools import cache
from pathlib import Path

LOCALE = Path(__file__).parent / "locale"


@cache
def topics(code: str) -> dict[str, dict[str, list[str]]]:
    """topic -> the engine's word -> its spellings, the one to show first."""
    import tomllib

    listed = tomllib.loads((LOCALE / code / "words.toml").read_text("utf-8"))
    return {
        topic: {word: spelt.split(", ") for word, spelt in words.items()}
        for topic, words in listed.items()
    }


@cache
def spellings(code: str) -> dict[str, list[str]]:
    """The same, whatever the topic."""
    return {word: spelt for words in topics(code).values() for word, spelt in words.items()}
