"""Drags a unit of 25 about a table of over 200 models, and prints each frame's time as JSON."""

import time
from dataclasses import replace

from benchmarks.probe import SIZE, finish

MODELS, UNIT = 200, 25
SWEEP_FRAMES = 120


def crowded():
    """Two standard armies, with the unit to drag and enough more to make up the number."""
    import wartable
    from wartable.fantasy.content import Muster
    from wartable.storage.fantasy import load_content
    from wartable_app.match.arrangement import Arrangement, Seat

    content = load_content(False)
    ours, theirs = (content.armies[each] for each in ("host-of-aldermark", "cinderfang-horde"))
    spears = Muster("shire-spears", UNIT)
    ours = replace(ours, units=(spears, *ours.units), limit=0)
    warriors = max(theirs.units, key=lambda each: each.size)
    while sum(each.size for army in (ours, theirs) for each in army.units) < MODELS:
        theirs = replace(theirs, units=(*theirs.units, warriors), limit=0)
    armies = [ours, theirs]
    game = wartable.new_game("fantasy", seed=2, armies=armies, battlefield="barley-meadows")
    Arrangement((Seat("Ada"), Seat("Ben"))).keep_in(game)
    assert sum(len(each.models) for each in game.state.units) >= MODELS
    return game


def march_until(game, round_):
    """Everybody walks at the enemy and does no more, up to the first seat's Move phase."""
    while (game.state.round, game.decision.seat, game.decision.kind) != (round_, 0, "order"):
        options = game.decision.options
        wanted = [e for e in options if e.label.endswith((": move", "the nearest enemy"))]
        done = [each for each in options if each.type == "done"]
        game.choose([*wanted, game.decision.decline or [*done, *options][0]][0])


def frames_of(game):
    """Milliseconds of CPU time and by the clock, from picking the unit up to the last drop."""
    import pygame

    from tests.app.driver import Driver
    from wartable.geometry.plane import Point
    from wartable_app.app import FRAME_SECONDS
    from wartable_app.screens.table import TableScreen

    frames = []

    class Timed(Driver):
        def step(self, dt=FRAME_SECONDS):
            cpu, clock = time.thread_time(), time.perf_counter()
            if self.app.step(dt):
                frames.append(
                    [(time.thread_time() - cpu) * 1e3, (time.perf_counter() - clock) * 1e3]
                )

    def sweep(start, places, wheel=False):
        ui.post(pygame.MOUSEBUTTONDOWN, pos=ui.hover(lens.pixel(Point(*start))), button=1)
        for frame, place in enumerate(places):
            if wheel and frame % 10 == 9:
                ui.post(pygame.MOUSEWHEEL, x=0, y=-1, precise_x=0.0, precise_y=-1.0)
            pos = ui.hover(lens.pixel(Point(*place)))
        ui.post(pygame.MOUSEBUTTONUP, pos=pos, button=1)
        ui.step()

    with Timed(lambda app: TableScreen(app, game), SIZE) as ui:
        table = ui.screen.table
        while not table.board.scene.ground.done:
            time.sleep(0.05)
            ui.step()
        ui.wait(1)
        frames.clear()
        lens, shares = table.board.lens, [each / SWEEP_FRAMES for each in range(SWEEP_FRAMES)]
        unit = next(e for e in game.battle.on_table(0) if len(e.models) == UNIT)
        start, ahead = pygame.Vector2(unit.models[UNIT // 2].at), pygame.Vector2(0, -1)
        for wheel in (False, True):
            spiral = [start + ahead.rotate(720 * each) * 10 * each for each in shares]
            sweep(start, spiral, wheel)
            ui.press("Esc")
        sweep(start, [start + ahead * 4 * each for each in shares])
        handling = table.mode.hand.handling
        knob, middle = (
            pygame.Vector2(*e) for e in (handling.handles()["turn"][1], handling.ghost.middle)
        )
        sweep(knob, [middle + (knob - middle).rotate(360 * each) for each in shares])
        wing = pygame.Vector2(*handling.handles()["right"][1])
        sweep(wing, [wing + ahead.rotate(90) * 3 * each for each in shares])
    return frames


if __name__ == "__main__":
    battle, timings = crowded(), []
    for number in (1, 2, 3):
        march_until(battle, number)
        timings += frames_of(battle)
    finish(timings)
