"""No two labels are alike, and none loses its number."""

import re

from hypothesis import given
from hypothesis import strategies as st

from encounter import Encounter
from encounter.views.pages import render_cards, render_picture
from encounter.views.short_labels import short_labels


def test_a_long_name_keeps_its_number_and_a_short_one_is_whole():
    labels = short_labels(["Ana", "Skeleton warrior9", "Skeleton warrior1009"], 13)
    assert list(labels.values()) == ["Ana", "Skeleton…ior9", "Skele…ior1009"]


def test_names_that_differ_in_the_middle_show_it():
    names = ["Captain of the north gate guard", "Captain of the south gate guard"]
    north, south = short_labels(names, 18).values()
    assert "north" in north and "south" in south


@given(st.sets(st.text("ab 12", min_size=1, max_size=30), max_size=30))
def test_no_two_are_alike(names):
    assert len(set(short_labels(names, 8).values())) == len(names)


def test_a_card_names_weapons_in_words_and_tells_copies_apart():
    fight = Encounter()
    fight.do("add Ana weapons=throwing-knife*2 hands=none")
    chips = re.findall(r">\(([^<]*)\)<", render_cards(fight.state, fight.rules))
    assert chips == ["throwing knife", "throwing knife 2"]


def test_the_picture_shows_six_of_a_kind_whole():
    fight = Encounter()
    fight.run(["add Ana", 'add "Skeleton warrior" count=6'])
    fight.run([f'"Skeleton warrior{n}": engage Ana force' for n in range(1, 7)])
    texts = re.findall("<text[^>]*>([^<]*)", render_picture(fight.state))
    assert texts == ["Ana", *(it for n in range(1, 7) for it in ("Skeleton", f"warrior{n}"))]
