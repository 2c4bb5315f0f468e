"""`serve`: the web table."""

import click

from encounter.cli.opening import open_or_begin
from encounter.cli.options import ENCODING, LOG, RULES, SEED
from encounter.wording.language import _


@click.command()
@LOG
@RULES
@SEED
@ENCODING
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    metavar="N",
    help="8642 by default; 0 takes any free one.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="This computer's address on the network, to let other devices in.",
)
@click.option(
    "--side", default="party", metavar="NAME", help="The players' side; party by default."
)
def serve(
    log: str,
    rules: str | None,
    seed: int | None,
    encoding: str | None,
    port: int,
    host: str,
    side: str,
) -> None:
    """Run a fight in the browser, for the GM and the players. Creates LOG if need be."""
    from encounter.views.players import Players
    from encounter.web.server import TableServer, listen

    host = host.strip() or "127.0.0.1"  # to a socket, a blank host means every network
    with open_or_begin(log, rules, seed, encoding) as fight, listen(host, port) as listener:
        if fight.path is None:
            fight.save(log)
        server = TableServer(fight, listener, Players(side), host)
        click.echo(_("GM (keep it to yourself): {address}", address=server.gm_address))
        click.echo(_("Players: {address}", address=server.players_address))
        if server.guard.local_only:
            reach = _("Only this computer can open them; --host lets other devices in.")
        else:
            reach = _("Anyone on this network can open the players' page.")
        click.echo(f"{reach} {_('Ctrl-C stops the server.')}", err=True)
        server.run_until_stopped()
