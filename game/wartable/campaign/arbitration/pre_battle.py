"""The pre-battle sequence, as far as the battlefield."""

from wartable.campaign import jottings, sequences
from wartable.campaign.aftermath.roster import clear_recovery
from wartable.campaign.arbitration import results
from wartable.campaign.arbitration.standings import billing
from wartable.campaign.books import Books, Meeting, Member, Recovery, Stage, Step, Task
from wartable.campaign.changes import Briefed, Jotted, Staged
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Held
from wartable.campaign.fighting.line_up import can_fight
from wartable.campaign.questions import QUESTIONS
from wartable.engine.requests import Flow
from wartable.engine.words import listed

STAND_OFF, RESCUE_MISSION = "stand-off", "rescue-mission"

_SCENARIO = "pre-battle.scenario"
_RESCUE = "capture.rescue"
_SLOPPER = "pre-battle.slopper"


def begin(desk: Desk, meeting: Meeting) -> None:
    cause = f"{billing(desk.books, meeting)}: the pre-battle sequence begins"
    desk.post(None, "pre-battle.order", cause, Staged(meeting.id, Stage.PREPARING))
    desk.plan(*sequences.pre_battle(meeting))


def settle_order(desk: Desk, step: Step) -> Flow[None]:
    """Who buys Advancements first or, the second time, who recruits Hired Guns first."""
    books = desk.books
    meeting = _meeting(books, step)
    earlier = meeting.jottings.get(jottings.BUYING_ORDER)
    rule, doing = "pre-battle.advancement-order", "buy Advancements"
    if earlier:
        rule, doing = "pre-battle.hired-guns", "recruit Hired Guns"
    first = _higher_rated(books, meeting)
    note = _ratings(books, meeting)
    if first is None and earlier:
        first, note = earlier[0], f"{note} They keep the same order."
    elif first is None:
        winner = yield from desk.roll_off(*meeting.gangs, rule, "Roll-off for the order of buying")
        name = books.gangs[winner].name
        prompt = f"{name} win the roll-off. Do they buy Advancements first or second?"
        choices = {"first": "Buy first", "second": "Buy second"}
        place = yield from desk.pick(winner, "buying-order", rule, prompt, choices)
        first = winner if place == "first" else meeting.rival(winner)
        note += f" {name} chose to go {place}."
    order = first, meeting.rival(first)
    desk.post(first, rule, f"{books.gangs[first].name} {doing} first", note=note)
    if not earlier:
        desk.record(Jotted(meeting.id, jottings.BUYING_ORDER, order))
    task = Task.HIRED_GUNS if earlier else Task.ADVANCE
    desk.plan(*(Step(task, gang, meeting.id) for gang in order))


def determine_scenario(desk: Desk, step: Step) -> Flow[None]:
    meeting = _meeting(desk.books, step)
    if meeting.showdown:
        note = "Both gangs pass their Bottle tests, unless they choose to fail."
        briefed = Briefed(meeting.id, STAND_OFF, None)
        desk.post(None, "showdown.battle", "The Showdown is a Stand-off", briefed, note=note)
    elif not (yield from _offer_rescues(desk, meeting)):
        yield from _roll_for_scenario(desk, meeting)


def muster(desk: Desk, step: Step) -> Flow[None]:
    """Settle who is available. Then the battle is ready, unless a gang can field nobody."""
    books = desk.books
    meeting = _meeting(books, step)
    for gang in meeting.gangs:
        yield from _feed_the_wounded(desk, gang)
    fighters = [each for gang in meeting.gangs for each in books.roster(gang)]
    resting = tuple(each.id for each in fighters if each.recovery is not Recovery.NONE)
    reputations = tuple(books.gangs[each].reputation for each in meeting.gangs)
    desk.record(
        Jotted(meeting.id, jottings.RESTING, resting),
        Jotted(meeting.id, jottings.REPUTATIONS, reputations),
        Staged(meeting.id, Stage.FIGHTING),
    )
    for gang in meeting.gangs:
        _call_the_roll(desk, gang)
    if absent := [each for each in meeting.gangs if not can_fight(books, each)]:
        who = listed(books.gangs[each].name for each in absent)
        note = "It counts as the battle that their injured miss."
        desk.post(None, "pre-battle.forfeit", f"{who} have nobody to field", note=note)
        yield from results.accept(desk, results.forfeit(meeting, *absent))


def _meeting(books: Books, step: Step) -> Meeting:
    assert step.meeting is not None
    return books.meetings[step.meeting]


def _higher_rated(books: Books, meeting: Meeting) -> int | None:
    one, other = (books.gangs[each] for each in meeting.gangs)
    if one.rating == other.rating:
        return None
    return one.id if one.rating > other.rating else other.id


def _ratings(books: Books, meeting: Meeting) -> str:
    gangs = (books.gangs[each] for each in meeting.gangs)
    return f"Gang Ratings: {', '.join(f'{each.name} {each.rating:,}' for each in gangs)}."


def _lost_to_rival(books: Books, meeting: Meeting, gang: int) -> list[Member]:
    return [each for each in books.captives(meeting.rival(gang)) if each.gang == gang]


