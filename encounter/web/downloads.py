"""The fight as a file to keep or to send: a replay or a recap, for the players or the GM."""

import io
from collections.abc import Mapping

from encounter.errors import Refused
from encounter.exports import html, markdown
from encounter.fight import Encounter
from encounter.views.players import Players
from encounter.wording.language import _

_WRITERS = {"html": html.write, "md": markdown.write}


def download(log: str, query: Mapping[str, str], players: Players) -> str:
    """It opens the log afresh, so that a long fight's export doesn't hold up the table."""
    write = _WRITERS.get(query.get("format", ""))
    if write is None:
        raise Refused("syntax", _("The request isn't a command."))
    out = io.StringIO()
    with Encounter.open(log) as fight:
        write(fight, out, None if query.get("copy") == "gm" else players)
    return out.getvalue()
