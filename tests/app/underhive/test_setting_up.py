"""Set-up through the real screens, with posted events."""

from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import pygame
import pytest

from tests.app.driver import Driver
from tests.app.menus.visiting import pick
from tests.underhive.table import fighter, position
from wartable.engine.game import Game
from wartable.engine.options import Done
from wartable.geometry.plane import Point, ahead, distance, turn_between
from wartable.underhive.battle import Battle
from wartable.underhive.floor import tile_shape
from wartable.underhive.options import Act, Activate, Go
from wartable.underhive.scenarios import zones
from wartable.underhive.state import Phase, Place
from wartable.underhive.terrain import Ductway, Kind, Laid, Marker
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.screens.handover import HandOverScreen
from wartable_app.screens.table import TableScreen
from wartable_app.tables.underhive.art.ground import Ground
from wartable_app.tables.underhive.setting_up.marking import Marking
from wartable_app.widgets import RuleLink

PEOPLE = Arrangement((Seat("Mira"), Seat("Tom")), open_hands=True)
SCENARIOS = [
    "tunnel-skirmish",
    "the-trap",
    "forgotten-riches",
    "the-marauders",
    "sneak-attack",
    "smash-and-grab",
]
SPECIAL = ("stragglers", "excuse", "quarry", "home")


@pytest.fixture(autouse=True)
def unlit_ground(monkeypatch):
    """Lighting the battlefield anew after each tile would take most of the time."""
    monkeypatch.setattr(Ground, "draw", lambda self, target, origin, inch: target.fill("black"))


class Player:
    """Two people at one screen."""

    def __init__(self, ui):
        self.ui, self.screen, self.game = ui, ui.app.screens[0], ui.app.screens[0].game

    @property
    def mode(self):
        return self.screen.table.mode

    @property
    def battle(self):
        return Battle(self.game.state, self.game.content, [])

    def pixel(self, point):
        return tuple(map(round, self.screen.table.board.lens.pixel(point)))

    def click(self, point):
        self.ui.click(self.pixel(point))

    def press(self, target):
        """Once a double press can no longer be meant."""
        self.ui.step(0.5)
        self.ui.click(target)

    def refused(self, words, rule):
        links = [each.rule for each in self.ui.app.toasts.walk() if isinstance(each, RuleLink)]
        return any(words in each.wording for each in self.ui.app.toasts.walk()) and rule in links

    def answer(self):
        """Make the next choice as a person would, ending each step of building early."""
        ui, decision = self.ui, self.game.decision
        first, kind = decision.options[0], decision.kind
        if isinstance(self.mode, Marking):
            for key in list(self.mode.picks)[len(self.mode.marked) : max(1, self.mode.run.least)]:
                ui.click(f"pick {key}")
            self.press("confirm picks")
        elif decision.window or (isinstance(decision.decline, Done) and self.has_built(decision)):
            self.press("decline")
        elif kind == "tile":
            self.take_face(first.tile)
            ui.press(*"E" * first.turns)
            self.click(ahead(tile_shape(Laid("", first.column, first.row))[0], 45, 8.5))
        elif decision.about.get("what") == "fighter" and self.battle.on_table(decision.seat):
            self.press("Place the rest for me")
        elif kind in ("door", "place"):
            ui.hover(self.pixel(first.at))
            if decision.about.get("what") == "barricade":
                ui.press(*"E" * round(first.bearing % 180 / 15))
            is_duct = decision.about.get("what") == "ductway"
            self.click(ahead(first.at, first.bearing, 0.8 * is_duct))
        elif kind in ("edge", "escape", "half"):
            self.click(Point(*self.middle_of(zones.strip(self.battle.field.floor, first.what, 2))))
        elif kind == "home":
            self.click(zones.tile_middle(self.battle.field.floor, int(first.what)))
        elif kind == "contents":
            self.click(self.game.state.terrain.piece(first.what).at)
        else:
            self.press(str(first))

    def has_built(self, decision):
        if decision.kind == "door":
            return bool(self.game.state.terrain.doors)
        if decision.about.get("what") == "obstacle":
            return bool(self.battle.field.all(Kind.OBSTACLE))
        return decision.kind == "tile"

    @staticmethod
    def middle_of(box):
        return (box[0].x + box[2].x) / 2, (box[0].y + box[2].y) / 2

    def take_face(self, face):
        while not any(each.name == f"face {face}" for each in self.ui.widgets()):
            self.ui.click("more right")
        if face != self.game.decision.about["faces"][0]:
            self.ui.click(f"face {face}")


