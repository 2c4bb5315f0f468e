"""Checking a log from end to end, and saving what can be saved of a damaged one."""

from encounter.integrity.repairing import Loss, Repair, repair
from encounter.integrity.verifying import Disagreement, Verdict, verify

__all__ = ["Disagreement", "Loss", "Repair", "Verdict", "repair", "verify"]
