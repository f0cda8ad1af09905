"""What the foot of a card in hand says, and the last line of its pop-up."""

from wartable.engine.options import Option
from wartable.underworlds import power, sheets
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Card
from wartable.underworlds.faults import Fault
from wartable.underworlds.options import Discard, PlayCard, Score
from wartable_app.art import palette
from wartable_app.tables.underworlds.cards import Standing
from wartable_app.tables.underworlds.mode import Deciding, Mode

BEING_PLAYED = Standing("play", ("Being played", "Playing"), palette.TEXT, pops_up=False)

_FREE = "reaction", "free-upgrade"
"""The decisions at which an upgrade costs nothing."""
_SHORT_REASONS = {
    "underworlds.upgrade.cost": ("Needs 1 glory", "No glory"),
    "underworlds.upgrade.recipient": ("Nobody can take it", "No taker"),
    "underworlds.spell.wizard": ("No wizard",),
    "underworlds.spell.choices": ("No target",),
    "underworlds.power.alternate": ("Power step only", "Power step"),
    "underworlds.power.playable": ("No use for it now", "No use now"),
    "underworlds.cards.restrictions": ("Restricted",),
}


def standing_of(battle: Battle, seat: int, card: Card, mode: Mode) -> Standing:
    if card.type == "objective":
        found = _objective(battle, seat, card)
    else:
        found = _power(battle, seat, card, mode)
    option = mode.card_option(card.id)
    if isinstance(option, Discard):
        return _discardable(card, found, card.id in mode.marked)
    free = isinstance(mode, Deciding) and mode.decision.kind in _FREE
    return _lit(card, option, free) if option else found


def idle(card: Card) -> Standing:
    """A power card, before the first round or when it is too late to play it."""
    return Standing("clock", (card.type.title(),), palette.MUTED)


def _objective(battle: Battle, seat: int, card: Card) -> Standing:
    if not battle.state.round:
        return Standing("crown", ("Objective",), glory=card.glory)
    progress = sheets.objective_progress(battle, seat, card)
    ways = [", ".join(map(str, way)) for way in progress.ways if way]
    wordings: tuple[str, ...] = ("Not met",)
    if progress.met:
        wordings = ("Met now",)
    elif tally := progress.headline:
        tight = str(tally).replace(" of ", "/", 1)
        wordings = str(tally), tight, str(tally._replace(unit=""))
    detail = f"Now: {'; or '.join(ways)}." if ways else ""
    return Standing("check" if progress.met else "crown", wordings, detail=detail, glory=card.glory)


def _power(battle: Battle, seat: int, card: Card, mode: Mode) -> Standing:
    state, kind = battle.state, card.type.title()
    wordings = (kind,) if card.gambit else (f"{kind} · 1 glory", kind)
    if not state.round or state.result:
        return idle(card)
    fault = power.fault(battle, seat, card.id)
    asked = mode.decision.kind if isinstance(mode, Deciding) else ""
    if asked in (*_FREE, "upgrade") and (refusal := mode.host.refusal(PlayCard(card.id))):
        fault = Fault(refusal.rule, refusal.reason)
    if fault is None:
        return Standing("check", wordings, detail="You can play it in a power step.")
    short = _SHORT_REASONS.get(fault.rule, ("Not now",))
    if card.on and asked != "reaction":
        short = ("A reaction",)
    reasons = fault.reason.rstrip("."), *short
    return Standing("lock", reasons, palette.FAINT, dim=True, detail=fault.reason)


def _lit(card: Card, option: Option, free: bool) -> Standing:
    if isinstance(option, Score):
        return Standing("crown", (f"Score {card.glory} glory", f"Score {card.glory}"), lit=True)
    costs = ("Play for free",) if free else ("Play for 1 glory", "Play: 1 glory")
    return Standing("play", ("Play",) if card.gambit else (*costs, "Play"), lit=True)


def _discardable(card: Card, otherwise: Standing, marked: bool) -> Standing:
    if marked:
        hint = "Marked to discard. Click to keep it."
        return Standing("delete", ("Discard",), palette.DANGER_TEXT, lit=True, detail=hint)
    if card.type != "objective":
        otherwise = Standing("cards", ("Stays in hand", "Stays"))
    hint = f"{otherwise.detail} Click to mark it for discarding.".strip()
    return otherwise._replace(lit=True, detail=hint)
