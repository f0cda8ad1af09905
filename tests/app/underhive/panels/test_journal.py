"""The log's entries for an Underhive battle."""

import random

import wartable
from tests.underhive.table import fighter, position
from wartable.storage.reference import load_with_content
from wartable.underhive.options import Act, Play, Reload
from wartable.underhive.state import Score
from wartable_app.tables.underhive import KIT

LASGUN = "Lasgun. 9″, BS 4+, Short range +1."


def told(game):
    view = game.view()
    return KIT.entries(view.log, view)


def rolls(entry):
    return [(each.name, each.faces) for each in entry.dice]


def duel(*others):
    ann, bob = fighter("Ann", (2, 12), "lasgun"), fighter("bob", (12, 12), "armour.flak")
    return position(ann, bob, fighter("cal", (22, 22)), *others)


def test_a_shot_is_one_entry_with_each_roll_named():
    table = duel()
    table.shoot("Ann", "bob", dice="4 1 5 2 serious")
    (entry,) = told(table.game)
    assert (entry.title, entry.note) == ("Ann shoots bob", f"{LASGUN} Seriously Injured.")
    assert rolls(entry) == [
        ("Hit 3+", (4,)),
        ("Firepower", ("1",)),
        ("Wound 4+", (5,)),
        ("Save 6+", (2,)),
        ("Injury", ("serious",)),
    ]
    assert entry.rule == "underhive.action.shoot"
    assert "Short range +1" in entry.dice[0].note


def test_each_way_that_a_shot_can_end_is_put_in_words():
    endings = {
        "2 1": "A miss.",
        "4 1 3": "Pinned, no wound.",
        "4 1 4 6": "Pinned, saved.",
        "4 1 4 1 flesh": "Pinned, 1 Flesh Wound.",
        "4 1 4 1 out": "Out of Action.",
    }
    for dice, words in endings.items():
        table = duel()
        table.shoot("Ann", "bob", dice=dice)
        assert told(table.game)[0].note == f"{LASGUN} {words}"


def test_a_stray_shot_names_whom_it_hit():
    table = duel(fighter("Dee", (7, 13.2)))
    table.shoot("Ann", "bob", dice="1 1 2 1")
    assert told(table.game)[0].note == f"{LASGUN} A miss. Dee: Pinned, no wound."


def test_a_reload_is_not_taken_for_part_of_the_shot_before_it():
    table = position(fighter("Ann", (2, 12), "autogun"), fighter("bob", (9, 12)))
    table.shoot("Ann", "bob", dice="1 ammo 1")
    table.choose(Reload(table.gun("Ann")), dice="6")
    shot, reload, *_ = told(table.game)
    assert [name for name, _ in rolls(shot)] == ["Hit 3+", "Firepower", "Ammo 4+"]
    assert "Out of Ammo" in shot.note
    assert reload.dice[0].faces == (6,)


def test_two_moves_are_told_as_one():
    table = duel()
    table.move("Ann", (2, 8))
    table.move("Ann", (5, 8))
    assert told(table.game)[0][:3] == (0, "Ann moves", "4″. Then 3″.")


def test_every_die_of_a_battle_is_shown_and_every_link_leads_to_a_rule():
    game, chooser = wartable.new_game("underhive", 3, own_content=False), random.Random(3)
    for _ in range(300):
        options = game.decision.options
        attacks = [each for each in options if each.type in ("shoot", "charge", "strike")]
        game.choose(chooser.choice(attacks or options))
        if game.over:
            break
    log, entries = game.view().log, told(game)

    def faces(rolled):
        return sorted(f"{each.die} {face}" for each in rolled for face in each.faces)

    assert faces(d for each in entries for d in each.dice) == faces(e.dice for e in log if e.dice)
    assert len(entries) < len(log) * 0.6
    reference = load_with_content("underhive")
    assert [each.rule for each in entries if reference.get(each.rule) is None] == []


def test_like_scores_share_a_line_and_the_lines_add_up():
    table = duel()
    casket, kill = Score(1, "Casket secured", "a"), Score(3, "bob went Out of Action", "b")
    table.state.players[0].scores = (casket, kill, casket)
    lines = KIT.score_lines(table.game.view(), 0)
    assert [line[:2] for line in lines] == [("Casket secured ×2", 2), (kill.title, 3)]


def test_set_up_is_told_without_repeats_or_misleading_neighbours():
    game = wartable.new_game("underhive", 2, battlefield="book", setup="full")
    while not game.state.round:
        game.choose(game.decision.decline or game.decision.options[0])
    titles = [each.title for each in told(game)]
    named = [getattr(roll, "name", "") for each in told(game) for roll in each.dice]
    assert [*titles, *named].count("Another loot casket on 4+") == 2
    assert sum("choose 2 Tactics cards" in each for each in titles) == 2
    raid = wartable.new_game("underhive", 2, scenario="smash-and-grab")
    assert "One casket is rigged with a frag trap" in [each.title for each in told(raid)]


def test_a_card_played_before_the_rolls_leaves_the_fight_whole():
    ann, bob = fighter("Ann", (2, 12), "fighting-knife"), fighter("bob", (3, 12), facing=180)
    table = position(ann, bob, hands=(("knockout-blow",), ())).activate("Ann")
    game = table.game
    game.choose(Act("fight"))
    while Play("knockout-blow") not in game.decision.options:
        game.choose(game.decision.options[0])
    table._dice = ["1"]
    game.choose(Play("knockout-blow"))
    fight = next(each for each in told(game) if each.title == "Ann attacks bob")
    assert fight.dice[0].name.startswith("Hit")
