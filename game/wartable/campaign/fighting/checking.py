"""Refuses a report that no battle could have given."""

from wartable.campaign import findings, questions
from wartable.campaign.books import Books, Meeting, Role, Stage
from wartable.campaign.content import Lists
from wartable.campaign.desk import cite
from wartable.campaign.fighting import by_hand
from wartable.campaign.fighting.line_up import caches_of
from wartable.campaign.report import (
    BY_HAND,
    ENDS,
    FLED,
    FORFEIT,
    OUT,
    STANDING,
    WAYS,
    Crew,
    Outcome,
    Report,
)
from wartable.engine.words import counted
from wartable.errors import IllegalChoice
from wartable.underhive.campaigning import experience
from wartable.underhive.lasting import D66

MOST_SKULLS, MOST_POINTS, MOST_XP = 20, 9999, 999
_LONGEST_CAUSE = 500
_REPORT = "post-battle.report"
_XP_RULES = (experience.TAKE_OUT, experience.BIG_NAME, experience.RALLY, experience.MENTOR)
_LARGEST_CREWS = {
    "tunnel-skirmish": (10, 10),
    "the-trap": (10, 10),
    "forgotten-riches": (9, 9),
    "the-marauders": (6, None),
    "smash-and-grab": (10, 9),
    "stand-off": (10, 10),
    "looters": (10, None),
    "ambush": (None, 8),
}
"""The attacker's and the defender's, where there is a limit that no reinforcements lift."""


def check_report(lists: Lists, books: Books, report: Report) -> None:
    """Raises IllegalChoice. One entered by hand must also fit the rules that a game enforces."""
    meeting = _meeting(books, report)
    if report.way == FORFEIT:
        blank = all(each == Crew(each.gang) for each in report.crews) and not report.facts
        _require(blank, _REPORT, "A forfeit has no crews and no facts.")
        return
    for crew in report.crews:
        _check_crew(books, crew)
    for crew in report.crews:
        for outcome in crew.fighters:
            _check_fate(books, outcome, report.crew(meeting.rival(crew.gang)))
            _check_gains(lists, books, outcome)
    if report.way == BY_HAND:
        _check_story(books, meeting, report)


def _require(holds: object, rule: str, reason: str) -> None:
    if not holds:
        raise IllegalChoice(cite(rule), reason)


def _meeting(books: Books, report: Report) -> Meeting:
    _require(0 <= report.meeting < len(books.meetings), _REPORT, "There is no such battle.")
    meeting = books.meetings[report.meeting]
    _require(meeting.report is None, _REPORT, "That battle's result is already in.")
    _require(meeting.stage is Stage.FIGHTING, _REPORT, "That battle is not being fought.")
    _require(report.way in WAYS, _REPORT, f"The way of fighting is one of {', '.join(WAYS)}.")
    names = " and then ".join([books.gangs[each].name for each in meeting.gangs])
    given = tuple([each.gang for each in report.crews])
    _require(given == meeting.gangs, _REPORT, f"The report needs two crews: {names}.")
    _require(report.winner in (None, *meeting.gangs), _REPORT, "The winner did not take part.")
    return meeting


def _check_crew(books: Books, crew: Crew) -> None:
    name, unnamed = books.gangs[crew.gang].name, {each.id for each in books.roster(crew.gang)}
    for outcome in crew.fighters:
        reason = f"The crew of {name} has a fighter twice, or one that is not on its roster."
        _require(outcome.fighter in unnamed, "crew.custom", reason)
        unnamed.remove(outcome.fighter)
    reason = f"The points of {name} must be from 0 to {MOST_POINTS}."
    _require(0 <= crew.points <= MOST_POINTS, _REPORT, reason)
    stashed = len(caches_of(books, crew.gang))
    reason = f"{name} have {counted(stashed, 'ammo cache')} to set up."
    _require(0 <= crew.caches <= stashed, "wargear.ammo-cache", reason)


def _check_fate(books: Books, outcome: Outcome, enemy: Crew) -> None:
    member, rule = books.fighters[outcome.fighter], "injury.roll"
    name = member.name
    _require(outcome.end in ENDS, _REPORT, f"{name} must end as one of {', '.join(ENDS)}.")
    if outcome.end != OUT:
        unhurt = not outcome.skulls and not outcome.rolls and outcome.by is None
        reason = f"{name} did not go Out of Action, so has no Lasting Injury roll or attacker."
        _require(unhurt, rule, reason)
    elif not by_hand.rolls_injuries(member):
        reason = f"{name} is a Hired Gun, and rolls no Lasting Injury."
        _require(not outcome.rolls and 0 <= outcome.skulls <= MOST_SKULLS, rule, reason)
    else:
        reason = f"{name} went Out of Action, so is owed 1 to {MOST_SKULLS} Lasting Injury rolls."
        _require(1 <= outcome.skulls <= MOST_SKULLS, rule, reason)
    reason = f"{name} has more Lasting Injury rolls than skulls."
    _require(len(outcome.rolls) <= outcome.skulls, rule, reason)
    reason = f"{name} has a roll that no D66 gives: each digit is from 1 to 6."
    _require(all(each in D66 for each in outcome.rolls), rule, reason)
    reason = f"Whoever took {name} out must be in the other crew."
    _require(outcome.by in (None, *(each.fighter for each in enemy.fighters)), rule, reason)


