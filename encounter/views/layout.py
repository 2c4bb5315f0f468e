"""Laying out plain text: names in a list, and rows in columns."""

from collections.abc import Sequence


def first_few(names: Sequence[str], most: int) -> str:
    return ", ".join(names if len(names) <= most else [*names[:most], "…"])


def columns(rows: Sequence[tuple[str, ...]], indent: str = "  ") -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [indent + "  ".join([*map(str.ljust, row[:-1], widths), row[-1]]) for row in rows]
