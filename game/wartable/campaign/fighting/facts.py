"""A finished battle's answers to the questions that its scenario's rewards turn on."""

from collections.abc import Callable, Iterable, Mapping

from wartable.campaign.questions import RICHES_CASKETS
from wartable.campaign.report import Fact
from wartable.underhive.battle import Battle
from wartable.underhive.scenarios.forgotten_riches import renown
from wartable.underhive.scenarios.relic import is_defiled

_Answers = Mapping[str, int | Iterable[str]]
"""By the question's name: a number, a yes or no, or fighters by their ids in the battle."""
_SEATS = {"first": 0, "second": 1}


def facts_of(battle: Battle, ids: Mapping[str, int]) -> tuple[Fact, ...]:
    """`ids` gives each fighter's id in the campaign, by its id in the battle.

    A fighter that it leaves out is not named.
    """
    answers = _BY_SCENARIO.get(battle.scenario.rules, lambda _: {})(battle)

    def values(told: int | Iterable[str]) -> tuple[int, ...]:
        if isinstance(told, int):
            return (int(told),)
        return tuple([ids[each] for each in told if each in ids])

    return tuple([Fact(name, values(told)) for name, told in answers.items()])


def _forgotten_riches(battle: Battle) -> _Answers:
    answers = {}
    for side, seat in _SEATS.items():
        walkover = battle.players[1 - seat].conceded and not battle.state.round
        answers[f"{side}-secured"] = RICHES_CASKETS if walkover else battle.players[seat].points
        answers[f"{side}-renown"] = sum(renown(battle, seat))
    return answers


def _relic(battle: Battle, owner: int | None, prefix: str = "") -> _Answers:
    """Nobody is named for a relic that was given up."""
    enemies = [each for each in battle.state.mission.defilers if battle.fighter[each].seat != owner]
    return {f"{prefix}defiled": is_defiled(battle, owner), f"{prefix}defiler": enemies[:1]}


def _border_dispute(battle: Battle) -> _Answers:
    return {**_relic(battle, 0, "first-"), **_relic(battle, 1, "second-")}


def _smash_and_grab(battle: Battle) -> _Answers:
    return {"opened": battle.state.mission.looted, "trap": battle.state.mission.sprung}


def _sabotage(battle: Battle) -> _Answers:
    mission = battle.state.mission
    return {
        "destroyed": mission.wrecked,
        "wounders": mission.saboteurs,
        "finisher": [mission.wrecker] if mission.wrecker else [],
    }


def _rescue_mission(battle: Battle) -> _Answers:
    mission = battle.state.mission
    return {"freed": mission.freed, "liberators": mission.rescuers, "escaped": mission.escaped}


_BY_SCENARIO: dict[str, Callable[[Battle], _Answers]] = {
    "forgotten-riches": _forgotten_riches,
    "sneak-attack": lambda battle: _relic(battle, battle.defender),
    "smash-and-grab": _smash_and_grab,
    "looters": lambda battle: {"claimed": battle.state.mission.claimed},
    "border-dispute": _border_dispute,
    "sabotage": _sabotage,
    "rescue-mission": _rescue_mission,
}