def _check_gains(lists: Lists, books: Books, outcome: Outcome) -> None:
    member, rule = books.fighters[outcome.fighter], experience.TAKE_OUT
    name, deeds = member.name, outcome.deeds
    reason = f"{name} earns no XP: no Hanger-on or Hired Gun does."
    _require(by_hand.earns_xp(member) or not deeds, rule, reason)
    sound = all(each.xp > 0 for each in deeds) and sum([each.xp for each in deeds]) <= MOST_XP
    _require(sound, rule, f"Each deed of {name} gives at least 1 XP, up to {MOST_XP} in all.")
    for deed in deeds:
        told = deed.cause.strip() and len(deed.cause) <= _LONGEST_CAUSE
        reason = f"Each deed of {name} needs a short cause, and a rule that gives XP in battle."
        _require(told and deed.rule in _XP_RULES, rule, reason)
    items = {each.id for each in by_hand.spendable(lists, books, outcome.fighter)}
    reason = f"{name} can use up only its own filter plugs and Limited ammunition, each once."
    once = len({*outcome.spent}) == len(outcome.spent)
    _require(once and items.issuperset(outcome.spent), "wargear.limited-ammo", reason)


def _check_story(books: Books, meeting: Meeting, report: Report) -> None:
    quitters = [each.gang for each in report.crews if each.conceded]
    reason = "The battle ends when one gang flees, so only one can have conceded."
    _require(len(quitters) < 2, "flee.battle-ends", reason)
    for crew in report.crews:
        reason = f"Name at least one fighter of {books.gangs[crew.gang].name}."
        _require(crew.fighters or quitters, "crew.custom", reason)
        _check_turnout(books, meeting, report, crew)
        _check_bottle(books, crew)
        _check_tally(books, crew, report.crew(meeting.rival(crew.gang)))
    questions.check_facts(books, meeting, report)
    due = findings.winner_of(meeting, report.crews, report.facts)
    verdict = "a draw" if due is None else f"a win for {books.gangs[due].name}"
    allowed = [due, *map(meeting.rival, quitters)]
    _require(report.winner in allowed, questions.RULE, f"By what is entered, it is {verdict}.")


def _check_turnout(books: Books, meeting: Meeting, report: Report, crew: Crew) -> None:
    eligible = {each.id for each in by_hand.eligible(books, meeting, crew.gang)}
    attacking = crew.gang == questions.gang_on(meeting, questions.Side.ATTACKER)
    chained = {*questions.captives_of(meeting)} - {*report.fact("freed")}
    for outcome in crew.fighters:
        member = books.fighters[outcome.fighter]
        if member.id not in eligible and member.available:
            reason = f"{member.name} is a Hanger-on, and fights only on home turf."
            raise IllegalChoice(cite("crew.hangers-on"), reason)
        if member.id not in eligible and member.captor is not None:
            raise IllegalChoice(cite("capture.unavailable"), f"{member.name} is a captive.")
        _require(member.id in eligible, "injury.recovery", f"{member.name} is not fit to fight.")
        idle = outcome == Outcome(member.id)
        reason = f"{member.name} was never freed, so nothing can have happened to it."
        _require(idle or member.id not in chained, "capture.rescue", reason)
        reason = f"{member.name} cannot leave by an edge in this scenario."
        _require(outcome.end in by_hand.ends_in(meeting.scenario, attacking), _REPORT, reason)
    if most := _LARGEST_CREWS.get(meeting.scenario, (None, None))[not attacking]:
        roles = [books.fighters[each.fighter].role for each in crew.fighters]
        reason = f"{books.gangs[crew.gang].name} may field {most} at most, besides Hired Guns."
        _require(len(roles) - roles.count(Role.HIRED_GUN) <= most, "crew.custom", reason)


def _check_bottle(books: Books, crew: Crew) -> None:
    name, ends = books.gangs[crew.gang].name, [each.end for each in crew.fighters]
    reason = f"Fighters flee only once their gang has bottled out, and {name} did not."
    _require(FLED not in ends or crew.bottled or crew.conceded, "flee.declare", reason)
    reason = f"{name} conceded, so each of their fighters who was on its feet has fled."
    _require(STANDING not in ends or not crew.conceded, "flee.declare", reason)


def _check_tally(books: Books, crew: Crew, enemy: Crew) -> None:
    fallen = [books.fighters[each.fighter].role for each in enemy.fighters if each.end == OUT]
    big_names = [each for each in fallen if each in (Role.LEADER, Role.CHAMPION)]
    deeds = [deed for each in crew.fighters for deed in each.deeds]
    for rule, most, what in (
        (experience.TAKE_OUT, len(fallen), "enemies"),
        (experience.BIG_NAME, len(big_names), "Leaders and Champions"),
    ):
        claimed = sum([each.xp for each in deeds if each.rule == rule])
        reason = f"{books.gangs[crew.gang].name} claim XP for more {what} than went Out of Action."
        _require(claimed <= most, rule, reason)
