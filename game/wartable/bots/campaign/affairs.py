"""A gang's other choices, before and after a battle and between Turf Wars."""

from wartable.bots.campaign.seat import Seat, Wishes
from wartable.campaign.aftermath import actions, doc
from wartable.campaign.arbitration import registration
from wartable.campaign.books import Role
from wartable.campaign.options import Act, Dismiss
from wartable.underhive.options import Pick

_USUAL_FEE = 70
_WORTH_SEEKING = 110
"""The credits in hand that make Rare goods worth an action."""
_WRECKED = 0.68
"""The share of its first prowess at which a fighter is retired."""
_BATTERED = 700
"""The Rating under which a fresh start is better."""

_LOOT = ("looters", "smash-and-grab", "forgotten-riches")
_RAIDS = ("sneak-attack", "sabotage", "the-trap", "ambush")
_PITCHED = ("stand-off", "border-dispute", "the-marauders", "tunnel-skirmish")


def act(seat: Seat) -> Wishes:
    """The dying come first, though spare hands earn the Doc's fee before that."""
    books, credits = seat.books, seat.gang.credits
    left: dict[int, actions.Allowance] = seat.decision.about["allowances"]
    # The Leader is best at finding Rare goods, so the others take what else there is.
    acts = sorted(
        (each for each in seat.decision.options if isinstance(each, Act)),
        key=lambda each: books.fighters[each.fighter].role is Role.LEADER,
    )
    work, trades, sales, escorts = (
        [each for each in acts if each.action == action] for action in actions.ACTIONS
    )
    escorts.sort(key=lambda each: -seat.value(each.target or 0))
    yield from (each for each in escorts if left[each.fighter].escorts)
    patients = len(doc.patients(books, seat.gang.id))
    if sum(each.any for each in left.values()) > patients and credits < 2 * _USUAL_FEE * patients:
        yield from (*sales, *work)
    if credits + doc.discount(books, seat.gang.id) >= 30:
        yield from escorts
    yield from sales
    yield from (each for each in trades if left[each.fighter].trades)
    sought = any(isinstance(e, Act) and e.action == actions.TRADE for e in seat.answered(Act))
    if credits >= _WORTH_SEEKING and len(seat.fighters) >= 8 and not sought:
        yield from reversed(trades)
    yield from work


def retire(seat: Seat) -> Wishes:
    """A wreck, if the gang can spare it."""
    for fighter in seat.fighters if len(seat.fighters) > 7 else ():
        if len(fighter.injuries) > 1 and fighter.role is not Role.LEADER:
            whole = seat.build(fighter.id)._replace(profile=fighter.original)
            if seat.prowess(fighter.id) < _WRECKED * seat.taste.prowess(whole):
                yield Dismiss(fighter.id)


def send_worker(seat: Seat) -> Wishes:
    """A captive if it can, or else the Ganger that it would miss least, unless it has too few."""
    fighters = seat.books.fighters
    hands = sorted(_fighters(seat), key=lambda e: (fighters[e].captor is None, seat.prowess(e)))
    for each in hands[:1]:
        if fighters[each].captor is not None or len(seat.fit()) > 3:
            yield Pick(str(each))


def gamble(seat: Seat) -> Wishes:
    """Three dice risk the den once in 27, and four once in 9."""
    yield Pick("4" if len(seat.fighters) < 6 else "3")


def pick_scenario(seat: Seat) -> Wishes:
    """Loot when it is poor, a raid when it is outnumbered, and a pitched battle when it is not."""
    ours, theirs = len(seat.fit()), len(seat.fit(seat.rival))
    suited = (*(_RAIDS if ours < theirs else _PITCHED), *_LOOT * (seat.gang.credits < _USUAL_FEE))
    meeting = seat.books.step.meeting
    yield max(_picks(seat), key=lambda e: 0.3 * (e.what in suited) + seat.whim(meeting, e.what))


def rescue(seat: Seat) -> Wishes:
    if len(seat.fit()) > 2:
        yield Pick("attempt")


def register(seat: Seat) -> Wishes:
    """An Overlord stays. Others start afresh when battered, and now and then for a change."""
    gang, whim = seat.gang, seat.whim("register", seat.books.war)
    if gang.overlord or (gang.rating >= _BATTERED and whim >= 0.3):
        yield Pick(registration.EXISTING)
    if whim >= 0.08:
        yield Pick(registration.OFFSHOOT)
    if gang.rating >= 1000 and whim >= 0.08:
        yield Pick(registration.EXISTING)
    fresh = [each for each in _picks(seat) if each.what.startswith(f"{registration.NEW}/")]
    yield from sorted(fresh, key=lambda each: seat.whim(seat.books.war, each.what))


def release(seat: Seat) -> Wishes:
    """Whoever gives least for its value, and the Leader last of all."""

    def keeps(fighter: int) -> tuple[bool, float]:
        leads = seat.books.fighters[fighter].role is Role.LEADER
        return leads, seat.prowess(fighter) / max(1, seat.value(fighter))

    yield Pick(str(min(_fighters(seat), key=keeps)))


def pick_strongest(seat: Seat) -> Wishes:
    yield Pick(str(max(_fighters(seat), key=seat.prowess)))


def pick_cheapest(seat: Seat) -> Wishes:
    yield Pick(str(min(_fighters(seat), key=seat.value)))


def pick_any(seat: Seat) -> Wishes:
    yield max(_picks(seat), key=lambda each: seat.whim(len(seat.campaign.ledger), each.what))


def _picks(seat: Seat) -> list[Pick]:
    return [each for each in seat.decision.options if isinstance(each, Pick)]


def _fighters(seat: Seat) -> list[int]:
    return [int(each.what) for each in _picks(seat)]
