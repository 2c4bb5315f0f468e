"""Who won each fight, and who is the same person from one to the next."""

import pytest

CAST = "add Ada side=party\nadd Thug count=2 side=gang\n"


@pytest.mark.parametrize(
    ("script", "winner"),
    [
        ("damage Thug1 3", None),
        ("set Thug1 life=dead\nremove Thug2", "party"),
        ("remove Thug1\nremove Thug2", "party"),
        ("set Ada life=dead", "gang"),
    ],
)
def test_the_last_side_standing_has_won(campaign, fought, script, winner):
    fought("Ford", CAST + script)
    assert campaign.archive.chronicle().fights[0].winner == winner


def test_the_party_adds_up_and_opponents_do_not(campaign, fought):
    for number, harm in enumerate((3, 4)):
        fought(f"Fight {number}", f"{CAST}damage Ada {harm}\ndamage Thug1 {harm}")
    fought("Not played", CAST)
    chronicle = campaign.archive.chronicle()
    [ada] = chronicle.characters
    assert (ada.tally.fights, ada.tally.damage_taken) == (2, 7)
    thugs = [it.part.tally.damage_taken for it in chronicle.opponents if it.part.name == "Thug1"]
    assert sorted(thugs) == [3, 4]


def test_a_dead_characters_name_goes_to_someone_new(campaign, fought):
    fought("A", f"{CAST}damage Ada 3\nset Ada life=dead")
    fought("B", f"{CAST}damage Ada 4")
    assert sorted(it.tally.damage_taken for it in campaign.archive.chronicle().characters) == [3, 4]
    assert [(it.name, it.life) for it in campaign.party().log.state.combatants.values()] == [
        ("Ada", "alive"),
        ("Ada2", "dead"),
    ]


def test_a_character_is_followed_through_a_rename(campaign, fought):
    fought("A", "add Ada side=party\ndamage Ada 1")
    fought("B", "add Ada side=party\ndamage Ada 2\nrename Ada Eve\ndamage Eve 4")
    fought("C", "add Eve side=party\nadd Ada side=party\ndamage Eve 8")
    characters = campaign.archive.chronicle().characters
    found = {
        it.name: (it.tally.fights, it.tally.damage_taken, it.former_names) for it in characters
    }
    assert found == {"Eve": (3, 15, ["Ada"]), "Ada": (1, 0, [])}


def test_a_change_by_another_program_is_seen_and_the_rest_is_not_read_again(campaign, fought):
    fought("A", CAST)
    file = fought("B", CAST)
    kept = campaign.archive.chronicle().fights[0]
    with campaign.archive.open(file) as fight:
        fight.do("damage Ada 1")
    assert (
        campaign.archive.chronicle().fights[0] is kept
        and campaign.archive.chronicle().fights[1].played
    )
