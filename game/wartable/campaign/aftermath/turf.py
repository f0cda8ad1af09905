"""Gaining, losing and stealing Turf, and the Special Territories that go with it."""

from wartable.campaign.aftermath.territories import TERRITORIES, territory_for
from wartable.campaign.changes import Ceded, Claimed, Turf
from wartable.campaign.desk import Desk
from wartable.engine.requests import Flow

_DISCOVERY = 7


def gain(desk: Desk, gang: int, amount: int, rule: str, cause: str, note: str = "") -> Flow[None]:
    if amount <= 0:
        return
    name, size = desk.books.gangs[gang].name, desk.books.gangs[gang].turf
    sizes = f"Turf Size {size} + {amount} = {size + amount}. {note}".strip()
    desk.post(gang, rule, cause, Turf(gang, amount), note=sizes)
    purpose = f"A new Special Territory, on {_DISCOVERY - amount}+"
    (face,) = yield from desk.roll(gang, "turf.gain", purpose)
    found = face + amount >= _DISCOVERY
    cause = f"{name} find {'a' if found else 'no'} Special Territory on the new Turf"
    note = f"{face} + {amount} gained = {face + amount}, and it takes {_DISCOVERY}."
    desk.post(gang, "turf.gain", cause, note=note, faces=(face,))
    if found:
        yield from claim_territory(desk, gang)


def lose(desk: Desk, gang: int, amount: int, rule: str, cause: str, note: str = "") -> Flow[int]:
    """How much was lost, since Turf stops at 1."""
    return (yield from _shrink(desk, gang, None, amount, rule, cause, note))


def steal(
    desk: Desk, taker: int, loser: int, amount: int, rule: str, cause: str, note: str = ""
) -> Flow[int]:
    """How much changed hands."""
    return (yield from _shrink(desk, loser, taker, amount, rule, cause, note))


def claim_territory(desk: Desk, gang: int) -> Flow[None]:
    name = desk.books.gangs[gang].name
    while True:
        faces = yield from desk.roll(gang, "territory.roll", "Special Territory (D66)", 2)
        land = territory_for(d66 := 10 * faces[0] + faces[1])
        cause, claimed = f"{name} gain a Special Territory: {land.name}", Claimed(gang, land.kind)
        if not (land.needs_height and desk.books.reroll_height):
            desk.post(gang, land.rule, cause, claimed, note=f"D66: {d66}. {land.text}", faces=faces)
            return
        desk.post(gang, land.rule, f"{name} roll a {land.name}", note=f"D66: {d66}.", faces=faces)
        prompt = f"A {land.name} needs multi-level terrain. Roll again, as a house rule?"
        choices = {"reroll": "Roll again (house rule)", "keep": f"Keep the {land.name}"}
        rule = "territory.reroll"
        if (yield from desk.pick(gang, "reroll-territory", rule, prompt, choices)) == "keep":
            desk.post(gang, land.rule, cause, claimed, note=land.text)
            return
        desk.post(gang, rule, f"{name} roll again", note="A house rule for flat tables.")


def _shrink(
    desk: Desk, gang: int, taker: int | None, amount: int, rule: str, cause: str, note: str
) -> Flow[int]:
    size = desk.books.gangs[gang].turf
    lost = max(0, min(amount, size - 1))
    name = desk.books.gangs[gang].name
    if not lost:
        desk.post(gang, rule, cause, note=f"Nothing changes: {name} cannot go below Turf Size 1.")
        return 0
    floor = ", which is the least" if lost < amount else ""
    note = f"{name}: Turf Size {size} - {lost} = {size - lost}{floor}. {note}".strip()
    taken = () if taker is None else (Turf(taker, lost),)
    desk.post(gang, rule, cause, Turf(gang, -lost), *taken, note=note)
    yield from _risk_a_territory(desk, gang, taker, lost)
    return lost


def _risk_a_territory(desk: Desk, gang: int, taker: int | None, lost: int) -> Flow[None]:
    books = desk.books
    if not (held := books.holdings(gang)):
        return
    name, rule = books.gangs[gang].name, "turf.loss" if taker is None else "turf.steal"
    (face,) = yield from desk.roll(gang, rule, f"Keeping the Special Territories, on {lost + 1}+")
    note = f"{face} - {lost} lost = {face - lost}, and 0 or less costs one at random."
    if face > lost:
        desk.post(gang, rule, f"{name} keep their Special Territories", note=note, faces=(face,))
        return
    drawn = yield from desk.draw(gang, [each.id for each in held])
    cause = f"{name} lose their {TERRITORIES[books.territories[drawn].kind].name}"
    cause += "" if taker is None else f" to {books.gangs[taker].name}"
    desk.post(gang, rule, cause, Ceded(drawn, gang, taker), note=note, faces=(face,))
