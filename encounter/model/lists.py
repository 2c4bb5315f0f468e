"""A fact is one scalar, so a short list is kept as text: `slashing,fire` or `bleeding:25,prone`."""

from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=1024)
def labelled(text: str | None) -> tuple[tuple[str, str], ...]:
    """Each word with what follows its colon, which may be nothing."""
    items = (item.partition(":") for item in (text or "").split(","))
    return tuple((word.strip(), label.strip()) for word, _colon, label in items if word.strip())


def listed(text: str | None) -> list[str]:
    return [word for word, _label in labelled(text)]


def as_text(items: Iterable[str | tuple[str, object]]) -> str:
    pairs = ((item, "") if isinstance(item, str) else item for item in items)
    return ",".join(word if label == "" else f"{word}:{label}" for word, label in pairs)