@contextmanager
def seated(game):
    def screen(app):
        app.change_settings(animation_speed="instant")
        return TableScreen(app, game)

    with Driver(screen, size=(1280, 680)) as ui:
        yield Player(ui)


def table(until=None, seed=1, hidden=False, **keywords):
    """At the first decision of that kind, or at which that thing is placed."""
    keywords = {"battlefield": "book", "setup": "full"} | keywords
    terms = replace(PEOPLE, open_hands=not hidden, keywords=keywords)
    game = terms.start("underhive", seed)
    while until and until not in (game.decision.kind, game.decision.about.get("what")):
        game.choose(game.decision.decline or game.decision.options[0])
    return seated(game)


def in_battle(scene, name, action):
    """With that action of that fighter just begun."""
    PEOPLE.keep_in(scene.game)
    if scene.decision.kind == "activate":
        scene.game.choose(Activate(scene.id(name)))
    scene.game.choose(action)
    return scene.game


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_whole_set_up_by_the_book(scenario, monkeypatch):
    if scenario not in ("forgotten-riches", "smash-and-grab"):  # These two draw every mode.
        monkeypatch.setattr(TableScreen, "paint", lambda self, surface: None)
    with table(scenario=scenario) as player:
        game, met = player.game, set()
        while game.state.round == 0:
            before = game.decision
            step = before.kind, before.about.get("what")
            if step not in met and (scenario == "smash-and-grab" or before.kind in SPECIAL):
                assert player.ui.audit() == []
            met.add(step)
            player.answer()
            assert game.decision is not before, (before.prompt, player.ui.texts())
        assert {"tile", "door", "tactics", "crew", "place"} <= {kind for kind, _ in met}
        assert len(game.state.terrain.tiles) in game.content.scenarios[scenario].tiles
        assert all(player.battle.on_table(seat) for seat in (0, 1))
        assert not any(each.place is Place.WAITING for each in game.state.fighters)


@pytest.mark.parametrize(
    ("scenario", "kind"),
    [("looters", "escape"), ("border-dispute", "half"), ("rescue-mission", "captive")],
)
def test_an_escape_edge_a_half_and_a_captive_are_chosen_by_clicking(scenario, kind):
    with table(kind, scenario=scenario, battlefield="random") as player:
        before = player.game.decision
        assert player.ui.audit() == []
        player.answer()
        assert player.game.decision is not before
        assert player.game.state.mission.edges or player.game.state.mission.captives


def test_a_tile_is_picked_turned_and_laid_where_its_ghost_is():
    with table() as player:
        ui, face = player.ui, player.game.decision.about["faces"][2]
        ui.click(f"face {face}")
        ui.press("E", "E")
        ui.click("turn left")
        ui.click(f"face {face}")
        player.click(Point(-4, 9))
        assert player.game.state.terrain.tiles == (Laid(face, 0, 0, 2),)
        assert not any(each.name == f"face {face}" for each in ui.widgets())


def test_a_lone_terminal_goes_on_the_side_pointed_at():
    with table("door") as player:
        slot = player.game.decision.about["slots"][0]
        side = ahead(slot.at, slot.bearing + 90, 0.4)
        pick(player.ui, "terminals", "One side")
        player.click(side)
        (door,) = player.game.state.terrain.doors
        (terminal,) = door.terminals
        assert door.at == slot.at
        assert distance(terminal, side) < distance(terminal, ahead(slot.at, slot.bearing - 90, 0.4))


