"""The near seat's objective and power cards, along the bottom of the table."""

import math
from collections.abc import Callable
from functools import partial

from pygame import Rect

from wartable.engine.options import Option
from wartable.underworlds import power, sheets
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Card
from wartable.underworlds.options import Discard, PlayCard, Score
from wartable.underworlds.state import HIDDEN, OBJECTIVE_HAND
from wartable_app.art import palette, text
from wartable_app.tables.underworlds.cards import CardBack, CardFace, Standing
from wartable_app.tables.underworlds.mode import Deciding, Mode
from wartable_app.widgets import Label, Widget

HEIGHT = 182
_CAPTION, _MARGIN, _GAP, _BETWEEN = 24, 14, 8, 20
_WIDEST, _NARROWEST = 172, 122
_FEWEST_COLUMNS = 4
_BEING_PLAYED = Standing("play", ("Being played",), palette.TEXT)


def _objective_standing(battle: Battle, seat: int, card: Card) -> Standing:
    progress = sheets.objective_progress(battle, seat, card)
    ways = [", ".join(map(str, way)) for way in progress.ways if way]
    wordings: tuple[str, ...] = ("Surge" if card.surge else "Not met",)
    if progress.met:
        wordings = ("Met now",)
    elif tally := progress.headline:
        share = f"{tally.have}/{tally.need}"
        wordings = str(tally), f"{share} {tally.unit}", f"{tally.have} of {tally.need}"
    detail = f"Now: {'; or '.join(ways)}." if ways else ""
    return Standing("check" if progress.met else "crown", wordings, detail=detail, glory=card.glory)


def _power_standing(battle: Battle, seat: int, card: Card, mode: Mode) -> Standing:
    kind = card.type.title()
    wordings = (kind,) if card.gambit else (f"{kind} · 1 glory", kind)
    if not battle.state.round:
        return Standing("clock", wordings, palette.MUTED)
    fault = power.fault(battle, seat, card.id)
    reason = fault.reason if fault else ""
    if isinstance(mode, Deciding) and mode.decision.kind in ("reaction", "upgrade"):
        refusal = mode.host.refusal(PlayCard(card.id))
        reason = refusal.reason if refusal else reason
    if reason:
        whole = reason.rstrip(".")
        short = "A reaction" if card.on else whole.replace("unspent ", "").partition(" in ")[0]
        return Standing("lock", (whole, short), palette.FAINT, dim=True, detail=reason)
    return Standing("check", wordings, detail="You can play it in a power step.")


def _lit_standing(card: Card, option: Option, otherwise: Standing) -> Standing:
    if isinstance(option, Score):
        return Standing("crown", (f"Score {card.glory} glory",), lit=True)
    if isinstance(option, Discard):
        wordings = otherwise.wordings if card.type == "objective" else ("Discard",)
        hint = f"{otherwise.detail} Click to discard it.".strip()
        return Standing("delete", wordings, palette.DANGER_TEXT, True, False, hint, otherwise.glory)
    wordings = ("Play",) if card.gambit else ("Play for 1 glory", "Play: 1 glory")
    return Standing("play", wordings, lit=True)


class Hand(Widget):
    """A crowded power hand lies in two rows of lower cards."""

    def __init__(self, click: Callable[[Card], object], inspect: Callable[[Card], object]) -> None:
        super().__init__(name="hand")
        self._click, self._inspect = click, inspect
        self._captions = [Label("", text.SMALL, may_shorten=True) for _ in range(2)]
        self._objectives: list[Widget] = []
        self._power: list[Widget] = []
        self._shown: object = None

    def show(self, battle: Battle, seat: int, mode: Mode) -> None:
        player, cards = battle.players[seat], battle.content.cards

        def standing(key: str) -> Standing | None:
            if key == HIDDEN:
                return None
            card = cards[key]
            if card.type == "objective":
                found = _objective_standing(battle, seat, card)
            else:
                found = _power_standing(battle, seat, card, mode)
            option = mode.card_option(key)
            return _lit_standing(card, option, found) if option else found

        def face(key: str, standing: Standing | None, objective: bool) -> Widget:
            if standing is None:
                return CardBack(objective)
            card = cards[key]
            kept = (each for each in self.children if isinstance(each, CardFace))
            return next(
                (each for each in kept if each.card is card and each.standing == standing),
                CardFace(card, standing, partial(self._click, card), partial(self._inspect, card)),
            )

        objectives = [(key, standing(key)) for key in player.objectives]
        held = [(key, standing(key)) for key in player.hand]
        held += [(key, _BEING_PLAYED) for key in player.resolving]
        if (objectives, held) == self._shown:
            return
        self._shown = objectives, held
        self._objectives = [face(*each, True) for each in objectives]
        self._power = [face(*each, False) for each in held]
        ready = sum(bool(each and each.icon == "check") for _, each in held)
        note = f"{ready} playable in a power step" if ready else "" if held else "none in hand"
        dealt = bool(objectives or held or battle.state.round)
        caption = text.CAPTION.coloured(palette.MUTED)
        self._captions[0].text = [text.Run("OBJECTIVES" * dealt, caption)]
        self._captions[1].text = [
            text.Run("POWER CARDS  " * dealt, caption),
            text.Run(note * dealt, text.SMALL.coloured(palette.GOLD)),
        ]
        self.set_children([*self._captions, *self._objectives, *self._power])

    def arrange(self) -> None:
        px, gap = self.px, self.px(_GAP)
        area = self.rect.inflate(-2 * px(_MARGIN), 0)
        top, height = area.top + px(_CAPTION), area.height - px(_CAPTION + 10)

        def width_for(columns: int) -> int:
            room = area.width - px(_BETWEEN) + gap
            return min(px(_WIDEST), room // (OBJECTIVE_HAND + max(columns, _FEWEST_COLUMNS)) - gap)

        rows = 1 if width_for(len(self._power)) >= px(_NARROWEST) else 2
        width = width_for(math.ceil(len(self._power) / rows))
        split = area.left + OBJECTIVE_HAND * (width + gap) + px(_BETWEEN)
        for caption, left, right in zip(
            self._captions, (area.left, split), (split, area.right), strict=True
        ):
            caption.place(Rect(left, area.top, right - left, px(_CAPTION)))
        for index, card in enumerate(self._objectives):
            card.place(Rect(area.left + index * (width + gap), top, width, height))
        low = (height + gap) // rows - gap
        for index, card in enumerate(self._power):
            column, row = divmod(index, rows)
            card.place(Rect(split + column * (width + gap), top + row * (low + gap), width, low))
