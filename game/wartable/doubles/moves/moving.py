"""Asks where a unit goes, and puts it there."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from wartable.doubles import keywords, teamwork
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission import hooks
from wartable.doubles.moves import piling
from wartable.doubles.moves.movers import Move, Mover, closing, mover_for
from wartable.doubles.options import Formation, Order
from wartable.doubles.powers import effects, windows
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.state import Phase, Place, Unit
from wartable.engine.options import Option, Pass
from wartable.engine.requests import Flow
from wartable.engine.words import inches, listed
from wartable.geometry.massed.bases import SLACK, norms, places_of, points_of

FLYING_COST = 2.0
_KINDS = {
    "normal": ("normal", "moved"),
    "advance": ("advance", "advanced"),
    "retreat": ("fall-back", "fell back"),
    "escape": ("fall-back", "made a desperate escape"),
    "scout": ("scout", "scouted"),
    "free": ("free", "was moved"),
    "surge": ("surge", "surged"),
    "charge": ("charge", "charged"),
    "pile-in": ("pile-in", "piled in"),
    "consolidate": ("consolidate", "consolidated"),
    "claim": ("consolidate", "consolidated"),
    "deploy": ("deploy", "deployed"),
    "infiltrate": ("deploy", "deployed"),
    "ingress": ("ingress", "arrived from reserves"),
    **dict.fromkeys(("rapid", "tactical", "combat"), ("disembark", "disembarked")),
    "emergency": ("disembark", "scrambled from the wreck"),
}
"""What the other rules call each mover's kind, and how the log tells of it."""
_CANNOT = Pass(label="It cannot go")


def mover(battle: Battle, unit: Unit, kind: str, allowance: float, **terms: Any) -> Mover:
    """`terms` are more fields of Move."""
    terms.setdefault("facing", unit.facing)
    return mover_for(battle, Move(unit.id, kind, max(0.0, float(allowance)), **terms))


def can_fly(battle: Battle, unit: Unit) -> bool:
    return keywords.has(battle, unit, "fly")


def flying_cost(battle: Battle, unit: Unit, flying: bool) -> float:
    return FLYING_COST if flying and not effects.trait(battle, unit, "hover") else 0.0


def ask_where(
    battle: Battle, mover: Mover, rule: str, prompt: str, decline: str = ""
) -> Flow[Formation | None]:
    """None if it is declined, as any move may be for which no place is found."""
    seat, no = battle.unit[mover.move.unit].seat, Pass(label=decline) if decline else None

    def offer() -> list[Option]:
        return [*proposals(battle, mover), *([no] if no else [])] or [_CANNOT]

    def check(answer: Option) -> None:
        if not isinstance(answer, Formation):
            raise refusal(rule, prompt)
        mover.check(answer)

    about = mover.move._asdict()
    answer = yield battle.ask(
        seat, "formation", rule, prompt, offer, check=check, free=True, about=about, decline=no
    )
    return answer if isinstance(answer, Formation) else None


def proposals(battle: Battle, mover: Mover) -> list[Formation]:
    """The mover's own, with the names of any units that they would close with."""
    if not isinstance(mover, closing.Closing):
        return mover.proposals
    named = []
    for each in mover.proposals:
        names = [battle.unit[id_].name for id_ in mover.chosen(places_of(each.places))]
        named.append(replace(each, label=f"{each.label}: {listed(names)}") if names else each)
    return named


def make(battle: Battle, mover: Mover, rule: str, prompt: str, decline: str = "") -> Flow[bool]:
    """Asks, moves, and tells the mission and the abilities. Whether the unit went."""
    answer = yield from ask_where(battle, mover, rule, prompt, decline)
    if answer:
        put(battle, mover, answer, rule)
        yield from announce(battle, battle.unit[answer.unit], mover.move.kind)
    return answer is not None


def announce(battle: Battle, unit: Unit, kind: str) -> Flow[None]:
    hooks.moved(battle, unit, _KINDS[kind][0])
    yield from windows.fire(battle, Moment(When.MOVED, unit, detail=_KINDS[kind][0]))


