"""Whole fights and whole screens in Russian."""

import json
import re
import shutil
from pathlib import Path

import pytest

from encounter import Encounter, Refused, speaking
from encounter.commands import VERBS, parse
from encounter.grammar.translation import translated
from encounter.wording.spelling import LONGEST_TERM
from encounter.wording.vocabulary import spellings

REPLAYS = Path(__file__).parents[2] / "replays"
RUSSIAN_BRAWL = REPLAYS / "tavern-brawl.ru.msgpack"

# What the GM made up, which is all that may differ between the two logs.
OWN_WORDS = {
    "У Шулера в рукаве пятый туз.": "The Sharper has a fifth ace up a sleeve.",
    "Дозорный ждёт за лестницей.": "The Lookout waits behind the stairs.",
    "Банк поделён, за вычетом цены стола.": "The pot is shared out, less the price of a table.",
    "Марта": "Marta",
    "Осип": "Osip",
    "Громила": "Bruiser",
    "Шулер": "Sharper",
    "Дозорный": "Lookout",
    "отряд": "party",
    "шайка": "gang",
    "кровотечение": "bleeding",
    "бегство": "fled",
    "сдаётся": "surrendered",
}


def english_in(text):
    return re.findall("[A-Za-z]+", text)


def events_of(script):
    return [event.to_dict() | {"fight": None, "time": None} for event in Encounter().run(script)]


def test_the_brawl_in_russian_gives_the_same_events():
    russian = (REPLAYS / "tavern-brawl.ru.fight").read_text("utf-8")
    assert english_in(re.sub("#.*|картинка=.*", "", russian)) == []
    for word, english in OWN_WORDS.items():
        russian = russian.replace(word, english)
    assert events_of(russian) == events_of((REPLAYS / "tavern-brawl.fight").read_text("utf-8"))


@pytest.mark.parametrize(
    "arguments",
    ["replay", "replay --players", "show --at 44", "stats", "export --format markdown", "branches"],
)
def test_no_english_is_left_in_the_russian_brawl(cli, tmp_path, arguments):
    log = shutil.copy(RUSSIAN_BRAWL, tmp_path / "драка.msgpack")  # a recap is headed with its name
    output = cli(*arguments.split(), log, "--lang", "ru").stdout
    assert "Громила" in output or arguments == "branches"
    assert english_in(output) == []


def test_no_english_is_left_in_the_demo_or_the_manual(cli):
    assert english_in(cli("demo", "--lang", "ru").stdout) == [
        "encounter",
        "serve",
        "play",
    ]
    for verb in ([], *([verb] for verb in VERBS)):
        assert english_in(cli("help", *verb, "--lang", "ru").stdout) == []


def test_data_for_programs_is_the_same_in_any_language(cli):
    def exported(code):
        lines = cli("export", RUSSIAN_BRAWL, "--lang", code).stdout.splitlines()
        return [(list(it), it["command"], it["changes"]) for it in map(json.loads, lines)]

    assert exported("ru") == exported("en")


@pytest.mark.parametrize("log", sorted(REPLAYS.glob("*.msgpack")), ids=lambda path: path.stem)
def test_a_command_shown_in_russian_reads_back_the_same(log):
    with Encounter.open(log) as fight, speaking("ru"):
        for command in (parse(event.command) for event in fight.events()):
            assert parse(translated(command)) == command


@pytest.mark.parametrize(
    ("russian", "english"),
    [
        ("бросок Вор бросок=7", "throw Vor roll=7"),
        ("уклонение", "evade"),
        ("защита уклонение", "defend dodge"),
        ("атака Вор оружие=меч-2 защита=блок", "attack Vor defence=block with=sword-2"),
        ("Удар С Разбега Вор чем=ногой", "charge Vor with=kick"),
        ("добавить Вор арбалет=5 оружие=арбалет", "add Vor weapons=crossbow crossbow=5"),
        ("добавить Вор владение лёгкими клинками=4", "add Vor smallblades=4"),
        ("разыграть Вор.ближний бой=1 Вор.выстрел=0", "resolve Vor.melee=1 Vor.shot=0"),
        ("задать Вор хватка=захват поза=сбита с ног", "set Vor posture=prone hold=grappled"),
        ("игнорировать всех", "ignore all"),
        ("дать Вор захват урон=2к6", "give Vor захват damage=2d6"),
        ("заметка сильный удар ногой", 'note "сильный удар ногой"'),
        ("исправить 3 --выбросить", "amend 3 --drop"),
    ],
)
def test_a_words_place_gives_its_meaning(russian, english):
    assert str(parse(russian)).replace("Вор", "Vor") == english


def test_no_term_is_too_long_to_type_with_spaces():
    every = [one for spelt in spellings("ru").values() for one in spelt]
    assert max(len(one.split()) for one in every) == LONGEST_TERM


@pytest.mark.parametrize(
    "line",
    [
        *("Марта: душение Вор", "Марта: атака", "Марта: атака Вор", "Марта: захват Вор бросок=11"),
        *("Марта: подсечко Вор", "Марта: захват Вор защита=нога", "Марта: удар Вор прицел=хвост"),
        *("добавить Осип реа=много", "добавить Осип оружие=мечь", "добавить Осип из=дракон"),
        *("задать Вор", "захват Вор", "дальше", "исправить 1", "Марта: добавить Осип"),
        *("Марта: захват Вор бросок=1 бросок=2", "добавить Осип руки=лук,копьё"),
    ],
)
def test_a_refusal_has_no_english_in_it(line):
    fight = Encounter()
    fight.run("добавить Марта\nдобавить Вор")
    with speaking("ru"):
        with pytest.raises(Refused) as refusal:
            fight.do(line)
        assert english_in(str(refusal.value)) == []
