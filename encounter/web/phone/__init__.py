"""A player's phone, and the GM's dialog that hands out the seats."""
