"""Runs the app once, in this process, and prints what `benchmarks.app` asked for as JSON."""

import json
import os
import sys
import threading
import time

SIZE = (1920, 1080)
SWEEP_FRAMES = 20


def launch():
    """The time of day at which the command line's first frame is on the screen."""
    from wartable_app import cli
    from wartable_app.app import App

    step = App.step

    def until_drawn(app, dt):
        if step(app, dt):
            finish(time.time())

    App.step = until_drawn
    cli.main([])


def idle():
    """The share of a core that the real loop takes while a person thinks."""
    from tests.app.underworlds.clicker import arranged
    from wartable_app.app import App
    from wartable_app.screens.table import TableScreen

    def watch():
        time.sleep(8)
        start = time.process_time()
        time.sleep(10)
        finish((time.process_time() - start) / 10)

    game = arranged(open_hands=True).start("underworlds", 1)
    threading.Thread(target=watch).start()
    App(lambda app: TableScreen(app, game), size=SIZE).run()


def play():
    """A whole game against `standard` at the normal speed, sweeping the pointer before each click.

    Only frames that draw count. They are timed by the clock, so waits for the bot count too.
    """
    import psutil
    import pygame

    from tests.app.driver import Driver
    from tests.app.underworlds.clicker import Clicker, arranged
    from wartable_app.app import FRAME_SECONDS, THREAD_SWITCH_SECONDS
    from wartable_app.screens.table import TableScreen

    frames, moves_on, memory, process = [], [], [], psutil.Process()

    class InRealTime(Driver):
        def step(self, dt=FRAME_SECONDS):
            table = self.app.screens[0]
            start, before = time.perf_counter(), (table.view, table.playing)
            if self.app.step(FRAME_SECONDS):
                frames.append((time.perf_counter() - start) * 1000)
                moves_on.append(before != (table.view, table.playing))
            memory.append(process.memory_info().rss / 1e6)
            time.sleep(max(0.001, start + FRAME_SECONDS - time.perf_counter()))

        def wait(self, seconds):
            for _ in range(round(seconds / FRAME_SECONDS)):
                self.step()

        def finish_jobs(self):
            pass

    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    game = arranged("standard").start("underworlds", 3)
    ui = InRealTime(lambda app: TableScreen(app, game), SIZE)
    clicker, pointer = Clicker(ui, seed=1), pygame.Vector2(SIZE) / 2
    while clicker.wait():
        fighters = [each.id for each in game.view().state.fighters if each.at]
        hand = (clicker.random.uniform(0, SIZE[0]), SIZE[1] * 0.9)
        for goal in (*map(clicker.pixel, clicker.random.choices(fighters, k=2)), hand):
            for frame in range(1, SWEEP_FRAMES + 1):
                ui.hover(tuple(pointer.lerp(goal, frame / SWEEP_FRAMES)))
            pointer = pygame.Vector2(goal)
            ui.wait(0.2)
        ui.hover((2, 2))
        clicker.answer(clicker.fancy())
    finish(
        {
            "frames": frames,
            "moves_on": moves_on,
            "memory": max(memory),
            "driver": pygame.display.get_driver(),
        }
    )


def finish(result):
    print(json.dumps(result), flush=True)
    os._exit(0)


if __name__ == "__main__":
    {"launch": launch, "idle": idle, "play": play}[sys.argv[1]]()
