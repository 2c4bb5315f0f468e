"""The hidden, their turns, the GM's own words, aliases and secret effects, as players meet them."""

import io
import re

import attrs
import pytest

from encounter import Refused
from encounter.exports import markdown
from encounter.model.facts import Change, facts_of
from encounter.rules.secrets import mentions
from encounter.story.parts import Remark
from encounter.views import status
from encounter.views.players import Players
from encounter.views.players.knowledge import Knowledge
from encounter.views.players.watch import Moment
from tests.players.outputs import PLAYERS, assert_alike, everything_shown, fought, page, told

CAST = ["add Marta side=party weapons=sword", "add Thug side=gang hp=40 weapons=axe,knife"]
START = "start Marta.initiative=9 Thug.initiative=1"
MISS = "Thug: punch Marta roll=2 vs=9 force"


def last_seen(fight):
    return list(PLAYERS.events(fight))[-1]


def kept_back(event):
    return [remark.detail for remark in event.remarks if remark.kind == "kept-back"]


# The hidden


def test_an_ambusher_appears_with_the_attack():
    fight = fought(*CAST, "add Lurker hidden weapons=knife", "Lurker: engage Marta")
    assert_alike(fight, fought(*CAST))
    fight.do("Lurker: attack Marta roll=2")
    assert "Lurker comes out of hiding." in told(fight)[-1]
    assert list(PLAYERS.state(fight).combatants["Marta"].contacts) == ["Lurker"]


def test_someone_revealed_takes_the_next_seat_and_the_next_colour():
    early, late = ["add Lurker hidden side=shades", *CAST], [*CAST, "add Lurker hidden side=shades"]
    assert_alike(fought(*early, "reveal Lurker"), fought(*late, "reveal Lurker"))


def test_an_enemy_who_hides_after_striking_stays_in_the_earlier_lines():
    fight = fought(*CAST, MISS, "hide Thug", "heal Thug 1", "remove Thug")
    assert told(fight)[-2:] == ["Thug fails to punch Marta.", "Thug hides."]
    shown = page(fight)
    assert "Thug fails to punch Marta." in shown["story"] and "Thug" not in shown["cards"]


def test_someone_who_hides_before_doing_anything_was_still_seen():
    fight = fought("add Spy")
    assert "The players have already seen Spy" in fight.do("hide Spy").text
    assert told(fight) == ["Spy joins the fight.", "Spy hides."]


@pytest.mark.parametrize("side", ["party", "Отряд"])
def test_a_hidden_member_of_their_own_side_stays_on_the_page(side):
    fight = fought(*CAST, f"add Osip side={side}", "hide Osip", "damage Osip 3")
    osip = PLAYERS.state(fight).combatants["Osip"]
    assert (osip.hp, status.conditions(osip)) == (22, ["hidden"])
    assert told(fight)[-1] == "Osip loses 3 hp." and "Osip" in page(fight)["cards"]
    assert "Osip" not in Players("gang").state(fight).combatants


def test_only_those_seen_to_leave_are_named_and_they_stay_named():
    fight = fought(*CAST, "add Lurker hidden", "remove Lurker", "remove Thug reason=fled")
    fight.do("add Thug hidden")
    assert_alike(fight, fought(*CAST, "remove Thug reason=fled"))
    assert PLAYERS.state(fight).removed == {"Thug": "fled"}


def test_what_the_hidden_drop_is_seen_only_once_they_are():
    fight = fought(*CAST, "add Lurker hidden weapons=axe", "Lurker: drop", "Thug: drop")
    assert_alike(fight, fought(*CAST, "Thug: drop"))
    fight.do("reveal Lurker")
    assert list(PLAYERS.state(fight).ground) == ["axe", "axe-2"]


@pytest.mark.parametrize("who", ["Marta", "Thug"])
def test_a_stance_toward_the_hidden_does_not_point_at_them(who):
    assert_alike(fought(*CAST, "add Lurker hidden", f"{who}: ignore Lurker"), fought(*CAST))


