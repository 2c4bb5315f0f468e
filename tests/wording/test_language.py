import os
import subprocess
import sys

import pytest

from encounter.wording.language import _, dice_term, plural, preferred, speaking, terms


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "ru"}, "ru"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": ""}, "ru"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "ru_UA"}, "ru"),
        ({"LC_ALL": "en_US", "LANGUAGE": "uk:ru:en"}, "ru"),
        ({"LC_ALL": "ru_RU", "LANGUAGE": "en:ru"}, "en"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, settings, expected):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert preferred() == expected


def test_a_language_lasts_as_long_as_its_block():
    with speaking("ru"):
        assert _("Round {number}", number=2) == "Раунд 2"
        assert _("") == ""
        assert terms("sword-2,dart*3") == "меч-2,дротик*3"
        assert [dice_term("2d6+2"), dice_term("4dF")] == ["2к6+2", "4кФ"]
    assert _("Round {number}", number=2) == "Round 2"


def test_an_unknown_language_is_an_error():
    with pytest.raises(ValueError, match="en, ru"), speaking("de"):
        pass


def test_russian_has_three_plural_forms():
    with speaking("ru"):
        counted = [plural("{count} step", "{count} steps", count) for count in (1, 3, 11, 21)]
    assert counted == ["1 шаг", "3 шага", "11 шагов", "21 шаг"]


@pytest.mark.parametrize(
    "line", ["--lang ru help", "help --lang ru", "help --lang=RU", "--lang en help --lang ru"]
)
def test_the_option_goes_before_or_after_the_subcommand(cli, line):
    assert "Взять противника в захват." in cli(*line.split()).output


def test_the_option_overrules_the_locale(cli, monkeypatch):
    monkeypatch.setenv("LANG", "ru_RU.UTF-8")
    assert cli("do", "--help").output.startswith("Вызов: encounter do [КЛЮЧИ] ЖУРНАЛ")
    assert cli("do", "--help", "--lang", "en").output.startswith("Usage: encounter do [OPTIONS]")
    assert "LANGUAGE" not in os.environ


def test_bad_usage_is_explained_in_the_language(cli):
    assert "Ошибка: Не указан аргумент 'ЖУРНАЛ'" in cli("show", "--lang", "ru", status=2).output
    assert "'de' is not one of 'en', 'ru'" in cli("show", "--lang", "de", status=2).output


def test_russian_is_written_as_utf8_whatever_the_locale():
    command = [sys.executable, "-m", "encounter", "help", "захват"]
    settings = os.environ | {"LANGUAGE": "ru", "PYTHONIOENCODING": "ascii"}
    assert "Взять противника в захват." in subprocess.check_output(command, env=settings).decode()
