"""Asks where a unit goes, and puts it there."""

from wartable.engine.options import Option, Pass
from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.fantasy.battle import Battle
from wartable.fantasy.movers import Move, Mover, mover_for
from wartable.fantasy.options import Formation
from wartable.fantasy.state import Unit
from wartable.fantasy.words import refusal
from wartable.geometry.massed.bases import norms, places_of, points_of

SHORT_MOVE = 3.0
"""For closing, piling in, consolidating and a Moment of Courage."""
NO_NEARER = "There seems to be no room to get nearer."
_DONE = {
    "move": "moved",
    "advance": "advanced",
    "retreat": "retreated",
    "consolidate": "consolidated",
    "charge": "charged",
    "courage": "joined the fight",
    "close": "closed with the chargers",
    "pile-in": "piled in",
    "flee": "fled",
    "carried": "came down elsewhere",
}


def mover(battle: Battle, unit: Unit, kind: str, allowance: float, target: str = "") -> Mover:
    return mover_for(battle.layout, Move(unit.id, kind, float(allowance), unit.facing, target))


def ask_where(
    battle: Battle, mover: Mover, rule: str, prompt: str, decline: str = ""
) -> Flow[None]:
    """The mover must have a proposal, unless the move may be declined."""
    unit, no = battle.unit[mover.move.unit], Pass(label=decline) if decline else None

    def offer() -> list[Option]:
        return [*mover.proposals, *([no] if no else [])]

    def check(answer: Option) -> None:
        if not isinstance(answer, Formation):
            raise refusal(rule, prompt)
        mover.check(answer)

    about = mover.move._asdict()
    answer = yield battle.ask(
        unit.seat, "formation", rule, prompt, offer, check=check, free=True, about=about, decline=no
    )
    if isinstance(answer, Formation):
        tell(battle, mover, answer, rule, mover.move.kind)
        put(unit, answer)


def put(unit: Unit, formation: Formation) -> None:
    places = zip(unit.models, formation.places, strict=True)
    unit.models = tuple([model._replace(at=at) for model, at in places])
    unit.facing = formation.facing % 360


def tell(battle: Battle, mover: Mover, formation: Formation, rule: str, kind: str) -> None:
    unit, ends = battle.unit[formation.unit], places_of(formation.places)
    starts = mover.march.starts
    moved = mover.moved(ends).any()
    battle.note(
        *("moved", rule, unit.seat, f"{unit.name} {_DONE[kind] if moved else 'stayed put'}"),
        f"{inches(float(norms(ends - starts).max()))}." if moved else "",
        unit=unit.id,
        move=kind,
        models=tuple([each.id for each in unit.models]),
        starts=tuple(map(tuple, points_of(starts))),
        ends=tuple(map(tuple, formation.places)),
    )
