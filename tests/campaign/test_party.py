"""What befalls a hero in a fight is the party's, once, in whatever order the fights come."""

import shutil

import pytest

from encounter import EncounterError, Refused
from encounter.campaign import party_orders
from encounter.campaign.arrival import is_behind
from encounter.campaign.cautions import dropped_weapons, other_rules
from encounter.campaign.handover import Handover
from encounter.campaign.wounds import add_wounds
from tests.rosters.test_foundry_wounds import CALF, TREAT, as_files

DOC, OSIP = "add Doc hp=30 rec=4 pools=luck:5 weapons=sword", "add Osip hp=30 weapons=bow"


@pytest.fixture(autouse=True)
def two_heroes(gm):
    gm.on_party(DOC, OSIP)


def step_of(gm, title, verb):
    with gm.open(title) as fight:
        return next(it.step for it in fight.events() if it.type == verb)


def test_amending_an_old_fight_waits_and_is_carried_once(gm):
    gm.play("Ford", "damage Doc 8", "end")
    gm.play("Mill", "damage Doc 3", "set Osip life=dead", "end")
    gm.shell("Ford", f"amend {step_of(gm, 'Ford', 'damage')} damage Doc 3", "spend Doc luck 4")
    assert gm.pending == {"Ford": "Ford has changed: Doc +5 hp, −4 luck."}
    assert (gm.heroes["Doc"].hp, gm.heroes["Osip"].life) == (19, "dead")
    gm.settle("Ford")
    gm.restart()
    assert (gm.heroes["Doc"].hp, gm.heroes["Doc"].pools["luck"]) == (24, 1)
    assert gm.heroes["Osip"].life == "dead" and not gm.pending
    with pytest.raises(Refused, match="Nothing waits"):
        gm.settle("Ford")


def test_a_difference_that_is_left_stays_left_and_the_next_is_only_what_is_new(gm):
    gm.play("Ford", "end")
    gm.play("Mill", "damage Doc 1", "end")
    gm.shell("Ford", "damage Doc 2")
    gm.settle("Ford", carry=False)
    gm.shell("Ford", "damage Doc 4")
    assert gm.pending == {"Ford": "Ford has changed: Doc −4 hp."} and gm.heroes["Doc"].hp == 29


def test_the_party_follows_the_latest_fight_unasked(gm):
    gm.play("Ford", "damage Doc 8", "end")
    assert gm.heroes["Doc"].hp == 22
    gm.shell("Ford", f"amend {step_of(gm, 'Ford', 'damage')} damage Doc 3")
    assert gm.heroes["Doc"].hp == 27 and not gm.pending


def test_a_rest_is_something_done_since(gm):
    gm.play("Ford", "damage Doc 8", "end")
    gm.on_party("rest Doc")
    gm.shell("Ford", "undo 3")
    assert gm.heroes["Doc"].hp == 26 and "Doc +8 hp" in gm.pending["Ford"]
    gm.settle("Ford")
    assert gm.heroes["Doc"].hp == 30


def test_prepared_fights_take_the_party_as_it_is_on_the_day(gm):
    for room in ("Hall", "Crypt"):
        gm.prepare(room, "add Thug side=gang")
    gm.play("Crypt", "damage Doc 8", "give Doc axe", "set Osip life=dead", "end")
    here = gm.play("Hall")
    assert list(here) == ["Doc", "Thug"]
    assert (here["Doc"].hp, {*here["Doc"].weapons}) == (22, {"sword", "axe"})
    assert gm.heroes["Doc"].hp == 22 and not gm.pending


def test_a_fight_that_is_left_and_resumed_counts_with_the_one_between(gm):
    gm.play("Boss", "damage Thug 5", "start", "damage Doc 2")
    gm.play("Road", "damage Doc 4", "end")
    assert gm.play("Boss", "damage Doc 8", "set Osip life=dead", "end")["Doc"].hp == 16
    assert (gm.heroes["Doc"].hp, gm.heroes["Osip"].life) == (16, "dead")


