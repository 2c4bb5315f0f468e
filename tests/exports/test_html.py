"""The HTML replay: in a real browser with no network, and as a file that players may read."""

import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from encounter import Encounter
from encounter.exports import html
from encounter.exports.replay_frames import splices
from encounter.views.pages import render_cards, render_picture
from encounter.views.players import Players
from tests.playing import random_fight

FIGHT = """
add Hero side=party brawling=5 hp=40
add Thug side=gang hp=20
start Hero.initiative=9 Thug.initiative=2
grapple Thug roll=7 vs=3
next
damage Hero 10
next
pin roll=6 vs=6
damage Thug 15
remove Thug reason=surrendered
end
"""


def played(script, rules="standard", seed=1):
    fight = Encounter(rules, seed)
    fight.run(script)
    return fight


def exported(fight, players=None):
    out = io.StringIO()
    html.write(fight, out, players)
    return out.getvalue()


@pytest.fixture
def view(browser, tmp_path):
    """Opens a page offline. It may ask for nothing but itself, and may raise no error."""
    file, faults, contexts = tmp_path / "replay.html", [], []

    def open_page(text, **options):
        file.write_text(text, encoding="utf-8")
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda asked: asked.url == file.as_uri() or faults.append(asked.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.clock.install(time=0)
        page.goto(file.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def position(page):
    return int(page.inner_text("#position"))


def test_buttons_keys_and_lists_move_through_the_fight(view):
    page = view(exported(played(FIGHT)))
    thug = page.locator('.card[data-name="Thug"]')
    assert (position(page), page.locator(".card").count()) == (2, 2)
    page.get_by_label("Step forward").click(click_count=2)
    assert page.inner_text("#told") == "Hero grapples Thug: 17 beats 8."
    assert "brawling 10, d10 7 = 17" in page.inner_text(".entry.now")
    assert "grappled" in thug.inner_text()
    assert page.locator("#picture .picture .tie.hold").count() == 1
    page.get_by_label("Step back").click()
    assert "grappled" not in thug.inner_text()
    page.get_by_label("Jump to a round").select_option(label="Round 2")
    assert (position(page), page.text_content("#headline")) == (7, "Round 2: Hero's turn")
    for key, reached in [
        ("ArrowRight", 8),
        ("Shift+ArrowLeft", 7),
        ("Shift+ArrowLeft", 3),
        ("Shift+ArrowRight", 7),
        ("Home", 0),
        ("ArrowLeft", 0),
        ("End", 11),
    ]:
        page.keyboard.press(key)
        assert position(page) == reached, key
    assert "Thug (surrendered)" in page.inner_text("#leftovers")
    page.locator("#story").get_by_role("button", name="9", exact=True).click()
    assert "5/20" in thug.inner_text()
    page.locator("#overlay").click()
    assert position(page) in (5, 6)


def test_it_plays_pauses_speeds_up_and_stops_at_the_end(view):
    page = view(exported(played(["add Hero", "start", *["next"] * 60])))
    page.clock.pause_at(3600)

    def steps_in(seconds):
        before = position(page)
        page.clock.run_for(seconds * 1000)
        return position(page) - before

    page.get_by_role("button", name="Play").click()
    slow = steps_in(6)
    page.get_by_label("Speed").select_option("4")
    assert steps_in(6) >= 3 * slow > 0
    page.get_by_role("button", name="Pause").click()
    assert steps_in(6) == 0
    page.click("h1")
    page.keyboard.press(" ")
    steps_in(60)
    assert (position(page), page.inner_text("#play")) == (62, "Play")


@pytest.mark.parametrize("rules", ["standard", "simultaneous", "witcher"])
def test_every_step_shows_what_the_web_table_would_going_either_way(view, rules):
    fight = random_fight(rules, seed=3, steps=80, undos=0.05)
    page = view(exported(fight))
    states = [fight.at(step) for step in range(fight.state.step + 1)]
    wanted = [render_cards(state, fight.rules) + render_picture(state) for state in states]
    wrong = page.evaluate(
        """wanted => {
            const drawn = (root) => [...root.querySelectorAll(".card, .leftovers, .picture")]
                .map((it) => it.outerHTML.replace(/\\s+/g, "")).join();
            const steps = [...wanted.keys()];
            return [...steps, ...steps.reverse()].filter((step) => {
                timeline.value = step;
                timeline.dispatchEvent(new Event("input"));
                const model = document.createElement("div");
                model.innerHTML = wanted[step];
                return drawn(model) !== drawn(document.body);
            });
        }""",
        wanted,
    )
    assert wrong == []


def test_names_and_notes_stay_text_and_fit_a_phone(view):
    name, note = "</script><img src=x onerror=alert(1)>", "<!--<script> & </style>"
    fight = played([f'add "{name}"', "add Thug", f'"{name}": engage Thug', f'note "{note}"'])
    page = view(exported(fight), viewport={"width": 360, "height": 700})
    page.keyboard.press("End")
    assert page.locator(".card h3").first.inner_text() == name
    assert page.inner_text("#told") == f"Note: {note}"
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_without_scripts_it_shows_the_story_and_the_ending(view, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(exported(played(FIGHT)))
        assert "30/40" in page.inner_text("#cards")
        assert page.locator(".entry").count() == 11
        assert page.locator("#controls").is_hidden()


def test_an_empty_fight_is_a_working_page(view):
    page = view(exported(Encounter()))
    page.get_by_role("button", name="Play").click()
    assert "Nothing has happened yet." in page.inner_text("#story")


def health_path(text, name):
    return re.search(rf'data-name="{name}" viewBox[^>]*><path class="hp" d="([^"]*)"', text)[1]


def test_the_chart_follows_each_share_of_health_while_they_are_there():
    text = exported(played(FIGHT))
    assert health_path(text, "Hero") == "M1 100V0H6V25H12V100Z"  # 30 of 40 from step 6
    assert health_path(text, "Thug") == "M2 100V0H9V75H10V100Z"  # 5 of 20, and gone at step 10


def secret_fight(seed, lurker, note, hp, skill, wound):
    """Fights that look the same from the party's side, whatever these secrets are."""
    return played(
        [
            "add Hero side=party",
            f"add Thug side=gang hp={hp} melee={skill} dodge={skill} armour={skill} weapons=club",
            *[f"add {lurker} side=gang hidden", f"damage {lurker} 3"] * bool(lurker),
            "start Hero.initiative=9 Thug.initiative=2" + f" {lurker}.initiative=1" * bool(lurker),
            *[f"note {note}"] * bool(note),
            "grapple Thug roll=9 vs=2",
            f"damage Thug {wound}",
            "next",
            "attack Hero roll=2 vs=9",
        ],
        seed=seed,
    )


def test_the_players_file_is_the_same_whatever_is_hidden():
    one = secret_fight(987654321, "Lurker", "treachery", hp=777, skill=3, wound=50)
    other = secret_fight(5, None, None, hp=31, skill=1, wound=4)
    undated = [re.sub(r"\d{4}-\d\d-\d\d", "", exported(it, Players())) for it in (one, other)]
    assert "Hero grapples Thug" in undated[0]
    assert "Thug is now hurt" in undated[0]
    assert undated[0] == undated[1]
    assert all(secret in exported(one) for secret in ("Lurker", "treachery", "727"))
    assert "987654321" not in exported(one)


def test_the_command_writes_it_and_keeps_the_logs_name_from_players(cli, tmp_path):
    log, page = tmp_path / "the-duke-did-it.msgpack", tmp_path / "replay.html"
    played(FIGHT).save(log)
    assert "<h1>the-duke-did-it</h1>" in cli("export", log, "--format", "html").stdout
    cli("export", log, "--format", "html", "--players", "-o", page)
    assert "duke" not in page.read_text(encoding="utf-8")


def test_a_step_costs_as_much_in_a_crowd_as_in_a_duel():
    def growth(crowd):
        fight = played([f"add Guard count={crowd}", "start", *["next"] * 2 * crowd])
        before = len(exported(fight))
        fight.run(["next"] * 200)
        return len(exported(fight)) - before

    assert growth(100) < 1.5 * growth(2)


def test_each_distinct_card_is_stored_once():
    text = exported(played(["add Hero", "add Thug", "start", *["next"] * 100]))
    film = json.loads(re.search(r'id="film">(.*?)</script>', text)[1])
    cards = [part for part in film["parts"] if part and '"card ' in film["lines"][part[0]]]
    assert len(cards) == 2 * 3  # each before initiative, waiting, and with the turn


@given(*[st.lists(st.integers(0, 3), max_size=30)] * 2)
def test_splices_turn_one_list_into_the_other(old, new):
    for start, removed, *added in splices(old, new):
        old[start : start + removed] = added
    assert old == new
