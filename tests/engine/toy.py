"""A tiny ruleset for any number of seats in teams.

Each seat is dealt one secret number. On its turn it adds a die to its score, or rests. After each
roll, every rival in turn may show a number equal to the roll to cancel it. After two turns each,
the team with the most points wins.
"""

from dataclasses import dataclass, field, replace
from functools import partial
from types import MappingProxyType

from wartable.engine.events import Dice, Event, Secret
from wartable.engine.game import Game
from wartable.engine.options import PASS, Option
from wartable.engine.requests import Ask, Die, Draw, Roll
from wartable.engine.ruleset import Result, Ruleset, Side

D6 = Die("d6", (1, 2, 3, 4, 5, 6))
TURNS_EACH = 2


@dataclass(frozen=True, slots=True)
class Throw(Option):
    type = "throw"


@dataclass(frozen=True, slots=True)
class Rest(Option):
    type = "rest"


@dataclass(frozen=True, slots=True)
class Cancel(Option):
    type = "cancel"
    secret = True
    number: int


THROW, REST = Throw(label="Throw"), Rest(label="Rest")


@dataclass
class State:
    teams: tuple[int, ...]
    scores: list[int]
    numbers: list[int | None]
    conceded: tuple[int, ...] = ()
    turn: int = 0
    phase: str = "deal"
    result: Result | None = None

    def copy(self):
        return replace(self, scores=list(self.scores), numbers=list(self.numbers))


@dataclass(frozen=True)
class Content:
    bonus: int = 0


@dataclass
class Battle:
    state: State
    content: Content
    events: list[Event] = field(default_factory=list)


def deal(battle):
    for seat in range(len(battle.state.teams)):
        (number,) = yield Draw(seat, D6.faces)
        battle.state.numbers[seat] = number
        secret = Secret((seat,), f"It is {number}.", {"number": number})
        battle.events.append(Event("deal", "toy.deal", seat, "A number is dealt", secret=secret))
    return "turn"


def turn(battle):
    state = battle.state
    seat = state.turn % len(state.teams)
    if seat not in state.conceded:
        pick = yield Ask(
            seat, "turn", "Throw or rest.", "toy.turn", lambda: [THROW, REST], secret=True
        )
        if pick == THROW:
            yield from throw(battle, seat)
    state.turn += 1
    if state.turn == TURNS_EACH * len(state.teams):
        finish(state)
    return "turn"


def throw(battle, seat):
    state = battle.state
    (face,) = yield Roll(seat, D6, 1)
    battle.events.append(Event("throw", "toy.turn", seat, "A throw", dice=Dice("d6", (face,))))
    for rival, team in enumerate(state.teams):
        if team == state.teams[seat] or rival in state.conceded:
            continue
        pick = yield Ask(
            rival,
            "cancel",
            "Cancel the throw, or pass.",
            "toy.cancel",
            partial(cancels, state, rival, face),
            decline=PASS,
            secret=True,
            window=True,
            plausible=partial(holds_number, state, rival),
        )
        if pick != PASS:
            state.numbers[rival] = None
            battle.events.append(Event("cancel", "toy.cancel", rival, "Cancelled", reveals=True))
            return
    points = face + battle.content.bonus
    state.scores[seat] += points
    battle.events.append(Event("points", "toy.turn", seat, "Points", data={"points": points}))


def cancels(state, seat, face):
    return [Cancel(face, label=f"Show {face}"), PASS] if state.numbers[seat] == face else [PASS]


def holds_number(state, seat):
    return state.numbers[seat] is not None


def finish(state):
    totals = {team: 0 for seat, team in enumerate(state.teams) if seat not in state.conceded}
    for team, score in zip(state.teams, state.scores, strict=True):
        if team in totals:
            totals[team] += score
    best = [team for team, total in totals.items() if total == max(totals.values())]
    winners = tuple(seat for seat, team in enumerate(state.teams) if [team] == best)
    drawn = () if winners else tuple(n for n, team in enumerate(state.teams) if team in best)
    state.result = Result(winners, "Most points.", "toy.victory", drawn)


class Toy(Ruleset):
    name = "toy"
    title = "Toy"
    state_type = State
    content_type = Content
    option_types = (Throw, Rest, Cancel)
    handlers = MappingProxyType({"deal": deal, "turn": turn})

    def start(self, content, teams=(0, 1, 0, 1)):
        return State(tuple(teams), [0] * len(teams), [None] * len(teams)), content

    def rotations(self, content, seats=None):
        return [{"teams": tuple(range(seats or 2))}]

    def battle(self, state, content, events):
        return Battle(state, content, events)

    def check(self, state, content):
        if len(state.scores) != len(state.teams):
            raise ValueError("there must be a score for each seat")

    def sides(self, state, content):
        return tuple(
            Side(f"Seat {seat}", team, state.scores[seat]) for seat, team in enumerate(state.teams)
        )

    def stage(self, state):
        return f"turn {state.turn + 1}"

    def mask(self, state, seats):
        numbers = [each if seat in seats else each and 0 for seat, each in enumerate(state.numbers)]
        return replace(state.copy(), numbers=numbers)

    def redeal(self, battle, seat, stream):
        for other, number in enumerate(battle.state.numbers):
            if other != seat and number is not None:
                (battle.state.numbers[other],) = stream.sample(D6.faces, 1)

    def concede(self, battle, seat):
        state = battle.state
        state.conceded += (seat,)
        if len({team for each, team in enumerate(state.teams) if each not in state.conceded}) == 1:
            finish(state)


TOY = Toy()


def toy_game(seed=1, teams=(0, 1, 0, 1), bluff_safe=(), chance=None):
    """`chance` lists the numbers to deal and then the throws; the seed takes over after them."""
    state, content = TOY.start(Content(), teams)
    left = list(chance or ())
    return Game.begin(
        TOY, content, state, seed, bluff_safe, lambda request: [left.pop(0)] if left else None
    )
