"""Taking captives, their escapes and rescues, and selling them to the Guilders."""

from wartable.campaign import values
from wartable.campaign.aftermath import hirelings
from wartable.campaign.aftermath.common import FALLEN, added, is_planned, jotted
from wartable.campaign.aftermath.injuries import suffer
from wartable.campaign.aftermath.roster import rate
from wartable.campaign.aftermath.striking import replace_leader, strike_off
from wartable.campaign.books import Books, Fate, Meeting, Member, Role, Task
from wartable.campaign.changes import Credits
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Held, Lost
from wartable.campaign.findings import Findings
from wartable.campaign.questions import captives_of
from wartable.engine.requests import Flow

_CAPTURE, _HOME_AGAIN = 13, 4
_RESCUED, _GUILDER = "capture.rescued", "territory.guilder-contact"


def free_the_rescued(desk: Desk, found: Findings) -> None:
    """One that got loose goes home if it got away, or if its gang is alone on the field."""
    rescued = found.freed if found.is_alone(found.attacker) else found.escaped
    captors = desk.books.gangs[found.defender].name
    for each in desk.books.captives(found.defender):
        if each.id not in captives_of(found.meeting):
            continue
        gang, freed = each.gang, Held(each.id, None)
        if each.id in rescued:
            desk.post(gang, _RESCUED, f"{each.name} is rescued", freed)
        elif each.fate is not Fate.SERVING:
            desk.post(gang, _RESCUED, f"{captors} leave {each.name} for dead", freed)
        else:
            desk.post(gang, _RESCUED, f"{each.name} is still held by {captors}", about=(each.id,))


def take_a_captive(desk: Desk, meeting: Meeting, gang: int) -> Flow[None]:
    """For a gang that is alone on the field."""
    books, name = desk.books, desk.books.gangs[gang].name
    pile = [each for each in jotted(meeting, FALLEN) if books.fighters[each].gang != gang]
    if not pile:
        return
    purpose = f"Taking a captive, on {max(2, _CAPTURE - len(pile))}+"
    faces = yield from desk.roll(gang, "capture.roll", purpose, 2)
    total = sum(faces) + len(pile)
    cause = (
        f"{name} search the field for a captive" if total >= _CAPTURE else f"{name} take no captive"
    )
    note = f"{added(faces)} + {len(pile)} Out of Action = {total}, and it takes {_CAPTURE}."
    desk.post(gang, "capture.roll", cause, note=note, faces=faces)
    if total < _CAPTURE:
        return
    while pile:
        drawn = books.fighters[(yield from desk.draw(gang, pile))]
        if not (why := _worthless(drawn)):
            yield from _seize(desk, meeting, gang, drawn, len(pile))
            return
        desk.post(gang, "capture.draw", f"{drawn.name} is drawn, but {why}")
        pile.remove(drawn.id)
    desk.post(gang, "capture.draw", f"{name} find nobody to take")


def _worthless(fighter: Member) -> str:
    """Why it cannot be captured, if it cannot."""
    if fighter.role is Role.HIRED_GUN:
        return "is only a Hired Gun"
    if fighter.captor is not None:
        return "is a captive already"
    reasons = {Fate.SERVING: "", Fate.CRITICAL: "is left for dead", Fate.KILLED: "is dead"}
    return reasons.get(fighter.fate, "has left the gang")


def _seize(desk: Desk, meeting: Meeting, gang: int, fighter: Member, among: int) -> Flow[None]:
    cause = f"{fighter.name} is captured by {desk.books.gangs[gang].name}"
    note = f"Drawn at random from {among}." if among > 1 else ""
    desk.post(gang, "capture.draw", cause, Held(fighter.id, gang), note=note)
    if "skill.escape-artist" in fighter.skills:
        yield from _slip_away(desk, fighter)
    if fighter.captor is not None:
        yield from _cut_loose(desk, meeting, fighter)
    if fighter.captor is not None:
        yield from hirelings.claim_bounty(desk, meeting, gang, fighter)


