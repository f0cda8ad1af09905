"""Games to save, and ways to spoil their files."""

import json
import random
from dataclasses import dataclass, field
from types import SimpleNamespace

import wartable
from wartable import registry
from wartable.engine.events import Event
from wartable.engine.options import Option
from wartable.engine.requests import Ask, Die, Roll
from wartable.engine.ruleset import Result, Ruleset, Side
from wartable.storage import save_writer


def play(game, decisions=10_000, seed=0):
    chooser = random.Random(seed)
    for _ in range(decisions):
        if game.over:
            break
        game.choose(chooser.choice(game.decision.options))
    return game


def played(decisions=10_000, seed=1):
    return play(wartable.new_game("underworlds", seed, bluff_safe=True), decisions, seed)


def record(game):
    """The game's chapters, with each answer in its JSON form."""
    return [
        (each.checkpoint, each.chances, save_writer.stored_entries(each.tail), each.events)
        for each in game.chapters
    ]


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def write_lines(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def _slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


def mutated(text, chooser):
    """A save with one thing changed, as damage or a careless edit might."""
    lines = text.splitlines()
    # The header, the content, the first state and the last lines matter most to playing on.
    index = chooser.choice([0, 1, 2, 2, 2, -3, -2, -2, -1, chooser.randrange(len(lines))])
    how = chooser.randrange(12)
    if how == 0:
        del lines[index]
    elif how == 1:
        lines.insert(index, chooser.choice(lines))
    elif how == 2:
        at = chooser.randrange(len(lines[index]))
        lines[index] = lines[index][:at] + chr(chooser.randrange(256)) + lines[index][at + 1 :]
    else:
        data = json.loads(lines[index])
        slots = list(_slots(data))
        parent, key = chooser.choice(slots)
        alike = [each[at] for each, at in slots if type(each[at]) is type(parent[key])]
        if how == 3:
            del parent[key]
        elif how < 7:
            odd = [None, True, -1, 0, 1, 2, 99, 10**30, 0.5, "", "?", [], [[]], {}, {"type": 1}]
            parent[key] = chooser.choice(odd)
        else:
            parent[key] = json.loads(json.dumps(chooser.choice(alike)))
        lines[index] = json.dumps(data)
    return "\n".join(lines) + "\n"


@dataclass(frozen=True, slots=True)
class Throw(Option):
    type = "throw"
    dice: int


@dataclass
class Track:
    length: int


@dataclass
class Standings:
    queue: dict[str, int] = field(default_factory=dict)
    """How far each seat has come. Whoever is first in it throws next."""
    phase: str = "turn"
    result: Result | None = None

    def copy(self):
        return Standings(dict(self.queue), self.phase, self.result)


def _turn(battle):
    state = battle.state
    name = next(iter(state.queue))
    seat = int(name)
    throw = yield Ask(seat, "throw", "Throw.", "race.throw", lambda: [Throw(0), Throw(2)])
    faces = yield Roll(seat, Die("d6", (1, 2, 3, 4, 5, 6)), throw.dice)
    state.queue[name] = state.queue.pop(name) + sum(faces)
    battle.events.append(Event("ran", "race.throw", seat, "Ran", data={"faces": faces}))
    if state.queue[name] >= battle.track.length:
        state.result = Result((seat % 2, seat % 2 + 2), "First home.", "race.win")
    return "turn"


class Race(Ruleset):
    """A ruleset quite unlike Underworlds: four seats in two teams, and a table for a state."""

    name = "race"
    title = "Race"
    state_type = Standings
    content_type = Track
    option_types = (Throw,)
    handlers = {"turn": _turn}  # noqa: RUF012
    rotations = redeal = concede = None

    def start(self, content):
        return Standings(dict.fromkeys("0123", 0)), content

    def battle(self, state, content, events):
        return SimpleNamespace(state=state, track=content, events=events)

    def check(self, state, content):
        if sorted(state.queue) != list("0123"):
            raise ValueError("a runner is missing")

    def sides(self, state, content):
        return tuple(Side(f"Runner {at}", at % 2, state.queue[str(at)]) for at in range(4))

    def stage(self, state):
        return "running"

    def mask(self, state, seats):
        return state.copy()


def race(monkeypatch):
    rules = Race()
    monkeypatch.setattr(registry, "RULESETS", ("race",))
    monkeypatch.setattr(registry, "ruleset", {"race": rules}.get)
    state, content = rules.start(Track(40))
    return wartable.Game.begin(rules, content, state, 5)
