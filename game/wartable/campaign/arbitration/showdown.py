"""The Top Dogs of each Zone, and its Overlord."""

from collections.abc import Sequence

from wartable.campaign import sequences
from wartable.campaign.arbitration.standings import figures, merit, zones
from wartable.campaign.books import Gang, Meeting, Season, Step
from wartable.campaign.changes import Dated, Matched, Placed
from wartable.campaign.desk import Desk
from wartable.engine.requests import Flow
from wartable.engine.words import listed

_TOP_DOGS, _OVERLORD = "showdown.top-dogs", "showdown.overlord"


def top_dogs(desk: Desk, _: Step) -> Flow[None]:
    books = desk.books
    deposed = [
        Placed(each.id, each.zone, each.active, False) for each in books.gangs if each.overlord
    ]
    dated = Dated(books.war, books.cycle, books.cycles, Season.SHOWDOWN)
    desk.post(None, _TOP_DOGS, "The last Cycle is over, and the Showdown begins", dated, *deposed)
    steps = []
    for zone, gangs in zones(books).items():
        first, second = yield from _best(desk, gangs, 2, _TOP_DOGS, "a place in the Showdown")
        cause = f"{first.name} and {second.name} are the Top Dogs of {zone}"
        desk.post(None, _TOP_DOGS, cause, Matched(first.id, second.id, True), note=_table(gangs))
        steps += sequences.showdown_preparation(books.meetings[-1])
    desk.plan(*steps)


def crown(desk: Desk, meeting: Meeting, winner: int | None) -> Flow[None]:
    """Before the post-battle sequence has changed what would settle a draw."""
    if winner is None:
        gangs = [desk.books.gangs[each] for each in meeting.gangs]
        (overlord,) = yield from _best(desk, gangs, 1, _OVERLORD, "the Zone")
        note = f"A draw goes by Reputation, then Gang Rating, then Turf Size. {_table(gangs)}"
    else:
        overlord, note = desk.books.gangs[winner], "They won the Showdown."
    cause = f"{overlord.name} are Overlords of {overlord.zone}"
    desk.post(
        overlord.id, _OVERLORD, cause, Placed(overlord.id, overlord.zone, True, True), note=note
    )


def _best(
    desk: Desk, gangs: Sequence[Gang], places: int, rule: str, prize: str
) -> Flow[list[Gang]]:
    """Only gangs that are level across the last place roll, and again while they stay level."""
    scores: dict[int, tuple[int, ...]] = {each.id: merit(each) for each in gangs}
    while True:
        ranked = sorted(gangs, key=lambda each: scores[each.id], reverse=True)
        last = scores[ranked[places - 1].id]
        if all(scores[each.id] < last for each in ranked[places:]):
            return ranked[:places]
        level = [each for each in ranked if scores[each.id] == last]
        faces: tuple[int, ...] = ()
        for gang in level:
            rolled = yield from desk.roll(gang.id, rule, f"Roll-off for {prize}")
            scores[gang.id] += rolled
            faces += rolled
        rolls = listed(f"{gang.name} {face}" for gang, face in zip(level, faces, strict=True))
        note = f"Level on Reputation, Gang Rating and Turf Size. The rolls: {rolls}."
        desk.post(None, rule, f"Roll-off for {prize}", note=note, faces=faces)


def _table(gangs: Sequence[Gang]) -> str:
    """The two best, and the gang that came nearest to them."""
    ranked = sorted(gangs, key=merit, reverse=True)
    shown = (each for each in ranked if merit(each) >= merit(ranked[:3][-1]))
    return " ".join(f"{each.name}: {figures(each)}." for each in shown)