def test_an_ended_fight_opens_as_it_was(gm):
    gm.play("Ford", "damage Doc 8", "end")
    gm.play("Mill", "damage Doc 3", "end")
    before = (gm.root / "Ford.msgpack").read_bytes()
    assert gm.play("Ford")["Doc"].hp == 22 and gm.heroes["Doc"].hp == 19
    assert (gm.root / "Ford.msgpack").read_bytes() == before


def test_sitting_out_an_unstarted_edit_and_a_deleted_fight_lose_nothing(gm):
    gm.play("Ford", "set Doc body=9", "add Eve side=party", party=["Doc"])
    gm.campaign.delete("Ford.msgpack")
    assert list(gm.heroes) == ["Doc", "Osip", "Eve"] and gm.heroes["Doc"].body == 9
    gm.campaign.folder.restore("deleted/Ford.msgpack")
    assert list(gm.heroes) == ["Doc", "Osip", "Eve"] and not gm.pending


def test_a_hero_outlasts_a_rename_a_change_of_side_and_a_namesake(gm):
    gm.prepare("Later", "add Thug side=gang")
    gm.play("Ford", "rename Doc Eve", "set Eve side=gang", "damage Eve 3", "end")
    gm.on_party("add Doc hp=11")
    assert gm.play("Later", "damage Eve 4")["Eve"].side == "party"
    assert {it.name: it.hp for it in gm.heroes.values()} == {"Eve": 23, "Osip": 30, "Doc": 11}


def test_a_namesake_added_at_the_table_is_another_person(gm):
    gm.play("Ford", "add Doc side=party hp=11", party=["Osip"])
    assert {it.name: it.hp for it in gm.heroes.values()} == {"Doc": 30, "Osip": 30, "Doc2": 11}


def test_an_ally_joins_when_the_fight_comes_to_the_table(gm):
    gm.prepare("Ford", "add Rex side=party")
    assert "Rex" not in gm.heroes and not gm.pending
    gm.play("Ford")
    assert "Rex" in gm.heroes


def test_the_fight_on_the_table_follows_the_party_page(gm):
    gm.play("Ford", "start", "damage Doc 8")
    gm.on_party("give Doc axe", "heal Doc 2")
    doc = gm.shell("Ford", "damage Doc 1")["Doc"]
    assert (doc.hp, gm.heroes["Doc"].hp, {*doc.weapons}) == (23, 23, {"sword", "axe"})


def test_undoing_a_hand_over_leaves_it_waiting(gm):
    gm.play("Ford", "damage Doc 8", "end")
    gm.on_party("undo")
    assert gm.heroes["Doc"].hp == 30 and "Doc −8 hp" in gm.pending["Ford"]


def test_a_number_that_was_not_typed_follows_its_stats(gm):
    gm.on_party("add Eve", "set Eve body=8 will=8", "set Doc body=8 will=8")
    eve, doc = gm.heroes["Eve"], gm.heroes["Doc"]
    assert (eve.hp, eve.max_hp, eve.rec) == (40, 40, 8) and (doc.max_hp, doc.rec) == (30, 4)


@pytest.mark.parametrize("line", ["start", "end", "carry refit"])
def test_the_partys_rounds_never_start(gm, line):
    with pytest.raises(Refused) as refusal:
        gm.on_party(line)
    assert refusal.value.code == "not-allowed"


def test_a_dropped_weapon_is_told_of_and_picked_up(gm):
    gm.play("Ford", "Doc: drop sword", "end")
    gm.play("Mill")
    party, chronicle, _pending = gm.campaign.update()
    [dropped] = dropped_weapons(party, chronicle, "Mill.msgpack")
    assert dropped.text == "Left on the ground in Ford: sword (Doc)."
    gm.campaign.gather(dropped.fight)
    assert [*gm.heroes["Doc"].weapons] == [*gm.shell("Mill")["Doc"].weapons] == ["sword"]
    assert not [*dropped_weapons(*gm.campaign.update()[:2], None)] and not gm.pending


def test_other_rules_are_told_of_and_the_numbers_kept(gm):
    gm.on_party("add Eve body=6 will=6")
    assert gm.play("Ford", "damage Eve 4", rules="simultaneous")["Eve"].max_hp == 30
    with gm.open("Ford") as fight:
        told = other_rules([gm.heroes["Eve"]], gm.campaign.party().log.rules, fight.rules)
    assert "for the standard rules" in told and "Eve has 30 hp for the usual" in told
    gm.campaign.set_rules("simultaneous")
    assert gm.campaign.usual_rules() == "simultaneous" and gm.heroes["Eve"].hp == 26
    gm.shell("Ford", "damage Eve 1")
    assert gm.heroes["Eve"].hp == 25 and (gm.root / "party/earlier.msgpack").exists()


