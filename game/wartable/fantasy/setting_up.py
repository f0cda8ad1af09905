"""Table edges, deployment and who goes first."""

from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.fantasy import moving
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import WARLORD
from wartable.fantasy.movers.deploying import ZONES, Deploying
from wartable.fantasy.options import Formation, Pick
from wartable.fantasy.state import WIDTH, Phase, Place, Unit
from wartable.fantasy.words import refusal

_RULE = "ruling.deployment"
_AUTO = Pick("auto", label="Deploy the rest for me")
_UNIT_WIDTH = 7.0
_BEHIND_THE_LINE = 4.0


def choose_sides(battle: Battle) -> Flow[Phase]:
    state, field = battle.state, battle.battlefield
    battle.note("battlefield", "ruling.terrain", None, field.name, field.blurb)
    winner = state.roll_off_winner = state.turn = yield from battle.roll_off("Roll-off to deploy")
    edge = "north" if winner else "south"
    if not battle.players[winner].automatic:
        edges = {each: f"The {each} edge" for each in ZONES}
        edge = yield from battle.pick(winner, "edge", _RULE, "Choose your table edge.", edges)
    battle.players[winner].edge = edge
    battle.players[1 - winner].edge = next(each for each in ZONES if each != edge)
    title = f"{battle.players[winner].name} took the {edge} edge"
    battle.note("edge", _RULE, winner, title, edge=edge)
    return Phase.DEPLOYMENT


def deploy(battle: Battle) -> Flow[Phase]:
    """One unit."""
    state = battle.state
    if not waiting(battle, state.turn):
        state.turn = 1 - state.turn
    seat, player = state.turn, battle.players[state.turn]
    if not (units := waiting(battle, seat)):
        return (yield from _choose_first(battle))
    answer = _AUTO if player.automatic else (yield from _ask(battle, seat, units))
    if not isinstance(answer, Formation):
        player.automatic = True
        unit = min(units, key=lambda each: _keeps_back(battle, each))
        answer = _suggested(battle, unit) or _AUTO
    else:
        unit = battle.unit[answer.unit]
    if isinstance(answer, Formation):
        moving.put(unit, answer)
        unit.place = Place.TABLE
        battle.note("deployed", _RULE, seat, f"{unit.name} deployed", unit=unit.id)
    else:
        unit.place, unit.models = Place.DESTROYED, ()
        title = f"There is no room left for {unit.name}"
        battle.note("left-out", _RULE, seat, title, "The unit takes no part.", unit=unit.id)
    state.turn = 1 - seat
    return Phase.DEPLOYMENT


def waiting(battle: Battle, seat: int) -> list[Unit]:
    return [e for e in battle.state.units if e.seat == seat and e.place is Place.WAITING]


def deployer(battle: Battle, unit: Unit) -> Deploying:
    terms = unit.id, unit.size, battle.radius(unit), battle.players[unit.seat].edge
    return battle.layout.remembered(terms, lambda: Deploying(battle.layout, *terms))


def _ask(battle: Battle, seat: int, units: list[Unit]) -> Flow[Option]:
    prompt = "Deploy a unit, wholly within 12″ of your edge."

    def offer() -> list[Option]:
        return [*filter(None, (_suggested(battle, each) for each in units)), _AUTO]

    def check(answer: Option) -> None:
        if not isinstance(answer, Formation) or all(each.id != answer.unit for each in units):
            raise refusal(_RULE, "Choose one of your units that is still to be deployed.")
        deployer(battle, battle.unit[answer.unit]).check(answer)

    answer: Option = yield battle.ask(seat, "deploy", _RULE, prompt, offer, check=check, free=True)
    return answer


def _suggested(battle: Battle, unit: Unit) -> Formation | None:
    """A battle line: foot in the middle, the fastest on the wings, and characters behind."""
    behind = _keeps_back(battle, unit)
    army = [each for each in battle.state.units if each.seat == unit.seat]
    line = [each for each in army if _keeps_back(battle, each) == behind]
    place = sorted(line, key=lambda each: battle.type(each).speed).index(unit)
    files = (place + 1) // 2 * (1 if place % 2 else -1) - (len(line) + 1) % 2 / 2
    step = min(_UNIT_WIDTH * 1.3, (WIDTH - _UNIT_WIDTH) / len(line))
    x = WIDTH / 2 + files * step * (1 if battle.players[unit.seat].edge == "south" else -1)
    mover = deployer(battle, unit)
    ends = mover.near(x, _BEHIND_THE_LINE * behind)
    return None if ends is None else mover.formation(ends, f"Deploy {unit.name}")


def _keeps_back(battle: Battle, unit: Unit) -> bool:
    type_ = battle.type(unit)
    return type_.speed <= 6 and (WARLORD in type_.keywords or type_.caster is not None)


def _choose_first(battle: Battle) -> Flow[Phase]:
    state, seat, rule = battle.state, battle.state.roll_off_winner, "game.first-turn"
    choices = {"first": "Go first", "second": "Go second"}
    prompt = "You won the roll-off. Will you go first or second in every round?"
    choice = yield from battle.pick(seat, "first-turn", rule, prompt, choices)
    state.first = seat if choice == "first" else 1 - seat
    battle.note("first", rule, state.first, f"{battle.players[state.first].name} will go first")
    return Phase.ROUND
