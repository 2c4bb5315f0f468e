"""The command language, as people type it."""

import random
from contextlib import suppress

import pytest

from encounter import Encounter, Refused
from encounter.commands import VERBS, Add, Amend, Give, Grapple, Note, Punch, Shoot, Start, parse
from encounter.grammar.amend_change import amended
from encounter.wording.spelling import UNSAFE


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Hero: GRAPPLE Thug Roll=7", "Hero: grapple Thug roll=7"),
        ("  Hero :grapple\tThug roll = 10 , 4  # a comment", "Hero: grapple Thug roll=10,4"),
        ("Old  Tom: punch O'Hara", '"Old Tom": punch O\'Hara'),
        ("punch “Old Tom”", 'punch "Old Tom"'),
        ("Геральт: punch «Старый Том»", 'Геральт: punch "Старый Том"'),
        ('punch "No. #1: a=b, ""c"""', 'punch "No. #1: a=b, ""c"""'),
        ("punch Strong strong", 'punch "Strong" strong'),
        ('punch "strong"', 'punch "strong"'),
        ("punch Thug --force", "punch Thug force"),
        ("Run: run", '"Run": run'),
        ("ignore ALL", "ignore all"),
        ('ignore "all", Thug', 'ignore "all" Thug'),
        ("punch Thug mod=\u22122:dark mod=1", "punch Thug mod=-2:dark,+1"),
        ("punch Thug defense=Block vs_mod=1", "punch Thug defence=block vs-mod=+1"),
        ("punch Thug roll=++0- vs=+2", "punch Thug roll=1,1,0,-1 vs=2"),
        ('start "Old Tom".initiative=7 St.John.initiative=2', None),
        ("resolve Hero.melee=+1 Hero.dodge=0", "resolve Hero.melee=1 Hero.dodge=0"),
        ("add Hero weapons=Sword, knife Melee=6", "add Hero weapons=sword,knife melee=6"),
        ("\ufeffnext\u200b", "next"),
        ("add Rene\u0301e", "add Ren\xe9e"),
        ("note he says: run", 'note "he says: run"'),
        ("undo TURN", "undo turn"),
        ("amend 12 mod=+2 --skip", "amend 12 --skip mod=+2"),
        ("amend 12 Hero: punch Thug # wrong man", "amend 12 Hero: punch Thug"),
        ("amend 12 drop", "amend 12 --drop"),
        ("note Door #3 is trapped", 'note "Door #3 is trapped"'),
        ("note # of guards: 4", 'note "# of guards: 4"'),
        ('note "Door" #3 is a 6" slab', 'note """Door"" #3 is a 6"" slab"'),
        ("note 'tis the guards'", "note \"'tis the guards'\""),
        ('note "Door" # a comment', 'note "Door"'),
        ("add Imp#2 side=C# # a comment", 'add "Imp#2" side="C#"'),
        ("add 'Old Tom' side='party'", 'add "Old Tom" side=party'),
        (
            "add \u2018Tom\u2019s dog\u2019 side=\u2019party\u2019",
            'add "Tom\u2019s dog" side=party',
        ),
        ("'Arry: punch O'Hara 'Arry.roll=3", '"\'Arry": punch O\'Hara "\'Arry".roll=3'),
        ("start 'Old Tom'.initiative=7", 'start "Old Tom".initiative=7'),
        ('punch "Old Tom”', 'punch "Old Tom"'),
        ("add Spy \u2014hidden \u2014side=gang max\u2013hp=9", "add Spy hidden side=gang max-hp=9"),
        # Found by fuzzing:
        ('throw "-force"', None),
        ('draw "force"', None),
        ("give Hero spear reach=no", None),
        ('punch "Old Tom" .x.roll=1', None),
        ("check \xa8", "check \u0308"),
    ],
)
def test_spellings(typed, meant):
    assert str(parse(typed)) == (meant or typed)
    assert parse(meant or typed) == parse(typed)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("", "no command here"),
        ("grapel Thug", "Did you mean grapple?"),
        ("Hero punch Thug", "Did you mean Hero: punch?"),
        ("punch Thug rol=3", "Did you mean roll?"),
        ("punch Thug strnog", "Did you mean strong?"),
        ("punch Old Tom", "needs quotes"),
        ("punch", "needs its target"),
        ("note", "needs its text"),
        ("remove Guard #2", "doesn't take '#2'"),
        ("effect Bor \u2014secret", "needs its name"),
        ("give Hero spear reach reach=no", "given twice"),
        ('punch "Thug', "no partner"),
        ("punch Thug roll=", "needs a value"),
        ("punch Thug roll=x", "whole number"),
        ("punch Thug roll=1 ROLL=2", "given twice"),
        ("start Hero.initiative=1 hero.initiative=2", "given twice"),
        ("resolve melee=1", "Name the roller"),
        ("Hero: next", "takes no actor"),
        ("next\nnext", "one line"),
        ("add \x1b[2J", "control codes"),
        ("add Hero \uff1d=1", "has no"),
    ],
)
def test_a_mistake_says_what_is_wrong(typed, told):
    with pytest.raises(Refused) as caught:
        parse(typed)
    assert caught.value.code == "syntax"
    assert told in str(caught.value)


