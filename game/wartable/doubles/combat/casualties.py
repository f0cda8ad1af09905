"""The owner's choice of which models of a group are the ones that suffered."""

from collections import Counter
from collections.abc import Hashable, Sequence

from wartable.doubles.battle import refusal
from wartable.doubles.combat.ledger import Ledger
from wartable.doubles.ground.survey import is_coherent, survey
from wartable.doubles.options import Casualties
from wartable.doubles.state import Model, Place, Unit
from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.words import counted, listed
from wartable.geometry.massed.bases import least_gaps

_RULE = "attack.allocation"


def chosen(ledger: Ledger, by: Unit | None) -> Flow[dict[int, int]]:
    """The wounds that each model loses.

    The decision's `about` has, for each place in the answer, the models that may fill it
    (`among`), the wounds lost (`wounds`), and whether they are fatal (`fatal`).
    """
    unit = ledger.unit
    living = {each.id: each for each in unit.models}
    slots = [living[each] for each in ledger.lost if each in living]
    wounds = tuple([ledger.lost[each.id] for each in slots])
    fatal = tuple([ledger.left(each) <= 0 for each in slots])
    peers: dict[Hashable, list[Model]] = {}
    for model in ledger.models:
        peers.setdefault((ledger.key(model), model.damage), []).append(model)
    among = [tuple([e.id for e in peers[ledger.key(each), each.damage]]) for each in slots]
    dead = Counter(ids for ids, dies in zip(among, fatal, strict=True) if dies)
    placed = unit.place is Place.TABLE
    differ = (len({living[e][1:3] + living[e].spent for e in ids}) > 1 or placed for ids in among)
    if not any(d and len(ids) > max(1, dead[ids]) for d, ids in zip(differ, among, strict=True)):
        return dict(zip([each.id for each in slots], wounds, strict=True))

    parts = [f"{counted(sum(fatal), 'model')} to lose"] * any(fatal)
    parts += [f"{counted(fatal.count(False), 'model')} to be wounded"] * (not all(fatal))
    prompt = f"{unit.name}: choose {listed(parts)}."

    def check(answer: Option) -> None:
        if not isinstance(answer, Casualties):
            raise refusal(_RULE, prompt)
        if not len(answer.models) == len(set(answer.models)) == len(slots):
            raise refusal(_RULE, f"Name {counted(len(slots), 'different model')}.")
        for id_, ids, slot in zip(answer.models, among, slots, strict=True):
            if id_ not in ids:
                first = "the model that was already wounded" if slot.damage else "its own group"
                raise refusal(_RULE, f"Each loss must fall on {first}: {ledger.name([slot])}.")

    def offer() -> list[Option]:
        ways = {"From the back": False, "From the front": True}
        found = (
            Casualties(_proposed(ledger, among, fatal, by, front=front), label=label)
            for label, front in ways.items()
        )
        return [*dict.fromkeys(found)]

    about = {"unit": unit.id, "among": tuple(among), "wounds": wounds, "fatal": fatal}
    answer: Casualties = yield ledger.battle.ask(
        unit.seat, "casualties", _RULE, prompt, offer, check=check, free=True, about=about
    )
    return dict(zip(answer.models, wounds, strict=True))


def _proposed(
    ledger: Ledger,
    among: Sequence[tuple[int, ...]],
    fatal: Sequence[bool],
    by: Unit | None,
    *,
    front: bool,
) -> tuple[int, ...]:
    """Plain models go before specialists, so long as the unit stays in coherency."""
    battle, unit = ledger.battle, ledger.unit
    ground, models = survey(battle), unit.models
    bases, away, holding = ground.of(unit), [0.0] * len(models), [False] * len(models)
    if body := ground.body(unit):
        enemies = [by.id] if by and by.id in ground.enemies(unit) else ground.enemies(unit)
        away = least_gaps(bases, ground.bases_of_all(enemies)).clip(0, 1000).round(3).tolist()
        holding = [bool(each.min(initial=0) < 0) for each in body.objective_gaps]

    def rank(place: int) -> tuple[float, ...]:
        plain = -battle.kind(unit, models[place]).count
        return (plain, away[place]) if front else (plain, holding[place], -away[place], -place)

    left, order = sorted(range(len(models)), key=rank), list[int]()
    for ids, dies in zip(among, fatal, strict=True):
        able = [each for each in left if models[each].id in ids and models[each].id not in order]
        place = able[0]
        if dies and body and len(left) > 2:
            whole = (e for e in able if is_coherent(bases[[each for each in left if each != e]]))
            place = next(whole, place)
        if dies:
            left.remove(place)
        order.append(models[place].id)
    return tuple(order)