def test_a_refit_makes_no_second_weapon(gm):
    deeds = "Doc: drop sword", "Osip: drop bow", "Osip: pickup sword", "gather Osip bow"
    gm.play("Ford", *deeds, "set Osip ammo=2", "damage Doc 31", "end")
    full = gm.campaign.party().log.at(2).combatants["Osip"].weapons["bow"].ammo
    party_orders.refit(gm.campaign.party(), ["Doc", "Osip"])
    doc, osip = gm.heroes.values()
    assert (doc.hp, doc.life, [*doc.weapons]) == (30, "alive", [])
    assert sorted(osip.weapons) == ["bow", "sword"] and osip.weapons["bow"].ammo == full


@pytest.mark.parametrize("days", [0, -3, None])
def test_a_rest_takes_a_day(gm, days):
    with pytest.raises(Refused, match="at least one day"):
        party_orders.rest(gm.campaign.party(), ["Doc"], days)


def test_a_log_from_outside_offers_its_heroes(gm, fought):
    fought("Guest", "add Eve side=party hp=20\nadd Thug side=gang\ndamage Eve 3")
    assert gm.pending == {"Guest": "Guest has heroes who aren't in the party: Eve."}
    assert "Eve" not in gm.heroes
    gm.settle("Guest")
    assert gm.heroes["Eve"].hp == 17


@pytest.mark.parametrize(("same", "found"), [(True, {"Doc": 7}), (False, {"Doc": 30, "Doc2": 7})])
def test_the_gm_says_whether_an_outsider_is_our_hero(gm, fought, same, found):
    fought("Guest", "add Doc side=party hp=30\ndamage Doc 23")
    gm.settle("Guest", are_namesakes_ours=same)
    assert {it.name: it.hp for it in gm.heroes.values()} == found | {"Osip": 30}


def test_a_second_copy_is_not_counted_twice(gm):
    gm.play("Ford", "damage Doc 8")
    shutil.copy(gm.root / "Ford.msgpack", gm.root / "Ford (conflicted copy).msgpack")
    gm.shell("Ford", "damage Doc 1", "end")
    assert gm.heroes["Doc"].hp == 21 and not gm.pending
    assert [it.title for it in gm.campaign.archive.chronicle().own] == ["Ford"]
    gm.play("Ford (conflicted copy)", "damage Doc 2")
    assert gm.heroes["Doc"].hp == 19 and not gm.pending


def test_a_copy_of_a_prepared_fight_is_a_fight_of_its_own(gm):
    gm.prepare("Room", "add Thug side=gang")
    shutil.copy(gm.root / "Room.msgpack", gm.root / "Room again.msgpack")
    gm.play("Room", "damage Doc 8", "end")
    gm.play("Room again", "damage Doc 8", "end")
    assert gm.heroes["Doc"].hp == 14 and not gm.pending


def test_a_damaged_party_leaves_the_fights_listed(gm):
    gm.play("Ford")
    (gm.root / "party/party.msgpack").write_bytes(b"notes")
    with pytest.raises(EncounterError, match="isn't an Encounter log"):
        gm.campaign.update()
    assert gm.campaign.on_table == "Ford.msgpack"


def test_the_dead_can_be_raised_on_purpose_but_not_by_undoing_a_second_death(gm):
    gm.prepare("Stale")
    gm.play("Temple", "start")
    gm.on_party("set Doc life=dead")
    gm.shell("Stale", "set Doc life=dead")
    gm.settle("Stale")
    gm.shell("Stale", "undo")
    gm.settle("Stale")
    assert gm.heroes["Doc"].life == "dead"
    gm.play("Temple", "set Doc life=alive hp=5")
    assert (gm.heroes["Doc"].life, gm.heroes["Doc"].hp) == ("alive", 5)