@pytest.mark.parametrize(
    ("command", "line"),
    [
        (Grapple("Hero", "Thug", roll=7), "Hero: grapple Thug roll=7"),
        (Grapple(None, "Old Tom", roll=(10, 4), force=False), 'grapple "Old Tom" roll=10,4'),
        (Grapple(actor="Hero", target="Thug", force=True), "Hero: grapple Thug force"),
        (Punch("A", "B", mod=2, vs_mod="-1:dark"), "A: punch B mod=+2 vs-mod=-1:dark"),
        (Shoot("A", "B", with_="bow"), "A: shoot B with=bow"),
        (
            Add("A", weapons=["axe", "bow"], armour={"head": 2}),
            "add A armour=head:2 weapons=axe,bow",
        ),
        (Give("A", "spear", reach=False), "give A spear reach=no"),
        (Start(named_dice={"Old Tom.initiative": 7}), 'start "Old Tom".initiative=7'),
        (Note('say "no" # twice'), 'note "say ""no"" # twice"'),
        (Amend(3, "mod=+2", skip=True), "amend 3 --skip mod=+2"),
    ],
    ids=str,
)
def test_a_command_object_is_its_line(command, line):
    assert (str(command), parse(line), hash(parse(line))) == (line, command, hash(command))


def test_a_command_object_is_checked_like_text():
    with pytest.raises(Refused, match="Did you mean roll"):
        Grapple("Hero", "Thug", named_dice={"Hero.rol": 7})
    with pytest.raises(Refused, match="roll needs a whole number"):
        Grapple("Hero", "Thug", roll="high")
    with pytest.raises(TypeError, match="rol"):
        Grapple("Hero", "Thug", rol=7)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Add(None),
        lambda: Add(name=None),
        lambda: Add(True),
        lambda: Give("", "sword"),
        lambda: Add("Hero", levels={"ref": 3}),
        lambda: Add("Hero", levels={"two words": 3}),
        lambda: Add(b"Hero"),
        lambda: Add("Hero", side=False),
        lambda: Add("Hero", weapons={"sword"}),
        lambda: Add("Hero", weapons=["sword", None]),
        lambda: Punch(object(), "Thug"),
    ],
)
def test_a_python_value_that_is_no_word_is_refused(make):
    with pytest.raises(Refused):
        make()


def test_single_quotes_in_a_stored_command_are_the_letters_that_they_were():
    command = parse("add 'Tom' side='party'", stored=True)
    assert (command.name, command.side) == ("'Tom'", "'party'")
    assert parse(str(command)) == command


def test_names_match_by_case_and_prefix_and_an_exact_one_wins():
    fight = Encounter()
    fight.run(["add Thug", "add Thugmaster", "add O\u2019Hara", "add Ёж"])
    for word, name in {
        "THUG": "Thug",
        "thugm": "Thugmaster",
        "o'": "O\u2019Hara",
        "еж": "Ёж",
    }.items():
        assert fight.do(f"damage {word} 1").target == name
    with pytest.raises(Refused, match="Thug, Thugmaster"):
        fight.do("damage th 1")


def test_two_spellings_of_one_roller_are_one_die_given_twice():
    fight = Encounter()
    fight.do("add Hero")
    with pytest.raises(Refused, match=r"Hero\.initiative is given twice"):
        fight.do("start h.initiative=1 he.initiative=2")


def test_a_script_pasted_from_a_chat():
    fight = Encounter()
    *_added, punch = fight.run(
        "\ufeff# from a chat\r\nAdd “Old Tom” Ref=7  weapons=Sword, knife\r\n"
        "add O\u2019Hara\tref = 6\r\n\r\nOld Tom : Punch O'Hara roll=5 vs=9 mod=\u22122:dark  # !"
    )
    assert punch.command == '"Old Tom": punch O\u2019Hara mod=-2:dark roll=5 vs=9'


ODD = (
    *('"', '""', '" "', "“x”", '«a"b»', '"a b"', '"a ,b"', '"a""b"', '"a=b"', '"#"', "a'b"),
    *(":", "=", ",", "#", ".", "_", "-", "a.b", ".roll", "+2:x", '"":1', '1:" "', "head:2"),
    *("all", '"all"', "--drop", "--skip", "-force", '"-force"', "turn", "note", "amend", "armor"),
    *("Hero", "0", "-1", "9" * 30, "++0-", "2d6", "d10!", "yes", "no", "\ufdfa" * 9),
    *"²٣İßǰ\xa8\xa0\uff11\uff1a\uff1d\uff02\u0301\u0338\u200b\x1b\ud800",
)


def odd_line(rng):
    row = rng.choice(list(VERBS.values()))
    words = [f"{rng.choice(ODD)}:"] * (row.has_actor and rng.random() < 0.3) + [row.verb]
    for param in row.params:
        if param.place == "word":
            words.append(rng.choice([*ODD, *[*param.choices, "3"] * 20]))
    for _pair in range(rng.randrange(3)):
        key = rng.choice([*row.keys, *row.rolls, rng.choice(ODD), f"{rng.choice(ODD)}.roll"])
        words.append(key + rng.choice(["", "=1", f"={rng.choice(ODD)}", f"=1,{rng.choice(ODD)}"]))
    return " ".join(words)


def test_any_line_is_refused_or_reads_back_the_same():
    rng, understood = random.Random(1), 0
    for _case in range(20_000):
        line = odd_line(rng)
        try:
            command = parse(line)
        except Refused as refusal:
            assert not UNSAFE.search(str(refusal)), line
            continue
        understood += 1
        assert parse(str(command)) == command, line
        with suppress(Refused):
            amended(command, odd_line(rng).partition(" ")[2])
    assert understood > 4_000