def _offer_rescues(desk: Desk, meeting: Meeting) -> Flow[bool]:
    """Whether it is a Rescue Mission. A gang that loses the roll-off has not had its chance."""
    books = desk.books
    demanding = []
    for gang in meeting.gangs:
        if (captives := _lost_to_rival(books, meeting, gang)) and can_fight(books, gang):
            name, who = books.gangs[gang].name, listed(each.name for each in captives)
            prompt = f"Do {name} attempt a rescue? After this battle the captors may sell {who}."
            choices, ids = {"attempt": f"Try to rescue {who}"}, tuple(e.id for e in captives)
            if (yield from desk.may_pick(gang, "rescue", _RESCUE, prompt, choices, captives=ids)):
                demanding.append(gang)
            else:
                _use_the_chance(desk, captives, f"{name} make no attempt to rescue {who}")
    if not demanding:
        return False
    rescuer = demanding[0]
    if len(demanding) > 1:
        rescuer = yield from desk.roll_off(*meeting.gangs, _RESCUE, "Roll-off for who rescues")
    captives = _lost_to_rival(books, meeting, rescuer)
    desk.record(
        Briefed(meeting.id, RESCUE_MISSION, rescuer),
        Jotted(meeting.id, jottings.CAPTIVES, tuple(each.id for each in captives)),
    )
    who = listed(each.name for each in captives)
    _use_the_chance(desk, captives, f"{books.gangs[rescuer].name} mount a Rescue Mission for {who}")
    return True


def _use_the_chance(desk: Desk, captives: list[Member], cause: str) -> None:
    saleable = (Held(each.id, each.captor, saleable=True) for each in captives)
    note = "Whoever is still held after this battle may be sold to the Guilders."
    desk.post(captives[0].gang, _RESCUE, cause, *saleable, note=note)


def _roll_for_scenario(desk: Desk, meeting: Meeting) -> Flow[None]:
    books = desk.books
    roller = min(meeting.gangs, key=lambda each: books.gangs[each].bot is not None)
    faces = yield from desk.roll(roller, _SCENARIO, "The scenario", 2)
    total = sum(faces)
    note = f"{faces[0]} + {faces[1]} = {total}."
    if 4 <= total <= 6:
        briefed = Briefed(meeting.id, STAND_OFF, None)
        note += " 4 to 6 is always a Stand-off."
        desk.post(None, _SCENARIO, "The scenario is Stand-off", briefed, note=note, faces=faces)
        return
    cause = f"The {'higher' if total < 4 else 'lower'} Gang Rating chooses the scenario"
    desk.post(None, _SCENARIO, cause, note=f"{note} {_ratings(books, meeting)}", faces=faces)
    if (higher := _higher_rated(books, meeting)) is None:
        picker = yield from desk.roll_off(*meeting.gangs, _SCENARIO, "Roll-off for the choice")
    else:
        picker = higher if total < 4 else meeting.rival(higher)
    name, known = books.gangs[picker].name, desk.lists.catalogue.scenarios
    choices = {
        each.id: each.name + " (you attack)" * each.has_attacker
        for each in known.values()
        if each.id in QUESTIONS and each.id != RESCUE_MISSION
    }
    prompt = f"{name} choose the scenario."
    chosen = known[(yield from desk.pick(picker, "scenario", _SCENARIO, prompt, choices))]
    briefed = Briefed(meeting.id, chosen.id, picker if chosen.has_attacker else None)
    note = "They are the attackers." * chosen.has_attacker
    desk.post(picker, _SCENARIO, f"{name} choose {chosen.name}", briefed, note=note)


def _feed_the_wounded(desk: Desk, gang: int) -> Flow[None]:
    roster = desk.books.roster(gang)
    if not any(each.hired_as == "slopper" and each.available for each in roster):
        return
    for fighter in roster:
        if fighter.recovery is not Recovery.NONE and fighter.captor is None:
            purpose = f"The Slopper gets {fighter.name} back on their feet on a 6"
            (face,) = yield from desk.roll(gang, _SLOPPER, purpose)
            cause = f"The Slopper's stew does {fighter.name} {'good' if face == 6 else 'no good'}"
            note = f"A {face}, and it takes a 6."
            desk.post(gang, _SLOPPER, cause, note=note, faces=(face,), about=(fighter.id,))
            if face == 6:
                yield from clear_recovery(desk, fighter.id, _SLOPPER)


def _call_the_roll(desk: Desk, gang: int) -> None:
    roster = desk.books.roster(gang)
    held = [each.name for each in roster if each.captor is not None]
    resting = [each.name for each in roster if not each.available and each.captor is None]
    absences = (("In recovery", resting), ("Held captive", held))
    note = " ".join(f"{why}: {listed(names)}." for why, names in absences if names)
    ready = sum(each.available for each in roster)
    cause = f"{desk.books.gangs[gang].name} have {ready} of {len(roster)} available"
    desk.post(gang, "capture.unavailable" if held else "pre-battle.order", cause, note=note)
