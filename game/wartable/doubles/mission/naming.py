"""The units and objectives that cards have a team name. A scorekeeper only reminds it to."""

from wartable.doubles.battle import Battle
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission import markers
from wartable.doubles.mission.cards import Card
from wartable.doubles.mission.record import Plan
from wartable.doubles.mission.regions import objective_place, regions
from wartable.doubles.state import Place, Unit
from wartable.engine.requests import Flow
from wartable.engine.words import listed

MOST_CONDEMNED = 3
_GUARD = "secondary.burden-of-trust"


def when_drawn(battle: Battle, team: int, card: Card) -> Flow[None]:
    if card.special == "tempt":
        yield from _tempt(battle, team)
    elif battle.state.keeping_score:
        _remind(battle, team, card)
    elif card.special == "beacon":
        yield from _light_beacon(battle, team)
    elif card.special == "guard":
        yield from _post_guards(battle, team)


def at_turn_start(battle: Battle, team: int) -> Flow[None]:
    plan = battle.state.mission.plans[team]
    for card in map(battle.content.deck.card, (plan.primary, *plan.hand)):
        if card.special in ("condemn", "guard") and battle.state.keeping_score:
            _remind(battle, team, card)
        elif card.special == "condemn":
            yield from _condemn(battle, team)
        elif card.special == "guard":
            yield from _post_guards(battle, team)


def forget(plan: Plan, card: Card) -> None:
    """When the card leaves the team's hand."""
    if card.special == "beacon":
        plan.beacon = ""
    elif card.special == "tempt":
        plan.tempting = None
    elif card.special == "guard":
        plan.guards = ()


def consecration_sites(battle: Battle, unit: Unit) -> list[str]:
    near = [objective_place(each) for each in survey(battle).objectives(unit)]
    return [each for each in markers.unconsecrated(battle, unit.team) if each in near]


def consecrate(battle: Battle, team: int) -> Flow[None]:
    plan, seat, rule = (
        battle.state.mission.plans[team],
        battle.captain(team),
        "markers.consecration",
    )
    for id_ in plan.consecrators:
        unit, where = battle.unit[id_], regions(battle, team)
        names = {e: f"Consecrate {where.name(e)}" for e in consecration_sites(battle, unit)}
        if not names:
            continue
        prompt = f"{unit.name} has destroyed a unit, and may consecrate an objective."
        place = yield from battle.pick(
            seat, "consecrate", rule, prompt, names, decline="Not yet", unit=id_
        )
        if place:
            plan.consecrators = tuple(each for each in plan.consecrators if each != id_)
            markers.consecrate(battle, team, place)


def _remind(battle: Battle, team: int, card: Card) -> None:
    rule, seat = battle.content.deck.rule(card.id), battle.captain(team)
    battle.note("reminder", rule, seat, card.name, card.text, team=team, card=card.id)


def _condemn(battle: Battle, team: int) -> Flow[None]:
    mission, seat, rule = battle.state.mission, battle.captain(team), "markers.condemned"
    plan, enemies, ground = mission.plans[team], battle.units(1 - team), survey(battle)
    killers = {e.killer for e in mission.earlier_losses if battle.unit[e.unit].team == team}
    guilty = [each for each in enemies if ground.objectives(each) or each.id in killers]
    most = MOST_CONDEMNED if guilty else 1
    left, plan.condemned = {each.id: each.name for each in guilty or enemies}, ()
    while left and len(plan.condemned) < most:
        prompt = f"Condemn an enemy unit: {len(plan.condemned) + 1} of up to {most}."
        enough = "No more" if plan.condemned else ""
        if not (
            id_ := (yield from battle.pick(seat, "condemn", rule, prompt, left, decline=enough))
        ):
            break
        plan.condemned += (id_,)
        del left[id_]
    if plan.condemned:
        title = f"Condemned: {listed(battle.unit[each].name for each in plan.condemned)}"
        battle.note("condemned", rule, seat, title, team=team, units=plan.condemned)


def _light_beacon(battle: Battle, team: int) -> Flow[None]:
    seat, rule = battle.captain(team), "secondary.beacon"
    aboard = battle.units(team, Place.EMBARKED)
    aboard = [each for each in aboard if battle.unit[each.transport].place is Place.TABLE]
    if names := {each.id: each.name for each in (*battle.units(team), *aboard)}:
        id_ = yield from battle.pick(seat, "beacon", rule, "Choose your beacon unit.", names)
        battle.state.mission.plans[team].beacon = id_
        battle.note("beacon", rule, seat, f"{names[id_]} is the beacon", team=team, unit=id_)


def _tempt(battle: Battle, team: int) -> Flow[None]:
    seat, rule, where = (
        battle.captain(1 - team),
        "secondary.a-tempting-target",
        regions(battle, team),
    )
    places = [objective_place(each) for each in where.no_mans_land if each not in where.homes]
    if names := {each: where.name(each) for each in places}:
        prompt = f"Choose the objective that {battle.teams[team].name} must take."
        place = yield from battle.pick(seat, "tempt", rule, prompt, names)
        battle.state.mission.plans[team].tempting = where.spot(place)[0]
        title = f"{names[place]} is the tempting target"
        battle.note("tempting", rule, seat, title, team=team, place=place)


def _post_guards(battle: Battle, team: int) -> Flow[None]:
    """Each objective starts with the nearest unit, and the team changes those that it likes."""
    plan, seat, where = (
        battle.state.mission.plans[team],
        battle.captain(team),
        regions(battle, team),
    )
    units = {each.id: each.name for each in battle.units(team)}
    guards = {each: _nearest(battle, list(units), each) for each in where.objectives if units}
    names = {each: battle.layout.objectives[each].name for each in guards}
    unchanged = {objective_place(e): f"Change {names[e]}: {units[guards[e]]}" for e in guards}
    plan.guards = tuple(guards.items())
    while unchanged:
        prompt, keep = "Each objective has a guard, for Burden of Trust.", "Keep these guards"
        place = yield from battle.pick(seat, "guards", _GUARD, prompt, unchanged, decline=keep)
        if (objective := where.spot(place)[0]) is None:
            break
        del unchanged[place]
        prompt = f"Choose the guard of {names[objective]}."
        guards[objective] = yield from battle.pick(
            seat, "guard", _GUARD, prompt, units, decline="No guard", place=place
        )
        plan.guards = tuple(each for each in guards.items() if each[1])
    if plan.guards:
        note = "; ".join(f"{names[each]}: {units[unit]}" for each, unit in plan.guards)
        battle.note("guards", _GUARD, seat, "Guards are posted", f"{note}.", team=team)


def _nearest(battle: Battle, units: list[str], objective: int) -> str:
    ground, at = survey(battle), battle.layout.objectives[objective].at
    return min(units, key=lambda e: (objective not in ground.objectives(e), ground.to_point(e, at)))
