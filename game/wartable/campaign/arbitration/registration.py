"""How each player enters the next Turf War."""

from wartable.campaign import values
from wartable.campaign.aftermath import turf
from wartable.campaign.aftermath.striking import replace_leader
from wartable.campaign.arbitration import entrants
from wartable.campaign.arbitration.rating import rerate
from wartable.campaign.books import Books, Fate, Gang, Member, Role, Step
from wartable.campaign.changes import Placed
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Fated, Promoted
from wartable.campaign.outfitting.founding import BUDGET, can_offshoot
from wartable.campaign.outfitting.wording import fighter_title, no
from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.underhive.options import Pick

EXISTING, OFFSHOOT, NEW, RETURN, SIT_OUT = "existing", "offshoot", "new", "return", "sit-out"
"""The answers. NEW is followed by "/" and a House, and RETURN by "/" and a gang's id."""
RATING_CAP, OVERLORD_CAP = 2000, 3000

_CAP = "next-war.rating-cap"


def register(desk: Desk, step: Step) -> Flow[None]:
    """`step.gang` is the gang of the last Turf War or, if the player sat it out, an older one."""
    assert step.gang is not None
    lists, books = desk.lists, desk.books
    gang = books.gangs[step.gang]
    if not gang.active and sum(each.active for each in books.gangs) >= entrants.MOST_GANGS:
        note = f"All {entrants.MOST_GANGS} places are taken."
        desk.post(gang.id, "structure.players", f"{gang.player} sits this Turf War out", note=note)
        return
    options = [Pick(key, label=label) for key, label in _choices(lists, books, gang).items()]
    prompt = f"How does {gang.player} enter Turf War {books.war + 1}?"
    answer: Pick = yield desk.ask(
        gang.id,
        "register",
        "next-war.register",
        prompt,
        lambda: options,
        check=lambda answer: _explain(gang, answer),
    )
    way, _, which = answer.what.partition("/")
    if way == EXISTING:
        yield from _carry_on(desk, gang)
        return
    if gang.active:
        cause = f"{gang.name} sit this Turf War out"
        rule = "next-war.old-gang" if way == OFFSHOOT else "next-war.register"
        stood_down = Placed(gang.id, gang.zone, False, False)
        desk.post(gang.id, rule, cause, stood_down, note="They may come back for a later one.")
    elif way == SIT_OUT:
        desk.post(gang.id, "next-war.register", f"{gang.player} sits this Turf War out")
    if way == RETURN:
        old = books.gangs[int(which)]
        placed = Placed(old.id, old.zone, True, False)
        desk.post(old.id, "next-war.old-gang", f"{old.name} come back", placed)
        yield from _carry_on(desk, old)
    elif way != SIT_OUT:
        house = which or gang.house
        name = entrants.gang_name(lists, house, [each.name for each in books.gangs], books.war)
        entrant = entrants.Entrant(house, name, gang.player, gang.bot)
        rule, parent = ("next-war.new-gang", None) if way == NEW else ("next-war.offshoot", gang.id)
        desk.plan(entrants.enrol(desk, entrant, rule, parent))


def rating_cap(gang: Gang) -> int:
    return OVERLORD_CAP if gang.overlord else RATING_CAP


def _choices(lists: Lists, books: Books, gang: Gang) -> dict[str, str]:
    choices = {}
    if gang.active:
        choices[EXISTING] = f"Carry on with {gang.name}{_terms(gang)}"
        if can_offshoot(lists, books, gang.id):
            choices[OFFSHOOT] = f"Found an offshoot under a Champion, with {BUDGET:,} credits"
    for old in books.gangs:
        if old.player == gang.player and not old.active:
            choices[f"{RETURN}/{old.id}"] = f"Bring back {old.name}{_terms(old)}"
    for house in lists.houses:
        name = lists.catalogue.houses[house].name
        choices[f"{NEW}/{house}"] = f"Found a new {name} gang, with {BUDGET:,} credits"
    if sum(each.active for each in books.gangs if each is not gang) >= entrants.FEWEST_GANGS:
        choices[SIT_OUT] = "Sit this Turf War out"
    return choices


def _terms(gang: Gang) -> str:
    terms = ["keep all Turf" if gang.overlord else "lose D6 Turf"] * (gang.turf > 1)
    if gang.rating > (cap := rating_cap(gang)):
        terms.append(f"cut the Rating to under {cap:,}")
    return f" ({', '.join(terms)})" if terms else ""


def _explain(gang: Gang, answer: Option) -> None:
    if answer == Pick(SIT_OUT):
        raise no("structure.players", "A Turf War needs two gangs, so this one cannot sit out.")
    if answer == Pick(OFFSHOOT):
        reason = f"{gang.name} have no Champion that an offshoot could afford as its Leader."
        reason = reason if gang.active else "Only a gang of the last Turf War has an offshoot."
        raise no("next-war.offshoot", reason)


def _carry_on(desk: Desk, gang: Gang) -> Flow[None]:
    rule = "next-war.turf"
    if gang.overlord:
        cause = f"{gang.name} carry on, and keep all their Turf"
        desk.post(gang.id, rule, cause, note=f"They are Overlords. Turf Size {gang.turf}.")
    elif gang.turf == 1:
        desk.post(gang.id, rule, f"{gang.name} carry on", note="Turf Size 1 cannot shrink.")
    else:
        (face,) = yield from desk.roll(gang.id, rule, "Turf lost during Downtime")
        cause = f"{gang.name} carry on, and roll for the Turf lost in Downtime"
        desk.post(gang.id, rule, cause, note=f"A {face}.", faces=(face,))
        yield from turf.lose(desk, gang.id, face, rule, f"The Turf of {gang.name} shrinks")
    if gang.rating > rating_cap(gang):
        yield from _fracture(desk, gang)


def _fracture(desk: Desk, gang: Gang) -> Flow[None]:
    lists, books, cap = desk.lists, desk.books, rating_cap(gang)
    while gang.rating >= cap:
        roster = [each for each in books.roster(gang.id) if each.role is not Role.HIRED_GUN]
        choices = {
            str(each.id): f"Let {each.name} go ({fighter_title(lists, each)}, "
            f"{values.fighter_value(lists, books, each.id)} credits)"
            for each in roster
        }
        prompt = f"{gang.name} must bring their Rating of {gang.rating:,} under {cap:,}. Who goes?"
        ids = tuple(each.id for each in roster)
        chosen = yield from desk.pick(
            gang.id, "release", _CAP, prompt, choices, fighters=ids, cap=cap
        )
        _release(desk, books.fighters[int(chosen)])
    yield from replace_leader(desk, gang.id)


def _release(desk: Desk, fighter: Member) -> None:
    """A Leader goes as a Champion, since the gang will have another if it is bought back."""
    demoted = [Promoted(fighter.id, Role.CHAMPION)] * (fighter.role is Role.LEADER)
    value = values.fighter_value(desk.lists, desk.books, fighter.id)
    note = f"They keep their gear, and may be bought back in this Turf War for {value} credits."
    released = Fated(fighter.id, Fate.RELEASED)
    desk.post(fighter.gang, _CAP, f"{fighter.name} is let go", released, *demoted, note=note)
    rerate(desk, fighter.gang)