@pytest.mark.parametrize("name", ["Doc", "doc"])
def test_a_new_hero_never_takes_a_retired_ones_place(gm, name):
    gm.play("Ford", "damage Doc 8", "end")
    gm.on_party("remove Doc")
    with pytest.raises(Refused, match="bring them back and rename them"):
        gm.on_party(f"add {name}")
    gm.on_party("return Doc", "rename Doc Elder", "remove Elder", f"add {name} hp=11")
    gm.shell("Ford", "heal Doc 5")
    gm.on_party("return Elder")
    assert (gm.heroes["Elder"].hp, gm.heroes[name].hp) == (27, 11)


@pytest.mark.parametrize("is_seen_at_once", [True, False])
def test_an_undone_catch_up_is_told_of_and_made_again(gm, is_seen_at_once):
    def behind():
        party, key = gm.campaign.party(), gm.id("Ford")
        return is_behind(Handover(party, key, gm.campaign.fight(key)))

    gm.play("Ford", "start", "damage Doc 2")
    gm.play("Mill", "damage Doc 7", "give Osip axe", "rename Osip Joe", "end")
    gm.play("Ford")
    assert not behind()
    assert gm.shell("Ford", "undo")["Doc"].hp == 28
    assert not is_seen_at_once or behind()
    gm.shell("Ford", "damage Doc 1", "damage Osip 4")
    assert behind()
    with pytest.raises(Refused, match="Another fight"):
        gm.campaign.catch_up(gm.id("Mill"))
    gm.campaign.catch_up(gm.id("Ford"))
    for here in (gm.shell("Ford"), gm.heroes):
        assert (here["Doc"].hp, here["Joe"].hp) == (20, 26)
        assert sorted(here["Joe"].weapons) == ["axe", "bow"]
    assert not behind() and not gm.pending


def test_a_hand_over_says_what_became_of_a_weapon_and_tells_a_death_once(gm):
    gm.play("Ford", "Osip: sheathe bow", "set Doc life=dead", "end")
    *_earlier, last = gm.campaign.party().log.events()
    assert last.text == "Carried over from Ford. Doc: −30 hp. Osip: bow put away. Doc dies."


def test_a_wound_from_the_campaigns_table_heals_on_after_the_table_is_gone(gm):
    gm.campaign.set_rules("witcher")
    gm.on_party("add Marta", "set Doc cra=10 firstaid=10")
    add_wounds(gm.campaign.folder, as_files(CALF))
    gm.play("Ford", "effect Marta torn-calf", "end")
    gm.campaign.delete("wounds.toml")
    gm.on_party(TREAT)
    assert [(name, it.stats) for name, it in gm.heroes["Marta"].effects.items()] == [
        ("bound", "spd:-2")
    ]


def test_catching_up_leaves_a_map_hidden_that_the_gm_hid_at_the_table(gm):
    gm.play("Ford", "map", "map hidden")
    gm.campaign.catch_up(gm.id("Ford"))
    with gm.open("Ford") as fight:
        assert fight.state.map_hidden


def test_a_dropped_weapon_is_still_told_of_after_an_older_fight_is_corrected(gm):
    gm.play("Ford", "damage Doc 8", "end")
    gm.play("Mill", "Doc: drop sword", "end")
    gm.shell("Ford", f"amend {step_of(gm, 'Ford', 'damage')} damage Doc 3")
    gm.settle("Ford")
    [dropped] = dropped_weapons(*gm.campaign.update()[:2], None)
    assert dropped.text == "Left on the ground in Mill: sword (Doc)."


def test_every_heros_dropped_weapon_is_told_of(gm):
    gm.on_party("give Osip club")
    gm.play("Ford", "Doc: drop sword", "Osip: drop club", "end")
    [dropped] = dropped_weapons(*gm.campaign.update()[:2], None)
    assert dropped.text == "Left on the ground in Ford: sword (Doc); club (Osip)."


