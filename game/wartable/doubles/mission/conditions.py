"""The tests that a card's lines name. Each counts something, and says what it found.

The name of any topic in `facts` is a test too. A test reads the same facts whatever their values,
which is how a scorekeeper learns what to ask.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.mission.cards import Card
from wartable.doubles.mission.facts import HOLDER, TOPICS, Fact, Facts
from wartable.doubles.mission.record import Marker
from wartable.doubles.mission.regions import regions
from wartable.engine.words import counted, listed


class Finding(NamedTuple):
    number: int
    why: str


class Case:
    """One team's card, and the facts on which it is judged."""

    def __init__(self, battle: Battle, team: int, card: Card, facts: Facts) -> None:
        self.battle, self.team, self.card, self._facts = battle, team, card, facts
        self.mission = battle.state.mission
        self.where = regions(battle, team)

    def fact(self, name: str) -> int:
        return self._facts(Fact(name, self.team))

    def held(self, among: Iterable[int], team: int | None = None) -> list[int]:
        team = self.team if team is None else team
        return [each for each in among if self._facts(Fact(HOLDER, each)) == team]

    def markers(self, team: int) -> list[Marker]:
        return [each for each in self.mission.markers if each.team == team]

    def marked(self, among: Iterable[int]) -> list[int]:
        there = {each.objective for each in self.markers(self.team)}
        return [each for each in among if each in there]

    def done(self) -> list[str]:
        """Where the card's action has been completed in this turn."""
        wanted = self.team, self.card.action, "done"
        return [e.place for e in self.mission.tasks if (e.team, e.action, e.stage) == wanted]

    def naming(self, label: str, objectives: list[int], number: int | None = None) -> Finding:
        names = [self.where.layout.objectives[each].name for each in objectives]
        number = len(names) if number is None else number
        return Finding(number, f"{label}: {listed(names) if names else 'none'}.")


def find(case: Case, test: str) -> Finding:
    return TESTS[test](case) if test in TESTS else _topic(case, test)


def is_test(name: str) -> bool:
    return name in TESTS or name in TOPICS


def _topic(case: Case, name: str) -> Finding:
    topic, value = TOPICS[name], case.fact(name)
    said = topic.choices[value] if topic.choices else str(value)
    return Finding(value, f"{topic.text}: {said[0].lower()}{said[1:]}.")


def _held(label: str, among: str) -> Callable[[Case], Finding]:
    return lambda case: case.naming(label, case.held(getattr(case.where, among)))


def _marked(label: str, among: str) -> Callable[[Case], Finding]:
    return lambda case: case.naming(label, case.marked(getattr(case.where, among)))


def _held_more(case: Case) -> Finding:
    ours, theirs = (len(case.held(case.where.objectives, e)) for e in (case.team, 1 - case.team))
    return Finding(int(ours > theirs), f"You hold {ours}, and the enemy {theirs}.")


def _held_away_with_home(case: Case) -> Finding:
    home, away = case.held(case.where.home), case.held(case.where.away)
    if not home:
        return Finding(0, "You do not hold your home.")
    return case.naming("Held besides your home", away)


def _held_central_and_expansion(case: Case) -> Finding:
    central, expansion = case.held(case.where.central), case.held(case.where.expansion)
    return case.naming("Held", central + expansion, int(bool(central and expansion)))


def _held_no_mans_land(case: Case) -> Finding:
    among = [each for each in case.where.no_mans_land if each in case.where.away]
    return case.naming("Held in No Man’s Land", case.held(among))


def _held_forward(case: Case) -> Finding:
    home, expansions = case.held(case.where.enemy_home), case.held(case.where.expansion)
    met = bool(home) or 0 < len(expansions) == len(case.where.expansion)
    return case.naming("Held", home + expansions, int(met))


def _held_tempting(case: Case) -> Finding:
    target = case.mission.plans[case.team].tempting
    if target is None:
        return Finding(0, "There is no target.")
    return case.naming("The target", [target], len(case.held([target])))


