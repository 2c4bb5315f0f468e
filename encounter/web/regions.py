"""A live page is named regions of HTML. Its socket sends each one again when it changes."""

import json
from collections.abc import Iterable

from markupsafe import Markup

from encounter.wording.language import _

Regions = dict[str, Markup]


def encoded(name: str, html: Markup) -> str:
    """A region as one member of a JSON object, so that pages can share the encoding."""
    return json.dumps({name: html}, ensure_ascii=False)[1:-1]


def update(regions: Iterable[str]) -> str:
    return "{" + ",".join(regions) + "}"


def players_trouble(*, is_troubled: bool) -> Regions:
    """The players' notice of an unreadable log. It omits the cause, which names the file."""
    stale = _("The fight's file can't be read, so this may be out of date.")
    return {"trouble": Markup.escape(stale if is_troubled else "")}
