"""A line for each exchange, in plain words, whoever reads it."""

import re
from pathlib import Path

import pytest

from encounter import Encounter, speaking
from encounter.views.players import Players
from encounter.wording.language import _, said_of, term
from encounter.wording.vocabulary import topics
from tests.playing import random_fight

STORED = sorted((Path(__file__).parents[1] / "log" / "stored").glob("*.msgpack"))
INTERNAL = re.compile(r"(right|left)-(arm|leg|limb)|throwing-knife|(knife|dart)-\d|max[-_]|\w_\w")

MELEE = """add Ana side=party melee=4 weapons=sword
    add Bor side=party melee=4 weapons=sword
    add Cid side=party
    add Ogre side=foes hp=9
    add Imp side=foes melee=3 weapons=sword
    add Rat side=foes
    start
    effect Rat bleeding damage=2
    Imp: defend parry
    Ana: attack Ogre
    Bor: attack Imp
    Cid: run
    resolve Ana.melee=+4 Ogre.melee=-4 Bor.melee=-4 Imp.melee=+4"""


def played(script, rules="standard"):
    fight = Encounter(rules, seed=1)
    fight.run(script)
    return fight


def lines(events):
    return [exchange.text for exchange in list(events)[-1].exchanges]


def test_each_result_of_a_round_stays_with_its_blow():
    run, hit, parried, bleeding = lines(played(MELEE, "simultaneous").events())
    assert run.startswith("Cid runs")
    assert re.fullmatch(r"Ana hits Ogre .* Ogre loses .* Ogre is dying\. Ogre falls prone\.", hit)
    assert re.fullmatch(r"Bor fails to hit Imp .* Imp parries\. Bor is staggered\.", parried)
    assert bleeding == "Rat loses 2 hp (bleeding)."


def test_the_players_get_the_same_lines_without_the_numbers():
    _run, *rest = lines(Players().events(played(MELEE, "simultaneous")))
    assert rest == [
        "Ana hits Ogre (sword). Ogre takes harm. Ogre is dying. Ogre falls prone.",
        "Bor fails to hit Imp (sword). Imp parries. Bor is staggered.",
        "Rat takes harm (bleeding). Rat is now hurt.",
    ]


def test_two_blows_on_one_ward_each_tell_what_it_soaked():
    script = """add Ana ranged=3 weapons=pistol
        add Bor ranged=4 weapons=pistol
        add Ogre
        effect Ogre ward absorb=50
        start
        Ana: shoot Ogre
        Bor: shoot Ogre
        resolve Ana.shot=+4 Bor.shot=+4 Ogre.dodge=-4"""
    assert [it.count("soaked") for it in lines(played(script, "simultaneous").events())] == [1, 1]


def test_a_power_has_a_line_for_each_target():
    script = """add Ana side=party
        add Wolf count=3 side=pack hp=6
        set Wolf3 resists=fire
        teach Ana fire-ball skill=ranged against=dodge targets=any damage=2d6 deals=fire charges=1
        Ana: use fire-ball Wolf* roll=5 Wolf1.roll=2 Wolf2.roll=9 Wolf3.roll=2 damage=8 location=3
        """
    assert lines(played(script).events()) == [
        "Ana's fire ball works on Wolf1: 10 beats 7. Wolf1 loses 8 hp (torso). Wolf1 is dying."
        " Wolf1 falls prone.",
        "Ana's fire ball fails on Wolf2: 10 doesn't beat 14.",
        "Ana's fire ball works on Wolf3: 10 beats 7. Wolf3 loses 4 hp (torso). Wolf3 resists it.",
        "Ana has no fire ball left.",
    ]


def test_a_resistance_follows_its_harm_and_the_last_charge_comes_last():
    script = """add Ana
        add Rat mook hp=2 resists=fire
        teach Ana bomb damage=8 deals=fire location=torso charges=1
        Ana: use bomb Rat"""
    assert lines(played(script).events()) == [
        "Ana uses bomb on Rat. Rat loses 4 hp (torso). Rat resists it. Rat dies."
        " Ana has no bomb left."
    ]


