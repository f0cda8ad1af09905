"""The terms on which a gang is hiring and buying just now."""

from typing import NamedTuple

from wartable.campaign.books import ON_ROSTER, Books, Item, Member, Task
from wartable.campaign.outfitting.wording import no
from wartable.engine.words import counted
from wartable.errors import IllegalChoice


class Visit(NamedTuple):
    """Each decision of its step has it in `about["visit"]`."""

    task: Task
    """FOUND, HIRED_GUNS, TRADE or ADVANCE."""
    gang: int
    first_fighter: int
    """Fighters with lower ids were there before the step began."""
    first_item: int
    """And so were such items."""
    old_gang: int | None = None
    """The gang that an offshoot comes from."""
    availability: int | None = None
    """None if nobody made a Trade action."""
    traders: tuple[int, ...] = ()
    """A fighter for each Rare item that may still be bought."""
    workshops: int = 0
    """How many have yet to be used."""

    @property
    def rule(self) -> str:
        return _RULES[self.task]


_RULES = {
    Task.FOUND: "founding.budget",
    Task.HIRED_GUNS: "hired-guns.hire",
    Task.TRADE: "trade.any-order",
    Task.ADVANCE: "advance.buy",
}


def begin(books: Books, task: Task, gang: int | None) -> Visit:
    assert gang is not None
    return Visit(task, gang, len(books.fighters), len(books.items))


def own_fighter(books: Books, visit: Visit, fighter: int) -> Member:
    """Raises IllegalChoice unless it is on the gang's roster."""
    found = books.fighters[fighter] if 0 <= fighter < len(books.fighters) else None
    if found is None or found.gang != visit.gang or found.fate not in ON_ROSTER:
        raise no(visit.rule, "That fighter is not on this gang's roster.")
    return found


def own_item(books: Books, visit: Visit, item: int) -> Item:
    """Raises IllegalChoice unless the gang has it."""
    found = books.items[item] if 0 <= item < len(books.items) else None
    if found is None or found.gang != visit.gang or found.gone:
        raise no(visit.rule, "The gang has no such item.")
    return found


def too_dear(books: Books, visit: Visit, price: int) -> IllegalChoice | None:
    if price <= (left := books.gangs[visit.gang].credits):
        return None
    reason = f"That costs {counted(price, 'credit')}, and the gang has {left or 'none'}."
    return no(visit.rule, reason)


def refuse(refusal: IllegalChoice | None) -> None:
    if refusal:
        raise refusal