@pytest.mark.parametrize(
    ("mistake", "mending"),
    [
        ("add Troll side=party", ["undo", "add Troll side=gang"]),
        ("add Troll side=party", ["amend {step} side=gang"]),
        ("set Thug side=party", ["undo"]),
    ],
)
@pytest.mark.parametrize("is_seen_between", [False, True])
def test_a_foe_who_was_put_in_the_party_by_mistake_leaves_it(gm, mistake, mending, is_seen_between):
    heroes = set(gm.heroes)
    gm.play("Ford", "start", mistake)
    gm.campaign.update()
    assert len(gm.heroes) == len(heroes) + 1
    with gm.open("Ford") as fight:
        step = fight.state.step
    for line in (*mending, "damage all 1"):
        gm.shell("Ford", line.format(step=step))
        if is_seen_between:
            gm.campaign.update()
    gm.campaign.update()
    assert set(gm.heroes) == heroes and not gm.pending


def test_a_hero_who_is_turned_against_the_party_stays_in_it(gm):
    gm.play("Ford", "start", "add Troll side=party")
    gm.campaign.update()
    gm.shell("Ford", "set Troll side=gang", "damage Troll 4")
    gm.campaign.update()
    assert gm.heroes["Troll"].hp == gm.heroes["Troll"].max_hp - 4


def test_a_hero_who_picks_up_an_allys_sword_leaves_their_own_to_that_ally(gm):
    gm.on_party("give Osip sword")
    gm.play("Ford", "Doc: drop sword", "Osip: draw sword swap", "Osip: drop sword")
    gm.shell("Ford", "Osip: pickup sword", "end")
    gm.campaign.gather(gm.id("Ford"))
    assert [*gm.heroes["Doc"].weapons] == ["sword"]
    assert sorted(gm.heroes["Osip"].weapons) == ["bow", "sword"]


@pytest.mark.parametrize("past", ["gift", "fight"])
def test_a_hero_with_a_past_outlasts_the_step_that_added_them(gm, past):
    gm.play("Ford", "start", "add Jo side=party")
    if past == "gift":
        gm.campaign.update()
        gm.on_party("give Jo spear")
    else:
        gm.campaign.update()
        gm.play("Mill", "damage Jo 5", "end")
        gm.play("Ford")
    gm.shell("Ford", f"amend {step_adding(gm, 'Jo')} --drop --skip")
    for _blow in range(3):
        gm.shell("Ford", "damage Doc 1")
        gm.campaign.update()
        assert "Jo" in gm.heroes


def step_adding(gm, name):
    with gm.open("Ford") as fight:
        return next(it.step for it in fight.events() if it.command.startswith(f"add {name}"))


def test_a_mistaken_hero_leaves_at_once_though_the_party_was_refitted(gm):
    gm.play("Ford", "start", "damage Doc 3", "add Ogre side=party")
    gm.campaign.update()
    party_orders.refit(gm.campaign.party(), ["Doc", "Ogre"])
    gm.shell("Ford", f"amend {step_adding(gm, 'Ogre')} side=gang")
    gm.campaign.update()
    assert "Ogre" not in gm.heroes


def test_a_mistaken_hero_does_not_come_to_a_fight_that_was_prepared_with_them(gm):
    gm.play("Ford", "start", "add Troll side=party")
    gm.campaign.update()
    gm.prepare("Mill", "add Thug side=gang")
    gm.shell("Ford", "undo")
    gm.campaign.update()
    assert set(gm.play("Mill")) == {*gm.heroes, "Thug"} and "Troll" not in gm.heroes


@pytest.mark.parametrize(("days", "hp"), [(None, 30), (1, 22)])
@pytest.mark.parametrize("way", [["undo", "undo", "redo", "redo"], ["undo 2", "redo 2"]])
def test_undo_and_redo_across_a_rest_bring_no_wound_back(gm, days, hp, way):
    gm.play("Ford", "start", "damage Doc 12")
    party = gm.campaign.update()[0]
    party_orders.rest(party, ["Doc"], days) if days else party_orders.refit(party, ["Doc"])
    gm.campaign.catch_up(gm.id("Ford"))
    for line in way:
        gm.shell("Ford", line)
        gm.campaign.update()
    assert gm.heroes["Doc"].hp == gm.shell("Ford")["Doc"].hp == hp


