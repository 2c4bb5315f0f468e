import pytest

from encounter import Encounter, Refused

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


def played(*lines):
    fight = Encounter(seed=1)
    fight.run(lines)
    return fight


def lost(fight):
    return {name: one.max_hp - one.hp for name, one in fight.state.combatants.items()}


def test_later_steps_follow_a_new_name_with_their_dice():
    fight = played(
        "add Hero", "add Thug", "start", "Thug: kick Hero force", "damage Hero 1 by=Thug"
    )
    rolls = [[roll.faces for roll in event.rolls] for event in fight.events()]
    report = fight.amend(2, "Brute")
    assert [[roll.faces for roll in event.rolls] for event in fight.events()] == rolls
    assert [*fight.events()][-1].command == "damage Hero 1 by=Brute"
    assert report.text.splitlines()[1:] == [
        "Changed: name from Thug to Brute.",
        "In the later steps, Thug is Brute.",
        "Every step comes out as it did.",
        "To go back: undo",
    ]


GOBLINS = ["add Goblin count=2", "add Goblin count=2 hp=9", "damage Goblin3 4", "damage Goblin1 1"]


@pytest.mark.parametrize(
    ("count", "losses"),
    [
        (3, {"Goblin1": 1, "Goblin2": 0, "Goblin3": 0, "Goblin4": 4, "Goblin5": 0}),
        (1, {"Goblin": 1, "Goblin1": 4, "Goblin2": 0}),
    ],
)
def test_later_steps_follow_their_goblin_through_a_new_count(count, losses):
    fight = played(*GOBLINS)
    assert f"count from 2 to {count}" in fight.amend(1, f"count={count}").text
    assert lost(fight) == losses


def test_a_goblin_who_never_was_passes_no_wound_to_the_next_of_that_name():
    fight = played(*GOBLINS)
    fight.amend(1, drop=True, skip=True)
    assert lost(fight) == {"Goblin1": 4, "Goblin2": 0}


def test_one_more_goblin_passes_the_turns_that_they_never_had():
    fight = played("add A", "add Imp count=1", "start A.initiative=2 Imp.initiative=9")
    fight.run(["kick A roll=2 vs=9", "next", "kick Imp roll=2 vs=9", "next", "kick A roll=2 vs=9"])
    report = fight.amend(2, "count=2")
    assert turns_of_kicks(fight) == [("Imp1", 1), ("A", 1), ("Imp1", 2)]
    assert "A turn is passed for: Imp2." in report.text


def test_a_step_about_several_goes_on_without_the_one_who_has_gone():
    fight = played("add A", "add B", "add C", "A: ignore B C")
    assert "B isn't in the fight." in fight.amend(2, drop=True).text
    assert list(fight.state.combatants["A"].ignores) == ["C"]


def test_someone_who_now_joins_earlier_keeps_their_later_steps():
    fight = played("note a lull", "add Thug", "damage Thug 4")
    fight.amend(1, "add Thug", skip=True)
    assert lost(fight) == {"Thug": 4}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("1 armour=2", "Changed: armour from 6 to 2."),
        ("1 hidden ref=7", "Changed: hidden is added; ref=7 is added."),
        ("1 add Hero", "Changed: armour=6 is taken away."),
        ("1 armour=6", "The command is as it was."),
        ("3 heal Thug 5", "Changed: “damage Thug 5” is now “heal Thug 5”."),
        ("3 Hero", "Changed: target from Thug to Hero."),
        ("3 --drop", "Dropped: damage Thug 5"),
        ("3 —drop", "Dropped: damage Thug 5"),
        ("4 Thug: check ref", "Changed: actor from Hero to Thug."),
        ("4 roll=4", "Changed: roll from 3 to 4."),
    ],
)
def test_an_amend_says_what_it_changed(change, words):
    fight = played("add Hero armour=6", "add Thug", "damage Thug 5", "Hero: check ref roll=3")
    assert fight.do(f"amend {change}").text.splitlines()[1] == words


@pytest.mark.parametrize("change", ["damage=7", "amount=7", "7", "Thug 7", "damage Thug 7"])
def test_an_amount_is_amended_however_it_is_put(change):
    fight = played("add Thug", "damage Thug 5")
    assert "Thug now: 18 hp (was 20)." in fight.amend(2, change).text
    assert lost(fight) == {"Thug": 7}


@pytest.mark.parametrize(
    "amend", ["1 --dorp", "1 Thug Brute", "3 vs=4", "3 save=4", "4 damage=3", "4 Hero.location=3"]
)
def test_a_word_that_would_do_nothing_is_refused(amend):
    fight = played("add Hero", "add Thug", "damage Thug 5", "Hero: punch Thug roll=2 vs=9")
    with pytest.raises(Refused):
        fight.do(f"amend {amend}")
    assert fight.last_record == 4


def test_a_die_that_a_miss_doesnt_roll_is_named():
    fight = played("add Hero", "add Thug", "Hero: punch Thug roll=2 vs=9")
    assert "no use for damage=3" in fight.amend(3, "roll=4 damage=3").text


def test_fast_and_strong_take_each_other_back():
    fight = played("add Hero", "add Thug", "Hero: punch Thug strong roll=5 vs=9")
    totals = []
    for change in ("fast", "strong"):
        fight.amend(3, change)
        totals.append([*fight.events()][-1].checks[0].total)
    assert totals == [5 + 5, 5 + 5 - 3]


def test_a_note_is_amended_whole():
    fight = played("note a door")
    fight.do("amend 1 note Door #3 is trapped")
    assert [*fight.events()][-1].text == fight.do("note Door #3 is trapped").text


def test_every_illegal_step_is_told_before_any_is_dropped():
    fight = played(
        "add A", "add B", "A: grapple B roll=9 vs=2", "A: pin roll=9 vs=2", "note a lull"
    )
    fight.do("A: release")
    with pytest.raises(Refused) as caught:
        fight.amend(3, "roll=2 vs=9")
    lines = str(caught.value).splitlines()
    assert lines[0].startswith("Step 4: A pins B") and lines[2].startswith("Step 6: A lets go")
    assert lines[1] == lines[3] == "  No longer legal: A isn't holding anyone."
    assert fight.last_record == 6
    fight.do(lines[4].partition("To leave out 2 steps: ")[2])
    assert [event.type for event in fight.events(3)] == ["grapple", "note"]


def test_an_amend_says_what_becomes_of_the_undone_steps():
    fight = played("add Thug", "damage Thug 1", "damage Thug 2", "damage Thug 4", "undo 2")
    with pytest.raises(Refused, match="redo 1"):
        fight.amend(3, "amount=3")
    assert "2 undone steps stay on branch 1" in fight.amend(2, "amount=8").text
    fight.switch(1)
    assert lost(fight) == {"Thug": 7}


@pytest.mark.parametrize("change", ["hp=44 skip", "skip hp=44"])
def test_a_bare_skip_is_the_flag_and_no_new_name(change):
    fight = Encounter()
    fight.run(["add Thug", f"amend 1 {change}"])
    assert fight.state.combatants["Thug"].hp == 44
