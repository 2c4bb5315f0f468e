"""Rules at their edges, where a slip of one word or number would pass the other tests."""

import pytest

from encounter import Refused, limits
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
    assert "head 2, torso 4" in fight.do("set Thug armour=head:2,torso:4").text


@rule("B11")
@pytest.mark.parametrize("text", ["Run", "Run away", "Run away now"])
def test_a_note_of_any_length_needs_no_quotes(fight, text):
    assert fight.do(f"note {text}").note == text