def test_a_sheets_keys_are_told_in_words():
    fight = played("add Ana\nset Ana max-hp=40 armour=head:2,right-arm:1")
    assert set(lines(fight.events())[0].removesuffix(".").split(". ")) == {
        "Ana: full hp is now 40",
        "Ana: armour is now 2 (head), 1 (right arm)",
    }


@pytest.mark.parametrize("source", ["standard", "witcher", "simultaneous", *STORED])
def test_no_part_is_lost_or_told_in_internal_words(source):
    fight = Encounter.open(source) if source in STORED else random_fight(source, 5, 200)
    for event in fight.events():
        told = event.exchanges
        assert sorted(map(repr, event.harm)) == sorted(repr(it) for to in told for it in to.harm)
        assert {*event.checks} == {check for it in told for check in it.checks}
        for exchange in told if len(event.actions) > 1 else ():
            assert len([it for it in exchange.harm if it.cause in ("attack", "punch", "kick")]) <= 1
        assert not INTERNAL.search(event.text.partition("Not used")[0]), event.text


@pytest.mark.parametrize(
    ("sheet", "told"),
    [
        ("Марта", "Марта сбита"),
        ("Громила", "Громила сбит"),
        ("Гуль1", "Гуль1 сбит"),
        ('"Старая гончая2"', "Старая гончая2 сбита"),
        ("Чудовище", "Чудовище сбито"),
        ("Цири род=женский", "Цири сбита"),
        ("Кейра gender=male", "Кейра сбит"),
    ],
)
def test_russian_agrees_with_the_sheet_or_else_the_name(sheet, told):
    name = told.rpartition(" ")[0]
    fight = played(f'add Осип side=party\nadd {sheet}\nОсип: trip "{name}" roll=9 vs=2')
    with speaking("ru"):
        for events in (fight.events(), Players().events(fight)):
            assert lines(events)[0].startswith(f"Осип делает подсечку, и {told} с ног")


def test_the_ready_opponents_names_have_their_genders():
    with speaking("ru"):
        names = [f"{term(kind).title()}2" for kind in topics("ru")["bestiary"]]
        assert [it for it in names if said_of(term("dead"), it) != "мёртв"] == ["Гончая2"]


def test_a_gender_can_be_put_right_afterwards_and_comes_to_the_next_fight(tmp_path, cli):
    fight = played("add Цири side=party\nadd Осип\nОсип: trip Цири roll=9 vs=2")
    assert "Every step comes out as it did" in fight.do("amend 1 gender=female").text
    with speaking("ru"):
        assert "Цири сбита" in lines(fight.events())[0]
    fight.save(tmp_path / "one.msgpack")
    cli("new", tmp_path / "two.msgpack", "--roster", tmp_path / "one.msgpack")
    assert Encounter.open(tmp_path / "two.msgpack").state.combatants["Цири"].gender == "female"


def test_an_alias_keeps_the_gender_from_the_players():
    fight = played("add Цири gender=female alias=Незнакомец\nset Цири wits=stunned")
    with speaking("ru"):
        assert lines(fight.events()) == ["Цири оглушена."]
        assert lines(Players().events(fight)) == ["Незнакомец оглушён."]


def test_every_weapon_and_location_of_the_game_can_be_declined():
    words = [it for topic in ("weapons", "locations") for it in topics("ru")[topic]]
    with speaking("ru"):
        assert [it for it in words if "«" in _("against {detail}", detail=term(it))] == []
        assert _("vs {skill}", skill=term("dodge")) == "против уклонения"


def test_russian_declines_the_games_weapons_and_quotes_a_users_own():
    script = """add Осип weapons=club hands=none
        give Осип кастет damage=1d6
        Осип: draw club
        Осип: draw кастет"""
    with speaking("ru"):
        told = [event.text for event in played(script).events()]
    assert told[-2:] == ["Осип достаёт дубину.", "Осип достаёт оружие «кастет»."]