def _taken(case: Case) -> Finding:
    before = case.mission.held_before
    others = [each for each in case.where.away if before.get(each) != case.team]
    return case.naming("Taken this turn", case.held(others))


def _kills_over_losses(case: Case) -> Finding:
    kills, losses = case.fact("kills"), case.fact("losses-before")
    why = f"{counted(kills, 'enemy unit')} destroyed, against {losses} of yours in the turn before."
    return Finding(int(kills > losses), why)


def _kills_in_trap(case: Case) -> Finding:
    if not case.markers(case.team):
        return Finding(0, "No area is trapped.")
    return _topic(case, "kills-in-trap")


def _condemned_left(case: Case) -> Finding:
    state = case.battle.state
    if state.turn_number <= 0 and state.turn != case.team:
        return Finding(0, "Nobody is condemned yet.")
    return _topic(case, "condemned-left")


def _markers(case: Case) -> Finding:
    number = len(case.markers(case.team))
    return Finding(number, f"You have {counted(number, 'marker')} on the table.")


def _no_enemy_markers(case: Case) -> Finding:
    number = len(case.markers(1 - case.team))
    return Finding(int(not number), f"The enemy has {counted(number, 'marker')} on the table.")


def _markers_on_held_central(case: Case) -> Finding:
    held = case.held(case.where.central)
    number = sum(each.objective in held for each in case.markers(case.team))
    return Finding(number, f"Your markers on central objectives that you hold: {number}.")


def _last_marker(case: Case, team: int, topic: str) -> Finding:
    number = len(case.markers(team))
    return _topic(case, topic) if number == 1 else Finding(0, f"{number} such markers are left.")


def _done(case: Case) -> Finding:
    names = [case.where.name(each) for each in case.done()]
    return Finding(len(names), f"Completed this turn: {listed(names) if names else 'none'}.")


def _done_on_objective(case: Case) -> Finding:
    objectives = (case.where.spot(each)[0] for each in case.done())
    return case.naming("Objectives among them", [each for each in objectives if each is not None])


def _done_deep(case: Case) -> Finding:
    deep = [case.where.spot(each)[0] in case.where.deep for each in case.done()]
    number = sum(deep) + (0 if all(deep) else min(case.fact("straddlers"), deep.count(False)))
    return Finding(number, f"Those on an objective in enemy territory: {number}.")


TESTS: dict[str, Callable[[Case], Finding]] = {
    "held": _held("Held", "objectives"),
    "held-away": _held("Held, your home aside", "away"),
    "held-home": _held("Your home, if held", "home"),
    "held-enemy-home": _held("The enemy’s home, if held", "enemy_home"),
    "held-central": _held("Central objectives held", "central"),
    "held-deep": _held("Held in enemy territory", "deep"),
    "held-more": _held_more,
    "held-away-with-home": _held_away_with_home,
    "held-central-and-expansion": _held_central_and_expansion,
    "held-no-mans-land": _held_no_mans_land,
    "held-forward": _held_forward,
    "held-tempting": _held_tempting,
    "taken": _taken,
    "kills-over-losses": _kills_over_losses,
    "kills-in-trap": _kills_in_trap,
    "condemned-left": _condemned_left,
    "marked": _marked("Marked", "objectives"),
    "marked-deep": _marked("Marked in enemy territory", "deep"),
    "marked-enemy-home": _marked("The enemy’s home, if marked", "enemy_home"),
    "markers": _markers,
    "no-enemy-markers": _no_enemy_markers,
    "markers-on-held-central": _markers_on_held_central,
    "last-own-marker": lambda case: _last_marker(case, case.team, "alone-with-own-marker"),
    "last-enemy-marker": lambda case: _last_marker(case, 1 - case.team, "alone-with-enemy-marker"),
    "done": _done,
    "done-on-objective": _done_on_objective,
    "done-deep": _done_deep,
}
