"""Collect Income: Turf, and each Special Territory that pays."""

from collections.abc import Callable, Sequence
from math import comb

from wartable.campaign.aftermath.common import added, advance_gangers, gang_of, meeting_of
from wartable.campaign.aftermath.injuries import laid_up, suffer
from wartable.campaign.aftermath.territories import TERRITORIES
from wartable.campaign.books import Books, Fate, Meeting, Member, Recovery, Role, Step, Territory
from wartable.campaign.changes import Ceded, Credits
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Rested
from wartable.campaign.ledger import Change
from wartable.campaign.outfitting import composition
from wartable.campaign.outfitting.recruiting import enlist
from wartable.engine.options import Option, Pass
from wartable.engine.requests import Flow, Interlude
from wartable.engine.words import counted
from wartable.errors import IllegalChoice
from wartable.underhive.options import Pick

_FINDERS_FEE, _MOST_FROM_DRINK, _MINERS = 10, 80, 3
_MOST_DICE, _RUMBLED_BY = 5, 3


def why_no_income(books: Books, meeting: Meeting, gang: int) -> IllegalChoice | None:
    if meeting.showdown:
        reason = "It was collected in preparing for the Showdown."
        return IllegalChoice("campaign.income.turf", reason) if meeting.report else None
    if meeting.cycle <= 1:
        reason = "There is none in the first Cycle of a Turf War."
        return IllegalChoice("campaign.income.first-cycle", reason)
    others = (each for each in books.meetings if each is not meeting and gang in each.gangs)
    if any(
        each.report and (each.war, each.cycle) == (meeting.war, meeting.cycle) for each in others
    ):
        reason = "It comes only after a gang's first battle of each Cycle."
        return IllegalChoice("campaign.income.turf", reason)
    return None


def collect_income(desk: Desk, step: Step) -> Flow[None]:
    meeting, gang = meeting_of(desk, step), desk.books.gangs[gang_of(step)]
    if no := why_no_income(desk.books, meeting, gang.id):
        desk.post(gang.id, no.rule, f"{gang.name} collect no income", note=no.reason)
        return
    cause, pay = f"{gang.name} collect income from their Turf", Credits(gang.id, 10 * gang.turf)
    note = f"Turf Size {gang.turf} × 10 = {pay.amount} credits."
    desk.post(gang.id, "income.turf", cause, pay, note=note)
    busy: list[int] = []
    for territory in desk.books.holdings(gang.id):
        if work := _EARNERS.get(territory.kind):
            yield from work(_Shift(desk, meeting, gang.id, territory, busy))
    yield from advance_gangers(desk, (gang.id,))


class _Shift:
    """The working of one territory. `busy` are those that have worked another already."""

    def __init__(
        self, desk: Desk, meeting: Meeting, gang: int, territory: Territory, busy: list[int]
    ) -> None:
        self.desk, self.meeting, self.territory, self.busy = desk, meeting, territory, busy
        self.gang, self.land = desk.books.gangs[gang], TERRITORIES[territory.kind]

    def gangers(self) -> list[Member]:
        roster = self.desk.books.roster(self.gang.id)
        return [each for each in roster if each.role in composition.GANGERS and each.available]

    def hand(self, among: Sequence[Member], prompt: str, nobody: str) -> Flow[Member | None]:
        idle = [each for each in among if each.id not in self.busy]
        decline = Pass(label=nobody)
        options: list[Option] = [Pick(str(each.id), label=self._label(each)) for each in idle]
        about = {"fighters": tuple(each.id for each in idle), "territory": self.land.kind}
        terms = self.gang.id, self.land.kind, self.land.rule, prompt
        answer = yield self.desk.ask(
            *terms, lambda: [*options, decline], about=about, decline=decline
        )
        if not isinstance(answer, Pick):
            return None
        self.busy.append(int(answer.what))
        return self.desk.books.fighters[int(answer.what)]

    def _label(self, fighter: Member) -> str:
        kind = fighter.role.title() if fighter.captor is None else "captive"
        return f"Send {fighter.name} ({kind})"

    def roll(self, purpose: str, count: int = 1) -> Flow[tuple[int, ...]]:
        return self.desk.roll(self.gang.id, self.land.rule, purpose, count)

    def post(
        self,
        cause: str,
        note: str,
        *changes: Change,
        faces: Sequence[int] = (),
        by: Member | None = None,
    ) -> None:
        about = (by.id,) if by else ()
        self.desk.post(
            self.gang.id, self.land.rule, cause, *changes, note=note, faces=faces, about=about
        )

    def pay(self, worker: Member, faces: Sequence[int]) -> None:
        pay = Credits(self.gang.id, 10 * sum(faces))
        note = f"{added(faces)} × 10 = {pay.amount} credits."
        self.post(f"{worker.name} works the {self.land.name}", note, pay, faces=faces, by=worker)

    def stand_idle(self) -> None:
        self.post(f"Nobody works the {self.land.name}", "")


def _chem_pit(shift: _Shift) -> Flow[None]:
    prompt = "Send a Ganger to the Chem-pit for 2D6×10 credits? A double means a Lasting Injury."
    if not (worker := (yield from shift.hand(shift.gangers(), prompt, "Send nobody"))):
        shift.stand_idle()
        return
    faces = yield from shift.roll(f"{worker.name} works the Chem-pit: a double is a mishap", 2)
    if faces[0] != faces[1]:
        shift.pay(worker, faces)
        return
    cause = f"{worker.name} has a mishap in the Chem-pit"
    shift.post(cause, "A double pays nothing.", faces=faces, by=worker)
    yield from suffer(shift.desk, shift.meeting, worker, shift.gang.id)