def test_a_door_far_from_any_doorway_is_refused_with_its_rule():
    with table("door") as player:
        slots = player.game.decision.about["slots"]
        squares = player.battle.field.floor.open_squares
        player.click(max(squares, key=lambda at: min(distance(at, each.at) for each in slots)))
        assert player.refused("gap of one or two squares", "underhive.battlefield.doorways")
        assert player.game.state.terrain.doors == ()


def test_a_barricade_is_turned_by_dragging():
    with table("barricade") as player:
        at = player.game.decision.options[0].at
        bearing = player.game.decision.options[0].bearing
        player.ui.drag(player.pixel(at), player.pixel(ahead(at, bearing + 180, 4)))
        (barricade,) = player.battle.field.all(Kind.BARRICADE)
        assert turn_between(barricade.bearing, bearing + 180) < 15


def test_the_fighter_picked_is_set_up_facing_the_way_dragged():
    with table("fighter", battlefield="dust-market") as player:
        decision = player.game.decision
        who, at = decision.about["fighters"][3], decision.options[0].at
        player.ui.click(f"waiting {who}")
        player.ui.drag(player.pixel(at), player.pixel(ahead(at, 135, 3)))
        (placed,) = player.battle.on_table()
        assert placed.id == who
        assert distance(placed.at, at) < 0.3
        assert turn_between(placed.facing, 135) < 8


def test_a_ghost_just_outside_the_zone_snaps_in_and_one_far_outside_is_refused():
    with table("fighter", battlefield="dust-market") as player:
        floor, state = player.battle.field.floor, player.game.state
        assert state.mission.edges[player.game.decision.seat] == "north"
        player.click(next(at for at in floor.open_squares if at.y == 19))
        assert player.refused("within 12″ of the north edge", "campaign.setup.deploy")
        near = next(at for at in floor.open_squares if at.y == 11 and at.x > 4)
        player.click(Point(near.x, 12.4))
        (placed,) = player.battle.on_table()
        assert 10 < placed.at.y <= 12 - player.battle.radius(placed) + 1e-6


def test_cards_can_be_put_back_and_no_more_are_taken_than_the_scenario_gives():
    with table("tactics", battlefield="dust-market") as player:
        ui, (first, second, third, *_) = player.ui, player.mode.picks
        assert ui.sees(player.game.content.tactics[first].text)
        ui.click(f"pick {first}")
        player.press("confirm picks")
        assert player.refused("Choose 1 more first.", "underhive.tactics.hand")
        ui.click(f"pick {second}")
        ui.click(f"pick {third}")
        assert player.refused("gives you 2 cards", "underhive.tactics.hand")
        ui.click(f"pick {first}")
        ui.click(f"pick {third}")
        player.press("confirm picks")
        assert player.game.state.players[0].hand == (second, third)


def test_a_crew_may_be_smaller_than_its_limit_but_not_larger():
    with table("crew", battlefield="sump-gate") as player:
        ui, fighters = player.ui, list(player.mode.picks)
        assert ui.sees("6 of up to 6")
        ui.click(f"pick {fighters[-1]}")
        assert player.refused("room for only 6", "campaign.crew.custom")
        ui.click("Clear")
        player.press("confirm picks")
        assert player.refused("Choose 1 more first.", "campaign.crew.custom")
        ui.click(f"pick {fighters[-1]}")
        ui.click(f"pick {fighters[0]}")
        assert ui.audit_every_size() == []
        player.press("confirm picks")
        assert player.game.state.players[0].picked == (fighters[-1], fighters[0])
        assert (player.game.state.phase, player.game.decision.seat) == (Phase.TACTICS, 1)


def test_secret_picks_wait_for_the_screen_to_change_hands():
    with table("tactics", hidden=True, battlefield="dust-market") as player:
        for seat in (0, 1):
            assert isinstance(player.ui.screen, HandOverScreen)
            assert not any(each.name == "sheet" for each in player.screen.walk())
            player.ui.wait(0.5)
            player.ui.press("Enter")
            assert player.screen.view.seats == {seat}
            player.answer()
            assert (player.game.decision.kind, player.ui.screen) == ("crew", player.screen)
            player.ui.hover("sheet")
            player.ui.wait(0.5)
            player.ui.press("Space")
            player.ui.step()
            assert player.screen.view.seats == set()
            assert player.screen.pointer.pos is None or player.screen.pointer.pos[1] < 40
        assert all(len(each.hand) >= 2 for each in player.game.state.players)
        assert player.screen.match.hot_seat.hand_overs == 2


