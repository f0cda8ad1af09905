"""Shooting, fighting, casualties and the panels, with the mouse and keys."""

from dataclasses import replace

from tests.app.doubles.clicker import seated
from tests.doubles.table import RIFLE, area, box, objective, position, squad, trait, unit, weapon
from wartable.doubles.forces import Ability, Hold
from wartable.doubles.options import Aim
from wartable.doubles.state import Place
from wartable_app.tables.doubles import KIT

PISTOL = weapon("Pistol", 12, "close-quarters")


def range_day(*more, **terms):
    """Six rifles, 9″ from five foes."""
    shooters, foes = unit("Ours", (10, 30), 6, RIFLE), unit("foes", (10, 20), 5)
    return position(shooters, foes, *more, phase="shooting", **terms)


def test_a_target_shows_its_odds_and_one_click_shoots_it():
    table = range_day()
    with seated(table.game) as player:
        # 6 shots, hitting 4/6, wounding 1/2 and unsaved 1/2.
        assert player.table.mode.notes() == {"foes": "−1.0"}
        assert player.ui.sees("1.0 slain") and player.ui.sees("S4 against T4")
        assert player.ui.audit_every_size() == []
        player.roll(table, "1 2 3 4 5 6  1 1 4 4  4 1")
        player.click("foes")
        view = table.game.view()
        (entry,) = (each for each in KIT.entries(view.log, view) if "Rifle" in each.title)
        told = [(each.name, each.outcome) for each in entry.dice]
        assert told == [("Hit 3+", "4 of 6"), ("Wound 4+", "2 of 4"), ("Save 4+", "1 of 2")]


def test_a_barred_target_says_why():
    table = range_day(unit("far", (50, 2)))
    with seated(table.game) as player:
        player.click("far")
        assert player.ui.sees("out of range of Rifle") and not table.events("attack")


def test_the_proposed_casualty_can_be_changed_by_a_click():
    table = range_day().choose("foes", dice="3 1 1 1 1 1  4  1")
    with seated(table.game) as player:
        spared = player.table.mode.order[0]
        taken = (spared + 2) % 5
        player.click("foes", taken)
        player.ui.press("Enter")
        assert [each.id for each in table["foes"].fallen] == [taken]


def test_models_are_split_between_two_targets():
    table = range_day(unit("others", (20, 22), 5))
    with seated(table.game) as player:
        ui = player.ui
        player.hover("foes")
        ui.perform("massed.split")
        ui.click("split 0")
        player.click("Ours", 4)
        player.click("others")
        assert player.table.mode.tray().loadout.attack.aims == (
            Aim("rifle", 0, "foes", (0, 1, 2, 3)),
            Aim("rifle", 0, "others", (5, 4)),
        )
        assert ui.sees("2 targets") and ui.audit() == []
        player.roll(table, "1 1 1 1  1 1")
        ui.press("Space")
        rolls = [(e.data["target"], len(e.dice.faces)) for e in table.events("hit-roll")]
        assert rolls == [("foes", 4), ("others", 2)]


def test_taking_up_the_pistols_puts_down_the_rifles_and_a_profile_can_be_changed():
    plain = weapon("Rifle", 24, attacks=3)
    rifle = replace(plain, profiles=(*plain.profiles, replace(RIFLE.profiles[0], name="Single")))
    table = position(
        unit("Ours", (10, 30), 2, rifle, PISTOL), unit("foes", (10, 20)), phase="shooting"
    )
    with seated(table.game) as player:
        ui = player.ui
        ui.perform("massed.split")
        loadout = player.table.mode.tray().loadout
        ui.click("profile 0")
        ui.click("Single")
        assert loadout.attack.aims == (Aim("rifle", 1, "foes", (0, 1)),)
        ui.click(ui.find("line 1").rect.move(20, 8).topleft)
        player.click("foes")
        assert loadout.attack.aims == (Aim("pistol", 0, "foes", (0, 1)),)


