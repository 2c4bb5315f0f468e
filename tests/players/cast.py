"""The small fight that the tests of secrets begin from."""

from tests.players.outputs import PLAYERS

CAST = ["add Marta side=party weapons=sword", "add Thug side=gang hp=40 weapons=axe,knife"]
START = "start Marta.initiative=9 Thug.initiative=1"
MISS = "Thug: punch Marta roll=2 vs=9 force"


def last_seen(fight):
    return list(PLAYERS.events(fight))[-1]


def kept_back(event):
    return [remark.detail for remark in event.remarks if remark.kind == "kept-back"]
