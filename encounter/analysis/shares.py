"""Chances as people read them."""


def percent(share: float) -> str:
    """To a tenth, without rounding the unlikely to impossible or the likely to certain."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.001 else ">99.9%" if share > 0.999 else f"{share:.1%}"