def put(battle: Battle, mover: Mover, formation: Formation, rule: str) -> None:
    """Moves the unit or sets it up, logs it, and notes it in `Unit.did`."""
    unit, ends = battle.unit[formation.unit], places_of(formation.places)
    (word, told), march = _KINDS[mover.move.kind], mover.march
    data: dict[str, Any] = {"unit": unit.id, "models": tuple([each.id for each in unit.models])}
    data["ends"] = tuple(map(tuple, formation.places))
    if unit.place is Place.TABLE and word != "deploy":
        straight = float(norms(ends - march.starts).max())
        far = float(march.lengths(march.everyone, ends).max()) if straight > SLACK else 0.0
        title, note = (told, f"{inches(far)}.") if far else ("stayed put", "")
        data["starts"] = tuple(map(tuple, points_of(march.starts)))
        battle.note("moved", rule, unit.seat, f"{unit.name} {title}", note, move=word, **data)
        unit.travelled += far * (battle.state.phase is Phase.MOVEMENT)
    else:
        battle.note("deployed", rule, unit.seat, f"{unit.name} {told}", move=word, **data)
        unit.place, unit.transport = Place.TABLE, ""
        unit.did += ("set-up",)
        for each in (unit, *battle.passengers(unit)):
            each.has_arrived = True
    places = zip(unit.models, formation.places, strict=True)
    unit.models = tuple([model._replace(at=at) for model, at in places])
    unit.facing = formation.facing % 360
    unit.did += (word,)


def leave_table(battle: Battle, unit: Unit, rule: str = "reserves.strategic") -> None:
    """Into strategic reserves, with any passengers."""
    title = f"{unit.name} went into strategic reserves"
    battle.note("reserved", rule, unit.seat, title, unit=unit.id)
    if unit.place is Place.TABLE and battle.state.round:
        hooks.left_table(battle, unit)
    unit.place = Place.RESERVES
    for each in (unit, *battle.passengers(unit)) if not battle.state.round else ():
        each.has_arrived = False


def granted(battle: Battle, unit: Unit, kind: str, allowance: float) -> Mover | None:
    """For a move that an ability allows: None if the unit cannot make one of that kind."""
    ground = survey(battle)
    if unit.place is not Place.TABLE:
        return None
    if kind in ("pile-in", "consolidate"):
        return piling.mover(battle, unit, kind, allowance)
    if kind != "free" and ground.engaged(unit) != (kind == "fall-back"):
        return None
    if kind != "surge":
        return mover(battle, unit, "retreat" if kind == "fall-back" else kind, allowance)
    enemies, mark = ground.enemies(unit), _surged(battle)
    moved = mark in unit.did or (battle.state.phase is Phase.MOVEMENT and unit.travelled)
    if unit.shocked or moved or not enemies:
        return None
    closest = min(enemies, key=lambda each: ground.gap(unit, each))
    return mover(battle, unit, kind, allowance, targets=(closest,))


def ask_move(
    battle: Battle, unit: Unit, kind: str, allowance: float, *, rule: str = "", source: str = ""
) -> Flow[bool]:
    """An optional move: normal, surge, fall-back, pile-in or consolidate; or free, by hand."""
    going = granted(battle, unit, kind, allowance)
    if going is None:
        return False
    prompt = f"{source}: " * bool(source) + f"{unit.name} may move up to {inches(allowance)}."
    went = yield from make(battle, going, rule or going.rule, prompt, "Stay put")
    unit.did += (_surged(battle),) * went
    return went


def next_unit(
    battle: Battle, team: int, order: str, rule: str, label: str, able: Callable[[Unit], bool]
) -> Flow[Unit | None]:
    """Of those that may make an optional move, the one to go next; None once all are done."""
    units = [e for e in battle.units(team) if not (e.acted or battle.players[e.seat].done)]
    units = [each for each in units if able(each)]
    if len(units) < 2:
        return units[0] if units else None

    def offer(seat: int) -> Sequence[Option]:
        own = (each for each in units if each.seat == seat)
        return [Order(each.id, order, label=f"{each.name}: {label}") for each in own]

    def check(seat: int, answer: Option) -> None:
        raise refusal(rule, f"Choose a unit that can {label}.")

    prompt = f"Choose a unit to {label}."
    answer = yield from teamwork.next_choice(
        battle,
        team,
        "order",
        rule,
        prompt,
        offer,
        check,
        lambda _: "No more",
        about={"step": order},
    )
    return battle.unit[answer.unit] if isinstance(answer, Order) else None


def _surged(battle: Battle) -> str:
    """What `Unit.did` holds once an ability has moved it in this phase."""
    return f"moved-in-{battle.state.phase.value}"