def test_escape_during_a_drag_sets_nothing_down():
    with table("fighter", battlefield="dust-market") as player:
        ui, at = player.ui, player.game.decision.options[0].at
        ui.post(pygame.MOUSEBUTTONDOWN, pos=ui.hover(player.pixel(at)), button=1)
        end = ui.hover(player.pixel(ahead(at, 0, 3)))
        ui.press("Esc")
        ui.post(pygame.MOUSEBUTTONUP, pos=end, button=1)
        ui.step()
        assert player.battle.on_table() == []


def test_a_fighter_comes_out_of_a_ductway_no_farther_than_an_inch_from_it():
    wall, duct = [(5, row) for row in range(12)], Ductway("duct", Point(11, 11), 0)
    scene = position(fighter("Ann", (9.4, 11)), fighter("bob", (22, 22)), walls=wall, pieces=[duct])
    with seated(in_battle(scene, "Ann", Act("crawl-through", "duct"))) as player:
        player.click(Point(20, 11))
        assert player.refused("within 1″ of the ductway", "underhive.action.crawl-through")
        player.click(Point(14.5, 11))
        assert distance(scene["Ann"].at, Point(12 + 1 + 0.5, 11)) < 0.15


def test_a_carried_casket_snaps_to_the_base_that_it_must_touch():
    casket = Marker("box", Kind.CASKET, Point(5, 6))
    scene = position(fighter("Ann", (6, 6)), fighter("bob", (22, 22)), pieces=[casket])
    game = in_battle(scene, "Ann", Act("carry", "box"))
    game.choose(Go(Point(9, 6)))
    with seated(game) as player:
        player.click(Point(9, 8.5))
        assert distance(game.state.terrain.piece("box").at, Point(9, 6 + 0.5 + 0.5)) < 0.15


def test_reinforcements_are_set_up_at_the_edge():
    keywords = {"scenario": "the-marauders", "battlefield": "dust-market", "attacker": 0}
    with table("fighter", setup="automatic", **keywords) as player:
        decision = player.game.decision
        assert (player.game.state.phase, decision.seat) == (Phase.ROUND_END, 1)
        player.ui.press("N")
        who = decision.about["fighters"][1 % len(decision.about["fighters"])]
        player.ui.press("P")
        battle = player.battle
        assert battle.fighter[who].place is Place.TABLE
        assert battle.field.floor.edge_gap(battle.base(battle.fighter[who])) <= 1 + 1e-6


def test_the_table_keeps_its_place_while_a_bot_lays_its_tile():
    solo = Arrangement((Seat("Mira"), Seat("Bot", "random")), keywords={"battlefield": "book"})
    game = next(g for g in map(partial(solo.start, "underhive"), range(20)) if g.decision.seat)
    with seated(game) as player:
        bounds = set()
        while player.screen.decision is None:
            bounds.add(player.screen.table.board.bounds)
            player.ui.finish_jobs()
        assert len(game.state.terrain.tiles) == 1
        assert bounds <= {player.screen.table.board.bounds}


def test_a_trap_is_set_beside_the_fighter_who_carries_it():
    scene = position(fighter("Ann", (6, 6), traps=("frag-trap",)), fighter("bob", (22, 22)))
    game = in_battle(scene, "Ann", Act("set-trap", "frag-trap"))
    unscripted = Game.resume(game.ruleset, game.content, game.chapters, 1)
    PEOPLE.keep_in(unscripted)
    with seated(unscripted) as player:
        player.click(Point(16, 6))
        assert player.refused("within 1″ of Ann", "underhive.tactics.set-trap")
        player.click(Point(9, 6))
        (trap,) = player.battle.field.all(Kind.FRAG_TRAP)
        assert distance(trap.at, Point(6 + 0.5 + 1 + 0.4, 6)) < 0.15