def test_a_newcomers_number_skips_no_one_hidden():
    fight = fought("add Wolf count=2", "add Wolf count=1 hidden")
    assert "The players know Wolf4 as Wolf3." in fight.do("add Wolf count=1").text
    assert_alike(fight, fought("add Wolf count=2", "add Wolf count=1"))
    assert "The players know Wolf3 as Wolf4." in fight.do("reveal Wolf3").text


# Their turns


def test_a_hidden_turn_leaves_the_page_as_it_was_and_no_gap_in_the_steps():
    fight = fought(*CAST, "add Lurker hidden", f"{START} Lurker.initiative=5")
    before = page(fight)
    assert "Marta&#39;s turn" in before["headline"]
    for line in ("next", "move", "note soon"):
        fight.do(line)
        assert page(fight) == before
    fight.do("next")
    assert [event.step for event in PLAYERS.events(fight)] == [1, 2, 3, 4]
    assert_alike(fight, fought(*CAST, START, "next"))


def test_a_round_that_begins_with_someone_hidden_begins_for_them_with_the_next_turn():
    opening = [*CAST, "add Lurker hidden ref=9", f"{START} Lurker.initiative=9"]
    assert_alike(fought(*opening), fought(*CAST))
    fight, plain = fought(*opening, *["next"] * 3), fought(*CAST, START, "next")
    assert (fight.state.round, fight.state.turn) == (2, "Lurker")
    for line in ("damage Marta 2", "end"):  # seen at once, but in the turn that they were shown
        fight.do(line)
        plain.do(line)
        assert_alike(fight, plain)


def test_someone_who_strikes_in_their_hidden_turn_is_seen_to_have_it():
    fight = fought(*CAST, "add Lurker hidden ref=9", f"{START} Lurker.initiative=9")
    fight.do("punch Marta roll=2 mod=-9")
    assert told(fight)[-2:] == [
        "The fight begins.",
        "Lurker fails to punch Marta. Lurker comes out of hiding.",
    ]
    assert status.headline(PLAYERS.state(fight)) == "Round 1: Lurker's turn"


def test_a_round_in_which_only_the_hidden_act_is_quiet():
    lines = ("add Lurker hidden", "start", "Lurker: move", "resolve")
    plain = fought(*CAST, "start", "resolve", rules="simultaneous")
    assert_alike(fought(*CAST, *lines, rules="simultaneous"), plain)
    assert told(plain)[-1] == "No one acts."


# The GM's own words

WORDS = {
    "effect": 'effect Marta "Assassin poison"',
    "weapon": "give Thug assassin-dart damage=1d6 hands=0",
    "own weapon": "give Marta assassins-knife like=knife drawn",
    "side": "add Dog side=Assassins",
    "new side": "set Thug side=Assassins",
    "label": 'Marta: punch Thug force mod=-1:"ASSASSIN spits"',
    "their label": 'Thug: punch Marta force vs-mod=-1:"assassin2 spits"',
    "reason": 'remove Thug reason="ran to the assassin"',
    "outcome": 'end outcome="The assassins got away."',
    "sheet": "set Marta skills=riding:1 held-by=Assassin1",
}


@pytest.mark.parametrize("line", WORDS.values(), ids=WORDS)
def test_words_that_name_the_hidden_are_kept_back_and_the_gm_is_told(line):
    fight = fought(*CAST, "add Assassin count=2 hidden", "start")
    event = fight.do(line)
    assert "assassin" not in everything_shown(fight).lower()
    assert ("The players aren't told" in event.text) == ("held-by" not in line)


def test_a_secret_weapon_is_only_a_weapon_wherever_it_goes():
    fight = fought(*CAST, "add Lurker hidden", "Thug: drop", "give Thug lurker-fang like=axe drawn")
    fight.run(["Thug: attack Marta roll=9 vs=2", "Thug: drop", "Marta: pickup lurker-fang"])
    assert "lurker" not in everything_shown(fight).lower()
    assert told(fight)[-1] == "Marta picks up the weapon."


