"""The campaign's pages: its fights, its party, the bestiary and the statistics."""
