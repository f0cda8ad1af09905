"""The scorekeeper's forms: what to ask at a scoring moment, and what follows from the answers."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from wartable.doubles.battle import Battle, refusal
from wartable.doubles.mission import control, facts, judging, markers, score, tasks
from wartable.doubles.mission.cards import Action
from wartable.doubles.mission.facts import HOLDER, TOPICS, Fact
from wartable.doubles.mission.judging import Occasion, Reading
from wartable.doubles.mission.record import NOBODY, Award, Task
from wartable.doubles.mission.regions import objective_place, regions
from wartable.doubles.state import TEAMS

RULE = "scorekeeper.forms"


class Question(NamedTuple):
    """Its answer is a whole number: a count, the place of a choice, or a bit for each choice."""

    topic: str
    """A fact's name; or one of action, sweep, clear and consecrate."""
    subject: str
    """For a holder, the objective's place; for an action, its id."""
    team: int | None
    """The team that it speaks to."""
    kind: Literal["count", "yes-no", "choice", "places"]
    text: str
    rule: str
    choices: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    """What each choice is on the layout, where it is something."""
    most: int = 1
    """The highest count, or how many places may be ticked."""
    default: int = 0

    def ticked(self, answer: int) -> list[str]:
        return [each for bit, each in enumerate(self.places) if answer >> bit & 1]


Form = tuple[Question, ...]


class Payment(NamedTuple):
    reading: Reading
    award: Award


def form(battle: Battle, ending: Occasion) -> Form:
    """Only what the cards in play need as this Command phase, turn or battle ends."""
    deeds = _deeds(battle) if ending is Occasion.TURN else []
    needed = _needs(battle, ending)
    if deeds:  # what a card asks can depend on an action, or a marker, that is on this very form
        trial = scratch(battle)
        record(trial, tuple(deeds), [2**e.most - 1 if e.topic == "action" else 0 for e in deeds])
        needed = _needs(trial, ending) | needed
    if ending is Occasion.TURN:
        needed = _needed_next(battle) | needed
    if ending is Occasion.BATTLE:
        needed |= {Fact("painted", team): "victory.battle-ready" for team in TEAMS}
    fresh = [each for each in needed if each.key not in battle.state.mission.told]
    asked = [_holder(battle, each.of) for each in sorted(fresh) if each.name == HOLDER]
    for team in (battle.state.turn, 1 - battle.state.turn):
        asked += [each for each in deeds if each.team == team]
        mine = [Fact(name, team) for name in TOPICS if Fact(name, team) in fresh]
        asked += [_fact(battle, each, needed[each]) for each in mine]
    return tuple(asked)


def defaults(questions: Form) -> tuple[int, ...]:
    return tuple(each.default for each in questions)


def check(battle: Battle, questions: Form, answers: Sequence[int]) -> None:
    """Raises IllegalChoice."""
    if len(answers) != len(questions):
        raise refusal(RULE, f"The form needs {len(questions)} answers, in order.")
    for question, answer in zip(questions, answers, strict=True):
        if not possible(question, answer):
            raise refusal(RULE, f"That is not a possible answer to “{question.text}”.")
    given = dict(zip(questions, answers, strict=True))
    for question, answer in given.items():
        if question.topic == "action":
            _check_control(battle, question, given)
        whole = TOPICS[question.topic].part_of if question.topic in TOPICS else ""
        for other, number in given.items():
            if (other.topic, other.team) == (whole, question.team) and answer > number:
                raise refusal(RULE, f"“{question.text}” does not fit “{other.text}”: {number}.")


def record(battle: Battle, questions: Form, answers: Sequence[int]) -> None:
    mission, swept = battle.state.mission, False
    for question, answer in zip(questions, answers, strict=True):
        team, places = question.team, question.ticked(answer)
        if team is None:
            objective = _objective(battle, question.subject)
            control.hand_to(battle, objective, answer - 1)
        elif question.topic == "action":
            action = battle.content.deck.actions[question.subject]
            swept |= action.sweeps and bool(places)
            for place in places:
                if action.completes == "control":
                    control.hand_to(battle, _objective(battle, place), team)
                tasks.complete(battle, Task(team, "", action.id, place))
        elif question.topic == "sweep":
            if swept:
                marker = list(markers.removable(battle).values())[answer]
                markers.take(battle, team, marker, "action.sensor-sweep")
        elif question.topic == "clear":
            for place in places:
                markers.clear(battle, team, _objective(battle, place))
        elif question.topic == "consecrate":
            for place in places:
                markers.consecrate(battle, team, place)
        else:
            mission.told[Fact(question.topic, team).key] = answer


def remember_holders(battle: Battle, questions: Form) -> None:
    """Nothing moves between the last turn's end and the battle's, so they are not asked twice."""
    for each in questions:
        if each.topic == HOLDER:
            battle.state.mission.told[Fact(HOLDER, _objective(battle, each.subject)).key] = 1