def test_a_redone_catch_up_does_not_wipe_out_what_the_party_has_done_since(gm):
    gm.play("Ford", "start", "damage Doc 12")
    party_orders.refit(gm.campaign.update()[0], ["Doc"])
    gm.campaign.catch_up(gm.id("Ford"))
    gm.shell("Ford", "mark rested", "undo 2")
    gm.on_party("give Doc axe")
    gm.shell("Ford", "switch rested")
    gm.campaign.update()
    assert "axe" in gm.heroes["Doc"].weapons


def test_a_mistaken_hero_of_an_older_fight_goes_when_its_correction_is_carried(gm):
    gm.play("Ford", "add Oops side=party", "end")
    gm.campaign.update()
    gm.play("Mill", "damage Doc 3", "end", party=["Doc"])
    gm.shell("Ford", f"amend {step_adding(gm, 'Oops')} side=gang")
    assert "Oops is no longer in it" in gm.pending["Ford"]
    gm.settle("Ford")
    assert "Oops" not in gm.heroes


def hero_with_a_past(gm, past, *lines):
    """Bor joins in Ford, and is given an axe or plays another fight. Returns his step."""
    gm.play("Ford", "start", "add Bor side=party hp=40 weapons=spear", *lines)
    gm.campaign.update()
    if past == "gift":
        gm.on_party("give Bor axe")
    else:
        gm.play("Mill", "give Bor axe", "end")
        gm.play("Ford")
    return step_adding(gm, "Bor")


def numbers_of(hero):
    return hero.hp, hero.max_hp, sorted(hero.weapons)


BOR = 40, 40, ["axe", "spear"]


@pytest.mark.parametrize("past", ["gift", "fight"])
@pytest.mark.parametrize("is_seen_between", [False, True])
@pytest.mark.parametrize("ending", ["leave", "carry", "undo"])
def test_adding_a_hero_anew_takes_nothing_from_them_unasked(gm, past, is_seen_between, ending):
    gm.shell("Ford", f"amend {hero_with_a_past(gm, past)} --drop --skip")
    if is_seen_between:
        gm.campaign.update()
    gm.shell("Ford", "add Bor side=party hp=25")
    assert numbers_of(gm.heroes["Bor"]) == BOR and "loses: spear" in gm.pending["Ford"]
    gm.restart()
    gm.shell("Ford", "damage Bor 2")
    assert numbers_of(gm.heroes["Bor"]) == (38, *BOR[1:]) and "−15 hp" in gm.pending["Ford"]
    if ending == "undo":
        gm.shell("Ford", "undo 3")  # the blow, the catching up and the joining
    else:
        gm.settle("Ford", carry=ending == "carry")
    right = {"leave": (38, *BOR[1:]), "carry": (23, 25, ["axe"]), "undo": BOR}[ending]
    assert (numbers_of(gm.heroes["Bor"]), gm.pending) == (right, {})
    assert ending == "undo" or numbers_of(gm.shell("Ford")["Bor"]) == right


@pytest.mark.parametrize("way", [["undo 4"], ["undo"] * 4, ["amend {step} --drop --skip"]])
def test_a_hero_who_stays_loses_the_wounds_of_a_fight_that_they_are_no_longer_in(gm, way):
    step = hero_with_a_past(gm, "gift", "damage Bor 5", "damage Bor 3")
    assert gm.heroes["Bor"].hp == 32
    for line in way:
        gm.shell("Ford", line.format(step=step))
        gm.campaign.update()
    assert "Bor" not in gm.shell("Ford")
    assert (numbers_of(gm.heroes["Bor"]), gm.pending) == (BOR, {})
    gm.shell("Ford", "redo 4" if "undo" in way[0] else "undo")
    assert (numbers_of(gm.heroes["Bor"]), gm.pending) == ((32, *BOR[1:]), {})


def test_a_hero_who_stays_is_not_hurt_as_the_foe_that_they_were_amended_to(gm):
    gm.shell("Ford", f"amend {hero_with_a_past(gm, 'gift')} side=gang")
    for _blow in range(2):
        gm.campaign.update()
        gm.shell("Ford", "damage Bor 5")
    assert (numbers_of(gm.heroes["Bor"]), gm.pending) == (BOR, {})


