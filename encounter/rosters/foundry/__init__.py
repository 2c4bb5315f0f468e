"""Actors exported from Foundry VTT's Witcher system, of any version."""

from encounter.rosters.foundry.actors import read

__all__ = ["read"]
