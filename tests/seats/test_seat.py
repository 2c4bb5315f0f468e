"""One seat at a time: names, dice, turns, and what the log keeps."""

import re

import pytest

from encounter import Encounter, Refused
from encounter.integrity import verify
from encounter.seats import Seat
from encounter.views.players import Players
from encounter.web.table.players_screen import PlayersScreen

CAST = """
add Marta side=party ref=8 melee=6 dodge=4 weapons=sword dice=table
add Bor side=party weapons=axe
add Duke alias=Stranger side=gang ref=5 dodge=2 melee=4 weapons=club,knife
add Zed hidden side=gang weapons=knife
"""
START = "start Marta.initiative=10 Zed.initiative=9 Duke.initiative=5 Bor.initiative=1"


@pytest.fixture
def fight(log):
    with Encounter.create(log, seed=1, script=CAST + START) as fight:
        yield fight


def refusal(act, *arguments, **options):
    with pytest.raises(Refused) as raised:
        act(*arguments, **options)
    return raised.value


def test_the_log_keeps_the_seat_through_an_amend(fight, log):
    seen = fight.seat("Marta").do("trip Stranger roll=2")
    assert (seen.target, seen.seat) == ("Stranger", "Marta")
    fight.amend(2, "hp=20")
    with Encounter.open(log) as again:
        assert [(it.target, it.seat) for it in again.events(5)] == [(None, None), ("Duke", "Marta")]
    assert verify(log, rules=True).disagreements == ()


def test_a_true_name_is_an_unknown_name(fight):
    seat = fight.seat("Marta")
    for name in ("Duke", "Zed", "Nobody"):
        told = f"No one here is called '{name}'. Choose from: Marta, Bor, Stranger."
        assert str(refusal(seat.do, f"attack {name}")) == told
    carried = refusal(seat.do, "disarm Stranger weapon=knife")
    assert str(carried) == "Stranger has no 'knife'. Choose from: club."


def test_a_secret_reason_is_not_told(fight):
    fight.do("set Duke immune=prone")
    refused = refusal(fight.seat("Marta").do, "trip Stranger roll=9")
    assert (refused.code, str(refused)) == ("not-now", "That can't be done now. Ask the GM.")


def test_choices_have_only_the_modifiers_that_are_known(fight):
    fight.run(["set Marta posture=prone", "effect Marta curse attack=-3 secret"])
    [attack] = [it for it in fight.seat("Marta").choices("Stranger") if it.command.verb == "attack"]
    assert attack.check.bonus == 8 + 6 - 2


def test_it_picks_up_what_it_sees_and_follows_a_rename(fight):
    seat = fight.seat("Marta")
    fight.run(["Zed: drop knife", "Duke: drop club", "rename Marta Martha"])
    assert seat.do("pickup").text == "Martha picks up the club."


def test_a_charmed_combatant_is_out_of_its_hands(fight):
    seat = fight.seat("Marta")
    fight.do("set Marta side=gang")
    assert refusal(seat.do, "next").code == "not-allowed"
    assert "Zed" not in seat.state.combatants


def test_a_repeated_command_is_stale_but_anothers_is_not():
    fight = Encounter("simultaneous")
    fight.run(CAST + "start")
    marta, bor = fight.seat("Marta"), fight.seat("Bor")
    hers, his = marta.expect, bor.expect
    marta.do("attack Stranger", expect=hers)
    fight.run(["Duke: attack Bor", "Zed: move"])
    bor.do("attack Stranger", expect=his)
    assert refusal(marta.do, "attack Stranger", expect=hers).code == "stale"


def test_a_repeated_command_stays_stale_after_it_is_taken_back(fight):
    seat = fight.seat("Marta")
    for take_back in (fight.undo, lambda: fight.amend(fight.state.step, drop=True)):
        expect = seat.expect
        seat.do("move", expect=expect)
        take_back()
        assert refusal(seat.do, "move", expect=expect).code == "stale"


def test_a_correction_that_keeps_its_steps_leaves_its_expect_alone(fight):
    seat = fight.seat("Marta")
    seat.do("move")
    expect = seat.expect
    fight.amend(4, "hp=9")
    fight.do("damage Zed 1")
    fight.undo()
    assert seat.expect == expect


def test_a_foes_power_is_awaited_without_its_name(fight):
    fight.do("teach Duke glare skill=will against=dodge damage=1 range=10")
    refusal(fight.do, "Duke: use glare Marta force roll=5")
    assert str(fight.seat("Marta").pause.wait.occasion) == "Stranger: a power"


def test_it_is_asked_for_its_defence_without_the_stakes(fight):
    marta, bor = fight.seat("Marta"), fight.seat("Bor")
    assert "match" in str(refusal(fight.do, "Duke: trip Marta force roll=5").need.stakes)
    assert (marta.need[:3], str(marta.need.stakes), bor.need) == (
        ("Marta", "roll", "d10!"),
        "Marta (dodge 12): roll high, to match the other side's total.",
        None,
    )
    assert str(marta.pause.wait.occasion) == "Stranger: trip → Marta"
    assert refusal(bor.roll, 1).code == "stale"
    assert refusal(marta.roll, 11).code == "bad-dice"
    assert marta.roll(9).success is False  # 5 + 5 against 8 + 4 + 9
    assert (marta.need, [*fight.events()][-1].seat) == (None, None)


