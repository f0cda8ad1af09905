"""The Trading Post after a battle: hiring, buying, selling and handing out gear, in any order."""

from wartable.campaign import jottings
from wartable.campaign.aftermath.striking import replace_leader
from wartable.campaign.arbitration import ransom
from wartable.campaign.books import ON_ROSTER, Books, Fate, Member, Role, Step, Task
from wartable.campaign.changes import Credits
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Experience, Fated
from wartable.campaign.options import BuyBack, Hire, Ransom
from wartable.campaign.outfitting import composition, counter, hiring, shop, skills
from wartable.campaign.outfitting.visit import Visit, begin
from wartable.campaign.outfitting.wording import fighter_title, no
from wartable.campaign.values import fighter_value
from wartable.engine.options import DONE, Done, Option
from wartable.engine.requests import Flow


def trade(desk: Desk, step: Step) -> Flow[None]:
    books = desk.books
    visit = begin(books, Task.TRADE, step.gang)
    yield from _shed_hangers_on(desk, visit.gang)
    visit = yield from _seek_rare_equipment(desk, visit, _traders(books, step, visit.gang))
    prompt = "hire, buy, sell and hand out equipment."
    while True:
        answer = yield counter.ask(desk, visit, prompt, _options, _check)
        match answer:
            case Done():
                break
            case Hire():
                yield from _hire(desk, visit, answer)
            case BuyBack():
                _buy_back(desk, books.fighters[answer.fighter])
            case Ransom():
                yield from ransom.put_offer(desk, answer)
                workshops = len(books.holdings(visit.gang, "workshop"))
                visit = visit._replace(workshops=min(visit.workshops, workshops))
            case _:
                visit = yield from counter.serve(desk, visit, answer)
    yield from replace_leader(desk, visit.gang)


def _options(lists: Lists, books: Books, visit: Visit) -> list[Option]:
    return [*ransom.suggestions(lists, books, visit.gang), DONE]


def _check(lists: Lists, books: Books, visit: Visit, answer: Option) -> None:
    if not isinstance(answer, Ransom):
        counter.check(lists, books, visit, answer)
    elif answer.proposer != visit.gang:
        raise no("capture.ransom", "Only the gang at the Trading Post can make an offer now.")
    else:
        ransom.check_offer(books, answer)


def _shed_hangers_on(desk: Desk, gang: int) -> Flow[None]:
    """Those that the gang's Reputation no longer keeps."""
    lists, books, rule = desk.lists, desk.books, "trade.hangers-on"
    reputation = books.gangs[gang].reputation
    most = composition.most_hangers_on(reputation)
    while len(kept := [e for e in books.roster(gang) if e.role is Role.HANGER_ON]) > most:
        choices = {str(each.id): f"{each.name} ({fighter_title(lists, each)})" for each in kept}
        prompt = f"Reputation {reputation} keeps only {most} of the Hangers-on. Who leaves?"
        ids = tuple(each.id for each in kept)
        chosen = yield from desk.pick(gang, "hanger-on-leaves", rule, prompt, choices, fighters=ids)
        fighter = books.fighters[int(chosen)]
        hiring.send_away(desk, fighter, rule, f"{fighter.name} leaves for a gang of more renown")


def _traders(books: Books, step: Step, gang: int) -> tuple[int, ...]:
    """One that has since been retired does not go."""
    if step.meeting is None:
        return ()
    jotted = books.meetings[step.meeting].jottings.get(jottings.traders(gang), ())
    return tuple(each for each in jotted if books.fighters[each].fate in ON_ROSTER)


def _seek_rare_equipment(desk: Desk, visit: Visit, traders: tuple[int, ...]) -> Flow[Visit]:
    if not traders:
        return visit
    books, gang, rule = desk.books, visit.gang, "trade.availability"
    bonuses: list[tuple[int, str]] = []
    for fighter in (books.fighters[each] for each in dict.fromkeys(traders)):
        bonuses.append((2 if fighter.role is Role.LEADER else 1, fighter.name))
        if shop.is_savvy(books, fighter.id):
            bonuses.append((1, "Savvy Trader"))
    if renown := books.gangs[gang].reputation // 10:
        bonuses.append((renown, "Reputation"))
    bonus = sum(amount for amount, _ in bonuses)
    faces = yield from desk.roll(gang, rule, f"Availability: 2D6 + {bonus}", 2)
    level = sum(faces) + bonus
    terms = [*map(str, faces), *(f"{amount} ({why})" for amount, why in bonuses)]
    note = f"{' + '.join(terms)} = {level}. Rare items that may be bought: {len(traders)}."
    desk.post(gang, rule, f"Availability is {level}", note=note, faces=faces, about=traders)
    workshops = len(books.holdings(gang, "workshop"))
    return visit._replace(availability=level, traders=traders, workshops=workshops)


def _hire(desk: Desk, visit: Visit, answer: Hire) -> Flow[None]:
    rule = "trade.hangers-on" if answer.recruit in desk.lists.hirelings else "trade.hire"
    fighter = yield from hiring.hire(desk, visit, answer, rule)
    if choices := skills.starting_skills(desk.lists, desk.books, fighter.id):
        rule, prompt = "fighter.starting-advancement", f"Choose {fighter.name}'s starting skill."
        ask = desk.pick(visit.gang, "starting-skill", rule, prompt, choices, fighter=fighter.id)
        skills.start_with(desk, fighter, (yield from ask))


def _buy_back(desk: Desk, fighter: Member) -> None:
    value, gang = fighter_value(desk.lists, desk.books, fighter.id), fighter.gang
    forgotten = [Experience(fighter.id, -fighter.xp)] if fighter.xp else []
    changes = Credits(gang, -value), Fated(fighter.id, Fate.SERVING), *forgotten
    note = "With its gear and Advancements, but no Experience."
    desk.post(gang, "next-war.buy-back", f"{fighter.name} is bought back", *changes, note=note)
