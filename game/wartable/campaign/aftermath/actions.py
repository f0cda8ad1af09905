"""Post-Battle Actions: working the Turf, trading, selling captives and seeing the Doc."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wartable.campaign import jottings
from wartable.campaign.aftermath import capture, doc, hirelings
from wartable.campaign.aftermath.common import gang_of, jot, jot_also, meeting_of
from wartable.campaign.books import Books, Fate, Meeting, Member, Recovery, Role, Step
from wartable.campaign.changes import Credits
from wartable.campaign.desk import Desk
from wartable.campaign.options import Act
from wartable.engine.options import Done, Option, Pass
from wartable.engine.requests import Flow
from wartable.engine.words import listed
from wartable.errors import IllegalChoice
from wartable.underhive.options import Pick

WORK, TRADE, SELL, ESCORT = ACTIONS = ("work-turf", "trade", "sell-captives", "medical-escort")
_NO_ESCORT = "No Leader or Champion was fit to get them to the Doc."


class Allowance(NamedTuple):
    """The actions that a fighter has left."""

    any: int = 0
    trades: int = 0
    """Connected's extra one."""
    escorts: int = 0
    """A Rogue Doc's, which is free."""

    def covers(self, action: str) -> bool:
        return bool(self.any or {TRADE: self.trades, ESCORT: self.escorts}.get(action))

    def less(self, action: str) -> "Allowance":
        """The narrowest that will do is spent first."""
        if action == TRADE and self.trades:
            return self._replace(trades=0)
        if action == ESCORT and self.escorts:
            return self._replace(escorts=0)
        return self._replace(any=0)


def allowance_of(fighter: Member) -> Allowance:
    """As the step begins."""
    if not fighter.available:
        return Allowance()
    if fighter.role in (Role.LEADER, Role.CHAMPION):
        return Allowance(any=1, trades=int("skill.connected" in fighter.skills))
    return Allowance(escorts=int(doc.is_rogue_doc(fighter)))


def make_actions(desk: Desk, step: Step) -> Flow[None]:
    meeting, gang = meeting_of(desk, step), gang_of(step)
    jot(desk, meeting, jottings.traders(gang), ())
    jot(desk, meeting, jottings.escorted(gang), ())
    spent: dict[int, list[str]] = {}
    able = bool(_left(desk.books, gang, spent))
    while act := (yield from _pick_action(desk, gang, _left(desk.books, gang, spent))):
        spent.setdefault(act.fighter, []).append(act.action)
        yield from _carry_out(desk, meeting, act)
    doc.lose_the_untreated(desk, gang, "" if able else _NO_ESCORT)
    hirelings.count_heads(desk, meeting, gang)


def _left(books: Books, gang: int, spent: dict[int, list[str]]) -> dict[int, Allowance]:
    """For every fighter that could act at all."""
    left = {each.id: allowance_of(each) for each in books.roster(gang)}
    left = {fighter: allowance for fighter, allowance in left.items() if any(allowance)}
    for fighter, actions in spent.items():
        for action in actions:
            left[fighter] = left[fighter].less(action)
    return left


def _pick_action(desk: Desk, gang: int, left: dict[int, Allowance]) -> Flow[Act | None]:
    dying = [each.name for each in doc.patients(desk.books, gang)]
    done = Done(label=f"Done, and let {listed(dying)} die" if dying else "Done")

    def offer() -> Sequence[Option]:
        return [*_acts(desk, gang, left), done]

    def check(answer: Option) -> None:
        if isinstance(answer, Act) and (no := refusal(desk.books, gang, left, answer)):
            raise no

    prompt = "Each Leader and Champion may make one action."
    prompt += f" Without the Doc, {listed(dying)} will die." if dying else ""
    about = {"left": {fighter: sum(each) for fighter, each in left.items()}, "allowances": left}
    details = {"check": check, "about": about, "decline": done}
    answer = yield desk.ask(gang, "actions", "action.allowance", prompt, offer, **details)
    return answer if isinstance(answer, Act) else None


def _acts(desk: Desk, gang: int, left: dict[int, Allowance]) -> Iterator[Act]:
    books = desk.books
    for id_, allowance in left.items():
        fighter = books.fighters[id_]
        for each in doc.patients(books, gang) if allowance.covers(ESCORT) else ():
            label = (
                f"{fighter.name}: get {each.name} to the Doc ({doc.fee_in_words(books, fighter)})"
            )
            yield Act(id_, ESCORT, each.id, label=label)
        if allowance.covers(WORK):
            yield Act(id_, WORK, label=f"{fighter.name}: work the Turf (D6×10 credits)")
        if allowance.covers(TRADE):
            extra = " (Connected: an extra action)" if allowance.trades else ""
            yield Act(id_, TRADE, label=f"{fighter.name}: seek a Rare item{extra}")
        for each in capture.for_sale(books, gang) if allowance.covers(SELL) else ():
            yield Act(id_, SELL, each.id, label=f"{fighter.name}: sell {_lot(desk, gang, each)}")