def _slip_away(desk: Desk, fighter: Member) -> Flow[None]:
    gang, rule = fighter.gang, "skill.escape-artist"
    faces = yield from desk.roll(gang, rule, f"{fighter.name} slips away on a 2+")
    freed = (Held(fighter.id, None),) if faces[0] >= 2 else ()
    cause = f"{fighter.name}, an Escape Artist, {'slips' if freed else 'fails to slip'} away"
    note = f"Rolled {faces[0]}, and it takes 2."
    desk.post(gang, rule, cause, *freed, note=note, faces=faces, about=(fighter.id,))


def _cut_loose(desk: Desk, meeting: Meeting, fighter: Member) -> Flow[None]:
    gang, name, rule = fighter.gang, fighter.name, "wargear.skinblade"
    blades = [each for each in desk.books.gear(fighter.id) if each.ware == rule]
    if not blades:
        return
    prompt = f"{name} has a skinblade: 1-2 fails, 3-4 escapes with a Lasting Injury, 5-6 escapes."
    choices = {"escape": "Try to escape", "stay": "Stay a captive, and keep the blade"}
    if (
        yield from desk.pick(gang, "skinblade", rule, prompt, choices, fighter=fighter.id)
    ) == "stay":
        desk.post(gang, rule, f"{name} keeps the skinblade hidden", about=(fighter.id,))
        return
    faces = yield from desk.roll(gang, rule, f"{name} escapes on a 3+, and unhurt on a 5+")
    note = f"Rolled {faces[0]}: it takes 3 to escape, and 5 to do so unhurt."
    if faces[0] <= 2:
        cause = f"{name} fails to cut loose"
        desk.post(gang, rule, cause, note=note, faces=faces, about=(fighter.id,))
        return
    cause = f"{name} cuts loose{', but is hurt' if faces[0] <= 4 else ''}"
    changes = Held(fighter.id, None), Lost(blades[0].id, gang, fighter.id)
    desk.post(gang, rule, cause, *changes, note=note, faces=faces)
    if faces[0] <= 4:
        yield from suffer(desk, meeting, fighter, meeting.rival(gang))


def for_sale(books: Books, gang: int) -> list[Member]:
    return [each for each in books.captives(gang) if each.saleable and each.fate is Fate.SERVING]


def sale_price(lists: Lists, books: Books, gang: int, captive: int) -> int:
    """What the Guilders would pay this gang."""
    value = values.fighter_value(lists, books, captive)
    return value if books.holdings(gang, "guilder-contact") else values.half_rounded_up(value)


def sell(desk: Desk, seller: Member, captive: Member) -> Flow[None]:
    books, gang, owner = desk.books, seller.gang, captive.gang
    price = sale_price(desk.lists, books, gang, captive.id)
    value = values.fighter_value(desk.lists, books, captive.id)
    rule, note = "action.sell-captives", f"Half of {value}, rounded up to a 5, is {price} credits."
    if books.holdings(gang, "guilder-contact"):
        rule, note = _GUILDER, f"With a Guilder Contact, the full value: {price} credits."
    cause = f"{seller.name} sells {captive.name} to the Guilders"
    desk.post(gang, rule, cause, Credits(gang, price), note=note, about=(seller.id, captive.id))
    for _ in books.holdings(owner, "guilder-contact"):
        if (yield from _bought_out(desk, captive)):
            return
    cause = f"{books.gangs[owner].name} lose {captive.name} for good, gear and all"
    strike_off(desk, captive.id, Fate.SOLD, "action.sell-captives", cause, salvage=False)
    if not is_planned(books, Task.RETIRE, owner):
        yield from replace_leader(desk, owner)
    if not is_planned(books, Task.RATE, owner):
        rate(desk, owner)


def _bought_out(desk: Desk, captive: Member) -> Flow[bool]:
    gang, name = captive.gang, captive.name
    faces = yield from desk.roll(gang, _GUILDER, f"A Guilder Contact sends {name} home on a 4+")
    freed = (Held(captive.id, None),) if faces[0] >= _HOME_AGAIN else ()
    cause = f"A Guilder Contact {f'sends {name} home' if freed else f'can do nothing for {name}'}"
    note = f"Rolled {faces[0]}, and it takes {_HOME_AGAIN}."
    desk.post(gang, _GUILDER, cause, *freed, note=note, faces=faces, about=(captive.id,))
    return bool(freed)