def test_a_label_is_settled_when_it_is_declared():
    lines = ("add Lurker hidden", "start", 'Marta: punch Thug mod=-1:"Lurker spits"')
    fight = fought(*CAST, *lines, "remove Lurker", "resolve", rules="simultaneous")
    assert "Lurker" not in everything_shown(fight)
    assert [(it.rule, it.value) for it in last_seen(fight).checks[0].modifiers] == [("gm", -1)]


def test_words_are_kept_back_that_name_someone_who_left_unseen():
    fight = fought(*CAST, "add Lurker hidden", "remove Lurker", START, 'end outcome="Lurker fled"')
    assert told(fight)[-1] == "The fight ends."


def test_an_effect_by_the_hidden_is_kept_back_though_another_of_its_name_is_seen():
    fight = fought(*CAST, "add Witch hidden", "effect Thug cursed")
    assert kept_back(fight.do("effect Marta cursed by=Witch")) == ["cursed"]
    seen = PLAYERS.state(fight).combatants
    assert (list(seen["Marta"].effects), list(seen["Thug"].effects)) == ([], ["cursed"])


def test_words_that_they_have_seen_stay_when_someone_of_that_name_hides():
    opening = [CAST[0], "add Grik side=goblins", 'effect Marta "goblin poison"']
    later = ["add Grok side=goblins", 'effect Grok "goblin poison"']
    fight = fought(*opening, "add Goblin hidden", *later)
    assert_alike(fight, fought(*opening, *later))
    assert page(fight)["cards"].count("goblins") == page(fight)["cards"].count("goblin poison") == 2


def test_words_stay_kept_back_until_they_are_typed_in_the_open():
    line = 'effect Marta "Assassin poison"'
    fight = fought(*CAST, "add Assassin hidden", line, line, "reveal Assassin")
    assert "poison" not in everything_shown(fight)
    assert kept_back(fight.do(line)) == []
    assert told(fight)[-1] == "Marta comes under an effect: Assassin poison."


def test_what_is_their_own_comes_out_of_hiding_with_them():
    fight = fought("add Goblin count=2 hidden side=goblins", 'effect Goblin1 "goblin rage"')
    fight.do("reveal Goblin1")
    goblin = PLAYERS.state(fight).combatants["Goblin1"]
    assert (goblin.side, list(goblin.effects)) == ("goblins", ["goblin rage"])
    assert not any(map(kept_back, fight.events()))


def test_a_side_comes_out_with_whoever_it_is_named_for():
    fight = fought("add Goblin hidden side=goblins", "add Warg side=goblins")
    assert PLAYERS.state(fight).combatants["Warg"].side == "Warg"
    fight.do("reveal Goblin")
    assert {one.side for one in PLAYERS.state(fight).combatants.values()} == {"goblins"}


def test_a_log_with_no_record_of_what_was_kept_back_keeps_it_back_all_the_same():
    fight = fought(*CAST, "add Assassin hidden", WORDS["effect"])
    moment = Moment(Knowledge(side="party"))
    for event in fight.events():
        remarks = tuple(it for it in event.remarks if it.kind != "kept-back")
        moment, _seen = moment.after(attrs.evolve(event, remarks=remarks), fight.rules)
    assert moment.view == PLAYERS.state(fought(*CAST))


@pytest.mark.parametrize(
    ("text", "name", "named"),
    [
        ("Tom's curse", "Old Tom", True), ("old wound", "Old Tom", False),
        ("troll blood", "Cave Troll", True), ("rats", "Rat", True), ("ration", "Rat", False),
        ("acid", "A", False), ("wolf bite", "Wolf2", True), ("яд ведьмы", "Ведьма", True),
        ("ЁЖ", "еж", True), ("the end", "The Butcher", False), ("by 47", "47", True),
    ],
)  # fmt: skip
def test_what_counts_as_naming_someone(text, name, named):
    assert mentions(text, name) == named


def test_a_kind_that_they_know_of_names_no_one_in_particular():
    fight = fought(*CAST, "add Wolf count=1", "add Wolf count=1 hidden")
    assert kept_back(fight.do('effect Marta "wolf bite"')) == []
    assert kept_back(fight.do('effect Marta "bitten by Wolf1"')) == ["bitten by Wolf1"]


# Secret effects


