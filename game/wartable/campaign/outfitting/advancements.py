"""Buying Advancements before a battle, and a Ganger's roll for one after it."""

from functools import partial

from wartable.campaign.arbitration.rating import rerate
from wartable.campaign.books import Books, Fate, Member, Role, Step, Task
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Advanced, Experience, Learned, Promoted
from wartable.campaign.ledger import Change
from wartable.campaign.options import Advance
from wartable.campaign.outfitting import advancement_table as table
from wartable.campaign.outfitting import cards, characteristics, skills
from wartable.campaign.outfitting.visit import Visit, begin, own_fighter, refuse
from wartable.campaign.outfitting.wording import no, ware_name
from wartable.engine.options import DONE, Done, Option
from wartable.engine.requests import Flow

GANGER_XP = 6
_GANGER_ROWS = {
    **dict.fromkeys((3, 4), (("weapon_skill", "ballistic_skill"), 20)),
    **dict.fromkeys((5, 6), (("strength", "toughness"), 30)),
    7: (("move", "initiative"), 10),
    **dict.fromkeys((8, 9), (("willpower", "intelligence"), 5)),
    **dict.fromkeys((10, 11), (("leadership", "cool"), 10)),
}


def advance(desk: Desk, step: Step) -> Flow[None]:
    """A gang with nothing to buy, and no equipment sets to arrange, is not asked."""
    lists, books = desk.lists, desk.books
    visit = begin(books, Task.ADVANCE, step.gang)
    gang = books.gangs[visit.gang]
    if _options(lists, books, visit) == [DONE]:
        return
    while True:
        answer = yield desk.ask(
            gang.id,
            "advance",
            visit.rule,
            f"{gang.name}: spend Experience on Advancements, and arrange equipment sets.",
            partial(_options, lists, books, visit),
            check=partial(_check, lists, books, visit),
            free=True,
            decline=DONE,
            about={"gang": gang.id, "visit": visit},
        )
        if isinstance(answer, Done):
            return
        if isinstance(answer, Advance):
            yield from _buy(desk, answer)
        else:
            cards.play(desk, visit, answer)
        rerate(desk, gang.id)


def _purchases(lists: Lists, books: Books, visit: Visit) -> list[Advance]:
    return [
        choice.answer
        for fighter in filter(table.can_afford_any, books.roster(visit.gang))
        for prospect in table.prospects(lists, books, fighter.id)
        for choice in prospect.choices
        if not choice.refusal
    ]


def _options(lists: Lists, books: Books, visit: Visit) -> list[Option]:
    arrangements = cards.options(books, visit, cards.kits(lists, books, visit))
    return [*_purchases(lists, books, visit), *arrangements, DONE]


def _check(lists: Lists, books: Books, visit: Visit, answer: Option) -> None:
    if isinstance(answer, cards.CardAnswer):
        return cards.check(lists, books, visit, answer)
    if not isinstance(answer, Advance):
        raise no(visit.rule, "Buy an Advancement, arrange equipment sets, or finish.")
    fighter = own_fighter(books, visit, answer.fighter)
    refuse(table.barred(fighter))
    if answer.row not in table.ROWS:
        raise no(visit.rule, f"The Advancements are: {', '.join(table.ROWS)}.")
    rows = {each.row: each for each in table.prospects(lists, books, fighter.id)}
    if (prospect := rows.get(answer.row)) is None:
        raise no(f"advance.{answer.row}", "Only a Specialist is promoted in this way.")
    for choice in prospect.choices:
        if choice.answer == answer:
            return refuse(choice.refusal)
    choices = ", ".join(each.answer.choice for each in prospect.choices)
    raise no(prospect.rule, f"For {fighter.name}, the choices there are: {choices}.")


def _buy(desk: Desk, answer: Advance) -> Flow[None]:
    fighter, row = desk.books.fighters[answer.fighter], table.ROWS[answer.row]
    id_, name, extra = fighter.id, fighter.name, table.surcharge(fighter)
    changes: list[Change] = [Experience(id_, -row.xp - extra), Advanced(id_, row.worth)]
    rolled = not row.characteristics and answer.row != table.CHOSEN_PRIMARY
    if answer.row == table.PROMOTE:
        changes.append(Promoted(id_, Role.CHAMPION))
        cause = f"{name} is promoted to Champion"
    elif rolled:
        cause = f"{name} buys a random {answer.choice.capitalize()} skill"
    elif row.characteristics:
        change = characteristics.improved(fighter, answer.choice)
        assert change
        changes.append(change)
        cause = f"{name} improves {characteristics.described(fighter, change)}"
    else:
        changes.append(Learned(id_, answer.choice))
        cause = f"{name} learns {ware_name(desk.lists, answer.choice)}"
    sums = f"{row.xp} + {extra} for earlier Advancements = " * bool(extra)
    note = f"{sums}{row.xp + extra} XP. Value +{row.worth} credits."
    desk.post(fighter.gang, f"advance.{answer.row}", cause, *changes, note=note)
    if rolled:
        yield from skills.learn_at_random(desk, fighter, answer.choice)


def ganger_advancement(desk: Desk, fighter: int) -> Flow[None]:
    """Nothing happens unless it is a living, ordinary Ganger with enough Experience."""
    member = desk.books.fighters[fighter]
    alive = member.fate in (Fate.SERVING, Fate.CRITICAL)
    if not (alive and member.role is Role.GANGER and member.xp >= GANGER_XP):
        return
    gang, name, rule = member.gang, member.name, "advance.ganger-table"
    faces = yield from desk.roll(gang, rule, f"{name}'s Advancement", 2)
    choices, worth = _GANGER_ROWS.get(sum(faces), ((), 0))
    result = " or ".join(characteristics.TITLES[each] for each in choices) or "Specialist"
    note = f"{faces[0]} + {faces[1]} = {sum(faces)}: {result}."
    cause = f"{name} has {member.xp} XP, and rolls for an Advancement"
    desk.post(
        gang, "advance.ganger", cause, Experience(fighter, -member.xp), note=note, faces=faces
    )
    possible = {each: c for each in choices if (c := characteristics.improved(member, each))}
    if not possible:
        _specialise(desk, member, capped=bool(choices))
        return
    labels = {each: characteristics.described(member, c) for each, c in possible.items()}
    priced = {each: f"{label} (value +{worth})" for each, label in labels.items()}
    prompt = f"What does {name} improve?"
    chosen = yield from desk.pick(gang, "ganger-advancement", rule, prompt, priced, fighter=fighter)
    changes = possible[chosen], Advanced(fighter, worth)
    cause = f"{name} improves {labels[chosen]}"
    desk.post(gang, rule, cause, *changes, note=f"Value +{worth} credits.")


def _specialise(desk: Desk, fighter: Member, *, capped: bool) -> None:
    desk.post(
        fighter.gang,
        "advance.ganger-capped" if capped else "advance.specialist",
        f"{fighter.name} becomes a Specialist",
        Promoted(fighter.id, Role.SPECIALIST),
        Advanced(fighter.id, 0),
        note="Neither can be any better, so the roll counts as 12." * capped,
    )
