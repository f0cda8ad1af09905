"""What each scenario needs to know of a battle.

The answers are a report's `Fact`s, each named as its question. A fact left out means no, 0 or
nobody. Who left by an edge, who is still standing and the points scored are in the crews.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from wartable.campaign import jottings
from wartable.campaign.books import Books, Meeting
from wartable.campaign.report import Crew, Report
from wartable.errors import IllegalChoice

RULE = "campaign.rewards.scenario"
RICHES_CASKETS, AMMO_CASKETS, LOOT_CASKETS, TARGET_WOUNDS = 5, 3, 4, 4
SCORED = ("tunnel-skirmish", "the-trap", "the-marauders", "stand-off")
"""The scenarios that `Crew.points` decide."""


class Kind(StrEnum):
    YES_NO = "yes-no"
    """(1,) or (0,)."""
    NUMBER = "number"
    """One value, from `least` to `most`."""
    FIGHTER = "fighter"
    """One fighter's id, or none."""
    FIGHTERS = "fighters"
    """Any number of ids, up to `most`."""


class Side(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"
    FIRST = "first"
    """The meeting's first gang, which is seat 0."""
    SECOND = "second"
    CAPTIVES = "captives"
    """Those that a Rescue Mission is for."""


class Question(NamedTuple):
    name: str
    wording: str
    """`questions_for` puts the gangs' names in."""
    kind: Kind
    side: Side | None = None
    """Whose fighters may be named."""
    least: int = 0
    most: int = 1
    repeats: bool = False
    """Whether a fighter is named once for each time that it did the thing."""


def _number(name: str, wording: str, most: int) -> Question:
    return Question(name, wording, Kind.NUMBER, most=most)


_SECURED = "How many caskets did {} secure? If the other gang conceded, count all still shut."
_RENOWN = "Renown of {}: 1 for each enemy down, 2 for each casket and D3 for holding the field."
_ESCAPED = "Which captives got away? Count any that were loose when no defender was left."
_MOST_CAPTIVES = 99

QUESTIONS: dict[str, tuple[Question, ...]] = {
    "tunnel-skirmish": (),
    "the-trap": (),
    "forgotten-riches": (
        _number("first-secured", _SECURED.format("{first}"), RICHES_CASKETS),
        _number("second-secured", _SECURED.format("{second}"), RICHES_CASKETS),
        _number("first-renown", _RENOWN.format("{first}"), 99),
        _number("second-renown", _RENOWN.format("{second}"), 99),
    ),
    "the-marauders": (),
    "sneak-attack": (
        Question("defiled", "Was the relic of {defender} defiled?", Kind.YES_NO),
        Question("defiler", "Who defiled it?", Kind.FIGHTER, Side.ATTACKER),
    ),
    "smash-and-grab": (
        _number("opened", "How many ammo caskets did {attacker} open?", AMMO_CASKETS),
        Question("trap", "Did {attacker} open the trapped casket?", Kind.YES_NO),
    ),
    "stand-off": (),
    "looters": (_number("claimed", "How many caskets did {attacker} claim?", LOOT_CASKETS),),
    "ambush": (),
    "border-dispute": (
        Question("first-defiled", "Was the relic of {first} defiled?", Kind.YES_NO),
        Question("first-defiler", "Who defiled the relic of {first}?", Kind.FIGHTER, Side.SECOND),
        Question("second-defiled", "Was the relic of {second} defiled?", Kind.YES_NO),
        Question("second-defiler", "Who defiled the relic of {second}?", Kind.FIGHTER, Side.FIRST),
    ),
    "sabotage": (
        Question("destroyed", "Was the target destroyed?", Kind.YES_NO),
        Question(
            "wounders",
            "Who took Wounds off the target? Name a fighter once for each Wound.",
            Kind.FIGHTERS,
            Side.ATTACKER,
            most=TARGET_WOUNDS,
            repeats=True,
        ),
        Question("finisher", "Who took its last Wound?", Kind.FIGHTER, Side.ATTACKER),
    ),
    "rescue-mission": (
        Question(
            "freed", "Which captives got loose?", Kind.FIGHTERS, Side.CAPTIVES, 0, _MOST_CAPTIVES
        ),
        Question(
            "liberators",
            "Who freed them? Name a fighter once for each captive that it freed.",
            Kind.FIGHTERS,
            Side.ATTACKER,
            most=_MOST_CAPTIVES,
            repeats=True,
        ),
        Question("escaped", _ESCAPED, Kind.FIGHTERS, Side.CAPTIVES, 0, _MOST_CAPTIVES),
    ),
}

_PRESUPPOSES = {
    "defiler": "defiled",
    "first-defiler": "first-defiled",
    "second-defiler": "second-defiled",
    "finisher": "destroyed",
}


def gang_on(meeting: Meeting, side: Side) -> int:
    """The captives of a Rescue Mission are the attacker's fighters."""
    if side in (Side.FIRST, Side.SECOND):
        return meeting.gangs[side is Side.SECOND]
    attacker = meeting.gangs[0] if meeting.attacker is None else meeting.attacker
    return meeting.rival(attacker) if side is Side.DEFENDER else attacker


def captives_of(meeting: Meeting) -> tuple[int, ...]:
    return meeting.jottings.get(jottings.CAPTIVES, ())


def questions_for(books: Books, meeting: Meeting) -> list[Question]:
    """Worded and bounded for this meeting."""
    names = {side.value: books.gangs[gang_on(meeting, side)].name for side in Side}
    captives = len(captives_of(meeting))
    return [
        each._replace(
            wording=each.wording.format_map(names),
            most=captives if each.most == _MOST_CAPTIVES and each.side else each.most,
        )
        for each in QUESTIONS.get(meeting.scenario, ())
    ]


def candidates(meeting: Meeting, crews: Sequence[Crew], question: Question) -> list[int]:
    """The fighters that may be named in answer."""
    if question.side is None:
        return []
    if question.side is Side.CAPTIVES:
        return list(captives_of(meeting))
    gang = gang_on(meeting, question.side)
    return [each.fighter for crew in crews if crew.gang == gang for each in crew.fighters]


def check_facts(books: Books, meeting: Meeting, report: Report) -> None:
    """Raises IllegalChoice for facts that this battle cannot have had."""
    asked = {each.name: each for each in questions_for(books, meeting)}
    for at, (name, values) in enumerate(report.facts):
        if name not in asked:
            raise IllegalChoice(RULE, f'This scenario does not ask about "{name[:40]}".')
        if any(each.name == name for each in report.facts[:at]):
            raise IllegalChoice(RULE, f'"{asked[name].wording}" is answered twice.')
        if fault := _fault(asked[name], values, candidates(meeting, report.crews, asked[name])):
            raise IllegalChoice(RULE, f'"{asked[name].wording}" {fault}')
    if fault := _contradiction(report, asked):
        raise IllegalChoice(RULE, fault)


def _fault(question: Question, values: tuple[int, ...], fighters: list[int]) -> str:
    if question.side is None:
        if len(values) <= 1 and question.least <= sum(values) <= question.most:
            return ""
        if question.kind is Kind.YES_NO:
            return "Answer yes or no."
        return f"Give one number, from {question.least} to {question.most}."
    if len(values) > question.most:
        return f"Name no more than {question.most}."
    if any(each not in fighters for each in values):
        captives = question.side is Side.CAPTIVES
        return "Name only the captives." if captives else "Name only fighters of that crew."
    repeated = not question.repeats and len(set(values)) < len(values)
    return "Name each fighter only once." if repeated else ""


def _contradiction(report: Report, asked: dict[str, Question]) -> str:
    fact = report.fact
    for who, what in _PRESUPPOSES.items():
        if fact(who) and not sum(fact(what)):
            return f'A fighter is named, but the answer to "{asked[what].wording}" is no.'
    if sum(fact("first-secured") + fact("second-secured")) > RICHES_CASKETS:
        return f"There are only {RICHES_CASKETS} caskets between the two gangs."
    if len(fact("wounders")) == TARGET_WOUNDS and not sum(fact("destroyed")):
        return f"A target that has lost {TARGET_WOUNDS} Wounds is destroyed."
    if len(fact("liberators")) > len(fact("freed")):
        return "More fighters are said to have freed a captive than there are captives freed."
    if any(each not in fact("freed") for each in fact("escaped")):
        return "A captive cannot get away without first getting loose."
    return ""
