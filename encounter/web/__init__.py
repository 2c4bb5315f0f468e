"""The web table: a page for the GM and one for the players, rendered on the server, kept live."""