def test_it_waits_for_anothers_die_and_cannot_try_again(fight):
    fight.do("set Duke dice=table")
    marta = fight.seat("Marta")
    refused = refusal(marta.do, "trip Stranger roll=2")
    assert (refused.code, refused.need) == ("waiting", None)
    assert refusal(marta.do, "trip Stranger roll=9").code == "waiting"
    assert str(fight.waiting.command) == "Marta: trip Duke Marta.roll=2"


def test_a_weapons_number_tells_of_no_unseen_one(fight):
    fight.run(["give Marta knife", "Zed: drop knife"])
    seat = fight.seat("Marta")
    seat.do("drop knife")
    fight.do("Duke: drop knife")
    seat.do("pickup knife")
    assert list(fight.state.combatants["Marta"].weapons) == ["knife-2", "sword"]
    assert list(seat.state.combatants["Marta"].weapons) == ["knife", "sword"]
    assert seat.do("drop knife").text == "Marta drops the knife."


def test_after_the_end_a_seat_may_heal_but_not_strike(fight):
    fight.run(["teach Bor red-tonic", "teach Bor fire-pot", "end"])
    seat = fight.seat("Bor")
    for line in ("attack Stranger", "use fire Stranger"):
        assert refusal(seat.do, line).code == "not-allowed"
    offered = {(it.command.verb, it.command.options.get("power")) for it in seat.choices()}
    assert ("use", "red-tonic") in offered and not offered & {("use", "fire-pot"), ("kick", None)}


def test_a_seat_boosts_with_a_pool_but_not_with_stamina(fight):
    fight.do("set Marta pools=luck:2")
    seat = fight.seat("Marta")
    assert refusal(seat.do, "trip Stranger roll=5 boost=st:20").code == "not-allowed"
    assert seat.preview("trip Stranger boost=luck:2").check.bonus == 8 + 2


def test_an_action_with_a_die_rolled_cannot_be_called_off(fight):
    seat = fight.seat("Marta")
    assert refusal(seat.call_off).code == "not-allowed"
    refusal(seat.do, "attack Stranger")
    seat.roll(9)
    assert refusal(seat.call_off).code == "not-allowed" and seat.is_waiting
    assert refusal(seat.do, "defend parry").hint == "Roll that first."


def test_a_seat_sees_which_power_it_has_declared_and_on_whom():
    fight = Encounter("simultaneous")
    fight.run(CAST + "teach Bor fire-pot\nstart\nBor: use fire-pot Duke,Zed")
    declared = fight.seat("Bor").state.combatants["Bor"].declared
    assert list(declared.values()) == ["Bor: use fire-pot Stranger"]


@pytest.mark.parametrize("leaving", ["remove Duke", "set Duke side=party"])
def test_a_seat_with_no_one_on_its_side_is_an_onlooker(fight, leaving):
    seat = fight.seat("Duke")
    assert "Zed" in seat.state.combatants
    fight.do(leaving)
    assert "Zed" not in f"{seat.state.to_dict()} {[it.to_dict() for it in seat.events()]}"
    assert not any(hasattr(one, "hp") for one in seat.state.combatants.values())
    fight.undo()
    assert "Zed" in seat.state.combatants


def test_a_turn_that_the_gm_passes_to_someone_hidden_is_over(fight):
    seat = fight.seat("Marta")
    fight.do("next")
    assert (seat.turn, refusal(seat.do, "move").code) == (None, "not-your-turn")
    assert not {"next", "move"} & {it.command.verb for it in seat.choices()}


def test_an_action_that_is_tried_again_is_no_longer_said_to_be_called_off(fight):
    fight.do("set Marta dice=table")
    refusal(fight.do, "Marta: punch Duke")
    fight.call_off()
    assert fight.called_off
    refusal(fight.do, "Marta: punch Duke")
    assert fight.waiting and not fight.called_off


@pytest.mark.parametrize("side", ["party", "gang"])
@pytest.mark.parametrize("lines", [["remove Gus"], ["remove Gus", "damage Ann 1"]])
def test_leaving_in_ones_own_turn_shows_no_hidden_turn_after_it(side, lines):
    def shown(*lurker):
        fight = Encounter(seed=1)
        fight.run([f"add Gus side={side} initiative=9", f"add Hal side={side} initiative=1"])
        fight.run(["add Ann side=guild initiative=5", *lurker, "start"])
        seat = Seat.of(fight, "Gus")
        fight.run(lines)
        with pytest.raises(Refused, match="No one of yours"):
            seat.do("Gus: defend block")
        page = PlayersScreen(fight, Players(seat.side)).regions()
        told = re.sub("<.*?>", "", page.pop("story")).replace("Ann&#39;s turn.", "").split()
        return seat.state.to_dict() | {"step": 0}, seat.names, seat.choices(), page, told

    assert shown("add Lurk side=beasts hidden initiative=7") == shown()


def test_the_story_begins_the_next_round_though_someone_hidden_has_the_last_turn():
    fight = Encounter(seed=1)
    fight.run(["add Ann side=party initiative=9", "add Gus initiative=5"])
    fight.run(["add Lurk hidden initiative=1", "start", "next", "remove Gus"])
    story = PlayersScreen(fight, Players()).regions()["story"]
    assert "Gus leaves the fight. Round 2. Ann" in story
