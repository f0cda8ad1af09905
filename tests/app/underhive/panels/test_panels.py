"""The panels round the Underhive board, each on its own."""

import pytest

import wartable
from tests.app.driver import Driver, screen_of
from tests.underhive.table import fighter, position
from wartable.underhive.actions.attacks import stance
from wartable.underhive.actions.menu import menu
from wartable.underhive.armoury import carried
from wartable.underhive.content import Arm
from wartable.underhive.options import Play, Strike
from wartable.underhive.state import Gun, Posture
from wartable.underhive.strikes import Bout
from wartable_app.tables.underhive import KIT, panels
from wartable_app.widgets import Column, Row, Scroll


def showing(widget, **size):
    ui = Driver(screen_of(Column(widget, anchor="top-left", **size)), size=(1280, 680))
    ui.app.change_settings(volume=0)
    return ui


def settled(ui):
    ui.step()
    ui.step()
    return ui.texts()


def duel(*kit, **changes):
    ann, bob = fighter("Ann", (2, 12), *kit), fighter("bob", (12, 12), "armour.flak", facing=180)
    return position(ann, bob, **changes).activate("Ann")


def test_the_fighter_panel_shows_what_has_changed_and_why():
    ann = fighter("Ann", (2, 12), "lasgun", "armour.mesh", flesh_wounds=1, broken=True)
    table = position(ann, fighter("Amy", (2, 2)), fighter("bob", (12, 12)))
    table["Ann"].empty = (table.gun("Ann"),)
    panel = panels.FighterPanel(print)
    with showing(panel, width=276, height=470) as ui:
        panel.show(table.battle, table["Ann"])
        shown = settled(ui)
        assert {"T 2", "Out of Ammo", "Broken", "Mesh armour, save 5+"} <= set(shown)
        ui.hover("stat:T")
        ui.wait(0.3)
        tip = [each.wording for each in ui.screen.tooltips.showing.walk()]
        assert "Printed 3. 1 Flesh Wound −1." in tip
        ui.click("Plentiful")
        assert ui.sees("Plentiful")
        assert len(ui.app.screens) == 2


def test_an_armoury_folds_to_fit_and_any_profile_can_be_picked():
    shotgun = Arm("shotgun", ammunition=("inferno",))
    table = duel(shotgun, "plasma-pistol", "laspistol", "frag-grenade", "skill.dodge")
    ann, picked = table["Ann"], []
    guns = [each.gun for each in carried(table.battle, ann)]
    panel = panels.FighterPanel(picked.append)
    with showing(panel, width=276, height=470) as ui:
        panel.show(table.battle, ann, guns, guns[:1])
        settled(ui)
        assert not any(each.overflows for each in ui.widgets(Scroll))
        ui.click("gun:3:standard")
        ui.press("W")
        assert picked == [guns[-1], guns[1]]
        assert ui.audit() == []


def test_two_pistols_pair_up_and_anything_else_replaces():
    table = duel("laspistol", "plasma-pistol", "lasgun")
    las, low, high, rifle = Gun(0, "standard"), Gun(1, "low"), Gun(1, "maximal"), Gun(2, "standard")

    def click(chosen, gun):
        return panels.toggled(table.battle, table["Ann"], chosen, gun)

    assert click((las,), low) == (las, low)
    assert click((las, low), high) == (las, high)
    assert click((las, low), las) == (low,)
    assert click((low,), high) == (high,)
    assert click((las, low), rifle) == click((rifle,), rifle) == (rifle,)


def test_the_gang_list_holds_a_dozen_and_flips_to_the_other_gang():
    ours = [fighter(f"Ann {n}", (2, 1.5 * n + 2), ready=n != 1) for n in range(12)]
    table = position(*ours, fighter("bob", (12, 12), posture=Posture.PINNED))
    clicked = []
    gang = panels.GangList(clicked.append, lambda _: None)
    with showing(gang, width=276) as ui:
        gang.show(table.battle, 0)
        assert {"Ann 0: Ready", "Ann 1: Activated"} <= set(settled(ui))
        assert not any(each.overflows for each in ui.widgets(Scroll))
        ui.click("Reds")
        ui.click("bob: Ready, Pinned")
        assert clicked == [table.id("bob")]