def test_one_models_attacks_are_split_in_melee():
    hero = unit("Hero", (10, 30), 1, weapon("Sword", attacks=3))
    table = position(hero, unit("left", (8.5, 30)), unit("right", (11.5, 30)), phase="fight")
    with seated(table.game) as player:
        player.hover("left")
        player.ui.perform("massed.split")
        player.ui.click("split 0")
        player.click("right")
        player.roll(table, "1 1  1")
        player.ui.press("Space")
        rolls = [(e.data["target"], len(e.dice.faces)) for e in table.events("hit-roll")]
        assert rolls[:2] == [("left", 2), ("right", 1)]


def test_a_firing_deck_lists_the_lent_guns_and_the_passengers_are_shown():
    truck = unit("Truck", (10, 30), 1, "vehicle", trait("firing-deck", 2), hold=Hold(5))
    riders = unit("Riders", (0, 0), 3, RIFLE, place=Place.EMBARKED, transport="Truck")
    table = position(truck, riders, unit("foes", (10, 20)), phase="shooting")
    with seated(table.game) as player:
        player.ui.perform("massed.split")
        for words in ("2 of 3, lent by Riders", "Carries Riders", "Riders: 3, In Truck"):
            assert player.ui.sees(words)


def test_a_teammate_can_be_let_to_go_next():
    table = range_day(unit("Mates", (20, 30), 1, RIFLE, seat=1))
    with seated(table.game) as player:
        player.click("Mates")
        assert player.ui.sees("your teammate")
        player.ui.perform("doubles.defer")
        assert table.asked == (1, "shoot") and player.ui.sees("Ben’s shooting")


def test_a_mission_action_is_started_from_its_button():
    terms = {"objectives": [objective((12, 22))], "primaries": ("sabotage", None)}
    table = position(unit("Ours", (12, 23)), unit("foes", (50, 2)), phase="shooting", **terms)
    with seated(table.game) as player:
        player.ui.click("Sabotage, ")
        assert "action" in {each.kind for each in table.game.view().log}


def test_the_card_has_statuses_and_marks_what_is_not_enforced():
    odd = Ability("plain/odd-rule", "Odd Rule", "unit", "It does something odd.")
    leader = squad("Chief", 1, "character", wounds=4)
    ours = unit("Ours", (10, 30), 2, RIFLE, odd, leaders=[leader], shocked=True, control=2)
    ruin = area(box(8, 28, 16, 33), light=[box(8, 32, 9, 33)])
    table = position(ours, unit("foes", (10, 20)), phase="shooting", areas=[ruin])
    with seated(table.game) as player:
        ui = player.ui
        for words in ("Battle-shocked", "Hidden", "In cover", "Odd Rule", "not enforced", "W4"):
            assert ui.sees(words)
        assert "0" in [each.wording for each in ui.find("stat:OC").walk()]
        ui.perform("doubles.notice")
        assert ui.sees("Not enforced") and ui.sees("Ours: Odd Rule") and ui.audit() == []


def test_a_rule_is_applied_by_hand_and_changes_the_odds():
    table = range_day()
    with seated(table.game) as player:
        ui = player.ui
        ui.perform("doubles.by-hand")
        assert ui.find("Apply").disabled and ui.audit() == []
        ui.click("rule name")
        ui.type("Steady Aim")
        ui.click("Apply")
        assert table.log[-1].startswith("Steady Aim (by hand). Ours: +1 to hit")
        # 6 shots, now hitting 5/6.
        assert player.table.mode.notes()["foes"] in ("−1.2", "−1.3")


def test_casualties_fall_in_the_animation_before_the_next_view_is_shown():
    table = position(unit("Ours", (10, 30), 1, RIFLE), unit("foes", (10, 20)), phase="shooting")
    with seated(table.game, speed="fast") as player:
        table.game._script = lambda roll: [1 if roll.seat else 6] * roll.count
        player.click("foes")
        left = set()
        while player.screen.playing:
            left.add(len(player.table.mode.battle.unit["foes"].models))
            player.ui.step(0.1)
        assert left == {1, 0}
