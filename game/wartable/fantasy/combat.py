"""The Combat phase."""

from collections.abc import Callable, Iterable
from itertools import combinations

from wartable.engine.options import Option, Pass
from wartable.engine.requests import Flow
from wartable.engine.words import listed
from wartable.fantasy import attacks, casualties, moving, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.declaring import attacks_open, check_aims
from wartable.fantasy.movers.charging import PilingIn
from wartable.fantasy.options import Attack
from wartable.fantasy.pools import pools_for, weapons_of
from wartable.fantasy.state import Phase, Place, Unit
from wartable.fantasy.words import refusal

_HOLD_BACK = Pass(label="Hold back")


def combat_phase(battle: Battle) -> Flow[Phase]:
    """One combat."""
    waiting = {each[0].id: each for each in combats(battle) if _able(battle, each)}
    if not waiting:
        return battle.begin(Phase.MORALE)
    choices = {key: _title(battle, units) for key, units in waiting.items()}
    prompt, rule = "Choose which combat is fought next.", "ruling.multiple-combat"
    units = waiting[(yield from battle.pick(battle.state.turn, "combat", rule, prompt, choices))]
    order = sorted(_able(battle, units), key=lambda each: -stats.initiative(battle, each).value)
    ids = tuple([each.id for each in units])
    title = _title(battle, units)
    note = f"Initiative: {'; '.join(_rank(battle, each) for each in order)}."
    battle.note("combat", "combat.initiative", battle.state.turn, title, note, units=ids)
    yield from _fight(battle, units)
    return Phase.COMBAT


def combats(battle: Battle) -> list[list[Unit]]:
    """The groups of units that are linked by contact."""
    found: list[list[Unit]] = []
    seen: set[str] = set()
    for unit in battle.on_table(battle.state.turn):
        if unit.id not in seen and battle.foes(unit):
            group = [unit]
            seen.add(unit.id)
            for member in group:
                joining = [each for each in battle.foes(member) if each.id not in seen]
                seen.update(each.id for each in joining)
                group += joining
            found.append(group)
    return found


def can_fight(battle: Battle, unit: Unit) -> bool:
    """Whether it has its attacks for this round still to make."""
    return not (unit.fought or unit.routed) and bool(weapons_of(battle, unit, "melee"))


def consolidate(battle: Battle, units: Iterable[Unit]) -> Flow[None]:
    """For those of these units that have nobody left to fight."""
    free = [e for e in units if e.place is Place.TABLE and not e.routed and not battle.foes(e)]
    yield from _in_turn(battle, free, _consolidate, "consolidate", "combat.consolidate")


def _consolidate(battle: Battle, unit: Unit) -> Flow[None]:
    mover = moving.mover(battle, unit, "consolidate", moving.SHORT_MOVE)
    prompt = f"{unit.name} won the fight, and may move up to 3″."
    yield from moving.ask_where(battle, mover, "combat.consolidate", prompt, "Stand fast")


def _in_turn(
    battle: Battle,
    units: list[Unit],
    move: Callable[[Battle, Unit], Flow[None]],
    verb: str,
    rule: str,
) -> Flow[None]:
    """The active player's go first. The owner orders any that could get in each other's way."""
    for seat in (battle.state.turn, 1 - battle.state.turn):
        waiting = [each.id for each in units if each.seat == seat]
        while waiting:
            id_, pairs = waiting[0], combinations(waiting, 2)
            if any(battle.layout.within(*pair, 2 * moving.SHORT_MOVE) for pair in pairs):
                choices = {each: f"{battle.unit[each].name}: {verb} next" for each in waiting}
                prompt = f"Choose which unit will {verb} next."
                id_ = yield from battle.pick(seat, "sequence", rule, prompt, choices)
            waiting.remove(id_)
            yield from move(battle, battle.unit[id_])


def _able(battle: Battle, units: Iterable[Unit]) -> list[Unit]:
    return [
        each for each in units if not each.acted and can_fight(battle, each) and battle.foes(each)
    ]


def _title(battle: Battle, units: list[Unit]) -> str:
    sides = (battle.state.turn, 1 - battle.state.turn)
    return " against ".join(listed(e.name for e in units if e.seat == seat) for seat in sides)


def _rank(battle: Battle, unit: Unit) -> str:
    initiative = stats.initiative(battle, unit)
    working = f" ({initiative.working})" if initiative.effects else ""
    return f"{unit.name} at {initiative.value}{working}"


def _fight(battle: Battle, units: list[Unit]) -> Flow[None]:
    attacked: set[str] = set()
    first = True
    while able := _able(battle, units):
        ranks = {each.id: stats.initiative(battle, each).value for each in able}
        strikers = [each for each in able if ranks[each.id] == max(ranks.values())]
        strikers.sort(key=lambda each: each.seat != battle.state.turn)
        piling = [each for each in strikers if first and not _piler(battle, each).complete]
        yield from _in_turn(battle, piling, _pile_in, "pile in", "combat.pile-in")
        first, declared = False, []
        for unit in strikers:
            unit.acted = True
            if attack := (yield from _declare(battle, unit)):
                declared.append((unit, pools_for(battle, unit, attack.aims)))
        blows = []
        for unit, pools in declared:
            unit.fought = True
            unit.struck_back = unit.seat != battle.state.turn or unit.id in attacked
            blows += yield from attacks.strike(battle, pools)
        attacked.update(pool.target for _, pools in declared for pool in pools)
        foes = [(each, battle.foes(each)) for each in units]
        yield from casualties.suffer(battle, blows)
        victors = [unit for unit, had in foes if any(e.place is Place.DESTROYED for e in had)]
        yield from consolidate(battle, victors)


def _piler(battle: Battle, unit: Unit) -> PilingIn:
    mover = moving.mover(battle, unit, "pile-in", moving.SHORT_MOVE)
    assert isinstance(mover, PilingIn)
    return mover


def _pile_in(battle: Battle, unit: Unit) -> Flow[None]:
    mover = _piler(battle, unit)
    if not mover.complete:
        prompt = f"{unit.name} may pile in up to 3″, and then strike."
        prompt += f" {moving.NO_NEARER}" * (not mover.proposals)
        yield from moving.ask_where(battle, mover, "combat.pile-in", prompt, "Do not pile in")


def _declare(battle: Battle, unit: Unit) -> Flow[Attack | None]:
    rule, blows = "combat.who-fights", attacks_open(battle, unit, "melee", battle.foes(unit))
    if not blows:
        return None
    prompt = f"{unit.name} may fight now. A unit fights only once in a round."

    def check(answer: Option) -> None:
        if not isinstance(answer, Attack) or answer.unit != unit.id:
            raise refusal(rule, prompt)
        check_aims(battle, unit, "melee", answer.aims)

    answer = yield battle.ask(
        *(unit.seat, "fight", rule, prompt, lambda: [*blows, _HOLD_BACK]),
        check=check,
        free=True,
        decline=_HOLD_BACK,
        about={"unit": unit.id},
    )
    if isinstance(answer, Attack):
        return answer
    battle.note("held", "ruling.fight-once", unit.seat, f"{unit.name} held back", unit=unit.id)
    return None
