"""Laying out plain text: names in a list, and pairs in two columns."""

from collections.abc import Sequence


def listed(names: Sequence[str], most: int) -> str:
    return ", ".join(names if len(names) <= most else [*names[:most], "…"])


def columns(rows: Sequence[tuple[str, str]], indent: str = "  ") -> list[str]:
    width = max((len(left) for left, _right in rows), default=0)
    return [f"{indent}{left:<{width}}  {right}" for left, right in rows]
