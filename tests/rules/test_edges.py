"""Rules at their edges, where a slip of one word or number would pass the other tests."""

import pytest

from encounter import Refused, limits
from encounter.model.dice import dice
from encounter.rules.engine.rolling import each_face
from tests.rules.tabletop import CAST, GRAPPLE, HIT, START, Fight, rule

CHOKED = GRAPPLE, f"Hero: choke {HIT}"


def assert_is_free(victim):
    assert (victim.held_by, victim.hold, victim.breath) == (None, "free", "breathing")


@rule("W7", "W9", "W13")
@pytest.mark.parametrize("pinned", [[], [f"Hero: pin {HIT}"]], ids=["grappled", "pinned"])
@pytest.mark.parametrize(
    "ending",
    [
        "Hero: release",
        "Hero: move",
        f"Hero: throw {HIT} save=1",
        "Thug: escape roll=10,9 vs=2",
        "remove Hero",
        "set Hero wits=stunned",
        "damage Hero 30",
        "damage Hero 30 nonlethal",
        "damage Thug 25",
        "set Thug hold=free",
    ],
)
def test_a_choke_ends_with_its_hold(fight, pinned, ending):
    assert_is_free(fight.given(*CHOKED, *pinned, ending)["Thug"])


@rule("W9", "B11")
@pytest.mark.parametrize("before", [(), CHOKED], ids=["free", "choked"])
@pytest.mark.parametrize("beside", ["hold=free", "life=dead", "hp=0"])
def test_the_gm_cannot_set_a_choke_with_no_holder(fight, before, beside):
    assert fight.given(*before).refusal(f"set Thug {beside} breath=choking") == "not-held"


@rule("W9", "W13", "S2")
@pytest.mark.parametrize("blow", ["punch", "attack"])
def test_a_choke_does_not_outlast_a_holder_who_drops_in_the_same_round(blow):
    fight = Fight("simultaneous", seed=1).given(
        *CAST, "set Thug held-by=Hero", "set Hero hp=1 sta=1", "start"
    )
    fight.given("Hero: choke", f"Pal: {blow} Hero defence=none")
    resolved = fight.do("resolve Hero.melee=+4 Thug.melee=-4 Pal.melee=+4")
    assert [action.success for action in resolved.actions] == [True, True]
    assert_is_free(fight["Thug"])
    assert fight["Thug"].hp == fight["Thug"].max_hp


@rule("B7", "B10")
def test_the_helpless_can_choose_a_habit(fight):
    assert fight.given("set Thug wits=stunned", "Thug: defend block")["Thug"].habit == "block"


@rule("X3")
def test_an_extra_action_that_is_no_blow_leaves_no_blows():
    fight = Fight("witcher", seed=1).given(*CAST, START, f"trip Thug {HIT}")
    fight.do(f"trip Pal extra {HIT}")
    assert [fight.refusal(f"punch Thug {more}") for more in ("", "extra")] == ["turn-spent"] * 2


@rule("X2")
def test_a_bow_reaches_twice_its_range_and_says_so():
    fight = Fight("witcher", seed=1).given(*CAST)
    with pytest.raises(Refused, match="reaches 200 m at most"):
        fight.do("Archer: shoot Hero range=201")
    assert fight.do("Archer: shoot Hero range=200").checks[0].modifiers[0].value == -6


@rule("O5")
def test_a_melee_limit_is_at_least_one(fight):
    with pytest.raises(Refused):
        fight.do("limit Hero 0")
    assert fight.given("limit Hero 1")["Hero"].limit == 1


@rule("B13")
def test_the_start_of_a_kind_means_any_of_its_copies(fight):
    fight.given("add Juggler weapons=dart*3")
    assert fight.do("Juggler: hurl Thug with=da").weapon == "dart"


@rule("B13")
def test_a_sheet_fills_up_with_weapons(fight):
    fight.given(f"add Pedlar weapons=dart*{limits.WEAPONS - 1}", "give Pedlar knife")
    assert fight.refusal("give Pedlar knife") == "limit"