def test_a_secret_effect_that_hurts_is_harm_from_an_unknown_cause():
    fight = fought(*CAST, "effect Marta venom damage=2 rounds=1 by=Thug secret", START, "next")
    [start] = [event for event in PLAYERS.events(fight) if event.harm]
    assert start.text == "The fight begins. Marta's turn. Marta loses 2 hp (cause unknown)."
    assert (start.harm[0].source, start.harm[0].cause) == (None, "unknown")
    assert "venom" not in everything_shown(fight)


@pytest.mark.parametrize("other", ["Thug", "Osip"])
def test_a_secret_effects_modifiers_do_not_give_it_away(other):
    cast = [*CAST, "add Osip side=party"]
    lines = [f"Marta: trip {other} roll=9 vs=2", f"{other}: trip Marta roll=2 vs=9"]
    hexed = fought(*cast, "effect Marta hex attack=-1 defence=-1 secret", *lines, "cure Marta")
    assert_alike(hexed, fought(*cast, *lines))


def test_a_secret_effect_that_is_given_again_stays_secret():
    fight = fought(*CAST, "effect Marta hex secret rounds=1", "effect Marta hex rounds=3")
    assert_alike(fight, fought(*CAST))
    assert status.conditions(fight.state.combatants["Marta"]) == ["hex (3, secret)"]


def test_totals_that_a_secret_effect_overturns_are_not_told():
    lines = ("add Osip side=party", "effect Marta hex attack=-5 secret")
    fight = fought(*CAST, *lines, "Marta: trip Osip roll=6 vs=4")
    assert told(fight)[-1] == "Marta fails to trip Osip."


# Aliases

DEEDS = (
    *("{0}: grapple Marta roll=9 vs=2", "{0}: release", "Marta: target {0}", "Marta: focus {0}"),
    *("effect Marta hex damage=1 by={0}", "start Marta.initiative=2 {0}.initiative=9", "next"),
    *("attack {0} roll=9 vs=2 damage=3 location=3", "set Marta held-by={0}", "remove {0}"),
)


def test_an_alias_is_the_only_name_that_they_see():
    archer = "add Marta side=party weapons=bow,sword hands=sword"
    deeds = [line for line in DEEDS if "target" not in line]
    masked = fought(archer, "add Duke alias=Hood", *(line.format("Duke") for line in deeds))
    assert_alike(masked, fought(archer, "add Hood", *(line.format("Hood") for line in deeds)))


def test_a_declaration_names_its_target_by_the_alias():
    lines = (CAST[0], 'add Duke alias="Hooded man"', "start", "Marta: attack Duke")
    fight = fought(*lines, rules="simultaneous")
    marta = PLAYERS.state(fight).combatants["Marta"]
    assert status.declarations(marta) == ["attack Hooded man"]
    assert "Duke" not in everything_shown(fight)


def test_reveal_tells_the_true_name_and_earlier_lines_keep_the_alias():
    fight = fought('add Duke alias="Hooded man"', "reveal Duke")
    assert told(fight) == ["Hooded man joins the fight.", "Hooded man is now known as Duke."]
    assert list(PLAYERS.state(fight).combatants) == ["Duke"]
    with pytest.raises(Refused):
        fight.do("reveal Duke")


@pytest.mark.parametrize("line", ["reveal Duke", "Duke: punch Marta"])
def test_someone_hidden_comes_out_under_their_alias(line):
    fight = fought(*CAST, "add Duke hidden alias=Hood")
    assert "The players know Duke as Hood." in fight.do(line).text
    assert "Hood comes out of hiding." in told(fight)[-1]
    assert "Duke" not in everything_shown(fight)


def test_words_that_name_someone_under_an_alias_are_kept_back():
    fight = fought(*CAST, "add Duke alias=Hood", 'effect Duke "Duke\'s ward"', "remove Duke")
    fight.run([START, 'end outcome="The duke got away."'])
    assert "duke" not in everything_shown(fight).lower()


def test_no_two_go_by_one_name():
    fight = fought(*CAST, "add Cultist count=2 alias=Monk", "add Double alias=Marta")
    assert list(PLAYERS.state(fight).combatants) == ["Marta", "Thug", "Monk", "Monk2", "Marta2"]
    assert fight.state.combatants["Cultist2"].alias == "Monk2"


