"""Seats: what one player may do and be told. Phones, bots and the HTTP API all go through one."""

from encounter.seats.choices import Choice
from encounter.seats.seat import Seat

__all__ = ["Choice", "Seat"]