@rule("B11")
def test_a_ruling_tells_what_it_set(fight):
    assert "2 (head), 4 (torso)" in fight.do("set Thug armour=head:2,torso:4").text


@rule("B11")
@pytest.mark.parametrize("text", ["Run", "Run away", "Run away now"])
def test_a_note_of_any_length_needs_no_quotes(fight, text):
    assert fight.do(f"note {text}").note == text


def together(*lines):
    return Fight("simultaneous", seed=1).given(*CAST, *lines)


@rule("S2")
def test_results_land_in_the_order_of_the_rules():
    fight = together("add Idler", "set Archer held-by=Pal", "start")
    fight.given(
        "Pal: pin", "Thug: trip Hero", "Hero: hurl Archer with=throwing-knife", "Idler: move"
    )
    landed = [action.verb for action in fight.do("resolve").actions]
    assert landed == ["move", "hurl", "trip", "pin"]


@rule("S2")
def test_an_action_with_no_check_lands_before_a_missile():
    fight = together("add Zed", "start", "Archer: shoot Hero", "Zed: move")
    assert [action.verb for action in fight.do("resolve").actions] == ["move", "shoot"]


@rule("S3")
def test_ending_the_rounds_withdraws_what_was_declared():
    fight = together("start", "Hero: attack Thug", "end", "start")
    assert fight.do("resolve").actions == ()


@rule("S3", "O13")
def test_a_reload_costs_the_defence_of_its_own_round_only():
    fight = together("Archer: shoot Hero", "start", "Archer: reload", "resolve")
    assert fight["Archer"].activity == "ready"


@rule("X3", "B11")
def test_clearing_the_wits_of_the_winded_gives_them_their_turn():
    fight = Fight("witcher", seed=1).given(*CAST, START, "set Hero sta=3", f"trip Thug {HIT}")
    fight.given(f"trip Pal extra {HIT}")
    assert (fight["Hero"].wits, fight["Hero"].winded) == ("stunned", True)
    assert not fight.given("set Hero wits=clear")["Hero"].winded


@rule("W9")
def test_armour_absorbs_nothing_of_a_choke(fight):
    fight.given("set Thug armour=4", *CHOKED, START)
    [harm] = fight.do("next").harm
    assert (harm.amount, harm.absorbed) == (3, 0)


@rule("B10")
def test_a_move_tells_its_distance_only_if_it_has_one(fight):
    assert fight.do("Hero: move").text == "Hero moves."
    assert fight.do("Hero: move metres=4").text == "Hero moves 4 m."


@rule("B3")
def test_only_someone_with_a_blade_on_their_belt_is_told_to_draw(fight):
    fight.given("give Archer knife")
    with pytest.raises(Refused, match="Try: draw knife"):
        fight.do("Archer: attack Hero")
    fight.given("add Pugilist", "give Pugilist knife reliability=0")
    with pytest.raises(Refused, match="Try: punch Hero"):
        fight.do("Pugilist: attack Hero")


@rule("B1")
def test_two_rolls_for_one_purpose_in_one_event_are_independent():
    """Under `witcher`, a critical that leaves its victim dying brings a death and a stun save."""
    pairs = []
    for seed in range(12):
        fight = Fight("witcher", seed=seed).given(*CAST, "set Thug hp=1 stun=10")
        rolls = fight.do("Hero: attack Thug roll=9 vs=2 location=3").rolls
        pairs.append([roll.faces for roll in rolls if roll.purpose == "save"])
    assert any(len(set(pair)) == 2 for pair in pairs)


def test_an_event_knows_its_step(fight):
    assert fight.do("Hero: move").step == fight.state.step == len(CAST) + 1


def test_an_add_has_a_target_only_if_it_adds_one(fight):
    assert (fight.do("add Ann").target, fight.do("add Rat count=2").target) == ("Ann", None)


@pytest.mark.parametrize("total", range(3, 19))
def test_a_typed_sum_is_spread_over_faces_that_add_up_to_it(total):
    faces = each_face((total,), dice("3d6"))
    assert (len(faces), sum(faces)) == (3, total)
    assert set(faces) <= {1, 2, 3, 4, 5, 6}
