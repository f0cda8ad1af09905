"""Whether a mission that came from a file can be played."""

from collections.abc import Collection, Iterable

from wartable.doubles.content import Catalogue
from wartable.doubles.mission import briefing, conditions
from wartable.doubles.mission.cards import Deck
from wartable.doubles.mission.facts import HOLDER, TOPICS
from wartable.doubles.mission.record import Award, Plan
from wartable.doubles.mission.regions import area_place, objective_place
from wartable.doubles.state import TEAMS, State


def check(state: State, content: Catalogue) -> None:
    """Raises ValueError."""
    mission, deck = state.mission, content.deck
    check_deck(deck)
    if len(mission.plans) != len(TEAMS):
        raise ValueError("the mission needs the cards of two teams")
    layout, units = content.layouts.get(state.layout), [each.id for each in state.units]
    objectives = range(len(layout.objectives) if layout else 0)
    areas = range(len(layout.areas) if layout else 0)
    for plan in mission.plans:
        _check_plan(plan, deck, units, objectives)
    _known("objective", (*mission.holders, *mission.held_before, *mission.secured), objectives)
    teams = [*mission.holders.values(), *mission.held_before.values()]
    for records in (mission.markers, mission.awards, mission.tasks, mission.fallen):
        teams += [each.team for each in records]
    _known("team", teams, TEAMS)
    _known("objective", (each.objective for each in mission.markers), (None, *objectives))
    _known("terrain area", (each.area for each in mission.markers), (None, *areas))
    if any(each.objective is None and each.area is None for each in mission.markers):
        raise ValueError("an operation marker is nowhere")
    _known("action", (each.action for each in mission.tasks), deck.actions)
    places = (*map(objective_place, objectives), *map(area_place, areas), *units)
    _known("place", (each.place for each in mission.tasks), places)
    _known(
        "unit", (each.unit for each in mission.tasks if each.unit or not state.keeping_score), units
    )
    losses = (*mission.losses, *mission.earlier_losses)
    _known("unit", (*(e.unit for e in losses), *(e.killer for e in losses if e.killer)), units)
    for award in mission.awards:
        _check_award(award, deck)
    for key, value in mission.told.items():
        name = key.partition(":")[0]
        _known("fact", [name], (HOLDER, *TOPICS))
        if name in TOPICS:
            _known("answer", [value], range(len(TOPICS[name].choices) or TOPICS[name].most + 1))


def check_deck(deck: Deck) -> None:
    for disposition in deck.dispositions.values():
        _known("Disposition", deck.dispositions, disposition.missions)
        _known("primary", disposition.missions.values(), deck.primaries)
    for id_, card in (*deck.primaries.items(), *deck.secondaries.items()):
        _known("card", [card.id], [id_])
        _known("action", [card.action], ("", *deck.actions))
        for before, line in zip((None, *card.lines), card.lines, strict=False):
            if not conditions.is_test(line.test):
                raise ValueError(f'{card.name} has the unknown test "{line.test}"')
            terms = line.when, line.rounds, line.only
            if line.joins and not (before and (before.when, before.rounds, before.only) == terms):
                raise ValueError(f"{card.name} joins lines that are not scored together")
    for id_, action in deck.actions.items():
        _known("action", [action.id], [id_])


def _check_plan(plan: Plan, deck: Deck, units: list[str], objectives: range) -> None:
    _known("Disposition", [plan.disposition], deck.dispositions)
    _known("primary", [plan.primary], deck.primaries)
    cards = (*plan.deck, *plan.hand, *plan.achieved, *plan.discarded)
    _known("secondary", cards, deck.secondaries)
    if len(set(cards)) < len(cards):
        raise ValueError("a team has a secondary twice")
    _known("choice of secondaries", [plan.noted], ("", *briefing.choices(deck)))
    named = plan.beacon, *plan.condemned, *plan.consecrators, *(unit for _, unit in plan.guards)
    _known("unit", filter(None, named), units)
    _known("objective", (plan.tempting, *(each for each, _ in plan.guards)), (None, *objectives))


def _check_award(award: Award, deck: Deck) -> None:
    if award.source != "paint":
        _known("card", [award.card], (*deck.primaries, *deck.secondaries))
        _known("line", (each.line for each in award.lines), range(len(deck.card(award.card).lines)))


def _known(what: str, used: Iterable[object], known: Collection[object]) -> None:
    for each in used:
        if each not in known:
            raise ValueError(f'the mission names the unknown {what} "{each}"')