def _settlement(shift: _Shift) -> Flow[None]:
    desk, gang, rule = shift.desk, shift.gang.id, shift.land.rule
    choices = {"juve": "Take the Juve on, free", "fee": f"Take a fee of {_FINDERS_FEE} credits"}
    if no := composition.refusal(desk.books, gang, Role.JUVE):
        del choices["juve"]
    prompt = "A Juve from the Settlement wants to join the gang."
    if (yield from desk.pick(gang, "settlement", rule, prompt, choices)) == "juve":
        enlist(desk, gang, "juve", rule, "{name} joins from the Settlement, as a Juve")
    else:
        note = f"{_FINDERS_FEE} credits.{' The gang has too few Gangers to take it on.' * bool(no)}"
        shift.post("The Settlement's Juve earns a finder's fee", note, Credits(gang, _FINDERS_FEE))


def _mine_workings(shift: _Shift) -> Flow[None]:
    captives = shift.desk.books.captives(shift.gang.id)
    able = [*shift.gangers(), *(each for each in captives if each.fate is Fate.SERVING)]
    miners: list[Member] = []
    while (room := _MINERS - len(miners)) > 0:
        prompt = (
            f"Send up to {room}{' more' * bool(miners)} down the Mine Workings, for D6×10 credits "
            "each? A 1 pays nothing, and puts a Ganger in recovery."
        )
        if not (
            miner := (yield from shift.hand(able, prompt, f"Send nobody{' else' * bool(miners)}"))
        ):
            break
        miners.append(miner)
    if not miners:
        shift.stand_idle()
    for miner in miners:
        faces = yield from shift.roll(f"{miner.name} digs: a 1 is a collapse")
        cause = f"{miner.name} is caught in a collapse"
        if faces[0] > 1:
            shift.pay(miner, faces)
        elif miner.captor is not None:
            shift.post(
                cause, "A 1 pays nothing. A captive needs no recovery.", faces=faces, by=miner
            )
        else:
            hurt = laid_up(shift.desk, shift.meeting, miner)
            shift.post(cause, "A 1 pays nothing, and means recovery.", *hurt, faces=faces)


def _drinking_hole(shift: _Shift) -> Interlude:
    takings = 10 * shift.gang.reputation
    limit = f", and the most is {_MOST_FROM_DRINK}" if takings > _MOST_FROM_DRINK else ""
    note = f"Reputation {shift.gang.reputation} × 10 = {takings} credits{limit}."
    pay = Credits(shift.gang.id, min(takings, _MOST_FROM_DRINK))
    shift.post("The Drinking Hole hands over its takings", note, pay)
    return ()


def _gambling_den(shift: _Shift) -> Flow[None]:
    gang = shift.gang.id
    choices = {str(count): _stake(count) for count in (*range(1, _MOST_DICE + 1), 0)}
    prompt = "How many dice for the Gambling Den? 1s to 4s pay ×10; three 5s or 6s lose the den."
    count = int(
        (yield from shift.desk.pick(gang, "gambling-den", shift.land.rule, prompt, choices))
    )
    if not count:
        shift.stand_idle()
        return
    faces = yield from shift.roll("The Gambling Den: 5s and 6s are discarded", count)
    kept = [each for each in faces if each < 5]
    pay, dropped = Credits(gang, 10 * sum(kept)), count - len(kept)
    note = f"{added(kept)} × 10 = {pay.amount} credits. Dice discarded: {dropped}."
    shift.post("The Gambling Den hands over its takings", note, pay, faces=faces)
    if dropped >= _RUMBLED_BY:
        cause = "The patrons see through the games, and the Gambling Den is lost"
        note = f"{dropped} dice were discarded, and {_RUMBLED_BY} are enough."
        shift.post(cause, note, Ceded(shift.territory.id, gang, None))


def _stake(count: int) -> str:
    if not count:
        return "Roll no dice"
    ruinous = range(_RUMBLED_BY, count + 1)
    risk = sum(comb(count, high) * 2 ** (count - high) for high in ruinous) / 3**count
    danger = f"{risk:.0%} to lose the den" if risk else "no risk"
    return f"Roll {counted(count, 'die', 'dice')} ({danger})"


def _spore_cave(shift: _Shift) -> Flow[None]:
    prompt = "Send a Ganger to the Spore Cave for D6×10 credits? A 1 means spore sickness."
    if not (worker := (yield from shift.hand(shift.gangers(), prompt, "Send nobody"))):
        shift.stand_idle()
        return
    faces = yield from shift.roll(f"{worker.name} gathers spores: a 1 is spore sickness")
    if faces[0] > 1:
        shift.pay(worker, faces)
        return
    laid_up(shift.desk, shift.meeting, worker)
    note = "A 1 pays nothing, and means a recovery that ends only on a 4+."
    sick = Rested(worker.id, Recovery.SPORES)
    shift.post(f"{worker.name} catches spore sickness", note, sick, faces=faces)


_EARNERS: dict[str, Callable[[_Shift], Interlude]] = {
    "chem-pit": _chem_pit,
    "settlement": _settlement,
    "mine-workings": _mine_workings,
    "drinking-hole": _drinking_hole,
    "gambling-den": _gambling_den,
    "spore-cave": _spore_cave,
}
