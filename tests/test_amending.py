from encounter import Encounter

THREE = """add A
add B
add C
start A.initiative=9 B.initiative=5 C.initiative=2
"""


def turns_of_kicks(fight):
    return [(event.actor, event.round) for event in fight.events() if event.type == "kick"]


def test_saving_someone_from_dying_keeps_the_later_turns():
    fight = Encounter(seed=1)
    fight.run(THREE + "damage B 30\nnext\nkick A roll=2 vs=9\nnext\nkick C roll=2 vs=9\nnext")
    report = fight.amend(5, "damage B 3")
    assert turns_of_kicks(fight) == [("C", 1), ("A", 2)]
    assert (fight.state.turn, fight.state.combatants["B"].life) == ("C", "alive")
    assert report.text.count("A turn is passed for: B.") == 2


def test_felling_someone_keeps_the_later_turns():
    fight = Encounter(seed=1)
    fight.run(THREE + "damage B 3\nnext\nnext\nkick A roll=2 vs=9\nnext\nkick C roll=2 vs=9")
    report = fight.amend(5, "damage B 30")
    assert turns_of_kicks(fight) == [("C", 1), ("A", 2)]
    assert "Left out. B no longer has this turn." in report.text


def test_dropping_a_next_still_drops_a_turn():
    fight = Encounter(seed=1)
    fight.run(THREE + "next\nnext")
    fight.amend(5, drop=True)
    assert fight.state.turn == "B"
