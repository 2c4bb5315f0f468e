"""Chances as people read them."""


def percent(share: float, places: int = 1) -> str:
    """It never rounds the unlikely to impossible, or the likely to certain."""
    if share in (0, 1):
        return f"{share:.0%}"
    least = 1 / 10 ** (places + 2)
    if share < least:
        return f"<{least:.{places}%}"
    return f">{1 - least:.{places}%}" if share > 1 - least else f"{share:.{places}%}"