def test_the_action_bar_takes_keys_and_refuses_with_the_rule():
    table, pressed = duel("lasgun"), []
    entries = menu(table.battle)
    bar = panels.ActionBar(pressed.append)
    with showing(bar, width=1270) as ui:
        bar.show(table.battle, table["Ann"], entries)
        settled(ui)
        ui.press("S", "M")
        ui.click("Aim")
        ui.press("G")
        assert [each.name for each in pressed] == ["shoot", "move", "aim"]
        assert ui.sees(next(each for each in entries if each.name == "coup-de-grace").bar.reason)
        bar.show(table.battle, table["Ann"], [*entries, *entries][:12])
        settled(ui)
        assert ui.audit() == []


@pytest.fixture
def aside():
    played = []
    widget = panels.Aside(played.append)
    with showing(widget, width=276, max_height=600) as ui:
        yield ui, widget, played


def aim_at_bob(table, widget):
    ann = table["Ann"]
    widget.odds.shot(table.battle, ann, table.shot("Ann", "bob"), stance(table.battle, ann))


def test_the_odds_of_a_shot(aside):
    ui, widget, _ = aside
    aim_at_bob(duel("lasgun"), widget)
    shown = set(settled(ui))
    assert {"Lasgun, 9″", "Short range", "3+", "S3 against T3: 4+", "Save 6+"} <= shown
    assert {"67%", "28%"} <= shown  # 2/3 hit; then 1/2 wound and 5/6 are not saved.
    assert "Aim first to hit on 2+ (83%)." in shown


@pytest.mark.rule("underhive.general.no-premeasuring")
def test_by_the_book_the_card_gives_no_distance_and_no_odds(aside):
    ui, widget, _ = aside
    table = duel("lasgun", open_measuring=False)
    aim_at_bob(table, widget)
    shot = " ".join(settled(ui))
    widget.odds.charge(table.battle, table["Ann"], table["bob"])
    for shown in (shot, " ".join(settled(ui))):
        assert "nothing is measured" in shown
        assert not any(each in shown for each in ("9″", "%", "Short range", "Hits on", "Too far"))


def test_the_odds_of_a_charge_a_blast_and_a_strike(aside):
    ui, widget, _ = aside
    ann = fighter("Ann", (2, 12), "frag-grenade", "fighting-knife")
    table = position(ann, fighter("Amy", (10, 13.5)), fighter("bob", (9.5, 12))).activate("Ann")
    battle, ann = table.battle, table["Ann"]
    widget.odds.charge(battle, ann, table["bob"])
    assert {"6.5″", "67%"} <= set(settled(ui))  # 5″ and a D3 of 2 or 3.
    widget.odds.shot(battle, ann, table.shot("Ann", (9.5, 12.5)), stance(battle, ann))
    assert {"Amy  yours, injured", "bob  injured"} <= set(settled(ui))
    knife = Strike((table.gun("Ann", "fighting-knife"),))
    widget.odds.strike(battle, ann, knife, Bout((table.id("bob"),), charging=True))
    assert {"Fighting knife ×2", "75%"} <= set(settled(ui))
    assert ui.audit() == []


def test_a_hand_is_face_down_to_others_and_lit_when_it_can_be_played(aside):
    ui, widget, played = aside
    table = duel("lasgun", hands=(("stimm-surge", "last-gasp"), ("click",)))
    for seats in ((), (1,)):
        view = table.game.view(seats)
        widget.show(table.battle, view, 0, view.decision)
        assert "2 cards, face down" in settled(ui)
        assert not any(map(ui.sees, ("Stimm", "Gasp")))
        assert ui.sees("Click") == (1 in seats)
    view = table.game.view(0)
    widget.show(table.battle, view, 0, view.decision)
    assert {"Last Gasp", view.content.tactics["stimm-surge"].text} <= set(settled(ui))
    ui.click("play:stimm-surge")
    assert played == [Play("stimm-surge")]


def test_the_top_bar_and_thumbnail_from_set_up_to_play():
    table = duel("lasgun")
    view = table.game.view()
    assert panels.stage(view) == ("Round 1", "Action phase", 0, (0, "Priority"))
    with showing(Row(*(panels.ready_pips(view, seat) for seat in (0, 1)))) as ui:
        assert settled(ui) == ["0 of 1 ready", "1 of 1 ready"]
        bare = wartable.new_game("underhive", 1, battlefield="book", own_content=False).view()
        assert panels.stage(bare)[:2] == ("Setting up", "Laying tiles")
        assert {KIT.thumbnail(each, (160, 92)).size for each in (view, bare)} == {(160, 92)}
