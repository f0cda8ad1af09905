"""The battle formations: who starts in a transport, and who in strategic reserves."""

from wartable.doubles import keywords, teamwork
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.moves import transports
from wartable.doubles.options import Stow
from wartable.doubles.powers import effects
from wartable.doubles.state import SEATS, Phase, Place, Unit, seats_of, team_of
from wartable.engine.options import Done, Option
from wartable.engine.requests import Flow

_RULE, _LIMIT = "sequence.formations", "reserves.strategic"


def points(battle: Battle, unit: Unit) -> int:
    return sum(each.points for each in battle.squads(unit))


def limit(battle: Battle, seat: int) -> int:
    """The most points of its army that may start in reserves."""
    return battle.army(seat).limit // 2


def noted(battle: Battle, team: int) -> dict[str, str]:
    """Each unit that the team has stowed, and its transport or "" for reserves, as AIRCRAFT are."""
    waiting = battle.units(team, Place.WAITING)
    plan = {each.id: "" for each in waiting if keywords.has(battle, each, "aircraft")}
    for seat in seats_of(team):
        plan |= dict.fromkeys(battle.players[seat].reserving, "")
        plan |= battle.players[seat].embarking
    return plan


def reserved_points(battle: Battle, seat: int, plan: dict[str, str]) -> int:
    """Passengers count against their own army."""
    away = (battle.unit[unit] for unit, carrier in plan.items() if plan.get(carrier or unit) == "")
    return sum(points(battle, each) for each in away if each.seat == seat)


def why_not(battle: Battle, stow: Stow) -> tuple[str, str] | None:
    unit = battle.unit[stow.unit]
    plan = noted(battle, unit.team)
    if unit.id in plan or unit.place is not Place.WAITING:
        return _RULE, f"{unit.name} already has its place."
    if stow.transport:
        transport = battle.unit.get(stow.transport)
        if transport is None or transport.team != unit.team:
            return _RULE, "That is not a transport of this force."
        aboard = [battle.unit[each] for each, carrier in plan.items() if carrier == transport.id]
        if why := transports.why_not_embark(battle, unit, transport, aboard):
            return why
    elif keywords.has(battle, unit, "fortification"):
        return _LIMIT, "A FORTIFICATION cannot start in reserves."
    for seat in seats_of(unit.team):
        after = reserved_points(battle, seat, plan | {unit.id: stow.transport})
        if after > max(limit(battle, seat), reserved_points(battle, seat, plan)):
            most = f"{limit(battle, seat)} points in reserves"
            return _LIMIT, f"{battle.players[seat].name} may have {most}, and that makes {after}."
    return None


def open_to(battle: Battle, seat: int) -> list[Stow]:
    waiting = battle.units(team_of(seat), Place.WAITING)
    carriers = [each for each in waiting if transports.hold_of(battle, each)]
    own = [each for each in waiting if each.seat == seat]
    found = [Stow(e.id, c.id, label=f"{e.name}: in {c.name}") for e in own for c in carriers]
    found += [Stow(each.id, label=f"{each.name}: in reserves") for each in own]
    return [each for each in found if not why_not(battle, each)]


def suggested(battle: Battle, seat: int) -> Stow | None:
    """The next of a sensible plan: own transports filled, and troops with Deep Strike held back."""
    plan, open_ = noted(battle, team_of(seat)), open_to(battle, seat)
    rides = [e for e in open_ if e.transport and battle.unit[e.transport].seat == seat]

    def fit(stow: Stow) -> tuple[int, int]:
        hold = transports.hold_of(battle, battle.unit[stow.transport])
        return hold.capacity if hold else 0, -points(battle, battle.unit[stow.unit])

    own = [e for e in battle.units(place=Place.WAITING) if e.seat == seat and e.id not in plan]
    if rides := [each for each in rides if each.transport not in plan.values()]:
        return min(rides, key=fit)
    for stow in open_ if len(own) > 2 else ():
        unit = battle.unit[stow.unit]
        on_foot = keywords.has(battle, unit, "non-vehicle")
        if not stow.transport and on_foot and effects.trait(battle, unit, "deep-strike"):
            return stow
    return None


def suggestions(battle: Battle, seat: int) -> list[Stow]:
    """All the rest of that plan."""
    twin, found = Battle(battle.state.copy(), battle.content, []), []
    while stow := suggested(twin, seat):
        _note(twin, seat, stow)
        found.append(stow)
    return found


def declare_formations(battle: Battle) -> Flow[Phase]:
    """Each player in turn, a note at a time. Then all are shown together."""
    for seat in SEATS:
        if not (battle.players[seat].automatic or battle.players[seat].done):
            yield from _ask(battle, seat)
            return Phase.FORMATIONS
    for seat in SEATS:
        while battle.players[seat].automatic and (stow := suggested(battle, seat)):
            _note(battle, seat, stow)
    _reveal(battle)
    battle.state.picking = 1 - battle.state.attacker
    return teamwork.begin(battle, Phase.DEPLOYMENT)


def _ask(battle: Battle, seat: int) -> Flow[None]:
    def check(answer: Option) -> None:
        if isinstance(answer, Stow) and battle.named(answer.unit, seat, _RULE):
            raise refusal(*(why_not(battle, answer) or (_RULE, "That cannot be noted.")))
        raise refusal(_RULE, "Choose a unit to start in a transport or in reserves.")

    done = Done(label="The rest deploy")
    prompt = "In secret, choose the units that start in transports or in strategic reserves."
    answer = yield battle.ask(
        *(seat, "formations", _RULE, prompt, lambda: [*open_to(battle, seat), done]),
        check=check,
        free=True,
        secret=True,
        decline=done,
    )
    if isinstance(answer, Stow):
        _note(battle, seat, answer)
    else:
        battle.players[seat].done = True


def _note(battle: Battle, seat: int, stow: Stow) -> None:
    if stow.transport:
        battle.players[seat].embarking += ((stow.unit, stow.transport),)
    else:
        battle.players[seat].reserving += (stow.unit,)


def _reveal(battle: Battle) -> None:
    plan = noted(battle, 0) | noted(battle, 1)
    for seat, player in enumerate(battle.players):
        told = []
        for unit in (battle.unit[each] for each in plan if battle.unit[each].seat == seat):
            unit.transport = plan[unit.id]
            unit.place = Place.EMBARKED if unit.transport else Place.RESERVES
            where = battle.unit[unit.transport].name if unit.transport else "reserves"
            told.append(f"{unit.name} in {where}.")
        player.embarking = player.reserving = ()
        title, note = f"{player.name}: battle formations", " ".join(told) or "All on the table."
        battle.note("formations", _RULE, seat, title, note, reveals=True)