@pytest.mark.parametrize("away", ["erased", "retired", "dead"])
def test_a_hero_who_is_back_in_the_party_is_back_in_a_prepared_fight(gm, away):
    gm.play("Ford", "start", "add Bor side=party")
    gm.campaign.update()
    gm.prepare("Mill", "add Thug side=gang")
    if away == "erased":
        gm.shell("Ford", "undo")
    else:
        gm.on_party("remove Bor" if away == "retired" else "set Bor life=dead")
    assert "Bor" not in gm.play("Mill")
    if away == "erased":
        gm.play("Ford", "redo")
    else:
        gm.on_party("undo")
    gm.on_party("give Bor axe")
    bor = gm.play("Mill")["Bor"]
    assert (bor.life, bor.posture, [*bor.weapons], gm.pending) == ("alive", "standing", ["axe"], {})


def test_a_hero_whom_the_gm_took_out_of_a_prepared_fight_stays_out(gm):
    gm.prepare("Mill", "remove Doc")
    assert "Doc" not in gm.play("Mill")


@pytest.mark.parametrize("way", [["undo", "undo", "redo"], ["undo 3", "redo 2"]])
def test_a_redone_wound_that_had_healed_stays_healed(gm, way):
    gm.play("Ford", "start", "damage Doc 12")
    gm.on_party("heal Doc 12")
    for line in (*way, "damage Doc 1"):
        gm.shell("Ford", line)
        gm.campaign.update()
    assert (gm.heroes["Doc"].hp, gm.pending) == (29, {})


def test_a_new_wound_counts_though_an_undone_one_had_healed(gm):
    gm.play("Ford", "start", "damage Doc 12")
    gm.on_party("heal Doc 12")
    for line in ("undo 2", "damage Doc 12"):
        gm.shell("Ford", line)
        gm.campaign.update()
    assert gm.heroes["Doc"].hp == 18


def test_undoing_a_correction_that_was_left_offers_nothing(gm):
    gm.play("Ford", "damage Doc 8", "end")
    gm.play("Mill", "damage Doc 3", "end")
    gm.shell("Ford", f"amend {step_of(gm, 'Ford', 'damage')} --drop")
    gm.settle("Ford", carry=False)
    gm.shell("Ford", "undo")
    assert (gm.heroes["Doc"].hp, gm.pending) == (19, {})


def test_going_back_to_a_heros_first_joining_offers_nothing_that_was_left(gm):
    hero_with_a_past(gm, "gift", "damage Bor 10")
    for line in ("undo 3", "add Bor side=party hp=50 weapons=sword"):
        gm.shell("Ford", line)
        gm.campaign.update()
    gm.settle("Ford", carry=False)
    gm.shell("Ford", "switch 1")
    assert (numbers_of(gm.heroes["Bor"]), gm.pending) == ((30, *BOR[1:]), {})


def test_a_hero_who_is_added_again_is_brought_up_to_date(gm):
    hero_with_a_past(gm, "fight")
    for line in ("undo 2", "add Bor side=party hp=40 weapons=spear"):
        gm.shell("Ford", line)
        gm.campaign.update()
    assert numbers_of(gm.shell("Ford")["Bor"]) == BOR


def test_the_table_follows_a_party_that_changed_while_the_server_was_off(gm):
    gm.prepare("Mill", "add Thug side=gang")
    gm.on_party("remove Doc")
    gm.play("Mill")
    with gm.campaign.archive.open_party_log() as log:
        log.run(["return Doc", "damage Osip 4"])
    gm.restart()
    gm.campaign.update()
    assert {name: it.hp for name, it in gm.shell("Mill").items()}.items() > {
        ("Doc", 30),
        ("Osip", 26),
    }


def test_a_hero_who_is_undone_on_the_party_page_leaves_a_prepared_fight(gm):
    gm.on_party("add Bor")
    gm.prepare("Mill", "add Thug side=gang")
    gm.on_party("undo")
    gm.restart()
    assert "Bor" not in gm.play("Mill") and "Bor" not in gm.heroes


def test_a_hero_who_is_undone_on_the_party_page_but_fights_on_is_not_lost(gm):
    gm.on_party("add Bor hp=40")
    gm.play("Ford", "start")
    gm.on_party("undo")
    assert "Bor" not in gm.heroes
    gm.shell("Ford", "damage Bor 3")
    assert gm.heroes["Bor"].hp == 37