def preview(battle: Battle, ending: Occasion, answers: Sequence[int]) -> list[Payment]:
    """What each card that is due would score, were all of them scored. Raises IllegalChoice."""
    trial, questions = scratch(battle), form(battle, ending)
    check(trial, questions, answers)
    record(trial, questions, answers)
    said, payments = facts.told(trial.state.mission), []
    for team, card, occasion in judging.cards_due(trial, ending):
        reading = judging.read(trial, team, card, occasion, said)
        if reading.verdicts:
            payments.append(Payment(reading, score.worth(trial.state, reading)))
            trial.state.mission.awards += (payments[-1].award,)
    return payments


def scratch(battle: Battle) -> Battle:
    """A copy to try things on."""
    return Battle(battle.state.copy(), battle.content, [])


def _needs(battle: Battle, ending: Occasion) -> dict[Fact, str]:
    """Each fact that a card reads, with the rule of the first that does."""
    needed: dict[Fact, str] = {}
    said, rule = facts.told(battle.state.mission), ""

    def listen(fact: Fact) -> int:
        needed.setdefault(fact, rule)
        return said(fact)

    for team, card, occasion in judging.cards_due(battle, ending):
        rule = battle.content.deck.rule(card.id)
        judging.read(battle, team, card, occasion, listen)
    return needed


def _needed_next(battle: Battle) -> dict[Fact, str]:
    """The next team's primary may ask what it held as its turn began."""
    state, team = battle.state, 1 - battle.state.turn
    round_ = state.round + (team == state.first)
    lines = [each for each in markers.primary(battle, team).lines if each.test == "taken"]
    if round_ > state.last_round or not any(
        judging.occasions(state, team, each, round_) for each in lines
    ):
        return {}
    return {Fact(HOLDER, each): "" for each in regions(battle, team).away}


def _deeds(battle: Battle) -> list[Question]:
    """The markers cleared by either team, then the actions and consecrations of the active one."""
    active, deeds = battle.state.turn, []
    for team in TEAMS:
        places = [objective_place(each) for each in markers.clearable(battle, team)]
        text = "Marked objectives on which a unit of yours ended a move"
        deeds.append(_places(battle, team, "clear", text, "markers.surveil-clearing", places))
    for action in tasks.given(battle, active):
        if not tasks.why_closed(battle, active, action):
            deeds += _action(battle, active, action)
    if markers.primary(battle, active).special == "consecrate":
        places, text = markers.unconsecrated(battle, active), "Objectives that you consecrate now"
        deeds.append(_places(battle, active, "consecrate", text, "markers.consecration", places))
    return [each for each in deeds if each.choices]


def _action(battle: Battle, team: int, action: Action) -> list[Question]:
    text, rule = f"Where you completed {action.name}", f"action.{action.id}"
    where = _places(battle, team, "action", text, rule, tasks.open_sites(battle, team, action))
    where = where._replace(subject=action.id, most=1 if action.once else where.most)
    if not action.sweeps:
        return [where]
    lying = markers.removable(battle).values()
    names = tuple(markers.label(battle, each) for each in lying)
    text, places = "If you did, the marker that it removed", tuple(map(markers.place_of, lying))
    return [where, Question("sweep", "", team, "choice", text, where.rule, names, places)]


def _places(
    battle: Battle, team: int, topic: str, text: str, rule: str, places: list[str]
) -> Question:
    names, rule = tuple(map(regions(battle, team).name, places)), battle.cite(rule)
    return Question(topic, "", team, "places", text, rule, names, tuple(places), len(places))


def _holder(battle: Battle, objective: int) -> Question:
    text = f"Who controls {battle.layout.objectives[objective].name}?"
    names = ("Nobody", *(each.name for each in battle.teams))
    last = battle.state.mission.holders.get(objective, NOBODY) + 1
    place, rule = objective_place(objective), battle.cite(control.RULE)
    return Question(HOLDER, place, None, "choice", text, rule, names, default=last)


def _fact(battle: Battle, fact: Fact, rule: str) -> Question:
    topic, default = TOPICS[fact.name], facts.told(battle.state.mission)(fact)
    asked = Question(fact.name, "", fact.of, "count", topic.text, battle.cite(rule))
    if not topic.choices:
        return asked._replace(most=topic.most, default=default)
    asked = asked._replace(choices=topic.choices, default=default)
    return asked._replace(kind="yes-no" if topic.choices == facts.YES_NO else "choice")


def _objective(battle: Battle, place: str) -> int:
    objective = regions(battle, 0).spot(place)[0]
    assert objective is not None
    return objective


def possible(question: Question, answer: int) -> bool:
    if question.kind == "places":
        return 0 <= answer < 1 << len(question.places) and answer.bit_count() <= question.most
    return 0 <= answer <= (question.most if question.kind == "count" else len(question.choices) - 1)


def _check_control(battle: Battle, question: Question, given: dict[Question, int]) -> None:
    action = battle.content.deck.actions[question.subject]
    holders = {each.subject: answer - 1 for each, answer in given.items() if each.topic == HOLDER}
    for place in question.ticked(given[question]) if action.completes == "control" else ():
        if holders.get(place, question.team) != question.team:
            name = regions(battle, 0).name(place)
            raise refusal(question.rule, f"{action.name} needs the team to control {name}.")