def _lot(desk: Desk, gang: int, captive: Member) -> str:
    price = capture.sale_price(desk.lists, desk.books, gang, captive.id)
    return f"{captive.name} to the Guilders ({price} credits)"


def refusal(books: Books, gang: int, left: dict[int, Allowance], act: Act) -> IllegalChoice | None:
    fighter = next((each for each in books.roster(gang) if each.id == act.fighter), None)
    if fighter is None:
        return _no("allowance", "That fighter is not on this gang's roster.")
    if act.action not in ACTIONS:
        return _no("allowance", f"The actions are {listed(ACTIONS)}.")
    if not left.get(fighter.id, Allowance()).covers(act.action):
        return _no("allowance", f"{fighter.name} {_hindrance(fighter, left.get(fighter.id))}.")
    if act.action == SELL:
        return _sale_refusal(books, gang, act.target)
    if act.action == ESCORT:
        if not (patients := doc.patients(books, gang)):
            return _no(ESCORT, "Nobody in the gang has a Critical Injury.")
        if all(each.id != act.target for each in patients):
            return _no(ESCORT, f"Choose {listed((each.name for each in patients), 'or')}.")
    elif act.target is not None:
        return _no(act.action, "This action has no target.")
    return None


def _hindrance(fighter: Member, left: Allowance | None) -> str:
    if left is not None:
        if left.trades:
            return "has only Connected's extra action left, which is for seeking a Rare item"
        return "can only treat a Critical Injury" if left.escorts else "has no action left"
    if fighter.role not in (Role.LEADER, Role.CHAMPION) and not doc.is_rogue_doc(fighter):
        return "has no action: only a Leader or Champion does"
    if fighter.fate is not Fate.SERVING:
        return "is dead" if fighter.fate is Fate.KILLED else "has a Critical Injury, and cannot act"
    resting = fighter.recovery is not Recovery.NONE and fighter.captor is None
    return f"is {'in recovery' if resting else 'a captive'}, and cannot act"


def _sale_refusal(books: Books, gang: int, target: int | None) -> IllegalChoice | None:
    if not (captives := books.captives(gang)):
        return _no(SELL, "The gang holds no captives.")
    if not (saleable := capture.for_sale(books, gang)) or any(
        each.id == target and not each.saleable for each in captives
    ):
        reason = "A captive cannot be sold until its gang has had a chance to rescue it."
        return IllegalChoice("campaign.capture.may-sell", reason)
    if all(each.id != target for each in saleable):
        return _no(SELL, f"Choose {listed((each.name for each in saleable), 'or')}.")
    return None


def _no(rule: str, reason: str) -> IllegalChoice:
    return IllegalChoice(f"campaign.action.{rule}", reason)


def _carry_out(desk: Desk, meeting: Meeting, act: Act) -> Flow[None]:
    fighter, rule = desk.books.fighters[act.fighter], f"action.{act.action}"
    gang, about = fighter.gang, (fighter.id,)
    if act.action == WORK:
        faces = yield from desk.roll(gang, rule, f"{fighter.name} works the Turf: D6×10 credits")
        pay, note = Credits(gang, 10 * faces[0]), f"{faces[0]} × 10 = {10 * faces[0]} credits."
        cause = f"{fighter.name} works the gang's Turf"
        desk.post(gang, rule, cause, pay, note=note, faces=faces, about=about)
    elif act.action == TRADE:
        jot_also(desk, meeting, jottings.traders(gang), fighter.id)
        note = "The gang may buy one more Rare item at the Trading Post."
        desk.post(gang, rule, f"{fighter.name} goes to seek a Rare item", note=note, about=about)
    else:
        assert act.target is not None
        target = desk.books.fighters[act.target]
        if act.action == ESCORT:
            yield from doc.escort(desk, meeting, fighter, target)
        else:
            yield from _sell_captives(desk, fighter, target)


def _sell_captives(desk: Desk, seller: Member, first: Member) -> Flow[None]:
    """One action sells any number."""
    yield from capture.sell(desk, seller, first)
    while another := (yield from _pick_another(desk, seller)):
        yield from capture.sell(desk, seller, another)


def _pick_another(desk: Desk, seller: Member) -> Flow[Member | None]:
    gang, keep = seller.gang, Pass(label="Keep the rest")
    rest = capture.for_sale(desk.books, gang)
    options = [*(Pick(str(each.id), label=f"Sell {_lot(desk, gang, each)}") for each in rest), keep]
    prompt = f"{seller.name} may sell more captives in the same action."
    details = {"about": {"fighters": tuple(each.id for each in rest)}, "decline": keep}
    answer = yield desk.ask(gang, SELL, f"action.{SELL}", prompt, lambda: options, **details)
    return desk.books.fighters[int(answer.what)] if isinstance(answer, Pick) else None
