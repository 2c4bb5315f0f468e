"""Aliases and new names, as players meet them."""

import attrs
import pytest

from encounter import Refused
from encounter.model.facts import Change, facts_of
from encounter.story.parts import Remark
from encounter.views import status
from encounter.views.players.knowledge import Knowledge
from encounter.views.players.watch import Moment
from tests.players.cast import CAST, START, kept_back
from tests.players.outputs import PLAYERS, assert_alike, everything_shown, fought, told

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


def test_a_true_name_is_still_guarded_after_a_rename():
    fight = fought(*CAST, "add Duke alias=Stranger", "rename Duke Radovid")
    assert kept_back(fight.do('effect Marta "Duke mark"')) == ["Duke mark"]


@pytest.mark.parametrize("verb", ["give", "teach"])
def test_giving_the_hidden_the_same_thing_does_not_tell_its_name(verb):
    gifts = (f"{verb} {who} zorro-sting damage=1" for who in ("Marta", "Zorro"))
    assert "zorro" not in everything_shown(fought(*CAST, "add Zorro hidden", *gifts)).lower()


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("add Cultist count=2 alias=Monk; add Cultist count=1", "Monk Monk2 Monk3"),
        ("add Cultist count=2 alias=Monk hidden; add Cultist count=1", "Monk"),
        ("add Cultist alias=Monk; add Cultist count=1 hidden; reveal Cultist1", "Monk Monk2"),
        ("add Cultist alias=Monk; add Cultist count=1 alias=Nun", "Monk Nun"),
        ("add Guard count=2; set Guard2 alias=Chief; add Guard count=1", "Guard1 Chief Guard2"),
    ],
)
def test_one_more_of_a_group_goes_by_the_groups_alias(lines, names):
    assert list(PLAYERS.state(fought(*lines.split("; "))).combatants) == names.split()


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ('add "Viper\'s hound"', "Viper"),
        ('rename Thug "Baron\'s guard"', "Baron"),
        ('set Thug alias="Baron\'s guard"', "Baron"),
        ("add Viper count=1", None),
        ("reveal Baron", None),
        ("reveal Viper", None),
        ("rename Viper Vipera", None),
    ],
)
def test_the_gm_is_told_of_a_name_in_sight_that_holds_a_secret_one(line, secret):
    event = fought(*CAST, "add Viper hidden", "add Baron alias=Hood").do(line)
    named = [remark.other for remark in event.remarks if remark.kind == "telling-name"]
    assert named == [secret] * bool(secret)