def renamed(fight, old, new):
    """The players' view and events, had the fight's next event moved all of a name's facts."""
    moment = Moment(Knowledge(side="party"))
    for event in fight.events():
        moment, _seen = moment.after(event, fight.rules)
    facts = list(facts_of(fight.state.combatants[old]))
    changes = [Change(("combatants", old, *path), value, None) for path, value in facts]
    changes += [Change(("combatants", new, *path), None, value) for path, value in facts]
    parts = {"remarks": (Remark("renamed", new, old),), "changes": tuple(changes)}
    rename = attrs.evolve(event, type="rename", target=new, **parts)
    moment, seen = moment.after(rename, fight.rules)
    return moment.view, [event.text for event, _view in seen]


def test_a_new_name_keeps_the_seat_and_the_secrets_of_the_old():
    fight = fought(*CAST, "add Witch hidden", "effect Marta hex by=Witch")
    view, texts = renamed(fight, "Marta", "Masha")
    assert texts == ["Marta is now known as Masha."]
    assert (list(view.combatants), view.combatants["Masha"].effects) == (["Masha", "Thug"], {})


@pytest.mark.parametrize("how", ["hidden", "alias=Hood"])
def test_a_new_name_for_a_name_that_they_never_knew_is_no_news(how):
    fight = fought(*CAST, f"add Duke {how}")
    assert renamed(fight, "Duke", "King") == (PLAYERS.state(fight), [])


def test_the_gms_recap_says_whose_it_is_before_anything_else():
    fight, whole, theirs = fought(*CAST, 'note "A trap."'), io.StringIO(), io.StringIO()
    markdown.write(fight, whole)
    markdown.write(fight, theirs, PLAYERS)
    assert whole.getvalue().splitlines()[2] == "**The GM's copy: it hides nothing**"
    assert "GM" not in theirs.getvalue() and "trap" not in theirs.getvalue()


def test_powers_and_traits_that_name_the_hidden_are_kept_back():
    fight = fought(
        *(*CAST, "add Zorro hidden"),
        'teach Thug zorros-gift leaves="attack=1"',
        "teach Marta zorro-bane damage=1 healing=1",
        "set Marta tags=zorro-marked pools=zorro-favour:3",
        "give Marta knife bane=zorro:1d6",
        "effect Marta oil bane=zorro:2",
        "teach Marta vow cost=zorro-favour:1 cures=zorros-gift",
        *("Thug: use zorros-gift Marta", "Marta: use zorro-bane Marta", "Marta: use vow"),
        *("spend Marta zorro-favour", "Marta: punch Thug boost=zorro-favour:1", "rest all"),
    )
    assert "zorro" not in everything_shown(fight).lower()
    assert kept_back(next(fight.events(4))) == ["zorros-gift"]


def test_what_the_hidden_cast_has_no_name():
    powers = ('teach Zorro hex leaves="attack=-1"', "teach Zorro knit healing=2")
    fight = fought(*CAST, "add Zorro hidden", *powers, "damage Marta 5")
    assert kept_back(fight.do("Zorro: use hex Marta")) == ["hex"]
    fight.do("Zorro: use knit Marta")
    assert told(fight)[-1] == "Marta regains 2 hp."
    assert not re.search(r"\b(hex|knit)\b", everything_shown(fight))


def test_the_rules_own_words_name_no_one():
    later = ("teach Marta fire-pot", "set Marta resists=fire", "give Marta sword")
    hidden = ('add "Fire Elemental" hidden', 'add "Sword Saint" hidden')
    assert_alike(
        fought(*CAST[1:], *hidden, "add Marta side=party", *later),
        fought(*CAST[1:], "add Marta side=party", *later),
    )


def test_a_true_name_is_still_guarded_after_a_rename():
    fight = fought(*CAST, "add Duke alias=Stranger", "rename Duke Radovid")
    assert kept_back(fight.do('effect Marta "Duke mark"')) == ["Duke mark"]
