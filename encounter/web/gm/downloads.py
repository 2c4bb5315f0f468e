"""The fight as a file to keep or to send: a replay or a recap, for the players or the GM."""

import io
from collections.abc import Mapping

from starlette.responses import HTMLResponse, Response

from encounter.errors import Refused
from encounter.exports import html, markdown
from encounter.exports.heading import date_of
from encounter.facade import Encounter
from encounter.views.players import Players
from encounter.views.titles import file_title, fitted_stem
from encounter.wording.language import _

_WRITERS = {"html": html.write, "md": markdown.write}
_REPLAY_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "frame-ancestors 'none'; sandbox allow-scripts"
)


def download(log: str, query: Mapping[str, str], players: Players) -> dict[str, str]:
    """Export a fight. The log is opened afresh, so that a long export doesn't hold up the table."""
    write = _WRITERS.get(query.get("format", ""))
    if write is None:
        raise Refused("syntax", _("The request isn't a command."))
    out = io.StringIO()
    with Encounter.open(log) as fight:
        for_gm = query.get("copy") == "gm"
        write(fight, out, None if for_gm else players)
        title = f"{fitted_stem(file_title(log))} ({_('GM')})"
        name = title if for_gm else players_name(fight, players)
    return {"file": out.getvalue(), "name": f"{name}.{query['format']}"}


def watchable(log: str) -> Response:
    """The GM's replay as a page. Its script is inline, so it runs cut off from the server."""
    out = io.StringIO()
    with Encounter.open(log) as fight:
        html.write(fight, out, None)
    return HTMLResponse(out.getvalue(), headers={"content-security-policy": _REPLAY_POLICY})


def players_name(fight: Encounter, players: Players) -> str:
    """A file name for the players' copy: date, id and visible sides. The title may be a spoiler."""
    watch = players.watch(fight)
    date = next((date_of(event) for event, _view in watch.news()), "")
    watch.catch_up()
    sides = " - ".join(dict.fromkeys(one.side for one in watch.view.combatants.values()))
    return fitted_stem(f"{date} {fight.header.fight[:6]} {sides}")
